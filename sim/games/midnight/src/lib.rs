//! 2 Minutes to Midnight: its rules, its players and its transcripts.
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
//! let changes = brink_input::Node::parse("mine.toml", "scenarios.campaign.last_turn = 2")?;
//! let (rules, _) = brink_midnight::Rules::with_changes(&changes)?;
//! let row = brink_kernel::play(&rules, &[brink_kernel::Uniform; 2], 1, 0, &mut ())?;
//! assert!(row.outcome.end_turn <= 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod choice;
mod game;
mod game_event;
mod json;
mod legal;
mod notation;
mod odds;
mod pack;
mod place;
mod play;
mod player;
mod plugin;
mod position;
mod rules;
mod scorekeeper;
mod spaces;
mod state;
#[cfg(test)]
mod tests;
mod throw;
mod transcript;
mod uses;
mod validate;

pub use crate::game::View;
pub use crate::pack::STAND_IN;
pub use crate::player::Inputs;
pub use crate::plugin::PLUGIN;
pub use crate::rules::Rules;
pub use crate::scorekeeper::Scorekeeper;
pub use crate::state::State;

// The types that the modules share, and the file that has each.
use crate::board::Board;
use crate::choice::{
    Action, AggressionRight, Answer, Attack, Choices, CountryAction, Field, Origin, Pieces,
    PlacementAction, Question, RerollSource, Terms,
};
use crate::game_event::{GameEvent, ProgressSource};
use crate::place::{Government, Place};
use crate::play::Engine;
use crate::rules::Unrest;
use crate::state::{Counts, Decision, Ending, Playing, Task};
use crate::throw::{Outcome, Roll, Throw};
