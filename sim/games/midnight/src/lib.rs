//! 2 Minutes to Midnight: its rules, its players and its transcripts.
//!
//! The components are not in the rulebook, so they come from a content pack. [`STAND_IN`] is the shipped one.

mod board;
mod choice;
mod game;
mod game_event;
mod legal;
mod odds;
mod pack;
mod place;
mod play;
mod player;
mod rules;
mod scorekeeper;
mod state;
#[cfg(test)]
mod tests;
mod throw;
mod transcript;
mod validate;

pub use crate::choice::{Choice, Choices};
pub use crate::game::{View, description};
pub use crate::game_event::GameEvent;
pub use crate::odds::odds;
pub use crate::pack::STAND_IN;
pub use crate::player::Player;
pub use crate::rules::{LARGEST_HANDICAP, Rules};
pub use crate::scorekeeper::Scorekeeper;
pub use crate::state::State;
pub use crate::transcript::Story;
