//! The score of a two-sided game against its handicap, and the handicap that makes it fair.

use crate::bootstrap::{percentiles, resamples};
use crate::interval::Interval;
use crate::isotonic::{IsotonicFit, most_even};
use crate::record::{Bucket, Record};

/// The first side's score against a signed handicap, which is positive in that side's favour.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The lowest and the highest handicap tried.
    pub(crate) tried: (i64, i64),
    /// The number of games in the smallest arm.
    deals: u64,
    pub(crate) fit: IsotonicFit,
    /// The fit to each resample of the deals.
    pub(crate) refits: Vec<IsotonicFit>,
    /// If any games failed: `refits` as if the first side had lost all of those games, and as if it had won them all.
    extremes: Option<[Vec<IsotonicFit>; 2]>,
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
        let totals = buckets.iter().map(|arm| Bucket::total(arm)).collect();
        let refits = resamples(&buckets).map(fit).collect();
        let extreme = |points: f64| {
            let completed = buckets.iter().map(|arm| Bucket::completed(arm, points));
            resamples(&completed.collect::<Vec<_>>()).map(fit).collect()
        };
        let has_failures = arms.iter().any(|(_, record)| record.failed() > 0);
        let extremes = has_failures.then(|| [0.0, 1.0].map(extreme));
        Some(Curve { tried, deals, fit: fit(totals), refits, extremes })
    }

    pub(crate) fn has_failures(&self) -> bool {
        self.extremes.is_some()
    }

    /// The lowest and the highest fits that the failed games allow, in each resample. Turning a loss into a win never
    /// lowers a fit, so any other results of those games give a fit between the two.
    pub(crate) fn extremes(&self) -> [&[IsotonicFit]; 2] {
        match &self.extremes {
            Some([lost, won]) => [lost, won],
            None => [&self.refits, &self.refits],
        }
    }

    /// The interval of a `measure` that moves only one way as the scores rise.
    fn interval(&self, measure: impl Fn(&IsotonicFit) -> f64) -> Interval {
        let [lost, won] =
            self.extremes().map(|fits| percentiles(measure(&self.fit), fits.iter().map(&measure)));
        lost.spanning([won])
    }

    /// The handicap at which the score is ½, provided that its whole interval lies among those tried.
    pub fn fair_handicap(&self) -> Result<Interval, NoCrossing> {
        let fair = self.interval(IsotonicFit::crossing);
        if fair.low.is_finite() && fair.high.is_finite() {
            return Ok(fair);
        }
        Err(NoCrossing {
            try_below: (fair.low == f64::NEG_INFINITY).then_some(self.tried.0 - 1),
            try_above: (fair.high == f64::INFINITY).then_some(self.tried.1 + 1),
            is_outside: fair.low == fair.high,
        })
    }

    /// The best guess at the fair handicap among those tried, however few the games.
    pub fn nearest_to_fair(&self) -> f64 {
        self.fit.crossing().clamp(self.tried.0 as f64, self.tried.1 as f64)
    }

    /// The whole handicap whose score is nearest ½, with the share of resamples in which it is. There is none
    /// without a fair handicap.
    pub fn best_whole_handicap(&self) -> Option<(i64, f64)> {
        self.fair_handicap().ok()?;
        let best_by = |fit: &IsotonicFit| most_even(self.tried.0..=self.tried.1, |at| fit.near(at));
        let best = best_by(&self.fit);
        let [lost, won] = self.extremes();
        let agrees = |&(lost, won): &(&IsotonicFit, &IsotonicFit)| {
            best_by(lost) == best && best_by(won) == best
        };
        let agreeing = lost.iter().zip(won).filter(agrees).count();
        Some((best, agreeing as f64 / self.refits.len() as f64))
    }

    /// The fitted score at a whole handicap, if that lies among those tried.
    pub fn score_at(&self, handicap: i64) -> Option<Interval> {
        self.fit.at(handicap)?;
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
        let ([old_lost, old_won], [new_lost, new_won]) = (baseline.extremes(), self.extremes());
        let worth = shift(old_won, new_lost).spanning([shift(old_lost, new_won)]);
        // If the curves agree in every deal, resampling gives an interval of zero width. Yet by the rule of three (no
        // cases in n trials allows a rate of 3/n), their scores could still differ by this much.
        let unseen = 3.0 / self.deals as f64;
        let reach = (self.fit.reaches(0.5 + unseen) - self.fit.reaches(0.5 - unseen)) / 2.0;
        let (low, high) = (worth.low.min(estimate - reach), worth.high.max(estimate + reach));
        (low.is_finite() && high.is_finite()).then_some(Interval { estimate, low, high })
    }
}
