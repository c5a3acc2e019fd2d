//! Short ways to read the tables of a pack, and to refuse what breaks a rule.

use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// What was read, or else the mistake in the input.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Applies `read` to each of `items`, and stops at the first mistake.
pub fn read_each<I: IntoIterator, T>(
    items: I,
    read: impl FnMut(I::Item) -> Result<T>,
) -> Result<Vec<T>> {
    items.into_iter().map(read).collect()
}

impl Node {
    /// Reports `fault` at this node, unless `holds`.
    pub fn ensure(&self, holds: bool, fault: impl Into<String>) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(fault)) }
    }

    /// As [`ensure`](Self::ensure), for the value under `key`. A key that is left out is never at fault.
    pub fn ensure_at(&self, key: &str, holds: bool, fault: impl Into<String>) -> Result<()> {
        self.get(key).map_or(Ok(()), |value| value.ensure(holds, fault))
    }

    /// The [`distinct`](Self::distinct) entries of the table under `key`, which may be left out.
    pub fn distinct_at<T: PartialEq>(
        &self,
        key: &str,
        read: impl Fn(&Node) -> Result<T>,
    ) -> Result<Vec<(T, Node)>> {
        self.get(key).map_or(Ok(Vec::new()), |table| table.distinct(read))
    }
}
