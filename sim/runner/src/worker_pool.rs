//! The worker threads. They borrow nothing from the caller, so an interrupted run can return without waiting for a long
//! game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use brink_dataset::Recorder;
use brink_kernel::{ArmRunner, Extras, Failure, Row, Tallies};
use brink_study::{Plan, PlannedArm};
use rayon::ThreadPool;

use crate::schedule::{Parts, Schedule, Task};

/// How many finished tasks may queue while a batch is being written: for each thread, and in all.
const WAITING: (usize, usize) = (128, 512);

/// A signal may kill outside programs this long before it reaches Brink. A worker waits so long before it reports their
/// failures, so that an interrupted run does not store them.
const SIGNAL_LAG: Duration = Duration::from_millis(100);

/// The results of one task.
pub(crate) struct TaskResult {
    pub(crate) task: Task,
    pub(crate) results: Vec<Result<Row, Failure>>,
    pub(crate) tallies: Tallies,
    pub(crate) time: Duration,
}

pub(crate) struct WorkerPool {
    seed: u64,
    /// For each arm: its runner, what that measures, and whether an outside program plays in it.
    runners: Vec<(Arc<dyn ArmRunner>, Extras, bool)>,
    schedule: Mutex<Schedule>,
}

impl WorkerPool {
    pub(crate) fn new(plan: &Plan, recorder: &Recorder) -> Arc<WorkerPool> {
        let runner =
            |arm: &PlannedArm| (Arc::clone(&arm.runner), arm.extras, arm.record.has_program);
        let runners = plan.arms.iter().map(runner).collect();
        let arms = (0..plan.arms.len()).map(|arm| Box::new(recorder.to_play(arm)) as Parts);
        let schedule = Mutex::new(Schedule::new(arms.collect()));
        Arc::new(WorkerPool { seed: plan.study.seed, runners, schedule })
    }

    /// Starts the workers. They play every deal below `horizon`, and stop early if the receiver is dropped.
    pub(crate) fn start(self: &Arc<Self>, pool: &ThreadPool, horizon: u64) -> Receiver<TaskResult> {
        self.schedule().horizon = horizon;
        let threads = pool.current_num_threads();
        let (sender, receiver) = mpsc::sync_channel(WAITING.1.min(WAITING.0 * threads));
        for _ in 0..threads {
            let (workers, sender) = (Arc::clone(self), sender.clone());
            // `work` drops the runners before the sender goes, so outside programs have exited when the channel closes.
            pool.spawn(move || workers.work(&sender));
        }
        receiver
    }

    fn work(self: Arc<WorkerPool>, sender: &SyncSender<TaskResult>) {
        let next = || self.schedule().task();
        while let Some(task) = next() {
            let ((runner, extras, has_program), begun) = (&self.runners[task.arm], Instant::now());
            // A runner catches the panics of its games. This catches one raised while its players are being built.
            let play =
                AssertUnwindSafe(|| runner.play_with(self.seed, task.deals.clone(), *extras));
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
