//! Analyses stored games, playing nothing.

use std::path::{Path, PathBuf};

use brink_dataset::{Owner, Results};
use brink_report::Digest;

use super::{Error, Monitor};

/// A report that has been written.
#[derive(Debug)]
pub struct Report {
    /// The folder that holds `index.html`, `summary.json` and its other files.
    pub dir: PathBuf,
    /// Its answers and its table of arms, as plain text.
    pub text: String,
    /// Present if some of the games had failed.
    pub failure: Option<Error>,
}

/// Writes the report of the results in `dir`. Given another folder as `out`, it writes nothing into `dir`.
pub fn report(dir: &Path, out: Option<&Path>, monitor: &dyn Monitor) -> Result<Report, Error> {
    let out = out.filter(|out| out.canonicalize().ok() != dir.canonicalize().ok());
    let results = Results::open(dir)?;
    let mut report = Report::new(out.unwrap_or(dir), brink_report::write(&results, out)?, monitor);
    // With one folder, the message can name a failed game and give the command that shows it.
    let detailed = || Error::of_failures(&results, &results.inventory().ok()?);
    report.failure = report.failure.map(|plain| detailed().unwrap_or(plain));
    Ok(report)
}

/// Compares the results in two folders, into `out` or else a folder of `reports/` that is named after them.
pub fn compare(
    dirs: [&Path; 2],
    out: Option<&Path>,
    monitor: &dyn Monitor,
) -> Result<Report, Error> {
    let results = [&Results::open(dirs[0])?, &Results::open(dirs[1])?];
    let owner = Owner::comparison(results);
    let (out, digest) = brink_report::compare(results, || match out {
        Some(out) => Ok(out.to_owned()),
        None => owner.default_folder(&brink_report::names(dirs).join("-v-")),
    })?;
    owner.take(&out)?;
    Ok(Report::new(&out, digest, monitor))
}

/// The name of a file without its extension, in letters that any file system and any link can hold.
pub(super) fn folder_name(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let words =
        stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = String::from_iter(Vec::from_iter(words).join("-").chars().take(60));
    if name.is_empty() { "input".to_owned() } else { name }
}

impl Report {
    pub(super) fn new(dir: &Path, digest: Digest, monitor: &dyn Monitor) -> Report {
        digest.moved.iter().for_each(|sentence| monitor.notice(sentence));
        let message = format!("{} of the games failed", digest.failed_games);
        let help = "their rows have the ending `failed`, and `brink show` plays one again";
        let failure = (digest.failed_games > 0).then(|| Error::failed_with_help(message, help));
        Report { dir: dir.to_owned(), text: digest.text, failure }
    }
}
