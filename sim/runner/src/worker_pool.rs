//! The threads that play. They own all that they use, so an interrupted run need not wait for a long game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use brink_kernel::{ArmRunner, Failure, Row, Tallies};
use brink_study::Plan;
use rayon::ThreadPool;

use crate::schedule::{Schedule, Task};

/// The finished tasks that may wait while a batch is written: for each thread, and in all.
const WAITING: (usize, usize) = (128, 512);

/// A signal that ends a job may reach its outside programs this much sooner than it reaches Brink.
const SIGNAL_LAG: Duration = Duration::from_millis(100);

/// A task, played.
pub(crate) struct TaskResult {
    pub(crate) task: Task,
    pub(crate) results: Vec<Result<Row, Failure>>,
    pub(crate) tallies: Tallies,
    pub(crate) time: Duration,
}

pub(crate) struct WorkerPool {
    seed: u64,
    /// By arm: its table, and whether an outside program sits there.
    runners: Vec<(Arc<dyn ArmRunner>, bool)>,
    schedule: Mutex<Schedule>,
}

impl WorkerPool {
    pub(crate) fn new(plan: &Plan, schedule: Schedule) -> Arc<WorkerPool> {
        let runners =
            plan.arms.iter().map(|arm| (Arc::clone(&arm.runner), !arm.programs.is_empty()));
        Arc::new(WorkerPool {
            seed: plan.seed,
            runners: runners.collect(),
            schedule: schedule.into(),
        })
    }

    /// Plays every deal below `horizon`, or until nobody listens.
    pub(crate) fn start(
        self: &Arc<WorkerPool>,
        pool: &ThreadPool,
        horizon: u64,
    ) -> Receiver<TaskResult> {
        self.schedule().horizon = horizon;
        let threads = pool.current_num_threads();
        let (sender, receiver) = mpsc::sync_channel(WAITING.1.min(WAITING.0 * threads));
        for _ in 0..threads {
            let (workers, sender) = (Arc::clone(self), sender.clone());
            // The tables go before the sender does, so that a run's programs have ended when it has.
            pool.spawn(move || workers.work(&sender));
        }
        receiver
    }

    fn work(self: Arc<WorkerPool>, sender: &SyncSender<TaskResult>) {
        let next = || self.schedule().task();
        while let Some(task) = next() {
            let ((runner, has_program), begun) = (&self.runners[task.arm], Instant::now());
            // A table contains its games' panics, but may have one of its own as it is set.
            let play = AssertUnwindSafe(|| runner.play_and_tally(self.seed, task.deals.clone()));
            let (results, tallies) = catch_unwind(play).unwrap_or_else(|panic| {
                let failures = task.deals.clone().map(|_| Err(Failure::of_panic(&*panic)));
                (failures.collect(), Tallies::default())
            });
            let time = begun.elapsed();
            self.schedule().timed(&task, time);
            if *has_program && results.iter().any(Result::is_err) {
                std::thread::sleep(SIGNAL_LAG);
            }
            if sender.send(TaskResult { task, results, tallies, time }).is_err() {
                return;
            }
        }
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
