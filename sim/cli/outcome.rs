//! How a command ends: what it prints, on which stream, and with what exit status.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{ExitCode, Termination};

use brink_dataset::{Inventory, Results};
use brink_input::{Diagnostic, printable_lines};
use brink_report::shell_word;

const MEND_RECORD: &str = "delete it, and run the study again: no game is lost";

/// The end of a command. Returning it from `main` prints it and sets the exit status.
#[derive(Debug)]
pub struct Outcome {
    /// The results, for standard output.
    pub output: String,
    /// What went wrong, for standard error. There may be results all the same.
    pub problem: Option<Problem>,
}

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The command line is wrong.
    #[error(transparent)]
    Usage(clap::Error),
    /// A file or a name that the user gave is wrong.
    #[error(transparent)]
    BadInput(#[from] Diagnostic),
    /// The work, or a check, failed.
    #[error(transparent)]
    Failed(Diagnostic),
}

impl Outcome {
    pub(crate) fn success(output: String) -> Outcome {
        Outcome { output, problem: None }
    }

    /// The exit status.
    pub fn status(&self) -> u8 {
        match self.problem {
            None => 0,
            Some(Problem::Failed(_)) => 1,
            Some(Problem::Usage(_) | Problem::BadInput(_)) => 2,
        }
    }
}

impl From<Problem> for Outcome {
    fn from(problem: Problem) -> Outcome {
        Outcome { output: String::new(), problem: Some(problem) }
    }
}

impl Termination for Outcome {
    fn report(mut self) -> ExitCode {
        let mut stdout = io::stdout();
        // A study, a pack or a folder may come from anyone, and its text must not be able to steer the terminal.
        self.output = printable_lines(&self.output);
        // A reader that has seen enough, as `head` does, is not a failure.
        if let Err(error) = stdout.write_all(self.output.as_bytes()).and_then(|()| stdout.flush())
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.problem.get_or_insert(Problem::failed(format!("cannot print results: {error}")));
        }
        // If standard error is closed too, the exit status is all that can be said.
        let _ = self.problem.as_ref().map(Problem::print);
        ExitCode::from(self.status())
    }
}

impl Problem {
    pub(crate) fn failed(message: impl ToString) -> Problem {
        Problem::Failed(Diagnostic::new(message.to_string()))
    }

    pub(crate) fn failed_games(count: u64) -> Problem {
        let help = "their rows have the ending `failed`, and `brink show` plays one again";
        Problem::Failed(Diagnostic::new(format!("{count} of the games failed")).with_help(help))
    }

    /// That of a folder's failed games, if it has any.
    pub(crate) fn of_failures(results: &Results, inventory: &Inventory) -> Option<Problem> {
        let (count, arm, deal) = inventory.failures()?;
        let cause = results.game(arm, deal).ok().flatten().and_then(|game| game.result.err());
        let (arm, dir) = (&results.run().arms[arm], results.dir().display().to_string());
        let leave = if arm.has_program { " --allow-commands" } else { "" };
        let retry = if arm.has_program {
            ". The next run tries the program's failed games again"
        } else {
            ""
        };
        let [dir, arm] = [&dir, &arm.arm].map(|text| shell_word(text));
        // The report leaves out what a program wrote, so it is told here. A folder may come from anyone.
        let cause =
            cause.map(|cause| format!(". In the first, {}", cause.replace(char::is_control, " ")));
        let message = format!("{count} of the games failed{}", cause.unwrap_or_default());
        Some(Problem::Failed(Diagnostic::new(message).with_help(format!(
            "their rows have the ending `failed`, and `brink show {dir} --arm {arm} --deal {deal}{leave}` plays one again{retry}"
        ))))
    }

    /// That of a run whose games could not be stored.
    pub(crate) fn unsaved(error: &brink_dataset::Error, was_fresh: bool) -> Problem {
        let change = if was_fresh { " without --fresh" } else { "" };
        Problem::Failed(Diagnostic::new(error.to_string()).with_help(format!(
            "the games stored so far are safe: once that is mended, the same command{change} goes on from them"
        )))
    }

    fn print(&self) -> io::Result<()> {
        match self {
            Problem::Usage(usage) => usage.print(),
            Problem::BadInput(diagnostic) | Problem::Failed(diagnostic) => {
                let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
                let text = diagnostic.render(wants_colour && io::stderr().is_terminal());
                writeln!(io::stderr(), "{text}")
            }
        }
    }
}

impl From<brink_dataset::Error> for Problem {
    fn from(error: brink_dataset::Error) -> Problem {
        use brink_dataset::Error::{
            Busy, Damaged, Faulty, InTheWay, LaterFormat, NotResults, UnknownFormat,
        };

        let diagnostic = Diagnostic::new(error.to_string());
        match error {
            Busy(_) => Problem::Failed(diagnostic.with_help(
                "wait for it, or use another folder: only different shards of one study can share one",
            )),
            Faulty { .. } => Problem::Failed(
                diagnostic.with_help("`brink verify` lists all that is wrong, and `brink run` mends it"),
            ),
            Damaged { path, .. } if path.ends_with("run.json") => Problem::Failed(diagnostic.with_help(MEND_RECORD)),
            InTheWay(path) if path.ends_with("run.json") => Problem::BadInput(diagnostic.with_help(format!(
                "if it is a file of yours, use another folder. If it is Brink's and was damaged, {MEND_RECORD}"
            ))),
            InTheWay(_) => Problem::BadInput(
                diagnostic
                    .with_help("Brink leaves such files alone: move it, or use another folder"),
            ),
            NotResults(_) | LaterFormat { .. } | UnknownFormat(_) => Problem::BadInput(diagnostic),
            _ => Problem::Failed(diagnostic),
        }
    }
}

impl From<brink_report::Error> for Problem {
    fn from(error: brink_report::Error) -> Problem {
        match error {
            brink_report::Error::Folder(error @ brink_dataset::Error::Io { .. }) => {
                let help = "the games are safe: once that is mended, the same command writes the report. \
                            `brink-report DIR --out OTHER` writes it into another folder";
                Problem::Failed(Diagnostic::new(error.to_string()).with_help(help))
            }
            brink_report::Error::Folder(error) => error.into(),
            brink_report::Error::NoGames(ref dir) => {
                let again = shell_word(&dir.join("run.json").to_string_lossy());
                let help = format!("`brink run {again}` plays them again");
                Problem::Failed(Diagnostic::new(error.to_string()).with_help(help))
            }
            brink_report::Error::Unlike(_) => Problem::BadInput(Diagnostic::new(error.to_string())),
            other => Problem::failed(other),
        }
    }
}
