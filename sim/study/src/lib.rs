//! From a study file to a checked [`Plan`] of arms, for any game.
//!
//! A game plugs in by implementing [`GamePlugin`] and [`Variant`]. Every mistake in a study is found here,
//! before any game is played.

mod arms;
mod bidding;
mod components;
mod deferred;
mod file;
mod handicap;
mod keys;
mod listing;
mod measure;
mod packed;
mod pilot;
mod plan;
mod plugin;
mod policy;
mod referred;
mod seating;
mod sides;
mod sweep;

pub use arms::Arm;
pub use bidding::FieldBid;
pub use components::Components;
pub use file::Overrides;
pub use handicap::Handicap;
pub use keys::{Key, KeyTable, list_keys};
pub use listing::{Listing, Topic};
pub use measure::CardTrial;
pub use packed::{Packed, PackedRules};
pub use pilot::Pilot;
pub use plan::Plan;
pub use plugin::{Benchmark, GamePlugin, Trainer, Variant};
pub use policy::OwnPolicy;
pub use referred::Files;
pub use sides::side_named;
