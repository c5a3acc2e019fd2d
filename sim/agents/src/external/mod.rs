//! Outside programs as players, in any game.
//!
//! A [`Program`] is sent each decision as a line of JSON, and answers with a move on a line. The moves and the JSON
//! come from the [`Game`](brink_kernel::Game) trait. So a game only has to fill in a [`Seating`], and to use the
//! [`Seat`]s that it makes as its policies. A [`Function`] can stand in for a process. It gets the same questions, but
//! is never sent a game's result.

mod function;
mod message;
mod process;
mod program;
mod seat;
mod watchdog;

pub use function::{Function, Responder};
pub use program::Program;
pub use seat::{Seat, Seating};
