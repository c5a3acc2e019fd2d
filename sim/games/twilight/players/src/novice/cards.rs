//! Choosing a card and its use: for the headline, for an action round, and for an event that asks for one.

use brink_kernel::Stream;
use brink_twilight::{Card, CardPurpose, CardSet, Choice, Choices, Decision, Ops, Verb};

use super::hand::{Appraisal, Hand};
use super::judge::{Evaluator, WIN};
use super::ops::{OpsOptions, Use};
use super::trial::Expectimax;

/// A way to play a card, with all that it is expected to gain.
#[derive(Clone, Copy)]
pub(super) struct Play {
    worth: i32,
    pub(super) choice: Choice,
    /// The foe's card that is played with this one, if this one cancels an event, as UN Intervention does.
    pub(super) partner: Option<Card>,
    /// How its ops are to be spent, where nothing can happen before they are.
    pub(super) plan: Option<Use>,
}

impl Play {
    /// The cards that it takes from the hand.
    pub(super) fn cards(&self) -> CardSet {
        self.choice.card().into_iter().chain(self.partner).collect()
    }
}

/// The best legal play so far. A little noise breaks ties.
struct Best<'a> {
    legal: &'a Choices,
    noise: u64,
    play: Play,
}

impl<'a> Best<'a> {
    fn new(legal: &'a Choices, stream: &mut Stream) -> Best<'a> {
        Best {
            legal,
            noise: stream.word(),
            play: Play { worth: i32::MIN, choice: Choice::Pass, partner: None, plan: None },
        }
    }

    #[inline]
    fn consider(&mut self, choice: Choice, now: i32, rest: i32, partner: Option<Card>) {
        self.noise = self.noise.rotate_right(3);
        // Once the game is won or lost, the rest of the hand is never played.
        let worth =
            (self.noise & 7) as i32 + if now.abs() > WIN * 9 / 10 { 8 * now } else { now + rest };
        if worth > self.play.worth && self.legal.contains(choice) {
            self.play = Play { worth, choice, partner, plan: None };
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn headline(&self, hand: &Hand, legal: &Choices, stream: &mut Stream) -> Play {
        let (mut best, rounds) = (Best::new(legal, stream), self.rounds_after(self.me));
        for one in hand.cards() {
            let exposed = hand.fatal.contains(one.card) && self.now.defcon() == 3;
            let risk =
                if exposed { WIN / 1000 * self.tables.weights.hand.headline_risk } else { 0 };
            best.consider(
                Choice::Headline(one.card),
                one.event - risk,
                hand.rest(CardSet::only(one.card), rounds, 0),
                None,
            );
        }
        best.play
    }

    pub(super) fn round(&self, hand: &Hand, legal: &Choices, stream: &mut Stream) -> Play {
        let (rules, rounds) = (self.rules, self.rounds_after(self.me));
        let mut best = Best::new(legal, stream);
        let with_ops: CardSet = legal.with(Verb::Ops);
        let prices = with_ops.iter().map(|card| rules.card(card).ops).max().map(|most| {
            let ops = Ops::plain(rules, self.now, self.me, most);
            self.menu(self.now, &ops, rules.map().spaces(), ops.value())
        });
        best.consider(Choice::Pass, 0, hand.rest(CardSet::EMPTY, rounds, 0), None);
        for one in hand.cards() {
            let (card, gone) = (one.card, CardSet::only(one.card));
            let rest = hand.rest(gone, rounds, 0);
            let china = if rules.deck().china() == Some(card) { self.china_cost() } else { 0 };
            best.consider(Choice::Card(card), 0, rest, None);
            if !rules.deck().suppressors().contains(card) {
                best.consider(Choice::Event(card), one.event, rest, None);
            }
            let Some(prices) = prices.as_ref().filter(|_| with_ops.contains(card)) else {
                continue;
            };
            let ops = self.card_ops(prices, card).0;
            if rules.deck().owned_by(self.me.foe()).contains(card) {
                // An event that wins or loses the game leaves no ops to spend.
                best.consider(
                    Choice::EventFirst(card),
                    if one.event.abs() == WIN { one.event } else { ops + one.event },
                    rest,
                    None,
                );
                best.consider(Choice::Space(card), hand.space, hand.rest(gone, rounds, 1), None);
                for suppressor in self.now.hand(self.me) & rules.deck().suppressors() {
                    let toll = hand
                        .cards()
                        .find(|other| other.card == suppressor)
                        .map_or(0, |other| other.toll);
                    // Any when-played effect of the partner card still applies.
                    let toll =
                        toll + if rules.card(card).acts_when_played() { one.event } else { 0 };
                    best.consider(
                        Choice::Event(suppressor),
                        ops + toll,
                        hand.rest(gone | CardSet::only(suppressor), rounds, 0),
                        Some(card),
                    );
                }
            } else {
                best.consider(Choice::Ops(card), ops + one.toll - china, rest, None);
                if hand.space > ops || rules.card(card).acts_when_played() {
                    best.consider(
                        Choice::Space(card),
                        hand.space - china,
                        hand.rest(gone, rounds, 1),
                        None,
                    );
                }
            }
        }
        let mut play = best.play;
        if let (Some(prices), Choice::Ops(card) | Choice::EventFirst(card)) = (&prices, play.choice)
        {
            let ops = self.card_ops(prices, card);
            let foes = hand.cards().find(|one| Choice::EventFirst(one.card) == play.choice);
            if foes.is_none_or(|one| self.ops_go_first(one, ops, stream)) {
                (play.choice, play.plan) = (
                    Choice::Ops(card),
                    Some(ops.1).filter(|_| !rules.card(card).acts_when_played()),
                );
            }
        }
        play
    }

    #[inline]
    fn card_ops(&self, prices: &OpsOptions, card: Card) -> (i32, Use) {
        let (rules, now) = (self.rules, self.now);
        let plain = prices.best(now.ops_value(rules, self.me, rules.card(card).ops));
        if now.bonus_area(rules, self.me, Some(card)).is_empty() {
            return plain;
        }
        self.or_with_bonus(now, &Ops::of_card(rules, now, self.me, card), plain)
    }

    /// Whether the ops of the foe's card are better spent before its event than after it.
    fn ops_go_first(&self, one: Appraisal, (worth, best): (i32, Use), stream: &mut Stream) -> bool {
        let (rules, card) = (self.rules, one.card);
        // After the event, the ops can allow for whatever it has done to DEFCON.
        if rules.card(card).touches_defcon {
            return false;
        }
        let mut state = *self.now;
        state.isolate();
        let mut trial = Expectimax { judge: self, played: CardSet::only(card), stream };
        let event_first = trial.after(&state, Choice::EventFirst(card), 0);
        match best {
            _ if worth + one.event < event_first => false,
            // The event may well undo what has just been placed.
            Use::Place(placement) => {
                state.try_choice(rules, Choice::Ops(card));
                for point in placement.map(Choice::Place) {
                    if state.decision() == Decision::Ops(self.me)
                        && state.choices(rules).contains(point)
                    {
                        state.try_choice(rules, point);
                    }
                }
                trial.settle(&mut state, 1) > event_first
            }
            _ => true,
        }
    }

    /// Picks a card from this side's own hand to be rid of, or passes where none is worth losing.
    pub(super) fn discard(
        &self,
        hand: &Hand,
        purpose: CardPurpose,
        legal: &Choices,
        stream: &mut Stream,
    ) -> Choice {
        let cards: CardSet = legal.with(Verb::Card);
        let worth = |one: &Appraisal| {
            if self.rules.card(one.card).ops == 0 { one.event } else { one.later }
        };
        let Some(worst) = hand.cards().filter(|one| cards.contains(one.card)).min_by_key(worth)
        else {
            return Choice::Pass;
        };
        let pick = Choice::Card(worst.card);
        let replacement = self.tables.weights.ops.later * 3 / 2;
        match purpose {
            CardPurpose::Demand(_) => self.try_each([pick, Choice::Pass].into_iter(), stream),
            // Each card drawn could be a scoring card, and would need a round.
            CardPurpose::Redraw(drawn) if self.spare_rounds() < i32::from(drawn + 1).min(3) => {
                Choice::Pass
            }
            _ if worth(&worst) < replacement => pick,
            _ => Choice::Pass,
        }
    }

    fn spare_rounds(&self) -> i32 {
        self.rounds_after(self.me)
            - (self.now.hand(self.me) & self.rules.deck().scoring()).len() as i32
    }

    /// Picks the discard whose best use is worth most.
    pub(super) fn reclaim(&self, legal: &Choices, stream: &mut Stream) -> Choice {
        let cards = legal.with::<Card>(Verb::Card) - self.rules.deck().owned_by(self.me.foe());
        let worth = |&card: &Card| {
            let ops = self.rules.card(card).ops * self.tables.weights.ops.later;
            ops.max(self.event_gain(*self.now, card, stream).min(WIN / 50))
        };
        cards.iter().max_by_key(worth).map_or(Choice::Pass, Choice::Card)
    }

    /// The best of `choices`, each tried to the end of the event under way.
    pub(super) fn try_each(
        &self,
        choices: impl Iterator<Item = Choice>,
        stream: &mut Stream,
    ) -> Choice {
        let mut state = *self.now;
        state.isolate();
        let borrowed = match state.decision() {
            Decision::Borrowed(_, card) => CardSet::only(card),
            _ => CardSet::EMPTY,
        };
        Expectimax { judge: self, played: borrowed, stream }.best_of(&state, self.me, choices, 0).1
    }
}
