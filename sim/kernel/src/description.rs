//! A game's description of its sides, endings and statistics. It is stored with the results, so the report needs no
//! game's code.

use serde::{Deserialize, Serialize};

use crate::reference::Reference;
use crate::row::Winner;
use crate::timeline::Timeline;

/// A game's names, sides, endings and columns. Games keep theirs as a data file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// The value of a study's `game` key.
    pub id: String,
    /// The name as printed.
    pub name: String,
    /// The rules that a study plays if it changes none, if those have a name, like "the Deluxe rules".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub published_rules: Option<String>,
    /// What a handicap is counted in, such as "influence".
    pub handicap_unit: String,
    /// The sides that can win. A signed handicap is positive for the first.
    pub sides: Vec<SideInfo>,
    /// The ways in which a game can end.
    pub endings: Vec<Named>,
    /// The game's own integer columns.
    #[serde(default)]
    pub columns: Vec<Column>,
    /// The tallies that the game's [`Counter`](crate::Counter) keeps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tallies: Vec<TallyInfo>,
    /// Which columns and tallies a report can use to chart the course of a game.
    #[serde(default, rename = "course")]
    pub timeline: Timeline,
    /// Published figures from human games, if there are any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<Reference>,
}

impl Description {
    /// The id of the side that won, or `draw`.
    pub fn winner_id(&self, winner: Winner) -> &str {
        match winner {
            Winner::Side(side) => &self.sides[usize::from(side)].id,
            Winner::Draw => "draw",
        }
    }
}

/// One side of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideInfo {
    /// Its name in studies and results.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// Its colour in charts, as `#rrggbb`.
    pub colour: String,
    /// Other names that people write for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
}

impl SideInfo {
    /// Its name within a sentence, where initials take an article: "the US", but "Democracy".
    pub fn in_a_sentence(&self) -> String {
        let name = &self.name;
        if name.contains(char::is_lowercase) { name.clone() } else { format!("the {name}") }
    }
}

/// The id and the printed name of an ending, or of a tally's period or measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    /// Its value in the `ending`, `period` or `measure` column.
    pub id: String,
    /// Its name as printed.
    pub name: String,
}

/// An integer column that a game adds to its rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// The column's name.
    pub id: String,
    /// What it holds.
    pub meaning: String,
}

/// Describes one tally: a group of related sums over many games, such as the plays of each card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TallyInfo {
    /// Its value in the `tally` column.
    pub id: String,
    /// What it counts, and when.
    pub meaning: String,
    /// The ranges of turns, such as the Early War, that each have their own sums. If empty, each turn has its own.
    #[serde(default)]
    pub periods: Vec<Named>,
    /// The quantities that the tally sums, each of which is called a measure.
    pub measures: Vec<Named>,
}
