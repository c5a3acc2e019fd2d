//! Turns a results folder into its report. It reads nothing but what it is given, so it knows no game and never plays.
//!
//! [`write()`] reports on one run and [`compare`] on two, and each returns a [`Digest`] for the terminal.
//! [`write_review`] and [`write_league`] make the same kind of page of real games. Inside,
//! `findings` computes every number. From those, `answers` writes the verdict and the remarks, `sections` builds the charts
//! and tables, and `summary` builds `summary.json`. Together they make a `Document`, which renders the files.
//!
//! ```no_run
//! let results = brink_dataset::Results::open("reports/handicap".as_ref())?;
//! print!("{}", brink_report::write(&results, None)?.text);
//! # Ok::<(), brink_report::Error>(())
//! ```

mod answers;
mod chart;
mod comparing;
mod document;
mod findings;
mod league;
mod post;
mod redact;
mod review;
mod sections;
mod summary;
mod table;
mod terminal;
mod words;

use std::path::{Path, PathBuf};

use brink_dataset::{MoveNotice, Results};

use crate::comparing::RunComparison;
pub use crate::comparing::names;
use crate::document::Document;
use crate::findings::{CountedRun, Findings};
pub use crate::league::write_league;
pub use crate::review::{ReviewedLog, write_players, write_review};
use crate::words::counted;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder could not be read or written.
    #[error(transparent)]
    Folder(#[from] brink_dataset::Error),
    /// The folder has a report but none of its games, as a published one does.
    #[error("{0} has a report but none of its games, and so nothing to analyse")]
    NoGames(PathBuf),
    /// Two runs have too little in common.
    #[error("these runs cannot be compared: {0}")]
    Unlike(String),
    /// A league cannot be set beside this run.
    #[error("{0} cannot be set beside the league: {1}")]
    NotBeside(PathBuf, &'static str),
    /// A file of the report could not be made.
    #[error("cannot make {file}: {cause}")]
    Render {
        /// Its name in the folder.
        file: String,
        /// What went wrong.
        cause: String,
    },
}

/// What a report has to say outside its files.
#[derive(Clone, Debug)]
pub struct Digest {
    /// The verdict and one table, for a terminal.
    pub text: String,
    /// The number of games that failed.
    pub failed_games: u64,
    /// The existing files that were moved aside to make room for the report.
    pub moved: Option<MoveNotice>,
}

/// Analyses a folder's games, and replaces the page, summaries, charts and tables there, or else in `out`.
pub fn write(results: &Results, out: Option<&Path>) -> Result<Digest, Error> {
    let counts = CountedRun::read(results)?;
    let (findings, run) = (Findings::of(&counts)?, results.run());
    let (games, rules) =
        (counted(findings.games(), "simulated game"), findings.words().rules_played(&findings));
    let (answer, remarks) = answers::all(&findings);
    let document = Document {
        title: run.study.title.clone(),
        scope: format!("{games} of {} between bots, under {rules}.", run.game.name),
        notices: answers::notices(&findings),
        exact: answers::exact_odds(&findings),
        trust: answers::trust(&findings, &answer),
        answer,
        remarks,
        viewer: None,
        glossary: document::OF_BOTS,
        sections: sections::all(&findings),
        origin: format!(
            "Brink {} played them, from seed {}, with the signature {}.",
            run.engine.version, run.study.seed, run.engine.signature
        ),
        summary: summary::of(&findings),
        failed_games: findings.failed(),
    }
    .without_repeats()
    .marked_if(run.study.stand_in.is_some());
    match out {
        Some(out) => document.write(out),
        None => Ok(document.digest(results.replace_report(&document.files()?)?)),
    }
}

/// Compares the games of the second folder with those of the first, in a separate report. `out` gives the folder to
/// write to, and is called only once there is a report to write.
pub fn compare(
    results: [&Results; 2],
    out: impl FnOnce() -> Result<PathBuf, brink_dataset::Error>,
) -> Result<(PathBuf, Digest), Error> {
    let counts = [&CountedRun::read(results[0])?, &CountedRun::read(results[1])?];
    let runs = [&Findings::of(counts[0])?, &Findings::of(counts[1])?];
    let comparison = RunComparison::of(names(results.map(Results::dir)), runs);
    let document = comparing::document(&comparison.map_err(Error::Unlike)?).without_repeats();
    let document = document.marked_if(runs.iter().any(|of| of.run.study.stand_in.is_some()));
    let (files, out) = (document.files()?, out()?);
    let moved = brink_dataset::write_report(&out, &files)?;
    Ok((out, document.digest(moved)))
}

/// The contents of a file, or the error from the library that was rendering it.
type Rendered<T> = Result<T, Box<dyn std::error::Error>>;
