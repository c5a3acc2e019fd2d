//! Democracy under Siege, for two or three players: its rules, its players and its transcripts.
//!
//! The components are not in the rulebook, so they come from a content pack. [`STAND_IN`] is the shipped one.

mod board;
mod choice;
mod conflict;
mod diplomacy;
mod economy;
mod game;
mod game_event;
mod legal;
mod odds;
mod pack;
mod play;
mod player;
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
pub use crate::rules::Rules;
pub use crate::scorekeeper::Scorekeeper;
pub use crate::state::State;
pub use crate::transcript::Story;
pub use crate::view::View;
