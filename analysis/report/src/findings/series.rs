//! Arms that differ only in their handicap, and what follows from them together.

use std::collections::HashMap;

use brink_dataset::{Arm, Run};
use brink_stats::{Agreement, Breakdown, Curve, Interval, NoCrossing};

use super::Counts;

/// Across a wider gap between the handicaps tried, a straight line is too rough to pick a whole number by.
const WIDEST_GAP: i64 = 2;

/// One variant and one seating, at every handicap that has games.
#[derive(Clone)]
pub(crate) struct Series<'a> {
    /// The series' first arm, which gives the variant and the players of all its arms.
    pub(crate) first: &'a Arm,
    pub(crate) is_baseline: bool,
    /// Whether its components are invented. It then has no curve, and so no fair handicap and no bids.
    pub(crate) is_invented: bool,
    /// The counts of each arm. There is at least one.
    pub(crate) arms: Vec<&'a Counts<'a>>,
    /// The arm nearest the fair handicap or, with no curve, the one with the smallest handicap.
    pub(crate) most_even: &'a Counts<'a>,
    /// The fair handicap, positive for the first side. `None` unless there are two sides and at least two handicaps.
    pub(crate) fair: Option<Result<Interval, NoCrossing>>,
    /// The fitted score at the whole handicaps on either side of the fair one.
    pub(crate) neighbours: Vec<(i64, Interval)>,
    /// The whole handicap that is most nearly fair, and the support for it.
    pub(crate) best_whole: Option<(i64, Agreement)>,
    /// The fair handicap in each fit's own games.
    pub(crate) by_fit: Breakdown,
    /// The handicaps tried on either side of the fair one, if they are far apart.
    pub(crate) gap: Option<[i64; 2]>,
    /// How much less of a handicap the first side needs than in the baseline, if the two are in the same unit.
    pub(crate) worth: Option<Interval>,
}

impl<'a> Series<'a> {
    /// The arm with no handicap, or else with the smallest.
    pub(crate) fn least_handicapped(&self) -> &'a Counts<'a> {
        self.arms.iter().min_by_key(|counts| counts.arm.handicap).expect("a series has an arm")
    }

    pub(crate) fn fair_handicap(&self) -> Option<Interval> {
        self.fair?.ok()
    }

    /// The nearest handicaps tried on either side of `handicap`, if they are too far apart to interpolate between well.
    pub(crate) fn gap_around(&self, handicap: f64) -> Option<[i64; 2]> {
        let tried = || self.arms.iter().map(|arm| arm.handicap_for(0));
        let below = tried().filter(|&at| at as f64 <= handicap).max()?;
        let above = tried().filter(|&at| at as f64 >= handicap).min()?;
        (above - below > WIDEST_GAP).then_some([below, above])
    }

    /// The side that the fair handicap goes to.
    pub(crate) fn receiver(&self) -> Option<usize> {
        Some(usize::from(self.fair_handicap()?.estimate < 0.0))
    }

    /// Fits the curve of score against handicap, which the series does not keep. It is for a game of two sides.
    pub(crate) fn curve(&self) -> Option<Curve> {
        (!self.is_invented).then(|| curve(&self.arms))?
    }
}

pub(super) fn all<'a>(run: &Run, arms: &'a [Counts<'a>]) -> Vec<Series<'a>> {
    let played: Vec<_> = arms.iter().filter(|arm| arm.has_own_games()).collect();
    let key = |counts: &'a Counts| (&counts.arm.variant, &counts.arm.players);
    // A curve takes much memory, so only the baseline's are kept, to compare the variants with.
    let mut baselines: HashMap<&str, Curve> = HashMap::new();
    let mut all = Vec::new();
    for arms in played.chunk_by(|a, b| key(a) == key(b)) {
        let (first, is_baseline) = (arms[0].arm, arms[0].is_baseline);
        let is_invented = run.study.has_invented_components();
        let curve = (run.game.sides.len() == 2 && !is_invented).then(|| curve(arms)).flatten();
        let mut series = Series {
            gap: None,
            first,
            is_baseline,
            is_invented,
            arms: arms.to_vec(),
            most_even: most_even(arms, curve.as_ref()),
            fair: curve.as_ref().map(Curve::fair_handicap),
            neighbours: curve.as_ref().and_then(neighbours).unwrap_or_default(),
            best_whole: curve.as_ref().and_then(Curve::best_whole_handicap),
            by_fit: curve.as_ref().map(Curve::fair_handicap_by_fit).unwrap_or_default(),
            worth: (curve.as_ref().zip(baselines.get(&*first.players)))
                .filter(|_| first.handicap_unit == run.arms[0].handicap_unit)
                .and_then(|(curve, baseline)| curve.worth_against(baseline)),
        };
        series.gap = series.fair_handicap().and_then(|fair| series.gap_around(fair.estimate));
        series.best_whole = series.best_whole.filter(|_| series.gap.is_none());
        all.push(series);
        if is_baseline && let Some(curve) = curve {
            baselines.insert(&first.players, curve);
        }
    }
    all
}

/// The curve of score against handicap, if there are at least two arms.
fn curve(arms: &[&Counts]) -> Option<Curve> {
    let points: Vec<_> = arms.iter().map(|arm| (arm.handicap_for(0), &arm.record)).collect();
    (arms.len() > 1).then(|| Curve::new(&points)).flatten()
}

/// The arm nearest the fitted fair handicap. Picking the score nearest ½ instead would favour a lucky arm. With no
/// curve, as in a game of three sides, it is the arm with the smallest handicap.
fn most_even<'a>(arms: &[&'a Counts<'a>], curve: Option<&Curve>) -> &'a Counts<'a> {
    let distance = |counts: &Counts| match curve {
        Some(curve) => (counts.handicap_for(0) as f64 - curve.nearest_to_fair()).abs(),
        None => counts.arm.handicap.into(),
    };
    arms.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("a series has an arm")
}

fn neighbours(curve: &Curve) -> Option<Vec<(i64, Interval)>> {
    let below = curve.fair_handicap().ok()?.estimate.floor() as i64;
    (below..=below + 1).map(|handicap| Some((handicap, curve.score_at(handicap)?))).collect()
}
