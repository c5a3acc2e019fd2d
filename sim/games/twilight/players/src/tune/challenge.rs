//! Setting the weights being fitted against the best so far, on deals that neither has seen.

use std::sync::atomic::{AtomicU64, Ordering};

use brink_kernel::{Winner, play};
use rayon::prelude::*;

use super::Tuner;

/// How the weights being fitted did. A score is a share of the games, with a draw as half.
#[derive(Clone, Copy, Debug)]
pub struct Challenge {
    /// The deals played. The challenger played each from both seats.
    pub deals: u64,
    /// Its score over both seats.
    pub score: f64,
    /// Half the width of a 95% interval for that.
    pub margin: f64,
    /// By seat, how much more it scored there than its foe does against itself on the same deals.
    pub gains: [f64; 2],
    /// The games that failed, each counted as a draw.
    pub failed: u64,
    /// Whether it surely won, and gained in both seats.
    pub accepted: bool,
}

impl Challenge {
    /// `results` holds the US's score in each deal: with the challenger as the US, as the USSR, and absent.
    /// A winner must also beat the score `best`.
    fn judge(results: &[[f64; 3]], best: f64) -> Challenge {
        let deals = results.len() as f64;
        let mean = |of: &dyn Fn(&[f64; 3]) -> f64| results.iter().map(of).sum::<f64>() / deals;
        let both = |&[us, ussr, _]: &[f64; 3]| (us + 1.0 - ussr) / 2.0;
        let score = mean(&both);
        let margin = 1.96
            * (mean(&|deal| (both(deal) - score) * (both(deal) - score)) / (deals - 1.0)).sqrt();
        let gains = [mean(&|[us, _, usual]| us - usual), mean(&|[_, ussr, usual]| usual - ussr)];
        let accepted = score - margin > 0.5 && score > best && gains.iter().all(|&gain| gain > 0.0);
        Challenge { deals: results.len() as u64, score, margin, gains, failed: 0, accepted }
    }
}

impl Tuner {
    /// Plays `deals` deals, shared among the arms, and accepts the learner's weights if they win.
    pub(super) fn challenge(&mut self, deals: u64) -> Challenge {
        let (weights, seed) = (self.learner.weights(), self.seed(self.batches));
        let (holder, best) = match &self.accepted {
            Some((_, score)) if self.fit.against_start => (self.fit.start.as_ref(), *score),
            Some((accepted, _)) => (Some(accepted), 0.0),
            None => (self.fit.start.as_ref(), 0.0),
        };
        let (mut results, failed) = (Vec::new(), AtomicU64::new(0));
        for (first, (rules, _)) in (0..deals).zip(&self.arms) {
            let [new, old] = [Some(&weights), holder].map(|weights| Tuner::player(rules, weights));
            let seatings = [[new.clone(), old.clone()], [old.clone(), new], [old.clone(), old]];
            let scores = |deal: u64| {
                seatings.each_ref().map(|players| match play(rules, players, seed, deal, &mut ()) {
                    Ok(row) if row.outcome.winner == Winner::Side(0) => 1.0,
                    Ok(row) if row.outcome.winner == Winner::Side(1) => 0.0,
                    other => {
                        failed.fetch_add(u64::from(other.is_err()), Ordering::Relaxed);
                        0.5
                    }
                })
            };
            let deals: Vec<_> = (first..deals).step_by(self.arms.len()).collect();
            results.par_extend(deals.into_par_iter().map(scores));
        }
        let challenge =
            Challenge { failed: failed.into_inner(), ..Challenge::judge(&results, best) };
        if challenge.accepted {
            self.accepted = Some((weights, challenge.score));
        }
        challenge
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `wins` of 1,000 deals for each seat the challenger wins, and its foe splits them evenly.
    fn challenge(wins: [usize; 2]) -> Challenge {
        let won = |deal: usize, wins: usize| f64::from(u8::from(deal < wins));
        let deal = |deal| [won(deal, wins[0]), 1.0 - won(deal, wins[1]), won(deal, 500)];
        Challenge::judge(&(0..1000).map(deal).collect::<Vec<_>>(), 0.0)
    }

    #[test]
    fn only_a_sure_win_in_both_seats_is_accepted() {
        let clear = challenge([600, 600]);
        assert!(clear.accepted && (clear.score - 0.6).abs() < 1e-9);
        assert!((clear.margin - 1.96 * (0.6 * 0.4 / 999.0_f64).sqrt()).abs() < 1e-9);
        assert!(!challenge([520, 520]).accepted, "within the margin");
        assert!(!challenge([900, 490]).accepted, "worse as the USSR");
        assert!(!challenge([490, 900]).accepted, "worse as the US");
    }
}
