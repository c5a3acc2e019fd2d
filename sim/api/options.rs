//! The options of the longer calls. They are the command line's too, and the doc comments of their fields are its help.

use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use brink_agents::external::Function;
use brink_kernel::Shard;
use clap::Args;

const MAX_THREADS: usize = 4096;

/// What to play, and where its results go.
#[derive(Args, Clone, Debug, Default)]
pub struct Request {
    /// A study file, the name of a shipped study, or a results folder's run.json
    pub study: PathBuf,
    /// The results folder [default: reports/ and the study's name, or a longer name if another study has that]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Games in every arm, in place of the study's counts: 500, 10,000 or 1M
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub games: Option<u64>,
    /// The seed, in place of the study's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Let the study start the outside programs that it names, which run with your permissions
    #[arg(long)]
    pub allow_commands: bool,
    /// A study that is in no file. It takes the place of `study`.
    #[arg(skip)]
    pub unsaved: Option<UnsavedStudy>,
}

/// A study that a program hands over. Its paths start from the current folder.
#[derive(Clone, Default)]
pub struct UnsavedStudy {
    /// Its TOML.
    pub text: String,
    /// The function of each policy that has the key `function`, by the policy's name.
    pub functions: HashMap<String, Function>,
}

impl fmt::Debug for UnsavedStudy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnsavedStudy").field("text", &self.text).finish_non_exhaustive()
    }
}

/// What [`run`](super::run()) is to play, and how.
#[derive(Args, Clone, Debug, Default)]
pub struct RunOptions {
    /// The study and its folder
    #[command(flatten)]
    pub request: Request,
    /// Play only the Ith of N equal parts of every arm. Shards count from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Threads to play on, which never changes the games [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
    /// Delete the study's games, even those set aside, and start again. With --shard, only that shard's
    #[arg(long)]
    pub fresh: bool,
    /// Store the games and stop; `brink-report` analyses them later
    #[arg(long)]
    pub no_report: bool,
}

/// What [`tune`](super::tune()) is to fit, and how.
#[derive(Args, Clone, Debug, Default)]
pub struct TuneOptions {
    /// A study file, or the name of a shipped study. The games are shared among its variants and handicaps
    pub study: PathBuf,
    /// The file of weights to write. The checkpoint is kept beside it
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Games to learn from, in all: 50,000 or 1M
    #[arg(long, value_name = "N", default_value = "200,000", value_parser = some_games, allow_negative_numbers = true)]
    pub games: u64,
    /// Start from these weights, and not the shipped ones
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Start from nothing, with an untrained player to beat
    #[arg(long, conflicts_with = "from")]
    pub from_scratch: bool,
    /// Train against the starting weights, held fixed, to see how far they can be beaten
    #[arg(long, conflicts_with = "from_scratch")]
    pub against_start: bool,
    /// The seed, in place of the study's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Threads to play on, which never changes the weights [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
    /// Replace finished weights, or the checkpoint of another fit
    #[arg(long)]
    pub fresh: bool,
}

/// A position, and the rules that it is played under.
#[derive(Args, Clone, Debug, Default)]
pub struct PositionOptions {
    /// A position file, as TOML or as the JSON that Brink prints, or `-` for standard input
    #[arg(value_name = "POSITION")]
    pub file: PathBuf,
    /// Play under the rules of this study: a file, or the name of a shipped one
    #[arg(long)]
    pub study: Option<PathBuf>,
    /// The study's variant [default: baseline]
    #[arg(long, value_name = "NAME", requires = "study")]
    pub variant: Option<String>,
    /// The text of a position that is in no file. It takes the place of `file`.
    #[arg(skip)]
    pub unsaved: Option<String>,
}

/// What [`league`](super::league()) is to read, and where its report goes.
#[derive(Args, Clone, Debug, Default)]
pub struct LeagueOptions {
    /// A table of results: CSV, .xlsx, .ods, or the league site's JSON
    pub file: PathBuf,
    /// A results folder with several handicaps, to draw the league beside and to find the best bid by
    #[arg(long, value_name = "DIR")]
    pub beside: Option<PathBuf>,
    /// The report's folder [default: reports/league- and the file's name]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How to read the table, where it leaves doubt
    #[command(flatten)]
    pub hints: brink_twilight_league::Hints,
}

pub(crate) fn count(text: &str) -> Result<u64, &'static str> {
    brink_input::parse_count(text).ok_or("expected a whole number, like 500, 10,000 or 1M")
}

fn some_games(text: &str) -> Result<u64, &'static str> {
    let games = Some(count(text)?).filter(|games| (1..=10_000_000_000).contains(games));
    games.ok_or("expected from 1 to 10,000,000,000 games")
}

pub(crate) fn shards(text: &str) -> Result<u32, String> {
    let shard = u32::try_from(count(text)?).ok().and_then(|total| Shard::new(1, total));
    shard.map(Shard::total).ok_or_else(|| format!("expected from 1 to {} shards", Shard::MOST))
}

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MAX_THREADS}"))
}
