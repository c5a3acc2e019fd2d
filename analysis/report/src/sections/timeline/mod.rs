//! The course of a game: the lead, where the points come from, the map, and how and when it ends.

mod endings;
mod tallies;

use super::Section;
use crate::findings::Findings;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let has_choice = findings.main_series()?.fair.is_some();
    let which = if has_choice { " at its most even handicap" } else { "" };
    let introduction = format!("How games run in the baseline{which}.");
    let section = Section::new("course", "The course of a game", introduction)
        .parts(tallies::standing(findings))
        .parts(tallies::sources(findings))
        .parts(tallies::map(findings));
    Some(section.parts([endings::endings(findings), endings::length(findings)]))
}
