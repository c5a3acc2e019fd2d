//! Folding a folder's games into counts by arm, in memory that does not grow with their number.

use std::collections::BTreeMap;

use brink_dataset::{Arm, Results, StoredGame};
use brink_kernel::{Description, Winner};
use brink_stats::{Interval, Record, wilson};

use crate::Error;

/// Numbers of games: the wins of each side, and then the draws.
pub(crate) type ByWinner = Vec<u64>;

/// The counts of one arm.
pub(crate) struct Tally<'a> {
    pub(crate) arm: &'a Arm,
    /// The index of the side that has the handicap.
    pub(crate) handicap_side: Option<usize>,
    pub(crate) record: Record,
    /// By the index of the ending.
    pub(crate) endings: Vec<ByWinner>,
    /// By the last turn played.
    pub(crate) turns: Vec<ByWinner>,
    /// By the index of the ending and the last turn together.
    pub(crate) last_turns: BTreeMap<(usize, usize), u64>,
    pub(crate) failed: u64,
    /// The deal of the first game that failed, and why it did.
    pub(crate) first_failure: Option<(u64, String)>,
}

pub(super) fn all(results: &Results) -> Result<Vec<Tally<'_>>, Error> {
    let game = &results.run().game;
    let mut tallies: Vec<_> = results.run().arms.iter().map(|arm| Tally::new(arm, game)).collect();
    results.for_each_game(|stored| tallies[stored.arm].add(stored, game.sides.len()))?;
    match tallies.iter().find(|tally| tally.record.games() + tally.failed > tally.arm.games) {
        Some(doubled) => Err(Error::Doubled(doubled.arm.arm.clone())),
        None => Ok(tallies),
    }
}

impl<'a> Tally<'a> {
    fn new(arm: &'a Arm, game: &Description) -> Tally<'a> {
        let has_handicap = |id: &String| Some(id) == arm.handicap_side.as_ref();
        Tally {
            arm,
            handicap_side: game.sides.iter().position(|side| has_handicap(&side.id)),
            record: Record::new(game.sides.len()),
            endings: vec![vec![0; game.sides.len() + 1]; game.endings.len()],
            turns: Vec::new(),
            last_turns: BTreeMap::new(),
            failed: 0,
            first_failure: None,
        }
    }

    fn add(&mut self, stored: StoredGame, sides: usize) {
        let outcome = match stored.result {
            Ok(row) => row.outcome,
            Err(cause) => {
                self.failed += 1;
                self.first_failure.get_or_insert((stored.deal, cause));
                return;
            }
        };
        let winner = match outcome.winner {
            Winner::Side(side) => usize::from(side),
            Winner::Draw => sides,
        };
        let turn = usize::from(outcome.end_turn);
        if self.turns.len() <= turn {
            self.turns.resize(turn + 1, vec![0; sides + 1]);
        }
        self.turns[turn][winner] += 1;
        self.endings[usize::from(outcome.ending)][winner] += 1;
        *self.last_turns.entry((outcome.ending.into(), turn)).or_default() += 1;
        self.record.add(stored.deal, outcome.winner);
    }

    /// The handicap as seen by `side`: positive if it is that side's, and negative if another's.
    pub(crate) fn handicap_for(&self, side: usize) -> i64 {
        let amount = i64::from(self.arm.handicap);
        if self.handicap_side == Some(side) { amount } else { -amount }
    }

    /// The score of `side` in an arm of a [`Series`](super::Series), all of which have games.
    pub(crate) fn score(&self, side: usize) -> Interval {
        self.record.score(side).expect("the arm has games")
    }

    /// The share of the arm's games that these make up.
    pub(crate) fn share(&self, games: &ByWinner) -> Option<Interval> {
        wilson(games.iter().sum::<u64>() as f64, self.record.games())
    }

    /// The mean of the last turn played, if that varied.
    pub(crate) fn mean_turn(&self) -> Option<Interval> {
        let counts: Vec<u64> = self.turns.iter().map(|games| games.iter().sum()).collect();
        let Interval { estimate, low, high } = brink_stats::mean(&counts)?;
        Some(Interval { estimate, low: low.max(0.0), high })
    }

    /// The first turn by whose end half the games were over.
    pub(crate) fn median_turn(&self) -> Option<u64> {
        let (games, mut over) = (self.record.games(), 0);
        let reaches_half = |ended: &ByWinner| {
            over += ended.iter().sum::<u64>();
            2 * over >= games
        };
        self.turns.iter().position(reaches_half).map(|turn| turn as u64)
    }
}
