//! How a command ends: what it prints, on which stream, and with what exit status.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{ExitCode, Termination};

use brink_input::printable_lines;

use crate::api::Error;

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
    /// The command was understood, but its input is bad or its work failed.
    #[error(transparent)]
    Command(Error),
}

impl Outcome {
    pub(super) fn new(output: String, error: Option<Error>) -> Outcome {
        Outcome { output, problem: error.map(Problem::Command) }
    }

    /// The exit status.
    pub fn status(&self) -> u8 {
        match self.problem {
            None => 0,
            Some(Problem::Command(Error::Failed(_))) => 1,
            Some(Problem::Usage(_) | Problem::Command(Error::BadInput(_))) => 2,
        }
    }
}

impl Termination for Outcome {
    fn report(self) -> ExitCode {
        self.print().into()
    }
}

impl Outcome {
    /// Prints it, and gives the exit status.
    pub fn print(mut self) -> u8 {
        let mut stdout = io::stdout();
        // A study, a pack or a folder may come from anyone, so control characters are removed from the output.
        self.output = printable_lines(&self.output);
        // A closed pipe, as when the output goes to `head`, is not a failure.
        if let Err(error) = stdout.write_all(self.output.as_bytes()).and_then(|()| stdout.flush())
            && error.kind() != ErrorKind::BrokenPipe
        {
            let error = Error::failed(format!("cannot print results: {error}"));
            self.problem.get_or_insert(Problem::Command(error));
        }
        // If standard error is closed too, the exit status is all that can be said.
        let _ = self.problem.as_ref().map(Problem::print);
        self.status()
    }
}

impl Problem {
    fn print(&self) -> io::Result<()> {
        match self {
            Problem::Usage(usage) => usage.print(),
            Problem::Command(Error::BadInput(diagnostic) | Error::Failed(diagnostic)) => {
                let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
                let text = diagnostic.render(wants_colour && io::stderr().is_terminal());
                writeln!(io::stderr(), "{text}")
            }
        }
    }
}
