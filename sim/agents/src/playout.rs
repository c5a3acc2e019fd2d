//! A game that is played one decision at a time, for training and for search.

use arrayvec::ArrayVec;
use brink_kernel::{Chance, Game, MAX_SEATS, Observer, Pending, Policy, Stream, Winner, mix};

/// A game is abandoned after this many decisions.
const MAX_DECISIONS: u32 = 20_000;

/// A game in progress, with its players and its luck. A clone goes on with the same cards and dice.
pub struct Playout<G: Game, P> {
    /// The true state.
    pub state: G::State,
    /// One player a seat.
    pub players: ArrayVec<P, MAX_SEATS>,
    /// The players' own random streams: one a seat, or one that they all share.
    pub streams: ArrayVec<Stream, MAX_SEATS>,
    /// The cards and the dice.
    pub luck: Chance,
    /// The choices made so far, by seats and by chance.
    pub decisions: u32,
}

/// What comes next in a [`Playout`].
pub enum Next<C> {
    /// A seat or chance makes this choice.
    Choice(C),
    /// The game has ended, or has been given up and has no winner.
    Over(Option<Winner>),
}

impl<G: Game, P: Policy<G>> Playout<G, P> {
    /// The start of deal number `deal` under `seed`, with the `player` for each seat.
    pub fn new(game: &G, player: impl FnMut(usize) -> P, seed: u64, deal: u64) -> Self {
        let seats = game.seats() as u64;
        Playout {
            state: game.start(),
            players: (0..game.seats()).map(player).collect(),
            streams: (0..seats).map(|at| Stream::new(mix(!seed) ^ (seats * deal + at))).collect(),
            luck: Chance::new(seed, deal),
            decisions: 0,
        }
    }

    /// Finds the next choice, without making it.
    #[inline]
    pub fn choose(&mut self, game: &G) -> Next<G::Choice> {
        Next::Choice(match game.pending(&self.state) {
            _ if self.decisions == MAX_DECISIONS => return Next::Over(None),
            Pending::Seat(seat, legal) => {
                let stream = seat.min(self.streams.len() - 1);
                let view = game.view(&self.state, seat);
                self.players[seat].choose(view, &legal, &mut self.streams[stream])
            }
            Pending::Chance => game.chance(&self.state, &mut self.luck),
            Pending::Over(outcome) => return Next::Over(Some(outcome.winner)),
        })
    }

    /// Makes a choice.
    #[inline]
    pub fn apply(&mut self, game: &G, choice: G::Choice, observer: &mut impl Observer<G>) {
        game.apply(&mut self.state, choice, observer);
        self.decisions += 1;
    }

    /// Plays on to the end.
    pub fn finish(&mut self, game: &G) -> Option<Winner> {
        loop {
            match self.choose(game) {
                Next::Choice(choice) => self.apply(game, choice, &mut ()),
                Next::Over(winner) => return winner,
            }
        }
    }
}

impl<G: Game, P: Clone> Clone for Playout<G, P> {
    fn clone(&self) -> Self {
        let (players, streams) = (self.players.clone(), self.streams.clone());
        Playout { players, streams, luck: self.luck.clone(), ..*self }
    }
}
