//! Pilots are the short training runs that adapt the players to a variant. Each one's outcome is read from the
//! results folder if it is there, and otherwise played.

use std::path::Path;
use std::sync::Arc;

use brink_dataset::{read_pilot, write_pilot};
use brink_kernel::{Shard, name_key};
use brink_runner::{Progress, Runner};
use brink_study::Pilot;

use super::monitor::advance;
use super::{Error, Monitor};

/// The name under which the outcome of `pilot` is stored.
pub(super) fn key(pilot: &Pilot, signature: &str, seed: u64) -> String {
    format!("{:016x}", name_key(&format!("{} {signature} {seed}", pilot.digest)))
}

/// The pilots of one run.
pub(super) struct Pilots<'a> {
    pub(super) dir: &'a Path,
    pub(super) signature: &'a str,
    pub(super) seed: u64,
    pub(super) runner: &'a Runner,
    pub(super) monitor: &'a dyn Monitor,
}

impl Pilots<'_> {
    /// Gives each of `pilots` its outcome, and stores each new one as soon as it is played.
    pub(super) fn prepare(
        &self,
        pilots: &[Arc<Pilot>],
        shard: Shard,
        fresh: bool,
    ) -> Result<(), Error> {
        // Shards start at different variants, and so find most pilots played by the time they need them.
        let mut order: Vec<_> = pilots.iter().collect();
        let later = order.get_mut(1..).unwrap_or_default();
        later.rotate_left(later.len() * (shard.number() as usize - 1) / shard.total() as usize);
        for pilot in order {
            let key = key(pilot, self.signature, self.seed);
            let outcome = match read_pilot(self.dir, &key)?.filter(|_| !fresh) {
                Some(stored) => stored,
                None => {
                    let played = self.play(pilot);
                    write_pilot(self.dir, &key, &played)?;
                    played
                }
            };
            pilot.set_outcome(outcome);
        }
        Ok(())
    }

    /// Gives `pilot` its outcome, and leaves the folder as it is.
    pub(super) fn recall(&self, pilot: &Pilot) -> Result<(), Error> {
        let outcome = match read_pilot(self.dir, &key(pilot, self.signature, self.seed))? {
            Some(stored) => stored,
            None => {
                pilot.after.iter().try_for_each(|earlier| self.recall(earlier))?;
                self.play(pilot)
            }
        };
        pilot.set_outcome(outcome);
        Ok(())
    }

    fn play(&self, pilot: &Pilot) -> brink_kernel::Adaptation {
        let doing = format!("Adapting the players to “{}”, in up to", pilot.variant);
        let progress = Progress::new(&doing, pilot.budget, self.monitor.shows_progress());
        let mut played = |games| advance(&progress, self.monitor, games);
        let outcome = self.runner.install(|| pilot.play(self.seed, &mut played));
        progress.finish();
        outcome
    }
}
