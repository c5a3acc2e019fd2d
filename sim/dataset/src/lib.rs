//! The results folder: `run.json`, the games and their tallies as Parquet, and a place for the report.
//!
//! A [`Recorder`] fills a folder and [`Results`] reads one. Every file appears whole or not at all, and
//! neither type ever replaces or deletes a file that Brink did not write.

mod columns;
mod error;
mod files;
mod recorder;
mod report_files;
mod results;
mod run;
mod tallies;

pub use columns::StoredGame;
pub use error::Error;
pub use files::write_whole;
pub use recorder::Recorder;
pub use report_files::write_report;
pub use results::Results;
pub use run::{Arm, Engine, FieldBid, Run, Seat, Study};
pub use tallies::StoredSum;
