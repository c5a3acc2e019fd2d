//! The score of a two-sided game against its handicap, and the handicap that makes it fair.

use crate::bootstrap::{percentiles, resamples};
use crate::bucket::Bucket;
use crate::fits::{Agreement, FitSpread};
use crate::interval::{ALPHA, Interval};
use crate::isotonic::{IsotonicFit, most_even};
use crate::record::Record;
use crate::rotation::{Breakdown, Rotation};

/// The first side's score against a signed handicap, which is positive in that side's favour. Any other whole
/// number that helps that side can stand for the handicap.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The lowest and the highest handicap tried.
    pub(crate) tried: (i64, i64),
    /// The number of games in the smallest arm.
    deals: u64,
    pub(crate) overall: IsotonicFit,
    /// The curve of each resample of the deals.
    pub(crate) resampled: Refits,
    /// The curve of each of the player's fits on its own, and that of all the others.
    pub(crate) own: Refits,
    pub(crate) without_each: Vec<IsotonicFit>,
}

/// The curve of each of several samples of the games.
#[derive(Clone, Debug)]
pub(crate) struct Refits {
    pub(crate) finished: Vec<IsotonicFit>,
    /// If any games failed: the same as if the first side had lost all of those games, and as if it had won them all.
    extremes: Option<[Vec<IsotonicFit>; 2]>,
}

impl Refits {
    /// `refit` gives the curves of the samples of some arms' buckets.
    fn new(arms: &[Vec<Bucket>], refit: impl Fn(&[Vec<Bucket>]) -> Vec<IsotonicFit>) -> Refits {
        let extreme =
            |points| refit(&Vec::from_iter(arms.iter().map(|arm| Bucket::completed(arm, points))));
        let has_failures = Bucket::total(arms.iter().flatten()).failed > 0.0;
        Refits { finished: refit(arms), extremes: has_failures.then(|| [0.0, 1.0].map(extreme)) }
    }

    pub(crate) fn has_failures(&self) -> bool {
        self.extremes.is_some()
    }

    /// The lowest and the highest curves that the failed games allow, in each sample. Turning a loss into a win never
    /// lowers a curve, so any other results of those games give one between the two.
    pub(crate) fn extremes(&self) -> [&[IsotonicFit]; 2] {
        match &self.extremes {
            Some([lost, won]) => [lost, won],
            None => [&self.finished, &self.finished],
        }
    }
}

/// Why a curve gives no fair handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoCrossing {
    /// A handicap to add to the study, if the fair one may be below all those tried.
    pub try_below: Option<i64>,
    /// A handicap to add to the study, if the fair one may be above all those tried.
    pub try_above: Option<i64>,
    /// Whether the fair handicap is surely outside the range tried. If not, more games may be enough to find it.
    pub is_outside: bool,
}

impl Curve {
    /// Fits the records of arms that differ only in their handicap. There is no curve without games.
    pub fn new(arms: &[(i64, &Record)]) -> Option<Curve> {
        let mut arms: Vec<_> = arms.iter().filter(|(_, record)| record.games() > 0).collect();
        arms.sort_by_key(|(handicap, _)| handicap);
        let tried = (arms.first()?.0, arms.last()?.0);
        let deals = arms.iter().map(|(_, record)| record.games()).min()?;
        let buckets: Vec<_> = arms.iter().map(|(_, record)| record.buckets(0)).collect();

        let fit = |totals: Vec<Bucket>| {
            let results = arms.iter().map(|(handicap, _)| *handicap).zip(totals);
            IsotonicFit::new(&results.filter(|(_, total)| total.games > 0.0).collect::<Vec<_>>())
        };
        let fits = arms.iter().map(|(_, record)| record.rotation().count()).max()?;
        let each = |arms: &[Vec<Bucket>], total: fn(&[Bucket], usize, usize) -> Bucket| {
            let totals = |at| arms.iter().map(|arm| total(arm, at, fits)).collect();
            (0..fits).map(totals).map(fit).collect()
        };
        Some(Curve {
            tried,
            deals,
            overall: fit(buckets.iter().map(Bucket::total).collect()),
            resampled: Refits::new(&buckets, |arms| resamples(arms).map(fit).collect()),
            own: Refits::new(&buckets, |arms| each(arms, Bucket::of_fit)),
            without_each: each(&buckets, Bucket::without_fit),
        })
    }

    /// The number of the player's fits.
    pub(crate) fn fits(&self) -> usize {
        self.without_each.len()
    }

    /// The curve without one of the player's fits. Where it has no such fit, that is the whole curve.
    pub(crate) fn without(&self, fit: usize) -> &IsotonicFit {
        self.without_each.get(fit).unwrap_or(&self.overall)
    }

    /// The interval of a `measure` that moves only one way as the scores rise. An end is infinite if the measure may be.
    fn interval(&self, measure: impl Fn(&IsotonicFit) -> f64) -> Interval {
        let within =
            |refits: &[_]| percentiles(measure(&self.overall), refits.iter().map(&measure));
        let [lost, won] = self.resampled.extremes().map(within);
        let without_each = Vec::from_iter(self.without_each.iter().map(&measure));
        widened(lost.spanning([won]), within(&self.resampled.finished), &without_each)
    }

    /// The handicap at which the score is ½, provided that it surely lies among those tried.
    pub fn fair_handicap(&self) -> Result<Interval, NoCrossing> {
        let fair = self.interval(IsotonicFit::crossing);
        if fair.low.is_finite() && fair.high.is_finite() {
            return Ok(fair);
        }
        let edge = if fair.high < 0.0 { self.tried.0 } else { self.tried.1 };
        let may_be_even = |at| self.score_at(at).is_some_and(|of| of.low < 0.5 && 0.5 < of.high);
        Err(NoCrossing {
            try_below: (fair.low == f64::NEG_INFINITY).then_some(self.tried.0 - 1),
            try_above: (fair.high == f64::INFINITY).then_some(self.tried.1 + 1),
            is_outside: fair.low == fair.high && !may_be_even(edge),
        })
    }

    /// The fair handicap in each fit's own games, where that lies among those tried.
    pub fn fair_handicap_by_fit(&self) -> Breakdown {
        let crossings = self.own.finished.iter().map(IsotonicFit::crossing);
        let values = crossings.map(|crossing| crossing.is_finite().then_some(crossing)).collect();
        Breakdown { by: Rotation::Fits(self.fits()), values }
    }

    /// The best guess at the fair handicap among those tried, however few the games.
    pub fn nearest_to_fair(&self) -> f64 {
        self.overall.crossing().clamp(self.tried.0 as f64, self.tried.1 as f64)
    }

    /// The whole handicap whose score is nearest ½, with the support for it. There is none without a fair
    /// handicap.
    pub fn best_whole_handicap(&self) -> Option<(i64, Agreement)> {
        self.fair_handicap().ok()?;
        let best_by = |fit: &IsotonicFit| most_even(self.tried.0..=self.tried.1, |at| fit.near(at));
        let best = best_by(&self.overall);
        let is_of_fits = self.fits() > 1;
        let [lost, won] = if is_of_fits { &self.own } else { &self.resampled }.extremes();
        let agrees = |&(lost, won): &(&IsotonicFit, &IsotonicFit)| {
            best_by(lost) == best && best_by(won) == best
        };
        let agreeing = lost.iter().zip(won).filter(agrees).count();
        Some((best, Agreement { agreeing, out_of: lost.len(), is_of_fits }))
    }

    /// The fitted score at a whole handicap, if that lies among those tried.
    pub fn score_at(&self, handicap: i64) -> Option<Interval> {
        self.overall.at(handicap)?;
        let score = self.interval(|fit| fit.at(handicap).unwrap_or(f64::NAN));
        Some(score.map(|value| value.clamp(0.0, 1.0)))
    }

    /// How much less of a handicap the first side needs under this curve's rules than under `baseline`'s. Both must
    /// have played the same deals.
    pub fn worth_against(&self, baseline: &Curve) -> Option<Interval> {
        let estimate =
            baseline.fair_handicap().ok()?.estimate - self.fair_handicap().ok()?.estimate;
        let shift = |old: &[IsotonicFit], new: &[IsotonicFit]| {
            let shifts = old.iter().zip(new).map(|(old, new)| old.crossing() - new.crossing());
            percentiles(estimate, shifts)
        };
        let (old, new) = (&baseline.resampled, &self.resampled);
        let ([old_lost, old_won], [new_lost, new_won]) = (old.extremes(), new.extremes());
        let worth = shift(old_won, new_lost).spanning([shift(old_lost, new_won)]);
        // If the curves agree in every deal, resampling gives an interval of zero width. Yet by the rule of three (no
        // cases in n trials allows a rate of 3/n), their scores could still differ by this much.
        let unseen = 3.0 / self.deals as f64;
        let reach = (self.overall.reaches(0.5 + unseen) - self.overall.reaches(0.5 - unseen)) / 2.0;
        let (low, high) = (worth.low.min(estimate - reach), worth.high.max(estimate + reach));
        let without = |fit| baseline.without(fit).crossing() - self.without(fit).crossing();
        let without_each = Vec::from_iter((0..self.fits().max(baseline.fits())).map(without));
        let finished = shift(&old.finished, &new.finished);
        let worth = widened(Interval { estimate, low, high }, finished, &without_each);
        (worth.low.is_finite() && worth.high.is_finite()).then_some(worth)
    }
}

/// `interval`, widened for the spread of its figure `without_each` fit. `finished` is its part that is due to chance.
fn widened(interval: Interval, finished: Interval, without_each: &[f64]) -> Interval {
    let point = |value: f64| match value.is_nan() {
        true => Interval { low: f64::NEG_INFINITY, high: f64::INFINITY, ..interval },
        false => Interval { estimate: value, low: value, high: value },
    };
    let spanning = interval.spanning(without_each.iter().copied().map(point));
    if !spanning.half_width().is_finite() {
        return spanning;
    }
    FitSpread::new(finished, without_each, Rotation::Fits(without_each.len()))
        .widen(interval, ALPHA)
}
