//! What `brink pack` needs of a game whose components come from a content pack.

use brink_input::{Diagnostic, Node, Provenance};

use crate::Files;

/// A game's help for an owner who is filling in a pack. `file` is the table of a pack, with its sheets.
pub trait PackTools {
    /// The text of the stand-in: the pack that ships with Brink, in which most values are invented.
    fn stand_in(&self) -> &str;

    /// The files of a pack that has only what the rulebook gives. The pack's own is called `name`.
    fn template(&self, name: &str) -> Files;

    /// Checks a pack, and says how much of each table is done.
    fn progress(&self, file: &Node) -> Result<(Provenance, Vec<TableProgress>), Diagnostic>;

    /// The cards with these `names` in English, or else all that the owner has begun.
    fn cards_in_words(&self, file: &Node, names: &[String]) -> Result<Vec<String>, Diagnostic>;
}

/// How much of one of a pack's tables is done.
#[derive(Clone, Debug)]
pub struct TableProgress {
    /// The table's key.
    pub table: String,
    /// How many entries it has, such as cards.
    pub entries: usize,
    /// The ids of those that still have an invented value.
    pub left: Vec<String>,
}
