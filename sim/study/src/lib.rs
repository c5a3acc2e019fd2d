//! Turns a study file into a checked [`Plan`], for any game. Every mistake in a study is found here, before play.
//!
//! A plan is a list of [`PlannedArm`]s, each of which is one variant of the rules, one seating of players and one handicap.
//! A game plugs in by implementing [`GamePlugin`], which compiles a table of rules into a [`Variant`].
//!
//! ```
//! # use brink_study::{GamePlugin, Overrides, Plan};
//! fn arm_names(game: &dyn GamePlugin) -> Result<Vec<String>, brink_input::Diagnostic> {
//!     let study = "games = 1000\nhandicap.us = [0, 2]";
//!     let plan = Plan::new("study.toml", study, None, &[game], Overrides::default())?;
//!     Ok(plan.arms.into_iter().map(|arm| arm.record.arm).collect())
//! }
//! ```

pub mod analysis;
mod arms;
mod bidding;
mod file;
mod fits;
mod handicap;
mod includes;
mod keys;
mod lazy_arm;
mod listing;
mod measure;
mod packs;
mod pilot;
mod plan;
mod plugin;
mod policy;
mod race;
pub mod record;
pub mod review;
pub mod season;
mod seating;
mod sides;
pub mod stepping;
mod sweep;
mod tuning;

pub use arms::PlannedArm;
pub use file::Overrides;
pub use fits::Fits;
pub use handicap::Handicap;
pub use includes::{Files, read_pack};
pub use keys::{Key, KeyTable, list_keys};
pub use listing::{Listing, Topic};
pub use measure::CardProbeRules;
pub use packs::{PackTools, TableProgress};
pub use pilot::{PILOT_BUDGET, PlannedPilot};
pub use plan::Plan;
pub use plugin::{Benchmark, GamePlugin, PilotTrainer, Variant};
pub use policy::OwnPolicy;
pub use race::SmallChange;
pub use sides::side_named;
pub use tuning::{Tuner, Tuning};
