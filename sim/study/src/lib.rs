//! From a study file to a checked [`Plan`] of arms, for any game.
//!
//! A game plugs in by implementing [`GamePlugin`] and [`Variant`]. Every mistake in a study is found here,
//! before any game is played.

mod arms;
mod bidding;
mod file;
mod handicap;
mod includes;
mod lazy_arm;
mod listing;
mod measure;
mod pilot;
mod plan;
mod plugin;
mod policy;
mod seating;
mod sides;
mod sweep;

pub use arms::Arm;
pub use bidding::FieldBid;
pub use file::Overrides;
pub use handicap::Handicap;
pub use includes::Files;
pub use listing::{Listing, Topic};
pub use measure::CardTrial;
pub use pilot::Pilot;
pub use plan::Plan;
pub use plugin::{Benchmark, GamePlugin, Trainer, Variant};
pub use policy::OwnPolicy;
pub use sides::side_named;
