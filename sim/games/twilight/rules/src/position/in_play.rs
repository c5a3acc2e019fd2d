//! The events that a position says have happened, and the same list read back from a state.

use brink_input::{Diagnostic, Node, fold_name};

use crate::card::{Card, CardSet};
use crate::rules::{Rules, by_side};
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Effect, EffectKind, InForce, Lasting, Until};

impl Rules {
    /// Puts in force what `in_play` lists, and what follows from the cards `removed`.
    pub(super) fn read_events(
        &self,
        in_play: Option<&Node>,
        removed: CardSet,
        state: &mut State,
    ) -> Result<(), Diagnostic> {
        let removed = removed.filter(|card| self.card(card).starred);
        let mut listed = Vec::new();
        let by_actor = in_play.map(by_side).transpose()?.unwrap_or_default();
        for &(actor, ref events) in &by_actor {
            for event in events.list()? {
                // A card that a study takes out of the deck drops out of a scenario's start too.
                if !event.is_built_in() || self.is_dealt(self.deck.read(event)?) {
                    listed.push((event, self.read_in_play(event, actor, state)?));
                }
            }
        }
        // A starred card is removed only after its event, so its permanent effects must still be in force.
        for card in removed - state.occurred {
            self.remember(card, state);
            let lasting =
                self.card(card).lasting.filter(|one| self.card(card).side == Some(one.actor()));
            let turn = state.turn();
            let lasts = |one| self.lasting.get(one).last_turn.is_none_or(|last| last >= turn);
            for one in lasting.filter(|one| self.is_for_ever(one) && lasts(one)) {
                state.begin_lasting(self, one);
            }
        }
        for (node, card) in listed {
            let ends =
                |other: &Card| (self.card(*other).bars & self.card(*other).cancels).contains(card);
            if let Some(other) = state.occurred.iter().find(ends) {
                let (name, other) = (&self.card(card).name, &self.card(other).name);
                return Err(
                    node.error(format!("{name} cannot be in play once {other} has happened"))
                );
            }
        }
        for side in Side::BOTH {
            if !state.in_force_on(self, side, EffectKind::OpenHand).is_empty() {
                state.piles.show(side, self.deck.all());
            }
        }
        Ok(())
    }

    /// Whether no play can end the effect `one`, once its card's event has happened.
    pub(super) fn is_for_ever(&self, one: InForce) -> bool {
        let lasting = self.lasting.get(one);
        lasting.until == Until::GameEnd
            && lasting.option.is_none()
            && lasting.timer.is_none()
            && !matches!(
                lasting.effect,
                Effect::Trap(..) | Effect::Crisis(..) | Effect::MustPlayForOps
            )
            && !self.deck.cards.iter().any(|other| other.cancels.contains(lasting.card))
    }

    fn remember(&self, card: Card, state: &mut State) {
        if self.card(card).event.is_some() {
            state.occurred.insert(card);
            state.barred |= self.card(card).bars;
        }
    }

    /// Reads one entry of `in_play`: `card`, or `card:option` if the lasting effect depends on the option taken.
    fn read_in_play(
        &self,
        node: &Node,
        actor: Side,
        state: &mut State,
    ) -> Result<Card, Diagnostic> {
        let with_option = node.as_str().and_then(|text| text.split_once(':'));
        let (card, option) =
            match with_option.and_then(|(card, option)| Some((self.deck.named(card)?, option))) {
                Some((card, option)) => (card, Some(fold_name(option))),
                None => (self.deck.read(node)?, None),
            };
        let is_house_rule = self.deck.house_rules().contains(card);
        let info = self.card(if is_house_rule { card } else { self.read_dealt_card(node, card)? });
        if info.actor(actor) != actor {
            let foe = actor.foe();
            let help = format!("list it under `{}`", foe.id());
            return Err(node
                .error(format!("{} is always carried out by the {foe}", info.name))
                .with_help(help));
        }
        let lasting = (info.lasting - self.permanent_effects()).filter(|one| one.actor() == actor);
        let option_of = |one: InForce| self.lasting.get(one).option.as_deref();
        let options: Vec<&str> = lasting.iter().filter_map(option_of).collect();
        if !options.iter().any(|&known| Some(fold_name(known)) == option)
            && (option.is_some() || options.iter().any(|&known| known != Lasting::TRIGGERED))
        {
            let help = match options.first() {
                Some(first) => {
                    format!("write `{}:{first}`; the options are {}", info.id, options.join(", "))
                }
                None => format!("write `{}`", info.id),
            };
            return Err(node
                .error(format!("this does not say which effect of {} is in play", info.name))
                .with_help(help));
        }
        let in_force =
            lasting.filter(|one| option_of(one).is_none_or(|name| Some(fold_name(name)) == option));
        in_force.iter().for_each(|one| state.begin_lasting(self, one));
        self.remember(card, state);

        if is_house_rule {
            return Ok(card);
        }
        // Unless the position says otherwise, the card lies where its event left it.
        let piles = &mut state.piles;
        let elsewhere = (piles.placed() - piles.table).contains(card);
        if info.stays_on_table && !in_force.is_empty() {
            if elsewhere {
                return Err(node.error(format!(
                    "{} lies on the table while in play, and so in no hand or pile",
                    info.name
                )));
            }
            piles.put_on_table(card);
        } else if !elsewhere
            && in_force.meets(self.lasting.of_kind(EffectKind::MustPlayForOps, actor.foe()))
        {
            piles.give_openly(actor.foe(), card);
        } else if !elsewhere && info.starred {
            piles.remove(card);
        } else if !elsewhere {
            piles.discard(card);
        }
        Ok(card)
    }
}

impl State {
    /// The events of `actor` that are in play, as a position's `in_play` lists them: those with lasting
    /// effects in force, and those that bar or enable another card.
    pub fn in_play(&self, rules: &Rules, actor: Side) -> Vec<String> {
        let (mut events, in_force) = (Vec::new(), self.in_force() - rules.permanent_effects());
        for card in self.occurred {
            let info = rules.card(card);
            let in_force = (in_force & info.lasting).filter(|one| one.actor() == actor);
            let with_option =
                in_force.iter().filter_map(|one| rules.lasting.get(one).option.as_ref());
            let before = events.len();
            events.extend(with_option.map(|option| format!("{}:{option}", info.id)));
            let remembered = info.lasting.is_empty()
                && rules.deck.remembered.contains(card)
                && !rules.deck.house_rules().contains(card)
                && info.actor(Side::Us) == actor;
            let times = in_force
                .iter()
                .map(|one| self.in_force.get(one))
                .max()
                .unwrap_or(u8::from(remembered));
            if events.len() == before {
                events.extend((0..times).map(|_| info.id.clone()));
            }
        }
        events
    }
}
