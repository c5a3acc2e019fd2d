//! Reading the keys of one table, each checked for its type and range.

use std::ops::RangeInclusive;

use brink_input::{Diagnostic, Node};

use crate::side::{BySide, Side};

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a>(pub(crate) &'a Node);

impl<'a> Fields<'a> {
    pub(crate) fn new(node: &'a Node, keys: &[&str]) -> Result<Fields<'a>, Diagnostic> {
        node.check_keys(keys).map(|()| Fields(node))
    }

    pub(crate) fn get(self, key: &str) -> Option<&'a Node> {
        self.0.get(key)
    }

    pub(crate) fn need(self, key: &str) -> Result<&'a Node, Diagnostic> {
        self.0.need(key)
    }

    /// The value under `key` as `read` takes it, if there is one.
    pub(crate) fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn number(self, key: &str, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        number(self.need(key)?, range)
    }

    pub(crate) fn number_or(
        self,
        key: &str,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Result<i32, Diagnostic> {
        Ok(self.optional(key, |node| number(node, range))?.unwrap_or(default))
    }

    pub(crate) fn flag_or(self, key: &str, default: bool) -> Result<bool, Diagnostic> {
        Ok(self.optional(key, Node::boolean)?.unwrap_or(default))
    }

    /// Reads a table such as `{ us = 2 }` under `key`. A side left out keeps its number.
    pub(crate) fn update_by_side(
        self,
        key: &str,
        most: i32,
        numbers: &mut BySide<u8>,
    ) -> Result<(), Diagnostic> {
        for (side, node) in self.optional(key, by_side)?.unwrap_or_default() {
            numbers[side] = number(node, 0..=most)? as u8;
        }
        Ok(())
    }
}

pub(crate) fn number(node: &Node, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
    node.integer_in(i64::from(*range.start())..=i64::from(*range.end())).map(|number| number as i32)
}

/// The entries of a table whose keys are sides.
pub(crate) fn by_side(node: &Node) -> Result<Vec<(Side, &Node)>, Diagnostic> {
    distinct(node, Side::read)
}

/// The entries of a table whose keys name things. A name has several spellings, so TOML alone
/// would let one thing be given twice.
pub(crate) fn distinct<T: PartialEq>(
    node: &Node,
    read: impl Fn(&Node) -> Result<T, Diagnostic>,
) -> Result<Vec<(T, &Node)>, Diagnostic> {
    let mut entries: Vec<(T, &Node)> = Vec::new();
    for (key, value) in node.entries()? {
        let thing = read(key)?;
        if entries.iter().any(|(earlier, _)| *earlier == thing) {
            return Err(
                key.error(format!("`{}` is given twice, in different spellings", key.text()?))
            );
        }
        entries.push((thing, value));
    }
    Ok(entries)
}
