//! Arms that a study adds by itself, each to measure one thing against the baseline.

use serde::{Deserialize, Serialize};

use crate::chance::Luck;

/// How such an arm differs from the baseline's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Probe {
    /// This card has no event.
    Blank(CardName),
    /// This card is dealt to the side with this id.
    Dealt(CardName, String),
    /// This part of each deal's luck is drawn afresh.
    Reseeded(Luck),
}

/// A card, for a reader that knows no game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardName {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// The id of the side whose card it is.
    pub owner: Option<String>,
    /// Whether it is no card that is dealt, but a house rule for the whole game, which is counted and learned as one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_rule: bool,
}
