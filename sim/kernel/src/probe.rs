//! Probes: arms that Brink adds to a study, each to measure one card or one kind of luck against the baseline.

use serde::{Deserialize, Serialize};

use crate::chance::Luck;

/// How a probe's arm differs from the baseline's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Probe {
    /// This card's event is removed.
    Blank(CardName),
    /// This card is dealt to the side with this id.
    Dealt(CardName, String),
    /// This part of each deal's luck is drawn afresh.
    Reseeded(Luck),
}

/// A card's id, name and owner, for code that knows no game, such as the report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardName {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// The id of the side whose card it is.
    pub owner: Option<String>,
    /// Whether this is really a house rule for the whole game. Such a rule is never dealt, but is tallied and learned
    /// as a card is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_rule: bool,
}
