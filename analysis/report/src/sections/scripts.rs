//! How often each part of each script fired.

use super::Section;
use crate::findings::{Findings, PartUse, ScriptUse};
use crate::table::Table;
use crate::words::Unit;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.scripts.first()?;
    let introduction = "A script differs from its base player only in the games in which it fires. A rule fires \
                        when its first move is made, and a set-up or a handicap with each point that it places.";
    let rows = findings.scripts.iter().flat_map(|of| of.parts.iter().map(move |part| (of, part)));
    let share =
        |&(script, part): &(&ScriptUse, &PartUse)| Some(part.games as f64 / script.games as f64);
    let table = Table::of("scripts", "Each part of each script", rows)
        .text("Policy", |(script, _)| script.policy.to_owned())
        .context("Side", |(script, _)| findings.words().side_id(script.seat).to_owned())
        .context("Variant", |(script, _)| script.arm.variant.clone())
        .context("Players", |(script, _)| script.arm.players.clone())
        .text("Part", |(_, of)| of.part.id.clone())
        .text("As written", |(_, of)| of.part.text.clone())
        .count("Times fired", |(_, of)| Some(of.times))
        .single("Share of games", share, |share| Unit::Share.show(share, 1));
    Some(Section::new("scripts", "Did the scripts fire?", introduction).table(table.done()))
}
