//! `samples/`: how the outside programs of each shard played the same few deals.
//!
//! Shards in separate folders cannot check each other's games. A sample's file is named by its arm's key and a hash
//! of its contents, so samples that differ lie side by side once the folders are copied together.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use brink_kernel::name_key;

use crate::{Error, Run, disk, revisions};

const FOLDER: &str = "samples";

struct Sample {
    path: PathBuf,
    key: String,
    /// By deal, the fingerprint of each game that finished.
    games: BTreeMap<u64, i64>,
}

fn ending(json: &str) -> String {
    format!("-{:016x}.json", name_key(json))
}

/// Stores the fingerprints, by deal, of a sample of the arm with this key.
pub fn write_sample(dir: &Path, key: &str, games: &BTreeMap<u64, i64>) -> Result<(), Error> {
    let json = serde_json::to_string(games).expect("a sample is plain data") + "\n";
    disk::write(dir, &dir.join(FOLDER).join(key.to_owned() + &ending(&json)), json.as_bytes())
}

/// The folder's samples. A file that does not match the hash in its name is not Brink's.
fn read(dir: &Path) -> Result<Vec<Sample>, Error> {
    let mut samples = Vec::new();
    for path in disk::list(&dir.join(FOLDER))?.into_iter().filter(|path| path.is_file()) {
        let json = disk::read_if_present(&path)?.unwrap_or_default();
        if let Some(key) = disk::name_of(&path).strip_suffix(&ending(&json))
            && let Ok(games) = serde_json::from_str(&json)
        {
            samples.push(Sample { path, key: key.to_owned(), games });
        }
    }
    Ok(samples)
}

/// Finds the arms of `run` whose samples disagree about a deal. Maps each such arm's key to one of those samples'
/// files.
pub(crate) fn conflicts(dir: &Path, run: &Run) -> Result<BTreeMap<String, PathBuf>, Error> {
    let keys: HashSet<_> = run.arms.iter().map(|arm| &arm.key).collect();
    let (samples, mut seen, mut conflicts) = (read(dir)?, HashMap::new(), BTreeMap::new());
    for Sample { path, key, games } in samples.iter().filter(|of| keys.contains(&of.key)) {
        for (deal, fingerprint) in games {
            if *seen.entry((key, deal)).or_insert(fingerprint) != fingerprint {
                conflicts.insert(key.clone(), path.clone());
            }
        }
    }
    Ok(conflicts)
}

/// Deletes stale samples. Samples that conflict are always stale, since a run keeps only games that its programs still
/// reproduce. With `fresh`, so are all the samples of the arms of `run`.
pub(crate) fn prune(dir: &Path, run: &Run, fresh: bool) -> Result<(), Error> {
    let (conflicts, unrevised) = (conflicts(dir, run)?, run.unrevised_keys());
    let is_stale = |Sample { key, .. }: &&Sample| {
        conflicts.contains_key(key) || fresh && unrevised.contains(revisions::split(key).0)
    };
    read(dir)?.iter().filter(is_stale).try_for_each(|sample| disk::delete(&sample.path))
}
