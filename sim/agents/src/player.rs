//! The player that any game with [`Features`] has: it looks one choice ahead, and asks the network.

use std::sync::Arc;

use brink_kernel::{Chance, Choices, Game, Observer, Pending, Policy, Stream};

use crate::Playout;
use crate::network::{
    Choice, Features, LOGIT, Legal, Mean, Network, State, Swap, View, Weights, value_of_score,
    win_chance,
};
use crate::search::{Planner, Rollouts, Search};
use crate::train::Trainable;

/// The number of determinizations over which a choice's value is averaged.
const SAMPLES: usize = 8;

/// The most outcomes of chance that are averaged after one choice: those of two dice.
const MAX_OUTCOMES: usize = 36;

/// The chance, in 1024, that a player in training makes a random choice.
const EPSILON: usize = 64;

/// A rollout ends when the move has gone round the table this many times.
const ROLLOUT_ROUNDS: usize = 2;

/// Makes the choice after which the network gives its seat the best chance. Ties are broken at random.
pub struct NetworkPlayer<F: Features> {
    game: Arc<F::Game>,
    features: Arc<F>,
    network: Arc<Network>,
    epsilon: usize,
    /// Room for the features of one view, which is reused for every evaluation.
    inputs: Vec<Swap>,
}

impl<F: Features<Game: Clone>> NetworkPlayer<F> {
    /// A player of `game` that judges by `weights`.
    pub fn new(game: &F::Game, weights: &Weights) -> Self {
        let features = Arc::new(F::new(game));
        let network = Network::new(features.set(), weights);
        Self::with_network(game, &features, network, weights, false)
    }
}

impl<F: Features> NetworkPlayer<F> {
    /// The log-odds that `seat` wins from `state`, judged only from that seat's view.
    pub fn value(&mut self, game: &F::Game, state: &State<F>, seat: usize) -> i32 {
        let features = &*self.features;
        if let Pending::Over(outcome) = game.pending(state) {
            return value_of_score(features.score(outcome.winner, seat));
        }
        self.inputs.clear();
        features.write(game, game.view(state, seat), &mut self.inputs);
        let sides = (0..features.set().sides()).filter(|&side| features.seat_of(side) == seat);
        Mean::of_any(sides.map(|side| self.network.evaluate(&self.inputs, side)))
    }

    /// The mean [`value`](Self::value) over the pending chance outcomes, of which up to `room` are enumerated. A chance
    /// decision with more outcomes, such as a deal of cards, is sampled once from `stream`.
    fn expected_value(
        &mut self,
        game: &F::Game,
        state: &State<F>,
        seat: usize,
        room: usize,
        stream: &mut Stream,
    ) -> i32 {
        let count = game.chance_outcomes(state).count();
        let after = |outcome| {
            let mut next = *state;
            game.apply(&mut next, outcome, &mut ());
            next
        };
        if count == 0 {
            self.value(game, state, seat)
        } else if count > room {
            let drawn = game.chance(state, &mut Chance::new(stream.word(), 0));
            self.expected_value(game, &after(drawn), seat, room, stream)
        } else {
            Mean::of(game.chance_outcomes(state).map(|(outcome, ways)| {
                let value = self.expected_value(game, &after(outcome), seat, room / count, stream);
                (ways as usize, value)
            }))
        }
    }
}

impl<F: Features> Clone for NetworkPlayer<F> {
    fn clone(&self) -> Self {
        let (game, features) = (self.game.clone(), self.features.clone());
        NetworkPlayer { game, features, network: self.network.clone(), inputs: Vec::new(), ..*self }
    }
}

impl<F: Features> Policy<F::Game> for NetworkPlayer<F> {
    fn choose(&mut self, view: View<'_, F>, legal: &Legal<F>, stream: &mut Stream) -> Choice<F> {
        if legal.count() == 1 || stream.below(1024) < self.epsilon {
            return legal.nth(stream.below(legal.count()));
        }
        let (game, mut best) = (self.game.clone(), (i32::MIN, legal.nth(0)));
        self.candidates(&game, view, legal, stream, |choice, value| {
            if value > best.0 {
                best = (value, choice);
            }
        });
        best.1
    }
}

impl<F: Features> Planner<F::Game> for NetworkPlayer<F> {
    type Play = Choice<F>;

    fn estimate(&mut self, game: &F::Game, view: View<'_, F>, choice: Choice<F>, key: u64) -> i32 {
        let (mut mean, stream) = (Mean::NONE, &mut Stream::new(key));
        for _ in 0..SAMPLES {
            let mut state = game.determinize(view, stream);
            let Pending::Seat(seat, _) = game.pending(&state) else { continue };
            game.apply(&mut state, choice, &mut ());
            mean.add(1, self.expected_value(game, &state, seat, MAX_OUTCOMES, stream));
        }
        mean.value()
    }

    fn commit(&mut self, play: &Choice<F>, _: View<'_, F>, _: &Legal<F>) -> Choice<F> {
        *play
    }
}

/// Counts how often the move has passed from one seat to another in a rollout.
#[derive(Default)]
pub struct MoveCounter {
    mover: Option<usize>,
    passes: usize,
}

impl<G: Game> Observer<G> for MoveCounter {}

impl<F: Features> Rollouts<F::Game> for NetworkPlayer<F> {
    type Progress = MoveCounter;

    /// An estimate averages over every die roll in each determinization, while a rollout samples only one.
    const PRIOR_WEIGHT: f32 = 6.0 * SAMPLES as f32;

    fn progress(&self) -> MoveCounter {
        MoveCounter::default()
    }

    fn leaf_score(
        game: &F::Game,
        playout: &mut Playout<F::Game, Self>,
        progress: &mut MoveCounter,
        seat: usize,
    ) -> Option<f32> {
        let is_leaf = match game.pending(&playout.state) {
            Pending::Seat(mover, _) => {
                let last = progress.mover.replace(mover).unwrap_or(seat);
                progress.passes += usize::from(mover != last);
                progress.passes >= ROLLOUT_ROUNDS * game.seats()
            }
            Pending::Chance => false,
            Pending::Over(_) => true,
        };
        let value = is_leaf.then(|| playout.players[seat].value(game, &playout.state, seat))?;
        Some(win_chance(value as f32 / LOGIT as f32))
    }
}

impl<F: Features> Policy<F::Game> for Search<NetworkPlayer<F>> {
    fn choose(&mut self, view: View<'_, F>, legal: &Legal<F>, stream: &mut Stream) -> Choice<F> {
        let game = self.planner.game.clone();
        self.decide(&*game, view, legal, stream)
    }
}

impl<F: Features<Game: Clone>> Trainable for NetworkPlayer<F> {
    type Game = F::Game;
    type Features = F;

    /// Without weights all choices tie, so it plays at random until the end of the game is in sight.
    fn untrained(game: &F::Game) -> Self {
        NetworkPlayer::new(game, &Weights::default())
    }

    fn with_network(
        game: &F::Game,
        features: &Arc<F>,
        network: Network,
        _: &Weights,
        explores: bool,
    ) -> Self {
        let (game, network) = (Arc::new(game.clone()), Arc::new(network));
        let epsilon = if explores { EPSILON } else { 0 };
        NetworkPlayer { game, features: features.clone(), network, epsilon, inputs: Vec::new() }
    }
}
