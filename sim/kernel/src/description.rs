//! What a game says of itself. It is stored with the results, so the report needs no game's code.

use serde::{Deserialize, Serialize};

/// A game's names, sides, endings and columns. Games keep theirs as a data file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// The value of a study's `game` key.
    pub id: String,
    /// The name as printed.
    pub name: String,
    /// What a handicap is counted in, such as "influence".
    pub handicap_unit: String,
    /// The sides that can win. A signed handicap is positive for the first.
    pub sides: Vec<SideInfo>,
    /// The ways in which a game can end.
    pub endings: Vec<Ending>,
    /// The game's own integer columns.
    #[serde(default)]
    pub columns: Vec<Column>,
}

/// One side of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SideInfo {
    /// Its name in studies and results.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// Its colour in charts, as `#rrggbb`.
    pub colour: String,
}

/// One way for a game to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Its value in the `ending` column.
    pub id: String,
    /// Its name as printed.
    pub name: String,
}

/// An integer column that a game adds to its rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Column {
    /// The column's name.
    pub id: String,
    /// What it holds.
    pub meaning: String,
}
