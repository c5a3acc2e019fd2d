//! Where a study comes from: a user's file, the files of `configs/` that are built in, or a folder's `run.json`.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use brink_agents::external::Program;
use brink_dataset::{Owner, Results};
use brink_input::{Diagnostic, fold_name, read_text};
use brink_report::shell_word;
use brink_study::{Arm, Files, GamePlugin, Overrides, Plan};

use super::Catalog;

/// A study, not yet checked.
pub(super) struct StudySource {
    /// Its path, or its name if it is a shipped one.
    pub(super) name: String,
    pub(super) text: String,
    /// The files that a shipped or a stored study can refer to. Such a study never reads them from disk.
    files: Option<Files>,
    pub(super) stored: Option<StoredStudy>,
}

/// How a stored study was run.
pub(super) struct StoredStudy {
    pub(super) dir: PathBuf,
    pub(super) games: Option<u64>,
    seed: u64,
    /// The study's original file, if it starts programs and can still be found. They are started in its folder.
    file: Option<PathBuf>,
    /// The study's `folder` in `run.json`.
    folder: Option<String>,
    /// The hashes of the study's own policies.
    own_policies: Vec<String>,
}

impl Catalog<'_> {
    pub(super) fn studies(self) -> impl Iterator<Item = StudySource> {
        self.configs.iter().filter(|(path, _)| !path.contains('/')).map(move |&(path, text)| {
            StudySource {
                name: path.trim_end_matches(".toml").to_owned(),
                text: text.to_owned(),
                stored: None,
                files: Some(
                    self.configs.iter().map(|&(path, text)| (path.into(), text.into())).collect(),
                ),
            }
        })
    }

    /// The study called `name`. If there is none, the error calls it an unknown `kind`.
    pub(super) fn study(self, kind: &str, name: &str) -> Result<StudySource, Diagnostic> {
        self.studies().find(|study| fold_name(&study.name) == fold_name(name)).ok_or_else(|| {
            let names: Vec<_> = self.studies().map(|study| study.name).collect();
            Diagnostic::unknown(kind, name, names.iter().map(String::as_str))
        })
    }
}

impl StudySource {
    /// The study in the file at `path`, whose `.toml` may be left out, or else the shipped study of that name.
    pub(super) fn find(path: &Path, catalog: Catalog) -> Result<StudySource, Diagnostic> {
        let name = path.display().to_string();
        if path.ends_with("run.json") && path.is_file() {
            let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty());
            let results = Results::open(dir.unwrap_or(Path::new(".")));
            return StudySource::of(&results.map_err(|error| Diagnostic::new(error.to_string()))?);
        }
        let with_suffix = PathBuf::from(format!("{name}.toml"));
        if let Some(file) = [path, &with_suffix].into_iter().find(|path| is_file_or_link(path)) {
            return StudySource::read(file);
        }
        if name.contains(['.', '/', '\\']) {
            return StudySource::read(path);
        }
        let study = catalog.study("file or shipped study", &name)?;
        // A shipped study answers to any case and punctuation of its name, and so must the user's copy of it.
        let is_copy = |file: &PathBuf| {
            let stem = file.to_str().and_then(|file| file.strip_suffix(".toml"));
            stem.is_some_and(|stem| fold_name(stem) == fold_name(&name)) && is_file_or_link(file)
        };
        let files = fs::read_dir(".").into_iter().flatten().flatten();
        let copy = files.map(|entry| PathBuf::from(entry.file_name())).filter(is_copy).min();
        copy.map_or(Ok(study), |file| StudySource::read(&file))
    }

    fn read(path: &Path) -> Result<StudySource, Diagnostic> {
        Ok(StudySource {
            name: path.display().to_string(),
            text: read_text(path)?,
            files: None,
            stored: None,
        })
    }

    /// The study that a folder was run with.
    pub(super) fn of(results: &Results) -> Result<StudySource, Diagnostic> {
        let mut files = results.packs().map_err(|error| {
            let dir = shell_word(&results.dir().display().to_string());
            Diagnostic::new(error.to_string()).with_help(format!(
                "only `brink-report` works without it. To store it again, run the study from its own file with `--out {dir}`"
            ))
        })?;
        files.extend(results.run().study.files.clone());
        let (study, dir) = (&results.run().study, results.dir().to_owned());
        let arms = results.run().arms.iter().filter(|arm| arm.has_program);
        let stored = Some(StoredStudy {
            games: study.games_override,
            seed: study.seed,
            file: study.starts_programs.then(|| find_again(results)).flatten(),
            folder: study.folder.clone(),
            own_policies: arms.flat_map(|arm| arm.own_policies.clone()).collect(),
            dir,
        });
        Ok(StudySource {
            name: study.file.clone(),
            text: study.text.clone(),
            files: Some(files),
            stored,
        })
    }

    /// The study as the owner of a results folder. `plan` is its own.
    pub(super) fn owner(&self, plan: &Plan) -> Owner {
        match &self.stored {
            Some(stored) => Owner::study(&stored.dir.join("run.json"), &self.text, &plan.files),
            None if self.is_shipped() => Owner::shipped_study(&self.name),
            None => Owner::study(Path::new(&self.name), &self.text, &plan.files),
        }
    }

    pub(super) fn is_shipped(&self) -> bool {
        self.files.is_some() && self.stored.is_none()
    }

    /// The study's file. Its commands are started in that file's folder.
    fn path(&self) -> &Path {
        let found = self.stored.as_ref().and_then(|stored| stored.file.as_deref());
        found.unwrap_or(Path::new(&self.name))
    }

    /// The full path of the folder in which its programs are started.
    pub(super) fn folder(&self) -> Option<String> {
        Some(path::absolute(self.path()).ok()?.parent()?.canonicalize().ok()?.display().to_string())
    }

    /// Refuses a stored study whose programs, in these `arms`, are not where they were. Started elsewhere they
    /// would fail or be other programs, and the games that they played would be set aside.
    pub(super) fn check_programs_are_found<'a>(
        &self,
        arms: impl IntoIterator<Item = &'a Arm>,
    ) -> Result<(), Diagnostic> {
        let Some(stored) = &self.stored else { return Ok(()) };
        for arm in arms {
            let has_changed =
                arm.own_policies.iter().any(|hash| !stored.own_policies.contains(hash));
            let has_lost_script = |program: &&Arc<Program>| {
                stored.folder.is_some() && has_changed && program.source().is_none()
            };
            let mut programs = arm.programs.iter();
            let Some(lost) =
                programs.find(|program| stored.file.is_none() || has_lost_script(program))
            else {
                continue;
            };
            let place = stored.file.as_ref().and_then(|_| self.folder()).or(stored.folder.clone());
            let place = place.unwrap_or_else(|| format!("the folder of {}", self.name));
            let message = format!(
                "the program of the policy `{}` was in {place}, and cannot be found there",
                lost.policy
            );
            return Err(Diagnostic::new(message).with_help(format!(
                "put it back, or run the study's own file from where it now is, with `--out {}`",
                shell_word(&stored.dir.display().to_string())
            )));
        }
        Ok(())
    }

    /// The shipped files that the commands of `plan` name, if this is a shipped study.
    pub(super) fn program_files(&self, plan: &Plan) -> Files {
        let programs = plan.arms.iter().flat_map(|arm| &arm.programs);
        let file = |word: &String| Some((word.clone(), self.files.as_ref()?.get(word)?.clone()));
        programs.flat_map(|program| &program.words).filter_map(file).collect()
    }

    pub(super) fn plan<'a>(
        &self,
        games: &[&'a dyn GamePlugin],
        mut overrides: Overrides,
    ) -> Result<Plan<'a>, Diagnostic> {
        if let Some(StoredStudy { games, seed, .. }) = self.stored {
            (overrides.games, overrides.seed) =
                (overrides.games.or(games), overrides.seed.or(Some(seed)));
        }
        Plan::new(
            &self.path().display().to_string(),
            &self.text,
            self.files.as_ref(),
            games,
            overrides,
        )
    }
}

/// Finds the file of the study of `results`: by its place from their folder, or else in its recorded folder. If that is
/// gone, this looks for a file with the same path and text, from the current folder and from each above the results.
fn find_again(results: &Results) -> Option<PathBuf> {
    if let Some(file) = results.study_file() {
        return Some(file);
    }
    let (study, dir) = (&results.run().study, results.dir());
    let file = Path::new(&study.file);
    if let Some(folder) = study.folder.as_deref().map(Path::new).filter(|folder| folder.is_dir()) {
        return Some(folder.join(file.file_name()?));
    }
    let dir = dir.canonicalize().ok()?;
    let mut paths =
        [Path::new("")].into_iter().chain(dir.ancestors()).map(|start| start.join(file));
    paths.find(|path| path.is_file() && read_text(path).is_ok_and(|text| text == study.text))
}

/// A broken link counts as a file, so that it gives an error and a shipped study is not silently played instead.
fn is_file_or_link(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !path.is_dir()
}
