//! The command line of `brink`. The doc comments here are its help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use brink_kernel::Shard;
use clap::{Args, Parser, ValueEnum};
use clap_complete::Shell;

const MAX_THREADS: usize = 4096;

const EXAMPLES: &str = "\
Examples:
  brink run handicap
  brink init handicap
  brink list cards fidel
  brink plan my-study.toml
  brink run my-study.toml --games 100k
  brink show reports/handicap --arm baseline/standard/us+2 --deal 7

Exit status: 0 success, 1 the work or the check failed, 2 bad input, 130 interrupted.";

const RUN_EXAMPLES: &str = "\
Examples:
  brink run handicap                      a shipped study, into reports/handicap
  brink run my-study.toml --games 200     a quick look
  brink run my-study.toml --seed 2 --out reports/second-opinion
  brink run my-study.toml --shard 2/8     an eighth of it, beside or apart from the rest
  brink run reports/handicap/run.json     whatever that folder still lacks

Only games that the folder lacks are played, so the same command goes on with a run that was stopped.";

const VERIFY_EXAMPLE: &str = "\
Example:
  brink verify reports/handicap

Exit status: 1 if any batch is missing, doubled, cut or corrupt.";

const SUBMIT_EXAMPLES: &str = "\
Examples:
  brink submit my-study.toml --shards 100 -- --cpus-per-task=8 --time=2:00:00
  brink submit my-study.toml --shards 100 -- --array=%10     at most ten shards at once
  brink submit my-study.toml -- --time=4:00:00     again, for the shards that did not finish";

const ODDS_EXAMPLE: &str = "\
Example:
  brink odds democracy-under-siege";

const BENCH_EXAMPLE: &str = "\
Example:
  brink bench --json";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(brink completions bash)
  brink completions zsh > ~/.zfunc/_brink
  brink completions fish > ~/.config/fish/completions/brink.fish";

const PLAN_EXAMPLES: &str = "\
Examples:
  brink plan my-study.toml
  brink plan handicap --games 100k     what more games would give and cost";

const INIT_EXAMPLES: &str = "\
Examples:
  brink init              lists the shipped studies
  brink init handicap     writes handicap.toml";

const LIST_EXAMPLES: &str = "\
Examples:
  brink list cards
  brink list cards \"Red Scare/Purge\"     as TOML, to paste into a study
  brink list countries iran
  brink list rules                       every key and effect
  brink list rules ops                   those that start with `ops`";

const SHOW_EXAMPLE: &str = "\
Example:
  brink show reports/handicap --arm baseline/standard/us+2 --deal 7";

const POSITION_EXAMPLES: &str = "\
Examples:
  brink position tests/positions/rulings/cia-coup-blame.toml
  brink position my-position.toml --study my-study.toml --variant base-deck --json

Exit status: 1 if the result differs from the file's [expect], 2 for an illegal move.";

const REPLAY_EXAMPLE: &str = "\
Example:
  brink replay logs/*.txt

Exit status: 1 if any log disagrees with the rules.";

const TUNE_EXAMPLES: &str = "\
Examples:
  brink tune my-study.toml --out adapted.toml     then, in the study:
                                                    players = \"adapted\"
                                                    policies.adapted.weights = \"adapted.toml\"

A fit that is stopped goes on from its checkpoint when the same command is given again.";

/// Plays board games by the hundred thousand, and reports how balanced they are
#[derive(Parser)]
#[command(name = "brink", version, after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Plays a study, prints its findings and writes its report
    #[command(after_help = RUN_EXAMPLES)]
    Run(Run),
    /// Checks a study, and lists its arms, the precision to expect and the likely time
    #[command(after_help = PLAN_EXAMPLES)]
    Plan(Plan),
    /// Lists the shipped studies, or writes one out to edit
    #[command(after_help = INIT_EXAMPLES)]
    Init(Init),
    /// Lists the names that a study may use, with their defaults and meanings
    #[command(after_help = LIST_EXAMPLES)]
    List(List),
    /// Plays one stored game again, as a readable transcript
    #[command(after_help = SHOW_EXAMPLE)]
    Show(Show),
    /// Checks that a results folder is whole, and names what is missing
    #[command(after_help = VERIFY_EXAMPLE)]
    Verify(Verify),
    /// Runs a study on Slurm, as a job array and then a job for the report
    #[command(after_help = SUBMIT_EXAMPLES)]
    Submit(Submit),
    /// Sets up a position of Twilight Struggle, plays its moves and prints where that leads
    #[command(after_help = POSITION_EXAMPLES)]
    Position(Position),
    /// Checks logs of Twilight Struggle's digital edition against the rules
    #[command(after_help = REPLAY_EXAMPLE)]
    Replay(Replay),
    /// Fits the weights of `standard` and `expert` to a study's rules, by self-play
    #[command(after_help = TUNE_EXAMPLES)]
    Tune(Tune),
    /// Prints the exact odds of a game's dice
    #[command(after_help = ODDS_EXAMPLE)]
    Odds(Odds),
    /// Measures speed on one thread, and prints the engine's signature
    #[command(after_help = BENCH_EXAMPLE)]
    Bench(Bench),
    /// Prints a script that completes Brink's commands in a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// What to play, and where its results go.
#[derive(Args)]
pub(crate) struct Request {
    /// A study file, the name of a shipped study, or a results folder's run.json
    pub(crate) study: PathBuf,
    /// The results folder [default: reports/ and the study's name, unless another study has that]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Games in every arm, in place of the study's counts: 500, 10,000 or 1M
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(crate) games: Option<u64>,
    /// The seed, in place of the study's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    /// Let the study start the outside programs that it names, which can do all that you can
    #[arg(long)]
    pub(crate) allow_commands: bool,
}

#[derive(Args)]
pub(crate) struct Run {
    #[command(flatten)]
    pub(crate) request: Request,
    /// Play only the Ith of N equal parts of every arm. Shards count from 1
    #[arg(long, value_name = "I/N")]
    pub(crate) shard: Option<Shard>,
    /// Threads to play on, which never changes the games [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Delete the study's games, even those set aside, and start again. With --shard, only that shard's
    #[arg(long)]
    pub(crate) fresh: bool,
    /// Store the games and stop; `brink-report` analyses them later
    #[arg(long)]
    pub(crate) no_report: bool,
    /// Show no progress
    #[arg(long, short)]
    pub(crate) quiet: bool,
}

#[derive(Args)]
pub(crate) struct Verify {
    /// A folder that `brink run` wrote
    pub(crate) dir: PathBuf,
    /// Start the study's outside programs, which can do all that you can, to check that they repeat their games
    #[arg(long)]
    pub(crate) allow_commands: bool,
}

#[derive(Args)]
pub(crate) struct Submit {
    #[command(flatten)]
    pub(crate) request: Request,
    /// The number of shards, each one task of the array [default: as last submitted]
    #[arg(long, value_name = "N", value_parser = shards, allow_negative_numbers = true)]
    pub(crate) shards: Option<u32>,
    /// Options for sbatch, which every job gets
    #[arg(last = true, value_name = "SBATCH-ARGS")]
    pub(crate) sbatch: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct Plan {
    /// A study file, or the name of a shipped study
    pub(crate) study: PathBuf,
    /// Games in every arm, in place of the study's counts: 500, 10,000 or 1M
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(crate) games: Option<u64>,
    /// Threads to time the games on, as for `brink run` [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Let the study start the outside programs that it names, which can do all that you can
    #[arg(long)]
    pub(crate) allow_commands: bool,
}

#[derive(Args)]
pub(crate) struct Init {
    /// The shipped study to write out, as NAME.toml. No file is ever overwritten
    pub(crate) name: Option<String>,
    /// The folder to write it into [default: the current one]
    #[arg(long, value_name = "DIR", requires = "name")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct List {
    /// What to list
    #[arg(ignore_case = true)]
    pub(crate) what: What,
    /// Only this one. A card or a country is printed as TOML, ready to paste
    pub(crate) name: Option<String>,
    /// The game [default: twilight-struggle]
    #[arg(long)]
    pub(crate) game: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum What {
    #[value(alias = "card")]
    Cards,
    #[value(alias = "country")]
    Countries,
    #[value(alias = "rule")]
    Rules,
    #[value(alias = "policy")]
    Policies,
}

#[derive(Args)]
pub(crate) struct Show {
    /// A folder that `brink run` wrote
    pub(crate) dir: PathBuf,
    /// The arm's name: VARIANT/PLAYERS/HANDICAP
    #[arg(long)]
    pub(crate) arm: String,
    /// The game's number in its arm, from 0
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(crate) deal: u64,
    /// Let the study start the outside programs that it names, which can do all that you can
    #[arg(long)]
    pub(crate) allow_commands: bool,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Position {
    /// A position file
    pub(crate) file: PathBuf,
    /// Play under the rules of this study: a file, or the name of a shipped one
    #[arg(long)]
    pub(crate) study: Option<PathBuf>,
    /// The study's variant [default: baseline]
    #[arg(long, value_name = "NAME", requires = "study")]
    pub(crate) variant: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// Text logs, one game each
    #[arg(required = true, value_name = "LOG")]
    pub(crate) logs: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Tune {
    /// A study file, or the name of a shipped study. The games are shared among its variants and handicaps
    pub(crate) study: PathBuf,
    /// The file of weights to write. The checkpoint is kept beside it
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    /// Games to learn from, in all: 50,000 or 1M
    #[arg(long, value_name = "N", default_value = "200,000", value_parser = some_games, allow_negative_numbers = true)]
    pub(crate) games: u64,
    /// Start from these weights, and not the shipped ones
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    /// Start from nothing, with `novice` as the player to beat
    #[arg(long, conflicts_with = "from")]
    pub(crate) from_scratch: bool,
    /// Play the starting weights, held fixed, to see how far they can be beaten
    #[arg(long, conflicts_with = "from_scratch")]
    pub(crate) against_start: bool,
    /// The seed, in place of the study's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    /// Threads to play on, which never changes the weights [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Replace finished weights, or the checkpoint of another fit
    #[arg(long)]
    pub(crate) fresh: bool,
    /// Show no progress
    #[arg(long, short)]
    pub(crate) quiet: bool,
}

impl Tune {
    /// The words that decide the weights, with files by their names alone.
    pub(crate) fn command_line(&self, study: &str, seed: u64) -> String {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let mut line =
            format!("brink tune {} --games {} --seed {seed}", name(Path::new(study)), self.games);
        line.extend(self.from.as_deref().map(|from| format!(" --from {}", name(from))));
        line.extend(self.from_scratch.then_some(" --from-scratch"));
        line.extend(self.against_start.then_some(" --against-start"));
        line
    }
}

#[derive(Args)]
pub(crate) struct Odds {
    /// The game
    pub(crate) game: String,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Bench {
    /// The game [default: twilight-struggle]
    #[arg(long)]
    pub(crate) game: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

fn count(text: &str) -> Result<u64, &'static str> {
    brink_input::parse_count(text).ok_or("expected a whole number, like 500, 10,000 or 1M")
}

fn some_games(text: &str) -> Result<u64, &'static str> {
    let games = Some(count(text)?).filter(|games| (1..=10_000_000_000).contains(games));
    games.ok_or("expected from 1 to 10,000,000,000 games")
}

fn shards(text: &str) -> Result<u32, String> {
    let shard = u32::try_from(count(text)?).ok().and_then(|total| Shard::new(1, total));
    shard.map(Shard::total).ok_or_else(|| format!("expected from 1 to {} shards", Shard::MOST))
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MAX_THREADS}"))
}
