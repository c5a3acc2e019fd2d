//! One arm's results, folded by deal into buckets that are the same in every arm.

use brink_kernel::Winner;

use crate::interval::{Interval, share_with_failures, wilson};

/// Deal N goes into bucket N % `BUCKETS`. With this many, resampling buckets is as good as resampling deals.
const BUCKETS: u64 = 1024;

/// The wins, draws and failed games of one arm. Its size does not grow past the first 1,024 deals.
#[derive(Clone, Debug)]
pub struct Record {
    sides: usize,
    /// Bucket after bucket: the wins of each side, and then the draws.
    counts: Vec<u32>,
    /// The failed games in each bucket. The list stops at the last bucket that has any.
    failed: Vec<u32>,
}

/// One side's results in the deals of one bucket.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket {
    pub(crate) points: f64,
    /// The number of games that finished. `failed` counts the others.
    pub(crate) games: f64,
    pub(crate) failed: f64,
}

impl Bucket {
    pub(crate) fn total(buckets: &[Bucket]) -> Bucket {
        Bucket {
            points: buckets.iter().map(|bucket| bucket.points).sum(),
            games: buckets.iter().map(|bucket| bucket.games).sum(),
            failed: buckets.iter().map(|bucket| bucket.failed).sum(),
        }
    }

    /// The bucket of games that all finished.
    pub(crate) fn finished(points: f64, games: f64) -> Bucket {
        Bucket { points, games, failed: 0.0 }
    }

    /// `buckets` as they would be, had every failed game finished with `points`.
    pub(crate) fn completed(buckets: &[Bucket], points: f64) -> Vec<Bucket> {
        let complete =
            |of: &Bucket| Bucket::finished(of.points + points * of.failed, of.games + of.failed);
        buckets.iter().map(complete).collect()
    }
}

impl Record {
    /// An empty record of a game with this many sides.
    pub fn new(sides: usize) -> Record {
        Record { sides, counts: Vec::new(), failed: Vec::new() }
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
        self.counts_of(deal)[place] += 1;
    }

    /// Adds a deal whose game failed.
    pub fn add_failure(&mut self, deal: u64) {
        // Make sure that the deal's bucket exists in `counts`, even if none of its games finishes.
        self.counts_of(deal);
        let bucket = (deal % BUCKETS) as usize;
        self.failed.resize(self.failed.len().max(bucket + 1), 0);
        self.failed[bucket] += 1;
    }

    /// The same record, with none of its finished games.
    #[must_use]
    pub fn failures_only(mut self) -> Record {
        self.counts.fill(0);
        self
    }

    fn counts_of(&mut self, deal: u64) -> &mut [u32] {
        let start = (deal % BUCKETS) as usize * (self.sides + 1);
        self.counts.resize(self.counts.len().max(start + self.sides + 1), 0);
        &mut self.counts[start..=start + self.sides]
    }

    /// The number of games that failed.
    pub fn failed(&self) -> u64 {
        self.failed.iter().copied().map(u64::from).sum()
    }

    /// The number of games that finished.
    pub fn games(&self) -> u64 {
        self.counts.iter().copied().map(u64::from).sum()
    }

    /// The number of games that `side` won.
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

    /// The number of drawn games.
    pub fn draws(&self) -> u64 {
        self.total(self.sides)
    }

    /// The share of games that `side` won, with a draw shared equally among the sides.
    ///
    /// ```
    /// let mut record = brink_stats::Record::new(2);
    /// (0..400).for_each(|deal| record.add(deal, brink_kernel::Winner::Side(0)));
    /// (400..1000).for_each(|deal| record.add_failure(deal));
    /// // It won every game that finished, and may have lost the other 60%.
    /// let score = record.score(0).unwrap();
    /// assert_eq!((score.estimate, (score.low * 100.0).round()), (1.0, 37.0));
    /// ```
    pub fn score(&self, side: usize) -> Option<Interval> {
        self.share(self.points_of(side)).filter(|_| side < self.sides)
    }

    /// The share of games with some property, given that `count` finished games have it. Any failed game may have it
    /// too.
    pub fn share(&self, count: f64) -> Option<Interval> {
        share_with_failures(count, self.games(), self.failed())
    }

    /// Whether the finished games give every side's score to within ± `precision`. Failed games are ignored, since
    /// playing more would not reduce the uncertainty that they cause.
    pub fn is_within(&self, precision: f64) -> bool {
        let is_narrow = |score: Interval| score.high - score.low <= 2.0 * precision;
        (0..self.sides)
            .all(|side| wilson(self.points_of(side), self.games()).is_some_and(is_narrow))
    }

    fn points_of(&self, side: usize) -> f64 {
        self.points(self.wins(side) as f64, self.draws() as f64)
    }

    fn points(&self, wins: f64, draws: f64) -> f64 {
        wins + draws / self.sides as f64
    }

    pub(crate) fn buckets(&self, side: usize) -> Vec<Bucket> {
        let bucket = |(index, counts): (usize, &[u32])| Bucket {
            points: self.points(counts[side].into(), counts[self.sides].into()),
            games: counts.iter().copied().map(f64::from).sum(),
            failed: self.failed.get(index).map_or(0.0, |&failed| failed.into()),
        };
        self.counts.chunks(self.sides + 1).enumerate().map(bucket).collect()
    }
}
