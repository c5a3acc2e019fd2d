//! For a sweep of numbers, the value at which the game is even.

use brink_dataset::SweepStep;
use brink_stats::{Breakdown, Curve, Interval};

use super::{Counts, Findings, are_twins};

/// One sweep, with one seating and one handicap.
pub(crate) struct FairValue<'a> {
    pub(crate) sweep: &'a SweepStep,
    /// Each value with its arm, from the lowest.
    pub(crate) arms: Vec<(i64, &'a Counts<'a>)>,
    /// The value at which the game is even, if that surely lies among those tried.
    pub(crate) fair: Option<Interval>,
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
    let mut by_fit = curve.as_ref().map(Curve::fair_handicap_by_fit).unwrap_or_default();
    by_fit.values.iter_mut().flatten().for_each(|value| *value *= sign as f64);
    FairValue {
        fair: fair.map(|fair| if sign < 0 { fair.negated() } else { fair }),
        by_fit,
        sweep,
        arms,
        is_erratic,
    }
}
