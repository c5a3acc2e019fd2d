//! A small network that predicts who will win, in the style of a chess engine's NNUE.
//!
//! Each thing that a seat can see is a [`Feature`], and has a row of weights. The rows of the active features are
//! summed in a few [`Accumulator`]s, whose values add up to the log-odds that a side wins. A move changes few features,
//! so it is priced by swapping those rows. All of this is in integers, so every CPU plays the same game.

mod accumulator;
mod estimate;
mod evaluator;
mod feature_set;
mod feature_table;
mod features;
mod narrow;
mod value;
mod weights;

pub use self::accumulator::{ACCUMULATORS, Accumulator, LANES};
pub(crate) use self::accumulator::{ONE, OUTPUT};
pub use self::estimate::Gates;
pub(crate) use self::estimate::MAX_ERROR;
pub use self::evaluator::{Evaluator, FeatureSum};
pub use self::feature_set::{Feature, FeatureSet, WHOLE, index, signed_index};
pub use self::feature_table::FeatureTable;
pub(crate) use self::features::{Choice, Legal, State, View};
pub use self::features::{FeatureSink, Features, Swap};
pub use self::narrow::{NARROW_LANES, NarrowNetwork};
pub use self::value::{LOGIT, Mean, WIN, chance_of, win_chance};
pub use self::weights::{Factor, Weights};

/// [`Weights`] laid out for one [`FeatureSet`]: a row for each feature and output.
pub struct Network {
    rows: Vec<Accumulator>,
    /// The first number of each row, packed together for [`correction`](Self::correction).
    firsts: Vec<i16>,
    outputs: usize,
    par: i32,
}

impl Network {
    /// Sums the factors of each feature in `set`.
    pub fn new(set: &FeatureSet, weights: &Weights) -> Network {
        let factors: Vec<_> = set.factor_names().map(|name| weights.factor(&name)).collect();
        Network::of_factors(set, &factors)
    }

    /// `factors` is in the order of the set's names.
    pub(crate) fn of_factors(set: &FeatureSet, factors: &[Factor]) -> Network {
        let row = |row: usize| {
            let mut sum = [WHOLE / 2; 2 * LANES];
            for (factor, share) in set.factors_of(row) {
                for (sum, &number) in sum.iter_mut().zip(&factors[factor]) {
                    *sum += i32::from(number) * share;
                }
            }
            Accumulator(sum.map(|sum| sum.div_euclid(WHOLE).clamp(-32_767, 32_767) as i16))
        };
        let rows: Vec<_> = (0..set.rows()).map(row).collect();
        let firsts = rows.iter().map(|row| row.0[0]).collect();
        Network { rows, firsts, outputs: set.outputs(), par: set.par() }
    }

    /// The log-odds that `side` wins, where `inputs` are all that a view has [written](Features::write).
    pub fn evaluate(&self, inputs: &[Swap], side: usize) -> i32 {
        let (output, sign) = self.output_of(side);
        let mut sums = [Accumulator::ZERO; ACCUMULATORS];
        let sink = &mut AccumulatorSink { rows: self.rows(output), sums: &mut sums };
        inputs.iter().for_each(|&(at, old, new)| sink.swap(at.into(), old, new));
        self.par + sign * sums.iter().map(Accumulator::value).sum::<i32>()
    }

    /// The output that gives the value for `side`, and its sign. The second of two sides takes the first's, negated.
    pub(crate) fn output_of(&self, side: usize) -> (usize, i32) {
        if side < self.outputs { (side, 1) } else { (0, -1) }
    }

    /// The rows of one output, indexed by feature, for a player that keeps its own accumulators.
    #[inline(always)]
    pub fn rows(&self, output: usize) -> &[Accumulator] {
        if output == 0 { &self.rows } else { &self.rows[self.rows.len() / self.outputs * output..] }
    }

    /// A learned [correction](crate::train::Episode::forecasts) to the look-ahead's value of a play, for the first
    /// output. Such a feature is in no accumulator, and only the first number of its row is used.
    #[inline]
    pub fn correction(&self, feature: Feature) -> i32 {
        i32::from(self.firsts[usize::from(feature)]) * (LOGIT / ONE)
    }
}

/// Keeps accumulators up to date as features change.
pub struct AccumulatorSink<'a> {
    /// The [rows](Network::rows) of one output.
    pub rows: &'a [Accumulator],
    /// That output's accumulators.
    pub sums: &'a mut [Accumulator; ACCUMULATORS],
}

impl FeatureSink for AccumulatorSink<'_> {
    #[inline(always)]
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature) {
        let sum = &mut self.sums[accumulator % ACCUMULATORS];
        *sum = sum.swapped(&self.rows[usize::from(old)], &self.rows[usize::from(new)]);
    }
}
