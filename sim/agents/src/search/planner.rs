//! What search needs of a player: the plays worth trying, and how a rollout of one is scored.

use brink_kernel::{Game, Observer, Policy, Stream};

use super::Pruning;
use crate::Playout;

/// A player that can list candidate whole plays. A play may take several choices, like a card and its targets.
pub trait Planner<G: Game>: Policy<G> {
    /// One whole play. The simplest is a single choice.
    type Play: Copy;

    /// The choice to make without searching: the only legal one, or the next step of a play that is under way.
    fn planned(&mut self, view: G::View<'_>, legal: &G::Choices) -> Option<G::Choice>;

    /// Offers each play that is worth a search, with an estimate of its log-odds. With none, there is no search.
    fn candidates(
        &mut self,
        game: &G,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
        offer: impl FnMut(Self::Play, i32),
    );

    /// Gives the first choice of `play`, and remembers the rest.
    fn commit(&mut self, play: &Self::Play, view: G::View<'_>, legal: &G::Choices) -> G::Choice;
}

/// A planner whose copies can play every seat of a rollout.
#[expect(unused_variables, reason = "the names document methods that have plain defaults")]
pub trait Rollouts<G: Game>: Planner<G> {
    /// What is kept during one rollout, to know where it ends.
    type Progress: Observer<G>;

    /// The planner's estimate of a play counts for this many rollouts of it.
    const PRIOR_WEIGHT: f32 = 3.0;

    /// Which plays the search gives up on.
    const PRUNING: Pruning = Pruning::CAUTIOUS;

    /// The progress of a rollout that has yet to begin.
    fn progress(&self) -> Self::Progress;

    /// A state to start rollouts from. A player that can infer something of what is hidden does so here.
    fn determinize(&self, game: &G, view: G::View<'_>, stream: &mut Stream) -> G::State {
        game.determinize(view, stream)
    }

    /// Prepares this clone of the searching player, whose seat is `searcher`, to play `seat` from `state`. In any other
    /// seat it must forget what the searcher has seen and planned. It may replace a sealed move that the
    /// determinization made at random for that seat. The clone is reused for each determinization.
    fn take_seat(
        &mut self,
        game: &G,
        state: &mut G::State,
        seat: usize,
        searcher: usize,
        stream: &mut Stream,
    ) {
    }

    /// Called after every choice of a rollout. Returns the score that `seat` can expect, or `None` to play on.
    fn leaf_score(
        game: &G,
        playout: &mut Playout<G, Self>,
        progress: &mut Self::Progress,
        seat: usize,
    ) -> Option<f32>;
}
