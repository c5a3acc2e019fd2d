//! Pilots are the short training runs that adapt the players to a variant. Each one's outcome is read from the
//! results folder if it is there, and otherwise played.

use brink_dataset::{read_pilot, write_pilot};
use brink_kernel::{Adaptation, Shard, name_key};
use brink_runner::{Progress, Runner};
use brink_study::PlannedPilot;

use super::Error;
use super::prepared::PreparedRun;

impl PreparedRun<'_> {
    /// The name under which the outcome of `pilot` is stored.
    pub(super) fn pilot_key(&self, pilot: &PlannedPilot) -> String {
        let inputs = format!("{} {} {}", pilot.digest, self.signature, self.plan.study.seed);
        format!("{:016x}", name_key(&inputs))
    }

    /// Gives each of the plan's pilots its outcome, and stores each new one as soon as it is played.
    pub(super) fn prepare_pilots(&self, shard: Shard, fresh: bool) -> Result<(), Error> {
        // Each shard starts at a different variant, so it finds most other pilots already stored by the time it needs
        // them.
        let mut pilots = self.plan.pilots();
        let later = pilots.get_mut(1..).unwrap_or_default();
        later.rotate_left(later.len() * (shard.number() as usize - 1) / shard.total() as usize);
        for pilot in pilots {
            let key = self.pilot_key(&pilot);
            if let Some(stored) = read_pilot(&self.dir, &key)?.filter(|_| !fresh) {
                pilot.set_outcome(stored);
            } else {
                let played = play_pilot(&pilot, self.plan.study.seed, &self.runner);
                write_pilot(&self.dir, &key, &played)?;
                pilot.set_outcome(played);
            }
        }
        Ok(())
    }

    /// Reads the outcome of `pilot` from the folder, or else plays it, without writing anything.
    pub(super) fn recall_pilot(&self, pilot: &PlannedPilot) -> Result<(), Error> {
        let stored = read_pilot(&self.dir, &self.pilot_key(pilot))?;
        if let (None, Some(earlier)) = (&stored, &pilot.after) {
            self.recall_pilot(earlier)?;
        }
        pilot.set_outcome(
            stored.unwrap_or_else(|| play_pilot(pilot, self.plan.study.seed, &self.runner)),
        );
        Ok(())
    }
}

/// Plays `pilot` on the threads of `runner`, showing its progress.
pub(super) fn play_pilot(pilot: &PlannedPilot, seed: u64, runner: &Runner) -> Adaptation {
    let doing = format!("Adapting the players to “{}”, in up to", pilot.variant);
    let progress = Progress::new(&doing, pilot.budget, runner.monitor);
    let outcome = runner.pool.install(|| pilot.play(seed, &mut |games| progress.advance(games)));
    progress.finish();
    outcome
}
