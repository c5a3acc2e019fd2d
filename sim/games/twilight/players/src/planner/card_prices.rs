//! The rough price of each card in hand: the hand that it leaves, its event, and the best use of its ops.
//!
//! Trying an event is the slowest part. So a player starts from the network's estimate of each, and tries only
//! those that could turn out to be the best play.

use arrayvec::ArrayVec;
use brink_agents::network::{Feature, Gates, WIN};
use brink_kernel::Stream;
use brink_twilight::{Card, CardSet, Choice, MAX_CARDS};

use super::eval_cache::EvalCache;
use super::evaluator::Evaluator;
use super::expectimax::Expectimax;
use super::ops_planner::Shortlist;
use super::play::Play;

/// Few events give more VP than this.
const EVENT_VP: i32 = 5;

/// An example from which the estimate of an event learns: its feature, its inputs, and what a trial found it to gain.
pub(crate) type Example = (Feature, Gates, i32);

/// How well the worth of a card's event is known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knowledge {
    /// It is only estimated, and may well be higher by this much.
    Estimated(i32),
    /// It comes from a trial earlier this turn.
    Cached,
    Tried,
}

impl Knowledge {
    /// A margin too large for the event ever to be pruned.
    const UNKNOWN: Knowledge = Knowledge::Estimated(i32::MAX / 2);
}

/// One card whose event would occur.
#[derive(Clone, Copy)]
pub(super) struct EventPrice {
    pub(super) card: Card,
    /// The worth of the state once the card is gone, with no event and no ops.
    pub(super) without_card: i32,
    /// The play of the card for its event alone. Its `worth` leaves out what is in `extra`.
    pub(super) play: Play,
    /// What the rest of the play adds: the correction for its event, and any ops that come with it.
    pub(super) extra: i32,
    pub(super) knowledge: Knowledge,
}

pub(super) type EventPrices = ArrayVec<EventPrice, MAX_CARDS>;

impl Evaluator<'_> {
    /// Whether `vp` more for either side would end the game, or final scoring is at hand.
    #[inline]
    pub(super) fn is_near_the_end(&self, vp: i32) -> bool {
        let (Evaluator { rules, now, me, .. }, obs) = (*self, self.accumulators.observation());
        // The end of the turn adds the penalty for military operations.
        let penalty = if obs.rounds[me] == 0 { now.defcon() } else { 0 };
        now.vp().abs() + vp + penalty >= rules.victory_vp()
            || now.turn() == rules.turns() && obs.rounds[me] == 0
    }

    /// Whether the event of `card` always gets a trial, since it could win the game.
    #[inline]
    fn is_urgent(&self, card: Card) -> bool {
        let info = self.rules.card(card);
        !info.scores.is_empty()
            || info.ends_game
            || self.is_near_the_end(EVENT_VP) && info.has_vp_or_war()
    }

    /// The price of the event that `play` sets off, before any trial. Any ops that come with it gain `extra`.
    #[inline]
    pub(super) fn first_price(
        &self,
        card: Card,
        without_card: i32,
        play: Play,
        extra: i32,
        cache: &EvalCache,
    ) -> EventPrice {
        // Where playing the card for nothing would lose, as with a scoring card left in hand, only a trial can tell.
        let known = self.gain_without_trial(card, cache).filter(|_| without_card > -WIN / 2);
        let (gain, knowledge) = known.unwrap_or((0, Knowledge::UNKNOWN));
        let extra = extra + self.correction_of(&play);
        EventPrice {
            card,
            without_card,
            play: Play { worth: without_card + gain, ..play },
            extra,
            knowledge,
        }
    }

    /// What the event of `card` gains, as far as that is known without a trial.
    #[inline]
    fn gain_without_trial(&self, card: Card, cache: &EvalCache) -> Option<(i32, Knowledge)> {
        if self.is_urgent(card) {
            return None;
        }
        if self.now.defcon() == 2 && self.accumulators.observation().hazards.fatal.contains(card) {
            return Some((-WIN / 2, Knowledge::Estimated(0)));
        }
        if let Some(gain) = cache.gain(card) {
            return Some((gain, Knowledge::Cached));
        }
        let feature = self.model.features.cards.estimate(card, self.me);
        let (gain, error) = self.accumulators.estimate(self.model, card, feature)?;
        Some((gain, Knowledge::Estimated(error * self.effort.optimism / 4)))
    }

    /// Tries each event that might make a better play than `best`, and than those tried before it.
    pub(super) fn try_events(
        &self,
        events: &mut [EventPrice],
        mut best: i32,
        shortlist: Option<Shortlist>,
        cache: &mut EvalCache,
        stream: &mut Stream,
    ) {
        let known = events.iter().filter(|event| event.knowledge == Knowledge::Cached);
        best = known.fold(best, |best, event| best.max(event.play.worth + event.extra));
        let hope = |event: &EventPrice| match event.knowledge {
            Knowledge::Estimated(margin) => event.play.worth + event.extra + margin,
            _ => i32::MIN,
        };
        while let Some(event) =
            events.iter_mut().max_by_key(|of| hope(of)).filter(|of| hope(of) > best)
        {
            match event.play.choice {
                Some(Choice::Ops(card)) => {
                    event.play.worth = Expectimax::new(self, stream).within(shortlist).event(card)
                }
                _ => self.try_in_full(&mut event.play, shortlist, stream),
            }
            event.knowledge = Knowledge::Tried;
            best = best.max(event.play.worth + event.extra);
            if self.effort.caches_all_events || self.rules.card(event.card).is_quiet() {
                cache.store(
                    self.rules,
                    self.now,
                    event.card,
                    event.play.promise() - event.without_card,
                );
            }
        }
    }

    /// Tries the events of `cards`, to give examples for their estimates.
    pub(super) fn examples(
        &self,
        cards: CardSet,
        stream: &mut Stream,
    ) -> impl Iterator<Item = Example> {
        let obs = self.accumulators.observation();
        let deck = self.rules.deck();
        let live = cards - obs.hazards.dead - deck.suppressors() - deck.scoring();
        live.filter(|card| !self.is_urgent(card)).iter().filter_map(move |card| {
            let gain = Expectimax::new(self, stream).event(card) - self.without(card);
            let feature = self.model.features.cards.estimate(card, self.me);
            (gain.abs() < WIN / 4)
                .then(|| (feature, self.accumulators.gates_for(self.model, card), gain))
        })
    }
}
