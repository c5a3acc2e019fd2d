//! The paired bootstrap: each resample draws the same deals in every arm.

use brink_kernel::Stream;

use crate::bucket::Bucket;
use crate::interval::{ALPHA, Interval};

const RESAMPLES: usize = 2000;
const SEED: u64 = 1;

/// Each arm's total in each of many resamples of its buckets.
///
/// The draws depend only on the number of buckets, so separate calls about the same deals are paired.
pub(crate) fn resamples(arms: &[Vec<Bucket>]) -> impl Iterator<Item = Vec<Bucket>> {
    let buckets = arms.iter().map(Vec::len).max().unwrap_or(0);
    let mut stream = Stream::new(SEED);
    (0..RESAMPLES).map(move |_| {
        // Two made-up deals join the draw, one won in every arm and one lost. Without them a few
        // games that all went one way would resample to certainty.
        let mut times = vec![0.0; buckets + 2];
        for _ in 0..buckets + 2 {
            times[stream.below(buckets + 2)] += 1.0;
        }
        let (won, lost) = (times[buckets], times[buckets + 1]);
        let total = |arm: &Vec<Bucket>| {
            let mut total = Bucket::finished(won, won + lost);
            for (bucket, times) in arm.iter().zip(&times) {
                total.points += times * bucket.points;
                total.games += times * bucket.games;
            }
            total
        };
        arms.iter().map(total).collect()
    })
}

/// The interval that holds the middle 95% of an estimate's resampled `values`. A NaN could lie anywhere, so it counts
/// as the lowest value for the lower end, and as the highest for the upper end.
pub(crate) fn percentiles(estimate: f64, values: impl Iterator<Item = f64>) -> Interval {
    let values: Vec<f64> = values.collect();
    let tail = (values.len() as f64 * ALPHA / 2.0) as usize;
    let end = |sign: f64| {
        let signed = |&value: &f64| if value.is_nan() { f64::NEG_INFINITY } else { sign * value };
        let mut values: Vec<f64> = values.iter().map(signed).collect();
        sign * *values.select_nth_unstable_by(tail, f64::total_cmp).1
    };
    Interval::around(estimate, end(1.0), end(-1.0))
}
