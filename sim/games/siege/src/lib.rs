//! Democracy under Siege, for two or three players: its rules, its players and its transcripts.
//!
//! [`Rules`] is compiled from the rulebook's numbers, a content pack and a study's changes. The pack
//! holds the components, which the rulebook does not give, and [`STAND_IN`] is the shipped one. A
//! [`State`] takes one answer at a time, and a player chooses from its [`View`] of the state, by a
//! network whose [`Inputs`] describe each component by what it does.
//!
//! A card effect is declared and read in `pack/effects.rs`, carried out in `play/effects.rs`, and
//! put into English in `pack/wording.rs`. The players try it on the engine.
//!
//! ```
//! use brink_packed::PackedRules;
//!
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
mod spaces;
mod state;
#[cfg(test)]
mod tests;
mod transcript;
mod uses;
mod validate;
mod view;

pub use crate::pack::STAND_IN;
pub use crate::player::Inputs;
pub use crate::plugin::PLUGIN;
pub use crate::rules::Rules;
pub use crate::scorekeeper::Scorekeeper;
pub use crate::state::State;
pub use crate::view::View;

// The types that the modules share, and the file that has each.
use crate::board::{Board, PlayedCards};
use crate::choice::{Answer, Choices, Question, Roll};
use crate::conflict::{Band, Conflict, Coup, Faction, Front};
use crate::diplomacy::Diplomacy;
use crate::economy::VpSource;
use crate::game_event::{Fate, GameEvent};
use crate::play::Engine;
use crate::rules::{Dice, EarlyLine, Moves};
use crate::side::{BySide, Pole, Side};
use crate::state::{Decision, Ending, Step, Task};
