//! Replacing the rows of failed games with those of another try.
//!
//! A new row takes the old one's place in the same file, which is replaced whole. So no deal is ever stored twice,
//! and none goes missing: a report counts a game as failed until it has a result.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use crate::batch_dir::BatchDir;
use crate::columns::{self, StoredGame};
use crate::coverage::{Coverage, Subset};
use crate::error::Error;
use crate::inventory::Inventory;
use crate::lock::Lock;
use crate::metadata::{BatchMetadata, Kind, Piece};
use crate::run::Run;
use crate::tallies::{self, StoredSum};
use crate::{batch, disk, parquet};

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
        let arms: HashMap<_, _> = run.arms.iter().map(|arm| arm.arm.as_str()).zip(0..).collect();
        let mut games = Vec::new();
        let mut keep =
            |old: StoredGame| games.push(self.0.get(&(old.arm, old.deal)).cloned().unwrap_or(old));
        parquet::read(checked_bytes(path)?, Some(columns::to_decode(run)))
            .and_then(|frame| {
                columns::decode(run, &frame, |name, _| arms.get(name).copied(), &mut keep)
            })
            .map_err(|cause| Error::damaged(path, cause))?;
        batch::store_games(dir, run, &mut games, &mut Some(path.to_owned()))
    }
}

/// Takes the deals that are to be played again off the labels of tallies that have nothing of them, and tells
/// whether there were any. Folders from before failed games were played again list them there.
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
        // A run that stopped between a retried game's tallies and its row has counted that game.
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
    let arms: HashMap<_, _> = run.arms.iter().map(|arm| arm.arm.as_str()).zip(0..).collect();
    let mut counted = HashMap::new();
    let count = |sum: StoredSum| {
        if sum.tally == StoredSum::GAMES {
            counted.insert(sum.arm, sum.value.cast_unsigned());
        }
    };
    parquet::read(checked_bytes(path)?, None)
        .and_then(|frame| tallies::decode(&frame, |name| arms.get(name).copied(), count))
        .map_err(|cause| Error::damaged(path, cause))?;
    Ok(counted)
}

fn checked_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let read = BatchMetadata::read(path).map_err(Error::io("read", path))?;
    read.map(|(_, bytes)| bytes).map_err(|damage| Error::damaged(path, damage))
}
