//! Making a folder hold just what a run asks for, with the rest set aside.
//!
//! After every step the batches in `games/` and `tallies/` fit the `run.json` beside them, and no game is lost.

use std::path::Path;

use brink_kernel::Shard;

use crate::aside::MovedFiles;
use crate::claim::{self, Claim, Share};
use crate::deals::Deals;
use crate::error::Error;
use crate::label::{Kind, Label};
use crate::run::Run;
use crate::shelf::{Filed, Shelf, has_own_name};
use crate::{batch, disk, report_files};

/// What became of the games and the other files that a folder held.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tidied {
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
struct Sorted<'a> {
    kind: Kind,
    claim: Claim<'a>,
    batches: Vec<(Filed, Fate)>,
}

enum Fate {
    /// It belongs among the results as it is.
    Live,
    /// It belongs aside, and these shares of it are copied to the results.
    Aside(Vec<Share>),
}

/// Tidies `dir` for `run`, which has it alone. Batches that `shard` has no part in are taken on trust.
pub(crate) fn tidy(dir: &Path, run: &Run, shard: Shard, restores: bool) -> Result<Tidied, Error> {
    let sort = |kind| Sorted::of(dir, run, kind, shard, restores);
    let mut sorted = [sort(Kind::Games)?, sort(Kind::Tallies)?];
    let mut tidied =
        Tidied { damaged: sorted.iter().map(Sorted::damaged).sum(), ..sorted[0].count() };
    let is_recorded = Run::read(dir)?.as_ref() == Some(run);
    if !is_recorded || !sorted.iter().all(Sorted::is_settled) {
        tidied.moved.extend(report_files::delete(dir)?);
    }
    sorted.iter_mut().try_for_each(|sorted| sorted.set_aside(dir))?;
    if !is_recorded {
        run.write(dir)?;
    }
    sorted.iter_mut().try_for_each(|sorted| sorted.restore(dir, run))?;
    if shard == Shard::WHOLE {
        sorted.iter().try_for_each(Sorted::prune)?;
    }
    Ok(tidied)
}

impl<'a> Sorted<'a> {
    fn of(
        dir: &Path,
        run: &'a Run,
        kind: Kind,
        shard: Shard,
        restores: bool,
    ) -> Result<Sorted<'a>, Error> {
        let (mut claim, mut batches) = (Claim::new(run, kind), Vec::new());
        let splits = run.splits();
        let aside = restores.then_some(Shelf::aside(dir, kind));
        for shelf in [Shelf::live(dir, kind)].into_iter().chain(aside) {
            let has_part = |arm: usize, deals: Deals| {
                deals.ranges().any(|of| splits[arm].parts(shard, of).next().is_some())
            };
            let matters = |label: &Label| {
                let moves = shelf.is_aside || !claim.fits(label);
                let mut wanted = label.pieces.iter().filter_map(|piece| claim.wanted(piece));
                moves && !shelf.is_aside || wanted.any(|(arm, deals)| moves || has_part(arm, deals))
            };
            for path in shelf.paths()? {
                batches.push(shelf.filed(path, matters)?);
            }
        }
        let shares = claim.share_out(&batches);
        let decide = |(batch, shares): (Filed, Vec<Share>)| {
            let is_whole = |label| claim.fits(label) && claim::size(&shares) == label.games();
            // Somebody's own copy stays aside, and is copied from.
            let may_move = !batch.is_aside || has_own_name(&batch.path);
            let is_live = may_move && batch.label.as_ref().is_ok_and(is_whole);
            (batch, if is_live { Fate::Live } else { Fate::Aside(shares) })
        };
        let batches = batches.into_iter().zip(shares).map(decide).collect();
        Ok(Sorted { kind, claim, batches })
    }

    fn is_settled(&self) -> bool {
        self.batches.iter().all(|(batch, fate)| match fate {
            Fate::Live => !batch.is_aside,
            Fate::Aside(shares) => batch.is_aside && shares.is_empty(),
        })
    }

    fn damaged(&self) -> u64 {
        self.batches.iter().filter(|(batch, _)| !batch.is_aside && batch.label.is_err()).count()
            as u64
    }

    fn count(&self) -> Tidied {
        let (mut tidied, mut found) =
            (Tidied::default(), vec![Deals::default(); self.claim.held.len()]);
        let live = self.batches.iter().filter(|(batch, _)| !batch.is_aside);
        for piece in live.flat_map(|(batch, _)| &batch.label).flat_map(|label| &label.pieces) {
            tidied.set_aside += piece.deals.count();
            if let Some((arm, wanted)) = self.claim.wanted(piece) {
                tidied.set_aside -= wanted.count();
                tidied.doubled += wanted.count() - wanted.without(&found[arm]).count();
                found[arm].add(&wanted);
            }
        }
        let held = self.claim.held.iter().zip(&found);
        Tidied { restored: held.map(|(held, found)| held.without(found).count()).sum(), ..tidied }
    }

    fn set_aside(&mut self, dir: &Path) -> Result<(), Error> {
        for (batch, fate) in &mut self.batches {
            if matches!(fate, Fate::Aside(_)) && !batch.is_aside {
                Shelf::aside(dir, self.kind).take(batch)?;
            }
        }
        Ok(())
    }

    fn restore(&mut self, dir: &Path, run: &Run) -> Result<(), Error> {
        for (batch, fate) in &mut self.batches {
            match fate {
                Fate::Live if batch.is_aside => Shelf::live(dir, self.kind).take(batch)?,
                Fate::Aside(shares) if !shares.is_empty() => {
                    batch::copy(dir, run, &batch.path, shares, None)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Deletes the batches aside whose every game is among the results, so that edits do not pile up copies.
    fn prune(&self) -> Result<(), Error> {
        for (batch, _) in &self.batches {
            let is_spare = batch.label.as_ref().is_ok_and(|label| self.claim.covers(label));
            if batch.is_aside && is_spare && has_own_name(&batch.path) {
                disk::delete(&batch.path)?;
            }
        }
        Ok(())
    }
}
