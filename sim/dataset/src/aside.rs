//! Moving a file out of Brink's way, where deleting it could lose somebody's work.

use std::path::Path;

use crate::batch_dir::{ASIDE, BatchDir};
use crate::metadata::Kind;
use crate::{Error, disk};

/// The most files that a message names.
const MOST_NAMED: usize = 5;

/// A sentence for the user, on files that were moved into a new folder within `aside/`.
pub type MoveNotice = String;

/// Moves the files that have these paths within `dir` to the same paths in the first free `aside/files-N`.
pub fn move_aside(
    dir: &Path,
    names: Vec<String>,
    reason: &str,
) -> Result<Option<MoveNotice>, Error> {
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
    let mut listed = names[..names.len().min(MOST_NAMED)].join(", ");
    if names.len() > MOST_NAMED {
        listed += &format!(" and {} more", names.len() - MOST_NAMED);
    }
    Ok(Some(format!("Moved {listed} aside, to {}: {reason}", folder.display())))
}

/// Moves aside the hidden files among the batches that other programs would try to read as results.
pub fn move_hidden_files(dir: &Path) -> Result<Option<MoveNotice>, Error> {
    let mut names = Vec::new();
    for kind in Kind::BOTH {
        let paths = BatchDir::live(dir, kind).list()?.hidden;
        names.extend(paths.iter().map(|path| format!("{}/{}", kind.folder(), disk::name_of(path))));
    }
    move_aside(dir, names, "DuckDB and polars would take such hidden files for results")
}
