//! The report's files. A list in the folder has the hash of each, so one that has been edited is never deleted.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, MoveNotice, disk, move_aside, run};

const LIST: &str = "report-files.txt";
const HEADING: &str = "# Brink wrote these files, and replaces them with each report.\n";

/// The files that every report has.
const ALWAYS: [&str; 4] = ["index.html", "summary.json", "summary.md", "summary.bbcode"];

const EDITED: &str = "Brink deletes no file that was edited, or that it did not write";
const UNHASHED: &str =
    "an earlier Brink kept no hashes of its report, so these may hold edits of yours";

/// The name and the contents of each of a report's files.
pub(crate) type Report = [(String, Vec<u8>)];

/// Writes a report into a folder that holds no games. A results folder is refused, since it has a report of its own:
/// use [`Results::replace_report`](crate::Results::replace_report) for that.
pub fn write_report(dir: &Path, report: &Report) -> Result<Option<MoveNotice>, Error> {
    check_report_folder(dir)?;
    replace(dir, report)
}

/// Refuses a folder that [`write_report`] would.
pub fn check_report_folder(dir: &Path) -> Result<(), Error> {
    if dir.is_file() {
        return Err(Error::InTheWay(dir.to_owned()));
    } else if dir.join(run::FILE_NAME).is_file() {
        return Err(Error::HasGames(dir.to_owned()));
    }
    check_no_foreign_files(dir)
}

/// Whether Brink has written a report into `dir`.
pub(crate) fn has_list(dir: &Path) -> bool {
    let list = disk::read_if_present(&dir.join(LIST)).ok().flatten();
    list.is_some_and(|list| list.lines().any(|line| line == HEADING.trim_end()))
}

/// Refuses a folder that Brink has not used before and that has a page or a summary. It is somebody else's, such as
/// a web site, and moving its files would break it.
pub(crate) fn check_no_foreign_files(dir: &Path) -> Result<(), Error> {
    if has_list(dir) || disk::is_taken(&dir.join(run::FILE_NAME)) {
        return Ok(());
    }
    let mut paths = ALWAYS.into_iter().chain([LIST]).map(|name| dir.join(name));
    paths.find(|path| disk::is_taken(path)).map_or(Ok(()), |path| Err(Error::InTheWay(path)))
}

/// Takes away the folder's report, if it has one.
pub(crate) fn delete(dir: &Path) -> Result<Option<MoveNotice>, Error> {
    clear_for(dir, &[])
}

/// Moves the folder's report aside, if it has one.
pub(crate) fn set_aside(dir: &Path) -> Result<Option<MoveNotice>, Error> {
    let list = disk::read_if_present(&dir.join(LIST))?.unwrap_or_default();
    let names = list.lines().filter_map(entry).map(|(name, _)| name).chain([LIST]);
    let names = names.filter(|name| disk::is_taken(&dir.join(name))).map(str::to_owned);
    move_aside(dir, names.collect(), "they report on arms that this study does not have")
}

/// Puts `report` in place of the folder's last one.
pub(crate) fn replace(dir: &Path, report: &Report) -> Result<Option<MoveNotice>, Error> {
    assert!(report.iter().all(|(name, _)| belongs_to_a_report(name)), "a name is not a report's");
    let moved = clear_for(dir, report)?;
    // The list goes first, so that a crash leaves no file unaccounted for.
    let line = |(name, bytes): &(String, Vec<u8>)| format!("{name} {:016x}\n", xxh3_64(bytes));
    let list = HEADING.to_owned() + &report.iter().map(line).collect::<String>();
    disk::write(dir, &dir.join(LIST), list.as_bytes())?;
    report.iter().try_for_each(|(name, bytes)| disk::write(dir, &dir.join(name), bytes))?;
    Ok(moved)
}

/// Deletes the last report, and frees the file names that the `next` report needs. A file is deleted only if it matches
/// its listed hash, or equals the file that will replace it. Any other is moved aside.
fn clear_for(dir: &Path, next: &Report) -> Result<Option<MoveNotice>, Error> {
    let list = disk::read_if_present(&dir.join(LIST))?.unwrap_or_else(|| HEADING.to_owned());
    let last: HashMap<_, _> = list.lines().filter_map(entry).collect();
    let next: HashMap<_, _> = next.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect();
    let mut names: BTreeSet<&str> = last.keys().chain(next.keys()).copied().collect();
    names.retain(|name| disk::is_taken(&dir.join(name)));

    let is_own = |name: &&str| {
        let path = dir.join(name);
        path.symlink_metadata().is_ok_and(|of| of.is_file())
            && fs::read(path).is_ok_and(|bytes| {
                last.get(name) == Some(&Some(xxh3_64(&bytes))) || next.get(name) == Some(&&bytes)
            })
    };
    let (own, mut others): (Vec<_>, Vec<_>) = names.into_iter().partition(is_own);
    let reason =
        if others.iter().any(|name| last.get(name) == Some(&None)) { UNHASHED } else { EDITED };
    own.iter().try_for_each(|name| disk::delete(&dir.join(name)))?;
    if !list.lines().all(|line| line == HEADING.trim_end() || entry(line).is_some()) {
        others.push(LIST);
    }
    let moved = move_aside(dir, others.into_iter().map(str::to_owned).collect(), reason)?;
    disk::delete(&dir.join(LIST))?;
    Ok(moved)
}

/// The name on a line of the list, with its hash. The lists of earlier releases have names alone.
fn entry(line: &str) -> Option<(&str, Option<u64>)> {
    let (name, hash) = match line.split_once(' ') {
        Some((name, hash)) => (name, Some(u64::from_str_radix(hash, 16).ok()?)),
        None => (line, None),
    };
    belongs_to_a_report(name).then_some((name, hash))
}

/// Whether a report could have this file. A folder may come from anyone, so its list is not trusted.
fn belongs_to_a_report(name: &str) -> bool {
    let is_plain = |file: &str| {
        file.starts_with(|letter: char| letter.is_ascii_alphanumeric())
            && file.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    ALWAYS.contains(&name)
        || matches!(name.split_once('/'), Some(("charts" | "tables", file)) if is_plain(file))
}
