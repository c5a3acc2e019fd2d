//! `pilots/`: the stored result of each pilot, so that later runs, shards and `brink show` need not play it again.

use std::path::{Path, PathBuf};

use brink_kernel::{Adaptation, name_key};
use serde::{Deserialize, Serialize};

use crate::{Error, disk};

const FOLDER: &str = "pilots";

#[derive(Serialize, Deserialize)]
struct PilotFile {
    /// A checksum of the pilot's key and weights. Edited weights would play other games under the same arm's key.
    check: String,
    #[serde(flatten)]
    outcome: Adaptation,
}

fn check(key: &str, outcome: &Adaptation) -> String {
    format!("{:016x}", name_key(&serde_json::json!((key, &outcome.terms)).to_string()))
}

/// The path of a pilot's file. A folder may come from anyone, so only the key's hex digits are used.
fn path(dir: &Path, key: &str) -> PathBuf {
    let name: String = key.chars().filter(char::is_ascii_hexdigit).collect();
    dir.join(FOLDER).join(name + ".json")
}

/// The outcome of the pilot with this key, unless its file in `dir` is missing or damaged.
pub fn read_pilot(dir: &Path, key: &str) -> Result<Option<Adaptation>, Error> {
    let json = disk::read_if_present(&path(dir, key))?;
    let file = json.and_then(|json| serde_json::from_str::<PilotFile>(&json).ok());
    Ok(file.filter(|file| file.check == check(key, &file.outcome)).map(|file| file.outcome))
}

/// Stores the outcome of the pilot with this key. Several shards may write it, since they all get the same outcome.
pub fn write_pilot(dir: &Path, key: &str, outcome: &Adaptation) -> Result<(), Error> {
    let file = PilotFile { check: check(key, outcome), outcome: outcome.clone() };
    let json = serde_json::to_string_pretty(&file).expect("an outcome is plain data") + "\n";
    disk::write(dir, &path(dir, key), json.as_bytes())
}
