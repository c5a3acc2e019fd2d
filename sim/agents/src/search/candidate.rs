//! A play that is being searched, and what its rollouts have scored.

use crate::network::chance_of;

/// A lead is sure once it rests on this many rollouts, and is this many standard errors.
const LEAST_ROLLOUTS: usize = 6;
const SURE: f32 = 2.5;

pub(super) struct Candidate<Play> {
    pub(super) play: Play,
    /// The planner's estimate of its log-odds.
    pub(super) estimate: i32,
    /// The number of rollouts that the estimate counts for.
    prior_weight: f32,
    /// The score of each rollout, in the order of the determinizations.
    scores: Vec<f32>,
}

impl<Play> Candidate<Play> {
    pub(super) fn new(play: Play, estimate: i32, prior_weight: f32) -> Candidate<Play> {
        Candidate { play, estimate, prior_weight, scores: Vec::new() }
    }

    /// The estimate, as a score.
    pub(super) fn prior(&self) -> f32 {
        chance_of(self.estimate)
    }

    /// Adds a rollout. One that came to no score counts as the estimate.
    pub(super) fn add(&mut self, score: Option<f32>) {
        self.scores.push(score.unwrap_or_else(|| self.prior()));
    }

    /// The mean of the rollouts and the estimate.
    pub(super) fn mean(&self) -> f32 {
        let sum = self.scores.iter().sum::<f32>() + self.prior_weight * self.prior();
        sum / (self.scores.len() as f32 + self.prior_weight)
    }

    /// Whether its lead over `other`, which was rolled out in the same determinizations, is beyond chance.
    pub(super) fn surely_beats(&self, other: &Candidate<Play>) -> bool {
        if self.scores.len() < LEAST_ROLLOUTS {
            return false;
        }
        let gaps = || self.scores.iter().zip(&other.scores).map(|(own, other)| own - other);
        let count = self.scores.len() as f32;
        let mean = gaps().sum::<f32>() / count;
        let squares: f32 = gaps().map(|gap| (gap - mean) * (gap - mean)).sum();
        self.mean() - other.mean() >= SURE * (squares / (count - 1.0) / count).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolled_out(scores: &[f32]) -> Candidate<()> {
        let mut candidate = Candidate::new((), 0, 2.0);
        scores.iter().for_each(|&score| candidate.add(Some(score)));
        candidate
    }

    #[test]
    fn the_estimate_counts_for_its_weight_in_rollouts() {
        assert_eq!(rolled_out(&[1.0, 1.0]).mean(), 0.75);
    }

    #[test]
    fn a_small_steady_lead_is_sure_and_a_large_erratic_one_is_not() {
        let other = rolled_out(&[0.1, 0.9, 0.1, 0.9, 0.1, 0.9]);
        assert!(rolled_out(&[0.11, 0.92, 0.12, 0.91, 0.11, 0.92]).surely_beats(&other));
        assert!(!rolled_out(&[1.0, 0.5, 1.0, 0.5, 1.0, 0.5]).surely_beats(&other));
        assert!(!rolled_out(&[1.0; 5]).surely_beats(&rolled_out(&[0.0; 5])), "too few rollouts");
    }
}
