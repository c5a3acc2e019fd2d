//! Replacing the rows of failed games with those of another try.
//!
//! A new row takes the old one's place in the same file, which is replaced whole. So no deal is ever stored twice,
//! and none goes missing: a report counts a game as failed until it has a result.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use crate::batch_dir::BatchDir;
use crate::columns::StoredGame;
use crate::coverage::{Coverage, Subset};
use crate::error::Error;
use crate::inventory::Inventory;
use crate::lock::Lock;
use crate::metadata::{Kind, Piece};
use crate::parquet::BatchFile;
use crate::run::Run;
use crate::tallies::StoredSum;
use crate::{batch, disk};

/// Whether a program with a `version` failed `game` by its own play. Such a program may have luck of its own, and
/// enough tries would then replace every game that it fails when it is behind.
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
#[derive(Debug, Default)]
pub(crate) struct Retries(BTreeMap<(usize, u64), StoredGame>);

impl Retries {
    pub(crate) fn add(&mut self, games: Vec<StoredGame>) {
        self.0.extend(games.into_iter().map(|game| ((game.arm, game.deal), game)));
    }

    pub(crate) fn save(&mut self, dir: &Path, run: &Run) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        // Another shard may have failed games in the same file.
        let _lock = Lock::exclusive(dir)?;
        let (folder, coverage) =
            (BatchDir::live(dir, Kind::Games), Coverage::new(run, Kind::Games));
        let is_replaced = |piece: &Piece| {
            coverage.wanted(piece).is_some_and(|(arm, _)| {
                let mut failed = piece.failed.ranges();
                failed.any(|deals| {
                    self.0.range((arm, deals.start)..(arm, deals.end)).next().is_some()
                })
            })
        };
        for path in folder.paths()? {
            let batch = folder.inspect(path, |_| false)?;
            if batch
                .meta
                .is_ok_and(|meta| coverage.fits(&meta) && meta.pieces.iter().any(is_replaced))
            {
                self.replace_in(dir, run, &batch.path)?;
            }
        }
        self.0.clear();
        Ok(())
    }

    fn replace_in(&self, dir: &Path, run: &Run, path: &Path) -> Result<(), Error> {
        let (arms, mut games) = (run.arms_by_name(), Vec::new());
        let keep =
            |old: StoredGame| games.push(self.0.get(&(old.arm, old.deal)).cloned().unwrap_or(old));
        BatchFile::open(path)?.games(run, |name, _| arms.get(name).copied(), keep)?;
        batch::store_games(dir, run, &mut games, &mut Some(path.to_owned()))
    }
}

/// Removes the deals that will be retried from the metadata of tallies, and tells whether any file changed. Release 0.1
/// listed a program's failed deals as tallied, although they add nothing to the sums.
pub(crate) fn uncount_failures(
    dir: &Path,
    run: &Run,
    inventory: &Inventory,
) -> Result<bool, Error> {
    if !inventory.has_retries() {
        return Ok(false);
    }
    let (folder, coverage) =
        (BatchDir::live(dir, Kind::Tallies), Coverage::new(run, Kind::Tallies));
    let mut has_changed = false;
    for path in folder.paths()? {
        let batch = folder.inspect(path, |_| false)?;
        let Some(meta) = batch.meta.ok().filter(|meta| coverage.fits(meta)) else { continue };
        let subset =
            |(piece, of)| coverage.wanted(of).map(|(arm, deals)| Subset { piece, arm, deals });
        let mut subsets: Vec<_> = meta.pieces.iter().enumerate().filter_map(subset).collect();
        if subsets.iter().all(|subset| subset.deals.among(inventory.retried(subset.arm)).is_empty())
        {
            continue;
        }
        // If a run was killed after saving a retried game's tallies but before its row, the sums include it.
        let (counted, listed) = (games_counted(&batch.path, run)?, meta.games());
        for subset in &mut subsets {
            let finished = subset.deals.without(inventory.retried(subset.arm));
            if counted.get(&subset.arm) == Some(&finished.count()) {
                subset.deals = finished;
            }
        }
        subsets.retain(|subset| !subset.deals.is_empty());
        match crate::coverage::size(&subsets) {
            size if size == listed => continue,
            0 => disk::delete(&batch.path)?,
            _ => batch::copy(dir, run, &batch.path, &subsets, Some(batch.path.clone()))?,
        }
        has_changed = true;
    }
    Ok(has_changed)
}

/// For each arm in a batch of tallies, the games that its sums are of.
fn games_counted(path: &Path, run: &Run) -> Result<HashMap<usize, u64>, Error> {
    let mut counted = HashMap::new();
    BatchFile::open(path)?.sums(run, |sum| {
        if sum.tally == StoredSum::GAMES {
            counted.insert(sum.arm, sum.value.cast_unsigned());
        }
    })?;
    Ok(counted)
}
