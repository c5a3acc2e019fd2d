//! How a caller follows a long call, and stops it.

use std::sync::atomic::AtomicBool;

/// Receives the progress of a long call. By default it ignores everything.
pub trait Monitor: Sync {
    /// A sentence for the user on something that was done on the way, such as moving old games aside.
    fn notice(&self, _sentence: &str) {}

    /// This many more games have been played, whether for the study, a pilot, a check or a fit.
    fn played(&self, _games: u64) {}

    /// Whether Brink should report its progress: in notices, and with a bar on standard error if that is a terminal.
    fn shows_progress(&self) -> bool {
        false
    }

    /// The folder or the checkpoint is ready. To resume from here on, the call must be repeated without `fresh`.
    fn started(&self) {}

    /// Called with true when a run starts to hold games that are not yet on disk, and with false when it stops.
    fn set_unsaved(&self, _has_unsaved: bool) {}

    /// A flag that the caller may set, to make a run save its games and return unfinished.
    fn stop_flag(&self) -> &AtomicBool {
        static NEVER: AtomicBool = AtomicBool::new(false);
        &NEVER
    }
}

/// The monitor that ignores everything.
pub struct Silent;

impl Monitor for Silent {}
