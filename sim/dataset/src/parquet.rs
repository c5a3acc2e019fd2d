//! Tables to the bytes of a labelled Parquet file, and back.

use std::io::Cursor;
use std::sync::PoisonError;

use polars::prelude::{
    DataFrame, KeyValueMetadata, ParquetReader, ParquetWriter, PolarsResult, SerReader,
};

use crate::metadata::{self, BatchMetadata};

/// Each frame becomes a row group, so only one need be in memory at a time. There must be at least one.
pub(crate) fn write(
    meta: &BatchMetadata,
    mut frames: impl Iterator<Item = PolarsResult<DataFrame>>,
) -> PolarsResult<Vec<u8>> {
    let (first, mut bytes) = (frames.next().expect("a batch has rows")?, Vec::new());
    // One thread, because the cores are busy playing.
    let mut writer = ParquetWriter::new(&mut bytes).set_parallel(false).batched(first.schema())?;
    std::iter::once(Ok(first)).chain(frames).try_for_each(|frame| writer.write_batch(&frame?))?;
    let metadata = KeyValueMetadata::from_static(vec![(metadata::KEY.to_owned(), meta.to_json())]);
    let KeyValueMetadata::Static(metadata) = metadata else { unreachable!("it was made so") };
    // polars' own `finish` would label the text as Arrow string views, which pyarrow cannot filter.
    writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner).end(Some(metadata))?;
    drop(writer);
    metadata::seal(&mut bytes);
    Ok(bytes)
}

pub(crate) fn read(bytes: Vec<u8>, columns: Option<Vec<String>>) -> PolarsResult<DataFrame> {
    ParquetReader::new(Cursor::new(bytes)).with_columns(columns).finish()
}
