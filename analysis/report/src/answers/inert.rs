//! The variants that never acted, meaning that every game went exactly as in the baseline, and why they did not.

use brink_stats::Verdict;

use super::{Answer, MOST};
use crate::findings::{Comparison, Findings, ItemUse};
use crate::words::{counted, first_few};

/// The most variants that an answer names. The table has the rest.
const MOST_NAMED: usize = 12;

/// The most causes that are given for one variant.
const MOST_CAUSES: usize = 3;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    let wholly = findings.inert_variants();
    let inert = findings.comparisons.iter().filter(|of| of.side == 0 && of.is_inert());
    let mut inert: Vec<_> = inert.map(|of| (of.series.first.variant.as_str(), of)).collect();
    // A variant that never acted in any seating is reported once, not once for each seating.
    inert.dedup_by(|(one, _), (other, _)| one == other && wholly.contains(one));
    let mut answers = Vec::new();
    for (name, comparison) in inert.iter().take(MOST) {
        let mut players = findings.words().players(comparison.series.first);
        let limit = match (wholly.contains(name), comparison.is_wholly_inert()) {
            (true, _) => String::new(),
            (false, true) => format!(" with {players}"),
            (false, false) => " at the handicaps that it shares with the baseline".to_owned(),
        };
        if wholly.contains(name) && findings.baselines().count() > 1 {
            players = "every seating".to_owned();
        }
        let same = comparison.arms.iter().filter(|(_, effect)| effect.verdict == Verdict::Inert);
        let detail = format!(
            "In {} it played out just as the baseline did, which says nothing of what it would do. {}",
            counted(same.map(|([arm, _], _)| arm.record.games()).sum(), "game"),
            causes(findings, comparison)
        );
        let headline = format!("“{}” never acted{limit}.", comparison.series.first.label());
        let setting = format!("{players} · against the baseline");
        answers.push(Answer::new("variants", headline, detail.trim_end(), setting));
    }
    if let Some(rest @ [_, ..]) = inert.get(MOST..) {
        let names = rest.iter().map(|(_, of)| findings.words().series(findings, &of.series));
        let names = first_few(names.map(|name| format!("“{name}”")), MOST_NAMED);
        let headline =
            format!("{} never acted either.", counted(rest.len() as u64, "other variant"));
        let detail = format!("Every game went as the baseline's did with {names}.");
        answers.push(Answer::new("variants", headline, detail, "against the baseline"));
    }
    answers
}

/// Sentences on why a variant never acted. The text is empty if no cause is known, or if the variant did act.
pub(crate) fn causes(findings: &Findings, comparison: &Comparison) -> String {
    let unused = |card: &ItemUse| match (card.here.plays, card.here.times) {
        (_, 0) if card.is_rule => Some(format!("“{}” never had an effect.", card.name)),
        (0, 0) => Some(format!("{} was never played.", card.name)),
        (_, 0) => Some(format!("The event of {} never occurred.", card.name)),
        _ => None,
    };
    let cards = findings.usage_of(&comparison.series).into_iter().flat_map(|usage| &usage.cards);
    let cards = cards.filter(|card| !card.is_inherited).filter_map(unused);
    let causes = comparison.series.first.unused_changes.iter().cloned().chain(cards);
    Vec::from_iter(causes.filter(|_| comparison.is_inert()).take(MOST_CAUSES)).join(" ")
}
