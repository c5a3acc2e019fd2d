//! A state as the network sees it, kept in a form where the gain from a change is a few rows' work.

use brink_twilight::{Board, Card, CardSet, Rules, Side};

use super::Network;
use super::block::{BLOCKS, Block, HAND, TRACKS};
use super::cards::{CardRows, DISCARDED};
use super::context::{HAND_AT, MILOPS_AT};
use super::facts::Facts;
use super::layout::Row;
use super::sight::{Sight, Sink};
use brink_kernel::{Member, simd_dispatch};

#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(super) sums: [Block; BLOCKS],
    pub(super) values: [i32; BLOCKS],
    /// What the linear layer adds.
    linear: i32,
    pub(super) sight: Sight,
}

struct Summer<'a> {
    network: &'a Network,
    sums: &'a mut [Block; BLOCKS],
}

impl Sink for Summer<'_> {
    #[inline(always)]
    fn swap(&mut self, block: usize, old: Row, new: Row) {
        let sum = &mut self.sums[block % BLOCKS];
        *sum = sum.swapped(self.network.row(old), self.network.row(new));
    }
}

impl Outlook {
    pub(crate) fn new(network: &Network, rules: &Rules) -> Outlook {
        let mut sums = [Block::ZERO; BLOCKS];
        let summer = &mut Summer { network, sums: &mut sums };
        let sight = Sight::new(rules, &network.layout, summer);
        Outlook { values: sums.map(|sum| sum.value()), sums, linear: 0, sight }
    }

    /// Moves on to these facts, and to this board if one is given.
    pub(crate) fn see(
        &mut self,
        network: &Network,
        rules: &Rules,
        board: Option<&Board>,
        facts: &Facts,
    ) {
        simd_dispatch(
            #[inline(always)]
            || {
                let summer = &mut Summer { network, sums: &mut self.sums };
                if let Some(board) = board {
                    self.sight.see_board(rules, &network.layout, board, summer);
                }
                self.sight.see_facts(&network.layout, facts, summer);
                for block in 0..BLOCKS {
                    self.values[block] = self.sums[block].value();
                }
                self.linear = network.linear.value(facts);
            },
        );
    }

    /// What the state would be worth to `side` with these facts.
    pub(crate) fn suppose(&self, network: &Network, side: Side, facts: &Facts) -> i32 {
        simd_dispatch(
            #[inline(always)]
            || {
                let mut sums = self.sums;
                self.sight.suppose(
                    &network.layout,
                    facts,
                    &mut Summer { network, sums: &mut sums },
                );
                side.sign()
                    * (sums.iter().map(Block::value).sum::<i32>() + network.linear.value(facts))
            },
        )
    }

    /// What it would be worth to the viewer once `card`, which scores nothing, had gone from hand to the discards.
    pub(crate) fn without(&self, network: &Network, card: Card) -> i32 {
        simd_dispatch(
            #[inline(always)]
            || {
                let (facts, layout) = (self.facts(), &network.layout);
                let (from, mut hand, mut gain) = (CardRows::place(facts, card), self.sums[HAND], 0);
                for &(block, first) in &layout.cards.cards[card.index()] {
                    let (old, new) = (first + from, first + DISCARDED as Row);
                    if block == HAND {
                        hand = hand.swapped(network.row(old), network.row(new));
                    } else {
                        gain += self.gain(network, block, old, new);
                    }
                }
                let rows = layout.context.hand(facts, facts.hand - CardSet::only(card));
                for (&old, new) in self.sight.single[HAND_AT..].iter().zip(rows) {
                    hand = hand.swapped(network.row(old), network.row(new));
                }
                if network.linear.cards.contains(card) {
                    let (hand, discards) =
                        (facts.hand - CardSet::only(card), facts.discards | CardSet::only(card));
                    gain += network.linear.value(&Facts { hand, discards, ..*facts }) - self.linear;
                }
                self.value(facts.me())
                    + facts.me().sign() * (gain + hand.value() - self.values[HAND])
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
        side.sign() * (self.values.iter().sum::<i32>() + self.linear)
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
