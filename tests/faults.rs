//! Makes this thread's changes to a results folder fail, or pauses them for something else.

use std::cell::{Cell, RefCell};
use std::io;

use brink_dataset::{BEFORE_CALL, Call};

type Interference = Box<dyn FnOnce()>;

thread_local! {
    static STEPS_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
    static INTERFERENCE: Cell<Option<Interference>> = const { Cell::new(None) };
    static REFUSED: RefCell<Vec<(Call, i32)>> = const { RefCell::new(Vec::new()) };
}

/// Does `work` as if the disk were full after its first `steps` changes to it.
pub(crate) fn with_disk_full_after<T>(steps: u64, work: impl FnOnce() -> T) -> T {
    BEFORE_CALL.set(before_call);
    STEPS_LEFT.set(steps);
    let result = work();
    STEPS_LEFT.set(u64::MAX);
    result
}

/// Does `work`, and pauses it after its first `steps` changes to the disk to do `other`. It also tells whether
/// `work` came so far.
pub(crate) fn with_interference_after<T>(
    steps: u64,
    other: impl FnOnce() + 'static,
    work: impl FnOnce() -> T,
) -> (T, bool) {
    INTERFERENCE.set(Some(Box::new(other)));
    (with_disk_full_after(steps, work), INTERFERENCE.take().is_none())
}

/// Does `work` as if the system refused each of these calls, with the error number beside it.
pub(crate) fn with_refused<T>(calls: &[(Call, i32)], work: impl FnOnce() -> T) -> T {
    BEFORE_CALL.set(before_call);
    REFUSED.set(calls.to_vec());
    let result = work();
    REFUSED.take();
    result
}

fn before_call(call: Call) -> io::Result<()> {
    if call != Call::Change {
        let refusal = REFUSED.with_borrow(|calls| calls.iter().copied().find(|of| of.0 == call));
        return refusal.map_or(Ok(()), |(_, number)| Err(io::Error::from_raw_os_error(number)));
    }
    if let Some(left) = STEPS_LEFT.get().checked_sub(1) {
        STEPS_LEFT.set(left);
        return Ok(());
    }
    let other = INTERFERENCE.take().ok_or(io::ErrorKind::StorageFull)?;
    STEPS_LEFT.set(u64::MAX);
    other();
    Ok(())
}
