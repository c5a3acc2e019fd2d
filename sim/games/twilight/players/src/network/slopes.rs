//! How a state's worth would move with a few of the network's terms, for a pilot that fits only those.
//!
//! A pilot adds one number to all of a term's values and leaves its gates alone. The worth of a state is linear in
//! that number: its slope is how often the term is in a block, times how far that block's gates are open.

use brink_twilight::{Board, Rules};

use super::Network;
use super::block::{BLOCKS, Block, LANES, ONE};
use super::facts::Facts;
use super::layout::{Layout, Row, WHOLE};
use super::linear::UNIT;
use super::sight::{Sight, Sink};
use super::value::LOGIT;
use super::weights::Term;

/// By row, which of the chosen terms it holds, with their shares.
pub(crate) struct ChosenTerms {
    count: usize,
    by_row: Vec<Vec<(usize, i32)>>,
}

impl ChosenTerms {
    pub(crate) fn new(layout: &Layout, names: &[String]) -> ChosenTerms {
        let places: Vec<_> =
            layout.names().iter().map(|name| names.iter().position(|of| of == name)).collect();
        let chosen = |&(term, share): &(u32, i16)| Some((places[term as usize]?, share.into()));
        let by_row = layout.rows().map(|parts| parts.iter().filter_map(chosen).collect());
        ChosenTerms { count: names.len(), by_row: by_row.collect() }
    }
}

/// `term`, made worth `gain` more behind gates that are wide open.
pub(crate) fn raised(mut term: Term, gain: i32) -> Term {
    let step = (gain / (LOGIT / ONE)).clamp(-8 * ONE, 8 * ONE) as i16;
    term[..LANES].iter_mut().for_each(|value| *value = value.saturating_add(step));
    term
}

/// Follows a game from one side's seat.
pub(crate) struct Slopes<'a> {
    sight: Sight,
    sums: Sums<'a>,
}

struct Sums<'a> {
    network: &'a Network,
    chosen: &'a ChosenTerms,
    blocks: [Block; BLOCKS],
    /// By chosen term, its shares in each block.
    shares: Vec<[i32; BLOCKS]>,
}

impl Sink for Sums<'_> {
    fn swap(&mut self, block: usize, old: Row, new: Row) {
        self.blocks[block] =
            self.blocks[block].swapped(self.network.row(old), self.network.row(new));
        for (row, sign) in [(old, -1), (new, 1)] {
            for &(term, share) in &self.chosen.by_row[usize::from(row)] {
                self.shares[term][block] += sign * share;
            }
        }
    }
}

impl<'a> Slopes<'a> {
    pub(crate) fn new(network: &'a Network, chosen: &'a ChosenTerms, rules: &Rules) -> Slopes<'a> {
        let shares = vec![[0; BLOCKS]; chosen.count];
        let mut sums = Sums { network, chosen, blocks: [Block::ZERO; BLOCKS], shares };
        Slopes { sight: Sight::new(rules, &network.layout, &mut sums), sums }
    }

    /// Moves on to this state, and gives its worth to the US. Tells `each` of every chosen term's slope, in [`UNIT`]s.
    pub(crate) fn see(
        &mut self,
        rules: &Rules,
        board: &Board,
        facts: &Facts,
        mut each: impl FnMut(usize, i32),
    ) -> i32 {
        let network = self.sums.network;
        self.sight.see_board(rules, &network.layout, board, &mut self.sums);
        self.sight.see_facts(&network.layout, facts, &mut self.sums);
        let Sums { blocks, shares, .. } = &self.sums;
        let open = blocks.map(|block| {
            let gates = block.0[LANES..].iter().map(|&gate| i32::from(gate).clamp(0, ONE));
            gates.sum::<i32>() * UNIT / (LANES as i32 * ONE)
        });
        for (term, shares) in shares.iter().enumerate() {
            each(
                term,
                shares.iter().zip(open).map(|(share, open)| share * open).sum::<i32>() / WHOLE,
            );
        }
        blocks.iter().map(Block::value).sum::<i32>() + network.linear.value(facts)
    }
}
