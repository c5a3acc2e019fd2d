//! The results folder: `run.json`, the games and their tallies as Parquet, and the report's files.
//!
//! A [`Recorder`] fills a folder and [`Results`] reads one. A [`Run`] is its `run.json`, and an [`Inventory`] says
//! which deals are stored and which are missing.
//!
//! Games are stored in *batches*. Each is one Parquet file, written atomically, whose metadata lists the deals in it.
//! There is no other record of progress. Batches that the study no longer asks for are moved to `aside/`, and a file
//! that Brink did not write, or that has been edited since, is never replaced or deleted.
//!
//! ```no_run
//! let results = brink_dataset::Results::open("reports/handicap".as_ref())?;
//! let mut failed = vec![0; results.run().arms.len()];
//! results.for_each_game(|game| failed[game.arm] += u64::from(game.result.is_err()))?;
//! # Ok::<(), brink_dataset::Error>(())
//! ```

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
mod race;
mod reconcile;
mod recorder;
mod report_files;
mod results;
mod retry;
mod revisions;
mod run;
mod samples;
mod tallies;

pub use aside::{MoveNotice, move_aside, move_hidden_files};
pub use brink_study::record::{Arm, Candidate, FieldBid, Seat, Study, SweepStep, pack_file};
pub use columns::StoredGame;
pub use deals::Deals;
pub use disk::write_whole;
pub use error::{Error, Fault};
#[cfg(feature = "faults")]
pub use fault_injection::BEFORE_CALL;
pub use fault_injection::Call;
pub use inventory::{ArmInventory, Inventory};
pub use owner::Owner;
pub use pilots::{read_pilot, write_pilot};
pub use race::{Entrant, Race};
pub use reconcile::Reconciliation;
pub use recorder::{Inputs, Recorder, Role};
pub use report_files::{check_report_folder, write_report};
pub use results::Results;
pub use revisions::Revisions;
pub use run::{Engine, Run};
pub use samples::write_sample;
pub use tallies::StoredSum;
