//! What `brink tune` needs of a game whose players have weights.

use brink_agents::network::Weights;
use brink_agents::train::{Fit, GatingMatch, Trainable, Trainer};
use brink_input::{Diagnostic, Node};

use crate::PlannedArm;

/// A game's weights, and its way to fit them.
pub trait Tuning {
    /// The player that a fit from scratch has to beat, in words.
    fn untrained(&self) -> &str;
    /// Reads a file of weights and checks that it is for this game. Given none, gives the first shipped fit.
    fn weights(&self, file: Option<&Node>) -> Result<Weights, Diagnostic>;
    /// Starts a fit whose games are shared equally among the rules and handicaps of `arms`.
    fn start(&self, arms: &[&PlannedArm], fit: Fit) -> Result<Box<dyn Tuner>, Diagnostic>;
}

/// A [`Trainer`] with its game's types erased.
#[expect(missing_docs, reason = "each is the trainer's method of the same name")]
pub trait Tuner: Send {
    /// The most factors that its weights can have.
    fn factors(&self) -> usize;
    fn progress(&self) -> (u64, u64);
    fn accepted(&self) -> Option<&Weights>;
    fn stage(&mut self, played: &dyn Fn(u64)) -> Option<GatingMatch>;
    fn checkpoint(&self, key: u64) -> Vec<u8>;
    fn resume(&mut self, key: u64, bytes: &[u8]) -> bool;
}

impl<P: Trainable> Tuner for Trainer<P> {
    fn factors(&self) -> usize {
        Trainer::factors(self)
    }

    fn progress(&self) -> (u64, u64) {
        Trainer::progress(self)
    }

    fn accepted(&self) -> Option<&Weights> {
        Trainer::accepted(self)
    }

    fn stage(&mut self, played: &dyn Fn(u64)) -> Option<GatingMatch> {
        Trainer::stage(self, played)
    }

    fn checkpoint(&self, key: u64) -> Vec<u8> {
        Trainer::checkpoint(self, key)
    }

    fn resume(&mut self, key: u64, bytes: &[u8]) -> bool {
        Trainer::resume(self, key, bytes)
    }
}
