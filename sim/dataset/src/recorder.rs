//! Starting a run in a folder, or going on with it, and adding its games.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use brink_kernel::{Failure, Row, Shard, Split, Tallies};

use crate::batch::OpenBatch;
use crate::batch_dir::{ASIDE, BatchDir};
use crate::lock::{self, Lock};
use crate::metadata::Kind;
use crate::{
    ArmInventory, Deals, Error, Inventory, Owner, Reconciliation, Results, Run, StoredGame, disk,
    fresh, packs, report_files, retry, samples,
};

/// The name of the lock that every process working in a folder holds in shared mode.
const PRESENT: &str = "present";

/// Why a process has opened a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// To play this shard. Others of the same total may run alongside, but [`Shard::WHOLE`] must run alone.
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
    /// The folder, with the record of its run.
    pub results: Results,
    /// What became of the games that the folder already held.
    pub reconciliation: Reconciliation,
    /// The games that the folder held and lacked at the start.
    pub inventory: Inventory,
    shard: Shard,
    splits: Vec<Split>,
    /// The batches that are still growing, by number.
    open: BTreeMap<u64, OpenBatch>,
    retries: retry::Retries,
    _locks: [Lock; 2],
}

impl Recorder {
    /// Opens `dir` to record `run`. It keeps the games that `run` asks for, and moves the others aside. With `fresh` it
    /// first deletes the games of the study's arms, or those of the shard that is to be played.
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
            check_no_foreign_files(dir)?;
        }
        let (_lock, busy) = (Lock::exclusive(dir)?, || Error::Busy(dir.to_owned()));
        let earlier = check_no_foreign_files(dir)?;
        let has_shards = earlier.iter().chain([&run]).any(|of| of.shards.is_some());
        let is_unchanged = earlier.as_ref().is_some_and(|of| of.study.text == run.study.text);
        let may_be_another_study = earlier.as_ref().is_some_and(|earlier| {
            earlier.study.text != run.study.text
                && !earlier.unrevised_keys().is_subset(&run.unrevised_keys())
        });
        let superseded = earlier.as_ref().map(|of| of.engine.signature.clone());
        let superseded =
            superseded.filter(|signature| *signature != run.engine.signature && !fresh);
        let earlier = earlier.filter(|earlier| earlier.id == run.id);
        run.stop = earlier.as_ref().filter(|_| !fresh).and_then(|earlier| earlier.stop);
        let joined = earlier.filter(|of| run.shards.is_some() && of.shards == run.shards);
        run.even_shards = run.shards.is_some();
        let mut results = Results { dir: dir.to_owned(), run };
        // Games that are played again may change where the precision is met.
        if results.run.stop.is_some() && results.inventory()?.has_retries() {
            results.run.stop = None;
        }

        let is_alone = Lock::take(dir, PRESENT, File::try_lock)?.is_some();
        if !is_alone && (joined.is_none() || fresh && shard == Shard::WHOLE) {
            return Err(busy());
        }
        let present = Lock::take(dir, PRESENT, File::try_lock_shared)?.ok_or_else(busy)?;
        let _locks = [present, Lock::take(dir, &name, File::try_lock)?.ok_or_else(busy)?];
        inputs.owner.iter().try_for_each(|owner| owner.take(dir))?;
        superseded.iter().try_for_each(|signature| keep_record(dir, signature))?;
        let mut moved = packs::store(dir, &inputs.packs)?;
        if fresh {
            moved.extend(match may_be_another_study {
                true => report_files::set_aside(dir)?,
                false => report_files::delete(dir)?,
            });
            disk::retry_if_moved(|| fresh::clear(&results, shard, is_unchanged))?;
        }
        let mut reconciliation = Reconciliation::default();
        if is_alone {
            disk::sweep(dir, has_shards)?;
            reconciliation = disk::retry_if_moved(|| Reconciliation::of(&results, shard, !fresh))?;
            packs::prune(dir, &results.run.study)?;
            if shard == Shard::WHOLE {
                samples::prune(dir, &results.run, fresh)?;
            }
        }
        reconciliation.moved.extend(moved);
        let inventory = results.inventory()?;
        if !inventory.is_complete() || inventory.has_retries() {
            reconciliation.moved.extend(report_files::delete(dir)?);
        }
        let (splits, open, retries) = (results.run.splits(), BTreeMap::new(), BTreeMap::new());
        Ok(Recorder { results, reconciliation, inventory, shard, splits, open, retries, _locks })
    }

    /// The deals of the arm at index `arm` that this shard has to play, in order. No range is longer than a block.
    pub fn to_play(&self, arm: usize) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let (split, shard) = (self.splits[arm], self.shard);
        self.inventory.arms[arm].to_play().into_iter().flat_map(move |of| split.parts(shard, of))
    }

    /// Counts this shard's deals, over all the arms, in the set that `deals` picks from each arm's inventory.
    pub fn count_in_shard(&self, deals: impl Fn(&ArmInventory) -> &Deals) -> u64 {
        let arms = self.inventory.arms.iter().zip(&self.splits);
        let parts = arms.flat_map(|(arm, split)| {
            deals(arm).ranges().flat_map(|of| split.parts(self.shard, of))
        });
        parts.map(|part| part.end - part.start).sum()
    }

    /// Adds played games to batch number `batch`, keeping only the rows and tallies that the folder lacks. The games
    /// are consecutive deals of the arm at index `arm`, from `first` on, within one range of
    /// [`to_play`](Self::to_play).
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
        let (batch, lacks) = (self.open.entry(batch).or_default(), &self.inventory.arms[arm]);
        batch.is_saved = false;
        let mut counted = Deals::from_iter(std::iter::once(first..first + results.len() as u64));
        for (deal, result) in (first..).zip(results) {
            // An outside program's failed game may be retried, so it is not marked as tallied yet.
            if result.is_err() && self.results.run.arms[arm].has_program {
                counted.remove(deal);
            }
            let game = StoredGame { arm, deal, result: result.map_err(|why| why.to_string()) };
            if lacks.retried.contains(deal) {
                self.retries.insert((arm, deal), game);
            } else if lacks.missing.contains(deal) {
                batch.games.push(game);
            }
        }
        if lacks.to_tally.contains(first) && !counted.is_empty() {
            let (deals, sums) = batch.tallies.entry(arm).or_default();
            deals.add(&counted);
            sums.merge(tallies);
        }
    }

    /// Stores a batch to which no more will be added.
    pub fn close(&mut self, batch: u64) -> Result<(), Error> {
        self.open.remove(&batch).map_or(Ok(()), |mut batch| batch.save(&self.results))
    }

    /// Stores every game added so far.
    pub fn save(&mut self) -> Result<(), Error> {
        self.open.values_mut().try_for_each(|batch| batch.save(&self.results))?;
        // Retried rows are saved after their tallies, since a game that no longer shows as failed is not played again.
        retry::replace_rows(&self.results, &std::mem::take(&mut self.retries))
    }

    /// Ends a run that met its precision after `deals` deals, and moves any later games aside.
    pub fn stop_at(mut self, deals: u64) -> Result<Reconciliation, Error> {
        self.save()?;
        let _lock = Lock::exclusive(&self.results.dir)?;
        self.results.run.stop = Some(deals);
        Reconciliation::of(&self.results, Shard::WHOLE, true)
    }
}

/// Fails if a foreign file is where one of Brink's belongs. Otherwise it returns the folder's run, if there is one.
fn check_no_foreign_files(dir: &Path) -> Result<Option<Run>, Error> {
    let batch_dirs =
        Kind::BOTH.into_iter().flat_map(|of| [BatchDir::live(dir, of), BatchDir::aside(dir, of)]);
    let folders =
        [dir.to_owned(), dir.join(ASIDE)].into_iter().chain(batch_dirs.map(BatchDir::path));
    if let Some(taken) = { folders }.find(|path| disk::is_taken(path) && !path.is_dir()) {
        return Err(Error::InTheWay(taken));
    }
    BatchDir::live(dir, Kind::Games).paths()?;
    report_files::check_no_foreign_files(dir)?;
    Run::read(dir).map_err(|error| match error {
        // An unreadable `run.json` may be the user's. The batches do not depend on it, so it can be moved away.
        Error::Damaged(path, _) => Error::InTheWay(path),
        other => other,
    })
}

/// Copies `run.json` into `aside/`, since only it can describe the games of the engine with this `signature`.
fn keep_record(dir: &Path, signature: &str) -> Result<(), Error> {
    // A folder may come from anyone, and its text must not choose the path.
    let signature = signature.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let copy = dir.join(ASIDE).join(format!("run-{signature:.16}.json"));
    match disk::read_if_present(&dir.join(crate::run::FILE_NAME))? {
        Some(record) => disk::write(dir, &copy, record.as_bytes()),
        None => Ok(()),
    }
}
