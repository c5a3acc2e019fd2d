//! Each variant against the baseline, on the same deals and with the same players.

use brink_stats::{Difference, Interval, Verdict};

use super::{Findings, MARGIN, Series};

/// What one variant does to one side's score, with one seating.
pub(crate) struct Comparison {
    /// An index into the series.
    pub(crate) series: usize,
    pub(crate) side: usize,
    /// The average over the handicaps that it shares with the baseline or, failing those, over its own.
    pub(crate) overall: Effect,
    /// The number of handicaps that it shares with the baseline.
    pub(crate) shared_handicaps: usize,
    /// Each of its arms, with the baseline's arm that it is set against.
    pub(crate) arms: Vec<(Pair, Effect)>,
}

/// A variant's arm and a baseline's, as indices into the run's arms.
pub(crate) type Pair = (usize, usize);

/// A difference in score, judged.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) interval: Interval,
    /// Allows for the number of comparisons made, so that chance alone seldom yields a finding.
    pub(crate) verdict: Verdict,
    /// About how many games an arm would give a verdict, where there is none yet.
    pub(crate) games_needed: Option<u64>,
    pub(crate) pairing_gain: Option<f64>,
}

pub(super) fn all(findings: &Findings) -> Vec<Comparison> {
    let variants = findings.series.iter().enumerate().filter(|(_, series)| !series.is_baseline);
    let paired: Vec<(usize, Vec<Pair>)> =
        variants.filter_map(|(index, series)| Some((index, pairs(findings, series)?))).collect();
    let sides = findings.telling_sides();
    let overall_count = paired.len() * sides.len();
    let arm_count = paired.iter().map(|(_, pairs)| pairs.len()).sum::<usize>() * sides.len();

    let compare = |series: usize, pairs: &[Pair], side: usize| {
        let shared: Vec<Pair> =
            pairs.iter().copied().filter(|&pair| distance(findings, pair) == 0).collect();
        let averaged = if shared.is_empty() { pairs } else { &shared };
        let by_arm = |&pair: &Pair| (pair, effect(findings, &[pair], side, arm_count));
        Comparison {
            series,
            side,
            overall: effect(findings, averaged, side, overall_count),
            shared_handicaps: shared.len(),
            arms: pairs.iter().map(by_arm).collect(),
        }
    };
    let each_side = |(series, pairs): &(usize, Vec<Pair>)| {
        sides.clone().map(|side| compare(*series, pairs, side)).collect::<Vec<_>>()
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

fn effect(findings: &Findings, pairs: &[Pair], side: usize, comparisons: usize) -> Effect {
    let record = |arm: usize| &findings.arms[arm].record;
    let records: Vec<_> =
        pairs.iter().map(|&(arm, against)| (record(arm), record(against))).collect();
    let difference = Difference::between(&records, side).expect("the arms of a series have games");
    let simultaneous = difference.interval_among(comparisons);
    let verdict = simultaneous.verdict(0.0, MARGIN);
    Effect {
        interval: difference.interval(),
        verdict,
        games_needed: (verdict == Verdict::TooFewGames)
            .then(|| simultaneous.games_to_decide(records[0].0.games(), MARGIN)),
        pairing_gain: difference.pairing_gain(),
    }
}
