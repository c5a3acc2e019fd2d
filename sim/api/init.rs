//! Lists the shipped studies, or writes one out with the files that it refers to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use brink_input::{Diagnostic, read_text};
use brink_study::{Files, Overrides};

use super::source::StudySource;
use super::{Catalog, Error};

/// A shipped study that [`init`] has written out.
#[derive(Debug)]
pub struct WrittenStudy {
    /// The study's file.
    pub study: PathBuf,
    /// Every file that was written. The study's file comes last.
    pub files: Vec<PathBuf>,
    /// The id of its game, unless that is the default one.
    pub game: Option<String>,
    /// Whether it starts outside programs.
    pub starts_programs: bool,
}

/// The name and the title of each shipped study.
pub fn studies(catalog: Catalog) -> Result<Vec<[String; 2]>, Error> {
    let plan = |study: &StudySource| study.plan(catalog.games, Overrides::default());
    catalog.studies().map(|of| Ok([of.name.clone(), plan(&of)?.study.title])).collect()
}

/// Writes the shipped study called `name` into `dir`. If a file is in the way, nothing is written.
pub fn init(catalog: Catalog, name: &str, dir: &Path) -> Result<WrittenStudy, Error> {
    let study = catalog.study("shipped study", name.trim_end_matches(".toml"))?;
    let plan = study.plan(catalog.games, Overrides::default())?;
    // A program's command may name shipped files.
    let words = plan.arms.iter().flat_map(|arm| &arm.programs).flat_map(|program| &program.words);
    let shipped = |word: &String| Some((word.clone(), study.files.as_ref()?.get(word)?.clone()));
    let mut referred: Files = words.filter_map(shipped).collect();
    let (id, starts_programs) = (&plan.plugin.description().id, plan.study.starts_programs);
    let game = (*id != catalog.games[0].description().id).then(|| id.clone());
    let mut text = study.text.clone();
    if let Some(packs) = plan.plugin.packs() {
        let name = format!("{id}-pack.toml");
        text = text.replacen("\ngame = ", &format!("\npack = \"{name}\"\ngame = "), 1);
        referred.insert(name, packs.stand_in().to_owned());
    }
    referred.extend(plan.files);
    let file = dir.join(format!("{}.toml", study.name));
    let referred = referred.iter().map(|(name, text)| (dir.join(name), text));
    // Two studies may share a file, so one that is already there unchanged is no obstacle.
    let missing = referred.filter(|(path, text)| read_text(path).ok().as_ref() != Some(text));
    // The study goes last, so that it is never there without its files.
    let files: Vec<_> = missing.chain([(file.clone(), &text)]).collect();
    Ok(WrittenStudy { study: file, files: write_new(files)?, game, starts_programs })
}

/// Writes `files` in order, and gives their paths. If any is in the way, nothing is written.
pub(super) fn write_new(files: Vec<(PathBuf, &String)>) -> Result<Vec<PathBuf>, Error> {
    if let Some((path, _)) = files.iter().rfind(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::new(format!("{} already exists", path.display()))
            .with_help("nothing was written: move it, or choose another folder with --out")
            .into());
    }

    for (path, text) in &files {
        create(path, text)
            .map_err(|error| Error::failed(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A half-written file is removed, or the next try would take it for the user's own.
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}
