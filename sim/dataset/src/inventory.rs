//! Which of a run's games a folder holds, which are missing, and which files are faulty.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use crate::batch_dir::BatchDir;
use crate::coverage::Coverage;
use crate::metadata::Kind;
use crate::{Deals, Error, Fault, Results, Run, disk, samples};

/// The stored and the missing deals of every arm, according to the batches' metadata.
#[derive(Debug, Default)]
pub struct Inventory {
    /// In the order of the run's arms.
    pub arms: Vec<ArmInventory>,
    /// Each faulty file, with its fault.
    pub faults: Vec<(PathBuf, Fault)>,
    /// The number of games stored.
    pub games: u64,
    /// The number of stored games that have a result and should be in the tallies, but are not.
    pub games_without_tallies: u64,
}

/// What there is left to play of one arm.
#[derive(Clone, Debug, Default)]
pub struct ArmInventory {
    /// The deals that have no row.
    pub missing: Deals,
    /// The deals that have a row, but must be played again because their tallies are missing.
    pub untallied: Deals,
    /// The deals that failed and are to be played again. Only an arm with an outside program has any.
    pub retried: Deals,
    /// The deals among `missing`, `untallied` and `retried` whose tallies are to be stored.
    pub(crate) to_tally: Deals,
    failed: Deals,
    /// The failed deals that are never retried. See [`crate::retry::has_failed_for_good`].
    failed_for_good: Deals,
}

impl ArmInventory {
    /// The deals to play, in order. All the deals in one range lack the same thing: their rows, their tallies, or both.
    pub(crate) fn to_play(&self) -> Vec<Range<u64>> {
        let (mut rows, tallies) = (self.missing.clone(), &self.to_tally);
        rows.add(&self.retried);
        let sets = [rows.among(tallies), rows.without(tallies), tallies.without(&rows)];
        let mut ranges: Vec<_> = sets.iter().flat_map(Deals::ranges).collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }
}

impl Inventory {
    /// Lists what a folder holds of its run. If it `is_thorough`, every batch is checked against its hash.
    pub(crate) fn take(results: &Results, is_thorough: bool) -> Result<Inventory, Error> {
        let Results { dir, run } = results;
        disk::retry_if_moved(|| {
            let arms = vec![ArmInventory::default(); run.arms.len()];
            let mut inventory = Inventory { arms, ..Inventory::default() };
            let games = inventory.scan(results, Kind::Games, is_thorough)?;
            let tallies = inventory.scan(results, Kind::Tallies, is_thorough)?;
            for (index, arm) in inventory.arms.iter_mut().enumerate() {
                arm.missing = Deals::first(run.wants(Kind::Games, index)).without(&games[index]);
                arm.to_tally =
                    Deals::first(run.wants(Kind::Tallies, index)).without(&tallies[index]);
                let untallied = arm.to_tally.without(&arm.missing);
                inventory.games += games[index].count();
                inventory.games_without_tallies += untallied.without(&arm.failed).count();
                if run.arms[index].has_program {
                    // A program's failed games are retried, since the cause may have been fixed.
                    arm.retried = arm.failed.without(&arm.failed_for_good);
                    // Its other games are never replayed just for their tallies, since they might go differently.
                    arm.to_tally = arm.to_tally.without(&untallied.without(&arm.retried));
                } else {
                    arm.untallied = untallied;
                }
            }
            let conflicts = samples::conflicts(dir, run)?.into_values();
            inventory.faults.extend(conflicts.map(|path| (path, Fault::MixedPrograms)));
            Ok(inventory)
        })
    }

    /// Notes the faulty files and the failed games among the batches of one kind. Gives each arm's stored deals.
    fn scan(
        &mut self,
        results: &Results,
        kind: Kind,
        is_thorough: bool,
    ) -> Result<Vec<Deals>, Error> {
        let folder = BatchDir::live(&results.dir, kind);
        let (contents, mut coverage) = (folder.list()?, Coverage::new(&results.run, kind));
        self.faults.extend(contents.foreign.into_iter().map(|path| (path, Fault::Foreign)));
        self.faults.extend(contents.hidden.into_iter().map(|path| (path, Fault::Hidden)));
        for path in contents.batches {
            let mut batch = folder.peek(path)?;
            if is_thorough {
                batch.verify()?;
            }
            for piece in batch.pieces() {
                if let Some((arm, wanted)) = coverage.wanted(piece) {
                    self.arms[arm].failed.add(&piece.failed.among(&wanted));
                    self.arms[arm].failed_for_good.add(&piece.failed_for_good);
                }
            }
            let fault = batch.meta.and_then(|meta| coverage.admit(&meta)).err();
            self.faults.extend(fault.map(|fault| (batch.path, fault)));
        }
        Ok(coverage.held)
    }

    /// The number of stored games that failed, with the arm and the deal of the first.
    pub fn failures(&self) -> Option<(u64, usize, u64)> {
        let arm = self.arms.iter().position(|arm| !arm.failed.is_empty())?;
        let count = self.arms.iter().map(|arm| arm.failed.count()).sum();
        Some((count, arm, self.arms[arm].failed.span().start))
    }

    pub(crate) fn has_retries(&self) -> bool {
        self.arms.iter().any(|arm| !arm.retried.is_empty())
    }

    /// Whether every planned game is stored. A failed game counts as stored.
    pub fn is_complete(&self) -> bool {
        self.arms.iter().all(|arm| arm.missing.is_empty() && arm.untallied.is_empty())
    }

    /// The numbers of the shards of `run` that have games to play.
    pub fn unfinished_shards(&self, run: &Run) -> BTreeSet<u32> {
        let mut shards = BTreeSet::new();
        for (arm, split) in self.arms.iter().zip(run.splits()) {
            shards.extend(arm.to_play().into_iter().flat_map(|deals| split.shards_of(deals)));
        }
        shards
    }
}
