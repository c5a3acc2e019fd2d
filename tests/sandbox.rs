//! A temporary folder in which to run commands on the tests' own games, and read what they leave.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use brink::api::Catalog;
use brink::cli::{self, Outcome};
use polars::prelude::{DataFrame, ParquetReader, SerReader};
use serde_json::Value;
use tempfile::TempDir;

use crate::{games, summary_schema};

pub(crate) const CATALOG: Catalog = Catalog { games: games::ALL, configs: SHIPPED };

const SHIPPED: &[(&str, &str)] = &[
    ("sprint.toml", "games = 5\nrules.goal = 9"),
    (
        "chase.toml",
        "title = 'Can the fox be caught?'\nrules.start.position = 'positions/lead.toml'",
    ),
    ("positions/lead.toml", "fox = 19\n"),
    ("positions/unused.toml", "hare = 1\n"),
];

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    /// A sandbox in which `study` has been run, with success.
    pub(crate) fn after(study: &str, options: &[&str]) -> Sandbox {
        let sandbox = Sandbox::new();
        succeeds(sandbox.run(study, options));
        sandbox
    }

    /// The results folder.
    pub(crate) fn out(&self) -> PathBuf {
        self.0.path().join("out")
    }

    pub(crate) fn run(&self, study: &str, options: &[&str]) -> Outcome {
        let file = self.0.path().join("study.toml");
        fs::write(&file, study).unwrap();
        self.run_named(file.to_str().unwrap(), options)
    }

    pub(crate) fn run_named(&self, study: &str, options: &[&str]) -> Outcome {
        brink(
            &[&["run", study, "--quiet", "--out", self.out().to_str().unwrap()], options].concat(),
        )
    }

    pub(crate) fn report(&self) -> Outcome {
        cli::execute_report([Path::new("brink-report"), &self.out()])
    }

    pub(crate) fn verify(&self) -> Outcome {
        brink(&["verify", self.out().to_str().unwrap()])
    }

    /// Every row as text, and every sum over all the batches, in an order that owes nothing to the files.
    pub(crate) fn contents(&self) -> (Vec<String>, BTreeMap<String, i64>) {
        let line = |frame: &DataFrame, row| {
            let cells = frame.columns().iter().map(|column| column.get(row).unwrap().to_string());
            cells.collect::<Vec<_>>().join(" ")
        };
        let (rows, sums) = (self.rows(), self.parquet("tallies"));
        let mut lines: Vec<_> = (0..rows.height()).map(|row| line(&rows, row)).collect();
        lines.sort();
        let (keys, mut totals) = (sums.drop_many(["batch", "value"]), BTreeMap::new());
        for (row, value) in sums.column("value").unwrap().i64().unwrap().iter().enumerate() {
            *totals.entry(line(&keys, row)).or_default() += value.unwrap();
        }
        (lines, totals)
    }

    pub(crate) fn show(&self, arm: &str, deal: u64, options: &[&str]) -> Outcome {
        let (out, deal) = (self.out(), deal.to_string());
        brink(&[&["show", out.to_str().unwrap(), "--arm", arm, "--deal", &deal], options].concat())
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.out().join(name)).unwrap()
    }

    /// The page, with plain characters in place of those that it escapes or keeps from breaking.
    pub(crate) fn page(&self) -> String {
        self.read("index.html").replace("&#x27;", "'").replace("&#x2f;", "/").replace('\u{a0}', " ")
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.out().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Copies another folder's contents over this one's, as `cp -r` would.
    pub(crate) fn copy_in(&self, from: &Path) {
        fn copy(from: &Path, to: &Path) {
            if from.is_dir() {
                fs::create_dir_all(to).unwrap();
                let names = fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name());
                names.for_each(|name| copy(&from.join(&name), &to.join(&name)));
            } else {
                fs::copy(from, to).unwrap();
            }
        }
        copy(from, &self.out());
    }

    /// A summary must also fit its schema.
    #[track_caller]
    pub(crate) fn json(&self, name: &str) -> Value {
        let json = serde_json::from_str(&self.read(name)).unwrap();
        if name.ends_with("summary.json")
            && let Err(faults) = summary_schema::validate(&json)
        {
            panic!("the summary does not fit docs/summary.schema.json: {faults}");
        }
        json
    }

    /// The files in one folder of the results, in order.
    pub(crate) fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.out().join(folder)).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    }

    /// Every row, read as a user's script would read it.
    pub(crate) fn rows(&self) -> DataFrame {
        self.parquet("games")
    }

    /// All the files of one folder, as one table.
    pub(crate) fn parquet(&self, folder: &str) -> DataFrame {
        let read = |path| ParquetReader::new(File::open(path).unwrap()).finish().unwrap();
        let frames = self.files(folder).into_iter().map(read);
        frames.reduce(|all, more| all.vstack(&more).unwrap()).unwrap()
    }
}

pub(crate) fn brink(arguments: &[&str]) -> Outcome {
    cli::execute(["brink"].iter().chain(arguments), CATALOG)
}

pub(crate) fn compare([first, second]: [&Path; 2], out: Option<&Path>) -> Outcome {
    let out = out.into_iter().flat_map(|out| [Path::new("--out"), out]);
    cli::execute_report([Path::new("brink-report"), first, second].into_iter().chain(out))
}

/// The output of a command that must have succeeded.
#[track_caller]
pub(crate) fn succeeds(outcome: Outcome) -> String {
    assert!(outcome.problem.is_none(), "{:?}", outcome.problem);
    outcome.output
}

/// The output of a command that must have ended with `status`, and with `cause` in its message.
#[track_caller]
pub(crate) fn fails(outcome: Outcome, status: u8, cause: &str) -> String {
    let message = outcome.problem.as_ref().map(ToString::to_string).unwrap_or_default();
    assert!(message.contains(cause), "expected `{cause}` in: {message}");
    assert_eq!(outcome.status(), status, "{message}");
    outcome.output
}

pub(crate) fn texts<'a>(rows: &'a DataFrame, column: &str) -> Vec<Option<&'a str>> {
    rows.column(column).unwrap().str().unwrap().iter().collect()
}

pub(crate) fn fingerprints(rows: &DataFrame) -> Vec<Option<i64>> {
    rows.column("fingerprint").unwrap().i64().unwrap().iter().collect()
}
