//! A state as the network sees it, kept in a form where the gain from a change is a few rows' work.

use brink_twilight::{Board, Rules, Side};

use super::Network;
use super::block::{BLOCKS, Block, TRACKS};
use super::context::MILOPS_AT;
use super::facts::Facts;
use super::layout::Row;
use super::sight::{Sight, Sink};
use brink_kernel::at_best;

#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(super) sums: [Block; BLOCKS],
    pub(super) values: [i32; BLOCKS],
    pub(super) sight: Sight,
}

struct Summer<'a> {
    network: &'a Network,
    sums: &'a mut [Block; BLOCKS],
    /// Bit N: block N has changed.
    touched: u8,
}

impl Sink for Summer<'_> {
    #[inline(always)]
    fn swap(&mut self, block: usize, old: Row, new: Row) {
        let sum = &mut self.sums[block % BLOCKS];
        *sum = sum.swapped(self.network.row(old), self.network.row(new));
        self.touched |= 1 << (block % BLOCKS);
    }
}

impl Summer<'_> {
    #[inline(always)]
    fn revalue(&self, values: &mut [i32; BLOCKS]) {
        let mut touched = self.touched;
        while touched != 0 {
            let block = touched.trailing_zeros() as usize % BLOCKS;
            values[block] = self.sums[block].value();
            touched &= touched - 1;
        }
    }
}

impl Outlook {
    pub(crate) fn new(network: &Network, rules: &Rules) -> Outlook {
        let mut sums = [Block::ZERO; BLOCKS];
        let summer = &mut Summer { network, sums: &mut sums, touched: 0 };
        let sight = Sight::new(rules, &network.layout, summer);
        Outlook { values: sums.map(|sum| sum.value()), sums, sight }
    }

    /// Moves on to these facts, and to this board if one is given.
    pub(crate) fn see(
        &mut self,
        network: &Network,
        rules: &Rules,
        board: Option<&Board>,
        facts: &Facts,
    ) {
        at_best(
            #[inline(always)]
            || {
                let summer = &mut Summer { network, sums: &mut self.sums, touched: 0 };
                if let Some(board) = board {
                    self.sight.see_board(rules, &network.layout, board, summer);
                }
                self.sight.see_facts(&network.layout, facts, summer);
                summer.revalue(&mut self.values);
            },
        );
    }

    /// What the state would be worth to `side` with these facts.
    pub(crate) fn suppose(&self, network: &Network, side: Side, facts: &Facts) -> i32 {
        at_best(
            #[inline(always)]
            || {
                let (mut sums, mut values) = (self.sums, self.values);
                let summer = &mut Summer { network, sums: &mut sums, touched: 0 };
                self.sight.suppose(&network.layout, facts, summer);
                summer.revalue(&mut values);
                side.sign() * values.iter().sum::<i32>()
            },
        )
    }

    #[inline]
    pub(crate) fn facts(&self) -> &Facts {
        &self.sight.facts
    }

    /// The worth of the state to `side`.
    #[inline]
    pub(crate) fn value(&self, side: Side) -> i32 {
        side.sign() * self.values.iter().sum::<i32>()
    }

    /// What `side` gains by `more` military operations.
    #[inline(always)]
    pub(crate) fn milops_gain(&self, network: &Network, side: Side, more: usize) -> i32 {
        let (facts, old) = (&self.sight.facts, self.sight.single[MILOPS_AT + side as usize]);
        let new = network.layout.context.milops(facts, side, more);
        side.sign() * self.gain(network, TRACKS, old, new)
    }

    /// What the US gains if `new` takes the place of `old` in `block`.
    #[inline(always)]
    pub(super) fn gain(&self, network: &Network, block: usize, old: Row, new: Row) -> i32 {
        self.sums[block].swapped(network.row(old), network.row(new)).value() - self.values[block]
    }
}
