//! Making the file of a batch: from games just played, or from the wanted part of another batch.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use brink_kernel::{BLOCK, Tallies};

use crate::batch_dir::BatchDir;
use crate::columns::Selection;
use crate::metadata::{ArmDeals, BatchMetadata, Kind};
use crate::parquet::{self, BatchFile};
use crate::{Deals, Error, Results, Run, StoredGame, StoredSum, columns, coverage, retry, tallies};

/// A batch that is still growing. Each save overwrites the files of the previous save.
#[derive(Debug, Default)]
pub(crate) struct OpenBatch {
    pub(crate) games: Vec<StoredGame>,
    /// For each arm's index: the deals that have been tallied, and their sums.
    pub(crate) tallies: BTreeMap<usize, (Deals, Tallies)>,
    pub(crate) is_saved: bool,
    games_path: Option<PathBuf>,
    tallies_path: Option<PathBuf>,
}

impl OpenBatch {
    pub(crate) fn save(&mut self, results: &Results) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_saved, true) {
            return Ok(());
        }
        // Tallies go first, so that no stored game has to be played again for them.
        if !self.tallies.is_empty() {
            let arms = self.tallies.iter().map(|(&arm, (deals, _))| (arm, deals)).collect();
            let sums_of = |arm| tallies::named(&results.run, arm, &self.tallies[&arm].1);
            store_tallies(results, arms, sums_of, &mut self.tallies_path)?;
        }
        if !self.games.is_empty() {
            store_games(results, &mut self.games, &mut self.games_path)?;
        }
        Ok(())
    }
}

/// Copies the `selected` deals of the batch at `path` into the file `to`, or else into a new batch. The arms get the
/// names that they have in the run.
pub(crate) fn copy(
    results: &Results,
    path: &Path,
    selected: &Selection,
    mut to: Option<PathBuf>,
) -> Result<(), Error> {
    let file = BatchFile::open(path)?;
    if file.meta.kind == Kind::Games {
        let mut games = columns::read(&file, &results.run, selected)?;
        if games.len() as u64 != coverage::size(selected) {
            return Err(Error::damaged(path, "its rows are not those that its metadata lists"));
        }
        return store_games(results, &mut games, &mut to);
    }
    let (frame, mut sums) = (file.frame(None)?, HashMap::<usize, Vec<StoredSum>>::new());
    tallies::decode(&frame, selected, |sum| sums.entry(sum.arm).or_default().push(sum))
        .map_err(|cause| Error::damaged(path, cause))?;
    let arms = selected.values().map(|(arm, deals)| (*arm, deals)).collect();
    store_tallies(results, arms, |arm| sums.remove(&arm).unwrap_or_default(), &mut to)
}

/// Writes a batch with the tallies of `arms`, which maps an arm's index to its deals. If `path` is `None`, a new path
/// is chosen and left there.
fn store_tallies<'a>(
    Results { dir, run }: &Results,
    arms: BTreeMap<usize, &Deals>,
    mut sums_of: impl FnMut(usize) -> Vec<StoredSum<'a>>,
    path: &mut Option<PathBuf>,
) -> Result<(), Error> {
    let pieces = arms.iter().map(|(&arm, &deals)| piece(run, arm, deals.clone()));
    let meta = BatchMetadata::new(Kind::Tallies, Vec::new(), pieces.collect());
    let frames = arms.iter().map(|(&arm, of)| tallies::encode(run, of.span().start, &sums_of(arm)));
    let path = path.get_or_insert_with(|| BatchDir::live(dir, meta.kind).place_for(&meta));
    parquet::write(dir, path, &meta, frames)
}

/// Writes a batch of `games` at `path`. If `path` is `None`, a new path is chosen and left there.
pub(crate) fn store_games(
    Results { dir, run }: &Results,
    games: &mut [StoredGame],
    path: &mut Option<PathBuf>,
) -> Result<(), Error> {
    games.sort_by_key(|game| (game.deal / BLOCK, game.arm, game.deal));
    let mut pieces = BTreeMap::new();
    // Inserting a whole range into `Deals` is far faster than inserting its deals one by one.
    for range in games.chunk_by(|one, next| (one.arm, one.deal + 1) == (next.arm, next.deal)) {
        let StoredGame { arm, deal, .. } = range[0];
        let piece = pieces.entry(arm).or_insert_with(|| piece(run, arm, Deals::default()));
        piece.deals.insert(deal..deal + range.len() as u64);
        for game in range.iter().filter(|game| game.result.is_err()) {
            piece.failed.insert(game.deal..game.deal + 1);
            if retry::has_failed_for_good(run, game) {
                piece.failed_for_good.insert(game.deal..game.deal + 1);
            }
        }
    }
    let pieces = pieces.into_values().collect();
    let meta = BatchMetadata::new(Kind::Games, run.seats(Kind::Games), pieces);
    let path = path.get_or_insert_with(|| BatchDir::live(dir, meta.kind).place_for(&meta));
    parquet::write(dir, path, &meta, [columns::encode(run, &meta.seats, games)])
}

fn piece(run: &Run, arm: usize, deals: Deals) -> ArmDeals {
    let arm = &run.arms[arm];
    ArmDeals { key: arm.key.clone(), arm: arm.arm.clone(), deals, ..ArmDeals::default() }
}
