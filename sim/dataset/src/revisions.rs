//! Telling apart the games that an outside program played before and after it changed.
//!
//! An arm's key cannot cover all that a program reads. So when a program is found to play differently, its arms
//! go on to their next revision, whose number ends their keys. To the rest of the folder that is an edit like
//! any other: the earlier games move aside, and come back if the run asks for their revision again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::batch_dir::BatchDir;
use crate::columns::StoredGame;
use crate::deals::Deals;
use crate::error::Error;
use crate::lock::{self, Lock};
use crate::metadata::{Kind, Piece};
use crate::parquet::BatchFile;
use crate::run::Run;

/// The games that a folder holds of some arms, in every revision, among the results or aside.
#[derive(Debug)]
pub struct Revisions<'a> {
    dir: &'a Path,
    run: &'a Run,
    /// By key without a revision, the index of each of those arms.
    arms: HashMap<&'a str, usize>,
}

/// A batch, with the revision and the arm of each of its pieces that matters.
struct Found {
    path: PathBuf,
    is_aside: bool,
    pieces: Vec<(u32, usize, Piece)>,
}

impl Run {
    /// Makes the arms at these indices ask for the games of `revision`.
    pub fn revise(&mut self, arms: &[usize], revision: u32) {
        let key = |&arm: &usize| match (split(&self.arms[arm].key).0, revision) {
            (hash, 0) => (arm, hash.to_owned()),
            (hash, _) => (arm, format!("{hash}-{revision}")),
        };
        let keys: Vec<_> = arms.iter().map(key).collect();
        self.set_keys(keys);
    }

    /// The revision that the arm at index `arm` asks for.
    pub fn revision(&self, arm: usize) -> u32 {
        split(&self.arms[arm].key).1
    }

    /// The keys of its arms, without their revisions.
    pub(crate) fn unrevised_keys(&self) -> HashSet<&str> {
        self.arms.iter().map(|arm| split(&arm.key).0).collect()
    }
}

/// A key without its revision, and the revision.
pub(crate) fn split(key: &str) -> (&str, u32) {
    let parts = key.split_once('-').and_then(|(hash, number)| Some((hash, number.parse().ok()?)));
    parts.unwrap_or((key, 0))
}

impl<'a> Revisions<'a> {
    /// Those in `dir` of the arms of `run` at these indices. The folder need not exist, nor be of that run.
    pub fn of(dir: &'a Path, run: &'a Run, arms: &[usize]) -> Revisions<'a> {
        let arms = arms.iter().map(|&arm| (split(&run.arms[arm].key).0, arm)).collect();
        Revisions { dir, run, arms }
    }

    /// Each revision that has games, and whether any of them are live. Live revisions come first, and then the newest.
    pub fn stored(&self) -> Result<Vec<(u32, bool)>, Error> {
        let (_lock, mut revisions) = (self.lock(), BTreeMap::new());
        for batch in self.batches()? {
            for (revision, ..) in batch.pieces {
                *revisions.entry(revision).or_default() |= !batch.is_aside;
            }
        }
        let mut revisions = Vec::from_iter(revisions);
        revisions.sort_by_key(|&(revision, is_live)| Reverse((is_live, revision)));
        Ok(revisions)
    }

    /// A sample of the finished games of `revision` that the run asks for, in order of deal. Given an arm and its
    /// number of such games, `choose` returns the ascending positions of those to take.
    pub fn sample(
        &self,
        revision: u32,
        choose: impl Fn(usize, u64) -> Vec<u64>,
    ) -> Result<Vec<StoredGame>, Error> {
        let (_lock, mut batches) = (self.lock(), self.batches()?);
        let mut finished = BTreeMap::<usize, Deals>::new();
        for batch in &mut batches {
            batch.pieces.retain(|&(of, ..)| of == revision);
            for (_, arm, piece) in &batch.pieces {
                let deals = piece.deals.without(&piece.failed).below(self.run.arms[*arm].games);
                finished.entry(*arm).or_default().add(&deals);
            }
        }
        let chosen = finished
            .iter()
            .map(|(&arm, deals)| (arm, at_places(deals, &choose(arm, deals.count()))));
        let (chosen, mut games): (HashMap<_, _>, _) = (chosen.collect(), Vec::new());
        for Found { path, pieces, .. } in &batches {
            if pieces.iter().all(|(_, arm, piece)| piece.deals.among(&chosen[arm]).is_empty()) {
                continue;
            }
            // A damaged batch is never used, so it need not be checked.
            let Ok(file) = BatchFile::read(path)? else { continue };
            let arms: HashMap<_, _> =
                pieces.iter().map(|(_, arm, piece)| (piece.arm.as_str(), *arm)).collect();
            let pick =
                |name: &str, deal| arms.get(name).copied().filter(|arm| chosen[arm].contains(deal));
            file.games(self.run, pick, |game| games.push(game))?;
        }
        games.retain(|game| game.result.is_ok());
        games.sort_by_key(|game| (game.deal, game.arm));
        games.dedup();
        Ok(games)
    }

    /// Keeps a starting run from moving the batches. A folder without locks has no run in it.
    fn lock(&self) -> Option<Lock> {
        self.dir.join(lock::FOLDER).is_dir().then(|| Lock::exclusive(self.dir).ok()).flatten()
    }

    fn batches(&self) -> Result<Vec<Found>, Error> {
        let place = |piece: Piece| {
            let (hash, revision) = split(&piece.key);
            Some((revision, *self.arms.get(hash)?, piece))
        };
        let mut found = Vec::new();
        for folder in
            [BatchDir::live(self.dir, Kind::Games), BatchDir::aside(self.dir, Kind::Games)]
        {
            for path in folder.contents()?.0 {
                let batch = folder.inspect(path, |_| false)?;
                let pieces = batch.pieces().iter().cloned().filter_map(place).collect();
                found.push(Found { path: batch.path, is_aside: batch.is_aside, pieces });
            }
        }
        Ok(found)
    }
}

/// The deals that are at these `places` among `deals`, counted from 0.
fn at_places(deals: &Deals, places: &[u64]) -> Deals {
    let (mut places, mut passed, mut found) = (places.iter().peekable(), 0, Deals::default());
    for range in deals.ranges() {
        let end = passed + range.end - range.start;
        while let Some(place) = places.next_if(|&&place| place < end) {
            let deal = range.start + place - passed;
            found.insert(deal..deal + 1);
        }
        passed = end;
    }
    found
}
