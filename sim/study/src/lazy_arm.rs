//! A table that is set when it is played at, and cleared when many others have been since.
//!
//! Seating a player takes milliseconds and megabytes. Checking a study or showing one game needs few of its arms,
//! and a run needs only a few at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use brink_kernel::{ArmRunner, Failure, Luck, Probe, Row, Tallies, Transcript};

use crate::handicap::Handicap;
use crate::pilot::Pilot;
use crate::plugin::Variant;

/// The tables of a plan that stay set while nobody plays at them.
const KEPT: usize = 24;

/// The tables that were last set.
pub(crate) type RunnerCache = Arc<Mutex<VecDeque<Arc<dyn ArmRunner>>>>;

pub(crate) struct LazyArm {
    variant: Arc<dyn Variant>,
    policies: Vec<usize>,
    handicap: Option<Handicap>,
    pilot: Option<Arc<Pilot>>,
    reseeded: Option<Luck>,
    /// A study may have hundreds of probes, whose tallies would far outweigh their games.
    keeps_tallies: bool,
    runner: Mutex<Option<Weak<dyn ArmRunner>>>,
    recent: RunnerCache,
}

impl LazyArm {
    pub(crate) fn new(
        variant: &Arc<dyn Variant>,
        policies: &[usize],
        handicap: Option<Handicap>,
        pilot: Option<Arc<Pilot>>,
        probe: Option<&Probe>,
        recent: &RunnerCache,
    ) -> LazyArm {
        let (variant, policies) = (Arc::clone(variant), policies.to_vec());
        let reseeded = if let Some(&Probe::Reseeded(part)) = probe { Some(part) } else { None };
        LazyArm {
            variant,
            policies,
            handicap,
            pilot,
            reseeded,
            keeps_tallies: probe.is_none(),
            runner: Mutex::default(),
            recent: Arc::clone(recent),
        }
    }

    fn runner(&self) -> Arc<dyn ArmRunner> {
        let mut known = self.runner.lock().unwrap_or_else(PoisonError::into_inner);
        known.as_ref().and_then(Weak::upgrade).unwrap_or_else(|| {
            let mut runner = match &self.pilot {
                Some(pilot) => {
                    self.variant.adapted_arm_runner(&self.policies, self.handicap, pilot.outcome())
                }
                None => self.variant.runner(&self.policies, self.handicap),
            };
            self.reseeded.into_iter().for_each(|part| runner.reseed(part));
            let runner: Arc<dyn ArmRunner> = runner.into();
            *known = Some(Arc::downgrade(&runner));
            let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
            recent.truncate(KEPT - 1);
            recent.push_front(Arc::clone(&runner));
            runner
        })
    }
}

impl ArmRunner for LazyArm {
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        self.runner().play(seed, deals)
    }

    fn play_and_tally(&self, seed: u64, deals: Range<u64>) -> (Vec<Result<Row, Failure>>, Tallies) {
        if self.keeps_tallies {
            self.runner().play_and_tally(seed, deals)
        } else {
            (self.play(seed, deals), Tallies::default())
        }
    }

    fn reseed(&mut self, part: Luck) {
        (self.reseeded, self.runner) = (Some(part), Mutex::default());
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        self.runner().transcript(seed, deal)
    }
}
