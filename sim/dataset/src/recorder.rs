//! Starting a run in a folder, or going on with it, and adding its games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use brink_kernel::{Failure, Row, Shard, Tallies};

use crate::batch::OpenBatch;
use crate::batch_dir::{ASIDE, BatchDir};
use crate::columns::StoredGame;
use crate::deals::Deals;
use crate::error::Error;
use crate::inventory::Inventory;
use crate::lock::{self, Lock};
use crate::metadata::Kind;
use crate::owner::Owner;
use crate::reconcile::{self, Reconciliation};
use crate::retry::{self, Retries};
use crate::run::Run;
use crate::{disk, fresh, packs, report_files, samples};

/// The lock that everyone at work in a folder shares.
const PRESENT: &str = "present";

/// Why a process has opened a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// To play this shard, beside any others of as many. [`Shard::WHOLE`] has the folder alone.
    Play(Shard),
    /// To find out which of this many shards are unfinished, and have them played elsewhere.
    Submit(u32),
}

/// What a folder keeps of a study outside `run.json`.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// The study to record as the folder's owner. `None` when the folder's own `run.json` is being run.
    pub owner: Option<Owner>,
    /// The text of each of its content packs.
    pub packs: Vec<String>,
}

/// A results folder that is being filled.
#[derive(Debug)]
pub struct Recorder {
    dir: PathBuf,
    run: Run,
    reconciliation: Reconciliation,
    inventory: Inventory,
    /// The batches that are still growing, by number.
    open: BTreeMap<u64, OpenBatch>,
    retries: Retries,
    _locks: [Lock; 2],
}

impl Recorder {
    /// Makes `dir` the folder of `run`. It keeps the games that `run` asks for, and moves the others aside.
    /// With `fresh` it first deletes the games of the study's arms, or those of the shard that is to be played.
    ///
    /// Where another run or somebody's file is in the way, it refuses and changes nothing.
    pub fn start(
        dir: &Path,
        mut run: Run,
        inputs: &Inputs,
        role: Role,
        fresh: bool,
    ) -> Result<Recorder, Error> {
        let (name, shard, total) = match role {
            Role::Play(shard) => (format!("shard-{}", shard.number()), shard, shard.total()),
            Role::Submit(total) => ("submit".to_owned(), Shard::WHOLE, total),
        };
        run.shards = (role != Role::Play(Shard::WHOLE)).then_some(total);
        // Check before creating the locks, so that a refusal leaves nothing behind in somebody else's folder.
        if !dir.join(lock::FOLDER).is_dir() {
            check_room(dir)?;
        }
        let (_lock, busy) = (Lock::exclusive(dir)?, || Error::Busy(dir.to_owned()));
        let earlier = check_room(dir)?;
        let has_shards = earlier.iter().chain([&run]).any(|of| of.shards.is_some());
        let is_unchanged = earlier.as_ref().is_some_and(|of| of.study.text == run.study.text);
        let may_be_another_study = earlier.as_ref().is_some_and(|earlier| {
            earlier.study.text != run.study.text
                && !earlier.unrevised_keys().is_subset(&run.unrevised_keys())
        });
        let earlier = earlier.filter(|earlier| earlier.id == run.id);
        run.stop = earlier.as_ref().filter(|_| !fresh).and_then(|earlier| earlier.stop);
        // Games that are played again may change where the precision is met.
        if run.stop.is_some() && Inventory::take(dir, &run, false)?.has_retries() {
            run.stop = None;
        }

        let is_alone = Lock::alone(dir, PRESENT)?.is_some();
        let joined = earlier.filter(|of| run.shards.is_some() && of.shards == run.shards);
        // Shards that have already run cannot be given other deals, so a folder keeps the way that it was divided.
        run.even_shards = joined.as_ref().map_or(run.shards.is_some(), |of| of.even_shards);
        if !is_alone && (joined.is_none() || fresh && shard == Shard::WHOLE) {
            return Err(busy());
        }
        let locks = [Lock::shared(dir, PRESENT)?, Lock::alone(dir, &name)?];
        let [Some(present), Some(own)] = locks else { return Err(busy()) };
        inputs.owner.iter().try_for_each(|owner| owner.take(dir))?;
        let mut moved = packs::store(dir, &inputs.packs)?;
        if fresh {
            moved.extend(match may_be_another_study {
                true => report_files::set_aside(dir)?,
                false => report_files::delete(dir)?,
            });
            disk::retry_if_moved(|| fresh::clear(dir, &run, shard, is_unchanged))?;
        }
        let mut reconciliation = Reconciliation::default();
        if is_alone {
            disk::sweep(dir, has_shards)?;
            reconciliation =
                disk::retry_if_moved(|| reconcile::reconcile(dir, &run, shard, !fresh))?;
            packs::prune(dir, &run.study)?;
            if shard == Shard::WHOLE {
                samples::prune(dir, &run, fresh)?;
            }
        }
        reconciliation.moved.extend(moved);
        let mut inventory = Inventory::take(dir, &run, false)?;
        if retry::uncount_failures(dir, &run, &inventory)? {
            inventory = Inventory::take(dir, &run, false)?;
        }
        if !inventory.is_complete() || inventory.has_retries() {
            reconciliation.moved.extend(report_files::delete(dir)?);
        }
        let (dir, open, retries) = (dir.to_owned(), BTreeMap::new(), Retries::default());
        Ok(Recorder { dir, run, reconciliation, inventory, open, retries, _locks: [present, own] })
    }

    /// The record of its run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// What became of the folder's earlier games.
    pub fn reconciliation(&self) -> &Reconciliation {
        &self.reconciliation
    }

    /// What the folder held when it started.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// Adds what the folder lacks of some games to the batch of this number. They are deals of the arm at index
    /// `arm`, from `first` on, within one range of [`Inventory::to_play`].
    ///
    /// # Panics
    /// If a game or a tally does not fit the run's description.
    pub fn add(
        &mut self,
        batch: u64,
        (arm, first): (usize, u64),
        results: Vec<Result<Row, Failure>>,
        tallies: Tallies,
    ) {
        let batch = self.open.entry(batch).or_default();
        let games = (first..).zip(results).map(|(deal, result)| StoredGame {
            arm,
            deal,
            result: result.map_err(|failure| failure.to_string()),
        });
        let games: Vec<_> = games.collect();
        // A game that may be played again is left for the tallies of that run.
        let is_final = |game: &&StoredGame| game.result.is_ok() || !self.run.arms[arm].has_program;
        let counted: Deals = match games.iter().all(|game| is_final(&game)) {
            true => std::iter::once(first..first + games.len() as u64).collect(),
            false => games.iter().filter(is_final).map(|game| game.deal..game.deal + 1).collect(),
        };
        if self.inventory.lacks(Kind::Tallies, arm, first) && !counted.is_empty() {
            batch.add_tallies(arm, &counted, tallies);
        }
        if self.inventory.lacks(Kind::Games, arm, first) {
            let (retried, new): (Vec<_>, Vec<_>) =
                games.into_iter().partition(|game| self.inventory.retried(arm).contains(game.deal));
            self.retries.add(retried);
            batch.add_games(new.into_iter());
        }
    }

    /// Stores a batch to which no more will be added.
    pub fn close(&mut self, batch: u64) -> Result<(), Error> {
        self.open.remove(&batch).map_or(Ok(()), |mut batch| batch.save(&self.dir, &self.run))
    }

    /// Stores every game added so far.
    pub fn save(&mut self) -> Result<(), Error> {
        self.open.values_mut().try_for_each(|batch| batch.save(&self.dir, &self.run))?;
        // Retried rows are saved after their tallies, because a game that no longer shows as failed is not played
        // again.
        self.retries.save(&self.dir, &self.run)
    }

    /// Ends a run whose precision these first `deals` have met, and moves any later ones aside.
    pub fn stop_at(mut self, deals: u64) -> Result<Reconciliation, Error> {
        self.save()?;
        let _lock = Lock::exclusive(&self.dir)?;
        self.run.stop = Some(deals);
        reconcile::reconcile(&self.dir, &self.run, Shard::WHOLE, true)
    }
}

/// Fails if a foreign file is where one of Brink's belongs. Otherwise it returns the folder's run, if there is one.
fn check_room(dir: &Path) -> Result<Option<Run>, Error> {
    let shelves =
        Kind::BOTH.into_iter().flat_map(|of| [BatchDir::live(dir, of), BatchDir::aside(dir, of)]);
    let folders = [dir.to_owned(), dir.join(ASIDE)].into_iter().chain(shelves.map(BatchDir::path));
    if let Some(taken) = { folders }.find(|path| disk::is_taken(path) && !path.is_dir()) {
        return Err(Error::InTheWay(taken));
    }
    BatchDir::live(dir, Kind::Games).paths()?;
    report_files::check_room(dir)?;
    Run::read(dir).map_err(|error| match error {
        // An unreadable `run.json` may be the user's. The batches do not depend on it, so it can be moved away.
        Error::Damaged { path, .. } => Error::InTheWay(path),
        other => other,
    })
}
