//! For a sweep of numbers, the value at which the game is even.

use brink_dataset::SweepStep;
use brink_stats::{Breakdown, Curve, Interval};

use super::{Counts, Findings, are_twins};

/// A straight line is a poor guess at the scores between two values, if those skip numbers and their scores are further
/// apart than this.
const WIDEST_STEP: f64 = 0.3;

/// One sweep, with one seating and one handicap.
pub(crate) struct FairValue<'a> {
    pub(crate) sweep: &'a SweepStep,
    /// Each value with its arm, from the lowest.
    pub(crate) arms: Vec<(i64, &'a Counts<'a>)>,
    /// The value at which the game is even, if that surely lies among those tried.
    pub(crate) fair: Option<Interval>,
    /// The values on either side of that, if they are too far apart to say where it lies between them.
    pub(crate) gap: Option<[i64; 2]>,
    pub(crate) by_fit: Breakdown,
    /// Whether the score rises and falls as the value rises, so that no one value can be given.
    pub(crate) is_erratic: bool,
}

/// Each sweep that has two numbers or more, in a game of two sides whose components are not invented.
pub(super) fn all<'a>(findings: &Findings<'a>) -> Vec<FairValue<'a>> {
    let mut sweeps: Vec<(&SweepStep, Vec<(i64, &Counts)>)> = Vec::new();
    let arms = findings.series.iter().flat_map(|series| series.arms.iter().copied());
    for counts in arms.filter(|_| findings.sides() == 2 && !findings.is_invented()) {
        let Some(step @ SweepStep { number: Some(number), .. }) = &counts.arm.sweep else {
            continue;
        };
        let mut known = sweeps.iter_mut();
        match known
            .find(|(sweep, arms)| sweep.name == step.name && are_twins(arms[0].1.arm, counts.arm))
        {
            Some((_, arms)) => arms.push((*number, counts)),
            None => sweeps.push((step, vec![(*number, counts)])),
        }
    }
    sweeps
        .into_iter()
        .filter(|(_, arms)| arms.len() > 1)
        .map(|(sweep, arms)| solve(sweep, arms))
        .collect()
}

fn solve<'a>(sweep: &'a SweepStep, mut arms: Vec<(i64, &'a Counts<'a>)>) -> FairValue<'a> {
    arms.sort_by_key(|&(value, _)| value);
    let scores = Vec::from_iter(arms.iter().map(|(_, arm)| arm.score(0)));
    // A curve never falls, so a value that hurts the first side is turned round.
    let sign = if scores[scores.len() - 1].estimate < scores[0].estimate { -1 } else { 1 };
    let (below, above) = (|of: &Interval| of.high < 0.5, |of: &Interval| of.low > 0.5);
    let turns_back = |(at, one): (usize, &Interval)| {
        let mut later = scores[at..].iter();
        if sign > 0 { above(one) && later.any(below) } else { below(one) && later.any(above) }
    };
    let is_erratic = scores.iter().enumerate().any(turns_back);
    let points =
        Vec::from_iter(arms.iter().map(|(value, arm)| (value.saturating_mul(sign), &arm.record)));
    let curve = Curve::new(&points).filter(|_| !is_erratic);
    let fair = curve.as_ref().and_then(|curve| curve.fair_handicap().ok());
    let tried = arms[0].0 as f64..=arms[arms.len() - 1].0 as f64;
    let fair = fair.map(|fair| if sign < 0 { fair.negated() } else { fair });
    let fair = fair.filter(|fair| tried.contains(&fair.low) && tried.contains(&fair.high));
    let gap = fair.and_then(|fair| gap_around(&arms, fair.estimate));
    let over_gap = |fair: Interval| {
        gap.map_or(fair, |[below, above]| Interval {
            low: fair.low.min(below as f64),
            high: fair.high.max(above as f64),
            ..fair
        })
    };
    let mut by_fit = curve.as_ref().map(Curve::fair_handicap_by_fit).unwrap_or_default();
    by_fit.values.iter_mut().flatten().for_each(|value| *value *= sign as f64);
    FairValue { fair: fair.map(over_gap), gap, by_fit, sweep, arms, is_erratic }
}

fn gap_around(arms: &[(i64, &Counts)], fair: f64) -> Option<[i64; 2]> {
    let (below, lower) = arms.iter().rfind(|(value, _)| *value as f64 <= fair)?;
    let (above, upper) = arms.iter().find(|(value, _)| *value as f64 >= fair)?;
    let step = (upper.score(0).estimate - lower.score(0).estimate).abs();
    (above.abs_diff(*below) > 2 && step > WIDEST_STEP).then_some([*below, *above])
}
