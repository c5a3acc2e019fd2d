//! Every step that changes the disk passes through here, so that a test can fail each in turn.

use std::io;

#[cfg(feature = "faults")]
thread_local! {
    static STEPS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
}

/// Does `work` as if the disk were full after this thread's first `steps` changes to it.
#[cfg(feature = "faults")]
#[doc(hidden)]
pub fn with_disk_full_after<T>(steps: u64, work: impl FnOnce() -> T) -> T {
    STEPS_LEFT.set(steps);
    let result = work();
    STEPS_LEFT.set(u64::MAX);
    result
}

pub(crate) fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    #[cfg(feature = "faults")]
    STEPS_LEFT.set(STEPS_LEFT.get().checked_sub(1).ok_or(io::ErrorKind::StorageFull)?);
    change()
}
