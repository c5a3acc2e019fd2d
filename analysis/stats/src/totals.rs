//! Numbers that each game has, such as its length, summed by deal so that arms can be compared.

use crate::record::Bucket;

/// Fewer buckets than a [`Record`](crate::Record) has, since totals are never resampled and each bucket has many sums.
const BUCKETS: u64 = 256;

/// One arm's sums of some numbers. Its size does not grow past the first 256 deals.
#[derive(Clone, Debug)]
pub struct Totals {
    kinds: usize,
    /// Bucket after bucket: the sum of each kind, and then the games that finished and that failed.
    sums: Vec<f64>,
    /// For each kind, the lowest and the highest value seen, widened to include 0 and 1.
    ranges: Vec<[f64; 2]>,
}

impl Totals {
    /// Empty totals of this many kinds of number.
    pub fn new(kinds: usize) -> Totals {
        Totals { kinds, sums: Vec::new(), ranges: vec![[0.0, 1.0]; kinds] }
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
        let start = (deal % BUCKETS) as usize * (self.kinds + 2);
        self.sums.resize(self.sums.len().max(start + self.kinds + 2), 0.0);
        start
    }

    pub(crate) fn range(&self, kind: usize) -> [f64; 2] {
        self.ranges[kind]
    }

    /// The mean of one kind, if there were any games.
    pub fn mean(&self, kind: usize) -> Option<f64> {
        let total = Bucket::total(&self.buckets(kind));
        (total.games > 0.0).then(|| total.points / total.games)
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
