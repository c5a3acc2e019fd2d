//! Why a call did not succeed, with advice on what to do about it.

use brink_dataset::{Error as FolderError, Inventory, Results};
use brink_input::Diagnostic;
use brink_input::shell_word;

use super::quoted;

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
    pub(crate) fn bad_input(message: impl ToString) -> Error {
        Error::BadInput(Diagnostic::new(message.to_string()))
    }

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
        let is_retried = inventory.arms[arm].retried.contains(deal);
        let (arm, dir) = (&results.run().arms[arm], quoted(results.dir()));
        let flag = if arm.has_program { " --allow-commands" } else { "" };
        let retry = if is_retried {
            ". The next run tries that game again"
        } else if arm.has_version {
            ". Once the program is mended, give it a new `version`"
        } else {
            ""
        };
        let arm = shell_word(&arm.arm);
        // The report omits an outside program's output, so it is given here, without control characters.
        let cause =
            cause.map(|cause| format!(". In the first, {}", cause.replace(char::is_control, " ")));
        let message = format!("{count} of the games failed{}", cause.unwrap_or_default());
        let show = match results.run().study.calls_functions {
            true => String::new(),
            false => {
                format!(", and `brink show {dir} --arm {arm} --deal {deal}{flag}` plays one again")
            }
        };
        let help = format!("their rows have the ending `failed`{show}{retry}");
        Some(Error::failed_with_help(message, help))
    }
}

impl From<rayon::ThreadPoolBuildError> for Error {
    fn from(error: rayon::ThreadPoolBuildError) -> Error {
        Error::failed(format!("cannot start the threads to play on: {error}"))
    }
}

impl From<FolderError> for Error {
    fn from(error: FolderError) -> Error {
        use FolderError::*;

        let mend = "delete it, and run the study again: no game is lost";
        let help = match &error {
            Busy(_) => {
                "wait for it, or use another folder: only different shards of one study can share one"
            }
            Faulty(..) => "`brink verify` lists all that is wrong, and `brink run` mends it",
            Damaged(path, _) if path.ends_with("run.json") => mend,
            InTheWay(path) if path.ends_with("run.json") => &format!(
                "if it is a file of yours, use another folder. If it is Brink's and was damaged, {mend}"
            ),
            HasGames(_) => "choose another folder with --out",
            InTheWay(_) => "Brink leaves such files alone: move it, or use another folder",
            NotResults(_) | LaterFormat(..) | UnknownFormat(_) => return Error::bad_input(error),
            NoPack(_) | Damaged(..) | Io(..) => return Error::failed(error),
        };
        let diagnostic = Diagnostic::new(error.to_string()).with_help(help);
        if let InTheWay(_) | HasGames(_) = error {
            diagnostic.into()
        } else {
            Error::Failed(diagnostic)
        }
    }
}

impl From<brink_report::Error> for Error {
    fn from(error: brink_report::Error) -> Error {
        match error {
            brink_report::Error::Folder(FolderError::Io(..)) => {
                let help = "any games are safe: once that is mended, the same command writes the report. \
                            For a results folder, `brink-report DIR --out OTHER` writes it into another";
                Error::failed_with_help(error, help)
            }
            brink_report::Error::Folder(error) => error.into(),
            brink_report::Error::NoGames(ref dir) => {
                let help =
                    format!("`brink run {}` plays them again", quoted(&dir.join("run.json")));
                Error::failed_with_help(error, help)
            }
            brink_report::Error::Unlike(_) | brink_report::Error::NotBeside(..) => {
                Error::bad_input(error)
            }
            other => Error::failed(other),
        }
    }
}
