//! One part of the network: some values, each scaled by a gate of its own, and summed.
//!
//! A gate lets one thing set the weight of another, as the place of a scoring card sets that of a region.
//! The arithmetic is in integers, and wraps, so a sum is the same on every CPU and in any order.

use brink_twilight::REGIONS;

use super::value::LOGIT;

/// The regions' blocks come first.
pub(super) const TRACKS: usize = REGIONS;
pub(super) const HAND: usize = REGIONS + 1;
pub(crate) const BLOCKS: usize = REGIONS + 2;

/// The values in a block. It has as many gates.
pub(crate) const LANES: usize = 16;

/// A gate is shut at 0, and wide open at this.
pub(crate) const ONE: i32 = 512;

/// A value of this many [`ONE`]s behind an open gate is one logit.
pub(crate) const OUTPUT: i32 = 16;

/// The values, and then the gates.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Block(pub(super) [i16; 2 * LANES]);

impl Block {
    pub(super) const ZERO: Block = Block([0; _]);

    /// This sum with the row `new` in place of `old`.
    #[inline(always)]
    pub(super) fn swapped(&self, old: &Block, new: &Block) -> Block {
        let mut sum = *self;
        for at in 0..2 * LANES {
            sum.0[at] = sum.0[at].wrapping_sub(old.0[at]).wrapping_add(new.0[at]);
        }
        sum
    }

    /// This sum with the rows `more` as well.
    #[inline(always)]
    pub(super) fn with<const N: usize>(&self, more: [&Block; N]) -> Block {
        let mut sum = *self;
        for row in more {
            sum = sum.swapped(&Block::ZERO, row);
        }
        sum
    }

    /// This sum without `row`.
    #[inline(always)]
    pub(super) fn without(&self, row: &Block) -> Block {
        self.swapped(row, &Block::ZERO)
    }

    /// What this sum is worth to the US.
    #[inline(always)]
    pub(super) fn value(&self) -> i32 {
        let mut sum = 0;
        for at in 0..LANES {
            sum += i32::from(self.0[at]) * i32::from(self.0[LANES + at].clamp(0, ONE as i16));
        }
        sum >> (ONE * ONE * OUTPUT / LOGIT).ilog2()
    }
}
