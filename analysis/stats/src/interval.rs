//! Estimates with their uncertainty, and what may be concluded from them.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The chance that an interval misses the truth.
pub(crate) const ALPHA: f64 = 0.05;

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The best single value.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What an interval says of a difference in one side's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The difference is above zero, and may be large enough to matter.
    Helps,
    /// The difference is below zero, and may be large enough to matter.
    Hurts,
    /// The difference is too small to matter.
    NoEffect,
    /// The difference may be zero, but may also be large enough to matter.
    TooFewGames,
    /// Both arms played exactly the same games, so the change never acted. [`Interval::verdict`] never returns this.
    Inert,
}

impl Interval {
    /// An interval, widened if need be to hold its estimate.
    pub(crate) fn around(estimate: f64, low: f64, high: f64) -> Interval {
        Interval { estimate, low: low.min(estimate), high: high.max(estimate) }
    }

    /// The interval of a function of the value, which must never fall as the value rises.
    #[must_use]
    pub fn map(self, function: impl Fn(f64) -> f64) -> Interval {
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(function);
        Interval { estimate, low, high }
    }

    /// The interval of the value with its sign changed.
    #[must_use]
    pub fn negated(self) -> Interval {
        Interval { estimate: -self.estimate, low: -self.high, high: -self.low }
    }

    /// Half its width.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether the value is surely not zero.
    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// The same estimate, with an interval that holds `others` too.
    #[must_use]
    pub fn spanning(self, others: impl IntoIterator<Item = Interval>) -> Interval {
        others.into_iter().fold(self, |all, other| Interval {
            low: all.low.min(other.low),
            high: all.high.max(other.high),
            ..all
        })
    }

    /// Judges the difference from `reference`, where one within `margin` does not matter.
    pub fn verdict(self, reference: f64, margin: f64) -> Verdict {
        let (low, high) = (self.low - reference, self.high - reference);
        if -margin <= low && high <= margin {
            Verdict::NoEffect
        } else if low > 0.0 {
            Verdict::Helps
        } else if high < 0.0 {
            Verdict::Hurts
        } else {
            Verdict::TooFewGames
        }
    }

    /// Whether this surely differs from the independent estimate `other`, among this many such `comparisons`.
    ///
    /// ```
    /// # use brink_stats::Interval;
    /// let at = |estimate: f64| Interval { estimate, low: estimate - 1.96, high: estimate + 1.96 };
    /// // They are 2.5 standard errors apart. One comparison needs 1.96, and each of ten needs 2.81.
    /// let (one, other) = (at(2.5 * 2f64.sqrt()), at(0.0));
    /// assert!(one.differs_from(other, 1) && !one.differs_from(other, 10));
    /// ```
    pub fn differs_from(self, other: Interval, comparisons: usize) -> bool {
        self.is_below(other, comparisons) || other.is_below(self, comparisons)
    }

    fn is_below(self, other: Interval, comparisons: usize) -> bool {
        let reach = (self.high - self.estimate).hypot(other.estimate - other.low);
        let allowance = critical_value(ALPHA / comparisons.max(1) as f64) / critical_value(ALPHA);
        other.estimate - self.estimate > reach * allowance
    }

    /// Roughly how many games would guarantee a verdict, given that `games` gave this interval. That takes an interval
    /// no wider than `margin`, which cannot reach both below zero and beyond the margin.
    pub fn games_to_decide(self, games: u64, margin: f64) -> u64 {
        (games as f64 * ((self.high - self.low) / margin).powi(2)).ceil() as u64
    }
}

/// The number of standard errors outside which a normal estimate falls with chance `risk`.
pub(crate) fn critical_value(risk: f64) -> f64 {
    Normal::standard().inverse_cdf(1.0 - risk / 2.0)
}

/// The same, where the standard error is itself estimated, with this many degrees of `freedom`.
pub(crate) fn students_t(risk: f64, freedom: f64) -> f64 {
    // Beyond a thousand degrees of freedom the quantile no longer changes in its third digit.
    let spread = StudentsT::new(0.0, 1.0, freedom.min(1e3));
    spread.map_or(f64::INFINITY, |spread| spread.inverse_cdf(1.0 - risk / 2.0))
}

/// Wilson's interval for a rate, if there were any trials. A success may be a fraction.
///
/// ```
/// let rate = brink_stats::wilson(0.0, 10).unwrap();
/// assert_eq!((rate.low, (rate.high * 100.0).round()), (0.0, 28.0));
/// ```
pub fn wilson(successes: f64, trials: u64) -> Option<Interval> {
    (trials > 0).then(|| wilson_of(successes / trials as f64, trials as f64))
}

/// Wilson's interval for a `rate` in `n` trials, which need not be a whole number.
pub(crate) fn wilson_of(rate: f64, n: f64) -> Interval {
    let z = critical_value(ALPHA);
    let centre = (rate * n + z * z / 2.0) / (n + z * z);
    let reach = z * (n * rate * (1.0 - rate) + z * z / 4.0).sqrt() / (n + z * z);
    Interval::around(rate, (centre - reach).max(0.0), (centre + reach).min(1.0))
}

/// The share of games with some property, which `count` of the `finished` ones have, and any `failed` one may have.
pub(crate) fn share_with_failures(count: f64, finished: u64, failed: u64) -> Option<Interval> {
    let with = |more: u64| wilson(count + more as f64, finished + failed);
    Some(wilson(count, finished)?.spanning([with(0)?, with(failed)?]))
}

/// Student's t interval for a mean, from a histogram: `counts[n]` is how often the value was n. `None` unless at least
/// two different values occurred.
pub fn mean(counts: &[u64]) -> Option<Interval> {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts.iter().enumerate().map(|(value, &count)| term(value as f64) * count as f64).sum()
    };
    if counts.iter().filter(|&&count| count > 0).count() < 2 {
        return None;
    }
    let n = sum(&|_| 1.0);
    let mean = sum(&|value| value) / n;
    let variance = sum(&|value| (value - mean).powi(2)) / (n - 1.0);
    Some(student(n, mean, variance))
}

/// As [`mean`], from the number of values, their sum and the sum of their squares.
pub fn mean_of_sums(count: u64, sum: f64, squares: f64) -> Option<Interval> {
    let n = count as f64;
    let variance = (squares - sum * sum / n) / (n - 1.0);
    (count > 1 && variance > 0.0).then(|| student(n, sum / n, variance))
}

fn student(n: f64, mean: f64, variance: f64) -> Interval {
    let reach = students_t(ALPHA, n - 1.0) * (variance / n).sqrt();
    Interval::around(mean, mean - reach, mean + reach)
}
