//! Where a study comes from: a user's file, or the files of `configs/` that are built in.

use std::path::Path;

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
    /// All that a shipped study can refer to. It never looks on disk.
    files: Option<Files>,
}

impl Shipped<'_> {
    pub(crate) fn studies(self) -> impl Iterator<Item = Source> {
        self.0.iter().filter(|(path, _)| !path.contains('/')).map(move |&(path, text)| Source {
            name: path.trim_end_matches(".toml").to_owned(),
            text: text.to_owned(),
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
        if name.contains(['.', '/', '\\']) || (path.exists() && !path.is_dir()) {
            return Ok(Source { name, text: read_text(path)?, files: None });
        }
        shipped.study("file or shipped study", &name)
    }

    pub(crate) fn is_shipped(&self) -> bool {
        self.files.is_some()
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
        overrides: Overrides,
    ) -> Result<Plan<'a>, Diagnostic> {
        Plan::new(&self.name, &self.text, self.files.as_ref(), games, overrides)
    }
}
