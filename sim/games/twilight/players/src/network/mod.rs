//! The evaluation that `standard` and `expert` judge by: a small network that predicts who will win.
//!
//! It is a sum of eight [blocks](block): one for each region, one for the tracks and one for the hand. Each
//! thing that a side can see, such as the influence in a country or a card in its hand, is a row of numbers
//! added to one block. So a move is priced by swapping a few rows, and working out the blocks that they
//! touch. A [linear layer](linear) adds what the network lacks for cards that it was not fitted to.

mod block;
mod card_keys;
mod cards;
mod cell;
mod context;
mod facts;
mod format_2;
mod hazards;
mod layout;
mod lens;
mod linear;
mod map;
mod outlook;
mod priors;
mod sight;
mod slopes;
#[cfg(test)]
mod tests;
mod value;
mod weights;

use std::sync::Arc;

use brink_twilight::Rules;

pub(crate) use self::block::{BLOCKS, Block, LANES, ONE, OUTPUT};
pub(crate) use self::card_keys::CardKeys;
pub(crate) use self::cards::Manner;
pub(crate) use self::cell::{Cell, Shift};
pub(crate) use self::facts::{Facts, Moment};
pub(crate) use self::hazards::{Hazards, is_fatal, lowers_defcon};
pub(crate) use self::layout::{Layout, Row, WHOLE};
pub(crate) use self::lens::Lens;
pub(crate) use self::linear::{INPUTS, Linear, Subject, UNIT, event_input, groups, habit_term};
pub(crate) use self::outlook::Outlook;
pub(crate) use self::priors::shares;
pub(crate) use self::sight::{Sight, Sink};
pub(crate) use self::slopes::{ChosenTerms, Slopes, raised};
pub(crate) use self::value::{LOGIT, Mean, WIN, win_chance};
pub use self::weights::Weights;

/// Weights laid out for one set of rules.
pub(crate) struct Network {
    pub(crate) layout: Arc<Layout>,
    pub(crate) linear: Linear,
    rows: Vec<Block>,
    /// The first number of each row, which is all that a correction needs.
    firsts: Vec<i16>,
}

impl Network {
    pub(crate) fn new(rules: &Rules, weights: &Weights) -> Network {
        Network::with_layout(rules, Layout::new(rules).into(), &weights.for_rules([rules]))
    }

    /// `layout` is that of `rules`.
    pub(crate) fn with_layout(rules: &Rules, layout: Arc<Layout>, weights: &Weights) -> Network {
        let terms: Vec<_> = layout.names().iter().map(|name| weights.term(name)).collect();
        Network::of_terms(Linear::new(rules, &layout.keys, weights), layout, &terms)
    }

    /// `terms` holds the numbers of each of the layout's names.
    pub(crate) fn of_terms(
        linear: Linear,
        layout: Arc<Layout>,
        terms: &[[i16; 2 * LANES]],
    ) -> Network {
        let row = |parts: &[(u32, i16)]| {
            let mut sum = [WHOLE / 2; 2 * LANES];
            for &(term, share) in parts {
                for (sum, &number) in sum.iter_mut().zip(&terms[term as usize]) {
                    *sum += i32::from(number) * i32::from(share);
                }
            }
            Block(sum.map(|sum| sum.div_euclid(WHOLE).clamp(-32_767, 32_767) as i16))
        };
        let rows: Vec<_> = layout.rows().map(row).collect();
        Network { firsts: rows.iter().map(|row| row.0[0]).collect(), rows, layout, linear }
    }

    #[inline(always)]
    fn row(&self, row: Row) -> &Block {
        &self.rows[usize::from(row)]
    }

    /// What the US gains by a play, beyond what a trial of it shows.
    #[inline]
    pub(crate) fn correction(&self, row: Row) -> i32 {
        i32::from(self.firsts[usize::from(row)]) * (LOGIT / ONE)
    }
}
