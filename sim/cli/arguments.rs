//! The command line of `brink`. Its help is the doc comments here, and those of the options that it includes.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use brink_study::Topic;
use brink_study::analysis::RoundName;
use clap::{Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use crate::api::options::{count, shards, threads};
use crate::api::{LeagueOptions, PositionOptions, Request, RunOptions, TuneOptions};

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

const BALANCE_EXAMPLES: &str = "\
Examples:
  brink balance balance                      the published game with no handicap, into reports/balance
  brink balance my-study.toml --games 1000   a quick look

Each finalist plays the study's games, and each round of the race up to six times as many in all.
The same command goes on with a search that was stopped.";

const VERIFY_EXAMPLE: &str = "\
Example:
  brink verify reports/handicap

Exit status: 1 if any batch is missing, doubled, cut or corrupt.";

const SUBMIT_EXAMPLES: &str = "\
Examples:
  brink submit my-study.toml --shards 100 -- --cpus-per-task=8 --time=2:00:00
  brink submit my-study.toml --shards 100 -- --array=%10     at most ten shards at once
  brink submit my-study.toml -- --time=4:00:00     again, for the shards that did not finish";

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
Examples:
  brink show reports/handicap --arm baseline/standard/us+2 --deal 7
  brink show reports/handicap --arm baseline/standard/us+2 --deal 7 --position 3:2:us | brink analyse -";

const POSITION_EXAMPLES: &str = "\
Examples:
  brink position tests/positions/rulings/cia-coup-blame.toml
  brink position my-position.toml --study my-study.toml --variant base-deck --json

Exit status: 1 if the result differs from the file's [expect], 2 for an illegal move.";

const ANALYSE_EXAMPLES: &str = "\
Examples:
  brink analyse my-position.toml
  brink analyse my-position.toml --study my-study.toml --variant weaker-purge
  brink review game.txt --position 3:2:us | brink analyse -";

const REVIEW_EXAMPLES: &str = "\
Examples:
  brink review final.txt                      one page, in reports/review-final
  brink review logs/*.txt                     a page for each, and one on the players
  brink review final.txt --position 3:2:us    the position before the US's second round of turn 3

Exit status: 2 if a file is not a log. The others are still reviewed.";

const LEAGUE_EXAMPLES: &str = "\
Examples:
  brink league results.xlsx
  brink league results.csv --beside reports/handicap";

const REPLAY_EXAMPLE: &str = "\
Example:
  brink replay logs/*.txt

Exit status: 1 if any log disagrees with the rules, and 2 if a file is not a log.";

const PACK_EXAMPLES: &str = "\
Examples:
  brink pack new democracy-under-siege --out my-siege
  brink pack check my-siege
  brink pack cards my-siege d1 d2";

const TUNE_EXAMPLES: &str = "\
Examples:
  brink tune my-study.toml --out adapted.toml     then, in the study:
                                                    players = \"adapted\"
                                                    policies.adapted.weights = \"adapted.toml\"

A fit that is stopped goes on from its checkpoint when the same command is given again.";

/// Plays board games by the hundred thousand, and reports how balanced they are
#[derive(Parser)]
#[command(name = "brink", version, after_help = EXAMPLES)]
pub(super) enum Command {
    /// Plays a study, prints its findings and writes its report
    #[command(after_help = RUN_EXAMPLES)]
    Run {
        #[command(flatten)]
        options: RunOptions,
        /// Show no progress
        #[arg(long, short)]
        quiet: bool,
    },
    /// Finds the change that best evens the game: among a study's variants, or else the game's own small changes
    #[command(after_help = BALANCE_EXAMPLES)]
    Balance {
        #[command(flatten)]
        request: Request,
        /// Threads to play on, which never changes the games [default: every core]
        #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
        threads: Option<NonZeroUsize>,
        /// Show no progress
        #[arg(long, short)]
        quiet: bool,
    },
    /// Checks a study, and lists its arms, the precision to expect and the likely time
    #[command(after_help = PLAN_EXAMPLES)]
    Plan {
        /// A study file, or the name of a shipped study
        study: PathBuf,
        /// Games in every arm, in place of the study's counts: 500, 10,000 or 1M
        #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
        games: Option<u64>,
        /// Threads to time the games on, as for `brink run` [default: every core]
        #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
        threads: Option<NonZeroUsize>,
        /// Let the study start the outside programs that it names, which can do all that you can
        #[arg(long)]
        allow_commands: bool,
    },
    /// Lists the shipped studies, or writes one out to edit
    #[command(after_help = INIT_EXAMPLES)]
    Init {
        /// The shipped study to write out, as NAME.toml. No file is ever overwritten
        name: Option<String>,
        /// The folder to write it into [default: the current one]
        #[arg(long, value_name = "DIR", requires = "name")]
        out: Option<PathBuf>,
    },
    /// Lists the names that a study may use, with their defaults and meanings
    #[command(after_help = LIST_EXAMPLES)]
    List {
        /// What to list
        #[arg(ignore_case = true)]
        what: TopicArgument,
        /// Only this one. A card or a country is printed as TOML, ready to paste
        name: Option<String>,
        /// The game [default: twilight-struggle]
        #[arg(long)]
        game: Option<String>,
    },
    /// Plays one stored game again, as a readable transcript
    #[command(after_help = SHOW_EXAMPLE)]
    Show {
        /// A folder that `brink run` wrote
        dir: PathBuf,
        /// The arm's name: VARIANT/PLAYERS/HANDICAP
        #[arg(long)]
        arm: String,
        /// The game's number in its arm, from 0
        #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
        deal: u64,
        /// Print the position file at the start of this round, in place of the transcript. Round 0 is the headlines
        #[arg(long, value_name = "TURN:ROUND:SIDE")]
        position: Option<RoundName>,
        /// Let the study start the outside programs that it names, which can do all that you can
        #[arg(long)]
        allow_commands: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Checks that a results folder is whole, and names what is missing
    #[command(after_help = VERIFY_EXAMPLE)]
    Verify {
        /// A folder that `brink run` wrote
        dir: PathBuf,
        /// Start the study's outside programs, which can do all that you can, to check that they repeat their games
        #[arg(long)]
        allow_commands: bool,
    },
    /// Runs a study on Slurm, as a job array and then a job for the report
    #[command(after_help = SUBMIT_EXAMPLES)]
    Submit {
        #[command(flatten)]
        request: Request,
        /// The number of shards, each one task of the array [default: as last submitted]
        #[arg(long, value_name = "N", value_parser = shards, allow_negative_numbers = true)]
        shards: Option<u32>,
        /// Options for sbatch, which every job gets
        #[arg(last = true, value_name = "SBATCH-ARGS")]
        sbatch: Vec<OsString>,
    },
    /// Sets up a position, plays its moves and prints where that leads
    #[command(after_help = POSITION_EXAMPLES)]
    Position {
        #[command(flatten)]
        options: PositionOptions,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Gives the chance of winning and the best plays in a position
    #[command(after_help = ANALYSE_EXAMPLES, visible_alias = "analyze")]
    Analyse {
        #[command(flatten)]
        options: PositionOptions,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Threads to play on, which never changes the result [default: every core]
        #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
        threads: Option<NonZeroUsize>,
    },
    /// Makes a page for each real game of Twilight Struggle: its graph, its mistakes and its luck
    #[command(after_help = REVIEW_EXAMPLES)]
    Review {
        /// Text logs of the digital edition, one game each
        #[arg(required = true, value_name = "LOG")]
        logs: Vec<PathBuf>,
        /// The folder of the pages [default: reports/review- and the log's name, or reports/reviews]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Print the position file at the start of this round, and review nothing. Round 0 is the headlines
        #[arg(long, value_name = "TURN:ROUND:SIDE", conflicts_with = "out")]
        position: Option<RoundName>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Threads to play on, which never changes the result [default: every core]
        #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
        threads: Option<NonZeroUsize>,
        /// Show no progress
        #[arg(long, short)]
        quiet: bool,
    },
    /// Reports on a table of real results of Twilight Struggle: the balance between equal players, and ratings
    #[command(after_help = LEAGUE_EXAMPLES)]
    League(LeagueOptions),
    /// Checks logs of Twilight Struggle's digital edition against the rules
    #[command(after_help = REPLAY_EXAMPLE)]
    Replay {
        /// Text logs, one game each
        #[arg(required = true, value_name = "LOG")]
        logs: Vec<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Fits the weights of `standard` and `expert` to a study's rules, by self-play
    #[command(after_help = TUNE_EXAMPLES)]
    Tune {
        #[command(flatten)]
        options: TuneOptions,
        /// Show no progress
        #[arg(long, short)]
        quiet: bool,
    },
    /// Helps to fill in the cards and the map of Democracy under Siege or 2 Minutes to Midnight
    #[command(subcommand, after_help = PACK_EXAMPLES)]
    Pack(PackCommand),
    /// Prints the exact odds of a game's dice
    #[command(after_help = "Example:\n  brink odds democracy-under-siege")]
    Odds {
        /// The game
        game: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Measures speed on one thread, and prints the engine's signature
    #[command(after_help = "Example:\n  brink bench --json")]
    Bench {
        /// The game [default: twilight-struggle]
        #[arg(long)]
        game: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Prints a script that completes Brink's commands in a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

#[derive(Subcommand)]
pub(super) enum PackCommand {
    /// Writes a blank pack, which has only what the rulebook gives, and a study that plays with it
    New {
        /// The game
        game: String,
        /// The folder to write it into. No file is ever overwritten [default: GAME-pack]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Lists every mistake in a pack, and says how much of it is done
    Check {
        /// The pack's file, or a folder that has a pack.toml
        pack: PathBuf,
    },
    /// Prints cards in English, to proofread against the printed ones
    Cards {
        /// The pack's file, or a folder that has a pack.toml
        pack: PathBuf,
        /// The ids or the names of cards [default: all that you have begun]
        #[arg(value_name = "CARD")]
        cards: Vec<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum TopicArgument {
    #[value(alias = "card")]
    Cards,
    #[value(alias = "country")]
    Countries,
    #[value(alias = "rule")]
    Rules,
    #[value(alias = "policy")]
    Policies,
}

impl From<TopicArgument> for Topic {
    fn from(argument: TopicArgument) -> Topic {
        match argument {
            TopicArgument::Cards => Topic::Cards,
            TopicArgument::Countries => Topic::Countries,
            TopicArgument::Rules => Topic::Rules,
            TopicArgument::Policies => Topic::Policies,
        }
    }
}
