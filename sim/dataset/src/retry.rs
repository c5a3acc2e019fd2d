//! Replacing the rows of failed games with those of another try.
//!
//! A new row takes the old one's place in the same file, which is replaced whole. So no deal is ever stored twice,
//! and none goes missing: a report counts a game as failed until it has a result.

use std::collections::{BTreeMap, HashMap};

use crate::batch_dir::BatchDir;
use crate::columns::Selection;
use crate::coverage::{self, Coverage};
use crate::lock::Lock;
use crate::metadata::{ArmDeals, Kind};
use crate::parquet::BatchFile;
use crate::{Error, Inventory, Results, Run, StoredGame, StoredSum, batch, columns, disk, tallies};

/// Whether `game` is never to be retried, because a program with a `version` failed it by its own play. Such a program
/// may play differently on each try. If it tends to fail when it is losing, retries would then inflate its score.
pub(crate) fn has_failed_for_good(run: &Run, game: &StoredGame) -> bool {
    run.arms[game.arm].has_version
        && game.result.as_ref().is_err_and(|failure| !is_from_outside_the_game(failure))
}

/// Whether a row's `failure` says that a program could not start, ended before its first answer, or timed out.
fn is_from_outside_the_game(failure: &str) -> bool {
    let of_policy = failure.strip_prefix("the policy `").and_then(|rest| rest.split_once("` "));
    // What follows a semicolon is the program's standard error.
    let cause = of_policy.and_then(|(_, rest)| rest.split(';').next()).unwrap_or_default();
    let opens_with = |openings: [&str; 2]| openings.iter().any(|words| cause.starts_with(words));
    opens_with(["could not start", "gave no answer"])
        || opens_with(["ended without answering", "closed its output"])
            && !cause.ends_with("in the middle of the game")
}

/// The games that have been played again and not yet stored, by arm and deal.
pub(crate) type Retries = BTreeMap<(usize, u64), StoredGame>;

/// Stores each of the `retries` in place of its failed row.
pub(crate) fn replace_rows(results: &Results, retries: &Retries) -> Result<(), Error> {
    if retries.is_empty() {
        return Ok(());
    }
    let Results { dir, run } = results;
    // Another shard may have failed games in the same file.
    let (_lock, coverage) = (Lock::exclusive(dir)?, Coverage::new(run, Kind::Games));
    let is_replaced = |piece: &ArmDeals| {
        let Some((arm, _)) = coverage.wanted(piece) else { return false };
        piece.failed.ranges().any(|of| retries.range((arm, of.start)..(arm, of.end)).count() > 0)
    };
    for batch in BatchDir::live(dir, Kind::Games).batches()? {
        if batch.meta.is_ok_and(|of| coverage.fits(&of) && of.pieces.iter().any(is_replaced)) {
            let old = columns::read(&BatchFile::open(&batch.path)?, run, &run.select_all())?;
            let newest =
                |old: StoredGame| retries.get(&(old.arm, old.deal)).cloned().unwrap_or(old);
            let mut games: Vec<_> = old.into_iter().map(newest).collect();
            batch::store_games(results, &mut games, &mut Some(batch.path))?;
        }
    }
    Ok(())
}

/// Removes the deals that will be retried from the metadata of tallies. Release 0.1 listed a program's failed deals
/// as tallied, although they add nothing to the sums.
pub(crate) fn uncount_failures(results: &Results, inventory: &Inventory) -> Result<(), Error> {
    let coverage = Coverage::new(&results.run, Kind::Tallies);
    for batch in BatchDir::live(&results.dir, Kind::Tallies).batches()? {
        let Some(meta) = batch.meta.ok().filter(|meta| coverage.fits(meta)) else { continue };
        let entry = |piece: &ArmDeals| Some((piece.arm.clone(), coverage.wanted(piece)?));
        let mut kept: Selection = meta.pieces.iter().filter_map(entry).collect();
        if kept.values().all(|(arm, deals)| deals.among(&inventory.arms[*arm].retried).is_empty()) {
            continue;
        }
        // If a run was killed after saving a retried game's tallies but before its row, the sums include it.
        let (frame, mut counted) = (BatchFile::open(&batch.path)?.frame(None)?, HashMap::new());
        let count = |sum: StoredSum| {
            counted.extend((sum.tally == StoredSum::GAMES).then_some((sum.arm, sum.value)));
        };
        tallies::decode(&frame, &kept, count).map_err(|why| Error::damaged(&batch.path, why))?;
        for (arm, deals) in kept.values_mut() {
            let finished = deals.without(&inventory.arms[*arm].retried);
            if counted.get(arm) == Some(&finished.count().cast_signed()) {
                *deals = finished;
            }
        }
        kept.retain(|_, (_, deals)| !deals.is_empty());
        match coverage::size(&kept) {
            size if size == meta.games() => {}
            0 => disk::delete(&batch.path)?,
            _ => batch::copy(results, &batch.path, &kept, Some(batch.path.clone()))?,
        }
    }
    Ok(())
}
