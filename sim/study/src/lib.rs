//! From a study file to a checked [`Plan`] of arms, for any game.
//!
//! A game plugs in by implementing [`Module`] and [`Variant`]. Every mistake in a study is found here,
//! before any game is played.

mod file;
mod handicap;
mod module;
mod plan;
mod seating;

pub use file::Overrides;
pub use handicap::Handicap;
pub use module::{Benchmark, Module, Variant};
pub use plan::{Arm, Plan};
