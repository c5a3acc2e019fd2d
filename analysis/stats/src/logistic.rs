//! Logistic regression on arms that share their deals, with intervals from the profile likelihood.
//!
//! Perfect scores put the best fit at infinity, and a study may leave some terms undetermined. Standard
//! errors mean nothing in either case, while the profile simply stays flat in the direction concerned.

use statrs::function::logistic::logistic;

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use serde::Serialize;

use crate::bucket::Bucket;
use crate::fits::FitSpread;
use crate::interval::{ALPHA, Interval, critical_value};
use crate::rotation::Rotation;

/// A value for each term of a regression.
pub(crate) type Vector = DVector<f64>;

/// The ridge penalty. It pulls every term toward zero, just enough that there is always one best fit.
const RIDGE: f64 = 1e-6;

/// A term is unbounded if it can move this far, in log odds, and still fit. No real number of games measures such odds.
const FAR: f64 = 64.0;

/// The most, in log odds, that leaving out one fit of the players is taken to move a contrast.
const FURTHEST: f64 = 1.0;

/// The design effect is shrunk toward 1 with the weight of this many upsets (wins by the weaker side).
const PRIOR_UPSETS: f64 = 10.0;

/// An estimate with a 95% interval that may be open at either end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    /// The best single value, if the interval has both ends.
    pub estimate: Option<f64>,
    /// The lower end of its 95% interval, if it has one.
    pub low: Option<f64>,
    /// The upper end, if it has one.
    pub high: Option<f64>,
}

impl Bounds {
    pub(crate) const ZERO: Bounds = Bounds { estimate: Some(0.0), low: Some(0.0), high: Some(0.0) };

    /// The estimate with its interval, if there are both ends.
    pub fn interval(self) -> Option<Interval> {
        Some(Interval { estimate: self.estimate?, low: self.low?, high: self.high? })
    }

    pub(crate) fn times(self, factor: f64) -> Bounds {
        let [estimate, low, high] =
            [self.estimate, self.low, self.high].map(|value| Some(value? * factor));
        Bounds { estimate, low, high }
    }
}

/// One arm's games. Its predicted log odds are a weighted sum of terms, and `design` has each term's index and weight.
pub(crate) struct ArmSample {
    design: Vec<(usize, f64)>,
    buckets: Vec<Bucket>,
    total: Bucket,
}

impl ArmSample {
    pub(crate) fn new(design: Vec<(usize, f64)>, buckets: Vec<Bucket>) -> ArmSample {
        // With its luck taken out, a very one-sided score could fall outside what games can give.
        let total = Bucket::total(&buckets);
        ArmSample {
            design,
            total: Bucket { points: total.points.clamp(0.0, total.games), ..total },
            buckets,
        }
    }

    fn log_odds(&self, terms: &Vector) -> f64 {
        self.design.iter().map(|&(term, times)| times * terms[term]).sum()
    }

    /// The score that `terms` predict for this arm.
    pub(crate) fn score(&self, terms: &Vector) -> f64 {
        logistic(self.log_odds(terms))
    }
}

/// The best fit to some arms. A *contrast* is a weighted sum of its terms.
pub(crate) struct Regression {
    pub(crate) arms: Vec<ArmSample>,
    pub(crate) terms: Vector,
    curvature: Cholesky<f64, Dyn>,
}

impl Regression {
    pub(crate) fn fit(arms: Vec<ArmSample>, terms: usize) -> Regression {
        let terms = newton(&arms, Vector::zeros(terms), None);
        Regression { curvature: derivatives(&arms, &terms).1, arms, terms }
    }

    /// The variance of a contrast, were every game independent. It is huge for one that has no bound.
    pub(crate) fn variance(&self, contrast: &Vector) -> f64 {
        contrast.dot(&self.curvature.solve(contrast))
    }

    /// The best terms without each of this many `fits` of the players in turn.
    pub(crate) fn terms_without_each(&self, fits: usize) -> Vec<Vector> {
        let without = |fit| {
            let rest = |arm: &ArmSample| {
                ArmSample::new(
                    arm.design.clone(),
                    vec![Bucket::without_fit(&arm.buckets, fit, fits)],
                )
            };
            newton(&Vec::from_iter(self.arms.iter().map(rest)), self.terms.clone(), None)
        };
        (0..fits).map(without).collect()
    }

    /// The interval of a contrast, wide enough for any result of the failed games, and for the spread of the terms
    /// `without_each` of the players' fits. A bound that stands alone covers no such spread.
    pub(crate) fn bounds(
        &self,
        contrast: &Vector,
        without_each: &[Vector],
        rotation: Rotation,
    ) -> Bounds {
        let finished = self.profile(contrast);
        let bounds = self.with_failed_games(contrast, finished);
        let Some((finished, interval)) = finished.interval().zip(bounds.interval()) else {
            return bounds;
        };
        // Without the only fit that lost a game, the best terms are far off, and say nothing of the spread.
        let near = |terms| {
            contrast.dot(terms).clamp(finished.estimate - FURTHEST, finished.estimate + FURTHEST)
        };
        let spread =
            FitSpread::new(finished, &Vec::from_iter(without_each.iter().map(near)), rotation);
        let Interval { estimate, low, high } = spread.widen(interval, ALPHA);
        Bounds { estimate: Some(estimate), low: Some(low), high: Some(high) }
    }

    fn with_failed_games(&self, contrast: &Vector, finished: Bounds) -> Bounds {
        if self.arms.iter().all(|arm| arm.total.failed == 0.0) {
            return finished;
        }
        let [least, most] = [-1.0, 1.0].map(|sign| self.extreme(contrast, sign).profile(contrast));
        let low = finished.low.zip(least.low).map(|(one, other)| one.min(other));
        let high = finished.high.zip(most.high).map(|(one, other)| one.max(other));
        Bounds { estimate: low.and(high).and(finished.estimate), low, high }
    }

    /// The fit in which each arm's failed games are all won or all lost, whichever moves a contrast toward `sign`.
    fn extreme(&self, contrast: &Vector, sign: f64) -> Regression {
        const MOST_REFITS: usize = 5;
        let wins_by = |fit: &Regression| -> Vec<bool> {
            let leverage = fit.curvature.solve(contrast);
            self.arms.iter().map(|arm| sign * arm.log_odds(&leverage) > 0.0).collect()
        };
        let refit = |wins: &[bool]| {
            let complete = |(arm, &wins): (&ArmSample, &bool)| {
                ArmSample::new(arm.design.clone(), Bucket::completed(&arm.buckets, wins.into()))
            };
            Regression::fit(self.arms.iter().zip(wins).map(complete).collect(), self.terms.len())
        };
        // Whether an arm's wins raise or lower the contrast depends a little on the fit, so refit until that is stable.
        let mut wins = wins_by(self);
        let mut fit = refit(&wins);
        for _ in 0..MOST_REFITS {
            let next = wins_by(&fit);
            if next == wins {
                break;
            }
            (fit, wins) = (refit(&next), next);
        }
        fit
    }

    /// The profile-likelihood interval of a contrast, from the finished games.
    fn profile(&self, contrast: &Vector) -> Bounds {
        let estimate = contrast.dot(&self.terms);
        let limit = critical_value(ALPHA).powi(2) * self.design_effect(contrast);
        let end = |sign: f64, limit| Some(estimate + sign * self.reach(contrast, sign, limit)?);
        // The limit on the deviance for an interval with only one end. After a perfect score it is exact: it gives the
        // bound at which that score has a chance of 2.5%.
        let lone = -2.0 * (ALPHA / 2.0).ln();
        match (end(-1.0, limit), end(1.0, limit)) {
            (low @ Some(_), high @ Some(_)) => Bounds { estimate: Some(estimate), low, high },
            (low, high) => Bounds {
                estimate: None,
                low: low.and_then(|_| end(-1.0, lone)),
                high: high.and_then(|_| end(1.0, lone)),
            },
        }
    }

    /// The design effect: the contrast's variance measured deal by deal, as a multiple of its variance for independent
    /// games. It is shrunk toward 1 where there are few upsets to measure it by.
    fn design_effect(&self, contrast: &Vector) -> f64 {
        let leverage = self.curvature.solve(contrast);
        let mut pulls: Vec<f64> = Vec::new();
        for arm in &self.arms {
            let (weight, score) = (arm.log_odds(&leverage), arm.total.points / arm.total.games);
            pulls.resize(pulls.len().max(arm.buckets.len()), 0.0);
            for (pull, bucket) in pulls.iter_mut().zip(&arm.buckets) {
                *pull += weight * (bucket.points - score * bucket.games);
            }
        }
        let variance = contrast.dot(&leverage);
        // The variance of log odds is about one over the number of upsets.
        let (measured, upsets) = (Vector::from(pulls).norm_squared() / variance, 1.0 / variance);
        (upsets * measured + PRIOR_UPSETS) / (upsets + PRIOR_UPSETS)
    }

    /// How far a contrast can move toward `sign`, with the rest refitted, before the deviance grows by `limit`.
    fn reach(&self, contrast: &Vector, sign: f64, limit: f64) -> Option<f64> {
        let (best, length) = (deviance(&self.arms, &self.terms), contrast.norm_squared());
        let (mut near, mut terms) = (0.0, self.terms.clone());
        let mut far: Option<f64> = None;
        let first = self.variance(contrast).sqrt().min(1.0);
        while far.is_none_or(|far| far - near > 1e-4 * first) {
            if far.is_none() && near >= FAR {
                return None;
            }
            let next = far.map_or((2.0 * near).max(first), |far| far.midpoint(near));
            let moved = &terms + contrast * (sign * (next - near) / length);
            let refitted = newton(&self.arms, moved, Some(contrast));
            if deviance(&self.arms, &refitted) - best < limit {
                (near, terms) = (next, refitted);
            } else {
                far = Some(next);
            }
        }
        far
    }
}

/// Twice the negative log likelihood, with the ridge. A draw is half a win and half a loss.
fn deviance(arms: &[ArmSample], terms: &Vector) -> f64 {
    let surprise = |log_odds: f64| (-log_odds).max(0.0) + (-log_odds.abs()).exp().ln_1p();
    let of_arm = |arm: &ArmSample| {
        let (Bucket { points, games, .. }, log_odds) = (arm.total, arm.log_odds(terms));
        points * surprise(log_odds) + (games - points) * surprise(-log_odds)
    };
    2.0 * arms.iter().map(of_arm).sum::<f64>() + RIDGE * terms.norm_squared()
}

/// The gradient of the log likelihood, and its curvature.
fn derivatives(arms: &[ArmSample], terms: &Vector) -> (Vector, Cholesky<f64, Dyn>) {
    let (mut gradient, mut curvature) = (terms * -RIDGE, DMatrix::zeros(terms.len(), terms.len()));
    for arm in arms {
        let (Bucket { points, games, .. }, log_odds) = (arm.total, arm.log_odds(terms));
        let (won, lost) = (logistic(log_odds), logistic(-log_odds));
        for &(row, times) in &arm.design {
            gradient[row] += times * (points * lost - (games - points) * won);
            for &(column, other) in &arm.design {
                curvature[(row, column)] += times * other * games * won * lost;
            }
        }
    }
    // Among billions of games the ridge alone would be lost in rounding.
    curvature.set_diagonal(&curvature.map_diagonal(|entry: f64| entry + RIDGE + entry * 1e-12));
    (gradient, curvature.cholesky().expect("the ridge makes the curvature positive definite"))
}

/// Newton's method from `terms` to the best fit that leaves the contrast `held` as it is.
fn newton(arms: &[ArmSample], mut terms: Vector, held: Option<&Vector>) -> Vector {
    const MOST_STEPS: usize = 200;
    const LONGEST_STEP: f64 = 8.0;
    for _ in 0..MOST_STEPS {
        let (gradient, curvature) = derivatives(arms, &terms);
        let mut step = curvature.solve(&gradient);
        if let Some(held) = held {
            let along = curvature.solve(held);
            step -= &along * (held.dot(&step) / held.dot(&along));
        }
        let scale = LONGEST_STEP / step.amax().max(LONGEST_STEP);
        let moved = |halvings: i32| &terms + &step * (0.5f64.powi(halvings) * scale);
        let before = deviance(arms, &terms);
        let is_worth_taking = gradient.dot(&step) > 1e-10;
        let mut tries = (0..if is_worth_taking { 30 } else { 0 }).map(moved);
        match tries.find(|moved| deviance(arms, moved) < before) {
            Some(better) => terms = better,
            None => break,
        }
    }
    terms
}
