//! Isotonic regression: the curve of score against handicap that never falls, and best fits the observed scores.

use std::ops::RangeInclusive;

use crate::bucket::Bucket;

/// The first side's fitted score at each handicap tried, joined by straight lines.
#[derive(Clone, Debug)]
pub(crate) struct IsotonicFit(Vec<(f64, f64)>);

impl IsotonicFit {
    /// The pool-adjacent-violators algorithm. `results` must be sorted by handicap.
    pub(crate) fn new(results: &[(i64, Bucket)]) -> IsotonicFit {
        let score = |pool: Bucket| pool.points / pool.games;
        let mut pools: Vec<(Bucket, usize)> = Vec::new();
        for &(_, mut pool) in results {
            let mut width = 1;
            while let Some((last, last_width)) = pools.pop_if(|last| score(last.0) > score(pool)) {
                pool = Bucket::total(&[pool, last]);
                width += last_width;
            }
            pools.push((pool, width));
        }
        let scores =
            pools.iter().flat_map(|&(pool, width)| std::iter::repeat_n(score(pool), width));
        IsotonicFit(results.iter().map(|&(handicap, _)| handicap as f64).zip(scores).collect())
    }

    /// The score at `handicap`, if that lies among the handicaps tried.
    pub(crate) fn at(&self, handicap: i64) -> Option<f64> {
        let x = handicap as f64;
        let segment = self.0.windows(2).find(|ends| ends[0].0 <= x && x <= ends[1].0)?;
        let ((x0, y0), (x1, y1)) = (segment[0], segment[1]);
        Some(y0 + (y1 - y0) * (x - x0) / (x1 - x0))
    }

    /// The score at `handicap`, or else at the nearest handicap tried. With no games it is ½.
    pub(crate) fn near(&self, handicap: i64) -> f64 {
        let is_below = self.0.first().is_some_and(|&(lowest, _)| (handicap as f64) < lowest);
        let nearest = if is_below { self.0.first() } else { self.0.last() };
        self.at(handicap).or(nearest.map(|&(_, score)| score)).unwrap_or(0.5)
    }

    /// The handicap at which the score is ½.
    pub(crate) fn crossing(&self) -> f64 {
        self.reaches(0.5)
    }

    /// The handicap at which the score is `level`, or the middle of a stretch where it is. It is
    /// infinite, in the direction in which to look, unless there are scores on both sides of `level`.
    pub(crate) fn reaches(&self, level: f64) -> f64 {
        let Some(below) = self.0.iter().rposition(|&(_, score)| score < level) else {
            return f64::NEG_INFINITY;
        };
        let Some(above) = self.0.iter().position(|&(_, score)| score > level) else {
            return f64::INFINITY;
        };
        let from = |left: usize| {
            let ((x0, y0), (x1, y1)) = (self.0[left], self.0[left + 1]);
            x0 + (x1 - x0) * (level - y0) / (y1 - y0)
        };
        from(below).midpoint(from(above - 1))
    }
}

/// The one of `handicaps` whose `score` is nearest ½. Where the fit is level, it is the one nearest the crossing.
pub(crate) fn most_even(handicaps: RangeInclusive<i64>, score: impl Fn(i64) -> f64) -> i64 {
    let (lowest, highest) = handicaps.clone().into_inner();
    let above = handicaps.into_iter().find(|&at| score(at) >= 0.5).unwrap_or(highest);
    let below = (above - 1).max(lowest);
    if 0.5 - score(below) < score(above) - 0.5 { below } else { above }
}
