//! The sealed auction. Each player names a side and a number. Where both name the same side, the higher
//! number takes it, a coin settles a tie, and the other player gets that number as a handicap. Otherwise
//! there is no handicap.

use std::cmp::Ordering;

use super::scores::{Bid, Lottery, Scores, by_lot};
use super::{BidChoice, Solution};
use crate::zero_sum;

/// What follows when the first player makes one play and the second another.
pub(super) fn outcome(first: BidChoice, second: BidChoice) -> Lottery {
    let for_nothing =
        |bid: Bid, player: usize| vec![(1.0, Bid { amount: 0, ..bid }.won_by(player))];
    match (first, second) {
        (None, None) => by_lot(0),
        (None, Some(bid)) => for_nothing(bid, 1),
        (Some(one), Some(other)) if one.side == other.side => match one.amount.cmp(&other.amount) {
            Ordering::Greater => vec![(1.0, one.won_by(0))],
            Ordering::Less => vec![(1.0, other.won_by(1))],
            Ordering::Equal => vec![(0.5, one.won_by(0)), (0.5, other.won_by(1))],
        },
        (Some(bid), _) => for_nothing(bid, 0),
    }
}

/// What follows from `play` by `player`, against a mix of plays by the other.
pub(super) fn against(player: usize, play: BidChoice, mix: &[(BidChoice, f64)]) -> Lottery {
    let each = |&(other, share): &(BidChoice, f64)| {
        let lottery = if player == 0 { outcome(play, other) } else { outcome(other, play) };
        lottery.into_iter().map(move |(chance, seating)| (share * chance, seating))
    };
    mix.iter().flat_map(each).collect()
}

/// Every play against every other.
pub(super) struct Matrix {
    pub(super) plays: Vec<BidChoice>,
    pub(super) outcomes: Vec<Vec<Lottery>>,
}

impl Matrix {
    pub(super) fn new(plays: Vec<BidChoice>) -> Matrix {
        let row = |&first: &BidChoice| plays.iter().map(|&second| outcome(first, second)).collect();
        Matrix { outcomes: plays.iter().map(row).collect(), plays }
    }

    pub(super) fn solve(&self, scores: &Scores) -> Solution {
        let row = |row: &Vec<Lottery>| row.iter().map(|lottery| scores.player(lottery)).collect();
        let payoffs: Vec<Vec<f64>> = self.outcomes.iter().map(row).collect();
        let plays: [Vec<_>; 2] = zero_sum::solve(&payoffs).map(|chances| {
            self.plays.iter().copied().zip(chances).filter(|&(_, chance)| chance > 0.0).collect()
        });
        let each = |&(play, share): &(BidChoice, f64)| {
            let lottery = against(0, play, &plays[1]).into_iter();
            lottery.map(move |(chance, seating)| (share * chance, seating))
        };
        Solution { outcome: plays[0].iter().flat_map(each).collect(), plays }
    }
}
