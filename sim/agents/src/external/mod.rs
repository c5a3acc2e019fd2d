//! Outside programs as players, in any game.
//!
//! A program is sent each decision as a line of JSON, and answers with a move on a line. A game takes part
//! by implementing [`Protocol`], and by seating a [`Seat`] where it would seat its own policy.

mod process;
mod process_group;
mod program;
mod seat;

pub use program::Program;
pub use seat::{Protocol, Seat};
