//! A hook that runs before every change to the disk, so that a test can make the change fail or act just before it.

use std::io;

/// A kind of call to the file system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Call {
    /// Any step that changes the disk.
    Change,
    Lock,
    /// [`File::sync_all`](std::fs::File::sync_all).
    FullSync,
    /// `fsync`.
    PlainSync,
}

#[cfg(feature = "faults")]
thread_local! {
    /// Runs before each of this thread's calls. If it fails, the call is not made.
    pub static BEFORE_CALL: std::cell::Cell<fn(Call) -> io::Result<()>> = const { std::cell::Cell::new(|_| Ok(())) };
}

/// Returns an error if a test's hook refuses `call`.
#[cfg_attr(not(feature = "faults"), allow(unused_variables))]
pub(crate) fn permit(call: Call) -> io::Result<()> {
    #[cfg(feature = "faults")]
    BEFORE_CALL.get()(call)?;
    Ok(())
}

pub(crate) fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    permit(Call::Change).and_then(|()| change())
}
