//! The plain data of a plan, which the results folder keeps in `run.json`.
//!
//! Every later release must read what this one writes, so a new field needs `#[serde(default)]`.

use std::collections::BTreeMap;

use brink_kernel::{CardName, OddsTable, Probe, SeatedPart, name_key};
use brink_stats::Rotation;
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
    /// The text of each file that the study refers to, other than a pack, keyed by the path that the study gives.
    pub files: BTreeMap<String, String>,
    /// For each content pack, keyed by the path that the study gives: the name of its copy in `packs/`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub packs: BTreeMap<String, String>,
    /// The seed used, whether it came from the command line, the study or the default.
    pub seed: u64,
    /// The games in each arm, if the command line set them.
    pub games_override: Option<u64>,
    /// Why its results are not the published game's, if its components are stand-ins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<String>,
    /// Whether that is only because some components do not play as printed. No value is then invented.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_fully_entered: bool,
    /// If its components are stand-ins: the exact odds of the published game's dice, which hold all the same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub odds: Vec<OddsTable>,
    /// Whether it starts outside programs.
    pub starts_programs: bool,
    /// Whether any of its players is a Python function, so that no command can play its games again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub calls_functions: bool,
    /// Play stops after the first block of deals at which every arm's interval is within ± this share.
    pub precision: Option<f64>,
    /// The half-width of a score's interval that the spread between fits leaves, however many games are played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor: Option<f64>,
    /// The least difference in score that matters, if the study says.
    pub margin: Option<f64>,
    /// What opponents bid, if the study says.
    pub field: Vec<FieldBid>,
}

impl Study {
    /// Whether any of its components are invented, so that no advice follows from its games.
    pub fn has_invented_components(&self) -> bool {
        self.stand_in.is_some() && !self.is_fully_entered
    }
}

/// One bid that opponents make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldBid {
    /// The id of the side that is bid for, or `None` for whichever side is favoured.
    pub side: Option<String>,
    /// The handicap that the bidder offers in order to play that side.
    pub bid: u32,
    /// The share of opponents who make this bid. The shares of all the bids add up to 1.
    pub share: f64,
}

/// One variant, one seating and one handicap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// Its name, like `baseline/standard/us+2`.
    pub arm: String,
    /// Identifies the arm's games: a hash of its [`digest`](crate::PlannedArm::digest), the seed and the engine's
    /// signature. If an outside program has changed, `-N` follows, where N is its revision. A plan leaves the key empty,
    /// since it does not know the engine.
    pub key: String,
    /// The variant's name.
    pub variant: String,
    /// The variant's title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The variant's rules merged with the baseline's, as TOML. Files are inlined, but a pack appears only as its hash.
    pub rules: String,
    /// In words, how its rules differ from the baseline's or, in the baseline, from the published ones. Earlier releases
    /// did not record this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<String>>,
    /// The sweep that made its variant, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<SweepStep>,
    /// What the arm measures, if it is a probe that `measure` added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
    /// The cards that are new or changed: from the baseline's rules or, in the baseline, from the published ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed_cards: Vec<CardName>,
    /// For each of the variant's changes that can never affect a game, a sentence that says why.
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
    /// The number of shipped fits that take turns to play it, or 0 if no seat uses them.
    #[serde(default)]
    pub fits: u32,
    /// The number of stand-in packs, drawn at random, that take turns at its deals. 0 if it has one pack, or none.
    #[serde(default)]
    pub packs: u32,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// How many of the game's sides can win, if not all. A count of N means the first N sides.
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
    /// What [`unused_changes`](Self::unused_changes) says of a variant whose rules are the baseline's.
    pub const SAME_RULES: &str = "Its rules come to the same as the baseline's.";

    /// Whether it is the step of a sweep that sets the value which the baseline already has.
    pub fn is_usual_step(&self) -> bool {
        self.sweep.is_some() && self.unused_changes == [Arm::SAME_RULES]
    }

    /// Whether one policy has every seat.
    pub fn is_self_play(&self) -> bool {
        self.seats.windows(2).all(|pair| pair[0].policy == pair[1].policy)
    }

    /// The fits, or the random packs, that take turns at its deals.
    pub fn rotation(&self) -> Rotation {
        Rotation::new(self.fits, self.packs)
    }

    /// What readers see of its variant: the title, or a sweep's setting, or else the name.
    pub fn label(&self) -> String {
        let swept = self.sweep.as_ref().and_then(|of| Some(format!("{} = {}", of.key, of.number?)));
        self.title.clone().or(swept).unwrap_or_else(|| self.variant.clone())
    }
}

/// A change that `brink balance` tries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The name of its variant.
    pub variant: String,
    /// That variant's title.
    pub title: Option<String>,
    /// The lines of TOML that make the change.
    pub change: String,
    /// How large a change it is: for one of a study's own, the number of its settings and points of handicap.
    pub size: u32,
}

/// One value of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepStep {
    /// The sweep's name.
    pub name: String,
    /// The key that it sets.
    pub key: String,
    /// The value, if it is a whole number.
    pub number: Option<i64>,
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

impl Study {
    /// The [`file`](Self::file) of a study that was handed over as text.
    pub const UNSAVED: &str = "<study>";
}
