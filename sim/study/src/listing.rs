//! What `brink list` shows of a game: the names that a study may use.

/// What to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The cards.
    Cards,
    /// The places on the map.
    Countries,
    /// The keys under `[rules]`.
    Rules,
    /// The players.
    Policies,
}

/// A game's answer on a [`Topic`], not yet laid out.
#[derive(Clone, Debug)]
pub enum Listing {
    /// Rows of cells, the headings first.
    Table(Vec<Vec<String>>),
    /// Text to print as it is.
    Text(String),
    /// Tables of keys, with their defaults and meanings.
    Keys(Vec<crate::KeyTable>),
}
