//! Everything that Brink does, as functions that take plain options and return data.
//!
//! A [`Catalog`] says which games and studies there are, and a [`Monitor`] hears how a long call is going.
//! A call that gives no result returns an [`Error`]. Where there is a result and yet something went wrong,
//! such as a run with a few failed games, the result carries the error in its `failure` field.
//!
//! All but [`replay()`] and [`tune()`], which are Twilight Struggle's, work for any game.

mod bench;
mod catalog;
mod consent;
mod error;
mod init;
mod list;
mod monitor;
mod pilots;
mod plan;
mod position;
mod record;
mod replay;
mod report;
mod reuse;
mod run;
mod show;
mod signature;
mod slurm;
mod source;
mod submit;
mod timing;
mod tune;
mod tune_files;
mod verify;
pub(crate) mod words;

pub use bench::{Measurements, Speed, bench};
pub use catalog::{BUILT_IN, Catalog};
pub use error::Error;
pub use init::{WrittenStudy, init, studies};
pub use list::{list, odds};
pub use monitor::{Monitor, Silent};
pub use plan::{Timing, plan, score_margin};
pub use position::position;
pub use record::Request;
pub use replay::{ReplayedLog, replay};
pub use report::{Report, compare, report};
pub use run::{RunOptions, RunResult, run};
pub use show::{ShownGame, show};
pub use submit::{Submission, submit};
pub use tune::{TuneOptions, TuneResult, tune};
pub use verify::{Verification, verify};
