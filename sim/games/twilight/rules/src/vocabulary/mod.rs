//! The vocabulary in which cards are written, in its compiled form.
//!
//! All events share one flat list of [`Step`]s. Branches are jumps, so an event in progress is just an
//! [`Address`] and the [`Roles`] of the two sides.

mod lasting;
mod step;
mod terms;

pub use lasting::{Action, Actions, Effect, InForce, InForceSet, Lasting, Local, Until};
pub(crate) use lasting::{Kind, LastingTable, MAX_LASTING, Trigger};
pub use step::{Address, Change};
pub(crate) use step::{Contest, Grant, Influence, Options, Step, War};
pub use terms::Countries;
pub(crate) use terms::{Condition, Filter, Quantity, Roles, Who};
