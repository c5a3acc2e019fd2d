//! Which study or comparison a folder belongs to.
//!
//! An owner is identified by its path relative to the folder. That path is the same from any working folder, and after
//! a whole project is moved. If nothing is at that path any more, the owner is identified by a hash of its contents.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};

use brink_kernel::name_key;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::batch_dir::BatchDir;
use crate::lock::Lock;
use crate::metadata::Kind;
use crate::{Error, Results, Run, disk, report_files, run};

const FILE_NAME: &str = ".brink-owner.json";

/// The folder that holds the default folders.
pub(crate) const REPORTS: &str = "reports";

/// A study or a comparison that wants a folder.
#[derive(Clone, Debug)]
pub struct Owner {
    /// Where the owner is, with absolute paths.
    pub(crate) place: Place<PathBuf>,
    digest: String,
}

/// What kind of owner this is and where to find it, with paths of type `P`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Place<P> {
    Study(P),
    ShippedStudy(String),
    /// The folders compared or the files reported on, if they are known.
    Comparison(Vec<P>),
}

/// The contents of a folder's `.brink-owner.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnerRecord {
    /// Where the owner is, with paths relative to the results folder.
    place: Place<String>,
    /// A hash of the owner's contents.
    digest: String,
    /// If the usual name was taken and Brink chose another: the usual one, and the chosen one.
    pub(crate) renamed: Option<[String; 2]>,
    earlier: Vec<EarlierOwner>,
}

/// A study that had the folder before, with the keys of its arms.
type EarlierOwner = (Place<String>, BTreeSet<String>);

/// How a folder matches a study or comparison that wants it, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ownership {
    Own,
    /// Its recorded owner is no longer at its path, and had the same contents: the file was moved.
    Moved,
    Free,
    Taken,
}

impl Owner {
    /// The study in the file at `path`, with its text and that of the files that it refers to.
    pub fn study(path: &Path, text: &str, files: &BTreeMap<String, String>) -> Owner {
        Owner { place: Place::Study(locate(path)), digest: digest(&json!((text, files))) }
    }

    /// The shipped study of this name.
    pub fn shipped_study(name: &str) -> Owner {
        Owner { place: Place::ShippedStudy(name.to_owned()), digest: String::new() }
    }

    /// The comparison of these two folders.
    pub fn comparison(results: [&Results; 2]) -> Owner {
        let runs = results.map(Results::run);
        let runs = runs.map(|run| (&run.study.title, run.study.seed, &run.engine.signature));
        let dirs = results.map(|results| resolve(results.dir()));
        Owner { place: Place::Comparison(dirs.into()), digest: digest(&json!(runs)) }
    }

    /// A report on these files, such as the logs of real games. `contents` tells them from others of the same names.
    pub fn of_files(paths: &[PathBuf], contents: u64) -> Owner {
        Owner {
            place: Place::Comparison(paths.iter().map(|path| locate(path)).collect()),
            digest: format!("{contents:016x}"),
        }
    }

    /// Records this study or comparison as the owner of `dir`, which must exist. If the folder had another owner, the
    /// keys of that owner's arms are recorded too, so that `--fresh` spares its games.
    pub fn take(&self, dir: &Path) -> Result<(), Error> {
        let mut record = self.record_for(dir);
        if let Some(last) = OwnerRecord::of(dir) {
            let is_handover = self.ownership_of(&last, dir) == Ownership::Taken;
            record.earlier = last.earlier;
            if is_handover {
                let keys = keys_of_last_owner(dir, &record.earlier)?;
                record.earlier.push((last.place, keys));
            } else {
                record.renamed = last.renamed;
            }
            record.earlier.retain(|(place, keys)| *place != record.place && !keys.is_empty());
        }
        if OwnerRecord::read(dir).as_ref() == Some(&record) { Ok(()) } else { record.write(dir) }
    }

    /// Claims `dir` if it is free, and returns false if another owner has it. `usual` is the folder name that was tried
    /// first.
    pub(crate) fn take_if_free(&self, dir: &Path, usual: &str) -> Result<bool, Error> {
        let _lock = Lock::exclusive(dir)?;
        let ownership = self.ownership(dir);
        if ownership == Ownership::Free {
            let name = disk::name_of(dir);
            let renamed = (name != usual).then(|| [usual.to_owned(), name]);
            OwnerRecord { renamed, ..self.record_for(dir) }.write(dir)?;
        }
        Ok(ownership != Ownership::Taken)
    }

    pub(crate) fn ownership(&self, dir: &Path) -> Ownership {
        if let Some(record) = OwnerRecord::of(dir) {
            return self.ownership_of(&record, dir);
        }
        let has_results = [run::FILE_NAME, Kind::Games.folder()].map(|name| dir.join(name));
        // Results with no readable owner may go to a study, which can reuse or repair them, but not to a comparison.
        let is_taken = match has_results.iter().any(|path| disk::is_taken(path)) {
            true => matches!(self.place, Place::Comparison(_)),
            false => report_files::has_list(dir) || disk::is_taken(dir) && !dir.is_dir(),
        };
        if is_taken { Ownership::Taken } else { Ownership::Free }
    }

    fn ownership_of(&self, record: &OwnerRecord, dir: &Path) -> Ownership {
        let is_gone = |path: &String| !dir.join(path).exists();
        let has_moved = match (&record.place, &self.record_for(dir).place) {
            (recorded, own) if recorded == own => return Ownership::Own,
            // `brink init` writes a shipped study out beside `reports/`, where its name then means that file.
            (Place::ShippedStudy(name), Place::Study(_)) => {
                let project = dir.parent().and_then(Path::parent).unwrap_or(dir);
                let written_out = locate(&project.join(format!("{name}.toml")));
                let is_own = self.place == Place::Study(written_out);
                return if is_own { Ownership::Own } else { Ownership::Taken };
            }
            (Place::Study(path), Place::Study(_)) => is_gone(path),
            (Place::Comparison(dirs), Place::Comparison(_)) => dirs.iter().all(is_gone),
            _ => false,
        };
        if has_moved && record.digest == self.digest { Ownership::Moved } else { Ownership::Taken }
    }

    fn record_for(&self, dir: &Path) -> OwnerRecord {
        let dir = resolve(dir);
        let from_dir = |path: &PathBuf| {
            pathdiff::diff_paths(path, &dir).unwrap_or_else(|| path.clone()).display().to_string()
        };
        let place = match &self.place {
            Place::Study(path) => Place::Study(from_dir(path)),
            Place::ShippedStudy(name) => Place::ShippedStudy(name.clone()),
            Place::Comparison(dirs) => Place::Comparison(dirs.iter().map(from_dir).collect()),
        };
        OwnerRecord { place, digest: self.digest.clone(), renamed: None, earlier: Vec::new() }
    }

    /// The owner of a folder that has no record of one, as far as its `run.json` or its summary tells.
    fn inferred(dir: &Path) -> Option<Owner> {
        let Some(Run { study, .. }) = Run::read(dir).ok()? else {
            let summary = disk::read_if_present(&dir.join("summary.json")).ok()??;
            let summary: Value = serde_json::from_str(&summary).ok()?;
            let runs = summary["runs"].as_array()?.iter();
            let runs = runs.map(|run| json!([run["title"], run["seed"], run["signature"]]));
            let place = Place::Comparison(Vec::new());
            return Some(Owner { place, digest: digest(&runs.collect()) });
        };
        // The stored path is relative to where the command ran, which for a default folder is above `reports/`.
        let typed_in =
            dir.parent().filter(|parent| parent.ends_with(REPORTS)).and_then(Path::parent);
        let path = typed_in.unwrap_or(Path::new("")).join(&study.file);
        Some(match study.file.contains(['.', '/', '\\']) || path.is_file() {
            true => Owner::study(&path, &study.text, &study.files),
            false => Owner::shipped_study(&study.file),
        })
    }
}

impl OwnerRecord {
    /// The record that is stored in `dir`, if it can be read.
    pub(crate) fn read(dir: &Path) -> Option<OwnerRecord> {
        serde_json::from_str(&disk::read_if_present(&dir.join(FILE_NAME)).ok()??).ok()
    }

    fn of(dir: &Path) -> Option<OwnerRecord> {
        OwnerRecord::read(dir).or_else(|| Some(Owner::inferred(dir)?.record_for(dir)))
    }

    fn write(&self, dir: &Path) -> Result<(), Error> {
        let json = serde_json::to_string(self).expect("a record is plain data") + "\n";
        disk::write(dir, &dir.join(FILE_NAME), json.as_bytes())
    }
}

impl Results {
    /// The study's file, if it is still at its recorded path relative to this folder. In a copy of a project, this
    /// finds the copy's file.
    pub fn study_file(&self) -> Option<PathBuf> {
        let Place::Study(path) = OwnerRecord::read(&self.dir)?.place else { return None };
        let name = Path::new(&self.run.study.file).file_name();
        Some(locate(&self.dir.join(path))).filter(|file| file.is_file() && file.file_name() == name)
    }
}

/// The keys of the arms that other studies have played into `dir`.
pub(crate) fn keys_of_earlier_owners(dir: &Path) -> BTreeSet<String> {
    let earlier = OwnerRecord::read(dir).into_iter().flat_map(|record| record.earlier);
    earlier.flat_map(|(_, keys)| keys).collect()
}

/// The arm keys of the folder's last owner: those in `run.json`, and those of stored games that no `earlier` owner has.
fn keys_of_last_owner(dir: &Path, earlier: &[EarlierOwner]) -> Result<BTreeSet<String>, Error> {
    let mut keys = BTreeSet::new();
    for folder in [BatchDir::live(dir, Kind::Games), BatchDir::aside(dir, Kind::Games)] {
        keys.extend(folder.batches()?.iter().flat_map(|of| of.pieces()).map(|of| of.key.clone()));
    }
    keys.retain(|key| earlier.iter().all(|(_, keys)| !keys.contains(key)));
    keys.extend(Run::read(dir)?.into_iter().flat_map(|run| run.arms).map(|arm| arm.key));
    Ok(keys)
}

fn digest(contents: &Value) -> String {
    format!("{:016x}", name_key(&contents.to_string()))
}

/// The canonical path of a folder, which need not exist.
pub(crate) fn resolve(dir: &Path) -> PathBuf {
    let dir = Path::new(".").join(dir);
    dir.canonicalize().or_else(|_| path::absolute(&dir)).unwrap_or(dir)
}

/// The canonical path of a study's file. A symbolic link is not followed, since the files that the study names are
/// looked for beside the link.
fn locate(file: &Path) -> PathBuf {
    resolve(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default())
}
