//! An accumulator: the sum of the active features' weights. It has several lanes, each with a value and a gate that
//! scales the value. Its output is the sum of the scaled values.
//!
//! A gate lets one feature set the weight of another. The arithmetic is in integers, and wraps, so a sum is the same
//! on every CPU and in any order.

use super::value::LOGIT;

/// The accumulators of one output. Features interact only within one, and a game need not use them all.
pub const ACCUMULATORS: usize = 8;

/// The number of lanes in an accumulator. Each lane has one value and one gate.
pub const LANES: usize = 32;

/// 1.0 in fixed point. A gate is clamped between 0 (shut) and this (fully open).
pub(crate) const ONE: i32 = 512;

/// The output scale: a value of `OUTPUT` × [`ONE`] with a fully open gate is worth one logit.
pub(crate) const OUTPUT: i32 = 16;

/// One feature's row of weights, or a sum of such rows: the values, and then the gates.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Accumulator(pub(crate) [i16; 2 * LANES]);

impl Accumulator {
    /// The sum of no rows.
    pub const ZERO: Accumulator = Accumulator([0; _]);

    /// This sum with the row `new` in place of `old`.
    #[inline(always)]
    pub fn swapped(&self, old: &Accumulator, new: &Accumulator) -> Accumulator {
        let mut sum = *self;
        for at in 0..2 * LANES {
            sum.0[at] = sum.0[at].wrapping_sub(old.0[at]).wrapping_add(new.0[at]);
        }
        sum
    }

    /// This sum with the rows `more` as well.
    #[inline(always)]
    pub fn with<const N: usize>(&self, more: [&Accumulator; N]) -> Accumulator {
        let mut sum = *self;
        for row in more {
            sum = sum.swapped(&Accumulator::ZERO, row);
        }
        sum
    }

    /// This sum without `row`.
    #[inline(always)]
    pub fn without(&self, row: &Accumulator) -> Accumulator {
        self.swapped(row, &Accumulator::ZERO)
    }

    /// What this sum adds to its output, in [`LOGIT`]s.
    #[inline(always)]
    pub fn value(&self) -> i32 {
        scaled(&self.0[..LANES], &self.0[LANES..])
    }
}

/// The sum of `values`, each scaled by its gate, in [`LOGIT`]s.
#[inline(always)]
pub(super) fn scaled(values: &[i16], gates: &[i16]) -> i32 {
    let mut sum = 0;
    for at in 0..values.len() {
        sum += i32::from(values[at]) * i32::from(gates[at].clamp(0, ONE as i16));
    }
    sum >> (ONE * ONE * OUTPUT / LOGIT).ilog2()
}
