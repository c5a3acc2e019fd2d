//! Handing played games to the recorder, and deciding when it saves them.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use brink_dataset::{Error, Recorder};

use crate::worker_pool::TaskResult;

/// The shortest and longest time between saves. The gap doubles from one to the other, so a short run loses little.
const SAVES: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(30));

/// Groups the results of tasks into batches. They arrive in any order, but the schedule alone decides each one's batch.
pub(crate) struct BatchWriter<'a> {
    recorder: &'a mut Recorder,
    /// For each open batch: how many of its tasks have arrived, and how many it has in all once that is known.
    batches: HashMap<u64, (u64, Option<u64>)>,
    begun: Instant,
    next_save: Duration,
}

impl BatchWriter<'_> {
    pub(crate) fn new(recorder: &mut Recorder) -> BatchWriter<'_> {
        BatchWriter { recorder, batches: HashMap::new(), begun: Instant::now(), next_save: SAVES.0 }
    }

    /// Adds a task's games to their batch, which is stored if that completes it.
    pub(crate) fn add(&mut self, played: TaskResult) -> Result<(), Error> {
        let TaskResult { task, results, tallies, .. } = played;
        self.recorder.add(task.batch, (task.arm, task.deals.start), results, tallies);
        let (arrived, all) = self.batches.entry(task.batch).or_default();
        (*arrived, *all) = (*arrived + 1, all.or(task.closes));
        if Some(*arrived) == *all {
            self.batches.remove(&task.batch);
            self.recorder.close(task.batch)?;
        }
        Ok(())
    }

    pub(crate) fn save_if_due(&mut self) -> Result<(), Error> {
        if self.begun.elapsed() >= self.next_save {
            self.recorder.save()?;
            let now = self.begun.elapsed();
            self.next_save = now + now.clamp(SAVES.0, SAVES.1);
        }
        Ok(())
    }
}
