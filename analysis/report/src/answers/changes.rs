//! What a variant changes besides who wins: the length, the endings, the luck, and what the players do.

use brink_stats::LuckSource;

use super::usage;
use crate::findings::{Change, Comparison, Findings, Kind};
use crate::words::{Unit, quoted};

/// A sure change in the share of the result that luck explains is mentioned if it is this large.
const LARGE_LUCK: f64 = 0.02;

/// A remark for each variant and seating that has any large change. Those of a race stand beside its finalists instead.
pub(super) fn of_variants(findings: &Findings) -> Vec<String> {
    let acted = findings
        .comparisons
        .iter()
        .filter(|of| of.side == 0 && !of.is_inert() && findings.race.is_none());
    let remark = |of: &Comparison| {
        let sentences =
            [besides_the_score(findings, of), usage::sentences(findings, &of.series)].concat();
        let name = quoted(findings.words().series(findings, &of.series));
        let packs = if findings.is_invented() { " and invented components" } else { "" };
        (!sentences.is_empty()).then(|| format!("With {name}{packs}: {}", sentences.join(" ")))
    };
    acted.filter_map(remark).collect()
}

pub(super) fn besides_the_score(findings: &Findings, comparison: &Comparison) -> Vec<String> {
    let mut sentences = large(&comparison.changes);
    let sources =
        [(LuckSource::Dice, "The dice explain"), (LuckSource::Cards, "The cards explain")];
    let baseline =
        findings.baselines().find(|of| of.first.players == comparison.series.first.players);
    for (source, subject) in sources {
        let change = comparison.luck[source as usize]
            .filter(|of| of.excludes_zero() && of.estimate.abs() >= LARGE_LUCK);
        let before = baseline.and_then(|baseline| baseline.most_even.luck.share(source));
        sentences.extend(change.zip(before).map(|(change, before)| {
            let more = if change.estimate > 0.0 { "more" } else { "less" };
            format!(
                "{subject} {more} of who wins: {}.",
                moved(before.estimate, change.estimate, Unit::Share, "")
            )
        }));
    }
    sentences
}

/// A sentence on each of `changes` that is sure and large.
pub(crate) fn large(changes: &[Change]) -> Vec<String> {
    let sentence = |&Change { metric, from, interval }: &Change| {
        let by = interval.estimate;
        let either = |up: &'static str, down| if by > 0.0 { up } else { down };
        match metric.kind {
            Kind::Length => format!(
                "Games are {}: {}.",
                either("longer", "shorter"),
                moved(from, by, Unit::Plain, " turns")
            ),
            Kind::Ending(_) => {
                format!(
                    "{} games end by {}: {}.",
                    either("More", "Fewer"),
                    quoted(metric.name),
                    moved(from, by, Unit::Share, "")
                )
            }
            _ if metric.is_share() => {
                format!("{}: {}.", metric.name, moved(from, by, Unit::Share, " of games"))
            }
            _ => format!("{}: {}.", metric.name, moved(from, by, Unit::Plain, " a game")),
        }
    };
    changes.iter().filter(|change| change.is_large()).map(sentence).collect()
}

/// Like "10% of games, up from 4%".
fn moved(from: f64, by: f64, unit: Unit, noun: &str) -> String {
    let decimals = usize::from(matches!(unit, Unit::Plain));
    let way = if by > 0.0 { "up" } else { "down" };
    format!("{}{noun}, {way} from {}", unit.show(from + by, decimals), unit.show(from, decimals))
}
