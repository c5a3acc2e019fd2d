//! The folder on disk: writing a file whole or not at all, and telling Brink's files from others'.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::run::Run;

const GAMES: &str = "games";
const TALLIES: &str = "tallies";

/// Temporary files lie at the top of the folder, so that `games/` never holds half a file.
const TEMPORARY: &str = ".brink-partial-";

/// Writes the file `name` of the folder `dir` under a temporary name, and renames it once it is on disk.
pub(crate) fn write(
    dir: &Path,
    name: impl AsRef<Path>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let path = dir.join(name);
    let steps = || {
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        // Opened directly to get the usual permissions: a temporary file's are private.
        let mut builder = tempfile::Builder::new();
        let mut file = builder.prefix(TEMPORARY).make_in(dir, |path| File::create_new(path))?;
        fill(file.as_file_mut())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    steps().map_err(Error::io("write", &path))
}

/// Writes any file whole or not at all, making its folder if need be.
pub fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    write(dir, path.file_name().unwrap_or_default(), fill)
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<String>, Error> {
    if_present(fs::read_to_string(path)).map_err(Error::io("read", path))
}

pub(crate) fn delete(path: &Path) -> Result<(), Error> {
    if_present(fs::remove_file(path)).map(drop).map_err(Error::io("delete", path))
}

/// Deletes the temporary files of a run that was killed.
pub(crate) fn sweep(dir: &Path) -> Result<(), Error> {
    let mut leftovers = list(dir)?.into_iter().filter(|name| name.starts_with(TEMPORARY));
    leftovers.try_for_each(|name| delete(&dir.join(name)))
}

/// The name, within the folder, of one batch of a run's games.
pub(crate) fn batch_name(run: &Run, batch: u64) -> String {
    format!("{GAMES}/{}", file_name(run, batch))
}

/// The name, within the folder, of that batch's tallies.
pub(crate) fn tallies_name(run: &Run, batch: u64) -> String {
    format!("{TALLIES}/{}", file_name(run, batch))
}

fn file_name(run: &Run, batch: u64) -> String {
    format!("{}-{batch:06}.parquet", run.id)
}

fn is_of(run: &Run, name: &str) -> bool {
    let number = || name.strip_suffix(".parquet")?.rsplit('-').next()?.parse().ok();
    number().is_some_and(|batch| file_name(run, batch) == name)
}

/// The files of `run`'s games in `dir`, in order. Any other file among them is an error, because
/// whoever reads `games/*.parquet` would take it for results.
pub(crate) fn batches(dir: &Path, run: Option<&Run>) -> Result<Vec<PathBuf>, Error> {
    // File managers leave hidden files wherever they have been, and no reader heeds them.
    let visible = list(&dir.join(GAMES))?.into_iter().filter(|name| !name.starts_with('.'));
    let paths = visible.map(|name| {
        let path = dir.join(GAMES).join(&name);
        if run.is_some_and(|run| is_of(run, &name)) { Ok(path) } else { Err(Error::InTheWay(path)) }
    });
    paths.collect()
}

/// The files in `dir` that have the names of `run`'s tallies, in order. Any others are the user's, as
/// are all of them where the game keeps no tallies.
pub(crate) fn tallies(dir: &Path, run: &Run) -> Result<Vec<PathBuf>, Error> {
    if run.game.tallies.is_empty() {
        return Ok(Vec::new());
    }
    let names = list(&dir.join(TALLIES))?.into_iter().filter(|name| is_of(run, name));
    Ok(names.map(|name| dir.join(TALLIES).join(name)).collect())
}

/// Fails if storing `run`'s tallies would replace a file that is not among Brink's `own`.
pub(crate) fn check_room_for_tallies(dir: &Path, run: &Run, own: &[PathBuf]) -> Result<(), Error> {
    let folder = dir.join(TALLIES);
    if !run.game.tallies.is_empty() && folder.symlink_metadata().is_ok() && !folder.is_dir() {
        return Err(Error::InTheWay(folder));
    }
    let taken = tallies(dir, run)?.into_iter().find(|path| own.binary_search(path).is_err());
    taken.map_or(Ok(()), |path| Err(Error::InTheWay(path)))
}

/// The file of games whose tallies are in the file `tallies`.
pub(crate) fn games_of(dir: &Path, tallies: &Path) -> PathBuf {
    dir.join(GAMES).join(tallies.file_name().unwrap_or_default())
}

/// The names in a folder, sorted. One that does not exist has none.
fn list(dir: &Path) -> Result<Vec<String>, Error> {
    let names = fs::read_dir(dir).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name().display().to_string())).collect()
    });
    let mut names: Vec<_> = if_present(names).map_err(Error::io("list", dir))?.unwrap_or_default();
    names.sort();
    Ok(names)
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
