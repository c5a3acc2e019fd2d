//! Reconciling a folder with a run: unwanted batches move to `aside/`, and wanted ones come back.
//!
//! After every step the batches in `games/` and `tallies/` fit the `run.json` beside them, and no game is lost.

use std::path::Path;

use brink_kernel::Shard;

use crate::aside::MovedFiles;
use crate::batch_dir::{BatchDir, StoredBatch, has_own_name};
use crate::coverage::{self, Coverage, Subset};
use crate::deals::Deals;
use crate::error::Error;
use crate::metadata::{BatchMetadata, Kind};
use crate::run::Run;
use crate::{batch, disk, report_files};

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
    pub moved: Vec<MovedFiles>,
}

/// The batches of one kind, and what is to become of them.
struct Triage<'a> {
    kind: Kind,
    coverage: Coverage<'a>,
    batches: Vec<(StoredBatch, Destination)>,
}

enum Destination {
    /// It belongs among the results as it is.
    Live,
    /// It belongs in `aside/`, and these subsets of it are copied into a live batch.
    Aside(Vec<Subset>),
}

/// Reconciles `dir` with `run`, while no other process is using it. Batches come back from `aside/` only if it
/// `restores`. Batches that hold none of `shard`'s deals are not checked against their hashes.
pub(crate) fn reconcile(
    dir: &Path,
    run: &Run,
    shard: Shard,
    restores: bool,
) -> Result<Reconciliation, Error> {
    let sort = |kind| Triage::of(dir, run, kind, shard, restores);
    let mut triage = [sort(Kind::Games)?, sort(Kind::Tallies)?];
    let mut reconciliation =
        Reconciliation { damaged: triage.iter().map(Triage::damaged).sum(), ..triage[0].count() };
    let is_recorded = Run::read(dir)?.as_ref() == Some(run);
    if !is_recorded || !triage.iter().all(Triage::is_settled) {
        reconciliation.moved.extend(report_files::delete(dir)?);
    }
    triage.iter_mut().try_for_each(|triage| triage.set_aside(dir))?;
    if !is_recorded {
        run.write(dir)?;
    }
    triage.iter_mut().try_for_each(|triage| triage.restore(dir, run))?;
    if shard == Shard::WHOLE {
        triage.iter().try_for_each(Triage::prune)?;
    }
    Ok(reconciliation)
}

impl<'a> Triage<'a> {
    fn of(
        dir: &Path,
        run: &'a Run,
        kind: Kind,
        shard: Shard,
        restores: bool,
    ) -> Result<Triage<'a>, Error> {
        let (mut coverage, mut batches) = (Coverage::new(run, kind), Vec::new());
        let splits = run.splits();
        let aside = restores.then_some(BatchDir::aside(dir, kind));
        for folder in [BatchDir::live(dir, kind)].into_iter().chain(aside) {
            let has_part = |arm: usize, deals: Deals| {
                deals.ranges().any(|of| splits[arm].parts(shard, of).next().is_some())
            };
            let matters = |meta: &BatchMetadata| {
                let moves = folder.is_aside || !coverage.fits(meta);
                let mut wanted = meta.pieces.iter().filter_map(|piece| coverage.wanted(piece));
                moves && !folder.is_aside
                    || wanted.any(|(arm, deals)| moves || has_part(arm, deals))
            };
            for path in folder.paths()? {
                batches.push(folder.inspect(path, matters)?);
            }
        }
        let subsets = coverage.select_from(&batches);
        let decide = |(batch, subsets): (StoredBatch, Vec<Subset>)| {
            let is_whole = |meta| coverage.fits(meta) && coverage::size(&subsets) == meta.games();
            // A file that the user has renamed stays in `aside/`, and its games are copied out of it.
            let may_move = !batch.is_aside || has_own_name(&batch.path);
            let is_live = may_move && batch.meta.as_ref().is_ok_and(is_whole);
            (batch, if is_live { Destination::Live } else { Destination::Aside(subsets) })
        };
        let batches = batches.into_iter().zip(subsets).map(decide).collect();
        Ok(Triage { kind, coverage, batches })
    }

    fn is_settled(&self) -> bool {
        self.batches.iter().all(|(batch, destination)| match destination {
            Destination::Live => !batch.is_aside,
            Destination::Aside(subsets) => batch.is_aside && subsets.is_empty(),
        })
    }

    fn damaged(&self) -> u64 {
        self.batches.iter().filter(|(batch, _)| !batch.is_aside && batch.meta.is_err()).count()
            as u64
    }

    fn count(&self) -> Reconciliation {
        let (mut reconciliation, mut found) =
            (Reconciliation::default(), vec![Deals::default(); self.coverage.held.len()]);
        let live = self.batches.iter().filter(|(batch, _)| !batch.is_aside);
        for piece in live.flat_map(|(batch, _)| batch.pieces()) {
            reconciliation.set_aside += piece.deals.count();
            if let Some((arm, wanted)) = self.coverage.wanted(piece) {
                reconciliation.set_aside -= wanted.count();
                reconciliation.doubled += wanted.count() - wanted.without(&found[arm]).count();
                found[arm].add(&wanted);
            }
        }
        let held = self.coverage.held.iter().zip(&found);
        Reconciliation {
            restored: held.map(|(held, found)| held.without(found).count()).sum(),
            ..reconciliation
        }
    }

    fn set_aside(&mut self, dir: &Path) -> Result<(), Error> {
        for (batch, destination) in &mut self.batches {
            if matches!(destination, Destination::Aside(_)) && !batch.is_aside {
                BatchDir::aside(dir, self.kind).take(batch)?;
            }
        }
        Ok(())
    }

    fn restore(&mut self, dir: &Path, run: &Run) -> Result<(), Error> {
        for (batch, destination) in &mut self.batches {
            match destination {
                Destination::Live if batch.is_aside => {
                    BatchDir::live(dir, self.kind).take(batch)?
                }
                Destination::Aside(subsets) if !subsets.is_empty() => {
                    batch::copy(dir, run, &batch.path, subsets, None)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Deletes the batches aside whose every game is among the results, so that edits do not pile up copies.
    fn prune(&self) -> Result<(), Error> {
        for (batch, _) in &self.batches {
            let is_spare = batch.meta.as_ref().is_ok_and(|meta| self.coverage.covers(meta));
            if batch.is_aside && is_spare && has_own_name(&batch.path) {
                disk::delete(&batch.path)?;
            }
        }
        Ok(())
    }
}
