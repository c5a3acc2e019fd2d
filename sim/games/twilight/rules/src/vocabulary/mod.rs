//! The vocabulary in which cards are written, in its compiled form.
//!
//! All events share one flat list of [`Step`]s. Branches are jumps, so an event in progress is just an
//! [`Address`] and the [`Roles`] of the two sides.
//!
//! # Adding an effect
//!
//! Paths start from this crate's `src`, except those of the `plugin` and `logs` crates beside it.
//!
//! 1. Add a case to [`Step`], in `vocabulary/step.rs`.
//! 2. Name its verb in `EFFECTS` and read it in `Compiler::effect`, both in `rules/effects.rs`.
//! 3. Carry it out in `take_effect`, in `play/events.rs`.
//! 4. Write it out in `encoding/effects.rs`, both in `step` and in `verb`. Stored weights are known by that text. The
//!    build fails until this and step 3 are done.
//! 5. Tell the players what it does. These all have a default, so the build will not remind you:
//!    - `index_step`, in `rules/cards.rs`, if it can lower DEFCON;
//!    - `Step::letter` for its kind, `Step::area` if it names countries, and `Step::plays_a_card` if it can fire
//!      another card;
//!    - `is_seen_at_once` and `gain`, in `effect_summary.rs`, if it changes the board or has an amount.
//! 6. Describe it in `plugin/data/keys.toml`, from which the manual's tables are made. A test checks that every verb
//!    is there. Add a position that shows it to `logs/tests`.
//!
//! An effect that asks a side a new kind of question also needs a case of `Decision`, its answers in `legal.rs`, and an
//! answer from the players.
//!
//! A condition is added in the same way, through [`Test`] and `rules/terms.rs`, and a lasting effect
//! through [`Effect`] and `rules/lasting.rs`. A trigger is a line of [`GameEventKind`], and either a case of
//! `queue_firings_for` in `play/triggers.rs` or a call of `happens` from the rule that sets it off.

mod cards;
mod lasting;
mod step;
mod terms;
mod trigger;

pub(crate) use brink_superpowers::Who;
pub use cards::Pile;
pub(crate) use cards::{CardGroup, CardMove, Cards};
pub use lasting::{
    Action, Actions, AreaModifier, Effect, InForce, InForceSet, Lasting, Timer, Until,
};
pub(crate) use lasting::{EffectKind, LastingTable, MAX_LASTING};
pub use step::{Address, Change};
pub(crate) use step::{Contest, Grant, Influence, Options, Step, War};
pub use terms::Countries;
pub(crate) use terms::{Condition, Filter, Quantity, Roles, Test};
pub(crate) use trigger::{Firing, GameEventKind, Subject, SubjectKind, Subjects, Trigger};
