//! Plays the deals of a [`Plan`] on every core.
//!
//! A [`Runner`] owns the threads. It is given the [`Work`] that is left to do, and hands the results to a [`Store`]
//! in batches of bounded size. The number of threads changes how soon the batches arrive, but never what is in them.
//!
//! ```
//! # use brink_runner::{End, Runner, Store, Work};
//! fn play<S: Store>(plan: &brink_study::Plan, work: Work, store: &mut S) -> Result<End, S::Error> {
//!     let runner = Runner::new(None).expect("the system starts threads").with_progress(true);
//!     runner.play(plan, work, store, &std::sync::atomic::AtomicBool::new(false))
//! }
//! ```

mod batch_writer;
mod eta;
mod precision;
mod progress;
mod schedule;
mod worker_pool;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use brink_kernel::{BLOCK, Shard, Split};
use brink_study::Plan;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::batch_writer::BatchWriter;
pub use crate::batch_writer::Store;
pub use crate::precision::PrecisionWatch;
pub use crate::progress::Progress;
use crate::schedule::Schedule;
use crate::worker_pool::WorkerPool;

/// What there is to play of a plan.
#[derive(Debug)]
pub struct Work {
    /// For each arm, its deals in order. No task spans two ranges.
    pub deals: Vec<Vec<Range<u64>>>,
    /// For each arm, how its deals are divided among shards.
    pub splits: Vec<Split>,
    /// Only this shard's part of them is played.
    pub shard: Shard,
    /// Stops play at a precision. It must have been shown every game that is not to be played.
    pub watch: Option<PrecisionWatch>,
}

impl Work {
    /// Work with these fields, and no watch.
    pub fn new(deals: Vec<Vec<Range<u64>>>, splits: Vec<Split>, shard: Shard) -> Work {
        Work { deals, splits, shard, watch: None }
    }
}

/// How play ended. Every game that was handed over has been saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// All the work is done.
    Finished,
    /// The study's precision was met after this many deals.
    Precise(u64),
    /// It was asked to stop.
    Interrupted,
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
    /// A runner with this many threads, or else one for each core that Slurm has granted or the process may use.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Runner, NoThreads> {
        // A cluster need not hide the cores that belong to other jobs.
        let granted = |name| std::env::var(name).ok()?.parse().ok();
        let granted =
            || ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"].into_iter().find_map(granted);
        let builder = ThreadPoolBuilder::new()
            .num_threads(threads.or_else(granted).map_or(0, NonZeroUsize::get))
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

    /// Plays `work` into `store`, whose first error ends the run. Once `is_interrupted` is set, it saves what it has
    /// and returns at once. The results of games still in progress are dropped.
    pub fn play<S: Store>(
        &self,
        plan: &Plan,
        work: Work,
        store: &mut S,
        is_interrupted: &AtomicBool,
    ) -> Result<End, S::Error> {
        let progress =
            Progress::start(plan, &work, self.pool.current_num_threads(), self.shows_progress);
        let workers = WorkerPool::new(plan, Schedule::new(work.deals, &work.splits, work.shard));
        let mut writer = BatchWriter::new(store, work.watch, progress);
        let mut block = 0;
        let end = loop {
            let horizon = if writer.watch.is_some() { (block + 1) * BLOCK } else { u64::MAX };
            writer.collect(&workers.start(&self.pool, horizon), is_interrupted)?;
            if is_interrupted.load(Ordering::Relaxed) {
                break End::Interrupted;
            }
            let Some(watch) = &mut writer.watch else { break End::Finished };
            if watch.is_met_after(block) {
                break End::Precise(horizon);
            }
            block += 1;
        };
        writer.store.save()?;
        writer.progress.finish();
        Ok(end)
    }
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
