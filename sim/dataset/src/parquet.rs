//! Reading and writing a batch's Parquet file.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::PoisonError;

use polars::prelude::{
    DataFrame, KeyValueMetadata, ParquetReader, ParquetWriter, PolarsResult, SerReader,
};

use crate::metadata::{self, BatchMetadata};
use crate::{Error, Fault, disk};

/// A batch that has been read into memory, and that matches its hash.
pub(crate) struct BatchFile<'a> {
    pub(crate) path: &'a Path,
    pub(crate) meta: BatchMetadata,
    bytes: Vec<u8>,
}

impl BatchFile<'_> {
    /// Reads a batch and checks its hash. The outer error is from I/O, and the inner one means a damaged file.
    pub(crate) fn read(path: &Path) -> Result<Result<BatchFile<'_>, Fault>, Error> {
        if fs::metadata(path).map_err(Error::io("read", path))?.len() > metadata::MAX_BYTES {
            return Ok(Err(Fault::Corrupt));
        }
        let bytes = fs::read(path).map_err(Error::io("read", path))?;
        Ok(metadata::verify(&bytes).map(|meta| BatchFile { path, meta, bytes }))
    }

    /// As [`read`](Self::read), but a damaged file is an [`Error`] too.
    pub(crate) fn open(path: &Path) -> Result<BatchFile<'_>, Error> {
        BatchFile::read(path)?.map_err(|fault| Error::Faulty(path.to_owned(), fault))
    }

    /// Its rows, with only the given `columns` or else with all.
    pub(crate) fn frame(&self, columns: Option<Vec<String>>) -> Result<DataFrame, Error> {
        let reader = ParquetReader::new(Cursor::new(&self.bytes)).with_columns(columns);
        reader.finish().map_err(|cause| Error::damaged(self.path, cause))
    }
}

/// Writes a batch at `path`, within the results folder `dir`. There must be at least one frame.
pub(crate) fn write(
    dir: &Path,
    path: &Path,
    meta: &BatchMetadata,
    frames: impl IntoIterator<Item = PolarsResult<DataFrame>>,
) -> Result<(), Error> {
    let bytes = encode(meta, frames.into_iter()).map_err(io::Error::other);
    disk::write(dir, path, &bytes.map_err(Error::io("write", path))?)
}

/// Each frame becomes a row group, so only one need be in memory at a time.
fn encode(
    meta: &BatchMetadata,
    mut frames: impl Iterator<Item = PolarsResult<DataFrame>>,
) -> PolarsResult<Vec<u8>> {
    let (first, mut bytes) = (frames.next().expect("a batch has rows")?, Vec::new());
    // One thread, because the cores are busy playing.
    let mut writer = ParquetWriter::new(&mut bytes).set_parallel(false).batched(first.schema())?;
    std::iter::once(Ok(first)).chain(frames).try_for_each(|frame| writer.write_batch(&frame?))?;
    let json = serde_json::to_string(meta).expect("metadata is plain data");
    let metadata = KeyValueMetadata::from_static(vec![(metadata::KEY.to_owned(), json)]);
    let KeyValueMetadata::Static(metadata) = metadata else { unreachable!("it was made so") };
    // polars' own `finish` would label the text as Arrow string views, which pyarrow cannot filter.
    writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner).end(Some(metadata))?;
    drop(writer);
    metadata::seal(&mut bytes);
    Ok(bytes)
}
