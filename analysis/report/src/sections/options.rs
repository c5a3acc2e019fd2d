//! Several ways to play one side, each set against the first that the study lists.

use super::{Section, variants};
use crate::chart::{GREY, Range, Ranges, side_colour};
use crate::findings::{Findings, SideOption};
use crate::table::Table;
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (options, words) = (findings.options.as_ref()?, findings.words());
    let (side, first) = (words.side(options.side), options.first);
    let introduction = format!(
        "Each way plays the same deals against the same opponent, and is compared with “{first}” deal by deal. {}",
        variants::how_to_read(findings, options.ranked.len()),
    );
    let row = |way: &SideOption| {
        let effect = way.over_first?;
        let colour =
            if effect.is_finding() { side_colour(&words.0.sides[options.side]) } else { GREY };
        Some(Range { outer: effect.simultaneous, ..Range::new(way.name, effect.interval, colour) })
    };
    let rows = options.ranked.iter().filter_map(row).take(super::MOST_ROWS).collect();
    let chart = (
        format!("Change in the {side} score from “{first}”, in points"),
        format!("{} · grey where no difference is sure", words.against(findings, options)),
        Ranges { unit: Unit::Change, reference: 0.0, rows },
    );
    let table = Table::of("options", format!("Each way, against “{first}”"), &options.ranked)
        .text("Policy", |way| way.name.to_owned())
        .interval(&format!("{side} score"), Unit::Share, |way| {
            Some(findings.arms[way.arm].score(options.side))
        })
        .interval("Change", Unit::Change, |way| Some(way.over_first?.interval))
        .text("Verdict", |way| {
            way.over_first.map_or("", |effect| words::verdict(effect.verdict)).to_owned()
        });
    let heading = format!("Ways to play {}", words.the(options.side));
    Some(Section::new("options", heading, introduction).charts([chart]).table(table.done()))
}
