//! The players of Twilight Struggle. Each sees only its own [`View`](brink_twilight::View).
//!
//! - [`Player`] is any of the shipped players, and [`Scripted`] is one bound by a study's [`Script`].
//! - [`TwilightFeatures`] are the inputs of their network, which [`brink_agents`] evaluates, trains and searches with.
//! - [`Analysts`] rate the plays of a position, and [`LuckJudge`] measures the luck of a game.
//! - [`Pilot`] adapts the [shipped fits](shipped_fits) to house rules.
//!
//! ```
//! use brink_twilight::Rules;
//! use brink_twilight_players::Player;
//!
//! let rules = Rules::official();
//! let players = ["standard", "random"].map(|name| Player::named(name, &rules).unwrap());
//! let game = brink_kernel::play(&rules, &players, 1, 0, &mut ()).unwrap();
//! println!("{:?}", game.outcome.winner);
//! ```

mod adapt;
mod analyst;
mod cautious_random;
mod dice;
mod expert;
mod knapsack;
mod luck;
mod network;
mod planner;
mod player;
mod points;
mod recipe;
mod script;
mod training;
mod turn_end;
mod turn_zero;

pub use brink_agents::network::Weights;

pub use crate::adapt::{
    HOUSE_RULE_KINDS, HouseRule, METHOD, Pilot, Profile, adapted_fits, blind_spots,
};
pub use crate::analyst::Analysts;
pub use crate::luck::LuckJudge;
pub use crate::network::{
    FIT_COUNT, Model, SPREAD_BETWEEN_FITS, TwilightFeatures, read_weights, shipped_fits,
};
pub use crate::player::Player;
pub use crate::recipe::Recipe;
pub use crate::script::{Script, Scripted};
