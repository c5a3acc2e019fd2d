//! The variants that never acted, meaning that every game went exactly as in the baseline, and why they did not.

use crate::findings::{Comparison, Findings, ItemUse};
use crate::words::{self, first_few, quoted};

/// The most variants that get a warning of their own, and the most that one warning names. The table has the rest.
const MOST: usize = 4;
const MOST_NAMED: usize = 12;

/// The most causes that are given for one variant.
const MOST_CAUSES: usize = 3;

pub(super) fn all(findings: &Findings) -> Vec<String> {
    let wholly = findings.inert_variants();
    let inert = findings.comparisons.iter().filter(|of| of.side == 0 && of.is_inert());
    // A sweep is expected to pass through the baseline's own value.
    let inert = inert.filter(|of| !of.series.first.is_usual_step());
    let mut inert: Vec<_> = inert.map(|of| (of.series.first.variant.as_str(), of)).collect();
    // A variant that never acted in any seating is reported once, not once for each seating.
    inert.dedup_by(|(one, _), (other, _)| one == other && wholly.contains(one));
    let warning = |&(name, comparison): &(&str, &Comparison)| {
        let limit = match (wholly.contains(&name), comparison.is_wholly_inert()) {
            (true, _) => String::new(),
            (false, true) => format!(" with {}", findings.words().players(comparison.series.first)),
            (false, false) => " at the handicaps that it shares with the baseline".to_owned(),
        };
        let (name, causes) =
            (quoted(words::label(comparison.series.first)), causes(findings, comparison));
        format!(
            "{name} never acted{limit}, so these games say nothing of what it would do. {causes}"
        )
        .trim_end()
        .to_owned()
    };
    let mut warnings = Vec::from_iter(inert.iter().take(MOST).map(warning));
    if let Some(rest @ [_, ..]) = inert.get(MOST..) {
        let names =
            rest.iter().map(|(_, of)| quoted(findings.words().series(findings, &of.series)));
        warnings.push(format!("{} never acted either.", first_few(names, MOST_NAMED)));
    }
    warnings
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
