//! What a game says of one position, and how a round of a game is named.

use std::fmt;
use std::str::FromStr;

use brink_agents::analysis::RatedPlay;
use brink_kernel::Game;
use brink_position::{PositionFormat, StateOf, moves_as_text};
use brink_stats::Interval;

/// The best plays in a position.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The side that is to move.
    pub side: usize,
    /// Sentences on what it has to decide, and on what was taken to be hidden.
    pub situation: Vec<String>,
    /// The plays, best first. There is at least one.
    pub plays: Vec<RankedPlay>,
    /// The number of fits that took turns at the rollouts.
    pub fits: usize,
}

/// The choices that one side makes in a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Play {
    /// As a position file lists them.
    pub moves: Vec<String>,
    /// For people to read.
    pub words: String,
}

/// A play, and what it leads to.
#[derive(Clone, Debug)]
pub struct RankedPlay {
    /// The play.
    pub play: Play,
    /// Each side's chance of winning after it.
    pub scores: Vec<Interval>,
    /// How much less the mover scores than with the best play.
    pub loss: Interval,
}

impl Play {
    /// `choices`, which are made in turn from `state`.
    pub fn of<F: PositionFormat>(
        game: &F::Game,
        state: &StateOf<F>,
        choices: &[<F::Game as Game>::Choice],
    ) -> Play {
        Play {
            moves: moves_as_text(game, state, choices),
            words: F::play_in_words(game, state, choices),
        }
    }
}

impl RankedPlay {
    /// `rated`, which is a play in `state`.
    pub fn of<F: PositionFormat>(
        game: &F::Game,
        state: &StateOf<F>,
        rated: RatedPlay<<F::Game as Game>::Choice>,
    ) -> Self {
        RankedPlay {
            play: Play::of::<F>(game, state, &rated.choices),
            scores: rated.scores,
            loss: rated.loss,
        }
    }
}

/// A round of a game, as users write it: `3:2:us` is the US's second round of turn 3.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundName {
    /// The turn, from 1.
    pub turn: i32,
    /// The round, where 0 is the start of the turn.
    pub round: i32,
    /// The side, if it is not the first to play that round.
    pub side: Option<String>,
}

impl FromStr for RoundName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<RoundName, Self::Err> {
        let mut parts = text.split([':', '.', '/', ',', ' ']).filter(|part| !part.is_empty());
        let mut read = || {
            let turn = parts.next()?.parse().ok()?;
            let round = parts.next().map_or(Some(0), |round| round.parse().ok())?;
            Some(RoundName { turn, round, side: parts.next().map(str::to_owned) })
                .filter(|_| parts.next().is_none())
        };
        read().ok_or("expected TURN:ROUND:SIDE, like 3:2:us, or 3 for the headlines of turn 3")
    }
}

impl fmt::Display for RoundName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.turn, self.round)?;
        self.side.iter().try_for_each(|side| write!(f, ":{side}"))
    }
}
