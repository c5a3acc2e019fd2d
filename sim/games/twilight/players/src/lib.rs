//! The players of Twilight Struggle, and their fitting. Each sees only its [`View`].

mod adapt;
mod dice;
mod enduring;
mod expert;
mod knapsack;
mod network;
mod novice;
mod player;
mod points;
mod script;
mod standard;
mod tune;
mod turn_zero;

pub use crate::adapt::{HOUSE_RULE_KINDS, HouseRule, METHOD, Pilot, Profile, fit_kinds};
pub use crate::network::Weights;
pub use crate::player::Player;
pub use crate::script::{Script, Scripted};
pub use crate::tune::{Challenge, Fit, Tuner};
