//! Least-squares TD(λ), solved by Newton's method: it finds the weights at which the TD errors average to zero. It
//! suits a few weights, needs no learning rate, and gets the most out of each game.
//!
//! The arithmetic is plain addition, multiplication and division in a fixed order, which every CPU does alike.

use rayon::prelude::*;

use super::trace::Trace;
use crate::network::{LOGIT, win_chance};

/// How much of a state's target comes from beyond the next state. The network was not fitted to these rules, so
/// its next prediction is trusted less than in a long fit.
const LAMBDA: f32 = 0.9;

/// In logits: Newton's method stops once every weight moves by less than the first number. The second caps a step.
const STEPS: (f64, f64) = (0.3, 1.5);
const MAX_STEPS: usize = 5;

/// The number of traces in one parallel task. It is fixed, so that sums do not depend on the number of threads.
const CHUNK: usize = 32;

/// How strongly an intercept is pulled toward zero.
const INTERCEPT_PRECISION: f64 = 1.0;

/// Fits a few weights that are added to a player's evaluation.
pub struct Lstd {
    /// In logits.
    weights: Vec<f64>,
    /// For each weight, its prior mean and precision.
    priors: Vec<(f64, f64)>,
    intercepts: usize,
    /// The equations accumulated from earlier batches of games.
    earlier: Equations,
}

/// The weights should satisfy `matrix` × weights = `targets`.
#[derive(Clone)]
struct Equations {
    /// In column-major order.
    matrix: Vec<f64>,
    targets: Vec<f64>,
}

impl Equations {
    fn none(size: usize) -> Equations {
        Equations { matrix: vec![0.0; size * size], targets: vec![0.0; size] }
    }

    fn plus(mut self, scale: f64, other: &Equations) -> Equations {
        let own = self.matrix.iter_mut().chain(&mut self.targets);
        own.zip(other.matrix.iter().chain(&other.targets))
            .for_each(|(own, other)| *own += scale * other);
        self
    }
}

impl Lstd {
    /// The first `intercepts` weights are used by no player. They absorb any overall shift in the balance between the
    /// sides, which would otherwise bias the other weights. `priors` gives each other weight's prior mean in logits,
    /// and its precision (1 / variance).
    pub fn new(intercepts: usize, priors: Vec<(f64, f64)>) -> Lstd {
        let priors = [vec![(0.0, INTERCEPT_PRECISION); intercepts], priors].concat();
        let weights = priors.iter().map(|prior| prior.0).collect();
        Lstd { weights, intercepts, earlier: Equations::none(priors.len()), priors }
    }

    /// The weight at this index as a player gets it: in [`LOGIT`]s, and 0 for an intercept.
    pub fn weight(&self, at: usize) -> i32 {
        let logits = if at < self.intercepts { 0.0 } else { self.weights[at] };
        (logits.clamp(-16.0, 16.0) * f64::from(LOGIT)) as i32
    }

    /// Learns from `traces`, which were played with each [`weight`](Self::weight) as it is now. Earlier games were
    /// played with worse weights, so their equations are scaled down by `kept`.
    pub fn learn(&mut self, traces: &[Trace], kept: f64) {
        let played =
            (0..self.weights.len()).map(|at| f64::from(self.weight(at)) / f64::from(LOGIT));
        let played: Vec<f64> = played.collect();
        let mut all = self.earlier.clone();
        for _ in 0..MAX_STEPS {
            let shifts = self.weights.iter().zip(&played).map(|(now, then)| (now - then) as f32);
            let shifts: Vec<f32> = shifts.collect();
            let parts: Vec<_> =
                traces.par_chunks(CHUNK).map(|some| self.equations(some, &shifts)).collect();
            let sum =
                parts.iter().fold(Equations::none(played.len()), |sum, part| sum.plus(1.0, part));
            all = sum.plus(kept, &self.earlier);
            let Some(solution) = self.solve(all.clone()) else { return };
            let steps: Vec<f64> =
                solution.iter().zip(&self.weights).map(|(to, from)| to - from).collect();
            let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
            let scale = STEPS.1 / longest.max(STEPS.1);
            self.weights.iter_mut().zip(steps).for_each(|(weight, step)| *weight += scale * step);
            if longest < STEPS.0 {
                break;
            }
        }
        self.earlier = all;
    }

    /// The equations for `traces`, linearized at the current weights. `shifts` is how far those have moved since play.
    fn equations(&self, traces: &[Trace], shifts: &[f32]) -> Equations {
        let size = shifts.len();
        let (mut matrix, mut errors) = (vec![0.0; size * size], vec![0.0; size]);
        traces.iter().for_each(|trace| add_trace(trace, shifts, &mut matrix, &mut errors));
        let matrix: Vec<f64> = matrix.into_iter().map(f64::from).collect();
        let mut targets: Vec<f64> = errors.into_iter().map(f64::from).collect();
        for (column, weight) in matrix.chunks(size).zip(&self.weights) {
            targets.iter_mut().zip(column).for_each(|(target, entry)| *target += entry * weight);
        }
        Equations { matrix, targets }
    }

    /// Gaussian elimination, written out because a library's may fuse or reorder its sums by CPU.
    fn solve(&self, Equations { matrix, targets }: Equations) -> Option<Vec<f64>> {
        let size = targets.len();
        let row = |(at, &(mean, pull)): (usize, &(f64, f64))| {
            let mut row: Vec<f64> = matrix.iter().skip(at).step_by(size).copied().collect();
            row[at] += pull;
            row.push(targets[at] + pull * mean);
            row
        };
        let mut rows: Vec<Vec<f64>> = self.priors.iter().enumerate().map(row).collect();
        for at in 0..size {
            let largest =
                (at..size).max_by(|&a, &b| rows[a][at].abs().total_cmp(&rows[b][at].abs()))?;
            rows.swap(at, largest);
            let pivot: Vec<f64> = rows[at].iter().map(|entry| entry / rows[at][at]).collect();
            for row in rows.iter_mut().filter(|row| row[at] != 0.0) {
                let factor = row[at];
                row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
            }
            rows[at] = pivot;
        }
        rows.iter().map(|row| Some(row[size]).filter(|weight| weight.is_finite())).collect()
    }
}

/// Adds one trace's errors, and their slopes against the weights.
fn add_trace(trace: &Trace, shifts: &[f32], matrix: &mut [f32], errors: &mut [f32]) {
    let (size, states) = (shifts.len(), &trace.states);
    let shift =
        |inputs: &[(u32, f32)]| inputs.iter().map(|&(at, x)| x * shifts[at as usize]).sum::<f32>();
    let chance = |state: usize| win_chance(states[state].value + shift(trace.inputs(state)));
    let chances: Vec<f32> = (0..states.len()).map(chance).chain([trace.result]).collect();
    // What follows an exploring move is not what the player would have done, so no error is taken across one.
    let counts = |state: usize| states.get(state + 1).is_none_or(|next| !next.follows_exploration);
    let error = |state: usize| match counts(state) {
        true => chances[state + 1] - chances[state] - states[state].luck,
        false => 0.0,
    };

    // The eligibility of each weight, and how that has changed since the last state.
    let (mut eligibility, mut change) = (vec![0.0_f32; size], vec![0.0_f32; size]);
    for (state, chance) in chances.iter().enumerate().take(states.len()) {
        let (fading, entering) =
            if counts(state) { (1.0 - LAMBDA, 1.0 - LAMBDA) } else { (1.0, 0.0) };
        for (change, old) in change.iter_mut().zip(&eligibility) {
            *change = -fading * old;
        }
        trace.inputs(state).iter().for_each(|&(at, x)| change[at as usize] += entering * x);
        let error = error(state);
        for ((eligibility, change), sum) in eligibility.iter_mut().zip(&change).zip(&mut *errors) {
            *eligibility += change;
            *sum += *eligibility * error;
        }
        for &(at, x) in trace.inputs(state) {
            let (column, slope) =
                (&mut matrix[at as usize * size..][..size], chance * (1.0 - chance) * x);
            column.iter_mut().zip(&change).for_each(|(entry, change)| *entry += slope * change);
        }
    }

    // A play's correction closes the gap between what was expected of it and how the game went on.
    for &(after, ref forecast) in &trace.forecasts {
        let later = (after..states.len()).take_while(|&state| counts(state));
        let (mut found, mut share) = (chances[after], 1.0);
        for state in later {
            share *= LAMBDA;
            found += share * error(state);
        }
        let next = states.get(after).map_or(&[][..], |_| trace.inputs(after));
        // The player's forecast included no intercept. Adding the next state's shift supplies the whole intercept.
        let expected = win_chance(forecast.expected + shift(next) + shift(&forecast.weights));
        for &(at, x) in &forecast.weights {
            errors[at as usize] += x * (found - expected);
            for &(other, y) in &forecast.weights {
                matrix[other as usize * size + at as usize] += x * y * expected * (1.0 - expected);
            }
        }
    }
}
