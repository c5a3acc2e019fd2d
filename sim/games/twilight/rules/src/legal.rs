//! The legal choices of each decision. `State::choices` serves both to list moves and to check them.

use brink_kernel::Set;

use crate::card::{Card, CardSet};
use crate::choice::{Choices, OptionId, Verb};
use crate::decision::{CardPurpose, Decision, Draw};
use crate::map::CountrySet;
use crate::rules::{Ability, Rules};
use crate::side::Side;
use crate::state::{China, State};
use crate::vocabulary::{Action, Address, EffectKind, Roles};

/// How a side must spend its round, scoring cards aside.
#[derive(Clone, Copy)]
enum Duty {
    /// It must use one of these cards with this verb. If the set is empty, it can play only a scoring card.
    Only(Verb, CardSet),
    /// It must play this card or the China Card, in any way.
    Next(Card),
}

impl State {
    /// The legal answers to the pending decision, for a side or for chance.
    #[inline]
    pub fn choices(&self, rules: &Rules) -> Choices {
        let mut choices = Choices::NONE;
        match self.decision {
            Decision::Headline(side) => {
                choices.offer(Verb::Headline, self.headline_cards(rules, side));
                choices.offer_pass(self.headline_cards(rules, side).is_empty());
            }
            Decision::Round(side) => self.offer_round(rules, side, &mut choices),
            Decision::Borrowed(side, card) => self.offer_borrowed(rules, side, card, &mut choices),
            Decision::Ops(side) => {
                if let Some(card) = self.memo.may_go_to_space
                    && (self.ops.card(), self.ops.spent()) == (Some(card), 0)
                {
                    choices.offer(
                        Verb::Space,
                        CardSet::only(card) & self.playable_to_space(rules, side),
                    );
                }
                let places = self.ops.targets(rules, self, Action::Place);
                let realignments = self.ops.targets(rules, self, Action::Realign);
                choices.offer(Verb::Place, places);
                choices.offer(Verb::Coup, self.ops.targets(rules, self, Action::Coup));
                choices.offer(Verb::Realign, realignments);
                // Where placing and realigning may be mixed, an op that cannot be placed need not be spent.
                let left_over =
                    self.ops.spent() > 0 && places.is_empty() && !realignments.is_empty();
                choices.offer_pass(self.ops.optional || left_over);
            }
            Decision::Pick(_) => {
                let effect = self.picks.effect(rules);
                choices.offer(effect.change.verb(), self.picks.targets(rules, self));
                choices.offer_pass(effect.may);
            }
            Decision::War(side, war) => {
                choices.offer(Verb::Target, self.war_targets(rules, side, war))
            }
            Decision::Option(_, address) => {
                let options = rules.options(address);
                choices.offer(Verb::Option, options.options.iter().map(|&(id, _)| id).collect());
                choices.offer_pass(options.may);
            }
            Decision::Card(side, purpose) => {
                use CardPurpose::{Draft, FoeDiscard, Move, Order, Partner, Replay, Surrender};
                choices.offer(Verb::Card, self.cards_for(rules, side, purpose));
                choices.offer_pass(match purpose {
                    Partner | Surrender(_) | FoeDiscard | Replay | Order | Draft => false,
                    Move => self.card_move(rules).may,
                    _ => true,
                });
            }
            Decision::Launch(_) => {
                choices.offer(Verb::Option, Set::only(OptionId::ROLL));
                choices.offer_pass(true);
            }
            Decision::Statecraft(side) => {
                choices.offer(Verb::Option, self.statecraft_options(rules, side));
                choices.offer_pass(self.statecraft_options(rules, side).is_empty());
            }
            Decision::Roll(side, roll) => {
                let faces = self
                    .faces(rules, side, roll.die())
                    .iter()
                    .fold(0, |mask, face| mask | 1 << face);
                choices.offer_mask(Verb::Roll, faces);
            }
            Decision::Draw(side, draw) => {
                choices.offer(Verb::Draw, self.source_of(rules, side, draw))
            }
            Decision::Over(..) | Decision::TrialOver => {}
        }
        if let Some(side) = self.decision.chooser()
            && let Some((_, countries)) = self.crisis_price(rules, side)
            && self.piles.packets.is_empty()
        {
            choices.offer(Verb::LiftCrisis, countries);
        }
        choices
    }

    /// Whether the event of `card` would occur if `player` played it now.
    #[inline]
    pub fn can_occur(&self, rules: &Rules, card: Card, player: Side) -> bool {
        self.event_is_open(rules, card, Roles { actor: rules.card(card).actor(player), player })
    }

    #[inline]
    pub(crate) fn event_is_open(&self, rules: &Rules, card: Card, roles: Roles) -> bool {
        let needs = rules.card(card).needs.as_ref();
        !self.is_barred(rules, card, roles)
            && needs.is_none_or(|needs| needs.holds((rules, self, roles)))
    }

    #[inline]
    pub(crate) fn is_barred(&self, rules: &Rules, card: Card, roles: Roles) -> bool {
        self.barred.contains(card)
            || rules.deck.suppressors.contains(card)
                && self.order_bars_a_partner(rules, roles.actor)
            || rules
                .card(card)
                .barred_if
                .as_ref()
                .is_some_and(|bar| bar.holds((rules, self, roles)))
    }

    /// Whether a fixed order of play stops UN Intervention from being paired with another card in hand.
    fn order_bars_a_partner(&self, rules: &Rules, side: Side) -> bool {
        let has_borrowed = matches!(self.decision, Decision::Borrowed(_, card) if rules.deck.owned[side.foe()].contains(card));
        !has_borrowed
            && self.first_in_order(rules, side, self.hand(side) - rules.deck.suppressors).is_some()
    }

    /// Whether `side` has `ability`: it has reached the box, and its foe has not.
    #[inline]
    pub fn has_ability(&self, rules: &Rules, side: Side, ability: Ability) -> bool {
        (self.space(side.foe()) + 1..=self.space(side))
            .contains(&rules.ability_boxes[ability as usize])
    }

    /// How many more space race attempts `side` may make this turn.
    #[inline]
    pub fn space_attempts_left(&self, rules: &Rules, side: Side) -> i32 {
        let allowed = 1 + i32::from(self.has_ability(rules, side, Ability::SecondAttempt));
        (allowed - i32::from(self.tracks.space_attempts[side])).max(0)
    }

    /// The cards that `side` could send to the space race now, if it held them.
    #[inline]
    pub fn playable_to_space(&self, rules: &Rules, side: Side) -> CardSet {
        match rules.space_track().get(self.space(side)) {
            Some(next) if self.space_attempts_left(rules, side) > 0 => {
                let grounded = rules.deck.china.filter(|_| !rules.switches.china_may_go_to_space);
                self.worth_at_least(rules, side, next.ops) - grounded.into_iter().collect()
            }
            _ => CardSet::EMPTY,
        }
    }

    /// The China Card, if `side` has it face up.
    #[inline]
    pub fn playable_china(&self, rules: &Rules, side: Side) -> Option<Card> {
        rules.deck.china.filter(|_| self.china == Some(China { holder: side, face_up: true }))
    }

    #[inline]
    pub(crate) fn headline_cards(&self, rules: &Rules, side: Side) -> CardSet {
        self.hand(side) - rules.deck.not_for_headlines - self.owed(rules, side)
    }

    /// Whether the present round is an extra one, which its side may decline.
    #[inline]
    pub(crate) fn round_is_optional(&self, rules: &Rules) -> bool {
        self.round() > rules.rounds(self.turn())
    }

    #[inline]
    fn offer_round(&self, rules: &Rules, side: Side, choices: &mut Choices) {
        let hand = self.hand(side);
        let scoring = hand & rules.deck.scoring;
        let at_stake = rules.switches.protect_scoring_cards && !scoring.is_empty();
        let due_by = |last_round: i32| at_stake && scoring.len() as i32 > last_round - self.round();
        let scoring_is_due = at_stake && due_by(self.last_round(rules, side));
        let china_is_free = !scoring_is_due || rules.switches.china_may_strand_scoring_cards;
        let china: CardSet =
            self.playable_china(rules, side).filter(|_| china_is_free).into_iter().collect();
        let mut may_pass = self.round_is_optional(rules) || hand.is_empty();

        match self.duty(rules, side) {
            None => self.offer_plays(
                rules,
                side,
                hand | china,
                self.playable_events(rules, side, hand),
                choices,
            ),
            Some(duty) => {
                let idle = matches!(duty, Duty::Only(_, cards) if cards.is_empty());
                // A forced play gives way to scoring cards when just enough rounds are left to play them. The space
                // race's extra round is not counted, since the foe could take it away.
                let scoring = if idle || due_by(self.last_sure_round(rules, side)) {
                    scoring
                } else {
                    CardSet::EMPTY
                };
                match duty {
                    Duty::Next(card) if !scoring_is_due => {
                        let events = self.playable_events(rules, side, CardSet::only(card));
                        self.offer_plays(
                            rules,
                            side,
                            CardSet::only(card) | china,
                            events | scoring,
                            choices,
                        );
                    }
                    Duty::Only(verb, cards) if !scoring_is_due => {
                        choices.offer(Verb::Event, scoring);
                        choices.offer(verb, cards);
                    }
                    _ => choices.offer(Verb::Event, scoring),
                }
                may_pass |= idle && scoring.is_empty();
            }
        }
        choices.offer_pass(may_pass);
    }

    /// What lasting effects force `side` to do with its round, if anything.
    #[inline]
    fn duty(&self, rules: &Rules, side: Side) -> Option<Duty> {
        let (hand, owed) = (self.hand(side), self.owed(rules, side));
        if !self.in_force_on(rules, side, EffectKind::ScoringOnly).is_empty() {
            return Some(Duty::Only(Verb::Card, CardSet::EMPTY));
        }
        if let Some((ops, _)) = self.trap(rules, side) {
            let able = hand & self.worth_at_least(rules, side, ops);
            let discards = if able.meets(owed) { able & owed } else { able };
            return Some(Duty::Only(
                Verb::Card,
                self.first_in_order(rules, side, discards).map_or(discards, CardSet::only),
            ));
        }
        if owed.is_empty() {
            self.first_in_order(rules, side, hand).map(Duty::Next)
        } else {
            Some(Duty::Only(Verb::Ops, owed))
        }
    }

    /// A card borrowed by Grain Sales is played as any other, or paired with a UN Intervention in hand.
    /// In the headline phase, a card that cannot be headlined can only be returned.
    fn offer_borrowed(&self, rules: &Rules, side: Side, card: Card, choices: &mut Choices) {
        choices.offer(Verb::Option, Set::only(OptionId::RETURN));
        if self.round() == 0 && rules.deck.not_for_headlines.contains(card) {
            return;
        }
        let mut events = CardSet::only(card);
        if rules.deck.owned[side.foe()].contains(card) {
            events |= self.hand(side) & rules.deck.suppressors;
        }
        self.offer_plays(
            rules,
            side,
            CardSet::only(card),
            self.playable_events(rules, side, events),
            choices,
        );
    }

    #[inline]
    fn offer_plays(
        &self,
        rules: &Rules,
        side: Side,
        cards: CardSet,
        events: CardSet,
        choices: &mut Choices,
    ) {
        let with_ops = cards - rules.deck.scoring;
        choices.offer(Verb::Event, events);
        choices.offer(Verb::Ops, with_ops);
        choices.offer(Verb::EventFirst, with_ops & rules.deck.owned[side.foe()]);
        choices.offer(Verb::Space, with_ops & self.playable_to_space(rules, side));
    }

    /// Those of `cards` that `side` may play for their event. A scoring card can always be played.
    #[inline]
    fn playable_events(&self, rules: &Rules, side: Side, cards: CardSet) -> CardSet {
        let own = cards - rules.deck.owned[side.foe()] - self.barred;
        let unmet = (own & (rules.deck.conditional | rules.deck.suppressors)).filter(|card| {
            let may_fail = rules.switches.failed_events_are_resolved
                || rules.switches.failed_events_may_be_played
                    && !rules.deck.suppressors.contains(card);
            if may_fail {
                self.is_barred(rules, card, Roles::both(side))
            } else {
                !self.can_occur(rules, card, side)
            }
        });
        (own - unmet) | (cards & rules.deck.scoring)
    }

    pub(crate) fn war_targets(&self, rules: &Rules, side: Side, war: Address) -> CountrySet {
        rules.war(war).targets.select(rules, self, side) - self.banned(rules, side, Action::War)
    }

    pub(crate) fn cards_for(&self, rules: &Rules, side: Side, purpose: CardPurpose) -> CardSet {
        let (hand, deck) = (self.hand(side), &rules.deck);
        match purpose {
            CardPurpose::Partner => {
                self.memo.partner.map_or(hand, CardSet::only) & hand & deck.owned[side.foe()]
            }
            CardPurpose::Order => self.order.unplaced(self.hand(side.foe())),
            CardPurpose::Demand(ops) => hand & self.worth_at_least(rules, side, i32::from(ops)),
            CardPurpose::Surrender(_) => {
                let highest = (hand - deck.scoring).iter().map(|card| rules.card(card).ops).max();
                highest.map_or(CardSet::EMPTY, |printed| {
                    hand & self.worth_at_least(rules, side, self.ops_value(rules, side, printed))
                })
            }
            CardPurpose::FoeDiscard => self.hand(side.foe()),
            CardPurpose::Redraw(_) => hand,
            CardPurpose::Reclaim | CardPurpose::Replay => self.piles.discards - deck.scoring,
            CardPurpose::Move => self.movable_cards(rules),
            CardPurpose::Draft => self.packet(side),
            CardPurpose::Sift => self.piles.lifted,
            CardPurpose::Held if rules.switches.held_discard_before_check => hand,
            CardPurpose::Held => hand - deck.scoring,
        }
    }

    #[inline]
    pub(crate) fn source_of(&self, rules: &Rules, side: Side, draw: Draw) -> CardSet {
        match draw {
            Draw::Deal | Draw::Lift | Draw::Burn => self.piles.draw,
            Draw::Move => self.movable_cards(rules),
            Draw::Crisis => self.next_crises(rules),
            Draw::Discard | Draw::DiscardOrFire | Draw::Borrow => self.hand(side.foe()),
        }
    }
}
