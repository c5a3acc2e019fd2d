//! Making the file of a batch: from games just played, or from the wanted part of another batch.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use brink_kernel::Tallies;
use polars::prelude::PolarsResult;

use crate::batch_dir::BatchDir;
use crate::columns::{self, StoredGame};
use crate::coverage::Subset;
use crate::deals::Deals;
use crate::error::Error;
use crate::metadata::{BatchMetadata, Kind, Piece};
use crate::run::Run;
use crate::tallies::{self, StoredSum};
use crate::{disk, parquet};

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
            let pieces =
                self.tallies.iter().map(|(&arm, (deals, _))| piece(run, arm, deals.clone()));
            let meta = BatchMetadata::new(Kind::Tallies, Vec::new(), pieces.collect());
            let frames = self.tallies.iter().map(|(&arm, (deals, sums))| {
                tallies::encode(run, deals.span().start, &tallies::named(run, arm, sums))
            });
            store(dir, &meta, parquet::write(&meta, frames), tallies_path)?;
        }
        if !self.games.is_empty() {
            store_games(dir, run, &mut self.games, games_path)?;
        }
        Ok(())
    }
}

/// Stores the run's `subsets` of the batch at `path` at `to`, or else as a new one, under the names that the run
/// gives them.
pub(crate) fn copy(
    dir: &Path,
    run: &Run,
    path: &Path,
    subsets: &[Subset],
    mut to: Option<PathBuf>,
) -> Result<(), Error> {
    let read = BatchMetadata::read(path).map_err(Error::io("read", path))?;
    let (meta, bytes) = read.map_err(|damage| Error::damaged(path, damage))?;
    let damaged = |cause| Error::damaged(path, cause);
    let name = |subset: &Subset| meta.pieces[subset.piece].arm.as_str();
    let arms: HashMap<_, _> = subsets.iter().map(|subset| (name(subset), subset.arm)).collect();
    if meta.kind == Kind::Games {
        let wanted: HashMap<_, _> =
            subsets.iter().map(|subset| (subset.arm, &subset.deals)).collect();
        let frame = parquet::read(bytes, Some(columns::to_decode(run))).map_err(damaged)?;
        let mut games = Vec::new();
        let pick =
            |name: &str, deal| arms.get(name).copied().filter(|arm| wanted[arm].contains(deal));
        columns::decode(run, &frame, pick, &mut |game| games.push(game)).map_err(damaged)?;
        if games.len() as u64 != crate::coverage::size(subsets) {
            return Err(Error::damaged(path, "its rows are not those of its label"));
        }
        return store_games(dir, run, &mut games, &mut to);
    }
    let frame = parquet::read(bytes, None).map_err(damaged)?;
    let mut sums: HashMap<usize, Vec<StoredSum>> = HashMap::new();
    let mut keep = |arm, sum| sums.entry(arm).or_default().push(sum);
    tallies::decode(&frame, |name| arms.get(name).copied(), |sum| keep(sum.arm, sum))
        .map_err(damaged)?;
    let pieces = subsets.iter().map(|subset| piece(run, subset.arm, subset.deals.clone()));
    let meta = BatchMetadata::new(Kind::Tallies, Vec::new(), pieces.collect());
    let frames = subsets.iter().map(|subset| {
        tallies::encode(
            run,
            subset.deals.span().start,
            &sums.remove(&subset.arm).unwrap_or_default(),
        )
    });
    store(dir, &meta, parquet::write(&meta, frames), &mut to)
}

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
        }
    }
    let meta =
        BatchMetadata::new(Kind::Games, run.seats(Kind::Games), pieces.into_values().collect());
    let frame = std::iter::once(columns::encode(run, &meta.seats, games));
    store(dir, &meta, parquet::write(&meta, frame), path)
}

fn piece(run: &Run, arm: usize, deals: Deals) -> Piece {
    let arm = &run.arms[arm];
    Piece { key: arm.key.clone(), arm: arm.arm.clone(), deals, failed: Deals::default() }
}

/// Writes the batch at `path`, which is chosen the first time.
fn store(
    dir: &Path,
    meta: &BatchMetadata,
    bytes: PolarsResult<Vec<u8>>,
    path: &mut Option<PathBuf>,
) -> Result<(), Error> {
    let path = path.get_or_insert_with(|| BatchDir::live(dir, meta.kind).place_for(meta));
    disk::write(dir, path, &bytes.map_err(io::Error::other).map_err(Error::io("write", path))?)
}
