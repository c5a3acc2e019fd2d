//! The command line: it parses arguments, calls [`api`], and turns the result into text and an exit status.

mod arguments;
mod layout;
mod outcome;
mod print;
mod report_arguments;
mod terminal;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::{env, io};

use brink_kernel::panic_message;
use clap::{CommandFactory, Parser};

use self::arguments::{Command, PackCommand};
pub use self::outcome::{Outcome, Problem};
use self::report_arguments::ReportArguments;
pub use self::terminal::handle_interrupts;
use self::terminal::{Terminal, set_resume_advice};
use crate::api::{self, Catalog, Error, Request};

/// Carries out one `brink` command line, whose first word is the program's name.
pub fn execute(
    command_line: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    catalog: Catalog,
) -> Outcome {
    execute_as(env::current_exe, command_line, catalog)
}

/// As [`execute`], where `program` gives the full path of the `brink` command. That differs from the running executable if
/// the command is a script.
pub fn execute_as(
    program: impl FnOnce() -> io::Result<PathBuf>,
    command_line: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    catalog: Catalog,
) -> Outcome {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    give_back_large_blocks();
    parse_and_run(command_line, |command| dispatch(command, catalog, program))
}

/// Pins glibc's mmap threshold, so that freed networks go back to the system. By default the threshold rises, networks
/// then land on the heap, and a study of many arms takes twice the memory.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the setting has no safe wrapper")]
fn give_back_large_blocks() {
    // SAFETY: `mallopt` takes two integers, and locks the allocator while it changes the setting.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10) };
}

/// Carries out one `brink-report` command line.
pub fn execute_report(
    command_line: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Outcome {
    parse_and_run(command_line, |ReportArguments { dir, other, out }| {
        Ok(print::report(match other {
            None => api::report(&dir, out.as_deref(), &Terminal::default())?,
            Some(other) => api::compare([&dir, &other], out.as_deref(), &Terminal::default())?,
        }))
    })
}

fn parse_and_run<A: Parser>(
    command_line: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    run: impl FnOnce(A) -> Result<Outcome, Error>,
) -> Outcome {
    match A::try_parse_from(command_line) {
        // The threads that play games print no panic of their own, so one outside a game is reported here.
        Ok(arguments) => catch_unwind(AssertUnwindSafe(|| run(arguments)))
            .unwrap_or_else(|panic| {
                Err(Error::failed(format!("Brink panicked: {}", panic_message(&*panic))))
            })
            .unwrap_or_else(print::error),
        Err(usage) if usage.use_stderr() => {
            Outcome { output: String::new(), problem: Some(Problem::Usage(usage)) }
        }
        Err(help) => Outcome::new(help.to_string(), None),
    }
}

fn dispatch(
    command: Command,
    catalog: Catalog,
    program: impl FnOnce() -> io::Result<PathBuf>,
) -> Result<Outcome, Error> {
    let terminal = &Terminal::default();
    Ok(match command {
        Command::Run { options, quiet } => {
            set_resume_advice(false);
            let terminal = &Terminal { quiet, fresh: options.fresh };
            print::run(api::run(catalog, &options, terminal)?, options.shard)
        }
        Command::Balance { request, threads, quiet } => {
            set_resume_advice(false);
            let terminal = &Terminal { quiet, fresh: false };
            print::run(api::balance(catalog, &request, threads, terminal)?, None)
        }
        Command::Plan { study, games, threads, allow_commands } => {
            let request = Request { study, games, allow_commands, ..Request::default() };
            let (plan, timing) = api::plan(catalog, &request, threads)?;
            print::plan(&plan, timing, if threads.is_some() { "thread" } else { "core" })
        }
        Command::Init { name: None, .. } => print::studies(api::studies(catalog)?),
        Command::Init { name: Some(name), out } => {
            print::init(&api::init(catalog, &name, &out.unwrap_or_default())?)
        }
        Command::List { what, name, game } => {
            print::list(api::list(catalog, game.as_deref(), what.into(), name.as_deref())?)
        }
        Command::Show { dir, arm, deal, position: None, allow_commands, json } => {
            print::show(api::show(catalog, &dir, &arm, deal, allow_commands, terminal)?, json)
        }
        Command::Show { dir, arm, deal, position: Some(round), allow_commands, json } => {
            print::position_file(
                &api::position_in_game(
                    catalog,
                    &dir,
                    (&arm, deal),
                    &round,
                    allow_commands,
                    terminal,
                )?,
                json,
            )
        }
        Command::Verify { dir, allow_commands } => {
            print::verify(api::verify(catalog, &dir, allow_commands, terminal)?, allow_commands)
        }
        Command::Submit { request, shards, sbatch } => {
            let program = program()
                .map_err(|error| Error::failed(format!("cannot find `brink` itself: {error}")))?;
            print::submit(api::submit(catalog, &request, shards, &sbatch, &program, terminal)?)
        }
        Command::Position { options, json } => {
            print::position(api::position(catalog, &options)?, json)
        }
        Command::Analyse { options, json, threads } => {
            print::analysis(&api::analyse(catalog, &options, threads, terminal)?, json)
        }
        Command::Review { logs, position: Some(round), json, .. } => match &logs[..] {
            [log] => print::position_file(&api::position_in_log(log, &round)?, json),
            _ => return Err(Error::bad_input("`--position` takes one log")),
        },
        Command::Review { logs, out, position: None, json, threads, quiet } => print::review(
            api::review(&logs, out.as_deref(), threads, &Terminal { quiet, fresh: false })?,
            json,
        ),
        Command::League(options) => print::report(api::league(&options, terminal)?),
        Command::Replay { logs, json } => print::replay(&api::replay(&logs)?, json),
        Command::Tune { options, quiet } => {
            let terminal = &Terminal { quiet, fresh: options.fresh };
            print::tune(api::tune(catalog, &options, terminal)?, &options.out)
        }
        Command::Pack(PackCommand::New { game, out }) => {
            print::new_pack(&api::new_pack(catalog, &game, out.as_deref())?)
        }
        Command::Pack(PackCommand::Check { pack }) => {
            print::check_pack(&api::check_pack(catalog, &pack)?)
        }
        Command::Pack(PackCommand::Cards { pack, cards }) => {
            print::pack_cards(&api::pack_cards(catalog, &pack, &cards)?)
        }
        Command::Odds { game, json } => print::odds(&api::odds(catalog, &game)?, json),
        Command::Bench { game, json } => print::bench(&api::bench(catalog, game.as_deref())?, json),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "brink", &mut script);
            Outcome::new(String::from_utf8_lossy(&script).into_owned(), None)
        }
    })
}
