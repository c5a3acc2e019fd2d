//! Running sums for the regression of a game's result on its luck.

use std::ops::AddAssign;

/// Results and luck are rounded to multiples of 1 / `GRAIN`. Their sums are then exact, so the order of the games cannot
/// change a figure.
const GRAIN: f64 = 4096.0;

pub(crate) fn rounded(value: f64) -> f64 {
    (value * GRAIN).round() / GRAIN
}

/// Sums over games of one side's result, its luck, and their products.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments([f64; 6]);

/// The variances of a result and of its luck, and their covariance. Those of several sides can be added.
#[derive(Clone, Copy, Default)]
pub(crate) struct Covariance {
    pub(crate) result: f64,
    pub(crate) luck: f64,
    pub(crate) shared: f64,
}

impl Moments {
    /// Those of a single game.
    pub(crate) fn of(result: f64, luck: f64) -> Moments {
        let (result, luck) = (rounded(result), rounded(luck));
        Moments([1.0, result, luck, result * result, luck * luck, result * luck])
    }

    pub(crate) fn games(self) -> f64 {
        self.0[0]
    }

    pub(crate) fn covariance(self) -> Covariance {
        let [_, result, luck, results, lucks, both] = self.0.map(|sum| sum / self.games().max(1.0));
        let shared = both - result * luck;
        Covariance { result: results - result * result, luck: lucks - luck * luck, shared }
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Moments) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }
}

impl Covariance {
    /// The sum over the `sides`.
    pub(crate) fn pooled(sides: impl IntoIterator<Item = Moments>) -> Covariance {
        let each = sides.into_iter().map(Moments::covariance);
        each.fold(Covariance::default(), |sum, of| Covariance {
            result: sum.result + of.result,
            luck: sum.luck + of.luck,
            shared: sum.shared + of.shared,
        })
    }

    /// The multiple of the luck that leaves the least variance when it is taken out of the result. It is never below 0.
    pub(crate) fn slope(self) -> f64 {
        if self.luck > 0.0 { (self.shared / self.luck).max(0.0) } else { 0.0 }
    }

    /// The share of the result's variance that goes when `slope` times the luck is taken out.
    pub(crate) fn explained(self, slope: f64) -> f64 {
        let removed = 2.0 * slope * self.shared - slope * slope * self.luck;
        if self.result > 0.0 { removed / self.result } else { 0.0 }
    }
}
