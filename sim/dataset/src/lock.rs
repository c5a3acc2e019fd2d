//! Locks that keep runs in one folder out of each other's way. The system frees them however a process ends.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::disk;
use crate::error::Error;
use crate::fault_injection::{Call, permit};

pub(crate) const FOLDER: &str = ".brink-locks";

/// One lock, held until it is dropped.
#[derive(Debug)]
pub(crate) struct Lock(File);

impl Lock {
    /// Waits for the lock that is needed to move batches or to replace the report.
    pub(crate) fn exclusive(dir: &Path) -> Result<Lock, Error> {
        Lock::with(dir, "gate", |file| file.lock().map_err(TryLockError::Error))?
            .ok_or_else(|| Error::Busy(dir.to_owned()))
    }

    /// The lock called `name`, unless another holds it.
    pub(crate) fn alone(dir: &Path, name: &str) -> Result<Option<Lock>, Error> {
        Lock::with(dir, name, File::try_lock)
    }

    /// As [`alone`](Self::alone), for a lock that any number may hold together.
    pub(crate) fn shared(dir: &Path, name: &str) -> Result<Option<Lock>, Error> {
        Lock::with(dir, name, File::try_lock_shared)
    }

    fn with(
        dir: &Path,
        name: &str,
        take: impl FnOnce(&File) -> Result<(), TryLockError>,
    ) -> Result<Option<Lock>, Error> {
        let path = dir.join(FOLDER).join(name);
        let steps = || -> io::Result<Option<Lock>> {
            disk::make_folder(&dir.join(FOLDER))?;
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            match permit(Call::Lock).map_err(TryLockError::Error).and_then(|()| take(&file)) {
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Interrupted => {
                    Err(error)
                }
                // Any other error means that the file system has no locks. Carry on, since shards write different
                // files.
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
