//! One game of a pilot. It can be copied at any decision, so that a rival goes on from where it would first differ.

use std::panic::{AssertUnwindSafe, catch_unwind};

use brink_kernel::{Chance, Game as _, Observer, Pending, Policy, Stream, Winner, mix};
use brink_twilight::{Choice, Rules, State};

use crate::standard::Standard;

/// A game that has not ended by now teaches nothing.
const MAX_DECISIONS: u32 = 20_000;

#[derive(Clone)]
pub(super) struct Game {
    pub(super) state: State,
    pub(super) players: [Standard; 2],
    pub(super) decisions: u32,
    luck: Chance,
    streams: [Stream; 2],
}

pub(super) enum Step {
    /// A side or chance makes this choice.
    Chose(Choice),
    /// The game is over, with this score for the US, or has been given up.
    Over(Option<f32>),
}

impl Game {
    pub(super) fn new(rules: &Rules, players: [Standard; 2], seed: u64, deal: u64) -> Game {
        let streams = [0, 1].map(|seat| Stream::new(mix(!seed) ^ (2 * deal + seat)));
        Game { state: rules.start(), players, decisions: 0, luck: Chance::new(seed, deal), streams }
    }

    /// Finds the next choice, without making it.
    pub(super) fn choose(&mut self, rules: &Rules) -> Step {
        Step::Chose(match rules.pending(&self.state) {
            _ if self.decisions == MAX_DECISIONS => return Step::Over(None),
            Pending::Seat(seat, legal) => {
                self.players[seat].played = None;
                let view = rules.view(&self.state, seat);
                self.players[seat].choose(view, &legal, &mut self.streams[seat])
            }
            Pending::Chance => rules.chance(&self.state, &mut self.luck),
            Pending::Over(outcome) => {
                return Step::Over(Some(match outcome.winner {
                    Winner::Side(side) => f32::from(1 - side),
                    Winner::Draw => 0.5,
                }));
            }
        })
    }

    pub(super) fn apply(
        &mut self,
        rules: &Rules,
        choice: Choice,
        observer: &mut impl Observer<Rules>,
    ) {
        self.state.apply(rules, choice, observer);
        self.decisions += 1;
    }

    /// Plays on to the end, and gives the US's score.
    pub(super) fn finish(&mut self, rules: &Rules) -> Option<f32> {
        loop {
            match self.choose(rules) {
                Step::Chose(choice) => self.apply(rules, choice, &mut ()),
                Step::Over(score) => return score,
            }
        }
    }
}

/// A game that fails teaches nothing, and must not end the pilot. The run that follows reports such games.
pub(super) fn unless_it_fails<T>(play: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(play)).ok().flatten()
}
