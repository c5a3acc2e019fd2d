//! How often one game used each card's event and each house rule, and how many coups, realignments and space attempts it had.
//!
//! Each count goes into the tallies with its square, so that a report can give the mean an interval.

use brink_kernel::{Member, Slot};
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Decision, Die, Effect, GameEvent, MAX_CARDS, Rules,
};

/// The indices of this module's two tallies in `game.toml`.
const EVENTS: u8 = 4;
const ACTIONS: u8 = 5;

/// The items of the tally of actions.
pub(crate) const ACTION_IDS: [&str; 3] = ["coups", "realignments", "space-attempts"];

#[derive(Clone, Copy)]
enum Measure {
    Times,
    TimesSquared,
    Plays,
    EventPlays,
}

#[derive(Clone, Copy, Debug, Default)]
struct CardCounts {
    events: u32,
    plays: u32,
    /// The plays of the card in which its event occurred.
    event_plays: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    cards: [CardCounts; MAX_CARDS],
    actions: [u32; ACTION_IDS.len()],
    /// The headlines, or the card of this action round, whose events have not occurred yet.
    being_played: CardSet,
    /// The house rule whose trigger has gone off, and has done nothing so far.
    triggered: Option<Card>,
}

impl Default for Usage {
    fn default() -> Usage {
        Usage {
            cards: [CardCounts::default(); _],
            actions: [0; _],
            being_played: CardSet::EMPTY,
            triggered: None,
        }
    }
}

impl Usage {
    #[inline]
    pub(crate) fn chose(&mut self, rules: &Rules, decision: Decision, choice: Choice) {
        match (decision, choice) {
            (Decision::Headline(_), Choice::Headline(card)) => self.play(card),
            (Decision::Round(_), _) => {
                self.being_played = CardSet::EMPTY;
                if let Choice::Event(card)
                | Choice::Ops(card)
                | Choice::EventFirst(card)
                | Choice::Space(card) = choice
                {
                    self.play(card);
                }
            }
            (Decision::Card(_, CardPurpose::Draft), _) => self.count_rule(rules.deck().draft()),
            (Decision::Roll(_, roll), _)
                if rules.dice_decks() > 0 && Die::OWN.contains(&roll.die()) =>
            {
                self.count_rule(rules.deck().dice_decks())
            }
            _ => {}
        }
    }

    fn count_rule(&mut self, rule: Option<Card>) {
        rule.into_iter().for_each(|rule| self.cards[rule.index()].events += 1);
    }

    /// A house rule acts each time that one of its triggers does something. One with no trigger acts once a game.
    #[cold]
    fn follow_house_rules(&mut self, rules: &Rules, game_event: GameEvent) {
        let house_rules = rules.deck().house_rules();
        match game_event {
            GameEvent::Triggered(card) => {
                self.triggered = house_rules.contains(card).then_some(card)
            }
            GameEvent::TriggerEnds => self.triggered = None,
            GameEvent::NoVp => {}
            _ => {
                let rule = self.triggered.take();
                self.count_rule(rule);
            }
        }
        if let GameEvent::Over(..) = game_event {
            let triggers =
                rules.lasting_effects().filter(|of| matches!(of.1.effect, Effect::Trigger(_)));
            for rule in house_rules - triggers.map(|(_, trigger)| trigger.card).collect() {
                self.cards[rule.index()].events += u32::from(rules.card(rule).has_event());
            }
        }
    }

    fn play(&mut self, card: Card) {
        self.cards[card.index()].plays += 1;
        self.being_played |= CardSet::only(card);
    }

    #[inline]
    pub(crate) fn saw(&mut self, rules: &Rules, game_event: GameEvent) {
        if !rules.deck().house_rules().is_empty() {
            self.follow_house_rules(rules, game_event);
        }
        match game_event {
            GameEvent::Event(_, card) if rules.deck().house_rules().contains(card) => {}
            GameEvent::Event(_, card) if rules.card(card).has_event() => {
                let counts = &mut self.cards[card.index()];
                counts.events += 1;
                counts.event_plays += u32::from(self.being_played.contains(card));
                self.being_played -= CardSet::only(card);
            }
            GameEvent::TurnEnds => self.being_played = CardSet::EMPTY,
            GameEvent::Coup(..) => self.actions[0] += 1,
            GameEvent::Realignment(..) => self.actions[1] += 1,
            GameEvent::SpaceRoll(..) => self.actions[2] += 1,
            _ => {}
        }
    }

    /// Adds the game's counts to `counts`. The actions are the first items, and the cards follow them.
    pub(crate) fn count(&self, counts: &mut Vec<(Slot, i64)>) {
        let mut add = |tally: u8, item: usize, measure: Measure, count: i64| {
            let slot = Slot::new(tally, 0, measure as u8).of_item(item as u16);
            counts.extend((count != 0).then_some((slot, count)));
        };
        for (item, &times) in self.actions.iter().enumerate() {
            add(ACTIONS, item, Measure::Times, times.into());
            add(ACTIONS, item, Measure::TimesSquared, i64::from(times).pow(2));
        }
        for (item, card) in (ACTION_IDS.len()..).zip(&self.cards) {
            add(EVENTS, item, Measure::Times, card.events.into());
            add(EVENTS, item, Measure::TimesSquared, i64::from(card.events).pow(2));
            add(EVENTS, item, Measure::Plays, card.plays.into());
            add(EVENTS, item, Measure::EventPlays, card.event_plays.into());
        }
    }
}
