//! Playing a position on for some rounds, and scoring the result with its luck taken out.

use std::ops::Range;

use arrayvec::ArrayVec;
use brink_kernel::{Chance, Choices, Game, Judge, MAX_SEATS, Pending, Stream, Winner, mix};
use rayon::prelude::*;

use super::{Analyst, Position};
use crate::{Next, Playout};

/// What each side scores in one rollout.
pub(super) type Scores = [f32; MAX_SEATS];

/// A seat that no game has, for rollouts in which no seat is the searcher.
const NOBODY: usize = MAX_SEATS;

/// A kind of rollout.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// The rounds that may begin before the network scores it.
    pub(super) rounds: u32,
    /// Keeps its luck apart from that of the other kinds.
    pub(super) seed: u64,
}

pub(super) struct RolloutRunner<'a, G: Game, P> {
    position: &'a Position<'a, G, P>,
    /// The seat from whose view the hidden cards are drawn afresh, if any, and the side that it plays for.
    viewer: Option<usize>,
    pub(super) side: usize,
    /// For each fit, a player in each seat.
    players: Vec<ArrayVec<P, MAX_SEATS>>,
}

impl<'a, G: Game<State: Send + Sync, Choice: Send + Sync>, P: Analyst<G>> RolloutRunner<'a, G, P> {
    pub(super) fn new(position: &'a Position<'a, G, P>, viewer: Option<usize>) -> Self {
        let Position { game, fits, states, .. } = *position;
        // A player that has seen the position once has little to catch up on in each rollout.
        let seated = |fit: &P, seat: usize| {
            let (mut player, mut state) = (fit.clone(), states[0]);
            player.take_seat(game, &mut state, seat, NOBODY, &mut Stream::new(0));
            player
        };
        let players = fits
            .iter()
            .map(|fit| (0..game.seats()).map(|seat| seated(fit, seat)).collect())
            .collect();
        let side = viewer.unwrap_or(0);
        RolloutRunner { position, viewer, side, players }
    }

    /// For each of `plays`, its scores in the rollouts with these `numbers`. The plays meet the same hands and dice.
    pub(super) fn run(
        &self,
        plays: &[&[G::Choice]],
        horizon: Horizon,
        numbers: Range<usize>,
    ) -> Vec<Vec<Scores>> {
        let of_all = |number: usize| {
            let (start, key) = self.start(horizon, number);
            Vec::from_iter(
                plays.iter().map(|play| self.roll_out(start.clone(), key, play, horizon.rounds)),
            )
        };
        let by_number: Vec<Vec<Scores>> = numbers.into_par_iter().map(of_all).collect();
        (0..plays.len()).map(|play| by_number.iter().map(|of| of[play]).collect()).collect()
    }

    /// The start of the rollouts with this `number`, and the key of their luck.
    fn start(&self, horizon: Horizon, number: usize) -> (Playout<G, P>, u64) {
        let Position { game, fits, states, seed } = *self.position;
        let key = mix(mix(mix(seed) ^ horizon.seed) ^ number as u64);
        let (mut players, stream) =
            (self.players[number % fits.len()].clone(), &mut Stream::new(key));
        let mut state = states[number / fits.len() % states.len()];
        if let Some(viewer) = self.viewer {
            let known = state;
            state = players[viewer].determinize(game, game.view(&known, viewer), stream);
            for (seat, player) in players.iter_mut().enumerate() {
                player.take_seat(game, &mut state, seat, viewer, stream);
            }
        }
        let streams = (0..game.seats()).map(|_| Stream::new(stream.word())).collect();
        (
            Playout { state, players, streams, luck: Chance::new(key, 0), decisions: 0 },
            stream.word(),
        )
    }

    /// Where a choice of `play` is not legal with these hidden cards, the player takes over from there.
    fn roll_out(
        &self,
        mut playout: Playout<G, P>,
        key: u64,
        play: &[G::Choice],
        mut rounds: u32,
    ) -> Scores {
        let (game, mut judge, mut play) = (self.position.game, playout.players[0].judge(), play);
        judge.begin(Stream::new(key));
        let scores = loop {
            let is_legal = |&choice: &G::Choice| matches!(game.pending(&playout.state), Pending::Seat(seat, legal) if Some(seat) == self.viewer && legal.contains(choice));
            let planned = play.first().copied().filter(is_legal);
            play = if planned.is_some() { &play[1..] } else { &[] };
            if planned.is_none() && P::begins_round(game, &playout.state) {
                if rounds == 0
                    && let Some(chances) = P::chances(&mut playout.players, game, &playout.state)
                {
                    break chances;
                }
                rounds = rounds.saturating_sub(1);
            }
            match planned.map_or_else(|| playout.choose(game), Next::Choice) {
                Next::Choice(choice) => {
                    judge.hear(game, &playout.state, choice);
                    playout.apply(game, choice, &mut ());
                }
                Next::Over(Some(Winner::Side(winner))) => {
                    break std::array::from_fn(|side| f32::from(side == usize::from(winner)));
                }
                Next::Over(_) => break [1.0 / game.seats() as f32; MAX_SEATS],
            }
        };
        let luck = judge.terms().unwrap_or_default();
        std::array::from_fn(|side| scores[side] - luck.dice[side] - luck.cards[side])
    }
}
