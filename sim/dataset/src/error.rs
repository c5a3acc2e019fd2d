//! What can go wrong with a results folder.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Why a results folder could not be written or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder has no `run.json`.
    #[error("{0} is not a results folder: it has no run.json")]
    NotResults(PathBuf),
    /// The `run.json` at this path has this format number, which only a later release can read.
    #[error("{0} is in format {1}, which needs a later release of Brink")]
    LaterFormat(PathBuf, u64),
    /// Another run is at work in the folder.
    #[error("another run is at work in {0}")]
    Busy(PathBuf),
    /// The folder's `run.json` gives a format from before the first release.
    #[error("{0} is in a format that no release of Brink has written")]
    UnknownFormat(PathBuf),
    /// A batch is damaged, or does not belong.
    #[error("{0} {1}")]
    Faulty(PathBuf, Fault),
    /// A file that Brink did not write is at a path that Brink needs.
    #[error("{0} is in the way, and is not one of this folder's results")]
    InTheWay(PathBuf),
    /// A report was to be written into the results folder of other games.
    #[error("{0} is a results folder, and has a report of its own")]
    HasGames(PathBuf),
    /// The folder's copy of a content pack is missing, or has been edited.
    #[error("the study's content pack, {0}, is missing or has been edited")]
    NoPack(PathBuf),
    /// A file does not hold what it should, for this reason.
    #[error("{0} is damaged: {1}")]
    Damaged(PathBuf, String),
    /// The system refused an action, such as "write", on this file.
    #[error("cannot {0} {1}: {2}")]
    Io(&'static str, PathBuf, #[source] io::Error),
}

/// What is wrong with one file among the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The file is truncated.
    #[error("is damaged: it is cut short")]
    Cut,
    /// Its bytes are not those that were written.
    #[error("is damaged: it is corrupt, and does not match its hash")]
    Corrupt,
    /// The batch has arms or deals that the run does not ask for, or has other names for its arms or seats.
    #[error("holds games that the study in run.json does not ask for")]
    Stray,
    /// Some of the batch's deals are also in another batch.
    #[error("holds games that are stored twice")]
    Doubled,
    /// It lies among the batches, where other programs would read it as one, and Brink did not write it.
    #[error("is not one of Brink's files, and must be moved out")]
    Foreign,
    /// As [`Foreign`](Self::Foreign), but hidden, like the `._NAME.parquet` that macOS leaves. A run moves it aside.
    #[error("is a hidden file, which DuckDB and polars would take for results")]
    Hidden,
    /// It is one shard's sample of an outside program's games, and another shard's differs.
    #[error("shows that an outside program played differently in different shards")]
    MixedPrograms,
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io(action, path.to_owned(), source)
    }

    /// Whether a file was moved, deleted or replaced just before its use. NFS calls a replaced file stale.
    pub(crate) fn is_of_vanished_file(&self) -> bool {
        let Error::Io(_, _, source) = self else { return false };
        matches!(source.kind(), io::ErrorKind::NotFound | io::ErrorKind::StaleNetworkFileHandle)
    }

    pub(crate) fn damaged(path: &Path, cause: impl Display) -> Error {
        Error::Damaged(path.to_owned(), cause.to_string())
    }
}
