//! The plain data of a plan, which the results folder keeps in `run.json`.
//!
//! Every later release must read what this one writes, so a new field needs `#[serde(default)]`.

use std::collections::BTreeMap;

use brink_kernel::{CardName, Probe, SeatedPart, name_key};
use serde::{Deserialize, Serialize};

/// A study as it was run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// Its title, or else the stem of its file's name.
    pub title: String,
    /// Its file, or its name if it is a shipped one.
    pub file: String,
    /// The full path of the folder in which its outside programs are started, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Its text.
    pub text: String,
    /// The text of each file that its rules refer to, other than a pack, under the path that they give.
    pub files: BTreeMap<String, String>,
    /// The file in `packs/` of each content pack that it refers to, under the path that it gives.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub packs: BTreeMap<String, String>,
    /// The seed used, wherever that was given.
    pub seed: u64,
    /// The games in each arm, if the command line set them.
    pub games_override: Option<u64>,
    /// Why its results are not the published game's, if its components are stand-ins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<String>,
    /// Whether it starts outside programs.
    pub starts_programs: bool,
    /// Play stops after the first block of deals at which every arm's interval is within this each way.
    pub precision: Option<f64>,
    /// The least difference in score that matters, if the study says.
    pub margin: Option<f64>,
    /// What opponents bid, if the study says.
    pub field: Vec<FieldBid>,
}

/// One bid that opponents make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldBid {
    /// The id of the side wanted, or `None` for whichever is favoured.
    pub side: Option<String>,
    /// The handicap offered for it.
    pub bid: u32,
    /// The share of opponents who make it. A field's shares add up to 1.
    pub share: f64,
}

/// One variant, one seating and one handicap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// Its name, like `baseline/standard/us+2`.
    pub arm: String,
    /// A hash of all that decides its games: what it resolves to, the seed and the engine's signature.
    /// Any revision of its programs follows a hyphen. A plan leaves it empty, since it does not know the engine.
    pub key: String,
    /// The variant's name.
    pub variant: String,
    /// The variant's title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The variant's rules merged with the baseline's, as TOML, with each file's table in place of its name, or a pack's hash.
    pub rules: String,
    /// What it measures, if the study added it by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
    /// The cards that are new or changed: from the baseline's rules or, in the baseline, from the published ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed_cards: Vec<CardName>,
    /// What is known to keep its variant's changes from mattering, in sentences.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unused_changes: Vec<String>,
    /// The parts of the scripts in its seats. A probe lists none, since it keeps no tallies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub script_parts: Vec<SeatedPart>,
    /// The key of the pilot that adapted its players, if one did. A variant may share the baseline's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pilot: Option<String>,
    /// The seating's name.
    pub players: String,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// How many of the game's sides can win, if not all. They are the first so many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contenders: Option<usize>,
    /// A hash of the study's own policy in each seat that has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_policies: Vec<String>,
    /// Whether an outside program has a seat.
    pub has_program: bool,
    /// Whether it has outside programs, and each has a `version`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_version: bool,
    /// The id of the side that has the handicap.
    pub handicap_side: Option<String>,
    /// The handicap, or 0.
    pub handicap: u32,
    /// What the handicap is counted in, if that is not the game's usual unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handicap_unit: Option<String>,
    /// The most games planned: its deals run from 0 to just below this.
    pub games: u64,
}

impl Arm {
    /// What readers see of its variant: the title, or else the name.
    pub fn label(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.variant)
    }
}

/// A seat with its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The seat's name.
    pub seat: String,
    /// The policy's name.
    pub policy: String,
}

/// The name of the file in a results folder's `packs/` that holds this text.
pub fn pack_file(text: &str) -> String {
    format!("{:016x}.toml", name_key(text))
}
