//! The results folder: `run.json`, the games and their tallies as Parquet, and a place for the report.
//!
//! A [`Recorder`] fills a folder and [`Results`] reads one. The batches are the only record of progress: each
//! appears whole or not at all, and says in its label what it holds. Nothing here ever replaces or deletes a file
//! that Brink did not write, or that has been edited since.

mod aside;
mod batch;
mod claim;
mod columns;
mod deals;
mod default_folder;
mod disk;
mod error;
mod faults;
mod fresh;
mod label;
mod lock;
mod owner;
mod packs;
mod parquet;
mod pilots;
mod recorder;
mod report_files;
mod results;
mod retry;
mod revisions;
mod run;
mod shelf;
mod stock;
mod tallies;
mod tidy;

pub use aside::{MovedFiles, move_aside};
pub use claim::Misfit;
pub use columns::StoredGame;
pub use disk::write_whole;
pub use error::Error;
#[cfg(feature = "faults")]
pub use faults::{Call, with_disk_full_after, with_interference_after, with_refused};
pub use label::Damage;
pub use owner::Owner;
pub use packs::pack_file;
pub use pilots::{read_pilot, write_pilot};
pub use recorder::{Inputs, Recorder, Role};
pub use report_files::write_report;
pub use results::Results;
pub use revisions::Revisions;
pub use run::{Arm, Engine, FieldBid, Run, Seat, Study};
pub use stock::{Fault, Stock};
pub use tallies::StoredSum;
pub use tidy::Tidied;
