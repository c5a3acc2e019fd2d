//! A network that uses only its first few lanes, packed so that four of its rows take the room of one.

use super::accumulator::scaled;
use super::{ACCUMULATORS, Accumulator, Feature, FeatureSet, FeatureSink, LANES, Network, Weights};

/// The lanes of a [`NarrowNetwork`]. Few are needed where only the clock and the score set the gates.
pub const NARROW_LANES: usize = 8;

/// The first lanes of an [`Accumulator`].
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct NarrowRow {
    pub(super) values: [i16; NARROW_LANES],
    gates: [i16; NARROW_LANES],
}

impl NarrowRow {
    fn of(row: &Accumulator) -> NarrowRow {
        let lanes = |first: usize| std::array::from_fn(|lane| row.0[first + lane]);
        NarrowRow { values: lanes(0), gates: lanes(LANES) }
    }

    /// What this sum adds to its output.
    #[inline(always)]
    pub(super) fn value(&self) -> i32 {
        scaled(&self.values, &self.gates)
    }
}

/// A [`Network`] without its later lanes. It gives the same values if those are zero.
pub struct NarrowNetwork {
    /// The rows of each output.
    pub(super) rows: Vec<Vec<NarrowRow>>,
    pub(super) par: i32,
}

impl NarrowNetwork {
    /// Lays `weights` out for `set`.
    pub fn new(set: &FeatureSet, weights: &Weights) -> NarrowNetwork {
        NarrowNetwork::of(&Network::new(set, weights))
    }

    pub(crate) fn of(network: &Network) -> NarrowNetwork {
        let outputs = network.rows.chunks(network.rows.len() / network.outputs);
        let rows = outputs.map(|rows| rows.iter().map(NarrowRow::of).collect()).collect();
        NarrowNetwork { rows, par: network.par }
    }
}

/// Keeps narrow accumulators up to date as features change.
pub(super) struct NarrowSink<'a> {
    pub(super) rows: &'a [NarrowRow],
    pub(super) sums: &'a mut [NarrowRow; ACCUMULATORS],
}

impl FeatureSink for NarrowSink<'_> {
    #[inline(always)]
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature) {
        let (old, new) = (self.rows[usize::from(old)], self.rows[usize::from(new)]);
        let sum = &mut self.sums[accumulator % ACCUMULATORS];
        let swapped = |sum: [i16; NARROW_LANES],
                       old: [i16; NARROW_LANES],
                       new: [i16; NARROW_LANES]|
         -> [i16; NARROW_LANES] {
            std::array::from_fn(|lane| {
                i16::wrapping_sub(sum[lane], old[lane]).wrapping_add(new[lane])
            })
        };
        *sum = NarrowRow {
            values: swapped(sum.values, old.values, new.values),
            gates: swapped(sum.gates, old.gates, new.gates),
        };
    }
}
