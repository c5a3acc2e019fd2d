//! `run.json`: everything needed to understand a folder's games and to play them again.
//!
//! Every later release must read what this one writes. A new field needs `#[serde(default)]`; a change of
//! meaning needs a new [`FORMAT`], with a reader kept for the old one.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::path::Path;

use brink_kernel::reference::Reference;
use brink_kernel::{Description, MAX_COLUMNS, Probe, name_key};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::files;

const FORMAT: u64 = 1;
pub(crate) const FILE_NAME: &str = "run.json";

/// More than any game allows. A report has a figure for every handicap up to the largest.
const MAX_HANDICAP: u32 = 255;

/// The record of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    format: u64,
    /// Starts the names of the run's files of games, which tells them from any others.
    pub(crate) id: String,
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
#[non_exhaustive]
pub struct Study {
    /// Its title.
    pub title: String,
    /// Its file, or its name if it is a shipped one.
    pub file: String,
    /// Its text.
    pub text: String,
    /// The text of each file that its rules refer to, under the path that they give.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// The seed used, wherever that was given.
    pub seed: u64,
    /// The games in each arm, if the command line set them.
    pub games_override: Option<u64>,
    /// Whether it starts outside programs.
    #[serde(default)]
    pub starts_programs: bool,
    /// Play stops after the first block of deals at which every arm's interval is within this each way.
    #[serde(default)]
    pub precision: Option<f64>,
    /// The least difference in score that matters, if the study says.
    #[serde(default)]
    pub margin: Option<f64>,
    /// What opponents bid, if the study says.
    #[serde(default)]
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
#[non_exhaustive]
pub struct Arm {
    /// Its name.
    pub arm: String,
    /// The variant's name.
    pub variant: String,
    /// The variant's rules merged with the baseline's, as TOML, with each file's table in place of its name.
    pub rules: String,
    /// What it measures, if the study added it by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
    /// The seating's name.
    pub players: String,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// A hash of the study's own policy in each seat that has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_policies: Vec<String>,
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
        let mut run = Run { format: FORMAT, id: String::new(), engine, study, game, arms };
        run.id = format!("{:016x}", name_key(&run.to_json()));
        run
    }

    fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a run is plain data") + "\n"
    }

    pub(crate) fn write(&self, dir: &Path) -> Result<(), Error> {
        files::write(dir, FILE_NAME, |file| file.write_all(self.to_json().as_bytes()))
    }

    /// The run recorded in `dir`, if there is one.
    pub(crate) fn read(dir: &Path) -> Result<Option<Run>, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }

        let path = dir.join(FILE_NAME);
        let Some(json) = files::read_if_present(&path)? else { return Ok(None) };
        let damaged = |cause| Error::damaged(&path, cause);
        let Version { format } = serde_json::from_str(&json).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::LaterFormat { path, format });
        }
        let run: Run = serde_json::from_str(&json).map_err(damaged)?;
        run.fault().map_or(Ok(Some(run)), |fault| Err(Error::damaged(&path, fault)))
    }

    /// The first thing that readers rely on and that does not hold.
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

    /// Why this run would not play every game of `earlier` again, if it would not.
    pub(crate) fn falls_short_of(&self, earlier: &Run) -> Option<String> {
        if self.game.id != earlier.game.id {
            return Some(format!("they are games of {}", earlier.game.name));
        }
        if self.engine.signature != earlier.engine.signature {
            return Some(format!("another engine played them ({})", earlier.engine.signature));
        }
        if self.study.seed != earlier.study.seed {
            return Some(format!("their seed is {}", earlier.study.seed));
        }
        if self
            .study
            .precision
            .is_some_and(|new| earlier.study.precision.is_none_or(|old| old < new))
        {
            return Some("this run may stop sooner, at its `precision`".to_owned());
        }
        let arms: HashMap<_, _> = self.arms.iter().map(|arm| (&arm.arm, arm)).collect();
        earlier.arms.iter().find_map(|old| match arms.get(&old.arm) {
            None => Some(format!("it has no arm `{}`", old.arm)),
            Some(new) if (&new.rules, &new.probe) != (&old.rules, &old.probe) => {
                Some(format!("the rules of `{}` have changed", old.variant))
            }
            Some(new) if new.own_policies != old.own_policies => {
                Some(format!("the players of `{}` have changed", old.arm))
            }
            Some(new) if new.games < old.games => {
                Some(format!("`{}` had {} games, not {}", old.arm, old.games, new.games))
            }
            Some(_) => None,
        })
    }
}
