//! The results folder: `run.json`, the games and their tallies as Parquet, and a place for the report.
//!
//! A [`Recorder`] fills a folder and [`Results`] reads one. The batches are the only record of progress: each
//! appears whole or not at all, and says in its label what it holds. Nothing here ever replaces or deletes a file
//! that Brink did not write, or that has been edited since.

mod aside;
mod batch;
mod batch_dir;
mod columns;
mod coverage;
mod deals;
mod default_folder;
mod disk;
mod error;
mod fault_injection;
mod fresh;
mod inventory;
mod lock;
mod metadata;
mod owner;
mod packs;
mod parquet;
mod pilots;
mod reconcile;
mod recorder;
mod report_files;
mod results;
mod retry;
mod revisions;
mod run;
mod tallies;

pub use aside::{MovedFiles, move_aside};
pub use columns::StoredGame;
pub use coverage::Mismatch;
pub use disk::write_whole;
pub use error::Error;
#[cfg(feature = "faults")]
pub use fault_injection::{Call, with_disk_full_after, with_interference_after, with_refused};
pub use inventory::{Fault, Inventory};
pub use metadata::Damage;
pub use owner::Owner;
pub use packs::pack_file;
pub use pilots::{read_pilot, write_pilot};
pub use reconcile::Reconciliation;
pub use recorder::{Inputs, Recorder, Role};
pub use report_files::write_report;
pub use results::Results;
pub use revisions::Revisions;
pub use run::{Arm, Engine, FieldBid, Run, Seat, Study};
pub use tallies::StoredSum;
