//! The folders of batches: listing them, naming new files, and telling Brink's files from anyone else's.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use brink_kernel::{mix, name_key};

use crate::disk::{self, name_of};
use crate::error::Error;
use crate::metadata::{BatchMetadata, Damage, Kind, Piece};
use crate::parquet::BatchFile;

/// The folder of the batches that the study does not ask for.
pub(crate) const ASIDE: &str = "aside";

/// A batch on disk.
pub(crate) struct StoredBatch {
    pub(crate) path: PathBuf,
    pub(crate) is_aside: bool,
    pub(crate) meta: Result<BatchMetadata, Damage>,
}

impl StoredBatch {
    /// Each arm's part of it. A damaged batch has none.
    pub(crate) fn pieces(&self) -> &[Piece] {
        self.meta.as_ref().map_or(&[], |meta| &meta.pieces)
    }
}

/// One of the four folders of batches: `games/` or `tallies/`, either live or under `aside/`.
#[derive(Clone, Copy)]
pub(crate) struct BatchDir<'a> {
    pub(crate) dir: &'a Path,
    pub(crate) kind: Kind,
    pub(crate) is_aside: bool,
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

    /// Its batches in order, and then the foreign files. A file is a batch if it has a batch's name or metadata.
    pub(crate) fn contents(self) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Error> {
        let is_batch = |path: &PathBuf| {
            let is_labelled =
                || matches!(BatchMetadata::peek(path), Ok(Ok(of)) if of.kind == self.kind);
            path.is_file() && (has_own_name(path) || is_labelled())
        };
        // File managers leave hidden files wherever they have been.
        let paths = disk::list(&self.path())?.into_iter();
        Ok(paths.filter(|path| !name_of(path).starts_with('.')).partition(is_batch))
    }

    /// Its hidden files that match `*.parquet`, like the `._NAME.parquet` that macOS leaves on other systems' disks.
    pub(crate) fn hidden_parquet(self) -> Result<Vec<PathBuf>, Error> {
        let paths = disk::list(&self.path())?.into_iter();
        Ok(paths.filter(|path| name_of(path).starts_with('.') && is_parquet(path)).collect())
    }

    /// Its batches. Any other file in `games/` is an error, since a reader would take it for results.
    pub(crate) fn paths(self) -> Result<Vec<PathBuf>, Error> {
        let (batches, mut others) = self.contents()?;
        match others.pop() {
            Some(other) if self.kind == Kind::Games && !self.is_aside => {
                Err(Error::InTheWay(other))
            }
            _ => Ok(batches),
        }
    }

    /// Reads a batch's metadata. If `matters` accepts that, the whole file is also checked against its hash.
    pub(crate) fn inspect(
        self,
        path: PathBuf,
        matters: impl Fn(&BatchMetadata) -> bool,
    ) -> Result<StoredBatch, Error> {
        let mut meta = BatchMetadata::peek(&path).map_err(Error::io("read", &path))?;
        if meta.as_ref().is_ok_and(matters) {
            meta = BatchFile::read(&path)?.map(|file| file.meta);
        }
        Ok(StoredBatch { path, is_aside: self.is_aside, meta })
    }

    /// The path for a new batch. Names sort by first deal. If an identical batch is already there, as when two shards
    /// restore the same games from `aside/`, its path is reused so that the games are stored once.
    pub(crate) fn place_for(self, meta: &BatchMetadata) -> PathBuf {
        let first = meta.pieces.iter().map(|piece| piece.deals.span().start).min().unwrap_or(0);
        let arms = meta.pieces.iter().filter(|piece| piece.deals.contains(first));
        let hash = arms.fold(0, |hash, piece| mix(hash ^ name_key(&piece.key)));
        let path = self.path().join(own_name(first, hash));
        let is_same =
            |stored: BatchMetadata| (&stored.seats, &stored.pieces) == (&meta.seats, &meta.pieces);
        match BatchMetadata::peek(&path).is_ok_and(|stored| stored.is_ok_and(is_same)) {
            true => path,
            false => self.free(name_of(&path)),
        }
    }

    /// Moves a batch here, under its own name if that is free.
    pub(crate) fn take(self, batch: &mut StoredBatch) -> Result<(), Error> {
        let path = self.free(name_of(&batch.path));
        disk::rename(&batch.path, &path)?;
        // Without locks, another shard may have moved the batch first and put a new one under its name.
        if batch.meta.is_ok()
            && BatchMetadata::peek(&path).map_err(Error::io("read", &path))? != batch.meta
        {
            return Err(Error::io("move", &batch.path)(ErrorKind::NotFound.into()));
        }
        (batch.path, batch.is_aside) = (path, self.is_aside);
        Ok(())
    }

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

pub(crate) fn is_parquet(path: &Path) -> bool {
    name_of(path).ends_with(".parquet")
}

fn own_name(first_deal: u64, hash: u64) -> String {
    format!("{first_deal:010}-{hash:016x}.parquet")
}

fn parts_of(name: &str) -> Option<(u64, u64)> {
    let (first, hash) = name.strip_suffix(".parquet")?.split_once('-')?;
    let (first, hash) = (first.parse().ok()?, u64::from_str_radix(hash, 16).ok()?);
    (own_name(first, hash) == name).then_some((first, hash))
}

/// Whether Brink gave a file its name. A batch that somebody has copied or renamed is never deleted.
pub(crate) fn has_own_name(path: &Path) -> bool {
    parts_of(&name_of(path)).is_some()
}
