//! Several ways to play one side, each set against the first that the study lists.

use super::{Section, variants};
use crate::chart::{Chart, Estimate, ForestPlot, GREY};
use crate::findings::{Findings, Options};
use crate::table::Table;
use crate::words::Unit;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (options, words) = (findings.options.as_ref()?, findings.words());
    let (side, first) = (words.side(options.side), options.first);
    let introduction = format!(
        "Each way plays the same deals against the same opponent, and is compared with “{first}” deal by deal. {}",
        variants::how_to_read(findings),
    );
    let rows = options.ranked.iter().filter_map(|way| {
        let colour = if way.over_first?.is_finding() { words.colour(options.side) } else { GREY };
        Some(Estimate::of_effect(way.label, &way.over_first?, colour))
    });
    let chart = Chart::new(
        format!(
            "Change in how often {} wins from “{first}”, in percentage points",
            words.the(options.side)
        ),
        format!("{} · grey where no difference is sure", words.against(options)),
        ForestPlot::new(Unit::Change, 0.0, rows.take(super::CHART_ROWS)),
    );
    let table = Table::of("options", format!("Each way, against “{first}”"), &options.ranked)
        .text("Policy", |way| way.name)
        .interval(&format!("{side} score"), Unit::Share, |way| way.arm.score(options.side))
        .interval("Change", Unit::Change, |way| Some(way.over_first?.interval))
        .verdict("Verdict", |way| way.over_first);
    let heading = format!("Ways to play {}", words.the(options.side));
    Some(Section::new("options", heading, introduction).charts([chart]).table(table.done()))
}

/// The score with each of the `most` best ways.
pub(crate) fn scores(findings: &Findings, options: &Options, most: usize) -> Chart {
    let (words, side) = (findings.words(), options.side);
    let rows = options.ranked.iter().take(most).map(|way| {
        let colour =
            if way.over_best.is_some_and(|of| of.is_finding()) { GREY } else { words.colour(side) };
        Estimate::new(way.label, way.arm.score(side), colour)
            .with_ticks(&way.arm.record.breakdown(side))
    });
    let title = format!(
        "How often {} wins with each way. Grey is clearly worse than the best",
        words.the(side)
    );
    Chart::new(
        title,
        words.against(options),
        ForestPlot::new(Unit::Share, findings.even_score(), rows),
    )
}
