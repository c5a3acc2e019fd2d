//! Several ways to play one side, each set against the first that the study lists.

use super::{Section, variants};
use crate::chart::{Chart, Estimate, ForestPlot, GREY};
use crate::findings::Findings;
use crate::table::Table;
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (options, words) = (findings.options.as_ref()?, findings.words());
    let (side, first) = (words.side(options.side), options.first);
    let introduction = format!(
        "Each way plays the same deals against the same opponent, and is compared with “{first}” deal by deal. {}",
        variants::how_to_read(findings, options.ranked.len()),
    );
    let rows = options.ranked.iter().filter_map(|way| {
        let colour = if way.over_first?.is_finding() { words.colour(options.side) } else { GREY };
        Some(Estimate::of_effect(way.name, &way.over_first?, colour))
    });
    let rows = rows.take(super::MOST_ROWS).collect();
    let chart = Chart::new(
        format!("Change in the {side} score from “{first}”, in points"),
        format!("{} · grey where no difference is sure", words.against(options)),
        ForestPlot { unit: Unit::Change, reference: 0.0, rows },
    );
    let table = Table::of("options", format!("Each way, against “{first}”"), &options.ranked)
        .text("Policy", |way| way.name)
        .interval(&format!("{side} score"), Unit::Share, |way| way.arm.score(options.side))
        .interval("Change", Unit::Change, |way| Some(way.over_first?.interval))
        .text("Verdict", |way| way.over_first.map_or("", |effect| words::verdict(effect.verdict)));
    let heading = format!("Ways to play {}", words.the(options.side));
    Some(Section::new("options", heading, introduction).charts([chart]).table(table.done()))
}
