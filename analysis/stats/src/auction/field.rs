//! The best reply in a sealed auction, to opponents whose bids are known.

use super::scores::{AuctionModel, Bid, Scores};
use super::{BidChoice, sealed};
use crate::fits::Agreement;
use crate::interval::Interval;
use crate::zero_sum::TOLERANCE;

/// How each bid fares against a field: a population of opponents whose bids have known frequencies.
#[derive(Clone, Debug)]
pub struct BestResponse {
    /// The bid that scores most, or the cheapest of those that do.
    pub best: Bid,
    /// The support for `best`.
    pub agreement: Agreement,
    /// The score of each bid, leaving out those that can lead beyond the handicaps tried.
    pub scores: Vec<(Bid, Interval)>,
}

impl AuctionModel {
    /// The side that is ahead where there is no handicap, or at the handicap tried that is nearest to none.
    pub fn favoured_side(&self) -> usize {
        usize::from(self.overall.side(&super::scores::by_lot(0)) < 0.5)
    }

    /// The best reply of `player`, 0 or 1, when the other makes each bid of `field` with the chance given.
    /// There is none if a bid of the field, or the best reply, leads beyond the handicaps tried.
    pub fn reply(&self, player: usize, field: &[(Bid, f64)]) -> Option<BestResponse> {
        let mix: Vec<(BidChoice, f64)> =
            field.iter().map(|&(bid, share)| (Some(bid), share)).collect();
        let lines =
            self.bids().into_iter().map(|bid| (bid, sealed::against(player, Some(bid), &mix)));
        let lines: Vec<_> = lines.collect();
        let score = |scores: &Scores, at: usize| {
            let first = scores.player(&lines[at].1);
            if player == 0 { first } else { 1.0 - first }
        };
        let best_by = |scores: &Scores| {
            let is_better =
                |at: usize, best: usize| score(scores, at) > score(scores, best) + TOLERANCE;
            (0..lines.len()).fold(0, |best, at| if is_better(at, best) { at } else { best })
        };
        let best = best_by(&self.overall);
        let known = (0..lines.len()).filter(|&at| self.covers(&lines[at].1));
        self.covers(&lines[best].1).then(|| BestResponse {
            best: lines[best].0,
            agreement: self.agreement(|scores| best_by(scores) == best),
            scores: known.map(|at| (lines[at].0, self.interval(|of| score(of, at)))).collect(),
        })
    }
}
