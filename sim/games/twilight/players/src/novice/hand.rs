//! The hand as a whole. Nearly every card must be played this turn, so a play is judged by what it gains
//! now plus what the rest of the hand can then do. A bad card has four *exits*: the space race, UN Intervention, being
//! held for the next turn, and playing the China Card in its place.

use arrayvec::ArrayVec;
use brink_kernel::Stream;
use brink_twilight::{Card, CardSet};

use super::judge::{Evaluator, WIN};

/// A hand larger than this is judged by its first cards only.
const MAX_HAND: usize = 20;

/// The value of having to play a fatal card later. It is less than a loss, since the foe may yet leave DEFCON alone, or
/// take the card away.
const DOOMED: i32 = -WIN / 4;

/// Worse than any loss that playing the card could bring: the rules say that it must be played.
const HELD_SCORING_CARD: i32 = -16 * WIN;

/// What the fatal cards in a hand mean for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Danger {
    /// The foe's cards that lose the game if played at DEFCON 2.
    pub(super) fatal: CardSet,
    /// One of them will have to be played this turn.
    pub(super) cornered: bool,
    /// A fatal card would have to be played if the hand lost any other card.
    pub(super) no_spare: bool,
}

/// One card, as it stands now and later this turn.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    pub(super) card: Card,
    /// The gain from its event now; 0 where that cannot occur.
    pub(super) event: i32,
    /// For a card that is not the foe's: the gain from any effect that it has whenever it is played, even for ops.
    pub(super) toll: i32,
    /// The gain from its best use later this turn, and from its ops alone.
    pub(super) later: i32,
    ops_later: i32,
    /// The gain from holding the card for the next turn.
    held: i32,
}

pub(super) struct Hand {
    /// Sorted so that the cards which gain most by being played, rather than held, come first.
    cards: ArrayVec<Appraisal, MAX_HAND>,
    /// The cards that lose the game if played at DEFCON 2.
    pub(super) fatal: CardSet,
    scoring: CardSet,
    foes: CardSet,
    suppressors: CardSet,
    /// The cards with enough ops for the next space race attempt.
    playable_to_space: CardSet,
    space_attempts: i32,
    /// The gain to expect from a space race attempt.
    pub(super) space: i32,
}

impl Hand {
    /// Appraises the judge's hand, and the China Card if that can be played.
    pub(super) fn new(judge: &Evaluator, stream: &mut Stream) -> Hand {
        let hand = Hand::appraised(&Evaluator { danger: Danger::default(), ..*judge }, stream);
        let danger = hand.danger(CardSet::EMPTY, judge.rounds_after(judge.me) + 1);
        // Only now is it known that an event which costs a card, or improves DEFCON, may decide the game.
        if danger.no_spare || danger.cornered && judge.now.defcon() == 2 {
            Hand::appraised(&Evaluator { danger, ..*judge }, stream)
        } else {
            hand
        }
    }

    /// How near the hand without `gone` is to having to play a fatal card in `rounds` rounds.
    pub(super) fn danger(&self, gone: CardSet, rounds: i32) -> Danger {
        let fatal = (self.fatal & self.foes) - gone;
        let doomed = |rounds: i32| {
            !fatal.is_empty()
                && self.rest(gone | self.scoring, rounds - (self.scoring - gone).len() as i32, 0)
                    < DOOMED / 2
        };
        let cornered = doomed(rounds);
        Danger { fatal, cornered, no_spare: !cornered && doomed(rounds + 1) }
    }

    fn appraised(judge: &Evaluator, stream: &mut Stream) -> Hand {
        let (rules, now, me) = (judge.rules, judge.now, judge.me);
        let (deck, cards) = (rules.deck(), now.hand(me));
        let mut hand = Hand {
            cards: ArrayVec::new(),
            fatal: CardSet::EMPTY,
            scoring: cards & deck.scoring(),
            foes: cards & deck.owned_by(me.foe()),
            suppressors: (cards & deck.suppressors()) - deck.owned_by(me.foe()),
            playable_to_space: now.playable_to_space(rules, me),
            space_attempts: now.space_attempts_left(rules, me),
            space: judge.space_gain(),
        };
        for card in cards.iter().take(MAX_HAND - 1) {
            let appraisal = hand.appraise(judge, card, stream);
            hand.cards.push(appraisal);
        }
        if let Some(card) = now.playable_china(rules, me) {
            let later = judge.ops_later(card) - judge.china_cost();
            hand.cards.push(Appraisal {
                card,
                event: 0,
                toll: 0,
                later,
                ops_later: later,
                held: 0,
            });
        }
        // Of two fatal cards, the one that cannot go to space is the one to hold.
        let playable_to_space = hand.playable_to_space;
        let keenness = |one: Appraisal| {
            one.later - one.held
                + i32::from(playable_to_space.contains(one.card)) * (-one.later).max(0) / 2
        };
        hand.cards.sort_unstable_by_key(|&one| (-keenness(one), one.card));

        hand
    }

    fn appraise(&mut self, judge: &Evaluator, card: Card, stream: &mut Stream) -> Appraisal {
        let (rules, now, weights) = (judge.rules, judge.now, &judge.tables.weights.hand);
        let occurs = !self.suppressors.contains(card) && now.can_occur(rules, card, judge.me)
            || self.foes.contains(card) && rules.card(card).acts_when_played();
        let event = if occurs { judge.event_gain(*now, card, stream) } else { 0 };
        let ops_later = judge.ops_later(card);
        if self.scoring.contains(card) {
            let kept =
                if event > 0 { event * weights.scoring_kept / 100 } else { event.max(DOOMED) };
            return Appraisal {
                card,
                event,
                toll: 0,
                later: kept + weights.scoring_patience,
                ops_later: 0,
                held: HELD_SCORING_CARD,
            };
        }
        if rules.card(card).acts_when_played() && !self.foes.contains(card) {
            return self.appraise_with_toll(judge, card, event, stream);
        }
        let at_the_brink = if occurs
            && rules.card(card).touches_defcon
            && now.defcon() > 2
            && self.is_worth_testing(now, card)
        {
            let mut later = *now;
            later.suppose_later(2);
            judge.event_gain(later, card, stream)
        } else {
            event
        };
        let fatal = at_the_brink.min(event) < -WIN / 20;
        self.fatal.set(card, fatal);
        let later = match self.foes.contains(card) {
            true if fatal => (at_the_brink.min(event) / 4).max(DOOMED),
            true => ops_later + event,
            false if fatal => ops_later,
            false => {
                let fades = judge.tables.fading.contains(card);
                let share = if fades { weights.fading_later } else { weights.event_later };
                ops_later.max(event.min(WIN / 50) * share / 100)
            }
        };
        let held = if fatal && self.foes.contains(card) {
            weights.fatal_held
        } else {
            later * weights.held / 100
        };
        Appraisal { card, event, toll: 0, later, ops_later, held }
    }

    /// Appraises a card that is not the foe's, but has an effect whenever it is played. It is treated like a foe's
    /// card, since that effect cannot be avoided.
    fn appraise_with_toll(
        &mut self,
        judge: &Evaluator,
        card: Card,
        event: i32,
        stream: &mut Stream,
    ) -> Appraisal {
        let mut brink = *judge.now;
        brink.suppose_later(2);
        let (toll, ops_later) = (judge.toll(*judge.now, card, stream), judge.ops_later(card));
        let fatal = judge.toll(brink, card, stream) < -WIN / 20;
        self.foes.insert(card);
        self.fatal.set(card, fatal);
        let (later, held) = if fatal {
            (DOOMED, judge.tables.weights.hand.fatal_held)
        } else {
            (ops_later + toll, 0)
        };
        Appraisal { card, event, toll, later, ops_later: later, held }
    }

    /// A side's own event is fatal only if it chooses to play it, which it may have to in the headline.
    fn is_worth_testing(&self, now: &brink_twilight::State, card: Card) -> bool {
        self.foes.contains(card) || now.round() == 0
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = Appraisal> + '_ {
        self.cards.iter().copied()
    }

    /// What the hand without `gone` can gain in `rounds` rounds, once `spaced` more attempts are used up.
    pub(super) fn rest(&self, gone: CardSet, rounds: i32, spaced: i32) -> i32 {
        // Bit N: the Nth card is the foe's, and must be played.
        let (mut left, mut total, mut spare, mut burdens) = (rounds, 0, None, 0u32);
        for (at, one) in self.cards.iter().enumerate().filter(|(_, one)| !gone.contains(one.card)) {
            if left > 0 {
                total += one.later;
                burdens |= u32::from(self.foes.contains(one.card)) << at;
            } else {
                total += one.held;
                spare = spare.or(Some(one));
            }
            left -= 1;
        }
        // The exits go to the worst of the cards that must be played.
        let (mut attempts, suppressors) = (self.space_attempts - spaced, self.suppressors - gone);
        let mut suppressor = if suppressors.is_empty() {
            None
        } else {
            self.cards.iter().find(|one| suppressors.contains(one.card))
        };
        while burdens != 0 && (attempts > 0 || suppressor.is_some()) {
            let one = &self.cards[burdens.ilog2() as usize];
            burdens ^= 1 << burdens.ilog2();
            if attempts > 0 && self.playable_to_space.contains(one.card) && self.space > one.later {
                total += self.space - one.later;
                attempts -= 1;
            } else if let Some(used) = suppressor {
                // Two cards go in one round, so a card that was to be held takes the freed round.
                let refill = spare.map_or(0, |spare| if spare.card == used.card { used.later } else { spare.later } - spare.held);
                let gain = one.ops_later - one.later - used.later + refill;
                if gain > 0 {
                    total += gain;
                    suppressor = None;
                }
            }
        }
        total
    }
}

impl Evaluator<'_> {
    fn ops_later(&self, card: Card) -> i32 {
        self.now.ops_value(self.rules, self.me, self.rules.card(card).ops)
            * self.tables.weights.ops.later
    }

    /// What passing the China Card to the foe costs.
    pub(super) fn china_cost(&self) -> i32 {
        let weights = &self.tables.weights.tracks;
        let last_turn = self.now.turn() == self.rules.turns();
        if last_turn { 2 * weights.vp } else { weights.china_face_up + weights.china_face_down }
    }

    fn space_gain(&self) -> i32 {
        let (now, me) = (self.now, self.me);
        let Some(next) = self.rules.space_track().get(now.space(me)) else { return 0 };
        let faces = self.now.faces(self.rules, self.me, brink_twilight::Die::Space);
        let wins = faces.iter().filter(|&&face| i32::from(face) <= next.roll).count() as i32;
        let vp = next.vp[usize::from(now.space(me.foe()) > now.space(me))];
        let prize =
            me.sign() * (self.vp_value(now.vp() + me.sign() * vp) - self.vp_value(now.vp()));
        (prize + self.tables.weights.tracks.space_box) * wins / faces.len() as i32
    }
}
