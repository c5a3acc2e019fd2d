//! What the trainer needs of a player.

use std::sync::Arc;

use brink_kernel::{Game, Policy};

use super::Episode;
use crate::network::{Features, Network, Weights};

/// A player that judges by a network, which a [`Trainer`](super::Trainer) can fit.
#[expect(unused_variables, reason = "the names document methods that have plain defaults")]
pub trait Trainable: Policy<Self::Game> {
    /// The game that it plays.
    type Game: Game;
    /// The network's inputs.
    type Features: Features<Game = Self::Game>;

    /// The lanes of each accumulator that it plays by. A fit leaves the rest at zero.
    const LANES: usize = crate::network::LANES;

    /// The games played by one set of weights, which make one batch to learn from.
    const BATCH: u64 = 128;

    /// How much of a state's target comes from beyond the next state.
    const LAMBDA: f32;

    /// The optimizer steps taken while a batch is played: one on the previous batch, and the rest on random recent ones.
    const STEPS: usize = 2;

    /// What the usual learning rate is multiplied by.
    const RATE: f32 = 1.0;

    /// What that rate is further multiplied by for the gates.
    const GATE_RATE: f32 = 1.0;

    /// The player that a fit from nothing has to beat.
    fn untrained(game: &Self::Game) -> Self;

    /// The player that judges by `network`, and by the linear part of `weights` if it uses one. One that `explores`
    /// strays from its best play, to find out what others are worth.
    fn with_network(
        game: &Self::Game,
        features: &Arc<Self::Features>,
        network: Network,
        weights: &Weights,
        explores: bool,
    ) -> Self;

    /// The weights that a fit on these `arms` begins with, given those that it was asked to `start` from. A game
    /// migrates older files here.
    fn prepare(start: Weights, arms: &[Self::Game]) -> Weights {
        start
    }

    /// A function that plays one game, given the players, the seed and the deal, and gives its episodes. The linear part
    /// of `weights` stays fixed during a fit.
    fn recorder(
        game: &Self::Game,
        features: &Self::Features,
        weights: &Weights,
    ) -> impl Fn(&[&Self], u64, u64) -> Vec<Episode> + Sync;
}
