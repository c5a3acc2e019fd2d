//! The recipe for fitting a game's players from nothing, across packs that are drawn at random.

use std::sync::Arc;

use brink_agents::NetworkPlayer;
use brink_agents::network::Weights;
use brink_agents::train::{Fit, Trainer};
use brink_input::Node;
use brink_kernel::{Stream, mix};

use crate::{PackedRules, stand_in};

/// The packs that are drawn for each part of a mode's share. With a fifth as many, a fit learns their quirks.
const PACKS: usize = 60;

/// The largest handicap. Half of the packs are played with one, which teaches the players to lead and to trail.
const HANDICAP: usize = 6;

/// One fit, from nothing.
pub struct Recipe {
    /// The seed, which also picks the packs. None of them is one that a study plays with.
    pub seed: u64,
    /// The games to learn from.
    pub games: u64,
}

impl Recipe {
    /// The recipe of the shipped fit with this `number`.
    pub fn standard<R: PackedRules>(number: u64) -> Recipe {
        Recipe { seed: number, games: R::shipped().data.fit_games }
    }

    /// The recipe of `novice`, which is cut short on purpose.
    pub fn novice<R: PackedRules>() -> Recipe {
        Recipe { seed: u64::MAX, games: R::shipped().data.novice_games }
    }

    /// The fit, not yet begun.
    pub fn trainer<R: PackedRules>(&self) -> Trainer<NetworkPlayer<R::Features>> {
        let mut stream = Stream::new(mix(self.seed));
        let modes =
            R::shipped().data.modes.iter().flat_map(|&(mode, share)| vec![mode; share * PACKS]);
        let arm = |mode: &str| {
            let rules: R = stand_in(&Node::built_in("a mode", mode), stream.word())
                .expect("it is a published mode");
            let (side, amount) = (
                stream.below(rules.seats()),
                stream.below(2 * HANDICAP).saturating_sub(HANDICAP - 1),
            );
            rules.with_handicap(side, amount as u32)
        };
        let fit = Fit { is_gated: false, ..Fit::new(None, self.games, self.seed) };
        Trainer::new(modes.map(arm).collect(), fit)
    }

    /// The finished weights, given those of the [`trainer`](Self::trainer). The factors of single components are dropped,
    /// since they would not fit the components of another pack.
    pub fn finish(mut weights: Weights) -> Weights {
        Arc::make_mut(&mut weights.factors).retain(|name, _| !name.starts_with("own/"));
        weights
    }
}
