//! Ways for two players to settle who takes which side, each solved as a zero-sum game.

mod ascending;
mod field;
mod scores;
mod sealed;

use std::collections::BTreeMap;

use serde::Serialize;

use self::ascending::Replies;
pub use self::field::BestResponse;
use self::scores::{Assignment, Lottery, Scores, by_lot};
pub use self::scores::{AuctionModel, Bid};
use self::sealed::Matrix;
use crate::fits::Agreement;
use crate::interval::Interval;

/// A bid, or none: naming no side in a sealed auction, and accepting in an open one.
pub type BidChoice = Option<Bid>;

/// The rules of an auction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AuctionFormat {
    /// Glass's rule: bids are sealed, and a player may name no side.
    Glass,
    /// Sealed, and each player must name a side.
    Official,
    /// Open. The first player calls first.
    Ascending,
}

/// A solved auction. Each array of two has the first player's entry, and then the second's.
#[derive(Clone, Debug)]
pub struct Auction {
    /// The auction's rules.
    pub format: AuctionFormat,
    /// Each player's equilibrium bids, with their probabilities. In an open auction, these are the first two calls.
    pub equilibrium: [Vec<(BidChoice, f64)>; 2],
    /// The support for an equilibrium with exactly these bids.
    pub agreement: Agreement,
    /// How often the first player makes each play, over the equilibria of the fits or the resamples in `agreement`.
    pub candidates: Vec<(BidChoice, f64)>,
    /// The handicap that the equilibrium leads to, positive for the first side. `None` if that depends on chance.
    pub handicap: Option<i64>,
    /// The first side's score in the game that the equilibrium leads to.
    pub side_score: Interval,
    /// The first player's score in that game.
    pub player_score: Interval,
    /// For each player, the score lost by making each bid against the opponent's equilibrium strategy. A bid is left
    /// out if it can lead beyond the handicaps tried.
    pub costs: [Vec<(BidChoice, Interval)>; 2],
    /// The first player's score for each pair of bids, the first player's and then the second's. A pair is left out if
    /// it cannot happen, or leads beyond the handicaps tried.
    pub scores: BTreeMap<[BidChoice; 2], f64>,
}

/// A handicap fixed beforehand, with sides by lot.
#[derive(Clone, Debug)]
pub struct FixedHandicap {
    /// The whole handicap at which the sides are most nearly even, positive for the first.
    pub handicap: i64,
    /// The support for `handicap` as the most even one.
    pub agreement: Agreement,
    /// The first side's score at that handicap.
    pub side_score: Interval,
    /// The first player's score at that handicap.
    pub player_score: Interval,
    /// The first side's score at each whole handicap among those tried.
    pub side_scores: Vec<(i64, Interval)>,
}

/// A match of two games, in which each player takes each side once. It needs no handicap to be fair.
#[derive(Clone, Debug)]
pub struct TwoGames {
    /// The handicap in both games: none, or else the smallest that was tried.
    pub handicap: i64,
    /// The first side's score in a game.
    pub side_score: Interval,
    /// The first player's score in the match.
    pub player_score: Interval,
    /// The share of matches that end one game each.
    pub split: Interval,
}

/// An equilibrium for one set of scores: those of the fitted curves, or those of one sample.
struct Solution {
    plays: [Vec<(BidChoice, f64)>; 2],
    outcome: Lottery,
}

impl Solution {
    fn support(&self) -> impl Iterator<Item = (usize, BidChoice)> {
        (0..2).flat_map(|player| self.plays[player].iter().map(move |&(play, _)| (player, play)))
    }
}

impl AuctionModel {
    /// Solves an auction. `None` if its equilibrium leads to a handicap outside the range tried, which may even be 0.
    pub fn auction(&self, format: AuctionFormat) -> Option<Auction> {
        let bids = self.bids();
        let mut plays: Vec<BidChoice> = bids.iter().copied().map(Some).collect();
        plays.extend((format != AuctionFormat::Official).then_some(None));
        if format == AuctionFormat::Ascending {
            let replies = Replies::new(self, &self.overall);
            let solve = |scores: &Scores| Replies::new(self, scores).solve(&bids, scores);
            let outcome =
                |[opening, reply]: [BidChoice; 2]| Some(vec![(1.0, replies.end(opening?, reply)?)]);
            // The second player hears the opening, and so answers any deviation with its best reply to that bid.
            let deviation = |player: usize, play: BidChoice, best: &Solution| match player {
                0 => Some(vec![(1.0, replies.to(play?, 0).1)]),
                _ => outcome([best.plays[0][0].0, play]),
            };
            return self.solve_with_intervals(format, &plays, solve, outcome, deviation);
        }
        let matrix = Matrix::new(plays);
        self.solve_with_intervals(
            format,
            &matrix.plays,
            |scores| matrix.solve(scores),
            |[first, second]| Some(sealed::outcome(first, second)),
            |player, play, best| Some(sealed::against(player, play, &best.plays[1 - player])),
        )
    }

    fn solve_with_intervals(
        &self,
        format: AuctionFormat,
        plays: &[BidChoice],
        solve: impl Fn(&Scores) -> Solution,
        outcome: impl Fn([BidChoice; 2]) -> Option<Lottery>,
        deviation: impl Fn(usize, BidChoice, &Solution) -> Option<Lottery>,
    ) -> Option<Auction> {
        let best = solve(&self.overall);
        let handicaps = || best.outcome.iter().map(|(_, seating)| seating.handicap);
        // The sides are even within the handicaps tried, so a bid beyond them could never pay.
        if !self.covers(&best.outcome) {
            return None;
        }
        let mut candidates = BTreeMap::new();
        for solution in self.panel().iter().map(|sample| solve(&sample.finished)) {
            for &(play, chance) in &solution.plays[0] {
                *candidates.entry(play).or_insert(0.0) += chance / self.panel().len() as f64;
            }
        }
        let cost = |player: usize, play: BidChoice| {
            let lottery = deviation(player, play, &best).filter(|lottery| self.covers(lottery))?;
            let loss = |of: &Scores| {
                [1.0, -1.0][player] * (of.player(&best.outcome) - of.player(&lottery))
            };
            Some((play, self.interval(loss)))
        };
        let score = |pair: [BidChoice; 2]| {
            Some((
                pair,
                self.overall.player(&outcome(pair).filter(|lottery| self.covers(lottery))?),
            ))
        };
        let pairs =
            plays.iter().flat_map(|&first| plays.iter().map(move |&second| [first, second]));
        Some(Auction {
            format,
            agreement: self.agreement(|scores| solve(scores).support().eq(best.support())),
            candidates: candidates.into_iter().collect(),
            handicap: handicaps().min().filter(|&least| handicaps().all(|paid| paid == least)),
            side_score: self.interval(|scores| scores.side(&best.outcome)),
            player_score: self.interval(|scores| scores.player(&best.outcome)),
            costs: [0, 1]
                .map(|player| plays.iter().filter_map(|&play| cost(player, play)).collect()),
            scores: pairs.filter_map(score).collect(),
            equilibrium: best.plays,
        })
    }

    /// The most even fixed handicap, for players who draw their sides by lot.
    pub fn fixed(&self) -> FixedHandicap {
        let handicaps = || self.tried.0..=self.tried.1;
        let best_by = |scores: &Scores| {
            crate::isotonic::most_even(handicaps(), |at| scores.side(&by_lot(at)))
        };
        let side_score = |at: i64| self.interval(|scores| scores.side(&by_lot(at)));
        let handicap = best_by(&self.overall);
        FixedHandicap {
            handicap,
            agreement: self.agreement(|scores| best_by(scores) == handicap),
            side_score: side_score(handicap),
            player_score: self.interval(|scores| scores.player(&by_lot(handicap))),
            side_scores: handicaps().map(|at| (at, side_score(at))).collect(),
        }
    }

    /// The outcome of a match of two games, where this share of games are `draws`.
    pub fn two_games(&self, draws: f64) -> TwoGames {
        let handicap = 0.clamp(self.tried.0, self.tried.1);
        let split = |scores: &Scores| {
            let [one, other] =
                [0, 1].map(|first| scores.of_first_player(Assignment { first, handicap }));
            let wins = |score: f64| (score - draws / 2.0).max(0.0);
            wins(one) * wins(1.0 - other) + wins(1.0 - one) * wins(other)
        };
        TwoGames {
            handicap,
            side_score: self.interval(|scores| scores.side(&by_lot(handicap))),
            player_score: self.interval(|scores| scores.player(&by_lot(handicap))),
            split: self.interval(split).map(|share| share.clamp(0.0, 1.0)),
        }
    }
}
