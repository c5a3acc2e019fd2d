//! Least-squares TD(λ), by Newton's method: the weights at which the predictions of a game's states err, on
//! average, neither up nor down. With few weights it needs no learning rate, and gets the most out of each game.
//!
//! The arithmetic is plain addition, multiplication and division in a fixed order, which every CPU does alike.

use rayon::prelude::*;

use super::trace::Trace;
use crate::network::win_chance;

/// How much of a state's target comes from beyond the next state. The network was not fitted to these rules, so
/// its next prediction is trusted less than in a long fit.
const LAMBDA: f32 = 0.9;

/// Games whose predictions are this far off must be looked at again once the weights have moved. No step is longer
/// than the second number, in logits.
const STEPS: (f64, f64) = (0.3, 1.5);
const MAX_STEPS: usize = 5;

/// The traces that one thread sums. It is fixed, so that the order of every sum is.
const CHUNK: usize = 32;

pub(super) struct Solver {
    /// In logits, for the US.
    pub(super) weights: Vec<f64>,
    /// For each weight, where it is expected to lie, and how strongly it is pulled there.
    priors: Vec<(f64, f64)>,
    earlier: Equations,
}

/// The weights should satisfy `matrix` × weights = `targets`.
#[derive(Clone)]
struct Equations {
    /// By column.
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

impl Solver {
    pub(super) fn new(priors: Vec<(f64, f64)>) -> Solver {
        let weights = priors.iter().map(|prior| prior.0).collect();
        Solver { weights, earlier: Equations::none(priors.len()), priors }
    }

    /// Learns from `traces`, whose worths were found with the weights `played`. Earlier games were played worse, and
    /// count for the share `kept` of what they did.
    pub(super) fn learn(&mut self, traces: &[Trace], played: &[f64], kept: f64) {
        let mut all = self.earlier.clone();
        for _ in 0..MAX_STEPS {
            let shifts = self.weights.iter().zip(played).map(|(now, then)| (now - then) as f32);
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

    /// What `traces` ask of the weights, to first order about where they are now.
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
    let chance = |state: usize| win_chance(states[state].worth + shift(trace.inputs(state)));
    let chances: Vec<f32> = (0..states.len()).map(chance).chain([trace.result]).collect();
    // What follows an exploring move is not what the player would have done, so no error is taken across one.
    let counts = |state: usize| states.get(state + 1).is_none_or(|next| !next.follows_exploration);
    let error =
        |state: usize| if counts(state) { chances[state + 1] - chances[state] } else { 0.0 };

    // The eligibility of each weight, and how that has changed since the last state.
    let (mut eligibility, mut change) = (vec![0.0; size], vec![0.0; size]);
    for (state, chance) in chances.iter().enumerate().take(states.len()) {
        let (fading, entering) =
            if counts(state) { (1.0 - LAMBDA, 1.0 - LAMBDA) } else { (1.0, 0.0) };
        change
            .iter_mut()
            .zip(&eligibility)
            .for_each(|(change, old): (&mut f32, &f32)| *change = -fading * old);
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

    // An event's correction closes the gap between what was expected of it and how the game went on.
    for event in &trace.events {
        let later = (event.next..states.len()).take_while(|&state| counts(state));
        let (mut found, mut share) = (chances[event.next], 1.0);
        for state in later {
            share *= LAMBDA;
            found += share * error(state);
        }
        let next = states.get(event.next).map_or(&[][..], |_| trace.inputs(event.next));
        // The turn's weight was no part of what was played by, and its shift is the whole of it.
        let expected = win_chance(event.expected + shift(next) + shift(&event.weights));
        for &(at, x) in &event.weights {
            errors[at as usize] += x * (found - expected);
            for &(other, y) in &event.weights {
                matrix[other as usize * size + at as usize] += x * y * expected * (1.0 - expected);
            }
        }
    }
}
