//! Where a study comes from: a user's file, the files of `configs/` that are built in, or a folder's `run.json`.

use std::path::{Path, PathBuf};

use brink_dataset::Results;
use brink_input::{Diagnostic, fold_name, read_text};
use brink_study::{Files, Module, Overrides, Plan};

/// The path within `configs/` and the text of each shipped file. Those in no folder are the studies.
#[derive(Clone, Copy)]
pub(crate) struct Shipped<'a>(pub(crate) &'a [(&'a str, &'a str)]);

/// A study, not yet checked.
pub(crate) struct Source {
    /// Its path, or its name if it is a shipped one.
    pub(crate) name: String,
    pub(crate) text: String,
    /// All that a shipped or a stored study can refer to. It never looks on disk.
    files: Option<Files>,
    pub(crate) stored: Option<Stored>,
}

/// How a stored study was run.
pub(crate) struct Stored {
    pub(crate) dir: PathBuf,
    pub(crate) games: Option<u64>,
    seed: u64,
}

impl Shipped<'_> {
    pub(crate) fn studies(self) -> impl Iterator<Item = Source> {
        self.0.iter().filter(|(path, _)| !path.contains('/')).map(move |&(path, text)| Source {
            name: path.trim_end_matches(".toml").to_owned(),
            text: text.to_owned(),
            stored: None,
            files: Some(self.0.iter().map(|&(path, text)| (path.into(), text.into())).collect()),
        })
    }

    /// The study called `name`. If there is none, the mistake calls it an unknown `kind`.
    pub(crate) fn study(self, kind: &str, name: &str) -> Result<Source, Diagnostic> {
        self.studies().find(|study| fold_name(&study.name) == fold_name(name)).ok_or_else(|| {
            let names: Vec<_> = self.studies().map(|study| study.name).collect();
            Diagnostic::unknown(kind, name, names.iter().map(String::as_str))
        })
    }
}

impl Source {
    /// The file at `path` or, where that is a bare name and no file, a shipped study.
    pub(crate) fn find(path: &Path, shipped: Shipped) -> Result<Source, Diagnostic> {
        let name = path.display().to_string();
        if path.ends_with("run.json") && path.is_file() {
            let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty());
            let results = Results::open(dir.unwrap_or(Path::new(".")));
            return Ok(Source::of(&results.map_err(|error| Diagnostic::new(error.to_string()))?));
        }
        if name.contains(['.', '/', '\\']) || (path.exists() && !path.is_dir()) {
            return Ok(Source { name, text: read_text(path)?, files: None, stored: None });
        }
        shipped.study("file or shipped study", &name)
    }

    /// The study that a folder was run with.
    pub(crate) fn of(results: &Results) -> Source {
        let (study, dir) = (&results.run().study, results.dir().to_owned());
        let stored = Some(Stored { dir, games: study.games_override, seed: study.seed });
        Source {
            name: study.file.clone(),
            text: study.text.clone(),
            files: Some(study.files.clone()),
            stored,
        }
    }

    pub(crate) fn is_shipped(&self) -> bool {
        self.files.is_some() && self.stored.is_none()
    }

    /// The shipped files that the commands of `plan` name, if this is a shipped study.
    pub(crate) fn program_files(&self, plan: &Plan) -> Files {
        let programs = plan.arms.iter().flat_map(|arm| &arm.programs);
        let file = |word: &String| Some((word.clone(), self.files.as_ref()?.get(word)?.clone()));
        programs.flat_map(|program| program.words()).filter_map(file).collect()
    }

    pub(crate) fn plan<'a>(
        &self,
        games: &[&'a dyn Module],
        mut overrides: Overrides,
    ) -> Result<Plan<'a>, Diagnostic> {
        if let Some(Stored { games, seed, .. }) = self.stored {
            (overrides.games, overrides.seed) =
                (overrides.games.or(games), overrides.seed.or(Some(seed)));
        }
        Plan::new(&self.name, &self.text, self.files.as_ref(), games, overrides)
    }
}
