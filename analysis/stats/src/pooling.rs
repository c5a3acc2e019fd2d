//! What many figures of one kind, such as the worth of every card, say together of how far the fits differ.
//!
//! Five fits measure one figure's spread very roughly. Among a hundred figures, some spreads come out far too small, which
//! yields false findings, and some far too large. So each borrows degrees of freedom from the rest, as in the moderated t of
//! Smyth (2004), "Linear models and empirical Bayes methods for assessing differential expression in microarray
//! experiments".

use statrs::function::gamma::digamma;

/// The most degrees of freedom that a figure may borrow.
const MOST_BORROWED: usize = 30;

/// The spread between fits that is usual in a set of figures. The default says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct PooledSpread {
    /// The mean ratio of a figure's whole variance to its variance by chance.
    pub(crate) ratio: f64,
    /// The degrees of freedom that this is worth. The more alike the figures' ratios, the more.
    pub(crate) freedom: f64,
}

impl PooledSpread {
    /// Pools `ratios` that each have this many degrees of `freedom`.
    pub(crate) fn of_ratios(ratios: &[f64], freedom: f64) -> PooledSpread {
        let ratios = Vec::from_iter(ratios.iter().filter(|ratio| ratio.is_normal()));
        let (count, logs) = (ratios.len() as f64, || ratios.iter().map(|ratio| ratio.ln()));
        let mean = logs().sum::<f64>() / count;
        let variance = logs().map(|log| (log - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let most = MOST_BORROWED.min(ratios.len().saturating_sub(1));
        let explains = |&borrowed: &f64| {
            borrowed == 1.0 || variance_of_log(freedom) + variance_of_log(borrowed) >= variance
        };
        // Smyth takes a geometric mean. That yields false findings where a few figures have far more spread than the rest.
        let ratio = ratios.iter().copied().sum::<f64>() / count;
        let borrowed = (1..=most).rev().map(|borrowed| borrowed as f64).find(explains);
        borrowed.map_or(PooledSpread::default(), |freedom| PooledSpread { ratio, freedom })
    }
}

/// The variance of the logarithm of a chi-squared variable, which is the slope of the digamma function.
fn variance_of_log(freedom: f64) -> f64 {
    const STEP: f64 = 1e-4;
    (digamma(freedom / 2.0 + STEP) - digamma(freedom / 2.0 - STEP)) / (2.0 * STEP)
}
