//! The plain results: who won how often, in every arm.

use super::{MOST_ROWS, Section, nested, side_label};
use crate::chart::{Chart, Estimate, ForestPlot};
use crate::findings::{Counts, Findings, Series};
use crate::table::Table;
use crate::words::{self, Unit, capitalised};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let introduction = "An arm is one variant, one seating and one handicap. Every other figure for \
        these players comes from these games.";
    let section = Section::new("scores", "Scores", introduction).charts(charts(findings));
    Some(section.charts(apart_chart(findings)).table(table(findings)))
}

/// If the arms differ only in their players, one chart of them all. Otherwise a chart for each seating, of the arms
/// that no handicap curve shows.
fn charts(findings: &Findings) -> Vec<Chart> {
    let (words, all) = (findings.words(), &findings.series);
    if all.len() > 1 && all.iter().all(|series| series.is_baseline && series.arms.len() == 1) {
        let setting =
            format!("{} · {}", words::rules(all[0].first), words.handicap(all[0].arms[0]));
        let arms = all.iter().map(|series| (words.players(series.first), series.arms[0]));
        return Vec::from_iter(chart(findings, setting, arms.collect(), findings.reported_sides()));
    }
    let of_seating = |baseline: &Series| {
        let seated = all.iter().filter(|of| of.first.players == baseline.first.players);
        let has_curves = seated.clone().any(|series| series.arms.len() > 1);
        let is_charted =
            |arm: &&Counts| !has_curves || findings.sides() > 2 && arm.handicap_side.is_none();
        let arms = seated.flat_map(|series| series.arms.iter().copied()).filter(is_charted);
        let arms = arms.map(|of| (format!("{}, {}", of.arm.label(), words.handicap(of)), of));
        chart(findings, words.players(baseline.first), arms.collect(), findings.reported_sides())
    };
    findings.baselines().filter_map(of_seating).collect()
}

/// A chart of the arms in which a different number of sides can win than in the baseline, so that an even score
/// differs.
fn apart_chart(findings: &Findings) -> Option<Chart> {
    let sides = findings.apart.first()?.arms[0].record.sides();
    let arms = findings.apart.iter().flat_map(|series| series.arms.iter().copied());
    let arms = arms.filter(|arm| arm.record.sides() == sides).map(|arm| (arm.name().into(), arm));
    chart(findings, format!("the arms in which {sides} sides can win"), arms.collect(), 0..sides)
}

/// The scores of `sides` in some arms, each of which has a label.
fn chart(
    findings: &Findings,
    setting: String,
    arms: Vec<(String, &Counts)>,
    sides: std::ops::Range<usize>,
) -> Option<Chart> {
    let (words, reference) = (findings.words(), 1.0 / arms.first()?.1.record.sides() as f64);
    let rows = nested(&arms, |_| sides.clone()).take(MOST_ROWS).map(|((label, arm), side)| {
        Estimate::new(side_label(findings, side, label), arm.score(side), words.colour(side))
    });
    let plot = ForestPlot { unit: Unit::Share, reference, rows: rows.collect() };
    Some(Chart::new(capitalised(&words.score()), setting, plot))
}

pub(super) fn table(findings: &Findings) -> Table {
    let words = findings.words();
    let mut table = Table::of("arms", "Every arm", findings.arms).text("Arm", Counts::name);
    let most = findings.arms.iter().map(|counts| counts.record.sides()).max().unwrap_or(0);
    for side in 0..if findings.sides() == 2 { 1 } else { most } {
        let heading = format!("{} score", words.side(side));
        table = table.interval(&heading, Unit::Share, |counts| counts.record.score(side));
    }
    table = table.count("Games", |counts| counts.record.games());
    for side in 0..findings.sides() {
        table = table.count(&format!("{} wins", words.side(side)), |of| of.record.wins(side));
        // With more sides than two, the scores take all the room.
        table = if findings.sides() == 2 { table } else { table.unshown() };
    }
    table = table.count("Draws", |counts| counts.record.draws());
    if findings.arms.iter().any(|counts| counts.shortfall.is_some()) {
        table = table.count("Short of handicap", |counts| Some(counts.shortfall?.games));
    }
    if findings.failed() > 0 {
        table = table.count("Failed", |counts| counts.record.failed());
    }
    table.done()
}
