//! Replacing the rows of failed games with those of another try.
//!
//! A new row takes the old one's place in the same file, which is replaced whole. So no deal is ever stored twice,
//! and none goes missing: a report counts a game as failed until it has a result.

use std::collections::BTreeMap;

use crate::batch_dir::BatchDir;
use crate::coverage::Coverage;
use crate::lock::Lock;
use crate::metadata::{ArmDeals, Kind};
use crate::parquet::BatchFile;
use crate::{Error, Results, Run, StoredGame, batch, columns};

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
