//! One arm's results, folded by deal into buckets that are the same in every arm.

use brink_kernel::Winner;

use crate::interval::{Interval, wilson};

/// Enough for resampling buckets to be as good as resampling deals.
const BUCKETS: u64 = 1024;

/// The wins and draws of one arm. Its size does not grow past the first 1,024 deals.
#[derive(Clone, Debug)]
pub struct Record {
    sides: usize,
    /// Bucket after bucket: the wins of each side, and then the draws.
    counts: Vec<u32>,
}

/// One side's results in the deals of one bucket.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket {
    pub(crate) points: f64,
    pub(crate) games: f64,
}

impl Bucket {
    pub(crate) fn total(buckets: &[Bucket]) -> Bucket {
        Bucket {
            points: buckets.iter().map(|bucket| bucket.points).sum(),
            games: buckets.iter().map(|bucket| bucket.games).sum(),
        }
    }
}

impl Record {
    /// An empty record of a game with this many sides.
    pub fn new(sides: usize) -> Record {
        Record { sides, counts: Vec::new() }
    }

    /// Adds the result of one deal.
    ///
    /// # Panics
    /// If the winner is not one of the sides.
    pub fn add(&mut self, deal: u64, winner: Winner) {
        let place = match winner {
            Winner::Side(side) if usize::from(side) < self.sides => usize::from(side),
            Winner::Side(side) => panic!("there is no side {side}"),
            Winner::Draw => self.sides,
        };
        let start = (deal % BUCKETS) as usize * (self.sides + 1);
        self.counts.resize(self.counts.len().max(start + self.sides + 1), 0);
        self.counts[start + place] += 1;
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.counts.iter().copied().map(u64::from).sum()
    }

    /// The number that `side` won.
    pub fn wins(&self, side: usize) -> u64 {
        if side < self.sides { self.total(side) } else { 0 }
    }

    /// The number of sides that can win.
    pub fn sides(&self) -> usize {
        self.sides
    }

    fn total(&self, place: usize) -> u64 {
        self.counts.chunks(self.sides + 1).map(|bucket| u64::from(bucket[place])).sum()
    }

    /// The number drawn.
    pub fn draws(&self) -> u64 {
        self.total(self.sides)
    }

    /// The share of games that `side` won, with a draw shared equally among the sides.
    pub fn score(&self, side: usize) -> Option<Interval> {
        wilson(self.points(self.wins(side) as f64, self.draws() as f64), self.games())
            .filter(|_| side < self.sides)
    }

    /// Whether no side's interval is wider than `precision` each way.
    pub fn is_within(&self, precision: f64) -> bool {
        let is_narrow = |score: Interval| score.high - score.low <= 2.0 * precision;
        (0..self.sides).all(|side| self.score(side).is_some_and(is_narrow))
    }

    fn points(&self, wins: f64, draws: f64) -> f64 {
        wins + draws / self.sides as f64
    }

    pub(crate) fn buckets(&self, side: usize) -> Vec<Bucket> {
        let bucket = |counts: &[u32]| Bucket {
            points: self.points(counts[side].into(), counts[self.sides].into()),
            games: counts.iter().copied().map(f64::from).sum(),
        };
        self.counts.chunks(self.sides + 1).map(bucket).collect()
    }
}
