//! The factors being fitted, and the Adam steps that move them.

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_kernel::simd_dispatch;

use super::Trainable;
use super::episode::Episode;
use super::gradient::{Gradient, Lanes, ZEROS, add, round};
use super::random_start::RandomStart;
use crate::network::{Factor, FeatureSet, Features, LANES, Network, ONE, WHOLE, Weights};

/// The pull on a gate toward its range. One that is shut or wide open has no slope, so without this most would drift
/// out of range and never learn again.
const ACTIVATION_PENALTY: f32 = 2e-5;

/// Adam's beta1 and beta2: the decay rates of its momentum and its variance.
const BETAS: (f32, f32) = (0.9, 0.998);

/// Adam's epsilon. A smaller gradient moves a factor by less than a full step, which keeps rare factors small.
const EPSILON: f32 = 0.001;
const WEIGHT_DECAY: f32 = 0.02;

/// The number of steps over which the learning rate rises from zero.
const WARM_UP: f32 = 50.0;
/// After this many steps, Adam's correction for the variance having started at zero no longer changes.
const SETTLED: u64 = 8192;
/// Roughly the number of steps that a factor's running average covers.
const AVERAGED: f32 = 200.0;

/// One factor in floating point, with what Adam keeps for it.
pub(super) struct Parameter {
    pub(super) now: Lanes,
    /// A running average of `now`. It is less noisy, so the players use it.
    pub(super) average: Lanes,
    pub(super) momentum: Lanes,
    pub(super) variance: Lanes,
    /// The steps that it has taken. It takes none on the games of rules that lack it.
    pub(super) steps: u64,
}

/// For each factor of one feature set: its place among the optimizer's parameters, and whether it has gates.
pub(super) struct ParameterMap(Vec<usize>, Vec<bool>);

#[derive(Default)]
pub(super) struct Optimizer {
    pub(super) names: BTreeMap<String, usize>,
    pub(super) parameters: Vec<Parameter>,
    /// The starting weights, whose linear part stays as it is.
    pub(super) fixed: Weights,
    /// The lanes that are fitted. The rest stay as they are.
    lanes: usize,
    lambda: f32,
    /// What the gates' learning rate is multiplied by.
    gate_rate: f32,
    gradient: Gradient,
    slopes: Vec<Lanes>,
}

impl Optimizer {
    pub(super) fn new<P: Trainable>(start: &Weights, lanes: usize) -> Optimizer {
        let (lambda, gate_rate) = (P::LAMBDA, P::GATE_RATE);
        let mut optimizer =
            Optimizer { fixed: start.clone(), lanes, lambda, gate_rate, ..Optimizer::default() };
        for (name, parameter) in start.factors.iter() {
            optimizer.insert(name, parameter.map(|number| f32::from(number) / ONE as f32));
        }
        optimizer
    }

    fn insert(&mut self, name: &str, now: Lanes) -> usize {
        self.names.insert(name.to_owned(), self.parameters.len());
        let (momentum, variance) = (ZEROS, ZEROS);
        self.parameters.push(Parameter { now, average: now, momentum, variance, steps: 0 });
        self.slopes.push(ZEROS);
        self.parameters.len() - 1
    }

    /// Adds the factors of `set`, with the initial gates that `start` gives them. Call it before the first step.
    pub(super) fn add_set<F: Features>(
        &mut self,
        set: &FeatureSet,
        start: &RandomStart,
    ) -> ParameterMap {
        let places = set.factor_names().map(|name| {
            let place =
                self.names.get(&*name).copied().unwrap_or_else(|| self.insert(&name, ZEROS));
            let Parameter { now, average, .. } = &mut self.parameters[place];
            start.open_gates(&name, now);
            *average = *now;
            place
        });
        ParameterMap(places.collect(), set.factor_names().map(|name| F::has_gates(&name)).collect())
    }

    pub(super) fn network(&self, set: &FeatureSet, map: &ParameterMap) -> Network {
        let factors: Vec<_> = map.0.iter().map(|&at| round(&self.parameters[at].average)).collect();
        Network::of_factors(set, &factors)
    }

    pub(super) fn weights(&self) -> Weights {
        let rounded = |at: usize| round(&self.parameters[at].average);
        let factors = self.names.iter().map(|(name, &at)| (name.clone(), rounded(at)));
        self.with_factors(factors.filter(|(_, factor)| *factor != [0; _]).collect())
    }

    /// Weights that have these factors in the network.
    pub(super) fn with_factors(&self, factors: BTreeMap<String, Factor>) -> Weights {
        let mut weights = self.fixed.clone();
        weights.factors = Arc::new(factors);
        weights
    }

    /// Takes one step of this size toward predicting `episodes`.
    pub(super) fn step(
        &mut self,
        set: &FeatureSet,
        map: &ParameterMap,
        episodes: &[Episode],
        rate: f32,
    ) {
        simd_dispatch(
            #[inline(always)]
            || {
                self.find_slopes(set, map, episodes);
                self.adam(map, rate);
            },
        );
    }

    #[inline(always)]
    fn find_slopes(&mut self, set: &FeatureSet, map: &ParameterMap, episodes: &[Episode]) {
        let (gradient, mut used) = (&mut self.gradient, vec![false; set.rows()]);
        for episode in episodes {
            let used = &mut used[set.first_row(episode.output)..];
            // A row that is only swapped out must be loaded too, or it would keep another feature set's numbers.
            for &(_, old, new) in &episode.swaps {
                (used[usize::from(old)], used[usize::from(new)]) = (true, true);
            }
            episode.forecasts.iter().for_each(|&(feature, ..)| used[usize::from(feature)] = true);
            for &(feature, ..) in &episode.estimates {
                used[usize::from(feature)..][..2].fill(true);
            }
        }
        let used = || used.iter().enumerate().filter(|&(_, &used)| used).map(|(row, _)| row);
        let parts = |row: usize| {
            set.factors_of(row).map(|(factor, share)| (map.0[factor], share as f32 / WHOLE as f32))
        };
        gradient.rows.resize(set.rows(), ZEROS);
        gradient.slopes.resize(set.rows(), ZEROS);
        for row in used() {
            (gradient.rows[row], gradient.slopes[row]) = (ZEROS, ZEROS);
            parts(row).for_each(|(parameter, share)| {
                add(&mut gradient.rows[row], share, &self.parameters[parameter].now)
            });
        }

        for episode in episodes {
            gradient.learn(episode, set.first_row(episode.output), self.lambda, ACTIVATION_PENALTY);
        }
        for row in used() {
            parts(row).for_each(|(parameter, share)| {
                add(&mut self.slopes[parameter], share, &gradient.slopes[row])
            });
        }
    }

    #[inline(always)]
    fn adam(&mut self, map: &ParameterMap, rate: f32) {
        let (beta1, beta2) = BETAS;
        let fitted = |end| -> Lanes {
            let rate = |at: usize| if at < LANES { 1.0 } else { self.gate_rate };
            std::array::from_fn(|at| f32::from(at % LANES < self.lanes && at < end) * rate(at))
        };
        let fitted = [LANES, 2 * LANES].map(fitted);
        for (&at, &has_gates) in map.0.iter().zip(&map.1) {
            let lane_rates = fitted[usize::from(has_gates)];
            let Parameter { mut now, mut average, mut momentum, mut variance, steps } =
                self.parameters[at];
            let steps = steps + 1;
            let rate = rate * (steps as f32 / WARM_UP).min(1.0);
            let unbias = 1.0 / (1.0 - power(beta2, steps.min(SETTLED)));
            let follow = (1.0 / AVERAGED).max(8.0 / (steps as f32 + 7.0));
            let slopes = std::mem::replace(&mut self.slopes[at], ZEROS);
            for (lane, slope) in slopes.into_iter().enumerate() {
                // The tiny constants keep unused factors from decaying into slow, subnormal numbers.
                momentum[lane] = beta1 * momentum[lane] + (1.0 - beta1) * slope + 1e-20;
                variance[lane] = beta2 * variance[lane] + (1.0 - beta2) * slope * slope + 1e-20;
                let step = momentum[lane] / ((variance[lane] * unbias).sqrt() + EPSILON);
                now[lane] += rate * lane_rates[lane] * (step - WEIGHT_DECAY * now[lane]);
                average[lane] += follow * (now[lane] - average[lane]);
            }
            self.parameters[at] = Parameter { now, average, momentum, variance, steps };
        }
    }
}

/// Exponentiation by squaring, since `powi` and `powf` may differ from one system to another.
#[inline(always)]
fn power(mut base: f32, mut exponent: u64) -> f32 {
    let mut product = 1.0;
    while exponent > 0 {
        product *= if exponent % 2 == 1 { base } else { 1.0 };
        (base, exponent) = (base * base, exponent / 2);
    }
    product
}
