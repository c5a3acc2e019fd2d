//! The ways in which a game can fail to reach a result.

use std::any::Any;

/// A game fails as stalled after this many decisions, which is some hundred times the length of a real one.
pub(crate) const MAX_DECISIONS: u32 = 200_000;

/// Why a game has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A policy answered with something that was not on offer.
    #[error("the player in seat {seat} made the illegal choice {choice}")]
    Illegal {
        /// The policy's seat.
        seat: usize,
        /// What it answered.
        choice: String,
    },
    /// The game reached the limit on decisions without ending.
    #[error("the game had not ended after {MAX_DECISIONS} decisions")]
    Stalled,
    /// The game or a policy panicked, with this message.
    #[error("the game panicked: {0}")]
    Panicked(String),
    /// The conformance check, or the game itself, found this fault.
    #[error("{0}")]
    Broken(String),
    /// A policy could give no legal choice, as when its program crashes.
    #[error("the policy `{policy}` {cause}")]
    Unanswered {
        /// The policy's name.
        policy: String,
        /// What it did: a clause, like "gave no answer".
        cause: String,
    },
}

impl Failure {
    /// The failure of a game that threw `panic`.
    pub fn of_panic(panic: &(dyn Any + Send)) -> Failure {
        Failure::Panicked(panic_message(panic).to_owned())
    }
}

/// What a caught `panic` said.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
