//! How often each part of each script fired.

use super::{Section, nested};
use crate::findings::Findings;
use crate::table::Table;
use crate::words::Unit;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.scripts.first()?;
    let introduction = "A script differs from its base player only in the games in which it fires. A part fires \
                        each time that it settles or narrows a choice.";
    let rows = nested(&findings.scripts, |script| &script.parts);
    let table = Table::of("scripts", "Each part of each script", rows)
        .text("Policy", |(script, _)| script.policy)
        .context("Side", |(script, _)| findings.words().side_by_id(script.seat))
        .series(|(script, _)| script.arm)
        .text("Part", |(_, of)| &of.part.id)
        .text("As written", |(_, of)| &of.part.text)
        .count("Times fired", |(_, of)| of.times)
        .rounded("Share of games", (Unit::Share, 1), |(all, of)| {
            of.games as f64 / all.games as f64
        });
    Some(Section::new("scripts", "Did the scripts fire?", introduction).table(table.done()))
}
