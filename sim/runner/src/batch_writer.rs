//! Handing played games to a store, and deciding when it saves them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use brink_kernel::{Failure, Row, Tallies};

use crate::precision::PrecisionWatch;
use crate::progress::Progress;
use crate::worker_pool::TaskResult;

/// The shortest and longest time between saves. The gap doubles from one to the other, so a short run loses little.
const SAVES: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(30));

/// How often an interruption is looked for.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Where a run's games go. They arrive in any order, but which batch each is in follows from the work alone.
pub trait Store {
    /// Why it could not save them.
    type Error;

    /// Adds to a batch the results and the tallies of one arm's deals, from `first` on.
    fn add(
        &mut self,
        batch: u64,
        arm_and_first: (usize, u64),
        results: Vec<Result<Row, Failure>>,
        tallies: Tallies,
    );

    /// Saves a batch to which no more will be added.
    fn close(&mut self, batch: u64) -> Result<(), Self::Error>;

    /// Saves all that has been added.
    fn save(&mut self) -> Result<(), Self::Error>;
}

pub(crate) struct BatchWriter<'a, S> {
    pub(crate) store: &'a mut S,
    pub(crate) watch: Option<PrecisionWatch>,
    pub(crate) progress: Progress,
    /// For each open batch: how many of its tasks have arrived, and how many it has in all once that is known.
    batches: HashMap<u64, (u64, Option<u64>)>,
    begun: Instant,
    next_save: Duration,
}

impl<'a, S: Store> BatchWriter<'a, S> {
    pub(crate) fn new(store: &'a mut S, watch: Option<PrecisionWatch>, progress: Progress) -> Self {
        let (batches, begun) = (HashMap::new(), Instant::now());
        BatchWriter { store, watch, progress, batches, begun, next_save: SAVES.0 }
    }

    /// Passes results to the store until the workers have finished or the run `is_interrupted`.
    pub(crate) fn collect(
        &mut self,
        played: &Receiver<TaskResult>,
        is_interrupted: &AtomicBool,
    ) -> Result<(), S::Error> {
        loop {
            match played.recv_timeout(POLL_INTERVAL) {
                _ if is_interrupted.load(Ordering::Relaxed) => return Ok(()),
                Ok(played) => self.file(played)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            if self.begun.elapsed() >= self.next_save {
                self.store.save()?;
                let now = self.begun.elapsed();
                self.next_save = now + now.clamp(SAVES.0, SAVES.1);
            }
        }
    }

    fn file(
        &mut self,
        TaskResult { task, results, tallies, time }: TaskResult,
    ) -> Result<(), S::Error> {
        if let Some(watch) = &mut self.watch {
            let rows = task
                .deals
                .clone()
                .zip(&results)
                .filter_map(|(deal, of)| Some((deal, of.as_ref().ok()?)));
            rows.for_each(|(deal, row)| watch.add(task.arm, deal, row.outcome.winner));
        }
        self.progress.advance_arm(task.arm, results.len() as u64, time);
        self.store.add(task.batch, (task.arm, task.deals.start), results, tallies);
        let (arrived, all) = self.batches.entry(task.batch).or_default();
        (*arrived, *all) = (*arrived + 1, all.or(task.closes));
        if Some(*arrived) == *all {
            self.batches.remove(&task.batch);
            self.store.close(task.batch)?;
        }
        Ok(())
    }
}
