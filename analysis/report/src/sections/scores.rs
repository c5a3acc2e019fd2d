//! The plain results: who won how often, in every arm.

use super::{MOST_ROWS, Section, side_row};
use crate::chart::Ranges;
use crate::findings::Findings;
use crate::table::Table;
use crate::words::{Unit, capitalised};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let introduction = "An arm is one variant, one seating and one handicap. Every other figure for \
        these players comes from these games.";
    let section = Section::new("scores", "Scores", introduction);
    let section = match seatings_chart(findings) {
        Some(chart) => section.charts([chart]),
        None => section.charts(charts(findings)),
    };
    Some(section.table(arms_table(findings)))
}

/// One chart of them all, where the arms differ in nothing but their players.
fn seatings_chart(findings: &Findings) -> Option<(String, String, Ranges)> {
    let (words, first) = (findings.words(), findings.arms_of(findings.series.first()?).next()?);
    let is_plain =
        findings.series.iter().all(|series| series.is_baseline && series.arms.len() == 1);
    let arms = findings.series.iter().flat_map(|series| findings.arms_of(series));
    let rows = arms.flat_map(|tally| {
        let row =
            move |side| side_row(findings, side, &words.players(tally.arm), tally.score(side));
        findings.telling_sides().map(row)
    });
    (is_plain && findings.series.len() > 1).then(|| {
        let setting = format!("{} rules · {}", first.arm.variant, words.handicap(first));
        let rows = rows.take(MOST_ROWS).collect();
        let plot = Ranges { unit: Unit::Share, reference: findings.even_score(), rows };
        (capitalised(&words.score()), setting, plot)
    })
}

/// A chart for each seating, of the arms that lie on no handicap curve.
fn charts(findings: &Findings) -> impl Iterator<Item = (String, String, Ranges)> {
    let words = findings.words();
    findings.baselines().filter_map(move |baseline| {
        let seated = findings.series.iter().filter(|of| of.first.players == baseline.first.players);
        if seated.clone().any(|series| series.arms.len() > 1) {
            return None;
        }
        let arms = seated.flat_map(|series| findings.arms_of(series));
        let rows = arms.flat_map(|tally| {
            let label = format!("{}, {}", tally.arm.variant, words.handicap(tally));
            let row = move |side| side_row(findings, side, &label, tally.score(side));
            findings.telling_sides().map(row)
        });
        let rows = rows.take(MOST_ROWS).collect();
        let title = capitalised(&words.score());
        let plot = Ranges { unit: Unit::Share, reference: findings.even_score(), rows };
        Some((title, words.players(baseline.first), plot))
    })
}

pub(super) fn arms_table(findings: &Findings) -> Table {
    let words = findings.words();
    let mut table =
        Table::of("arms", "Every arm", &findings.arms).text("Arm", |tally| tally.arm.arm.clone());
    for side in findings.telling_sides() {
        let heading = format!("{} score", words.side(side));
        table = table.interval(&heading, Unit::Share, |tally| tally.record.score(side));
    }
    table = table.count("Games", |tally| Some(tally.record.games()));
    for side in 0..findings.sides() {
        let heading = format!("{} wins", words.side(side));
        table = table.count(&heading, |tally| Some(tally.record.wins(side)));
    }
    table = table.count("Draws", |tally| Some(tally.record.draws()));
    if findings.failed() > 0 {
        table = table.count("Failed", |tally| Some(tally.failed));
    }
    table.done()
}
