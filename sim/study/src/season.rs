//! The results of real games between two sides, as a league keeps them.

use brink_kernel::Winner;

/// A table of results, once it has been read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Season {
    /// The title above its header, if it has one.
    pub title: Option<String>,
    /// The players' names, as each is first written.
    pub players: Vec<String>,
    /// The games that were played to a result.
    pub games: Vec<SeasonGame>,
    /// The other rows.
    pub skipped: Vec<SkippedRow>,
    /// What was read from each column that was used, and that column's heading.
    pub columns: Vec<(&'static str, String)>,
    /// The side that gets a handicap which names none.
    pub plain_handicap_side: usize,
    /// The number of games whose handicap looked like a slip, and is taken as unknown.
    pub slipped_handicaps: usize,
    /// A sentence on each thing in the table that its keeper should check.
    pub doubts: Vec<String>,
}

/// One game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeasonGame {
    /// The index of each side's player, unless the table names no players.
    pub players: Option<[usize; 2]>,
    /// Who won.
    pub winner: Winner,
    /// The handicap, which is positive for the first side.
    pub handicap: Option<i64>,
    /// The index of the ending.
    pub ending: Option<usize>,
    /// The last turn played.
    pub turn: Option<u8>,
}

/// A row that is not counted.
#[derive(Clone, Debug, PartialEq)]
pub struct SkippedRow {
    /// Its number as a spreadsheet shows it or, in JSON, its place in the list. Both count from 1.
    pub row: usize,
    /// Its sheet, if several were read.
    pub sheet: Option<String>,
    /// Why, as a clause.
    pub reason: String,
}
