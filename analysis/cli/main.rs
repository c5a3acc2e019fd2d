//! The `brink-report` command.

use std::path::PathBuf;

use clap::Parser;

/// Analyses a results folder again, playing nothing
///
/// Prints the findings, and rewrites the folder's index.html, summary.json, charts and tables.
#[derive(Parser)]
#[command(name = "brink-report", version, after_help = "Example:\n  brink-report reports/handicap")]
struct Arguments {
    /// A folder that `brink run` wrote
    dir: PathBuf,
}

fn main() -> brink::Outcome {
    brink::report(&Arguments::parse().dir)
}
