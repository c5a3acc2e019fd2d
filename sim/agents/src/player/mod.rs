//! The player that any game with a [`Lookahead`] has. It makes the choice that the network values most. It also serves
//! for training, search, measuring luck and analysis.

mod judge;
mod lookahead;
mod pilot;
mod searching;
mod training;

use std::sync::Arc;

use brink_kernel::{Choices, Game, Luck, Pending, Policy, Stream};

pub use self::judge::NetworkJudge;
pub use self::lookahead::Lookahead;
pub use self::pilot::{Pilot, adapted};
use self::training::Exploration;
use crate::network::{Choice, Evaluator, Legal, NarrowNetwork, State, View, Weights, chance_of};

/// Makes the choice after which the network gives its seat the best chance. Ties are broken at random.
pub struct NetworkPlayer<F: Lookahead> {
    game: Arc<F::Game>,
    evaluator: Evaluator<F>,
    memory: F::Memory,
    exploration: Option<Exploration>,
}

impl<F: Lookahead> NetworkPlayer<F> {
    /// A player of `game` that judges by `weights`.
    pub fn new(game: &F::Game, weights: &Weights) -> Self {
        let features = Arc::new(F::new(game));
        let network = Arc::new(NarrowNetwork::new(features.set(), weights));
        Self::sharing(&Arc::new(game.clone()), &features, &network)
    }

    /// A player whose parts are shared with others. `network` must have been laid out for `features`.
    pub fn sharing(game: &Arc<F::Game>, features: &Arc<F>, network: &Arc<NarrowNetwork>) -> Self {
        let evaluator = Evaluator::new(&**game, features, network);
        NetworkPlayer {
            game: game.clone(),
            evaluator,
            memory: Default::default(),
            exploration: None,
        }
    }

    /// The chance that `seat` wins from `state`, judged only from that seat's view. The state must be at rest.
    pub fn chance(&mut self, state: &State<F>, seat: usize) -> f32 {
        if let Pending::Over(outcome) = F::turn(&self.game, state) {
            return self.evaluator.features.set().score(outcome.winner, seat);
        }
        self.see(state, seat);
        chance_of(self.evaluator.value())
    }

    fn see(&mut self, state: &State<F>, seat: usize) {
        // The prices in memory hold for one seat only.
        if seat != self.evaluator.seat() {
            self.memory = Default::default();
        }
        self.evaluator.see(&self.game, state, seat);
    }

    /// Offers those of `legal` that might be best, each with its value.
    fn rate(
        &mut self,
        view: View<'_, F>,
        legal: &Legal<F>,
        stream: &mut Stream,
        offer: impl FnMut(Choice<F>, i32),
    ) {
        let state = self.game.determinize(view, stream);
        if let Pending::Seat(seat, ()) = F::turn(&self.game, &state) {
            self.see(&state, seat);
            F::rate(&self.game, &self.evaluator, &mut self.memory, legal, stream, offer);
        }
    }

    /// What chance gives `seat` by deciding on `outcome` in `state`: its chance after that, less the mean over all that
    /// might have come. The planner is not told the outcome, so this has a mean of zero however poorly it judges.
    fn luck(&mut self, state: &State<F>, seat: usize, outcome: Choice<F>) -> Option<(Luck, f32)> {
        self.see(state, seat);
        let (mut found, mut sum, mut weight) = (0.0, 0.0, 0.0);
        let kind =
            F::rate_outcomes(&self.game, &self.evaluator, &mut self.memory, |one, ways, value| {
                let chance = chance_of(value);
                (sum, weight) = (sum + ways as f32 * chance, weight + ways as f32);
                found = if one == outcome { chance } else { found };
            })?;
        Some((kind, found - sum / weight))
    }
}

impl<F: Lookahead> Clone for NetworkPlayer<F> {
    fn clone(&self) -> Self {
        let (game, evaluator, memory) =
            (self.game.clone(), self.evaluator.clone(), self.memory.clone());
        NetworkPlayer { game, evaluator, memory, exploration: self.exploration }
    }
}

impl<F: Lookahead> Policy<F::Game> for NetworkPlayer<F> {
    fn choose(&mut self, view: View<'_, F>, legal: &Legal<F>, stream: &mut Stream) -> Choice<F> {
        if let Some(choice) = F::obvious(&mut self.memory, view, legal) {
            return choice;
        }
        if self.exploration.is_some() {
            return self.explore(view, legal, stream);
        }
        let (mut best, mut ties) = ((i32::MIN, legal.nth(0)), 0);
        let mut tie_break = Stream::new(stream.word());
        self.rate(view, legal, stream, |choice, value| {
            ties = if value > best.0 { 1 } else { ties + usize::from(value == best.0) };
            if value > best.0 || value == best.0 && tie_break.below(ties) == 0 {
                best = (value, choice);
            }
        });
        best.1
    }
}
