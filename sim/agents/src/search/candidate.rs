//! A play that is being searched, and what its rollouts have scored.

use super::Pruning;
use crate::network::chance_of;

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

    /// Whether `other`, which was rolled out in the same determinizations, is unlikely to be better by enough to matter.
    pub(super) fn rules_out(&self, other: &Candidate<Play>, pruning: &Pruning) -> bool {
        if self.scores.len() < pruning.least_rollouts {
            return false;
        }
        let gaps = || self.scores.iter().zip(&other.scores).map(|(own, other)| own - other);
        let count = self.scores.len() as f32;
        let mean = gaps().sum::<f32>() / count;
        let squares: f32 = gaps().map(|gap| (gap - mean) * (gap - mean)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        self.mean() - other.mean() + pruning.tolerance >= pruning.standard_errors * error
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
        let is_sure = |scores: &[f32]| rolled_out(scores).rules_out(&other, &Pruning::CAUTIOUS);
        assert!(is_sure(&[0.11, 0.92, 0.12, 0.91, 0.11, 0.92]));
        assert!(!is_sure(&[1.0, 0.5, 1.0, 0.5, 1.0, 0.5]));
        assert!(!is_sure(&[0.2, 1.0, 0.2, 1.0, 0.2]), "too few rollouts");
    }

    #[test]
    fn a_tie_is_settled_once_its_error_is_within_the_tolerance() {
        // The gaps are ±0.01, so the standard error of their mean is 0.01 / √5, and 2.5 of those are 0.0112.
        let (one, other) = (rolled_out(&[0.51, 0.49].repeat(3)), rolled_out(&[0.5; 6]));
        let within = |tolerance| one.rules_out(&other, &Pruning { tolerance, ..Pruning::CAUTIOUS });
        assert_eq!([0.0, 0.011, 0.0115].map(within), [false, false, true]);
    }
}
