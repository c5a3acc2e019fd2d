//! The variants that never acted, and why not.

use brink_stats::Verdict;

use super::{Answer, MOST};
use crate::findings::{Comparison, Findings, ItemUse};
use crate::words::{counted, listed};

/// The most variants that an answer names. The table has the rest.
const MOST_NAMED: usize = 12;

/// The most causes that are given for one.
const MOST_CAUSES: usize = 3;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    let wholly = findings.inert_variants();
    let variant = |of: &Comparison| findings.series[of.series].first.variant.as_str();
    let inert = findings.comparisons.iter();
    let mut inert: Vec<_> =
        inert.filter(|of| of.side == 0 && of.overall.verdict == Verdict::Inert).collect();
    // What holds with every seating is said once.
    inert.dedup_by(|a, b| variant(a) == variant(b) && wholly.contains(&variant(a)));
    let answer = |comparison: &&Comparison| {
        let (series, name) = (&findings.series[comparison.series], variant(comparison));
        let (players, limit) = match findings.words().players(series.first) {
            _ if wholly.contains(&name) && findings.baselines().count() > 1 => {
                ("every seating".to_owned(), String::new())
            }
            players if wholly.contains(&name) => (players, String::new()),
            players if comparison.is_wholly_inert() => {
                (players.clone(), format!(" with {players}"))
            }
            players => (players, " at the handicaps that it shares with the baseline".to_owned()),
        };
        let detail = format!(
            "In {} it played out just as the baseline did, which says nothing of what it would do. {}",
            counted(same_games(findings, comparison), "game"),
            causes(findings, comparison)
        );
        let setting = format!("{players} · against the baseline");
        Answer::new("variants", format!("“{name}” never acted{limit}."), detail.trim_end(), setting)
    };
    let mut answers: Vec<_> = inert.iter().take(MOST).map(answer).collect();
    if let Some(rest @ [_, ..]) = inert.get(MOST..) {
        let name = |of: &&Comparison| {
            format!("“{}”", findings.words().series(findings, &findings.series[of.series]))
        };
        let more = rest.get(MOST_NAMED..).filter(|more| !more.is_empty());
        let names = rest
            .iter()
            .take(MOST_NAMED)
            .map(name)
            .chain(more.map(|more| format!("{} more", more.len())));
        answers.push(Answer::new(
            "variants",
            format!("{} never acted either.", counted(rest.len() as u64, "other variant")),
            format!("Every game went as the baseline's did with {}.", listed(names)),
            "against the baseline",
        ));
    }
    answers
}

fn same_games(findings: &Findings, comparison: &Comparison) -> u64 {
    let inert = comparison.arms.iter().filter(|(_, effect)| effect.verdict == Verdict::Inert);
    inert.map(|&((arm, _), _)| findings.arms[arm].record.games()).sum()
}

/// What is known of why a variant never acted, in sentences. It may be nothing.
pub(crate) fn causes(findings: &Findings, comparison: &Comparison) -> String {
    let unused = |card: &ItemUse| match (card.here.plays, card.here.times) {
        (0, 0) => Some(format!("{} was never played.", card.name)),
        (_, 0) => Some(format!("The event of {} never occurred.", card.name)),
        _ => None,
    };
    let usage = findings.usage.iter().filter(|usage| usage.series == comparison.series);
    let cards =
        usage.flat_map(|usage| &usage.cards).filter(|card| !card.is_inherited).filter_map(unused);
    let known = findings.series[comparison.series].first.unused_changes.iter().cloned();
    Vec::from_iter(known.chain(cards).take(MOST_CAUSES)).join(" ")
}
