//! What passes between a running command and its terminal: notices on standard error, Ctrl-C and SIGTERM.
//!
//! Every file is safe at every moment, so an interrupted process waits only for the games that are not yet saved.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::api::Monitor;

/// The exit status after an interruption.
const STATUS: i32 = 130;

/// The longest wait for games to be saved.
const SAVE_TIMEOUT: Duration = Duration::from_millis(1500);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAS_UNSAVED: AtomicBool = AtomicBool::new(false);
static ADVICE: Mutex<&str> = Mutex::new("");

/// Makes Ctrl-C and SIGTERM end this process with status 130, once a run has saved its games.
///
/// If the handlers cannot be installed, a signal ends the process at once, which loses at most 30 seconds of games.
pub fn handle_interrupts() {
    let watch = || {
        while !IS_INTERRUPTED.load(Ordering::Relaxed) {
            thread::sleep(POLL_INTERVAL);
        }
        let deadline = Instant::now() + SAVE_TIMEOUT;
        while HAS_UNSAVED.load(Ordering::Relaxed) && Instant::now() < deadline {
            thread::sleep(POLL_INTERVAL);
        }
        exit()
    };
    if thread::Builder::new().spawn(watch).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED));
        }
    }
}

/// Sets the advice on how to resume, which is printed after an interruption.
pub(super) fn set_resume_advice(is_fresh: bool) {
    *ADVICE.lock().unwrap_or_else(PoisonError::into_inner) = if is_fresh {
        " To go on from what is stored, give the same command without --fresh."
    } else {
        " To go on from what is stored, give the same command again."
    };
}

/// The command line's monitor, with the command's `--quiet` and `--fresh`.
#[derive(Default)]
pub(super) struct Terminal {
    pub(super) quiet: bool,
    pub(super) fresh: bool,
}

impl Monitor for Terminal {
    fn notice(&self, sentence: &str) {
        // A closed standard error is no reason to stop.
        let _ = writeln!(io::stderr(), "{}", brink_input::printable_lines(sentence));
    }

    fn shows_progress(&self) -> bool {
        !self.quiet
    }

    fn started(&self) {
        set_resume_advice(self.fresh);
    }

    fn set_unsaved(&self, has_unsaved: bool) {
        if !has_unsaved && IS_INTERRUPTED.load(Ordering::Relaxed) {
            exit();
        }
        HAS_UNSAVED.store(has_unsaved, Ordering::Relaxed);
    }

    fn stop_flag(&self) -> &AtomicBool {
        &IS_INTERRUPTED
    }
}

fn exit() -> ! {
    // The lock is never released, so only one thread prints the message.
    let advice = ADVICE.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = writeln!(io::stderr(), "\nInterrupted.{advice}");
    std::process::exit(STATUS)
}
