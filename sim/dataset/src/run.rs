//! `run.json`: everything needed to understand a folder's games and to play them again.
//!
//! Every later release must read what this one writes. A new field needs `#[serde(default)]`; a change of
//! meaning needs a new [`FORMAT`], with a reader kept for the old one.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use brink_kernel::reference::Reference;
use brink_kernel::{CardName, Description, MAX_COLUMNS, Probe, SeatedPart, Shard, Split, name_key};
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::error::Error;
use crate::metadata::Kind;

const FORMAT: u64 = 2;
pub(crate) const FILE_NAME: &str = "run.json";

/// More than any game allows. A report has a figure for every handicap up to the largest.
const MAX_HANDICAP: u32 = 255;

/// The record of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    format: u64,
    /// A hash of all that decides which rows it has.
    pub id: String,
    /// The number of shards, if it is played in shards.
    pub shards: Option<u32>,
    /// Whether its shards have equal parts of every arm. Those of earlier releases took whole blocks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub even_shards: bool,
    /// The deals after which the study's precision was met, once that is known.
    pub stop: Option<u64>,
    /// What played it.
    pub engine: Engine,
    /// What was asked for.
    pub study: Study,
    /// The game played.
    pub game: Description,
    /// The arms. Those of the baseline come first.
    pub arms: Vec<Arm>,
}

/// The build of Brink that played a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    /// Its release.
    pub version: String,
    /// A hash of fixed games, which changes when play does.
    pub signature: String,
}

/// A study as it was run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// Its title.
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
    /// The share of opponents who make it.
    pub share: f64,
}

/// One variant, one seating and one handicap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// Its name.
    pub arm: String,
    /// A hash of all that decides its games: what it resolves to, the seed and the engine's signature.
    /// Any [revision](crate::Revisions) of its programs follows a hyphen.
    pub key: String,
    /// The variant's name.
    pub variant: String,
    /// The variant's rules merged with the baseline's, as TOML, with each file's table in place of its name.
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
    /// The parts of the scripts in its seats.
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
    /// The most games planned: its deals run from 0 to just below this.
    pub games: u64,
}

/// A seat with its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The seat's name.
    pub seat: String,
    /// The policy's name.
    pub policy: String,
}

impl Run {
    /// The record of a run, in the present format.
    pub fn new(engine: Engine, study: Study, game: Description, arms: Vec<Arm>) -> Run {
        let (format, id) = (FORMAT, id(&study, &arms));
        Run { format, id, shards: None, even_shards: false, stop: None, engine, study, game, arms }
    }

    /// For each arm, how its deals are divided among the shards.
    pub fn splits(&self) -> Vec<Split> {
        let shards = self.shards.unwrap_or(1);
        let mut splits = vec![Split::by_blocks(shards); self.arms.len()];
        if self.even_shards {
            // The players decide most of a game's cost. With the arms of the same players as neighbours, even a
            // few costly games are spread over the shards.
            let mut order: Vec<_> = (0..self.arms.len()).collect();
            order.sort_by_cached_key(|&arm| {
                BTreeSet::from_iter(self.arms[arm].seats.iter().map(|seat| &seat.policy))
            });
            let even = Split::even(shards, order.iter().map(|&arm| self.arms[arm].games));
            order.iter().zip(even).for_each(|(&arm, split)| splits[arm] = split);
        }
        splits
    }

    /// Gives the arms at these indices other keys.
    pub(crate) fn set_keys(&mut self, keys: impl IntoIterator<Item = (usize, String)>) {
        keys.into_iter().for_each(|(arm, key)| self.arms[arm].key = key);
        self.id = id(&self.study, &self.arms);
    }

    pub(crate) fn arms_by_name(&self) -> HashMap<&str, usize> {
        self.arms.iter().map(|arm| arm.arm.as_str()).zip(0..).collect()
    }

    /// How many of an arm's deals, counted from 0, should be stored in this kind of batch.
    pub(crate) fn wants(&self, kind: Kind, arm: usize) -> u64 {
        let arm = &self.arms[arm];
        let is_tallied = arm.probe.is_none() && !self.game.tallies.is_empty();
        if kind == Kind::Games || is_tallied {
            arm.games.min(self.stop.unwrap_or(u64::MAX))
        } else {
            0
        }
    }

    /// The seats that have a column: those of all the arms, so that every file has the same.
    pub(crate) fn seats(&self, kind: Kind) -> Vec<String> {
        let mut seats = Vec::new();
        for Seat { seat, .. } in self.arms.iter().flat_map(|arm| &arm.seats) {
            if kind == Kind::Games && !seats.contains(seat) {
                seats.push(seat.clone());
            }
        }
        seats
    }

    pub(crate) fn write(&self, dir: &Path) -> Result<(), Error> {
        let json = serde_json::to_string_pretty(self).expect("a run is plain data") + "\n";
        disk::write(dir, &dir.join(FILE_NAME), json.as_bytes())
    }

    /// The run recorded in `dir`, if there is one.
    pub(crate) fn read(dir: &Path) -> Result<Option<Run>, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }

        let path = dir.join(FILE_NAME);
        let Some(json) = disk::read_if_present(&path)? else { return Ok(None) };
        let damaged = |cause| Error::damaged(&path, cause);
        let Version { format } = serde_json::from_str(&json).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::LaterFormat { path, format });
        } else if format < FORMAT {
            return Err(Error::UnknownFormat(path));
        }
        let run: Run = serde_json::from_str(&json).map_err(damaged)?;
        run.fault().map_or(Ok(Some(run)), |fault| Err(Error::damaged(&path, fault)))
    }

    /// Why the contents are invalid, if they are.
    fn fault(&self) -> Option<&'static str> {
        let Description { sides, endings, columns, .. } = &self.game;
        let has_side = |arm: &Arm| match &arm.handicap_side {
            Some(id) => {
                (1..=MAX_HANDICAP).contains(&arm.handicap)
                    && sides.iter().any(|side| side.id == *id)
            }
            None => arm.handicap == 0,
        };
        let Study { precision, margin, field, .. } = &self.study;
        let mut shares = field.iter().map(|bid| bid.share).chain(*precision).chain(*margin);
        let fits_a_byte = |count: usize| (1..=usize::from(u8::MAX)).contains(&count);
        if !fits_a_byte(sides.len()) || !fits_a_byte(endings.len()) || columns.len() > MAX_COLUMNS {
            Some("the game has an impossible number of sides, endings or columns")
        } else if self.arms.is_empty() {
            Some("it has no arms")
        } else if self.arms.iter().any(|arm| arm.games > u32::MAX.into())
            || self.shards.is_some_and(|total| Shard::new(1, total).is_none())
        {
            Some("it has an impossible number of games or shards")
        } else if !self.arms.iter().all(has_side) {
            Some("a handicap does not fit its side")
        } else if !shares.all(|share| share > 0.0 && share <= 1.0) {
            Some("the study's precision, margin or field is out of range")
        } else if !self.game.reference.iter().all(Reference::is_in_range) {
            Some("a figure of human play is out of range")
        } else {
            None
        }
    }
}

fn id(study: &Study, arms: &[Arm]) -> String {
    let rows: Vec<_> = arms.iter().map(|arm| (&arm.arm, &arm.key, arm.games)).collect();
    format!("{:016x}", name_key(&serde_json::json!((rows, study.precision)).to_string()))
}
