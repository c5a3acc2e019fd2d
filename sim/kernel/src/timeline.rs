//! Which of a game's columns and tallies tell how it runs, so that a report can draw them without knowing it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a report may show of the course of a game. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timeline {
    /// What its points are called, such as "VP".
    pub unit: String,
    /// Where the points stand after each turn.
    pub standing: Option<Standing>,
    /// The id of a tally of the points that each side gains, with a measure for each source.
    pub sources: Option<String>,
    /// The id of a tally of each card's plays, with a measure for each use.
    pub card_use: Option<String>,
    /// The id of a tally of each card's event, with the measures `times`, `times-squared`, `plays` and `event-plays`.
    pub events: Option<String>,
    /// The id of a tally of the game's main actions, with the measures `times` and `times-squared`.
    pub actions: Option<String>,
    /// The id of a tally of each [`ScriptPart`](crate::ScriptPart), by side, with the measures `times` and `games`.
    pub scripts: Option<String>,
    /// The id of a column with the part of the handicap that found no room.
    pub unplaced_handicap: Option<String>,
    /// Who controls what.
    pub map: Option<Map>,
    /// What tells one game from another, besides its winner, its ending and its length.
    pub traits: Vec<Trait>,
    /// The printed names of the items in the tallies of sources and of actions.
    pub names: BTreeMap<String, String>,
}

/// A tally by turn of the points. Unless they are kept by side, they are positive for the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Its id.
    pub tally: String,
    /// The id of the measure that counts the games.
    pub games: String,
    /// The id of the measure that sums their points.
    pub sum: String,
    /// The id of the measure that sums the squares of their points.
    pub squares: String,
    /// Whether each side has points of its own, in place of one signed number.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_side: bool,
}

/// A tally by period of who controls each place, and where to draw them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Its id.
    pub tally: String,
    /// The id of the measure that counts the games.
    pub games: String,
    /// The id of the measure that counts the games in which a side controls a place.
    pub controlled: String,
    /// What the places that matter most are called, in the plural.
    pub key_places: String,
    /// The regions, which are drawn in this order, two side by side where there is room.
    pub regions: Vec<Region>,
}

/// Some places, on a grid of their own that is six wide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// Its name as printed.
    pub name: String,
    /// Its places.
    pub places: Vec<Place>,
}

/// One square of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Its item in the tally.
    pub id: String,
    /// A name of about eight letters.
    pub label: String,
    /// Its column and its row, from 0.
    pub at: [u8; 2],
    /// Whether it is one of those that matter most.
    #[serde(default)]
    pub is_key: bool,
}

/// A number that each game has in one of its columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    /// Its name in a report's numbers.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// A sentence that says what it counts.
    pub meaning: String,
    /// The id of the column.
    pub column: String,
    /// If given, the trait is whether the column reaches this.
    #[serde(default)]
    pub at_least: Option<i32>,
    /// What to call the game in which the column is highest.
    pub extreme: String,
}
