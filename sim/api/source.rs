//! Where a study comes from: a user's file, the files of `configs/` that are built in, or a folder's `run.json`.

use std::collections::HashMap;
use std::fs;
use std::path::{self, Path, PathBuf};

use brink_agents::external::Function;
use brink_dataset::{Owner, Results, Study};
use brink_input::{Diagnostic, fold_name, read_text};
use brink_kernel::name_key;
use brink_study::{Files, GamePlugin, Overrides, Plan};

use super::{Catalog, Error, Request, UnsavedStudy, quoted};

/// A study, not yet checked.
#[derive(Clone, Default)]
pub(super) struct StudySource {
    /// Its path, or its name if it is a shipped one.
    pub(super) name: String,
    pub(super) text: String,
    /// The files that a shipped or a stored study can refer to. Such a study never reads them from disk.
    pub(super) files: Option<Files>,
    /// The results folder, if the study was read from a `run.json`.
    pub(super) stored: Option<Results>,
    /// The file that a stored study first came from, if the study starts programs and the file can still be found. The
    /// programs are started in that file's folder.
    pub(super) original: Option<PathBuf>,
    /// The functions that came with it, by the names of their policies.
    pub(super) functions: HashMap<String, Function>,
}

impl Request {
    /// Finds the study and checks it.
    pub(super) fn plan<'a>(&self, catalog: Catalog<'a>) -> Result<(StudySource, Plan<'a>), Error> {
        let source = self.source(catalog)?;
        let plan = source.plan(catalog.games, self.overrides())?;
        Ok((source, plan))
    }

    pub(super) fn source(&self, catalog: Catalog) -> Result<StudySource, Diagnostic> {
        let Some(UnsavedStudy { text, functions }) = self.unsaved.clone() else {
            return StudySource::find(&self.study, catalog);
        };
        Ok(StudySource {
            name: Study::UNSAVED.to_owned(),
            text,
            functions,
            ..StudySource::default()
        })
    }

    pub(super) fn overrides(&self) -> Overrides {
        let &Request { games, seed, allow_commands, .. } = self;
        Overrides { games, seed, allow_commands, is_race: false }
    }
}

impl Catalog<'_> {
    pub(super) fn studies(self) -> impl Iterator<Item = StudySource> {
        let files = move || self.configs.iter().map(|&(path, text)| (path.into(), text.into()));
        let studies = self.configs.iter().filter(|(path, _)| !path.contains('/'));
        studies.map(move |&(path, text)| {
            let (name, files) = (path.trim_end_matches(".toml").into(), Some(files().collect()));
            StudySource { name, text: text.to_owned(), files, ..StudySource::default() }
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
            return StudySource::of(results.map_err(|error| Diagnostic::new(error.to_string()))?);
        }
        let with_suffix = PathBuf::from(format!("{name}.toml"));
        if let Some(file) = [path, &with_suffix].into_iter().find(|path| is_file_or_link(path)) {
            return StudySource::read(file);
        }
        if name.contains(['.', '/', '\\']) {
            return StudySource::read(path);
        }
        let study = catalog.study("file or shipped study", &name)?;
        // Case and punctuation are ignored in a shipped study's name, so they must be in its copy's too.
        let is_copy = |file: &PathBuf| {
            let stem = file.to_str().and_then(|file| file.strip_suffix(".toml"));
            stem.is_some_and(|stem| fold_name(stem) == fold_name(&name)) && is_file_or_link(file)
        };
        let files = fs::read_dir(".").into_iter().flatten().flatten();
        let copy = files.map(|entry| PathBuf::from(entry.file_name())).filter(is_copy).min();
        copy.map_or(Ok(study), |file| StudySource::read(&file))
    }

    fn read(path: &Path) -> Result<StudySource, Diagnostic> {
        let (name, text) = (path.display().to_string(), read_text(path)?);
        Ok(StudySource { name, text, ..StudySource::default() })
    }

    /// The study that a folder was run with.
    pub(super) fn of(results: Results) -> Result<StudySource, Diagnostic> {
        let (study, dir) = (&results.run().study, quoted(results.dir()));
        let mut files = results.packs().map_err(|error| {
            Diagnostic::new(error.to_string()).with_help(format!(
                "only `brink-report` works without it. To store it again, run the study from its own file with `--out {dir}`"
            ))
        })?;
        files.extend(study.files.clone());
        let original = study.starts_programs.then(|| find_again(&results)).flatten();
        let (name, text) = (study.file.clone(), study.text.clone());
        Ok(StudySource {
            name,
            text,
            files: Some(files),
            stored: Some(results),
            original,
            functions: HashMap::new(),
        })
    }

    /// The study as the owner of a results folder. `plan` must be this study's plan.
    pub(super) fn owner(&self, plan: &Plan) -> Owner {
        match &self.stored {
            Some(stored) => Owner::study(&stored.dir().join("run.json"), &self.text, &plan.files),
            None if self.is_shipped() => Owner::shipped_study(&self.name),
            // Windows allows no `<` in a path.
            None if self.name == Study::UNSAVED => {
                Owner::study(Path::new("unsaved-study"), &self.text, &plan.files)
            }
            None => Owner::study(Path::new(&self.name), &self.text, &plan.files),
        }
    }

    pub(super) fn is_shipped(&self) -> bool {
        self.files.is_some() && self.stored.is_none()
    }

    /// The study's file. Its commands are started in that file's folder.
    fn path(&self) -> &Path {
        self.original.as_deref().unwrap_or(Path::new(&self.name))
    }

    /// The full path of the folder in which its programs are started.
    pub(super) fn folder(&self) -> Option<String> {
        Some(path::absolute(self.path()).ok()?.parent()?.canonicalize().ok()?.display().to_string())
    }

    pub(super) fn plan<'a>(
        &self,
        games: &[&'a dyn GamePlugin],
        mut overrides: Overrides,
    ) -> Result<Plan<'a>, Diagnostic> {
        if let Some(study) = self.stored.as_ref().map(|stored| &stored.run().study) {
            overrides.games = overrides.games.or(study.games_override);
            overrides.seed = overrides.seed.or(Some(study.seed));
        }
        let file_name = self.path().display().to_string();
        let plan = Plan::new(&file_name, &self.text, self.files.as_ref(), games, overrides)?;
        for program in plan.arms.iter().flat_map(|arm| &arm.programs) {
            if let Some((place, function)) =
                program.function.as_ref().zip(self.functions.get(&program.policy))
            {
                place.get_or_init(|| function.clone());
            }
        }
        Ok(plan)
    }

    /// The usual name of its results folder. A study that has no name is told from others by a hash of its text.
    pub(super) fn folder_name(&self) -> String {
        match self.name.as_str() {
            Study::UNSAVED => format!("study-{:08x}", name_key(&self.text) >> 32),
            name => Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

/// Finds the file that the study in `results` came from: by its path relative to the results folder, or else in the
/// folder that `run.json` records. If that folder is gone, it tries the study's recorded path from the current folder
/// and from each folder above the results, and accepts a file with the same text.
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
