//! Fitting the network by self-play: it learns to predict who wins its own games, and so plays them better.
//!
//! Learning goes on without a break. From time to time the weights so far play a [`GatingMatch`] against the best yet,
//! and only a winner is accepted.

use std::sync::Arc;

use brink_kernel::{Game, Stream, mix};
use rayon::prelude::*;

use super::optimizer::{Optimizer, ParameterMap};
use super::random_start::RandomStart;
use super::{Episode, GatingMatch, Trainable};
use crate::network::{Features, LANES, Network, Weights};

/// The most batches in a stage. No game is kept from one stage to the next, so a checkpoint is small.
const STAGE: u64 = 160;

/// The number of recent batches kept in the replay buffer.
const REPLAY_BATCHES: usize = 64;

/// The initial learning rate: for a fit from nothing, and for one that starts from fitted weights.
const RATES: [f32; 2] = [0.003, 0.0006];

/// The learning rate is divided by √(1 + batches / this), since large steps soon add more noise than signal.
const DECAY_BATCHES: f32 = 800.0;

/// The most gating matches in a fit, and the fewest batches between two.
const GATING_MATCHES: u64 = 6;
const INTERVAL: u64 = 400;

/// The settings of a fit, which is one training run.
#[derive(Clone)]
pub struct Fit {
    /// The weights to start from, or `None` to start from nothing.
    pub start: Option<Weights>,
    /// The games to learn from, which are rounded up to whole batches.
    pub games: u64,
    /// Whether the learner plays the starting weights, held fixed, and not itself.
    pub against_start: bool,
    /// The seed. The deals derived from it never coincide with a study's deals.
    pub seed: u64,
    /// How many lanes (hidden units) of each accumulator to fit. Fewer make a smaller file, and a weaker player.
    pub lanes: usize,
    /// Each arm's share of the games, as a whole number of parts. With none, the arms share alike.
    pub shares: Vec<u64>,
    /// Whether to hold gating matches. Without them no weights are [accepted](Trainer::accepted).
    pub is_gated: bool,
}

impl Fit {
    /// A fit by self-play of every lane, with gating matches, and an equal share of the games for each arm.
    pub fn new(start: Option<Weights>, games: u64, seed: u64) -> Fit {
        let (lanes, shares) = (LANES, Vec::new());
        Fit { start, games, against_start: false, seed, lanes, shares, is_gated: true }
    }
}

/// The seed that `hash` gives for games that are learned from. Its top bit is set, so it differs from every study's seed,
/// which fits in 63 bits.
pub fn training_seed(hash: u64) -> u64 {
    mix(hash) | 1 << 63
}

/// A fit under way. It plays on rayon's threads, and its result does not depend on their number.
pub struct Trainer<P: Trainable> {
    pub(super) fit: Fit,
    /// The hash from which all of the fit's random seeds are derived.
    key: u64,
    /// Each arm's rules, and its place among the `sets`. Arms with the same features share one.
    pub(super) arms: Vec<(P::Game, usize)>,
    sets: Vec<(Arc<P::Features>, ParameterMap)>,
    pub(super) optimizer: Optimizer,
    pub(super) batches: u64,
    /// The weights last accepted, with their score in the gating match that they won.
    pub(super) accepted: Option<(Weights, f64)>,
}

impl<P: Trainable> Trainer<P> {
    /// A fit whose games are shared among `arms`.
    ///
    /// # Panics
    /// If there are no arms.
    pub fn new(arms: Vec<P::Game>, mut fit: Fit) -> Self {
        assert!(!arms.is_empty(), "a fit needs rules to play by");
        fit.shares.resize(arms.len(), 1);
        fit.lanes = fit.lanes.min(P::LANES);
        fit.start = fit.start.map(|start| P::prepare(start, &arms));
        let start = fit.start.clone().unwrap_or_default();
        // A fit that follows another must not meet the same deals.
        let (mut optimizer, key) =
            (Optimizer::new::<P>(&start, fit.lanes), mix(fit.seed) ^ start.digest());
        let mut sets: Vec<(Arc<P::Features>, ParameterMap)> = Vec::new();
        let gates = &RandomStart::new::<P::Features>(&start, fit.lanes, key);
        let with_set = |game: P::Game| {
            let features = P::Features::new(&game);
            let known = sets.iter().position(|(known, _)| known.set() == features.set());
            let set = known.unwrap_or_else(|| {
                let map = optimizer.add_set::<P::Features>(features.set(), gates);
                sets.push((Arc::new(features), map));
                sets.len() - 1
            });
            (game, set)
        };
        let arms = arms.into_iter().map(with_set).collect();
        Trainer { fit, key, arms, sets, optimizer, batches: 0, accepted: None }
    }

    /// The weights as they stand, whether or not they have been accepted.
    pub fn weights(&self) -> Weights {
        self.optimizer.weights()
    }

    /// The most factors that its weights can have.
    pub fn factors(&self) -> usize {
        self.optimizer.parameters.len()
    }

    /// The number of games learned from so far, and the number planned in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.batches * P::BATCH, self.all_batches() * P::BATCH)
    }

    /// The last weights to have won a gating match.
    pub fn accepted(&self) -> Option<&Weights> {
        self.accepted.as_ref().map(|(weights, _)| weights)
    }

    /// Plays and learns for about a minute, telling `played` of each batch's games. In a gated fit the stage may end
    /// in a gating match, and the last one does.
    pub fn stage(&mut self, mut played: impl FnMut(u64)) -> Option<GatingMatch> {
        let all = self.all_batches();
        let matches = (all / INTERVAL).clamp(1, GATING_MATCHES);
        let due = (1..=matches).map(|nth| all * nth / matches).find(|&due| due > self.batches)?;
        let end = due.min(self.batches + STAGE.min(all.div_ceil(2)));
        let mut recent: Vec<(usize, Vec<Episode>)> = Vec::new();
        while self.batches < end {
            let batch = self.play_and_learn(&recent);
            recent.truncate(REPLAY_BATCHES - 1);
            recent.insert(0, batch);
            self.batches += 1;
            played(P::BATCH);
        }
        let (rate, (features, map)) = (self.rate(), &self.sets[recent[0].0]);
        self.optimizer.step(features.set(), map, &recent[0].1, rate);
        let deals = (all * P::BATCH / matches / 50).clamp(50, 10_000);
        (end == due && self.fit.is_gated).then(|| self.gating_match(deals))
    }

    fn all_batches(&self) -> u64 {
        self.fit.games.div_ceil(P::BATCH)
    }

    fn rate(&self) -> f32 {
        let done = self.batches as f32 / self.all_batches() as f32;
        let age = (1.0 + self.batches as f32 / DECAY_BATCHES).sqrt();
        P::RATE * RATES[usize::from(self.fit.start.is_some())] * (1.0 - 0.975 * done) / age
    }

    /// A seed for one `purpose`.
    pub(super) fn seed(&self, purpose: u64) -> u64 {
        training_seed(self.key ^ purpose)
    }

    /// The player with these weights, or the untrained one where there are none.
    pub(super) fn player(
        game: &P::Game,
        features: &Arc<P::Features>,
        weights: Option<&Weights>,
    ) -> P {
        let Some(weights) = weights else { return P::untrained(game) };
        P::with_network(game, features, Network::new(features.set(), weights), weights, false)
    }

    /// Plays the next batch while learning from the `recent` ones. Each batch is paired with its index in `sets`.
    fn play_and_learn(&mut self, recent: &[(usize, Vec<Episode>)]) -> (usize, Vec<Episode>) {
        let (game, set) = &self.arms[arm_of_batch(&self.fit.shares, self.batches)];
        let ((features, map), weights) = (&self.sets[*set], self.optimizer.fixed.clone());
        let (seed, first, rate) = (self.seed(0), self.batches * P::BATCH, self.rate());
        let network = self.optimizer.network(features.set(), map);
        let learner = P::with_network(game, features, network, &weights, true);
        let fixed =
            self.fit.against_start.then(|| Self::player(game, features, self.fit.start.as_ref()));
        let record = P::recorder(game, features, &weights);
        let play = |deal: u64| {
            // Against fixed weights, the learner takes each seat in turn and learns only from that one.
            let rival =
                |seat: usize| fixed.as_ref().filter(|_| seat as u64 != deal % game.seats() as u64);
            let players: Vec<&P> =
                (0..game.seats()).map(|seat| rival(seat).unwrap_or(&learner)).collect();
            let mut episodes = record(&players, seed, deal);
            episodes.retain(|episode| rival(episode.seat).is_none());
            episodes
        };
        let learn = || {
            let stream = &mut Stream::new(seed ^ first);
            for step in 0..P::STEPS.min(recent.len()) {
                let (set, episodes) =
                    &recent[if step == 0 { 0 } else { stream.below(recent.len()) }];
                let (features, map) = &self.sets[*set];
                self.optimizer.step(features.set(), map, episodes, rate);
            }
        };
        let play = || (first..first + P::BATCH).into_par_iter().flat_map_iter(play).collect();
        (*set, rayon::join(learn, play).1)
    }
}

/// The arm that plays batch number `batch`. Steps of the golden ratio spread each arm's batches evenly through a fit.
fn arm_of_batch(shares: &[u64], batch: u64) -> usize {
    let point = batch.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    let (part, mut end) = ((point * shares.iter().sum::<u64>()) >> 32, 0);
    let is_reached = |share: &u64| {
        end += share;
        end > part
    };
    shares.iter().position(is_reached).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stretch_of_a_fit_gives_each_arm_its_share() {
        for first in [0, 777, 1 << 30] {
            let mut counts = [0i32; 4];
            (first..first + 200)
                .for_each(|batch| counts[arm_of_batch(&[70, 0, 25, 5], batch)] += 1);
            let near = |arm: usize, expected: i32| (counts[arm] - expected).abs() <= 2;
            assert!(near(0, 140) && counts[1] == 0 && near(2, 50) && near(3, 10), "{counts:?}");
        }
    }
}
