//! Telling apart the games that an outside program played before and after it changed.
//!
//! An arm's key cannot cover all that a program reads. So when a program is found to play differently, its arms get a
//! new *revision*: a number at the end of their keys. The rest of the crate treats that like any edit of the study: the
//! earlier games move aside, and come back if the run asks for their revision again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use crate::batch_dir::{BatchDir, StoredBatch};
use crate::columns::{self, Selection};
use crate::lock::{self, Lock};
use crate::metadata::{ArmDeals, Kind};
use crate::parquet::BatchFile;
use crate::{Deals, Error, Run, StoredGame};

impl Run {
    /// Makes the arms at these indices ask for the games of `revision`.
    pub fn revise(&mut self, arms: &[usize], revision: u32) {
        for &arm in arms {
            let hash = split(&self.arms[arm].key).0.to_owned();
            self.arms[arm].key = if revision == 0 { hash } else { format!("{hash}-{revision}") };
        }
        self.id = crate::run::id(&self.study, &self.arms);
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

/// The stored games of some arms, in every revision, whether in `games/` or in `aside/`.
pub struct Revisions<'a> {
    run: &'a Run,
    /// Maps each of those arms' keys, without its revision, to the arm's index.
    arms: HashMap<&'a str, usize>,
    batches: Vec<StoredBatch>,
    /// Keeps a starting run from moving the batches. A folder without locks has no run in it.
    _lock: Option<Lock>,
}

impl<'a> Revisions<'a> {
    /// Finds the games in `dir` of the arms of `run` at these indices. The folder need not exist, and may hold another
    /// run. No run can start there until the result is dropped.
    pub fn read(dir: &Path, run: &'a Run, arms: &[usize]) -> Result<Revisions<'a>, Error> {
        let _lock = dir.join(lock::FOLDER).is_dir().then(|| Lock::exclusive(dir).ok()).flatten();
        let arms = arms.iter().map(|&arm| (split(&run.arms[arm].key).0, arm)).collect();
        let mut batches = Vec::new();
        for folder in [BatchDir::live(dir, Kind::Games), BatchDir::aside(dir, Kind::Games)] {
            for path in folder.list()?.batches {
                batches.push(folder.peek(path)?);
            }
        }
        Ok(Revisions { run, arms, batches, _lock })
    }

    /// Each revision that has games, and whether any of them are live (not in `aside/`). Live revisions come first, and
    /// then the newest.
    pub fn stored(self) -> Vec<(u32, bool)> {
        let mut revisions = BTreeMap::new();
        for batch in &self.batches {
            for (revision, ..) in batch.pieces().iter().filter_map(|piece| self.identify(piece)) {
                *revisions.entry(revision).or_default() |= !batch.is_aside;
            }
        }
        let mut revisions = Vec::from_iter(revisions);
        revisions.sort_by_key(|&(revision, is_live)| Reverse((is_live, revision)));
        revisions
    }

    /// A sample of the finished games of `revision` that the run asks for, in order of deal. Given an arm and its
    /// number of such games, `choose` returns the ascending positions of those to take.
    pub fn sample(
        self,
        revision: u32,
        choose: impl Fn(usize, u64) -> Vec<u64>,
    ) -> Result<Vec<StoredGame>, Error> {
        let arm_of = |piece| self.identify(piece).filter(|of| of.0 == revision).map(|of| of.1);
        let mut chosen = HashMap::<usize, Deals>::new();
        for piece in self.batches.iter().flat_map(StoredBatch::pieces) {
            let Some(arm) = arm_of(piece) else { continue };
            let finished = piece.deals.without(&piece.failed).below(self.run.arms[arm].games);
            chosen.entry(arm).or_default().add(&finished);
        }
        for (&arm, deals) in &mut chosen {
            *deals = at_places(deals, &choose(arm, deals.count()));
        }
        let mut games = Vec::new();
        for batch in &self.batches {
            let mut selected = Selection::new();
            for piece in batch.pieces() {
                let Some(arm) = arm_of(piece) else { continue };
                selected.insert(piece.arm.clone(), (arm, piece.deals.among(&chosen[&arm])));
            }
            // A damaged batch is never used, so it need not be checked.
            if crate::coverage::size(&selected) > 0
                && let Ok(file) = BatchFile::read(&batch.path)?
            {
                games.extend(columns::read(&file, self.run, &selected)?);
            }
        }
        games.retain(|game| game.result.is_ok());
        games.sort_by_key(|game| (game.deal, game.arm));
        games.dedup();
        Ok(games)
    }

    /// The revision and the arm of a piece, if it is of one of these arms.
    fn identify(&self, piece: &ArmDeals) -> Option<(u32, usize)> {
        let (hash, revision) = split(&piece.key);
        Some((revision, *self.arms.get(hash)?))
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
