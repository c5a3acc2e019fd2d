//! Ctrl-C, and the signal with which a scheduler ends a job.
//!
//! Every file is safe at every moment, so the process may simply end. It waits only for games not yet saved.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

const STATUS: i32 = 130;

/// The longest wait for games to be saved.
const PATIENCE: Duration = Duration::from_millis(1500);
const GLANCE: Duration = Duration::from_millis(20);

static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAS_UNSAVED: AtomicBool = AtomicBool::new(false);
static ADVICE: Mutex<&str> = Mutex::new("");

/// Makes Ctrl-C and SIGTERM end this process with status 130, once a run has saved its games.
///
/// Where the system refuses, they end it at once as usual, which costs only the last half-minute's games.
pub fn handle_interrupts() {
    let watch = || {
        while !IS_ASKED.load(Ordering::Relaxed) {
            thread::sleep(GLANCE);
        }
        let deadline = Instant::now() + PATIENCE;
        while HAS_UNSAVED.load(Ordering::Relaxed) && Instant::now() < deadline {
            thread::sleep(GLANCE);
        }
        leave()
    };
    if thread::Builder::new().spawn(watch).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&IS_ASKED));
        }
    }
}

/// Sets what an interruption says of how to go on.
pub(crate) fn advise(is_fresh: bool) {
    *ADVICE.lock().unwrap_or_else(PoisonError::into_inner) = if is_fresh {
        " To go on from what is stored, give the same command without --fresh."
    } else {
        " To go on from what is stored, give the same command again."
    };
}

/// Does `work`, which must save its games and return soon after the flag that it is given is set.
pub(crate) fn saving<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    HAS_UNSAVED.store(true, Ordering::Relaxed);
    let result = work(&IS_ASKED);
    if IS_ASKED.load(Ordering::Relaxed) {
        leave();
    }
    HAS_UNSAVED.store(false, Ordering::Relaxed);
    result
}

fn leave() -> ! {
    // The lock is never given back, so this is said once.
    let advice = ADVICE.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = writeln!(io::stderr(), "\nInterrupted.{advice}");
    std::process::exit(STATUS)
}
