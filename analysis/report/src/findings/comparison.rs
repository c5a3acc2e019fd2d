//! Each variant against the baseline, on the same deals and with the same players.

use brink_stats::{Breakdown, Interval, LuckShares, Verdict};

use super::effect::{Effect, Pair, are_same_games, breakdown};
use super::metrics::{self, Change};
use super::{Findings, Series};

/// What one variant does to one side's score, with one seating.
pub(crate) struct Comparison<'a> {
    pub(crate) series: Series<'a>,
    pub(crate) side: usize,
    /// The change in score, averaged over the handicaps shared with the baseline, or else over the variant's own.
    pub(crate) overall: Effect,
    /// The same in the games of each fit, or of each pack.
    pub(crate) breakdown: Breakdown,
    /// The change in the share of the result that each [source](brink_stats::LuckSource) explains, at the most even handicaps.
    pub(crate) luck: [Option<Interval>; 3],
    /// The changes in game length, endings and so on, averaged in the same way. Empty except for the first side.
    pub(crate) changes: Vec<Change<'a>>,
    /// The number of handicaps that the variant shares with the baseline.
    pub(crate) shared_handicaps: usize,
    /// Each of the variant's arms, paired with the baseline's nearest in handicap, and the effect in that pair.
    pub(crate) arms: Vec<(Pair<'a>, Effect)>,
}

impl Comparison<'_> {
    /// Whether every game went exactly as in the baseline, at the handicaps that the two share.
    pub(crate) fn is_inert(&self) -> bool {
        self.overall.verdict == Verdict::Inert
    }

    /// Whether every game went exactly as in the baseline, at every one of the variant's handicaps.
    pub(crate) fn is_wholly_inert(&self) -> bool {
        self.is_inert() && self.shared_handicaps == self.arms.len()
    }
}

pub(super) fn all<'a>(findings: &Findings<'a>) -> Vec<Comparison<'a>> {
    let variants = findings.series.iter().filter(|series| !series.is_baseline);
    let (mut paired, mut luck) = (Vec::new(), Vec::new());
    for series in variants {
        let baseline = findings.baselines().find(|of| of.first.players == series.first.players);
        let Some(baseline) = baseline else { continue };
        paired.push((series, pairs(series, baseline)));
        luck.push([&series.most_even.luck, &baseline.most_even.luck]);
    }
    let luck = LuckShares::changes(&luck);
    let overall = findings.family(paired.len());
    let by_arm = findings.family(paired.iter().map(|(_, pairs)| pairs.len()).sum());

    let shared = |pairs: &[Pair<'a>]| {
        Vec::from_iter(pairs.iter().copied().filter(|&pair| distance(pair) == 0))
    };
    let averaged = |pairs: &[Pair<'a>]| {
        Some(shared(pairs)).filter(|of| !of.is_empty()).unwrap_or_else(|| pairs.to_vec())
    };
    let averaged = Vec::from_iter(paired.iter().map(|(_, pairs)| averaged(pairs)));
    let changes = metrics::changes(findings.metrics, &averaged);
    let overall = overall.pooling(averaged.iter().cloned(), 0);
    let by_arm =
        by_arm.pooling(paired.iter().flat_map(|(_, pairs)| pairs).map(|&pair| vec![pair]), 0);

    let mut all = Vec::new();
    for (at, (series, pairs)) in paired.iter().enumerate() {
        let (shared, averaged) = (shared(pairs), &averaged[at]);
        let is_inert = !shared.is_empty() && are_same_games(&shared);
        for side in findings.reported_sides() {
            let Some(effect) = overall.effect(averaged, side) else { continue };
            all.push(Comparison {
                series: Series::clone(series),
                side,
                overall: effect.or_inert(is_inert),
                breakdown: breakdown(averaged, side),
                luck: luck[at],
                changes: if side == 0 && !is_inert { changes[at].clone() } else { Vec::new() },
                shared_handicaps: shared.len(),
                arms: by_arm.each_effect(pairs, side),
            });
        }
    }
    all
}

/// Each arm of a variant with the baseline's at the same handicap, or else at the nearest.
fn pairs<'a>(series: &Series<'a>, baseline: &Series<'a>) -> Vec<Pair<'a>> {
    let nearest = |arm| baseline.arms.iter().map(|&of| [arm, of]).min_by_key(|&of| distance(of));
    series.arms.iter().copied().filter_map(nearest).collect()
}

fn distance([arm, against]: Pair) -> u64 {
    let side = arm.handicap_side.unwrap_or(0);
    arm.handicap_for(side).abs_diff(against.handicap_for(side))
}

impl<'a> Findings<'a> {
    /// The names of the variants in which every game went exactly as in the baseline.
    pub(crate) fn inert_variants(&self) -> Vec<&'a str> {
        let inert = || self.comparisons.iter().filter(|of| of.is_wholly_inert());
        let is_inert = |series: &Series| inert().any(|of| of.series.first.arm == series.first.arm);
        let variants = self.variants().filter(|seatings| seatings.iter().all(is_inert));
        variants.map(|seatings| seatings[0].first.variant.as_str()).collect()
    }
}
