//! Adapting the network's player to new rules or components, in a short run of games.
//!
//! A pilot [raises](Weights::raise) only the factors whose names begin with `each/` or `own/`. The first say what one
//! more of something is worth, such as a cube or a box of a track. The second belong to single components, and are zero
//! in weights that were fitted across many packs. All the fits get the same change, and only if it surely plays better.

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_kernel::{Adaptation, Game, mix, of_deal};
use rayon::prelude::*;

use super::training::record;
use super::{Lookahead, NetworkPlayer};
use crate::network::{FeatureSink, LOGIT, NarrowNetwork, Network, Weights, win_chance};
use crate::train::{
    Budget, ChosenFactors, Episode, Lstd, Slopes, Trace, UNIT, catch_panic, duel, training_seed,
};

/// A pilot learns in this many rounds, each of which is played by what the last has learned.
const ROUNDS: u64 = 6;

/// How much of the earlier rounds' evidence is kept in each round.
const KEPT: f64 = 0.6;

/// The most games that are held in memory before they are learned from, and the number between two calls of progress.
const CHUNK: u64 = 1_024;

/// About this many states of each episode are learned from, which is enough for so few weights.
const STATES: usize = 24;

/// How firmly each weight is held to zero: 1 / variance, in logits.
const PRECISION: f64 = 20.0;

/// What the players have to learn of one set of rules.
pub struct Pilot<'a, F: Lookahead> {
    /// The rules, once for each content pack that they are played with. All have the same features.
    pub games: &'a [Arc<F::Game>],
    /// The weights of each fit.
    pub fits: &'a [Weights],
    /// Whether the factors of single components are fitted too.
    pub knows_components: bool,
}

/// `weights` with the `terms` that a pilot has learned.
pub fn adapted(weights: &Weights, terms: &BTreeMap<String, Vec<i32>>) -> Weights {
    let mut weights = weights.clone();
    terms.iter().for_each(|(name, gain)| weights.raise(name, gain.iter().sum()));
    weights
}

impl<F: Lookahead> Pilot<'_, F> {
    /// Plays at most `budget.most` games on rayon's threads, going on from `start`.
    pub fn run(&self, start: Option<&Adaptation>, seed: u64, budget: &mut Budget) -> Adaptation {
        let features = Arc::new(F::new(&self.games[0]));
        let is_chosen = |name: &String| {
            name.starts_with("each/") || self.knows_components && name.starts_with("own/")
        };
        let names =
            Vec::from_iter(features.set().factor_names().map(String::from).filter(is_chosen));
        let (chosen, outputs) =
            (ChosenFactors::new(features.set(), &names), features.set().outputs());
        let seed = |purpose: u64| training_seed(mix(seed) ^ purpose);
        let known = start.map(|start| start.terms.clone()).unwrap_or_default();
        let mut lstd = Lstd::new(outputs, vec![(0.0, PRECISION); names.len()]);
        let terms = |lstd: &Lstd| {
            let mut terms = known.clone();
            for (name, gain) in
                names.iter().zip((outputs..).map(|at| lstd.weight(at))).filter(|of| of.1 != 0)
            {
                terms.entry(name.clone()).or_insert(vec![0])[0] += gain;
            }
            terms
        };
        let games = (budget.most - budget.most / Budget::SHARE) / ROUNDS;
        for round in 0..ROUNDS {
            for first in (0..games).step_by(CHUNK as usize) {
                let (networks, deals) =
                    (self.networks(&features, &terms(&lstd)), first..games.min(first + CHUNK));
                let traces = |deal: u64| {
                    let (game, (network, narrow)) =
                        (of_deal(self.games, deal), self.fit_of(&networks, deal));
                    let player = NetworkPlayer::sharing(game, &features, narrow).exploring();
                    let episodes = catch_panic(|| {
                        Some(record(&**game, &vec![&player; game.seats()], seed(round), deal))
                    });
                    let traced = |episode: &Episode| trace(episode, network, &chosen, outputs);
                    Vec::from_iter(episodes.iter().flatten().map(traced))
                };
                let traces: Vec<Trace> =
                    deals.clone().into_par_iter().flat_map_iter(traces).collect();
                lstd.learn(&traces, if first == 0 { KEPT } else { 1.0 });
                budget.spend(deals.end - deals.start);
            }
        }
        let learned = terms(&lstd);
        let [new, old] = [&learned, &known].map(|terms| self.players(&features, terms));
        let games = Vec::from_iter(self.games.iter().map(|game| &**game));
        let is_better = duel(&games, &*features, [&new, &old], seed(ROUNDS), budget);
        Adaptation {
            games: budget.spent,
            audits: Vec::new(),
            terms: if is_better { learned } else { known },
        }
    }

    /// Each fit's network, in the form that gives slopes and in the form that plays.
    fn networks(
        &self,
        features: &F,
        terms: &BTreeMap<String, Vec<i32>>,
    ) -> Vec<(Network, Arc<NarrowNetwork>)> {
        let both = |fit: &Weights| {
            let network = Network::new(features.set(), &adapted(fit, terms));
            let narrow = Arc::new(NarrowNetwork::of(&network));
            (network, narrow)
        };
        self.fits.iter().map(both).collect()
    }

    /// The one of `fits` that plays `deal`. Each fit plays every pack, and then the next does.
    fn fit_of<'a, T>(&self, fits: &'a [T], deal: u64) -> &'a T {
        of_deal(fits, deal / self.games.len() as u64)
    }

    /// A player for each deal of one cycle, in which every pack meets every fit.
    fn players(
        &self,
        features: &Arc<F>,
        terms: &BTreeMap<String, Vec<i32>>,
    ) -> Vec<NetworkPlayer<F>> {
        let networks = self.networks(features, terms);
        let player = |deal| {
            NetworkPlayer::sharing(
                of_deal(self.games, deal),
                features,
                &self.fit_of(&networks, deal).1,
            )
        };
        (0..(self.games.len() * networks.len()) as u64).map(player).collect()
    }
}

/// Some of the states of `episode`, each with the slopes of the `chosen` factors. The solver's first weights are the
/// intercepts, one for each output, and the factors' come after them.
fn trace(episode: &Episode, network: &Network, chosen: &ChosenFactors, outputs: usize) -> Trace {
    let (mut trace, mut slopes) = (Trace::default(), Slopes::new(network, episode.output, chosen));
    let (stride, mut from) = (episode.states.len().div_ceil(STATES), 0);
    for (number, step) in episode.states.iter().enumerate() {
        for &(accumulator, old, new) in &episode.swaps[from..step.end as usize] {
            slopes.swap(accumulator.into(), old, new);
        }
        from = step.end as usize;
        let logits = slopes.value() as f32 / LOGIT as f32 + step.offset;
        if number % stride == 0 {
            trace.add_input(episode.output as u32, 1.0);
            for (weight, slope) in (outputs as u32..).zip(slopes.slopes()).filter(|of| of.1 != 0) {
                trace.add_input(weight, slope as f32 / UNIT as f32);
            }
            trace.end_state(logits, false);
        }
        trace.add_luck(step.luck + step.windfall * win_chance(logits));
    }
    trace.result = episode.result;
    trace
}
