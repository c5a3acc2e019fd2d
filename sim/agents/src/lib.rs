//! Players, and the ways to make them, for any game with any number of sides.
//!
//! A game joins in by implementing [`Features`](network::Features), the sparse inputs of a seat's view, and
//! [`Lookahead`], whose defaults suit a small game. It then has:
//!
//! - [`NetworkPlayer`], which makes the choice that a small [network] values most;
//! - [`NetworkJudge`], which measures luck;
//! - [`Pilot`], which adapts the player to new rules;
//! - [`Trainer`](train::Trainer), which fits that network by self-play;
//! - [`Search`](search::Search), which tries the likeliest choices in rollouts.
//!
//! A game that has a faster player of its own implements [`Planner`](search::Planner),
//! [`Rollouts`](search::Rollouts) and [`Trainable`](train::Trainable) for it, and uses the same trainer and search.
//! [`analysis`] rates the plays of one position for a reader, and [`external`] seats outside programs.
//!
//! ```
//! use brink_agents::train::{Fit, Trainer};
//! use brink_agents::{Lookahead, NetworkPlayer, search::Search};
//!
//! /// Learns a game from nothing, and gives a player that searches with what it has learned.
//! fn learn<F: Lookahead>(game: F::Game) -> Search<NetworkPlayer<F>> {
//!     let mut trainer = Trainer::<NetworkPlayer<F>>::new(vec![game.clone()], Fit::new(None, 50_000, 1));
//!     while trainer.progress().0 < trainer.progress().1 {
//!         trainer.stage(|_games| {});
//!     }
//!     Search::new(NetworkPlayer::new(&game, &trainer.weights()), 96)
//! }
//! ```

pub mod analysis;
pub mod external;
pub mod network;
mod player;
mod playout;
pub mod search;
pub mod train;

pub use player::{Lookahead, NetworkJudge, NetworkPlayer, Pilot, adapted};
pub use playout::{Next, Playout};
