//! Why a call did not succeed, with advice on what to do about it.

use brink_dataset::{Inventory, Results};
use brink_input::Diagnostic;
use brink_report::shell_word;

const MEND_RECORD: &str = "delete it, and run the study again: no game is lost";

/// Why a call did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or a name that the user gave is wrong.
    #[error(transparent)]
    BadInput(#[from] Diagnostic),
    /// The work, or a check, failed.
    #[error(transparent)]
    Failed(Diagnostic),
}

impl Error {
    pub(crate) fn failed(message: impl ToString) -> Error {
        Error::Failed(Diagnostic::new(message.to_string()))
    }

    pub(crate) fn failed_with_help(message: impl ToString, help: impl Into<String>) -> Error {
        Error::Failed(Diagnostic::new(message.to_string()).with_help(help))
    }

    /// The error for a folder's failed games, if it has any. It names the first, and the command that shows it.
    pub(super) fn of_failures(results: &Results, inventory: &Inventory) -> Option<Error> {
        let (count, arm, deal) = inventory.failures()?;
        let cause = results.game(arm, deal).ok().flatten().and_then(|game| game.result.err());
        let is_retried = inventory.to_retry(arm).iter().any(|deals| deals.contains(&deal));
        let (arm, dir) = (&results.run().arms[arm], results.dir().display().to_string());
        let flag = if arm.has_program { " --allow-commands" } else { "" };
        let retry = if is_retried {
            ". The next run tries that game again"
        } else if arm.has_version {
            ". Once the program is mended, give it a new `version`"
        } else {
            ""
        };
        let [dir, arm] = [&dir, &arm.arm].map(|text| shell_word(text));
        // The report hides what a program wrote, so it is given here, without control characters.
        let cause =
            cause.map(|cause| format!(". In the first, {}", cause.replace(char::is_control, " ")));
        let message = format!("{count} of the games failed{}", cause.unwrap_or_default());
        let help = format!(
            "their rows have the ending `failed`, and `brink show {dir} --arm {arm} --deal {deal}{flag}` plays one again{retry}"
        );
        Some(Error::failed_with_help(message, help))
    }

    /// The error for a run whose games could not be stored.
    pub(super) fn unsaved(error: &brink_dataset::Error, was_fresh: bool) -> Error {
        let change = if was_fresh { " without --fresh" } else { "" };
        Error::Failed(Diagnostic::new(error.to_string()).with_help(format!(
            "the games stored so far are safe: once that is mended, the same command{change} goes on from them"
        )))
    }
}

impl From<brink_dataset::Error> for Error {
    fn from(error: brink_dataset::Error) -> Error {
        use brink_dataset::Error::{
            Busy, Damaged, Faulty, InTheWay, LaterFormat, NotResults, UnknownFormat,
        };

        let diagnostic = Diagnostic::new(error.to_string());
        match error {
            Busy(_) => Error::Failed(diagnostic.with_help(
                "wait for it, or use another folder: only different shards of one study can share one",
            )),
            Faulty { .. } => Error::Failed(
                diagnostic.with_help("`brink verify` lists all that is wrong, and `brink run` mends it"),
            ),
            Damaged { path, .. } if path.ends_with("run.json") => Error::Failed(diagnostic.with_help(MEND_RECORD)),
            InTheWay(path) if path.ends_with("run.json") => Error::BadInput(diagnostic.with_help(format!(
                "if it is a file of yours, use another folder. If it is Brink's and was damaged, {MEND_RECORD}"
            ))),
            InTheWay(_) => Error::BadInput(
                diagnostic
                    .with_help("Brink leaves such files alone: move it, or use another folder"),
            ),
            NotResults(_) | LaterFormat { .. } | UnknownFormat(_) => Error::BadInput(diagnostic),
            _ => Error::Failed(diagnostic),
        }
    }
}

impl From<brink_report::Error> for Error {
    fn from(error: brink_report::Error) -> Error {
        match error {
            brink_report::Error::Folder(error @ brink_dataset::Error::Io { .. }) => {
                let help = "the games are safe: once that is mended, the same command writes the report. \
                            `brink-report DIR --out OTHER` writes it into another folder";
                Error::failed_with_help(error, help)
            }
            brink_report::Error::Folder(error) => error.into(),
            brink_report::Error::NoGames(ref dir) => {
                let again = shell_word(&dir.join("run.json").to_string_lossy());
                let help = format!("`brink run {again}` plays them again");
                Error::failed_with_help(error, help)
            }
            brink_report::Error::Unlike(_) => Error::BadInput(Diagnostic::new(error.to_string())),
            other => Error::failed(other),
        }
    }
}
