//! Numbers that each game has, such as its length, summed by deal so that arms can be compared.

use crate::bucket::Bucket;
use crate::fits::with_fits;
use crate::interval::Interval;
use crate::rotation::Rotation;

/// Fewer buckets than a [`Record`](crate::Record) has, since totals are never resampled and each bucket has many sums.
const BUCKETS: usize = crate::BUCKETS as usize / 4;

/// One arm's sums of some numbers. Its size does not grow past the first 240 deals.
#[derive(Clone, Debug)]
pub struct Totals {
    kinds: usize,
    pub(crate) rotation: Rotation,
    /// Bucket after bucket: the sum of each kind, and then the games that finished and that failed.
    sums: Vec<f64>,
    /// For each kind, the lowest and the highest value seen, widened to include 0 and 1.
    ranges: Vec<[f64; 2]>,
}

impl Totals {
    /// Empty totals of this many kinds of number, for an arm with this `rotation`.
    pub fn new(kinds: usize, rotation: Rotation) -> Totals {
        Totals { kinds, rotation, sums: Vec::new(), ranges: vec![[0.0, 1.0]; kinds] }
    }

    /// Adds one finished game. `value(kind)` gives its number of each kind.
    pub fn add(&mut self, deal: u64, value: impl Fn(usize) -> f64) {
        let start = self.start_of(deal);
        for (kind, [least, most]) in self.ranges.iter_mut().enumerate() {
            let value = value(kind);
            self.sums[start + kind] += value;
            (*least, *most) = (least.min(value), most.max(value));
        }
        self.sums[start + self.kinds] += 1.0;
    }

    /// Adds a deal whose game failed.
    pub fn add_failure(&mut self, deal: u64) {
        let start = self.start_of(deal);
        self.sums[start + self.kinds + 1] += 1.0;
    }

    fn start_of(&mut self, deal: u64) -> usize {
        let start = self.rotation.group_of(deal, BUCKETS) * (self.kinds + 2);
        self.sums.resize(self.sums.len().max(start + self.kinds + 2), 0.0);
        start
    }

    pub(crate) fn range(&self, kind: usize) -> [f64; 2] {
        self.ranges[kind]
    }

    /// The mean of one kind, if there were any games.
    pub fn mean(&self, kind: usize) -> Option<f64> {
        Bucket::total(&self.buckets(kind)).mean()
    }

    /// An interval for the mean of one kind that covers only chance, widened to cover the fits or the packs too.
    pub fn widened(&self, kind: usize, by_chance: Interval) -> Interval {
        with_fits(
            by_chance,
            &Bucket::means_without_each(&self.buckets(kind), self.rotation.count()),
            self.rotation,
        )
    }

    pub(crate) fn buckets(&self, kind: usize) -> Vec<Bucket> {
        let bucket = |sums: &[f64]| Bucket {
            points: sums[kind],
            games: sums[self.kinds],
            failed: sums[self.kinds + 1],
        };
        self.sums.chunks(self.kinds + 2).map(bucket).collect()
    }
}
