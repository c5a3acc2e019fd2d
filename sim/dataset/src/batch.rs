//! Making the file of a batch: from games just played, or from the wanted part of another batch.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use brink_kernel::Tallies;

use crate::batch_dir::BatchDir;
use crate::columns::{self, StoredGame};
use crate::coverage::{self, Subset};
use crate::deals::Deals;
use crate::error::Error;
use crate::metadata::{BatchMetadata, Kind, Piece};
use crate::parquet::{self, BatchFile};
use crate::retry;
use crate::run::Run;
use crate::tallies::{self, StoredSum};

/// A batch that is still growing. Each time that it is saved, its files replace their shorter selves.
#[derive(Debug, Default)]
pub(crate) struct OpenBatch {
    games: Vec<StoredGame>,
    tallies: BTreeMap<usize, (Deals, Tallies)>,
    /// By kind.
    paths: [Option<PathBuf>; 2],
    is_saved: bool,
}

impl OpenBatch {
    pub(crate) fn add_games(&mut self, games: impl Iterator<Item = StoredGame>) {
        self.games.extend(games);
        self.is_saved = false;
    }

    pub(crate) fn add_tallies(&mut self, arm: usize, deals: &Deals, more: Tallies) {
        let (counted, tallies) = self.tallies.entry(arm).or_default();
        counted.add(deals);
        tallies.merge(more);
        self.is_saved = false;
    }

    pub(crate) fn save(&mut self, dir: &Path, run: &Run) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_saved, true) {
            return Ok(());
        }
        let [games_path, tallies_path] = &mut self.paths;
        // Tallies go first, so that no stored game has to be played again for them.
        if !self.tallies.is_empty() {
            let arms = self.tallies.iter().map(|(&arm, (deals, _))| (arm, deals)).collect();
            let sums_of = |arm| tallies::named(run, arm, &self.tallies[&arm].1);
            store_tallies(dir, run, arms, sums_of, tallies_path)?;
        }
        if !self.games.is_empty() {
            store_games(dir, run, &mut self.games, games_path)?;
        }
        Ok(())
    }
}

/// Copies `subsets` of the batch at `path` into the file `to`, or else into a new batch. The arms get the names that
/// they have in `run`.
pub(crate) fn copy(
    dir: &Path,
    run: &Run,
    path: &Path,
    subsets: &[Subset],
    mut to: Option<PathBuf>,
) -> Result<(), Error> {
    let file = BatchFile::open(path)?;
    let name = |subset: &Subset| file.meta.pieces[subset.piece].arm.as_str();
    let arms: HashMap<_, _> = subsets.iter().map(|subset| (name(subset), subset.arm)).collect();
    if file.meta.kind == Kind::Games {
        let wanted: HashMap<_, _> = subsets.iter().map(|of| (of.arm, &of.deals)).collect();
        let pick =
            |name: &str, deal| arms.get(name).copied().filter(|arm| wanted[arm].contains(deal));
        let mut games = Vec::new();
        file.games(run, pick, |game| games.push(game))?;
        if games.len() as u64 != coverage::size(subsets) {
            return Err(Error::damaged(path, "its rows are not those of its label"));
        }
        return store_games(dir, run, &mut games, &mut to);
    }
    let (frame, mut sums) = (file.frame(None)?, HashMap::<usize, Vec<StoredSum>>::new());
    tallies::decode(&frame, &arms, |sum| sums.entry(sum.arm).or_default().push(sum))
        .map_err(|cause| Error::damaged(path, cause))?;
    let arms = subsets.iter().map(|subset| (subset.arm, &subset.deals)).collect();
    store_tallies(dir, run, arms, |arm| sums.remove(&arm).unwrap_or_default(), &mut to)
}

/// Writes the tallies of `arms`, each an index with its deals, at `path`, which is chosen if it is `None`.
fn store_tallies<'a>(
    dir: &Path,
    run: &Run,
    arms: Vec<(usize, &Deals)>,
    mut sums_of: impl FnMut(usize) -> Vec<StoredSum<'a>>,
    path: &mut Option<PathBuf>,
) -> Result<(), Error> {
    let pieces = arms.iter().map(|&(arm, deals)| piece(run, arm, deals.clone()));
    let meta = BatchMetadata::new(Kind::Tallies, Vec::new(), pieces.collect());
    let frames = arms.iter().map(|&(arm, of)| tallies::encode(run, of.span().start, &sums_of(arm)));
    parquet::write(dir, path.get_or_insert_with(|| new_path(dir, &meta)), &meta, frames)
}

/// Writes `games` at `path`, which is chosen if it is `None`.
pub(crate) fn store_games(
    dir: &Path,
    run: &Run,
    games: &mut [StoredGame],
    path: &mut Option<PathBuf>,
) -> Result<(), Error> {
    games.sort_by_key(|game| (game.deal / brink_kernel::BLOCK, game.arm, game.deal));
    let mut pieces = BTreeMap::new();
    let are_alike = |one: &StoredGame, next: &StoredGame| {
        (one.arm, one.deal + 1, one.result.is_ok()) == (next.arm, next.deal, next.result.is_ok())
    };
    for alike in games.chunk_by(are_alike) {
        let StoredGame { arm, deal, ref result } = alike[0];
        let piece = pieces.entry(arm).or_insert_with(|| piece(run, arm, Deals::default()));
        piece.deals.insert(deal..deal + alike.len() as u64);
        if result.is_err() {
            piece.failed.insert(deal..deal + alike.len() as u64);
            for game in alike.iter().filter(|game| retry::has_failed_for_good(run, game)) {
                piece.failed_for_good.insert(game.deal..game.deal + 1);
            }
        }
    }
    let meta =
        BatchMetadata::new(Kind::Games, run.seats(Kind::Games), pieces.into_values().collect());
    let frame = columns::encode(run, &meta.seats, games);
    parquet::write(dir, path.get_or_insert_with(|| new_path(dir, &meta)), &meta, [frame])
}

fn piece(run: &Run, arm: usize, deals: Deals) -> Piece {
    let arm = &run.arms[arm];
    let (failed, failed_for_good) = Default::default();
    Piece { key: arm.key.clone(), arm: arm.arm.clone(), deals, failed, failed_for_good }
}

fn new_path(dir: &Path, meta: &BatchMetadata) -> PathBuf {
    BatchDir::live(dir, meta.kind).place_for(meta)
}
