//! Every change to the disk. Each is atomic, and is synced so that it survives a power cut.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Error;
use crate::fault_injection::{Call, permit, step};

/// Temporary files lie at the top of the folder, so that `games/` never holds half a file.
const TEMPORARY: &str = ".brink-partial-";

/// The age at which a temporary file counts as abandoned. No write takes this long, and no clocks differ by so much.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// The most attempts at an operation on a folder whose files other processes keep moving.
const MOST_TRIES: usize = 100;

/// Writes `path`, which lies within `dir`, under a temporary name, and renames it once it is on disk.
pub(crate) fn write(dir: &Path, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let steps = || {
        make_folder(folder_of(path))?;
        // Opened directly to get the usual permissions: a temporary file's are private.
        let mut builder = tempfile::Builder::new();
        let mut file =
            step(|| builder.prefix(TEMPORARY).make_in(dir, |path| File::create_new(path)))?;
        step(|| file.as_file_mut().write_all(bytes))?;
        step(|| sync(file.as_file()))?;
        step(|| Ok(file.persist(path)?))?;
        sync_folder(folder_of(path))
    };
    steps().map_err(Error::io("write", path))
}

/// Writes any file whole or not at all, making its folder if need be.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write(folder_of(path), path, bytes)
}

/// Moves a file to a name that is free.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    let steps = || {
        make_folder(folder_of(to))?;
        step(|| fs::rename(from, to))?;
        [to, from].into_iter().try_for_each(|path| sync_folder(folder_of(path)))
    };
    steps().map_err(Error::io("move", from))
}

pub(crate) fn delete(path: &Path) -> Result<(), Error> {
    if_present(step(|| fs::remove_file(path))).map(drop).map_err(Error::io("delete", path))
}

/// Deletes the temporary files of killed runs. If the folder `has_shards`, one may be writing from a machine whose
/// locks are not visible here, so only old files are deleted.
pub(crate) fn sweep(dir: &Path, has_shards: bool) -> Result<(), Error> {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    let is_abandoned = |path: &&PathBuf| {
        name_of(path).starts_with(TEMPORARY) && (!has_shards || age(path) > Some(ABANDONED_AFTER))
    };
    list(dir)?.iter().filter(is_abandoned).try_for_each(|path| delete(path))
}

/// Runs `work`, and retries if a file vanishes meanwhile, as when another shard moves or replaces a batch.
pub(crate) fn retry_if_moved<T>(mut work: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    for _ in 1..MOST_TRIES {
        match work() {
            Err(error) if error.is_of_vanished_file() => {}
            result => return result,
        }
    }
    work()
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<String>, Error> {
    let bytes = if_present(fs::read(path)).map_err(Error::io("read", path))?;
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

/// All that is in a folder, sorted. One that does not exist holds nothing.
pub(crate) fn list(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths =
        fs::read_dir(dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = if_present(paths).map_err(Error::io("list", dir))?.unwrap_or_default();
    paths.sort();
    Ok(paths)
}

/// Whether anything has this name, even a broken link.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn make_folder(dir: &Path) -> io::Result<()> {
    if dir.is_dir() {
        return Ok(());
    }
    step(|| fs::create_dir_all(dir))?;
    sync_folder(folder_of(dir))
}

/// Syncs a folder, without which a new file name may be lost in a power cut. Not every system allows this.
fn sync_folder(dir: &Path) -> io::Result<()> {
    match step(|| sync(&File::open(dir)?)) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
        other => other,
    }
}

/// Waits until a file is on disk, as far as its file system can promise that.
fn sync(file: &File) -> io::Result<()> {
    let synced = permit(Call::FullSync).and_then(|()| file.sync_all());
    // On macOS `sync_all` also has the drive empty its cache, which a network share refuses.
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => {
            permit(Call::PlainSync).and_then(|()| Ok(rustix::fs::fsync(file)?))
        }
        other => other,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Whether `error` means that the file system does not support a call, and not that the call was tried and failed.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;

        // Linux's own number for "not supported", which NFS and some drivers let through.
        const ENOTSUPP: Errno = Errno::from_raw_os_error(524);
        if matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::NOTTY | ENOTSUPP)) {
            return true;
        }
    }
    matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    use ErrorKind::{NotADirectory, NotFound};
    match result {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        other => other.map(Some),
    }
}
