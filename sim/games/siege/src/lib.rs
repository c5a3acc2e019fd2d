//! Democracy under Siege, for two or three players: its rules, its players and its transcripts.
//!
//! [`Rules`] is compiled from the rulebook's numbers, a content pack and a study's changes. The pack
//! holds the components, which the rulebook does not give, and [`STAND_IN`] is the shipped one. A
//! [`State`] takes one [`Choice`] at a time, and a [`Player`] chooses from its [`View`] of the state.
//!
//! A card effect is declared and read in `pack/effects.rs`, carried out in `play/effects.rs`, and
//! valued by the players in `player/`.
//!
//! ```
//! let changes = brink_input::Node::parse("mine.toml", "turns = 2")?;
//! let (rules, _) = brink_siege::Rules::with_changes(&changes)?;
//! let row = brink_kernel::play(&rules, &[brink_kernel::Uniform; 3], 1, 0, &mut ())?;
//! assert!(row.outcome.end_turn <= 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod choice;
mod conflict;
mod diplomacy;
mod economy;
mod game;
mod game_event;
mod json;
mod legal;
mod notation;
mod odds;
mod pack;
mod play;
mod player;
mod plugin;
mod position;
mod rules;
mod scorekeeper;
mod side;
mod state;
#[cfg(test)]
mod tests;
mod transcript;
mod validate;
mod view;

pub use crate::choice::{Choice, Choices};
pub use crate::game::description;
pub use crate::game_event::GameEvent;
pub use crate::odds::odds;
pub use crate::pack::STAND_IN;
pub use crate::player::Player;
pub use crate::plugin::PLUGIN;
pub use crate::position::Positions;
pub use crate::rules::Rules;
pub use crate::scorekeeper::Scorekeeper;
pub use crate::state::State;
pub use crate::transcript::Transcriber;
pub use crate::view::View;
