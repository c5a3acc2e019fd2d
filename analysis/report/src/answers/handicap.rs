//! What its own handicap does for each side, where there are too many sides for one fair handicap.

use brink_stats::Verdict;

use super::Answer;
use crate::findings::Findings;
use crate::words::{self, Unit, listed};

/// Each side's largest handicap against none, with the baseline's first seating.
pub(super) fn own(findings: &Findings) -> Option<Answer> {
    let series = findings.baselines().next().filter(|_| findings.sides() > 2)?;
    let (words, arms) = (findings.words(), || findings.arms_of(series));
    let level = arms().find(|arm| arm.handicap_side.is_none())?;
    let largest = |side| {
        Some((
            side,
            arms()
                .filter(|arm| arm.handicap_side == Some(side))
                .max_by_key(|arm| arm.arm.handicap)?,
        ))
    };
    let effect = |(side, arm)| Some((side, arm, findings.family(1).effect(&[[arm, level]], side)?));
    let effects: Vec<_> = findings.telling_sides().filter_map(largest).filter_map(effect).collect();
    let having = |verdict| {
        Vec::from_iter(
            effects.iter().filter(|of| of.2.verdict == verdict).map(|of| words.the(of.0)),
        )
    };
    let (unit, helped) = (&words.0.handicap_unit, having(Verdict::Helps));
    let headline = match (helped.len(), having(Verdict::NoEffect).len()) {
        (1.., _) => format!("A handicap in {unit} helps {}.", listed(helped)),
        (0, idle) if idle == effects.len() => {
            format!("A handicap in {unit} is worth less than {}.", words::points(findings.margin()))
        }
        _ => format!("These games show no side gaining by a handicap in {unit}."),
    };
    let changes = effects.iter().map(|(_, arm, effect)| {
        format!("{} with {}", Unit::Change.with_range(effect.interval), words.handicap(arm))
    });
    let detail = format!("The side's own score changes by {}.", listed(changes));
    effects
        .first()
        .map(|_| Answer::new("handicap", headline, detail, words.series_setting(series.first)))
}
