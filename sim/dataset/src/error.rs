//! What can go wrong with a results folder.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::inventory::Fault;

/// Why a results folder could not be written or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder has no `run.json`.
    #[error("{0} is not a results folder: it has no run.json")]
    NotResults(PathBuf),
    /// The folder was written by a later release.
    #[error("{path} is in format {format}, which needs a later release of Brink")]
    LaterFormat {
        /// Its `run.json`.
        path: PathBuf,
        /// The version found there.
        format: u64,
    },
    /// Another run is at work in the folder.
    #[error("another run is at work in {0}")]
    Busy(PathBuf),
    /// The folder's `run.json` gives a format from before the first release.
    #[error("{0} is in a format that no release of Brink has written")]
    UnknownFormat(PathBuf),
    /// A batch is damaged, or does not belong.
    #[error("{path} {fault}")]
    Faulty {
        /// The batch.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A file is where Brink's own belong.
    #[error("{0} is in the way, and is not one of this folder's results")]
    InTheWay(PathBuf),
    /// The folder's copy of a content pack is not there as it was stored.
    #[error("the study's content pack, {0}, is missing or has been edited")]
    NoPack(PathBuf),
    /// A file does not hold what it should.
    #[error("{path} is damaged: {cause}")]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The system refused.
    #[error("cannot {action} {path}: {source}")]
    Io {
        /// What was being done, such as "write".
        action: &'static str,
        /// To what.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io { action, path: path.to_owned(), source }
    }

    /// Whether a file was moved, deleted or replaced just as it was wanted. NFS calls a replaced file stale.
    pub(crate) fn is_of_vanished_file(&self) -> bool {
        use io::ErrorKind::{NotFound, StaleNetworkFileHandle};

        matches!(self, Error::Io { source, .. } if matches!(source.kind(), NotFound | StaleNetworkFileHandle))
    }

    pub(crate) fn damaged(path: &Path, cause: impl Display) -> Error {
        Error::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }
}
