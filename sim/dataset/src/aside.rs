//! Moving a file out of Brink's way, where deleting it could lose somebody's work.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::batch_dir::{ASIDE, BatchDir};
use crate::disk;
use crate::error::Error;
use crate::metadata::Kind;

/// The most files that a message names.
const MOST_NAMED: usize = 5;

/// Files that were moved into a new folder within `aside/`. It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovedFiles {
    names: Vec<String>,
    folder: PathBuf,
    reason: &'static str,
}

impl fmt::Display for MovedFiles {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (named, others) = self.names.split_at(self.names.len().min(MOST_NAMED));
        write!(out, "Moved {}", named.join(", "))?;
        if !others.is_empty() {
            write!(out, " and {} more", others.len())?;
        }
        write!(out, " aside, to {}: {}", self.folder.display(), self.reason)
    }
}

/// Moves the files that have these paths within `dir` to the same paths in the first free `aside/files-N`.
pub fn move_aside(
    dir: &Path,
    names: Vec<String>,
    reason: &'static str,
) -> Result<Option<MovedFiles>, Error> {
    if names.is_empty() {
        return Ok(None);
    }
    let mut folders = (1u64..).map(|number| dir.join(ASIDE).join(format!("files-{number}")));
    let folder = folders.find(|folder| !disk::is_taken(folder)).expect("numbers do not run out");
    for name in &names {
        match disk::rename(&dir.join(name), &folder.join(name)) {
            // Another shard has moved it first.
            Err(error) if error.is_of_vanished_file() && !disk::is_taken(&dir.join(name)) => {}
            other => other?,
        }
    }
    Ok(Some(MovedFiles { names, folder, reason }))
}

/// Moves aside the hidden files among the batches that other programs would try to read as results.
pub(crate) fn move_hidden_files(dir: &Path) -> Result<Option<MovedFiles>, Error> {
    let mut names = Vec::new();
    for kind in Kind::BOTH {
        let paths = BatchDir::live(dir, kind).hidden_parquet()?;
        names.extend(paths.iter().map(|path| format!("{}/{}", kind.folder(), disk::name_of(path))));
    }
    move_aside(dir, names, "DuckDB and polars would take such hidden files for results")
}
