//! The report's files. They differ from study to study, so a list in the folder says which are Brink's.

use std::path::Path;

use crate::disk;
use crate::error::Error;

const LIST: &str = "report-files.txt";
const HEADING: &str = "# Brink wrote these files, and replaces them with each report.\n";

/// The files that every report has.
pub(crate) const ALWAYS: [&str; 3] = ["index.html", "summary.json", "summary.md"];

/// Puts a report that is of no one run into `dir`, as [`Results::replace_report`](crate::Results::replace_report)
/// does. A results folder is refused, since it has a report of its own.
pub fn write_report(dir: &Path, report: &[(String, Vec<u8>)]) -> Result<(), Error> {
    let record = dir.join(crate::run::FILE_NAME);
    if let Some(taken) = [dir, &record].into_iter().find(|path| path.is_file()) {
        return Err(Error::InTheWay(taken.to_owned()));
    }
    ReportFiles::read(dir)?.replace(report)
}

/// The report that a folder holds at present, which may be none.
pub(crate) struct ReportFiles<'a> {
    dir: &'a Path,
    names: Vec<String>,
}

impl ReportFiles<'_> {
    pub(crate) fn read(dir: &Path) -> Result<ReportFiles<'_>, Error> {
        let path = dir.join(LIST);
        let list = disk::read_if_present(&path)?.unwrap_or_else(|| HEADING.to_owned());
        let mut lines = list.lines();
        if lines.next() != Some(HEADING.trim_end()) {
            return Err(Error::InTheWay(path));
        }
        let names = lines.filter(|name| belongs_to_a_report(name)).map(str::to_owned).collect();
        Ok(ReportFiles { dir, names })
    }

    /// Fails if writing one of `names` would replace somebody else's file.
    pub(crate) fn check_room_for<'n>(
        &self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<(), Error> {
        let unlisted = names.into_iter().filter(|name| !self.names.iter().any(|own| own == name));
        let taken = unlisted.map(|name| self.dir.join(name)).find(|at| disk::is_taken(at));
        taken.map_or(Ok(()), |path| Err(Error::InTheWay(path)))
    }

    pub(crate) fn delete(&self) -> Result<(), Error> {
        let mut names = self.names.iter().map(String::as_str).chain([LIST]);
        names.try_for_each(|name| disk::delete(&self.dir.join(name)))
    }

    pub(crate) fn replace(self, report: &[(String, Vec<u8>)]) -> Result<(), Error> {
        let names = || report.iter().map(|(name, _)| name.as_str());
        assert!(names().all(belongs_to_a_report), "a report's files have plain names");
        self.check_room_for(names())?;
        self.delete()?;
        // The list goes first, so that a crash leaves no file unaccounted for.
        let list = names().fold(HEADING.to_owned(), |list, name| list + name + "\n");
        disk::write(self.dir, &self.dir.join(LIST), list.as_bytes())?;
        report
            .iter()
            .try_for_each(|(name, bytes)| disk::write(self.dir, &self.dir.join(name), bytes))
    }
}

/// A folder may come from anyone, so its list is not trusted to point anywhere else.
fn belongs_to_a_report(name: &str) -> bool {
    let is_plain = |file: &str| {
        file.starts_with(|letter: char| letter.is_ascii_alphanumeric())
            && file.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    ALWAYS.contains(&name)
        || matches!(name.split_once('/'), Some(("charts" | "tables", file)) if is_plain(file))
}
