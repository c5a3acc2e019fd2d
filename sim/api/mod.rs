//! Everything that Brink does, as functions that take plain options and return data.
//!
//! A [`Catalog`] says which games and studies there are, and a [`Monitor`] hears how a long call is going.
//! A call that gives no result returns an [`Error`]. Where there is a result and yet something went wrong,
//! such as a run with a few failed games, the result carries the error in its `failure` field.
//!
//! All but [`replay()`], [`review()`] and [`league()`], which are Twilight Struggle's, work for any game.

mod analyse;
mod balance;
mod bench;
mod catalog;
mod consent;
mod error;
mod init;
mod league;
mod list;
pub(crate) mod options;
mod pack;
mod pilots;
mod plan;
mod position;
mod prepared;
mod replay;
mod report;
mod reuse;
mod review;
mod run;
mod show;
mod signature;
mod slurm;
mod source;
mod stepping;
mod submit;
mod timing;
mod tune;
mod tune_files;
mod verify;

pub use analyse::{AnalysedPosition, analyse};
pub use balance::balance;
pub use bench::{Measurements, Speed, bench};
pub use brink_runner::{Monitor, Silent};
pub use catalog::{BUILT_IN, Catalog};
pub use error::Error;
pub use init::{WrittenStudy, init, studies};
pub use league::league;
pub use list::{list, odds};
pub use options::{
    LeagueOptions, PositionOptions, Request, RunOptions, TuneOptions, UnsavedStudy, threads,
};
pub use pack::{PackProgress, WrittenPack, check_pack, new_pack, pack_cards};
pub use plan::{Timing, plan, score_margin};
pub use position::position;
pub use replay::{ReplayedLog, replay};
pub use report::{Report, compare, report};
pub use review::{ReviewResult, position_in_log, review};
pub use run::{RunResult, run};
pub use show::{ShownGame, position_in_game, show};
pub(crate) use slurm::spans;
pub use stepping::SteppedGame;
pub use submit::{Submission, submit};
pub use tune::{TuneResult, tune};
pub use verify::{Verification, verify};

/// A path as one word of a shell command.
pub(crate) fn quoted(path: &std::path::Path) -> String {
    brink_input::shell_word(&path.to_string_lossy())
}
