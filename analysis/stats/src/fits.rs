//! What the differences between a player's fits add to the uncertainty of a figure.
//!
//! The fits are trained by one recipe from different seeds, and take turns to play the deals. A figure is worked out
//! again without each fit in turn (the jackknife). Whatever spread of those values chance does not explain is put down
//! to the fits, and widens the interval by Student's t, since a few fits measure it only roughly. Packs that take turns
//! are treated in the same way.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::interval::{ALPHA, Interval, critical_value, mean_of_sums, students_t};
use crate::pooling::PooledSpread;
use crate::rotation::Rotation;

/// The share of the variance by chance that is taken out of the spread. Taking it all would leave intervals too narrow
/// where chance and the fits matter about equally: they would cover 93%. With this share they cover from 94% to 97%.
const EXPLAINED: f64 = 0.75;

/// The same for packs, where an error in the spread counts for much more.
const EXPLAINED_OF_PACKS: f64 = 0.5;

/// The fits are said to disagree if chance alone would spread them so widely less often than this.
const DISAGREEMENT: f64 = 0.01;

/// How much one figure varies between the fits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FitSpread {
    fits: usize,
    /// The figure's variance by the jackknife, which holds both chance and the differences between fits.
    variance: f64,
    /// Its variance by chance alone.
    by_chance: f64,
    /// The degrees of freedom that it has from other figures.
    borrowed: f64,
    rotation: Rotation,
}

impl FitSpread {
    /// `by_chance` is the figure's interval for chance alone, and `without_each` its value without each fit in turn.
    pub(crate) fn new(by_chance: Interval, without_each: &[f64], rotation: Rotation) -> FitSpread {
        let by_chance = (by_chance.half_width() / critical_value(ALPHA)).powi(2);
        let fits = without_each.len();
        FitSpread { fits, variance: jackknife(without_each), by_chance, borrowed: 0.0, rotation }
    }

    /// Pools `spreads`, leaving out those of packs and those that have fewer fits than the most.
    pub(crate) fn pool(spreads: &[FitSpread]) -> PooledSpread {
        let fits = spreads.iter().map(|of| of.fits).max().unwrap_or(0);
        let alike = spreads
            .iter()
            .filter(|of| fits > 1 && of.rotation == Rotation::Fits(of.fits) && of.fits == fits);
        let ratios = Vec::from_iter(alike.map(|of| of.variance / of.by_chance));
        PooledSpread::of_ratios(&ratios, fits as f64 - 1.0)
    }

    /// This spread, known better for being one of those `pooled`. It is never made smaller, since the fits may really
    /// differ on a few figures far more than on the rest.
    pub(crate) fn among(self, pooled: PooledSpread) -> FitSpread {
        if self.fits < 2 {
            return self;
        }
        let weight = pooled.freedom / (pooled.freedom + self.fits as f64 - 1.0);
        let moderated = self.variance + weight * (pooled.ratio * self.by_chance - self.variance);
        FitSpread { variance: self.variance.max(moderated), borrowed: pooled.freedom, ..self }
    }

    /// `interval`, which covers chance with this `risk` of missing, widened to cover the fits too.
    pub(crate) fn widen(self, interval: Interval, risk: f64) -> Interval {
        let excess = match self.rotation {
            Rotation::Fits(_) => self.variance - EXPLAINED * self.by_chance,
            // One more pack varies N times as much as the mean of N does, and that mean is in doubt too.
            Rotation::Packs(_) => {
                (self.variance - EXPLAINED_OF_PACKS * self.by_chance) * (self.fits + 1) as f64
            }
        };
        if self.fits < 2 || excess <= 0.0 {
            return interval;
        }
        let reach = students_t(risk, self.fits as f64 - 1.0 + self.borrowed) * excess.sqrt();
        let Interval { estimate, low, high } = interval;
        let (below, above) = ((estimate - low).hypot(reach), (high - estimate).hypot(reach));
        Interval { estimate, low: estimate - below, high: estimate + above }
    }

    /// Whether the fits surely differ on the figure, so that more games would not settle it.
    pub(crate) fn is_disagreement(self) -> bool {
        let freedom = self.fits as f64 - 1.0;
        ChiSquared::new(freedom)
            .is_ok_and(|spread| spread.sf(freedom * self.variance / self.by_chance) < DISAGREEMENT)
    }
}

/// The variance of a figure, from its value without each of some groups in turn. It is 0 for fewer than two.
pub(crate) fn jackknife(without_each: &[f64]) -> f64 {
    let groups = without_each.len().max(1) as f64;
    let mean = without_each.iter().sum::<f64>() / groups;
    without_each.iter().map(|value| (value - mean).powi(2)).sum::<f64>() * (groups - 1.0) / groups
}

/// `by_chance`, widened for the spread of its figure `without_each` fit.
pub(crate) fn with_fits(by_chance: Interval, without_each: &[f64], rotation: Rotation) -> Interval {
    FitSpread::new(by_chance, without_each, rotation).widen(by_chance, ALPHA)
}

/// The mean of some independent `values`, of which number N came from fit N mod `fits`. There must be at least one.
///
/// ```
/// // Each fit is certain of its own value, so the interval is Student's for five values with a deviation of 1.58.
/// let values = Vec::from_iter((0..50_000).map(|at| f32::from(at as u16 % 5)));
/// let mean = brink_stats::mean_over_fits(&values, 5);
/// assert!(mean.estimate == 2.0 && (mean.half_width() - 2.776 * 1.581 / 5f64.sqrt()).abs() < 0.01);
/// ```
pub fn mean_over_fits(values: &[f32], fits: usize) -> Interval {
    let values = || values.iter().map(|&value| f64::from(value));
    let (count, sum) = (values().len() as f64, values().sum::<f64>());
    let (estimate, squares) = (sum / count, values().map(|value| value * value).sum());
    let exact = Interval { estimate, low: estimate, high: estimate };
    let without = |fit: usize| {
        let own = || values().skip(fit).step_by(fits);
        (sum - own().sum::<f64>()) / (count - own().len() as f64)
    };
    let without_each = Vec::from_iter((0..fits).map(without).filter(|mean| mean.is_finite()));
    with_fits(
        mean_of_sums(count as u64, sum, squares).unwrap_or(exact),
        &without_each,
        Rotation::Fits(fits),
    )
}

/// How far an interval reaches after endless games, if this many `fits` have a standard deviation of `spread`. `None`
/// for fewer than two.
///
/// ```
/// // Student's t for four degrees of freedom is 2.776.
/// let reach = brink_stats::reach_between_fits(0.01, 5).unwrap();
/// assert!((reach - 2.776 * 0.01 / 5f64.sqrt()).abs() < 1e-5);
/// ```
pub fn reach_between_fits(spread: f64, fits: u32) -> Option<f64> {
    let fits = f64::from(fits);
    (fits > 1.0).then(|| students_t(ALPHA, fits - 1.0) * spread / fits.sqrt())
}

/// How much support a choice has, such as that of the most even handicap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agreement {
    /// The number that make the same choice.
    pub agreeing: usize,
    /// The number that were asked.
    pub out_of: usize,
    /// Whether those are the player's fits, each on its own games. If not, they are resamples of the deals, and
    /// cover chance alone.
    pub is_of_fits: bool,
}

impl Agreement {
    /// The share that agree.
    pub fn share(self) -> f64 {
        self.agreeing as f64 / self.out_of as f64
    }

    /// Whether there is little doubt: nine in ten agree, which of five fits means all.
    pub fn is_sure(self) -> bool {
        self.share() >= 0.9
    }
}
