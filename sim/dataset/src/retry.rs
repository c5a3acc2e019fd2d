//! Replacing the rows of failed games with those of another try.
//!
//! A new row takes the old one's place in the same file, which is replaced whole. So no deal is ever stored twice,
//! and none goes missing: a report counts a game as failed until it has a result.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use crate::claim::{Claim, Share};
use crate::columns::{self, StoredGame};
use crate::error::Error;
use crate::label::{Kind, Label, Piece};
use crate::lock::Lock;
use crate::run::Run;
use crate::shelf::Shelf;
use crate::stock::Stock;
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
        let _gate = Lock::gate(dir)?;
        let (shelf, claim) = (Shelf::live(dir, Kind::Games), Claim::new(run, Kind::Games));
        let is_replaced = |piece: &Piece| {
            claim.wanted(piece).is_some_and(|(arm, _)| {
                let mut failed = piece.failed.ranges();
                failed.any(|deals| {
                    self.0.range((arm, deals.start)..(arm, deals.end)).next().is_some()
                })
            })
        };
        for path in shelf.paths()? {
            let batch = shelf.filed(path, |_| false)?;
            if batch
                .label
                .is_ok_and(|label| claim.fits(&label) && label.pieces.iter().any(is_replaced))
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
pub(crate) fn uncount_failures(dir: &Path, run: &Run, stock: &Stock) -> Result<bool, Error> {
    if !stock.has_retries() {
        return Ok(false);
    }
    let (shelf, claim) = (Shelf::live(dir, Kind::Tallies), Claim::new(run, Kind::Tallies));
    let mut has_changed = false;
    for path in shelf.paths()? {
        let batch = shelf.filed(path, |_| false)?;
        let Some(label) = batch.label.ok().filter(|label| claim.fits(label)) else { continue };
        let share = |(piece, of)| claim.wanted(of).map(|(arm, deals)| Share { piece, arm, deals });
        let mut shares: Vec<_> = label.pieces.iter().enumerate().filter_map(share).collect();
        if shares.iter().all(|share| share.deals.among(stock.retried(share.arm)).is_empty()) {
            continue;
        }
        // A run that stopped between a retried game's tallies and its row has counted that game.
        let (counted, listed) = (games_counted(&batch.path, run)?, label.games());
        for share in &mut shares {
            let finished = share.deals.without(stock.retried(share.arm));
            if counted.get(&share.arm) == Some(&finished.count()) {
                share.deals = finished;
            }
        }
        shares.retain(|share| !share.deals.is_empty());
        match crate::claim::size(&shares) {
            size if size == listed => continue,
            0 => disk::delete(&batch.path)?,
            _ => batch::copy(dir, run, &batch.path, &shares, Some(batch.path.clone()))?,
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
    let read = Label::read(path).map_err(Error::io("read", path))?;
    read.map(|(_, bytes)| bytes).map_err(|damage| Error::damaged(path, damage))
}
