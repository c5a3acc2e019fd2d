//! A batch's metadata, which is JSON in its Parquet footer: the deals in the file, and a hash of the whole file.
//!
//! The JSON is found by searching for its first bytes, so that no Parquet reader sees a file before its hash is
//! checked.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::{Deals, Fault};

/// The metadata's key among the footer's key-value pairs.
pub(crate) const KEY: &str = "brink";

const OPENING: &[u8] = br#"{"batch_hash":""#;

/// The placeholder that fills the hash's field while the file is hashed.
const BLANK: &str = "0000000000000000";

/// What a Parquet file starts and ends with.
const MAGIC: &[u8] = b"PAR1";

/// Far larger than any batch. It keeps a huge foreign file from being read into memory.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

/// The two kinds of batch. A folder's games and its tallies are tracked separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Games,
    Tallies,
}

impl Kind {
    pub(crate) const BOTH: [Kind; 2] = [Kind::Games, Kind::Tallies];

    pub(crate) fn folder(self) -> &'static str {
        ["games", "tallies"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BatchMetadata {
    batch_hash: String,
    pub(crate) kind: Kind,
    /// The seats that have a column.
    pub(crate) seats: Vec<String>,
    /// Whether the games have the columns of luck, which earlier releases did not write.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_luck_columns: bool,
    pub(crate) pieces: Vec<ArmDeals>,
}

/// One arm's part of a batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ArmDeals {
    /// The arm's key.
    pub(crate) key: String,
    /// The arm's name, as the file's rows give it.
    pub(crate) arm: String,
    pub(crate) deals: Deals,
    /// The deals among `deals` whose games failed.
    #[serde(default, skip_serializing_if = "Deals::is_empty")]
    pub(crate) failed: Deals,
    /// The failed deals that are never retried, because a program with a `version` failed them by its own play.
    #[serde(default, skip_serializing_if = "Deals::is_empty")]
    pub(crate) failed_for_good: Deals,
}

impl BatchMetadata {
    pub(crate) fn new(kind: Kind, seats: Vec<String>, pieces: Vec<ArmDeals>) -> BatchMetadata {
        let has_luck_columns = kind == Kind::Games;
        BatchMetadata { batch_hash: BLANK.to_owned(), kind, seats, has_luck_columns, pieces }
    }

    pub(crate) fn games(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.deals.count()).sum()
    }

    /// Reads the metadata from the footer alone, without checking the hash.
    pub(crate) fn peek(path: &Path) -> io::Result<Result<BatchMetadata, Fault>> {
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut tail = |count: u64| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(length.saturating_sub(count.min(MAX_BYTES))))?;
            file.read_to_end(&mut bytes).map(|_| bytes)
        };
        // The file ends with the footer's length, and the magic word.
        let footer = tail(8)?.first_chunk().map_or(0, |&length| u32::from_le_bytes(length));
        Ok(find(&tail(u64::from(footer) + 8)?).map(|(_, meta)| meta))
    }
}

/// The metadata in the `bytes` of a whole file, if they match its hash.
pub(crate) fn verify(bytes: &[u8]) -> Result<BatchMetadata, Fault> {
    let (at, meta) = find(bytes)?;
    (hash(bytes, at) == meta.batch_hash).then_some(meta).ok_or(Fault::Corrupt)
}

/// Replaces the blank hash in a newly encoded file with the real one.
pub(crate) fn seal(bytes: &mut [u8]) {
    let (at, _) = find(bytes).expect("a batch is written with its metadata");
    let hash = hash(bytes, at);
    bytes[at..][..BLANK.len()].copy_from_slice(hash.as_bytes());
}

/// The offset of the hash, and the metadata. The search runs backwards, because the footer's column statistics come
/// earlier and may quote any text from the rows.
fn find(bytes: &[u8]) -> Result<(usize, BatchMetadata), Fault> {
    if !bytes.ends_with(MAGIC) {
        return Err(Fault::Cut);
    }
    let start = bytes.windows(OPENING.len()).rposition(|text| text == OPENING);
    let start = start.ok_or(Fault::Corrupt)?;
    let mut json = serde_json::Deserializer::from_slice(&bytes[start..]);
    Ok((start + OPENING.len(), BatchMetadata::deserialize(&mut json).or(Err(Fault::Corrupt))?))
}

fn hash(bytes: &[u8], at: usize) -> String {
    let mut hash = Xxh3::new();
    let after = bytes.get(at + BLANK.len()..).unwrap_or_default();
    [&bytes[..at], BLANK.as_bytes(), after].into_iter().for_each(|part| hash.update(part));
    format!("{:016x}", hash.digest())
}
