//! The `brink-report` command.

use std::path::PathBuf;

use brink::cli;
use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  brink-report reports/handicap
  brink-report /archive/handicap --out reports/handicap
  brink-report reports/before reports/after";

/// Analyses a results folder again, playing nothing, or compares two
///
/// With one folder, it prints the findings and rewrites the folder's report, or writes one into --out. With two, it sets each arm of the
/// second against the same arm of the first, and changes neither folder.
#[derive(Parser)]
#[command(name = "brink-report", version, after_help = EXAMPLES)]
struct Arguments {
    /// A folder that `brink run` wrote
    dir: PathBuf,
    /// Another, to compare with it
    other: Option<PathBuf>,
    /// Where the report goes, leaving the results as they are [default: DIR, or reports/DIR-v-OTHER]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn main() -> cli::Outcome {
    cli::handle_interrupts();
    let Arguments { dir, other, out } = Arguments::parse();
    cli::report(&dir, other.as_deref(), out.as_deref())
}
