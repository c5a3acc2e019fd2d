//! Rolling plays out, each in the same determinization and with the same dice.

use arrayvec::ArrayVec;
use brink_kernel::{Chance, Choices, Game, MAX_SEATS, Observer, Pending, Stream};

use super::Rollouts;
use crate::{Next, Playout};

/// A rollout is given up after this many decisions, so that no house rule can make it endless.
const MAX_DECISIONS: usize = 2_000;

pub(super) struct Sampler<'a, G: Game, P> {
    game: &'a G,
    planner: &'a P,
    /// The determinization, and the players that are seated in it.
    state: G::State,
    players: ArrayVec<P, MAX_SEATS>,
    searcher: usize,
    /// The seed of its dice, and of its players' noise.
    key: u64,
    /// Players can be large, so this is made once and overwritten for each rollout.
    playout: Playout<G, P>,
}

impl<'a, G: Game, P: Rollouts<G>> Sampler<'a, G, P> {
    /// A sampler in which copies of `planner` take every seat. It must [`draw`](Self::draw) before it can score.
    pub(super) fn new(game: &'a G, planner: &'a P) -> Self {
        let playout = Playout::new(game, |_| planner.clone(), 0, 0);
        let (state, players) = (playout.state, playout.players.clone());
        Sampler { game, planner, state, players, searcher: 0, key: 0, playout }
    }

    /// Draws another determinization of `view`. `None` if no seat is to move in it.
    pub(super) fn draw(&mut self, view: G::View<'_>, stream: &mut Stream) -> Option<()> {
        let game = self.game;
        (self.state, self.key) = (self.planner.determinize(game, view, stream), stream.word());
        let Pending::Seat(searcher, _) = game.pending(&self.state) else { return None };
        self.searcher = searcher;
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.take_seat(game, &mut self.state, seat, searcher, stream);
        }
        Some(())
    }

    /// What the searcher scores in a rollout of `play`. `None` if the play is not legal, or the rollout is given up.
    pub(super) fn score(
        &mut self,
        play: &P::Play,
        view: G::View<'_>,
        legal: &G::Choices,
    ) -> Option<f32> {
        let Sampler { game, state, searcher, key, ref mut playout, ref players, .. } = *self;
        playout.players.clone_from(players);
        playout.streams = (0..game.seats()).map(|seat| Stream::new(key ^ seat as u64)).collect();
        (playout.state, playout.luck, playout.decisions) = (state, Chance::new(key, 0), 0);
        let first = playout.players[searcher].commit(play, view, legal);
        let mut choice = legal.contains(first).then_some(first)?;
        let mut progress = playout.players[searcher].progress();
        for _ in 0..MAX_DECISIONS {
            progress.chose(game, &playout.state, None, choice);
            playout.apply(game, choice, &mut progress);
            if let Some(score) = P::leaf_score(game, playout, &mut progress, searcher) {
                return Some(score);
            }
            let Next::Choice(next) = playout.choose(game) else { break };
            choice = next;
        }
        None
    }
}
