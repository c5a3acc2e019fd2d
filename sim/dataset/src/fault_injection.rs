//! Every step that changes the disk passes through here, so that a test can fail each in turn, act between two of
//! them, or have the system refuse a kind of call.

use std::io;

#[cfg(feature = "faults")]
pub use self::injected::{with_disk_full_after, with_interference_after, with_refused};

/// A call that some file systems refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
#[cfg_attr(not(feature = "faults"), allow(unreachable_pub))]
pub enum Call {
    Lock,
    /// [`File::sync_all`](std::fs::File::sync_all).
    FullSync,
    /// `fsync`.
    PlainSync,
}

pub(crate) fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    #[cfg(feature = "faults")]
    injected::count_step()?;
    change()
}

/// Fails if a test has the system refuse `call`.
#[cfg_attr(not(feature = "faults"), allow(unused_variables))]
pub(crate) fn permit(call: Call) -> io::Result<()> {
    #[cfg(feature = "faults")]
    injected::permit(call)?;
    Ok(())
}

#[cfg(feature = "faults")]
mod injected {
    use std::cell::{Cell, RefCell};
    use std::io;

    use super::Call;

    type Interference = Box<dyn FnOnce()>;

    thread_local! {
        static STEPS_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
        static INTERFERENCE: Cell<Option<Interference>> = const { Cell::new(None) };
        static REFUSED: RefCell<Vec<(Call, i32)>> = const { RefCell::new(Vec::new()) };
    }

    /// Does `work` as if the disk were full after this thread's first `steps` changes to it.
    #[doc(hidden)]
    pub fn with_disk_full_after<T>(steps: u64, work: impl FnOnce() -> T) -> T {
        STEPS_LEFT.set(steps);
        let result = work();
        STEPS_LEFT.set(u64::MAX);
        result
    }

    /// Does `work`, and pauses it after its first `steps` changes to the disk to do `other`. It also tells whether
    /// `work` came so far.
    #[doc(hidden)]
    pub fn with_interference_after<T>(
        steps: u64,
        other: impl FnOnce() + 'static,
        work: impl FnOnce() -> T,
    ) -> (T, bool) {
        INTERFERENCE.set(Some(Box::new(other)));
        (with_disk_full_after(steps, work), INTERFERENCE.take().is_none())
    }

    /// Does `work` as if the system refused each of these calls, with the error number beside it.
    #[doc(hidden)]
    pub fn with_refused<T>(calls: &[(Call, i32)], work: impl FnOnce() -> T) -> T {
        REFUSED.set(calls.to_vec());
        let result = work();
        REFUSED.take();
        result
    }

    pub(super) fn count_step() -> io::Result<()> {
        if let Some(left) = STEPS_LEFT.get().checked_sub(1) {
            STEPS_LEFT.set(left);
            return Ok(());
        }
        let other = INTERFERENCE.take().ok_or(io::ErrorKind::StorageFull)?;
        STEPS_LEFT.set(u64::MAX);
        other();
        Ok(())
    }

    pub(super) fn permit(call: Call) -> io::Result<()> {
        let refusal = REFUSED.with_borrow(|calls| calls.iter().copied().find(|of| of.0 == call));
        refusal.map_or(Ok(()), |(_, number)| Err(io::Error::from_raw_os_error(number)))
    }
}
