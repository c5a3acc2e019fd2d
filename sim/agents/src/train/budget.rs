//! The games that a pilot may play.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// How many games a pilot has played, and how many it may play.
pub struct Budget<'a> {
    /// The games played so far.
    pub spent: u64,
    /// The most that may be played.
    pub most: u64,
    /// A progress callback, called with the number of games in each batch.
    pub played: &'a mut (dyn FnMut(u64) + Send),
}

impl Budget<'_> {
    /// One audit or duel may take the whole budget divided by this.
    pub const SHARE: u64 = 4;

    /// The games that may still be played.
    pub fn left(&self) -> u64 {
        self.most.saturating_sub(self.spent)
    }

    /// Counts a batch of games.
    pub fn spend(&mut self, games: u64) {
        self.spent += games;
        (self.played)(games);
    }
}

/// Runs `play`, and turns a panic into `None`, so that one failed game cannot end a pilot. The study's run, which
/// follows the pilot, reports such failures.
pub fn catch_panic<T>(play: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(play)).ok().flatten()
}
