//! Learning from self-play. Nothing but the results of games is fitted to.
//!
//! - [`Trainer`] fits the whole network by TD(λ), over hundreds of thousands of games.
//! - [`Lstd`] fits a few linear weights over some thousands, as a pilot does before a variant is played.
//! - [`Auditor`] then looks for blind spots, by setting restricted rivals against the result.
//!
//! No step uses a function of the system's maths library, and every sum is taken in a fixed order. So each gives the
//! same result on every CPU and with any number of threads.

mod audit;
mod budget;
mod checkpoint;
mod duel;
mod episode;
mod gating;
mod gradient;
mod lstd;
mod optimizer;
mod random_start;
mod slopes;
#[cfg(test)]
mod tests;
mod trace;
mod trainable;
mod trainer;

pub use self::audit::{Auditor, Gain, Rival, Strictness};
pub use self::budget::{Budget, catch_panic};
pub use self::duel::duel;
pub use self::episode::{Episode, Step};
pub use self::gating::GatingMatch;
pub use self::lstd::Lstd;
pub use self::slopes::{ChosenFactors, Slopes, UNIT};
pub use self::trace::{PredictedValue, Trace};
pub use self::trainable::Trainable;
pub use self::trainer::{Fit, Trainer, training_seed};
