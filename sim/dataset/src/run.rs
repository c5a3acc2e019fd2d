//! `run.json`: everything needed to understand a folder's games and to play them again.
//!
//! Every later release must read what this one writes. A new field needs `#[serde(default)]`; a change of
//! meaning needs a new [`FORMAT`], with a reader kept for the old one.

use std::collections::BTreeSet;
use std::path::Path;

use brink_kernel::reference::Reference;
use brink_kernel::{Description, MAX_COLUMNS, Shard, Split, name_key};
use serde::{Deserialize, Serialize};

use crate::columns::Selection;
use crate::metadata::Kind;
use crate::{Arm, Deals, Error, Seat, Study, disk};

const FORMAT: u64 = 2;
pub(crate) const FILE_NAME: &str = "run.json";

/// More than any game allows. A report has a figure for every handicap up to the largest.
const MAX_HANDICAP: u32 = 255;

/// More than any game ships.
const MAX_FITS: u32 = 60;

/// The most that a study can ask for.
const MAX_PACKS: u32 = 240;

/// The record of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    format: u64,
    /// A hash of everything that decides the run's rows: each arm's name, key and number of games, and the precision.
    pub id: String,
    /// The number of shards, if it is played in shards.
    pub shards: Option<u32>,
    /// Whether its shards have equal parts of every arm. Those of earlier releases took whole blocks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub even_shards: bool,
    /// The number of deals after which the study's precision was met, once that is known.
    pub stop: Option<u64>,
    /// The build of Brink that played the run.
    pub engine: Engine,
    /// The study that was run.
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
            // The players decide most of a game's cost. Sorting the arms by their players spreads even a few costly
            // games evenly over the shards.
            let mut order: Vec<_> = (0..self.arms.len()).collect();
            order.sort_by_cached_key(|&arm| {
                BTreeSet::from_iter(self.arms[arm].seats.iter().map(|seat| &seat.policy))
            });
            let even = Split::even(shards, order.iter().map(|&arm| self.arms[arm].games));
            order.iter().zip(even).for_each(|(&arm, split)| splits[arm] = split);
        }
        splits
    }

    /// Every planned deal of every arm.
    pub(crate) fn select_all(&self) -> Selection {
        let entry = |(arm, index): (&Arm, _)| (arm.arm.clone(), (index, Deals::first(arm.games)));
        self.arms.iter().zip(0..).map(entry).collect()
    }

    /// How many of an arm's deals, counted from 0, should be stored in this kind of batch.
    pub(crate) fn wants(&self, kind: Kind, arm: usize) -> u64 {
        let arm = &self.arms[arm];
        let is_tallied = arm.probe.is_none() && !self.game.tallies.is_empty();
        let games = arm.games.min(self.stop.unwrap_or(u64::MAX));
        if kind == Kind::Games || is_tallied { games } else { 0 }
    }

    /// The seats that get a `player_SEAT` column: those of all the arms, so that every file has the same columns.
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
            return Err(Error::LaterFormat(path, format));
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
            Some(id) => arm.handicap > 0 && sides.iter().any(|side| side.id == *id),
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
        } else if self.arms.iter().any(|arm| !has_side(arm) || arm.handicap > MAX_HANDICAP) {
            Some("a handicap does not fit its side")
        } else if self.arms.iter().any(|arm| arm.fits > MAX_FITS || arm.packs > MAX_PACKS) {
            Some("it has an impossible number of fits or packs")
        } else if !shares.all(|share| share > 0.0 && share <= 1.0) {
            Some("the study's precision, margin or field is out of range")
        } else if !self.game.reference.iter().all(Reference::is_in_range) {
            Some("a figure of human play is out of range")
        } else {
            None
        }
    }
}

pub(crate) fn id(study: &Study, arms: &[Arm]) -> String {
    let rows: Vec<_> = arms.iter().map(|arm| (&arm.arm, &arm.key, arm.games)).collect();
    format!("{:016x}", name_key(&serde_json::json!((rows, study.precision)).to_string()))
}
