//! The folders of batches: listing them, naming new files, and telling Brink's files from anyone else's.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use brink_kernel::{mix, name_key};

use crate::disk::{self, name_of};
use crate::metadata::{ArmDeals, BatchMetadata, Kind};
use crate::parquet::BatchFile;
use crate::{Error, Fault};

/// The folder of the batches that the study does not ask for.
pub(crate) const ASIDE: &str = "aside";

/// A batch on disk.
pub(crate) struct StoredBatch {
    pub(crate) path: PathBuf,
    pub(crate) is_aside: bool,
    pub(crate) meta: Result<BatchMetadata, Fault>,
}

impl StoredBatch {
    /// The batch's pieces, one for each arm in it. A damaged batch has none.
    pub(crate) fn pieces(&self) -> &[ArmDeals] {
        self.meta.as_ref().map_or(&[], |meta| &meta.pieces)
    }

    /// Checks the whole file against its hash.
    pub(crate) fn verify(&mut self) -> Result<(), Error> {
        if self.meta.is_ok() {
            self.meta = BatchFile::read(&self.path)?.map(|file| file.meta);
        }
        Ok(())
    }
}

/// The files in a [`BatchDir`]: Brink's own, and those that other programs would take for results.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) batches: Vec<PathBuf>,
    /// Visible files that Brink did not write.
    pub(crate) foreign: Vec<PathBuf>,
    /// Hidden `*.parquet` files, like the `._NAME.parquet` that macOS leaves.
    pub(crate) hidden: Vec<PathBuf>,
}

/// One of the four folders of batches: `games/` or `tallies/`, either live or under `aside/`.
#[derive(Clone, Copy)]
pub(crate) struct BatchDir<'a> {
    dir: &'a Path,
    kind: Kind,
    is_aside: bool,
}

impl<'a> BatchDir<'a> {
    /// The folder of the batches that the current study uses.
    pub(crate) fn live(dir: &'a Path, kind: Kind) -> BatchDir<'a> {
        BatchDir { dir, kind, is_aside: false }
    }

    pub(crate) fn aside(dir: &'a Path, kind: Kind) -> BatchDir<'a> {
        BatchDir { dir, kind, is_aside: true }
    }

    pub(crate) fn path(self) -> PathBuf {
        let parent = if self.is_aside { self.dir.join(ASIDE) } else { self.dir.to_owned() };
        parent.join(self.kind.folder())
    }

    /// The folder's files, sorted by name. A file counts as a batch if it has a batch's name or metadata.
    pub(crate) fn list(self) -> Result<Contents, Error> {
        let mut contents = Contents::default();
        for path in disk::list(&self.path())? {
            let name = name_of(&path);
            let has_metadata =
                || matches!(BatchMetadata::peek(&path), Ok(Ok(of)) if of.kind == self.kind);
            if name.starts_with('.') {
                // File managers leave hidden files wherever they have been. Only those that match `*.parquet` matter.
                contents.hidden.extend(name.ends_with(".parquet").then_some(path));
            } else if path.is_file() && (has_own_name(&path) || has_metadata()) {
                contents.batches.push(path);
            } else if self.kind == Kind::Games || name.ends_with(".parquet") {
                contents.foreign.push(path);
            }
        }
        Ok(contents)
    }

    /// The paths of its batches. Any other file in `games/` is an error, since a reader would take it for results.
    pub(crate) fn paths(self) -> Result<Vec<PathBuf>, Error> {
        let Contents { batches, mut foreign, .. } = self.list()?;
        let in_the_way = foreign.pop().filter(|_| self.kind == Kind::Games && !self.is_aside);
        in_the_way.map_or(Ok(batches), |path| Err(Error::InTheWay(path)))
    }

    /// As [`paths`](Self::paths), with each batch's metadata.
    pub(crate) fn batches(self) -> Result<Vec<StoredBatch>, Error> {
        self.paths()?.into_iter().map(|path| self.peek(path)).collect()
    }

    /// Reads the metadata of one of its batches, without checking the hash.
    pub(crate) fn peek(self, path: PathBuf) -> Result<StoredBatch, Error> {
        let meta = BatchMetadata::peek(&path).map_err(Error::io("read", &path))?;
        Ok(StoredBatch { path, is_aside: self.is_aside, meta })
    }

    /// The path for a new batch. Names sort by first deal. If an identical batch is already there, as when two shards
    /// restore the same games from `aside/`, its path is reused so that the games are stored once.
    pub(crate) fn place_for(self, meta: &BatchMetadata) -> PathBuf {
        let first = meta.pieces.iter().map(|piece| piece.deals.span().start).min().unwrap_or(0);
        let arms = meta.pieces.iter().filter(|piece| piece.deals.contains(first));
        let hash = arms.fold(0, |hash, piece| mix(hash ^ name_key(&piece.key)));
        let path = self.path().join(own_name(first, hash));
        let is_same = matches!(BatchMetadata::peek(&path), Ok(Ok(of)) if of.seats == meta.seats && of.pieces == meta.pieces);
        if is_same { path } else { self.free(name_of(&path)) }
    }

    /// Moves a batch here, under its own name if that is free.
    pub(crate) fn take(self, batch: &mut StoredBatch) -> Result<(), Error> {
        let path = self.free(name_of(&batch.path));
        disk::rename(&batch.path, &path)?;
        // Without locks, another shard may have moved the batch first and put a new one under its name.
        if batch.meta.is_ok() && self.peek(path.clone())?.meta != batch.meta {
            return Err(Error::io("move", &batch.path)(ErrorKind::NotFound.into()));
        }
        (batch.path, batch.is_aside) = (path, self.is_aside);
        Ok(())
    }

    /// A path in this folder that no file has: `name` if possible, or else a name derived from it.
    fn free(self, mut name: String) -> PathBuf {
        while disk::is_taken(&self.path().join(&name)) {
            name = match parts_of(&name) {
                Some((first, hash)) => own_name(first, mix(hash)),
                None => format!("another-{name}"),
            };
        }
        self.path().join(name)
    }
}

fn own_name(first_deal: u64, hash: u64) -> String {
    format!("{first_deal:010}-{hash:016x}.parquet")
}

fn parts_of(name: &str) -> Option<(u64, u64)> {
    let (first, hash) = name.strip_suffix(".parquet")?.split_once('-')?;
    let (first, hash) = (first.parse().ok()?, u64::from_str_radix(hash, 16).ok()?);
    (own_name(first, hash) == name).then_some((first, hash))
}

/// Whether a file has a name that Brink would give. Callers use this to spare a batch that a user has copied or renamed.
pub(crate) fn has_own_name(path: &Path) -> bool {
    parts_of(&name_of(path)).is_some()
}
