//! The names that people write for a game's sides.

use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::SideInfo;

/// The index of the side called `name`: by its id, its printed name or an alias, in any case.
pub fn side_named(name: &str, sides: &[SideInfo]) -> Option<usize> {
    let is_meant = |known: &String| fold_name(known) == fold_name(name);
    sides.iter().position(|of| [&of.id, &of.name].into_iter().chain(&of.aliases).any(is_meant))
}

pub(crate) fn read(name: &Node, sides: &[SideInfo]) -> Result<usize, Diagnostic> {
    side_named(name.text()?, sides)
        .ok_or_else(|| name.unknown("side", sides.iter().map(|side| side.id.as_str())))
}
