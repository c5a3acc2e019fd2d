//! The network's player in the rollouts of a search or an analysis.

use brink_kernel::{Choices, Game, MAX_SEATS, Observer, Pending, Policy, Stream};

use super::{Lookahead, NetworkJudge, NetworkPlayer};
use crate::Playout;
use crate::analysis::Analyst;
use crate::network::{Choice, Legal, State, View};
use crate::search::{Planner, Rollouts, Search};

impl<F: Lookahead> Planner<F::Game> for NetworkPlayer<F> {
    type Play = Choice<F>;

    fn planned(&mut self, view: View<'_, F>, legal: &Legal<F>) -> Option<Choice<F>> {
        F::obvious(&mut self.memory, view, legal).or((legal.count() == 1).then(|| legal.nth(0)))
    }

    fn candidates(
        &mut self,
        _: &F::Game,
        view: View<'_, F>,
        legal: &Legal<F>,
        stream: &mut Stream,
        offer: impl FnMut(Choice<F>, i32),
    ) {
        self.rate(view, legal, stream, offer);
    }

    fn commit(&mut self, play: &Choice<F>, _: View<'_, F>, _: &Legal<F>) -> Choice<F> {
        *play
    }
}

/// How far a rollout has gone, and how lucky the searcher has been in it.
#[derive(Default)]
pub struct RolloutProgress {
    rounds: u32,
    luck: f32,
}

impl<G: Game> Observer<G> for RolloutProgress {}

impl<F: Lookahead> Rollouts<F::Game> for NetworkPlayer<F> {
    type Progress = RolloutProgress;

    const PRIOR_WEIGHT: f32 = 1.0;

    fn progress(&self) -> RolloutProgress {
        RolloutProgress::default()
    }

    fn take_seat(
        &mut self,
        _: &F::Game,
        state: &mut State<F>,
        seat: usize,
        _: usize,
        _: &mut Stream,
    ) {
        self.see(state, seat);
    }

    fn leaf_score(
        game: &F::Game,
        playout: &mut Playout<F::Game, Self>,
        progress: &mut RolloutProgress,
        seat: usize,
    ) -> Option<f32> {
        let (state, player) = (&playout.state, &mut playout.players[seat]);
        let turn = F::turn(game, state);
        progress.rounds += u32::from(F::begins_round(game, state));
        if progress.rounds >= F::ROLLOUT_ROUNDS || matches!(turn, Pending::Over(_)) {
            return Some(player.chance(state, seat) - progress.luck);
        }
        if turn == Pending::Chance {
            // A copy of the rollout's own luck gives the outcome that is about to come.
            let outcome = game.chance(state, &mut playout.luck.clone());
            progress.luck += player.luck(state, seat, outcome).map_or(0.0, |of| of.1);
        }
        None
    }
}

impl<F: Lookahead> Policy<F::Game> for Search<NetworkPlayer<F>> {
    fn choose(&mut self, view: View<'_, F>, legal: &Legal<F>, stream: &mut Stream) -> Choice<F> {
        let game = self.planner.game.clone();
        self.decide(&*game, view, legal, stream)
    }
}

impl<F: Lookahead> Analyst<F::Game> for NetworkPlayer<F>
where
    Legal<F>: FromIterator<Choice<F>>,
{
    type Judge = NetworkJudge<F>;

    fn judge(&self) -> NetworkJudge<F> {
        NetworkJudge::new(self)
    }

    fn begins_round(game: &F::Game, state: &State<F>) -> bool {
        F::begins_round(game, state)
    }

    /// Each seat's own estimate, scaled so that they add up to 1.
    fn chances(players: &mut [Self], _: &F::Game, state: &State<F>) -> Option<[f32; MAX_SEATS]> {
        let own: [f32; MAX_SEATS] = std::array::from_fn(|seat| {
            players.get_mut(seat).map_or(0.0, |player| player.chance(state, seat))
        });
        let sum = own.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Some(own.map(|chance| chance / sum))
    }

    fn narrowed(legal: &Legal<F>, mut test: impl FnMut(Choice<F>) -> bool) -> Legal<F> {
        legal.to_vec().into_iter().filter(|&choice| test(choice)).collect()
    }
}
