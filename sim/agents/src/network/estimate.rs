//! A cheap guess at what a look-ahead would find, so that a player can skip those that cannot matter.
//!
//! An accumulator's gates already sum up its part of the state. So a linear function of them predicts fairly well what
//! an event there would gain. Each such function is the row of one feature, and the next feature learns its mean error.

use super::accumulator::{Accumulator, LANES, ONE, OUTPUT};
use super::value::LOGIT;
use super::{Feature, Network};

/// An estimate's errors are counted up to this, so that a rare end of the game does not swamp the rest. Its mean error
/// starts here and falls as it is fitted, so a half-fitted estimate is not trusted.
pub(crate) const MAX_ERROR: i32 = LOGIT / 2;

/// The inputs of an estimate: how far the gates of two accumulators are open.
#[derive(Clone, Copy)]
pub struct Gates(pub(crate) [i16; 2 * LANES]);

impl Gates {
    /// The gates of the accumulators `first`, roughly averaged, beside those of `second`.
    #[inline(always)]
    pub fn of<'a>(
        first: impl ExactSizeIterator<Item = &'a Accumulator>,
        second: &Accumulator,
    ) -> Gates {
        let open = |sum: &Accumulator, lane: usize| sum.0[LANES + lane].clamp(0, ONE as i16);
        // The sum is divided by the count rounded down to a power of two, so it is a true mean only for 1, 2 or 4.
        let (shift, mut sums) = (first.len().max(1).ilog2(), [0; LANES]);
        for sum in first {
            sums = std::array::from_fn(|lane| sums[lane] + open(sum, lane));
        }
        let mut gates = [0; 2 * LANES];
        for lane in 0..LANES {
            (gates[lane], gates[LANES + lane]) = (sums[lane] >> shift, open(second, lane));
        }
        Gates(gates)
    }
}

impl Network {
    /// What `feature` estimates from `gates`, and the mean size of its errors. `None` if it was never fitted.
    #[inline(always)]
    pub fn estimate(&self, feature: Feature, gates: &Gates) -> Option<(i32, i32)> {
        let (row, mut sum) = (&self.rows[usize::from(feature)], 0i32);
        for lane in 0..2 * LANES {
            sum = sum.wrapping_add(i32::from(row.0[lane]) * i32::from(gates.0[lane]));
        }
        let (gain, learned) =
            (sum >> (ONE * ONE * OUTPUT / LOGIT).ilog2(), self.correction(feature + 1));
        (learned != 0).then_some((gain, (MAX_ERROR + learned).max(0)))
    }
}
