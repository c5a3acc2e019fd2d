//! Builds an arm's players when they are first needed, and caches the most recent.
//!
//! Building a player takes milliseconds and megabytes, and a run needs only a few arms at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use brink_kernel::{ArmRunner, Extras, Failure, Luck, Row, Tallies, Transcript};

use crate::{Handicap, PlannedPilot, Variant};

/// How many arms keep their players while no thread is using them.
const KEPT: usize = 3;

/// The runners that were built most recently, newest first.
pub(crate) type RunnerCache = Arc<Mutex<VecDeque<Arc<dyn ArmRunner>>>>;

pub(crate) struct LazyArm {
    pub(crate) variant: Arc<dyn Variant>,
    pub(crate) policies: Vec<usize>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) pilot: Option<Arc<PlannedPilot>>,
    pub(crate) reseeded: Option<Luck>,
    /// The runner last built, which lives for as long as it is in use or in the `cache`.
    pub(crate) runner: Mutex<Option<Weak<dyn ArmRunner>>>,
    pub(crate) cache: RunnerCache,
}

impl LazyArm {
    fn runner(&self) -> Arc<dyn ArmRunner> {
        let mut known = self.runner.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(runner) = known.as_ref().and_then(Weak::upgrade) {
            return runner;
        }
        let LazyArm { variant, policies, handicap, .. } = self;
        let learned = self.pilot.as_deref().map(PlannedPilot::outcome);
        let mut runner = variant.runner(policies, *handicap, learned);
        self.reseeded.into_iter().for_each(|part| runner.reseed(part));
        let runner: Arc<dyn ArmRunner> = runner.into();
        *known = Some(Arc::downgrade(&runner));
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.truncate(KEPT - 1);
        cache.push_front(Arc::clone(&runner));
        runner
    }
}

impl ArmRunner for LazyArm {
    fn play_with(
        &self,
        seed: u64,
        deals: Range<u64>,
        extras: Extras,
    ) -> (Vec<Result<Row, Failure>>, Tallies) {
        self.runner().play_with(seed, deals, extras)
    }

    fn reseed(&mut self, part: Luck) {
        (self.reseeded, self.runner) = (Some(part), Mutex::default());
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        self.runner().transcript(seed, deal)
    }
}
