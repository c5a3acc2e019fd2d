//! Numbers that each game has, such as its length, summed by deal so that arms can be compared.

use crate::record::Bucket;

/// Fewer than a [`Record`](crate::Record) has, since these are never resampled and an arm has many.
const BUCKETS: u64 = 256;

/// One arm's sums of some numbers. Its size does not grow past the first 256 deals.
#[derive(Clone, Debug)]
pub struct Totals {
    kinds: usize,
    /// Bucket after bucket: the sum of each kind, and then the games.
    sums: Vec<f64>,
}

impl Totals {
    /// Empty totals of this many kinds of number.
    pub fn new(kinds: usize) -> Totals {
        Totals { kinds, sums: Vec::new() }
    }

    /// Adds one deal, of whose numbers `value` gives each kind.
    pub fn add(&mut self, deal: u64, value: impl Fn(usize) -> f64) {
        let start = (deal % BUCKETS) as usize * (self.kinds + 1);
        self.sums.resize(self.sums.len().max(start + self.kinds + 1), 0.0);
        (0..self.kinds).for_each(|kind| self.sums[start + kind] += value(kind));
        self.sums[start + self.kinds] += 1.0;
    }

    /// The mean of one kind, if there were any games.
    pub fn mean(&self, kind: usize) -> Option<f64> {
        let total = Bucket::total(&self.buckets(kind));
        (total.games > 0.0).then(|| total.points / total.games)
    }

    pub(crate) fn buckets(&self, kind: usize) -> Vec<Bucket> {
        let bucket = |sums: &[f64]| Bucket { points: sums[kind], games: sums[self.kinds] };
        self.sums.chunks(self.kinds + 1).map(bucket).collect()
    }
}
