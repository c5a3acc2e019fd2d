//! Plays a [`Plan`] on every core, and hands over its rows in bounded batches.
//!
//! The batches, and the rows and tallies in them, follow from the plan alone: the number of threads changes only
//! how soon they arrive.

mod precision;
mod progress;
mod schedule;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use brink_kernel::{Failure, Row, Tallies};
use brink_study::Plan;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::precision::Watch;
pub use crate::progress::Progress;
use crate::schedule::{BATCH, Stage, Task};

/// Some games of a plan, played.
#[derive(Debug, Default)]
pub struct Batch {
    played: Vec<(Task, Vec<Result<Row, Failure>>)>,
    tallies: BTreeMap<usize, Tallies>,
}

impl Batch {
    /// Each game's arm, as an index into the plan's, with its deal and its result.
    pub fn games(&self) -> impl Iterator<Item = (usize, u64, &Result<Row, Failure>)> {
        self.played.iter().flat_map(|(task, results)| {
            task.deals.clone().zip(results).map(|(deal, result)| (task.arm, deal, result))
        })
    }

    /// The tallies of these games, for each arm that has any, in order.
    pub fn tallies(&self) -> impl Iterator<Item = (usize, &Tallies)> {
        self.tallies.iter().map(|(&arm, tallies)| (arm, tallies))
    }

    fn size(&self) -> u64 {
        self.played.iter().map(|(_, results)| results.len() as u64).sum()
    }

    fn extend(&mut self, more: Batch) {
        self.played.extend(more.played);
        for (arm, tallies) in more.tallies {
            self.tallies.entry(arm).or_default().merge(tallies);
        }
    }
}

/// The system would not start the threads asked for.
#[derive(Debug, thiserror::Error)]
#[error("cannot start the threads to play on: {0}")]
pub struct NoThreads(rayon::ThreadPoolBuildError);

/// The threads on which plans are played.
#[derive(Debug)]
pub struct Runner {
    pool: ThreadPool,
    shows_progress: bool,
}

const THREAD_NAME: &str = "brink-runner";

impl Runner {
    /// A runner with this many threads, or else one for each core that the process may use.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Runner, NoThreads> {
        let builder = ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, NonZeroUsize::get))
            .thread_name(|_| THREAD_NAME.to_owned());
        Ok(Runner { pool: builder.build().map_err(NoThreads)?, shows_progress: false })
    }

    /// Sets whether progress is shown on standard error. At first it is not.
    #[must_use]
    pub fn with_progress(self, shows_progress: bool) -> Runner {
        Runner { shows_progress, ..self }
    }

    /// Does `work`, whose use of rayon goes to this runner's threads.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.pool.install(work)
    }

    /// Plays every game of `plan`, or as many as its precision takes, giving each batch to `store` in order.
    /// Its first error ends the run.
    pub fn play<E>(
        &self,
        plan: &Plan,
        mut store: impl FnMut(Batch) -> Result<(), E>,
    ) -> Result<(), E> {
        let progress = Progress::start(plan, self.pool.current_num_threads(), self.shows_progress);
        let games = plan.arms.iter().map(|arm| arm.games).collect();
        let (mut watch, mut batch) = (Watch::new(plan), Batch::default());
        for Stage { tasks, completes } in schedule::stages(games, watch.is_some()) {
            // The last batch is stored while the next is played, so no core waits for the disk.
            let (full, mut played) =
                ((batch.size() >= BATCH).then(|| std::mem::take(&mut batch)), Batch::default());
            self.pool.in_place_scope(|scope| {
                scope.spawn(|_| played = play_batch(plan, tasks, &progress));
                full.map_or(Ok(()), &mut store)
            })?;
            watch.iter_mut().for_each(|watch| watch.add(&played));
            batch.extend(played);
            if watch.as_ref().zip(completes).is_some_and(|(watch, deals)| watch.is_content(deals)) {
                break;
            }
        }
        if batch.size() > 0 {
            store(batch)?;
        }
        progress.finish();
        Ok(())
    }
}

fn play_batch(plan: &Plan, tasks: Vec<Task>, progress: &Progress) -> Batch {
    // Merged as they come, since a task's tallies take far more room than its rows.
    let tallies = Mutex::new(BTreeMap::<usize, Tallies>::new());
    // Arms differ a hundredfold in speed, so an idle thread must be able to take any single task.
    let played = tasks.into_par_iter().with_max_len(1).map(|task| {
        let table = &plan.arms[task.arm].table;
        let (results, counted) = table.play_and_tally(plan.seed, task.deals.clone());
        if counted.games() > 0 {
            let mut tallies = tallies.lock().unwrap_or_else(PoisonError::into_inner);
            tallies.entry(task.arm).or_default().merge(counted);
        }
        progress.advance(results.len() as u64);
        (task, results)
    });
    let played = played.collect();
    Batch { played, tallies: tallies.into_inner().unwrap_or_else(PoisonError::into_inner) }
}

/// Stops the process from printing the panics of games that a [`Runner`] plays.
///
/// Each is kept as a failed row, and a fault that strikes often would otherwise flood the terminal.
pub fn silence_game_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(THREAD_NAME) {
            usual(panic);
        }
    }));
}
