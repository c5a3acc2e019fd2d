//! Says which of a game's columns and tallies describe the course of play, so that a report can chart any game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a report may show of the course of a game. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timeline {
    /// What the game's points are called, such as "VP".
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
    /// The id of a tally with a measure for each thing that a side can do, by which a report finds those never done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<String>,
    /// Whether the luck terms leave out the cards, and so measure the dice alone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub omits_card_luck: bool,
    /// The id of a tally of each [`ScriptPart`](crate::ScriptPart), by side, with the measures `times` and `games`.
    pub scripts: Option<String>,
    /// The id of the column that counts how much of the handicap could not be placed.
    pub unplaced_handicap: Option<String>,
    /// The data for a map of which side controls each place.
    pub map: Option<Map>,
    /// Other figures that describe a single game, such as its lead changes, besides its winner, ending and length.
    pub traits: Vec<Trait>,
    /// The printed names of the items in the tallies of sources and of actions.
    pub names: BTreeMap<String, String>,
}

/// The tally of the points after each turn. Without `by_side`, they are one number, positive for the first side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The tally's id.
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
    /// The tally's id.
    pub tally: String,
    /// The id of the measure that counts the games.
    pub games: String,
    /// The id of the measure that counts the games in which a side controls a place.
    pub controlled: String,
    /// What the game calls its most important places, in the plural, such as "battlegrounds".
    pub key_places: String,
    /// The regions, which are drawn in this order, two side by side where there is room.
    pub regions: Vec<Region>,
}

/// A region of the map. Its places are drawn on a grid of their own, six squares wide.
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
    /// Whether it is one of the map's [`key_places`](Map::key_places).
    #[serde(default)]
    pub is_key: bool,
}

/// A figure that describes a single game, such as its number of lead changes. It is read from a column.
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
    /// If given, the trait is a yes or no: whether the column is at least this value.
    #[serde(default)]
    pub at_least: Option<i32>,
    /// The report's label for the game in which the column is highest, such as "The most lead changes".
    pub extreme: String,
}
