//! Locks that keep runs in one folder out of each other's way. The system frees them however a process ends.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::fault_injection::{Call, permit};
use crate::{Error, disk};

pub(crate) const FOLDER: &str = ".brink-locks";

type Method = fn(&File) -> Result<(), TryLockError>;

/// One lock, held until it is dropped.
#[derive(Debug)]
pub(crate) struct Lock(File);

impl Lock {
    /// Waits for the lock that is needed to move batches or to replace the report.
    pub(crate) fn exclusive(dir: &Path) -> Result<Lock, Error> {
        Lock::take(dir, "gate", |file| file.lock().map_err(TryLockError::Error))?
            .ok_or_else(|| Error::Busy(dir.to_owned()))
    }

    /// Takes the lock called `name` by a `method` such as [`File::try_lock`]. `None` if another holds it.
    pub(crate) fn take(dir: &Path, name: &str, method: Method) -> Result<Option<Lock>, Error> {
        let path = dir.join(FOLDER).join(name);
        let steps = || -> io::Result<Option<Lock>> {
            disk::make_folder(&dir.join(FOLDER))?;
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            match permit(Call::Lock).map_err(TryLockError::Error).and_then(|()| method(&file)) {
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(why)) if why.kind() == ErrorKind::Interrupted => Err(why),
                // Any other error means that the file system has no locks. Carry on: shards write different files.
                _ => Ok(Some(Lock(file))),
            }
        };
        steps().map_err(Error::io("lock", &path))
    }
}

impl Drop for Lock {
    /// Unlocks explicitly, because a child process that is just being forked may hold a copy of the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
