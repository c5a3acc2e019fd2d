//! Every change to the disk. Each is whole or not made at all, and outlasts a power cut.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::faults::step;

/// Temporary files lie at the top of the folder, so that `games/` never holds half a file.
const TEMPORARY: &str = ".brink-partial-";

/// Writes `path`, which lies within `dir`, under a temporary name, and renames it once it is on disk.
pub(crate) fn write(dir: &Path, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let steps = || {
        make_folder(folder_of(path))?;
        // Opened directly to get the usual permissions: a temporary file's are private.
        let mut builder = tempfile::Builder::new();
        let mut file =
            step(|| builder.prefix(TEMPORARY).make_in(dir, |path| File::create_new(path)))?;
        step(|| file.as_file_mut().write_all(bytes))?;
        step(|| file.as_file().sync_all())?;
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
pub(crate) fn shift(from: &Path, to: &Path) -> Result<(), Error> {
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

/// Deletes the temporary files of a run that was killed.
pub(crate) fn sweep(dir: &Path) -> Result<(), Error> {
    let is_temporary = |path: &&PathBuf| name_of(path).starts_with(TEMPORARY);
    list(dir)?.iter().filter(is_temporary).try_for_each(|path| delete(path))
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

/// A new name is on disk only once its folder is. Not every system can be asked for that.
fn sync_folder(dir: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};

    match step(|| File::open(dir)?.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        other => other,
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
