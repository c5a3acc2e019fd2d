//! Reconciling a folder with a run: unwanted batches move to `aside/`, and wanted ones come back.
//!
//! After every step the batches in `games/` and `tallies/` fit the `run.json` beside them, and no game is lost.

use brink_kernel::Shard;

use crate::batch_dir::{BatchDir, StoredBatch, has_own_name};
use crate::columns::Selection;
use crate::coverage::{self, Coverage};
use crate::metadata::Kind;
use crate::{Deals, Error, MoveNotice, Results, Run, batch, disk, report_files};

/// What became of the games and the other files that a folder held.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reconciliation {
    /// Games that the run does not ask for, which were moved aside.
    pub set_aside: u64,
    /// Games that were aside, and came back.
    pub restored: u64,
    /// Second copies of games, which were taken out.
    pub doubled: u64,
    /// Files that could not be read as batches, which were moved aside.
    pub damaged: u64,
    /// Files other than batches that were moved aside.
    pub moved: Vec<MoveNotice>,
}

/// What is to become of one batch.
struct Decision {
    kind: Kind,
    batch: StoredBatch,
    /// Whether the batch belongs in `games/` or `tallies/` as it is. If not, it belongs in `aside/`.
    is_wanted: bool,
    /// The deals to copy from this batch into a new one in `games/` or `tallies/`.
    copied: Selection,
    /// Whether all the batch's deals will end up in `games/` or `tallies/`. If so, a copy in `aside/` is redundant.
    is_covered: bool,
}

impl Reconciliation {
    /// Reconciles a folder with its run, while no other process is using it. Batches come back from `aside/` only if
    /// `restores` is true. Batches that hold none of `shard`'s deals are not checked against their hashes.
    pub(crate) fn of(results: &Results, shard: Shard, restores: bool) -> Result<Self, Error> {
        let Results { dir, run } = results;
        let (mut done, mut decisions) = (Reconciliation::default(), Vec::new());
        for kind in Kind::BOTH {
            let mut batches = BatchDir::live(dir, kind).batches()?;
            if restores {
                batches.extend(BatchDir::aside(dir, kind).batches()?);
            }
            verify(run, kind, shard, &mut batches)?;
            decisions.extend(done.decide(run, kind, batches));
        }

        let is_recorded = Run::read(dir)?.as_ref() == Some(run);
        let is_settled = |of: &Decision| of.is_wanted != of.batch.is_aside && of.copied.is_empty();
        if !is_recorded || !decisions.iter().all(is_settled) {
            done.moved.extend(report_files::delete(dir)?);
        }
        for Decision { kind, batch, is_wanted, .. } in &mut decisions {
            if !*is_wanted && !batch.is_aside {
                BatchDir::aside(dir, *kind).take(batch)?;
            }
        }
        if !is_recorded {
            run.write(dir)?;
        }
        for Decision { kind, batch, is_wanted, copied, .. } in &mut decisions {
            if *is_wanted && batch.is_aside {
                BatchDir::live(dir, *kind).take(batch)?;
            } else if !copied.is_empty() {
                batch::copy(results, &batch.path, copied, None)?;
            }
        }
        // Spare copies are deleted, so that edits do not pile them up.
        for Decision { batch, is_covered, .. } in decisions {
            if shard == Shard::WHOLE && batch.is_aside && is_covered && has_own_name(&batch.path) {
                disk::delete(&batch.path)?;
            }
        }
        Ok(done)
    }

    /// Decides what becomes of each of the `batches` of one kind, and counts what that will change.
    fn decide(&mut self, run: &Run, kind: Kind, batches: Vec<StoredBatch>) -> Vec<Decision> {
        let mut coverage = Coverage::new(run, kind);
        let selections = coverage.select_from(&batches);
        let live = || batches.iter().filter(|batch| !batch.is_aside);
        self.damaged += live().filter(|batch| batch.meta.is_err()).count() as u64;
        if kind == Kind::Games {
            let mut found = vec![Deals::default(); run.arms.len()];
            for piece in live().flat_map(StoredBatch::pieces) {
                self.set_aside += piece.deals.count();
                if let Some((arm, wanted)) = coverage.wanted(piece) {
                    self.set_aside -= wanted.count();
                    self.doubled += wanted.among(&found[arm]).count();
                    found[arm].add(&wanted);
                }
            }
            let arms = coverage.held.iter().zip(&found);
            self.restored = arms.map(|(held, found)| held.without(found).count()).sum();
        }
        let decide = |(batch, selected): (StoredBatch, Selection)| {
            let is_whole = |meta| coverage.fits(meta) && coverage::size(&selected) == meta.games();
            // A file that the user has renamed stays in `aside/`, and its games are copied out of it.
            let may_move = !batch.is_aside || has_own_name(&batch.path);
            let is_wanted = may_move && batch.meta.as_ref().is_ok_and(is_whole);
            let is_covered = batch.meta.as_ref().is_ok_and(|meta| coverage.covers(meta));
            let copied = if is_wanted { Selection::new() } else { selected };
            Decision { kind, batch, is_wanted, copied, is_covered }
        };
        batches.into_iter().zip(selections).map(decide).collect()
    }
}

/// Checks the hash of each batch that may move into or out of `aside/`, or that has deals of `shard`.
fn verify(run: &Run, kind: Kind, shard: Shard, batches: &mut [StoredBatch]) -> Result<(), Error> {
    let (coverage, splits) = (Coverage::new(run, kind), run.splits());
    for batch in batches {
        let Ok(meta) = &batch.meta else { continue };
        let mut wanted = meta.pieces.iter().filter_map(|piece| coverage.wanted(piece));
        let is_in_shard = |(arm, deals): (usize, Deals)| {
            deals.ranges().any(|deals| splits[arm].parts(shard, deals).next().is_some())
        };
        let matters = match batch.is_aside {
            true => wanted.count() > 0,
            false => !coverage.fits(meta) || wanted.any(is_in_shard),
        };
        if matters {
            batch.verify()?;
        }
    }
    Ok(())
}
