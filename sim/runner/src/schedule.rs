//! The order in which games are played, and where their batches end.
//!
//! Each block of deals is played in every arm before the next begins. Whatever has been stored when a run stops
//! is therefore the same first deals of every arm, give or take a block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::time::Duration;

use brink_kernel::BLOCK;

/// The number of parts in a batch, where a part is at most one block of one arm's deals. It bounds a batch's size.
const BATCH: u64 = 256;

/// How long a task should take: long enough that each fit plays several games in a row, and short enough that an
/// interruption loses little and no thread waits long at the end.
const TASK: Duration = Duration::from_millis(100);

/// Some deals of one arm, which one thread plays.
#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) arm: usize,
    pub(crate) deals: Range<u64>,
    pub(crate) batch: u64,
    /// The number of tasks in the batch, if this is its last.
    pub(crate) closes: Option<u64>,
}

/// An arm's deals in order, at most a block at a time.
pub(crate) type Parts = Box<dyn Iterator<Item = Range<u64>> + Send>;

/// Hands out tasks in order of block, and then of arm.
pub(crate) struct Schedule {
    /// The next part of each arm that has one: its block, its arm, its first deal and its end.
    next: BinaryHeap<Reverse<(u64, usize, u64, u64)>>,
    /// For each arm, its parts after the one in `next`.
    later: Vec<Parts>,
    /// For each arm, the number of deals to put in one task. Arms differ ten-thousandfold in speed.
    strides: Vec<u64>,
    parts_done: u64,
    tasks_in_batch: u64,
    /// Only deals below this number are handed out for now.
    pub(crate) horizon: u64,
}

impl Schedule {
    pub(crate) fn new(arms: Vec<Parts>) -> Schedule {
        let mut schedule = Schedule {
            next: BinaryHeap::new(),
            strides: vec![1; arms.len()],
            later: arms,
            parts_done: 0,
            tasks_in_batch: 0,
            horizon: u64::MAX,
        };
        (0..schedule.later.len()).for_each(|arm| schedule.advance(arm));
        schedule
    }

    fn advance(&mut self, arm: usize) {
        let part = self.later[arm].next();
        self.next.extend(part.map(|part| Reverse((part.start / BLOCK, arm, part.start, part.end))));
    }

    pub(crate) fn task(&mut self) -> Option<Task> {
        let &Reverse((block, arm, start, end)) =
            self.next.peek().filter(|of| of.0.2 < self.horizon)?;
        let (deals, batch) = (start..end.min(start + self.strides[arm]), self.parts_done / BATCH);
        self.next.pop();
        if deals.end < end {
            self.next.push(Reverse((block, arm, deals.end, end)));
        } else {
            self.parts_done += 1;
            self.advance(arm);
        }
        self.tasks_in_batch += 1;
        let closes =
            (self.parts_done / BATCH > batch).then(|| std::mem::take(&mut self.tasks_in_batch));
        Some(Task { arm, deals, batch, closes })
    }

    /// Resizes the arm's later tasks, given that `task` took this long.
    pub(crate) fn timed(&mut self, task: &Task, time: Duration) {
        let games = task.deals.end - task.deals.start;
        let fitting = (TASK.as_secs_f64() / time.as_secs_f64() * games as f64) as u64;
        // The stride at most quadruples, because a few quick games are a poor guide to the next.
        self.strides[task.arm] = fitting.clamp(1, BLOCK.min(4 * self.strides[task.arm]));
    }
}
