//! `race.json`: how far the race of `brink balance` has come, so that it can go on, and be reported.

use std::path::Path;

use brink_kernel::name_key;
use brink_study::record::Candidate;
use serde::{Deserialize, Serialize};

use crate::{Error, MoveNotice, Results, disk, move_aside};

const FILE_NAME: &str = "race.json";

/// Candidate changes of rules, of which the less even half drops out after each round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Race {
    /// A hash of all that decides its course.
    pub key: String,
    /// The number of rounds that are over.
    pub rounds: u32,
    /// Every candidate.
    pub entrants: Vec<Entrant>,
    /// Once it is over, a hash of the study in which its finalists are confirmed.
    finals: Option<String>,
}

/// One candidate's part in a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// The change.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// Whether it is still in the race.
    pub is_racing: bool,
    /// The rounds that it has played.
    pub rounds: u32,
    /// The games that it has finished.
    pub games: u64,
    /// Each side's points in those games, in millionths, with the luck taken out.
    pub points: Vec<u64>,
}

impl Race {
    /// Whether a race has been begun in `dir`.
    pub fn is_in(dir: &Path) -> bool {
        dir.join(FILE_NAME).exists()
    }

    /// The race with this `key` as it was last stored in `dir`, if it was.
    pub fn stored(dir: &Path, key: &str) -> Result<Option<Race>, Error> {
        Ok(read(dir)?.filter(|race| race.key == key))
    }

    /// Starts a race in `dir`. Any file that has the name of its record is moved aside.
    pub fn start(
        dir: &Path,
        key: String,
        candidates: impl Iterator<Item = Candidate>,
    ) -> Result<(Race, Option<MoveNotice>), Error> {
        let in_the_way = disk::is_taken(&dir.join(FILE_NAME)).then(|| FILE_NAME.to_owned());
        let moved =
            move_aside(dir, in_the_way.into_iter().collect(), "it is not the record of this race")?;
        let enter = |candidate| Entrant {
            candidate,
            is_racing: true,
            rounds: 0,
            games: 0,
            points: Vec::new(),
        };
        Ok((Race { key, entrants: candidates.map(enter).collect(), ..Race::default() }, moved))
    }

    /// Whether its finalists are known.
    pub fn is_over(&self) -> bool {
        self.finals.is_some()
    }

    /// Ends the race. `finals` is the text of the study that confirms its finalists.
    pub fn end(&mut self, finals: &str) {
        self.finals = Some(hash(finals));
    }

    /// Stores it in `dir`.
    pub fn write(&self, dir: &Path) -> Result<(), Error> {
        let json = serde_json::to_string_pretty(self).expect("a race is plain data") + "\n";
        disk::write(dir, &dir.join(FILE_NAME), json.as_bytes())
    }
}

impl Results {
    /// The race whose finalists this folder's study confirms, if it is such a study.
    pub fn race(&self) -> Result<Option<Race>, Error> {
        Ok(read(self.dir())?.filter(|race| race.finals == Some(hash(&self.run().study.text))))
    }
}

fn read(dir: &Path) -> Result<Option<Race>, Error> {
    let json = disk::read_if_present(&dir.join(FILE_NAME))?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
}

fn hash(text: &str) -> String {
    format!("{:016x}", name_key(text))
}
