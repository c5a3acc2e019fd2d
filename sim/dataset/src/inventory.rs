//! What a folder holds of its run, what it lacks, and what is wrong with it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::batch_dir::{BatchDir, is_parquet};
use crate::coverage::{Coverage, Mismatch};
use crate::deals::Deals;
use crate::error::Error;
use crate::metadata::{Damage, Kind};
use crate::run::Run;
use crate::{disk, samples};

/// The stored and the missing deals of every arm, according to the batches' metadata.
#[derive(Debug)]
pub struct Inventory {
    arms: Vec<ArmInventory>,
    faults: Vec<(PathBuf, Fault)>,
    games_without_tallies: u64,
}

#[derive(Debug, Default)]
struct ArmInventory {
    /// By kind, the deals that are asked for and not stored.
    lacking: [Deals; 2],
    games: u64,
    failed: Deals,
    failed_for_good: Deals,
    /// By kind, the failed deals that are to be played and stored again.
    retried: [Deals; 2],
}

impl ArmInventory {
    /// By kind, the deals of which a run would store something.
    fn wanted(&self) -> [Deals; 2] {
        let mut wanted = self.lacking.clone();
        wanted.iter_mut().zip(&self.retried).for_each(|(wanted, retried)| wanted.add(retried));
        wanted
    }
}

/// What is wrong with one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It cannot be read.
    #[error("is damaged: {0}")]
    Damaged(Damage),
    /// It does not belong.
    #[error(transparent)]
    Mismatch(Mismatch),
    /// It lies among the batches, where other programs would read it as one, and Brink did not write it.
    #[error("is not one of Brink's files, and must be moved out")]
    Foreign,
    /// As [`Foreign`](Self::Foreign), but hidden. A run moves it aside.
    #[error("is a hidden file, which DuckDB and polars would take for results")]
    Hidden,
    /// It is one shard's sample of an outside program's games, and another shard's differs.
    #[error("shows that an outside program played differently in different shards")]
    MixedPrograms,
}

impl Inventory {
    /// Lists what `dir` holds of `run`. If it `is_thorough`, every batch is checked against its hash.
    pub(crate) fn take(dir: &Path, run: &Run, is_thorough: bool) -> Result<Inventory, Error> {
        disk::retry_if_moved(|| {
            let arms = run.arms.iter().map(|_| ArmInventory::default()).collect();
            let mut inventory = Inventory { arms, faults: Vec::new(), games_without_tallies: 0 };
            Kind::BOTH
                .into_iter()
                .try_for_each(|kind| inventory.add(dir, run, kind, is_thorough))?;
            let conflicts = samples::conflicts(dir, run)?.into_values();
            inventory.faults.extend(conflicts.map(|path| (path, Fault::MixedPrograms)));
            Ok(inventory)
        })
    }

    fn add(&mut self, dir: &Path, run: &Run, kind: Kind, is_thorough: bool) -> Result<(), Error> {
        let (folder, mut coverage) = (BatchDir::live(dir, kind), Coverage::new(run, kind));
        let (batches, others) = folder.contents()?;
        let others = others.into_iter().filter(|path| kind == Kind::Games || is_parquet(path));
        self.faults.extend(others.map(|path| (path, Fault::Foreign)));
        self.faults.extend(folder.hidden_parquet()?.into_iter().map(|path| (path, Fault::Hidden)));
        for path in batches {
            let batch = folder.inspect(path, |_| is_thorough)?;
            for piece in batch.pieces() {
                if let Some((arm, _)) = coverage.wanted(piece) {
                    self.arms[arm].failed.add(&piece.failed.below(run.wants(kind, arm)));
                    self.arms[arm].failed_for_good.add(&piece.failed_for_good);
                }
            }
            let meta = batch.meta.map_err(Fault::Damaged);
            let fault = meta.and_then(|meta| coverage.admit(&meta).map_err(Fault::Mismatch)).err();
            self.faults.extend(fault.map(|fault| (batch.path, fault)));
        }
        for (index, (arm, held)) in self.arms.iter_mut().zip(&coverage.held).enumerate() {
            arm.lacking[kind as usize] = Deals::first(run.wants(kind, index)).without(held);
            if kind == Kind::Games {
                arm.games += held.count();
            } else {
                let [games, tallies] = &arm.lacking;
                self.games_without_tallies += tallies.without(games).without(&arm.failed).count();
            }
            if kind == Kind::Tallies && run.arms[index].has_program {
                let [games, tallies] = &mut arm.lacking;
                // A program's failed games are retried, since the cause may have been fixed.
                let retried = arm.failed.without(&arm.failed_for_good);
                arm.retried = [retried.clone(), retried.among(tallies)];
                // Its finished games are never replayed just for their tallies, since they might go differently.
                *tallies = tallies.among(games);
            }
        }
        Ok(())
    }

    /// The files that should not be as they are.
    pub fn faults(&self) -> &[(PathBuf, Fault)] {
        &self.faults
    }

    /// The number of games stored.
    pub fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.games).sum()
    }

    /// The number of them that have a result and should be in the tallies, but are not.
    pub fn games_without_tallies(&self) -> u64 {
        self.games_without_tallies
    }

    /// The number of them that failed, with the arm and the deal of the first.
    pub fn failures(&self) -> Option<(u64, usize, u64)> {
        let arm = self.arms.iter().position(|arm| !arm.failed.is_empty())?;
        let count = self.arms.iter().map(|arm| arm.failed.count()).sum();
        Some((count, arm, self.arms[arm].failed.span().start))
    }

    /// The deals of an arm that have no row.
    pub fn missing(&self, arm: usize) -> Vec<Range<u64>> {
        self.arms[arm].lacking[0].ranges().collect()
    }

    /// Those that have a row, and must be played again for their tallies.
    pub fn untallied(&self, arm: usize) -> Vec<Range<u64>> {
        let [games, tallies] = &self.arms[arm].lacking;
        tallies.without(games).ranges().collect()
    }

    /// The deals of an arm that failed and are to be played again. Only an arm with an outside program has any.
    pub fn to_retry(&self, arm: usize) -> Vec<Range<u64>> {
        self.retried(arm).ranges().collect()
    }

    pub(crate) fn retried(&self, arm: usize) -> &Deals {
        &self.arms[arm].retried[Kind::Games as usize]
    }

    pub(crate) fn has_retries(&self) -> bool {
        (0..self.arms.len()).any(|arm| !self.retried(arm).is_empty())
    }

    /// For each arm, the deals to play, in order. Within one range, all lack their rows, their tallies, or both.
    pub fn to_play(&self) -> Vec<Vec<Range<u64>>> {
        let ranges = |arm: &ArmInventory| {
            let [games, tallies] = &arm.wanted();
            let games_alone = games.without(tallies);
            let sets = [games.without(&games_alone), games_alone, tallies.without(games)];
            let mut ranges: Vec<_> = sets.iter().flat_map(Deals::ranges).collect();
            ranges.sort_by_key(|range| range.start);
            ranges
        };
        self.arms.iter().map(ranges).collect()
    }

    /// Whether every game is stored, if only as one that failed.
    pub fn is_complete(&self) -> bool {
        self.arms.iter().flat_map(|arm| &arm.lacking).all(Deals::is_empty)
    }

    pub(crate) fn lacks(&self, kind: Kind, arm: usize, deal: u64) -> bool {
        let ArmInventory { lacking, retried, .. } = &self.arms[arm];
        lacking[kind as usize].contains(deal) || retried[kind as usize].contains(deal)
    }
}
