//! The arguments of `brink-report`. Their doc comments are its help.

use std::path::PathBuf;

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
pub(super) struct ReportArguments {
    /// A folder that `brink run` wrote
    pub(super) dir: PathBuf,
    /// Another, to compare with it
    pub(super) other: Option<PathBuf>,
    /// Where the report goes, leaving the results as they are [default: DIR, or reports/DIR-v-OTHER]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
}
