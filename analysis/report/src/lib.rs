//! From a results folder to its report: findings, then sections of charts and tables, then files.
//!
//! It reads nothing but the folder, so it knows no game and never plays.

mod answers;
mod chart;
mod findings;
mod page;
mod sections;
mod summary;
mod table;
mod terminal;
mod words;

use brink_dataset::Results;

use crate::findings::Findings;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The folder could not be read or written.
    #[error(transparent)]
    Folder(#[from] brink_dataset::Error),
    /// An arm has more rows than deals.
    #[error("some games of `{0}` are stored twice")]
    Doubled(String),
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
#[non_exhaustive]
pub struct Digest {
    /// The answers and a table of the arms, for a terminal.
    pub text: String,
    /// The number of games that failed.
    pub failed_games: u64,
}

/// Analyses a folder's games, and replaces its `index.html`, `summary.json`, charts and tables.
pub fn write(results: &Results) -> Result<Digest, Error> {
    let findings = Findings::of(results)?;
    let (notices, answers) = (answers::notices(&findings), answers::all(&findings));
    let sections = sections::all(&findings);

    let mut files = vec![
        file("index.html".into(), page::render(&findings, &notices, &answers, &sections))?,
        file("summary.json".into(), summary::render(&findings))?,
    ];
    for chart in sections.iter().flat_map(|section| &section.charts) {
        files.push(file(format!("charts/{}.svg", chart.name), chart.svg())?);
        files.push(file(format!("charts/{}.png", chart.name), chart.png())?);
    }
    for table in sections.iter().flat_map(|section| &section.tables).filter(|of| of.has_file) {
        files.push(file(format!("tables/{}.csv", table.name), table.csv())?);
    }
    results.replace_report(&files)?;
    let text = terminal::render(&findings, &notices, &answers);
    Ok(Digest { text, failed_games: findings.failed() })
}

/// The contents of a file, or the complaint of whichever library was making them.
type Rendered<T> = Result<T, Box<dyn std::error::Error>>;

fn file(name: String, contents: Rendered<impl Into<Vec<u8>>>) -> Result<(String, Vec<u8>), Error> {
    match contents {
        Ok(contents) => Ok((name, contents.into())),
        Err(cause) => Err(Error::Render { file: name, cause: cause.to_string() }),
    }
}
