//! Runs a long call on a thread of its own, so that the caller's thread can release the GIL and still hear Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use brink::api::{self, Monitor};
use pyo3::prelude::*;

use crate::errors::to_python;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// As much as a program's main thread has on Linux.
const STACK_SIZE: usize = 8 << 20;

/// The exception that ends a call early: Ctrl-C, or one that a player's function raised.
#[derive(Default)]
pub(crate) struct Cancellation {
    flag: AtomicBool,
    cause: Mutex<Option<PyErr>>,
}

impl Cancellation {
    /// Stops the call. Only the first cause is kept.
    pub(crate) fn cancel(&self, cause: PyErr) {
        self.cause.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(cause);
        self.flag.store(true, Ordering::SeqCst);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::SeqCst)
    }

    fn take_cause(&self) -> Option<PyErr> {
        self.cause.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// How to run one call.
#[derive(Default)]
pub(crate) struct Worker {
    pub(crate) shows_progress: bool,
    /// Whether the call holds a folder. Ctrl-C then waits until it has saved its games and let go, unless it comes twice.
    pub(crate) writes_files: bool,
    pub(crate) cancellation: Arc<Cancellation>,
}

enum Message<T> {
    Notice(String),
    Finished(thread::Result<Result<T, api::Error>>),
}

impl Worker {
    pub(crate) fn with_progress() -> Worker {
        Worker { shows_progress: true, ..Worker::default() }
    }

    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python,
        call: impl FnOnce(&dyn Monitor) -> Result<T, api::Error> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        let (shows_progress, cancellation) = (self.shows_progress, Arc::clone(&self.cancellation));
        let monitor = Relay { sender, shows_progress, cancellation, has_unsaved: false.into() };
        thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| call(&monitor)));
            // Nobody is listening if the call was abandoned.
            let _ = monitor.sender.send(Message::Finished(result));
        })?;
        self.wait(py, receiver)
    }

    fn wait<T: Send>(&self, py: Python, mut receiver: Receiver<Message<T>>) -> PyResult<T> {
        loop {
            let receiver = &mut receiver;
            let heard = match py.detach(move || receiver.recv_timeout(POLL_INTERVAL)) {
                Ok(Message::Finished(result)) => {
                    self.cancellation.take_cause().map_or(Ok(()), Err)?;
                    return result.unwrap_or_else(|panic| resume_unwind(panic)).map_err(to_python);
                }
                Ok(Message::Notice(sentence)) => print(py, &sentence),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    unreachable!("the thread always sends its result")
                }
            };
            if let Err(interrupt) = heard.and_then(|()| py.check_signals()) {
                let waits = self.writes_files && !self.cancellation.is_cancelled();
                self.cancellation.cancel(interrupt);
                if !waits {
                    return Err(self
                        .cancellation
                        .take_cause()
                        .expect("it has just been given one"));
                }
            }
        }
    }
}

/// Prints to `sys.stderr`, which a notebook shows under its cell.
fn print(py: Python, sentence: &str) -> PyResult<()> {
    let stderr = py.import("sys")?.getattr("stderr")?;
    if !stderr.is_none() {
        stderr.call_method1("write", (brink_input::printable_lines(sentence) + "\n",))?;
    }
    Ok(())
}

/// Passes notices to the caller's thread, and a cancellation to the call.
struct Relay<T> {
    sender: Sender<Message<T>>,
    shows_progress: bool,
    cancellation: Arc<Cancellation>,
    has_unsaved: AtomicBool,
}

impl<T> Relay<T> {
    /// Ends a cancelled call by unwinding it, where the command line would exit: every file is safe at every moment.
    fn unwind_if_cancelled(&self) {
        if self.cancellation.is_cancelled() && !self.has_unsaved.load(Ordering::SeqCst) {
            resume_unwind(Box::new(()));
        }
    }
}

impl<T: Send> Monitor for Relay<T> {
    fn notice(&self, sentence: &str) {
        let _ = self.sender.send(Message::Notice(sentence.to_owned()));
    }

    fn played(&self, _games: u64) {
        self.unwind_if_cancelled();
    }

    fn shows_progress(&self) -> bool {
        self.shows_progress
    }

    fn set_unsaved(&self, has_unsaved: bool) {
        self.has_unsaved.store(has_unsaved, Ordering::SeqCst);
        self.unwind_if_cancelled();
    }

    fn stop_flag(&self) -> &AtomicBool {
        &self.cancellation.flag
    }
}
