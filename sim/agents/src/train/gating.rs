//! The gating match: the weights being fitted (the challenger) play the best so far (the holder), on fresh deals.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use brink_kernel::{Game, Winner, play};
use rayon::prelude::*;

use super::{Trainable, Trainer};
use crate::network::Features;

/// How the weights being fitted did. A score is a share of the games, in which a draw is shared by all sides.
#[derive(Clone, Debug)]
pub struct GatingMatch {
    /// The deals played. The challenger played each from every seat, with the holder in the others.
    pub deals: u64,
    /// The challenger's mean score over all seats.
    pub score: f64,
    /// Half the width of the 95% confidence interval of `score`.
    pub margin: f64,
    /// By seat, how much more it scored there than the holder does against itself on the same deals.
    pub gains: Vec<f64>,
    /// The games that failed, each counted as a draw.
    pub failed: u64,
    /// Whether the challenger won by more than `margin`, and gained in every seat.
    pub accepted: bool,
}

/// For each seat, the challenger's score there in one deal, and the holder's.
type DealScores = Vec<[f64; 2]>;

impl GatingMatch {
    /// To be accepted, the challenger must also beat the score `best`.
    fn of(results: &[DealScores], failed: u64, best: f64) -> GatingMatch {
        // Arms may differ in their seats, and only those that all of them have are compared.
        let (deals, seats) =
            (results.len() as f64, results.iter().map(Vec::len).min().unwrap_or(0));
        let mean = |of: &dyn Fn(&DealScores) -> f64| results.iter().map(of).sum::<f64>() / deals;
        let overall =
            |deal: &DealScores| deal.iter().map(|[new, _]| new).sum::<f64>() / deal.len() as f64;
        let score = mean(&overall);
        let variance = mean(&|deal| (overall(deal) - score) * (overall(deal) - score));
        let margin = 1.96 * (variance / (deals - 1.0)).sqrt();
        let gains: Vec<_> =
            (0..seats).map(|seat| mean(&|deal| deal[seat][0] - deal[seat][1])).collect();
        let is_sure = score - margin > mean(&|deal| 1.0 / deal.len() as f64);
        let accepted = is_sure && score > best && gains.iter().all(|&gain| gain > 0.0);
        GatingMatch { deals: results.len() as u64, score, margin, gains, failed, accepted }
    }
}

impl<P: Trainable> Trainer<P> {
    /// Plays `deals` deals, shared among the arms, and accepts the weights being fitted if they win.
    pub(super) fn gating_match(&mut self, deals: u64) -> GatingMatch {
        let (weights, seed) = (self.weights(), self.seed(self.batches));
        let (holder, best) = match &self.accepted {
            Some((_, score)) if self.fit.against_start => (self.fit.start.as_ref(), *score),
            Some((accepted, _)) => (Some(accepted), 0.0),
            None => (self.fit.start.as_ref(), 0.0),
        };
        let (mut results, failed) = (Vec::new(), AtomicU64::new(0));
        for (first, (game, _)) in (0..deals).zip(&self.arms) {
            let (features, seats) = (Arc::new(P::Features::new(game)), game.seats());
            let [new, old] =
                [Some(&weights), holder].map(|weights| Self::player(game, &features, weights));
            // The challenger takes each seat in turn, and is absent from the last seating.
            let seating = |own| {
                (0..seats).map(|seat| if seat == own { &new } else { &old }.clone()).collect()
            };
            let seatings: Vec<Vec<P>> = (0..=seats).map(seating).collect();
            let winner = |players: &[P], deal: u64| {
                let row = play(game, players, seed, deal, &mut ());
                failed.fetch_add(u64::from(row.is_err()), Ordering::Relaxed);
                row.map_or(Winner::Draw, |row| row.outcome.winner)
            };
            let scores = |deal: u64| -> DealScores {
                let usual = winner(&seatings[seats], deal);
                let both = |seat: usize| {
                    [winner(&seatings[seat], deal), usual]
                        .map(|of| features.set().score(of, seat).into())
                };
                (0..seats).map(both).collect()
            };
            let deals: Vec<_> = (first..deals).step_by(self.arms.len()).collect();
            results.par_extend(deals.into_par_iter().map(scores));
        }
        let result = GatingMatch::of(&results, failed.into_inner(), best);
        if result.accepted {
            self.accepted = Some((weights, result.score));
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `wins` of 1,000 deals for each seat the challenger wins, and its foe splits them evenly.
    fn challenge<const SEATS: usize>(wins: [usize; SEATS]) -> GatingMatch {
        let won = |deal: usize, wins: usize| f64::from(u8::from(deal < wins));
        let deal = |deal| wins.map(|wins| [won(deal, wins), won(deal, 1000 / SEATS)]).to_vec();
        GatingMatch::of(&(0..1000).map(deal).collect::<Vec<_>>(), 0, 0.0)
    }

    #[test]
    fn only_a_sure_win_in_every_seat_is_accepted() {
        let clear = challenge([600, 600]);
        assert!(clear.accepted && (clear.score - 0.6).abs() < 1e-9);
        assert!((clear.margin - 1.96 * (0.6 * 0.4 / 999.0_f64).sqrt()).abs() < 1e-9);
        assert!(!challenge([520, 520]).accepted, "within the margin");
        assert!(!challenge([900, 490]).accepted, "worse in the second seat");
        assert!(!challenge([490, 900]).accepted, "worse in the first seat");
        assert!(challenge([400, 400, 400]).accepted, "a third is par among three");
        assert!(!challenge([600, 600, 320]).accepted, "worse in the third seat");
    }
}
