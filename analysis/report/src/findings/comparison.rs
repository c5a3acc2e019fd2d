//! Each variant against the baseline, on the same deals and with the same players.

use brink_stats::Verdict;

use super::effect::Effect;
use super::metrics::{self, Change};
use super::{Findings, Series};

/// What one variant does to one side's score, with one seating.
pub(crate) struct Comparison<'a> {
    /// An index into the series.
    pub(crate) series: usize,
    pub(crate) side: usize,
    /// The average over the handicaps that it shares with the baseline or, failing those, over its own.
    pub(crate) overall: Effect,
    /// What it does to the games besides, on the same average. The first side's comparison has these.
    pub(crate) changes: Vec<Change<'a>>,
    /// The number of handicaps that it shares with the baseline.
    pub(crate) shared_handicaps: usize,
    /// Each of its arms, with the baseline's arm that it is set against.
    pub(crate) arms: Vec<(Pair, Effect)>,
}

impl Comparison<'_> {
    /// Whether every game was the baseline's, at every one of its handicaps.
    pub(crate) fn is_wholly_inert(&self) -> bool {
        self.overall.verdict == Verdict::Inert && self.shared_handicaps == self.arms.len()
    }
}

/// An arm and the one that it is set against, as indices into the run's arms.
pub(crate) type Pair = (usize, usize);

pub(super) fn all<'a>(findings: &Findings<'a>) -> Vec<Comparison<'a>> {
    let variants = findings.series.iter().enumerate().filter(|(_, series)| !series.is_baseline);
    let paired: Vec<(usize, Vec<Pair>)> =
        variants.filter_map(|(index, series)| Some((index, pairs(findings, series)?))).collect();
    let sides = findings.reported_sides();
    let overall = findings.family(paired.len());
    let by_arm = findings.family(paired.iter().map(|(_, pairs)| pairs.len()).sum());

    let compare = |series: usize, pairs: &[Pair], side: usize| {
        let shared: Vec<Pair> =
            pairs.iter().copied().filter(|&pair| distance(findings, pair) == 0).collect();
        let averaged = findings.counts(if shared.is_empty() { pairs } else { &shared });
        let is_inert =
            !shared.is_empty() && shared.iter().all(|&pair| findings.are_same_games(pair));
        let metrics = if side == 0 && !is_inert { &findings.metrics[..] } else { &[] };
        let arm = |&pair: &Pair| {
            let effect = by_arm.effect(&findings.counts(&[pair]), side)?;
            Some((pair, effect.or_inert(findings.are_same_games(pair))))
        };
        Some(Comparison {
            series,
            side,
            overall: overall.effect(&averaged, side)?.or_inert(is_inert),
            changes: metrics::changes(metrics, &averaged, paired.len()),
            shared_handicaps: shared.len(),
            arms: pairs.iter().filter_map(arm).collect(),
        })
    };
    let each_side = |(series, pairs): &(usize, Vec<Pair>)| {
        sides.clone().filter_map(|side| compare(*series, pairs, side)).collect::<Vec<_>>()
    };
    paired.iter().flat_map(each_side).collect()
}

/// Each arm of a variant with the baseline's at the same handicap, or else at the nearest.
fn pairs(findings: &Findings, series: &Series) -> Option<Vec<Pair>> {
    let baseline =
        findings.baselines().find(|other| other.first.players == series.first.players)?;
    let nearest = |&arm: &usize| {
        let pairs = baseline.arms.iter().map(|&against| (arm, against));
        pairs.min_by_key(|&pair| distance(findings, pair))
    };
    series.arms.iter().map(nearest).collect()
}

fn distance(findings: &Findings, (arm, against): Pair) -> u64 {
    let (arm, against) = (&findings.arms[arm], &findings.arms[against]);
    let side = arm.handicap_side.unwrap_or(0);
    arm.handicap_for(side).abs_diff(against.handicap_for(side))
}
