//! Making the file of a batch: from games just played, or from the wanted part of another batch.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use brink_kernel::Tallies;
use polars::prelude::PolarsResult;

use crate::claim::Share;
use crate::columns::{self, StoredGame};
use crate::deals::Deals;
use crate::error::Error;
use crate::label::{Kind, Label, Piece};
use crate::run::Run;
use crate::shelf::Shelf;
use crate::tallies::{self, StoredSum};
use crate::{disk, parquet};

/// A batch that is still growing. Each time that it is saved, its files replace their shorter selves.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    games: Vec<StoredGame>,
    tallies: BTreeMap<usize, (Deals, Tallies)>,
    /// By kind.
    paths: [Option<PathBuf>; 2],
    is_saved: bool,
}

impl Batch {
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
            let label = Label::new(Kind::Tallies, Vec::new(), pieces.collect());
            let frames = self.tallies.iter().map(|(&arm, (deals, sums))| {
                tallies::encode(run, deals.span().start, &tallies::named(run, arm, sums))
            });
            store(dir, &label, parquet::write(&label, frames), tallies_path)?;
        }
        if !self.games.is_empty() {
            store_games(dir, run, &mut self.games, games_path)?;
        }
        Ok(())
    }
}

/// Stores the run's `shares` of the batch at `path` at `to`, or else as a new one, under the names that the run
/// gives them.
pub(crate) fn copy(
    dir: &Path,
    run: &Run,
    path: &Path,
    shares: &[Share],
    mut to: Option<PathBuf>,
) -> Result<(), Error> {
    let read = Label::read(path).map_err(Error::io("read", path))?;
    let (label, bytes) = read.map_err(|damage| Error::damaged(path, damage))?;
    let damaged = |cause| Error::damaged(path, cause);
    let name = |share: &Share| label.pieces[share.piece].arm.as_str();
    let arms: HashMap<_, _> = shares.iter().map(|share| (name(share), share.arm)).collect();
    if label.kind == Kind::Games {
        let wanted: HashMap<_, _> = shares.iter().map(|share| (share.arm, &share.deals)).collect();
        let frame = parquet::read(bytes, Some(columns::to_decode(run))).map_err(damaged)?;
        let mut games = Vec::new();
        let pick =
            |name: &str, deal| arms.get(name).copied().filter(|arm| wanted[arm].contains(deal));
        columns::decode(run, &frame, pick, &mut |game| games.push(game)).map_err(damaged)?;
        if games.len() as u64 != crate::claim::size(shares) {
            return Err(Error::damaged(path, "its rows are not those of its label"));
        }
        return store_games(dir, run, &mut games, &mut to);
    }
    let frame = parquet::read(bytes, None).map_err(damaged)?;
    let mut sums: HashMap<usize, Vec<StoredSum>> = HashMap::new();
    let mut keep = |arm, sum| sums.entry(arm).or_default().push(sum);
    tallies::decode(&frame, |name| arms.get(name).copied(), |sum| keep(sum.arm, sum))
        .map_err(damaged)?;
    let pieces = shares.iter().map(|share| piece(run, share.arm, share.deals.clone()));
    let label = Label::new(Kind::Tallies, Vec::new(), pieces.collect());
    let frames = shares.iter().map(|share| {
        tallies::encode(run, share.deals.span().start, &sums.remove(&share.arm).unwrap_or_default())
    });
    store(dir, &label, parquet::write(&label, frames), &mut to)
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
    let label = Label::new(Kind::Games, run.seats(Kind::Games), pieces.into_values().collect());
    let frame = std::iter::once(columns::encode(run, &label.seats, games));
    store(dir, &label, parquet::write(&label, frame), path)
}

fn piece(run: &Run, arm: usize, deals: Deals) -> Piece {
    let arm = &run.arms[arm];
    Piece { key: arm.key.clone(), arm: arm.arm.clone(), deals, failed: Deals::default() }
}

/// Writes the batch at `path`, which is chosen the first time.
fn store(
    dir: &Path,
    label: &Label,
    bytes: PolarsResult<Vec<u8>>,
    path: &mut Option<PathBuf>,
) -> Result<(), Error> {
    let path = path.get_or_insert_with(|| Shelf::live(dir, label.kind).place_for(label));
    disk::write(dir, path, &bytes.map_err(io::Error::other).map_err(Error::io("write", path))?)
}
