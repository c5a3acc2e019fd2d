//! The gradient of one of the network's outputs with respect to a few chosen factors, for a pilot that fits only those.
//!
//! A pilot [raises](crate::network::Weights::raise) all of a factor's values by one number, and leaves its gates alone.
//! The output is linear in that number: its slope is the factor's share in an accumulator, times how far that
//! accumulator's gates are open.

use crate::network::{
    ACCUMULATORS, Accumulator, AccumulatorSink, Feature, FeatureSet, FeatureSink, LANES, Network,
    ONE, WHOLE,
};

/// 1.0 in the fixed point that inputs and slopes use.
pub const UNIT: i32 = 1024;

/// The factors that a pilot fits.
pub struct ChosenFactors {
    count: usize,
    /// The number of rows that each output has.
    rows: usize,
    /// For each row, the chosen factors that it holds, with their shares.
    by_feature: Vec<Vec<(usize, i32)>>,
}

impl ChosenFactors {
    /// The factors of `set` with these `names`, numbered in that order.
    pub fn new(set: &FeatureSet, names: &[String]) -> ChosenFactors {
        let places: Vec<_> =
            set.factor_names().map(|name| names.iter().position(|of| *of == name)).collect();
        let chosen = |(factor, share): (usize, i32)| Some((places[factor]?, share));
        let by_feature =
            (0..set.rows()).map(|row| set.factors_of(row).filter_map(chosen).collect());
        ChosenFactors {
            count: names.len(),
            rows: set.first_row(1),
            by_feature: by_feature.collect(),
        }
    }
}

/// Tracks one seat's features through a game, to give the output and its gradient at each state.
pub struct Slopes<'a> {
    network: &'a Network,
    output: usize,
    chosen: &'a ChosenFactors,
    sums: [Accumulator; ACCUMULATORS],
    /// For each chosen factor, its share in each accumulator.
    shares: Vec<[i32; ACCUMULATORS]>,
}

impl FeatureSink for Slopes<'_> {
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature) {
        let mut sums =
            AccumulatorSink { rows: self.network.rows(self.output), sums: &mut self.sums };
        sums.swap(accumulator, old, new);
        for (feature, sign) in [(old, -1), (new, 1)] {
            for &(factor, share) in
                &self.chosen.by_feature[self.output * self.chosen.rows + usize::from(feature)]
            {
                self.shares[factor][accumulator] += sign * share;
            }
        }
    }
}

impl<'a> Slopes<'a> {
    /// Starts with no active features.
    pub fn new(network: &'a Network, output: usize, chosen: &'a ChosenFactors) -> Slopes<'a> {
        let shares = vec![[0; ACCUMULATORS]; chosen.count];
        Slopes { network, output, chosen, sums: [Accumulator::ZERO; _], shares }
    }

    /// The output, with the features as they are now.
    pub fn value(&self) -> i32 {
        self.sums.iter().map(Accumulator::value).sum()
    }

    /// The output's derivative with respect to each chosen factor, in [`UNIT`]s.
    pub fn slopes(&self) -> impl Iterator<Item = i32> {
        let open = self.sums.map(|sum| {
            let gates = sum.0[LANES..].iter().map(|&gate| i32::from(gate).clamp(0, ONE));
            gates.sum::<i32>() * UNIT / (LANES as i32 * ONE)
        });
        self.shares.iter().map(move |shares| {
            shares.iter().zip(open).map(|(share, open)| share * open).sum::<i32>() / WHOLE
        })
    }
}
