//! The result of a pilot, which is the short run of games in which players learn a variant's changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::probe::CardName;

/// What players learned of one variant, and how that was checked. It is stored with the results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adaptation {
    /// What the pilot cost, in games.
    pub games: u64,
    /// Each rival's result in its last audit. An audit is a match that tests the adapted player against its rivals.
    pub audits: Vec<RivalResult>,
    /// The changes to the players' weights, by name. Only the game's players interpret the names.
    pub terms: BTreeMap<String, Vec<i32>>,
}

/// How a rival did against the adapted player. The rival is that player, with a fixed habit for one card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RivalResult {
    /// The card.
    pub card: CardName,
    /// The id of the side that the rival played.
    pub side: String,
    /// How the rival always played the card.
    pub habit: Habit,
    /// For [`Habit::Option`], the move that it always made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub option: Option<String>,
    /// The number of deals that the rival played.
    pub deals: u64,
    /// The rival's score minus the adapted player's, on the same side and the same deals.
    pub gain: f64,
    /// Half the width of the 95% interval of `gain`.
    pub margin: f64,
    /// Whether the adapted player took over the rival's habit, because the rival still beat it.
    pub adopted: bool,
}

/// A fixed way to play one card, unless that would lose the game at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Its event is played in the first action round that allows it.
    Always,
    /// It is headlined, or failing that played as under `Always`.
    Headline,
    /// Its event is avoided.
    Never,
    /// A choice within its event is always answered the same way.
    Option,
}
