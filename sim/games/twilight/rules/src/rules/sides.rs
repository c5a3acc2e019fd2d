//! Reading tables whose keys are sides.

use brink_input::{Diagnostic, Node, fold_name};

use super::Rules;
use crate::side::{BySide, Side};

/// Reads a table such as `{ us = 2 }` under `key`. A side left out keeps its number.
pub(crate) fn update_by_side(
    fields: &Node,
    key: &str,
    most: i32,
    numbers: &mut BySide<u8>,
) -> Result<(), Diagnostic> {
    for (side, node) in fields.optional(key, by_side)?.unwrap_or_default() {
        numbers[side] = node.number(0..=most)? as u8;
    }
    Ok(())
}

/// The entries of a table whose keys are sides.
pub(crate) fn by_side(node: &Node) -> Result<Vec<(Side, Node)>, Diagnostic> {
    node.distinct(Side::read)
}

impl Rules {
    /// Normalises the keys of `tree` (rules or a position) that name a side or a period: `early-war` becomes `early`.
    pub fn respelt(tree: &Node) -> Result<Node, Diagnostic> {
        tree.respelt(&|key| {
            let folded = fold_name(key);
            let period = ["early", "mid", "late"]
                .into_iter()
                .find(|&id| id == folded.trim_end_matches("war"));
            Side::named(key).map(Side::id).or(period)
        })
    }
}
