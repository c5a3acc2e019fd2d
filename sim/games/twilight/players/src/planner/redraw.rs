//! Trading cards in hand for unseen ones, as Ask Not allows.

use brink_kernel::Stream;
use brink_twilight::{Card, CardSet, Choice};

use super::evaluator::Evaluator;
use crate::network::Observation;

/// The number of cards sampled from the draw pile: `FEW` within a trial, and `MANY` for the real choice.
const FEW: usize = 4;
const MANY: usize = 24;

impl Evaluator<'_> {
    /// The next card to discard, when `drawn` cards have been discarded already.
    pub(super) fn redraw(&self, drawn: u8, stream: &mut Stream) -> Choice {
        let mut obs = *self.accumulators.observation();
        let hand = obs.hand;
        if !self.has_rounds_for(&obs, usize::from(drawn) + 1) {
            return Choice::Pass;
        }
        // Add random stand-ins for the replacements still to be drawn, so that the hand does not look too small.
        for _ in 0..drawn {
            let owed: CardSet = self.unseen_card(&obs, stream).into_iter().collect();
            (obs.hand, obs.unseen) = (obs.hand | owed, obs.unseen - owed);
        }
        let best = self.trades(obs, hand, MANY, stream).max().filter(|&(gain, _)| gain > 0);
        best.map_or(Choice::Pass, |(_, card)| Choice::Card(card))
    }

    /// What this side stands to gain by all its trades together.
    pub(super) fn redraw_gain(&self, obs: Observation, stream: &mut Stream) -> i32 {
        let gains = self.trades(obs, obs.hand, FEW, stream).filter(|&(gain, _)| gain > 0);
        let allowed = gains.zip(1..).filter(|&(_, count)| self.has_rounds_for(&obs, count));
        allowed.map(|((gain, _), _)| gain).sum()
    }

    /// Whether it is safe to draw this many `cards`. Each could be a scoring card, which would need an action round.
    fn has_rounds_for(&self, obs: &Observation, cards: usize) -> bool {
        let scoring = self.rules.deck().scoring();
        let drawn = cards.min((obs.unseen & scoring).len()).min(3);
        (obs.hand & scoring).len() + drawn <= usize::from(obs.rounds[self.me])
    }

    fn unseen_card(&self, obs: &Observation, stream: &mut Stream) -> Option<Card> {
        let cards = obs.unseen - self.rules.deck().scoring();
        cards.iter().nth(stream.below(cards.len()))
    }

    /// The gain from trading each of `cards`. To save time, each is traded for the same random card, and the gains are
    /// then shifted by how that card compares with `samples` others.
    fn trades(
        &self,
        obs: Observation,
        cards: CardSet,
        samples: usize,
        stream: &mut Stream,
    ) -> impl Iterator<Item = (i32, Card)> {
        let trade = move |old: Card, new: Option<Card>| {
            let (mut obs, new) = (obs.without(self.rules, old), new.into_iter().collect());
            (obs.hand, obs.unseen) = (obs.hand | new, obs.unseen - new);
            self.suppose(&obs)
        };
        let usual = self.unseen_card(&obs, stream);
        let shift = cards.first().map_or(0, |old| {
            let others = (0..samples).map(|_| trade(old, self.unseen_card(&obs, stream)));
            others.sum::<i32>() / samples as i32 - trade(old, usual) - self.suppose(&obs)
        });
        cards.iter().map(move |card| (trade(card, usual) + shift, card))
    }
}
