//! The course of a game: the lead, where the points come from, the map, and how and when it ends.

mod endings;
mod map;
mod points;

use super::Section;
use crate::findings::{Findings, TimelineStats};

/// The most seatings whose tallies are charted.
const MOST_CHARTED: usize = 2;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let has_choice = findings.typical().next()?.arms.len() > 1 && findings.sides() == 2;
    let which = if has_choice { " at its most even handicap" } else { "" };
    let parts =
        [points::standing, points::sources, map::section, endings::endings, endings::length];
    let section = Section::new(
        "course",
        "The course of a game",
        format!("How games run in the baseline{which}."),
    );
    Some(section.parts(parts.iter().filter_map(|part| part(findings))))
}

/// A chart of each of the first few courses that `plot` can draw.
fn charts<P>(
    findings: &Findings,
    title: &str,
    plot: impl Fn(&TimelineStats) -> Option<P>,
) -> Vec<(String, String, P)> {
    let chart = |timeline: &TimelineStats| {
        Some((
            title.to_owned(),
            findings.words().setting(&findings.arms[timeline.arm]),
            plot(timeline)?,
        ))
    };
    findings.timelines.iter().filter_map(chart).take(MOST_CHARTED).collect()
}

/// Each of the things that `of` finds in a course, with the name of its arm.
fn rows<'a, T: 'a>(
    findings: &'a Findings,
    of: impl Fn(&'a TimelineStats) -> &'a [T],
) -> Vec<(&'a str, &'a T)> {
    let each = |timeline: &'a TimelineStats| {
        of(timeline).iter().map(|item| (findings.run.arms[timeline.arm].arm.as_str(), item))
    };
    findings.timelines.iter().flat_map(each).collect()
}
