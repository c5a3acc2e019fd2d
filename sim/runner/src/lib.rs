//! Plays the deals of a [`Plan`] on every core.
//!
//! A [`Runner`] owns the threads. It plays the deals that a [`Recorder`] lacks, and hands it the results in batches
//! of bounded size. The number of threads changes how soon the batches arrive, but never what is in them. A
//! [`Monitor`] hears how it is going, and can stop it.
//!
//! ```no_run
//! # use brink_runner::{Runner, Silent};
//! fn play(plan: &brink_study::Plan, recorder: &mut brink_dataset::Recorder) {
//!     let runner = Runner::new(None, &Silent).expect("the system starts threads");
//!     runner.play(plan, recorder, None).expect("the games can be stored");
//! }
//! ```

mod batch_writer;
mod eta;
mod monitor;
mod precision;
mod progress;
mod racing;
mod schedule;
#[cfg(test)]
mod tests;
mod worker_pool;

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use brink_dataset::{Error, Recorder};
use brink_kernel::BLOCK;
use brink_study::Plan;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::batch_writer::BatchWriter;
pub use crate::monitor::{Monitor, Silent};
pub use crate::precision::PrecisionWatch;
pub use crate::progress::{Progress, counted};
use crate::worker_pool::WorkerPool;

const THREAD_NAME: &str = "brink-runner";

/// How often an interruption is looked for.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The threads on which plans are played.
pub struct Runner<'a> {
    /// The threads. Parallel iterators that are run inside `pool.install` use them too.
    pub pool: ThreadPool,
    /// Receives progress, and can stop a run.
    pub monitor: &'a dyn Monitor,
}

impl Runner<'_> {
    /// A runner with this many threads, or else one for each core that Slurm has granted or the process may use.
    pub fn new(
        threads: Option<NonZeroUsize>,
        monitor: &dyn Monitor,
    ) -> Result<Runner<'_>, ThreadPoolBuildError> {
        // On a cluster, the process may also see cores that belong to other jobs, so Slurm's count comes first.
        let read = |name| std::env::var(name).ok()?.parse().ok();
        let granted = read("SLURM_CPUS_PER_TASK").or_else(|| read("SLURM_CPUS_ON_NODE"));
        let builder = ThreadPoolBuilder::new()
            .num_threads(threads.or(granted).map_or(0, NonZeroUsize::get))
            .thread_name(|_| THREAD_NAME.to_owned());
        Ok(Runner { pool: builder.build()?, monitor })
    }

    /// Plays the games of `plan` that the `recorder` lacks. If `watch` ends the run early, returns the number of deals
    /// after which the study's precision was met.
    ///
    /// Once the monitor's stop flag is set, it saves what it has and returns at once. The results of games still in
    /// progress are dropped.
    pub fn play(
        &self,
        plan: &Plan,
        recorder: &mut Recorder,
        mut watch: Option<PrecisionWatch>,
    ) -> Result<Option<u64>, Error> {
        let progress = Progress::of_run(recorder, self, watch.is_some());
        let workers = WorkerPool::new(plan, recorder);
        let (mut writer, mut block) = (BatchWriter::new(recorder), 0);
        // With a precision watch, each block is finished and checked before the next begins.
        let stop = 'run: loop {
            let horizon = if watch.is_some() { (block + 1) * BLOCK } else { u64::MAX };
            let finished = workers.start(&self.pool, horizon);
            loop {
                match finished.recv_timeout(POLL_INTERVAL) {
                    _ if self.monitor.stop_flag().load(Ordering::Relaxed) => break 'run None,
                    Ok(played) => {
                        watch.iter_mut().for_each(|watch| watch.add_task(&played));
                        progress.advance_task(&played);
                        writer.add(played)?;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                writer.save_if_due()?;
            }
            let Some(watch) = &mut watch else { break None };
            if watch.is_met_after(block) {
                break Some(horizon);
            }
            block += 1;
        };
        recorder.save()?;
        progress.finish();
        Ok(stop)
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
