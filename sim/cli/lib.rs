//! Brink's commands. The two binaries are thin shells around this, and `brink` brings the list in `games/`.
//!
//! All but `position`, `replay` and `tune`, which are Twilight Struggle's, work for any list of games.

mod arguments;
mod bench;
mod consent;
mod init;
mod interrupt;
mod layout;
mod list;
mod manual;
mod odds;
mod outcome;
mod pilots;
mod plan;
mod position;
mod record;
mod replay;
mod reuse;
mod run;
mod sample;
mod show;
mod signature;
mod slurm;
mod source;
mod submit;
mod tune;
mod tune_files;
mod verify;

use std::ffi::OsString;
use std::path::Path;

use brink_dataset::{Owner, Results};
use brink_report::Digest;
use brink_study::GamePlugin;
use clap::{CommandFactory, Parser};

use crate::arguments::Command;
pub use crate::interrupt::handle_interrupts;
pub use crate::outcome::{Outcome, Problem};
use crate::source::Shipped;

/// Carries out one `brink` command line, whose first word is the program's name.
///
/// `configs` holds the path and the text of each shipped file: studies like `handicap.toml`, and the files
/// that they refer to, which lie in folders.
pub fn execute(
    command_line: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    games: &[&dyn GamePlugin],
    configs: &[(&str, &str)],
) -> Outcome {
    let shipped = Shipped(configs);
    let result = match Command::try_parse_from(command_line) {
        Ok(Command::Run(arguments)) => run::run(&arguments, games, shipped),
        Ok(Command::Plan(arguments)) => plan::plan(&arguments, games, shipped),
        Ok(Command::Init(arguments)) => init::init(&arguments, games, shipped),
        Ok(Command::List(arguments)) => list::list(&arguments, games),
        Ok(Command::Show(arguments)) => show::show(&arguments, games),
        Ok(Command::Verify(arguments)) => verify::verify(&arguments, games),
        Ok(Command::Submit(arguments)) => submit::submit(&arguments, games, shipped),
        Ok(Command::Position(arguments)) => position::position(&arguments, games, shipped),
        Ok(Command::Replay(arguments)) => replay::replay(&arguments),
        Ok(Command::Tune(arguments)) => tune::tune(&arguments, games, shipped),
        Ok(Command::Odds(arguments)) => odds::odds(&arguments, games),
        Ok(Command::Bench(arguments)) => bench::bench(&arguments, games),
        Ok(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "brink", &mut script);
            Ok(Outcome::success(String::from_utf8_lossy(&script).into_owned()))
        }
        Err(usage) if usage.use_stderr() => Err(Problem::Usage(usage)),
        Err(help) => Ok(Outcome::success(help.to_string())),
    };
    result.unwrap_or_else(Outcome::from)
}

/// Writes the report of the results in `dir`, as `brink-report` does.
pub fn report(dir: &Path) -> Outcome {
    report_into(dir, None)
}

/// As [`report`]. Given another folder as `out`, it writes the report there, and nothing into `dir`.
pub fn report_into(dir: &Path, out: Option<&Path>) -> Outcome {
    let out = out.filter(|out| out.canonicalize().ok() != dir.canonicalize().ok());
    let write = || Ok(brink_report::write(&Results::open(dir)?, out)?);
    let mut outcome = announce(out.unwrap_or(dir), write);
    // Where the labels name a failed game, the message can give its very command.
    if !outcome.output.is_empty()
        && outcome.problem.is_some()
        && let Ok(results) = Results::open(dir)
        && let Ok(inventory) = results.inventory()
    {
        outcome.problem = Problem::of_failures(&results, &inventory).or(outcome.problem);
    }
    outcome
}

/// Compares the results in two folders, as `brink-report` does. The report goes into `out`, or else into a
/// folder of `reports/` that is named after them.
pub fn compare(dirs: [&Path; 2], out: Option<&Path>) -> Outcome {
    let write = || {
        let results = [&Results::open(dirs[0])?, &Results::open(dirs[1])?];
        let owner = Owner::comparison(results);
        let (out, digest) = brink_report::compare(results, || match out {
            Some(out) => Ok(out.to_owned()),
            None => owner.default_folder(Path::new(""), &brink_report::names(dirs).join("-v-")),
        })?;
        owner.take(&out)?;
        Ok::<_, Problem>(announce(&out, || Ok(digest)))
    };
    write().unwrap_or_else(Outcome::from)
}

fn announce(dir: &Path, write: impl FnOnce() -> Result<Digest, Problem>) -> Outcome {
    let written = write().inspect(|digest| run::tell(&run::moved_in_words(&digest.moved)));
    written.map_or_else(Outcome::from, |digest| Outcome {
        output: format!("{}\nReport: {}\n", digest.text, dir.join("index.html").display()),
        problem: (digest.failed_games > 0).then(|| Problem::failed_games(digest.failed_games)),
    })
}
