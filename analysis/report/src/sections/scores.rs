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
    Some(section.charts(apart_chart(findings)).table(arms_table(findings)))
}

/// One chart of them all, where the arms differ in nothing but their players.
fn seatings_chart(findings: &Findings) -> Option<(String, String, Ranges)> {
    let (words, first) = (findings.words(), findings.arms_of(findings.series.first()?).next()?);
    let is_plain =
        findings.series.iter().all(|series| series.is_baseline && series.arms.len() == 1);
    let arms = findings.series.iter().flat_map(|series| findings.arms_of(series));
    let rows = arms.flat_map(|counts| {
        let row =
            move |side| side_row(findings, side, &words.players(counts.arm), counts.score(side));
        findings.reported_sides().map(row)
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
        let has_curves = seated.clone().any(|series| series.arms.len() > 1);
        if has_curves && findings.sides() == 2 {
            return None;
        }
        let arms = seated.flat_map(|series| findings.arms_of(series));
        let arms = arms.filter(|counts| !has_curves || counts.handicap_side.is_none());
        let rows = arms.flat_map(|counts| {
            let label = format!("{}, {}", counts.arm.variant, words.handicap(counts));
            let row = move |side| side_row(findings, side, &label, counts.score(side));
            findings.reported_sides().map(row)
        });
        let rows: Vec<_> = rows.take(MOST_ROWS).collect();
        rows.first()?;
        let title = capitalised(&words.score());
        let plot = Ranges { unit: Unit::Share, reference: findings.even_score(), rows };
        Some((title, words.players(baseline.first), plot))
    })
}

/// The arms in which another number of sides can win, and whose even score is therefore another.
fn apart_chart(findings: &Findings) -> Option<(String, String, Ranges)> {
    let (words, sides) =
        (findings.words(), findings.arms_of(findings.apart.first()?).next()?.record.sides());
    let arms = findings
        .apart
        .iter()
        .flat_map(|series| findings.arms_of(series))
        .filter(|arm| arm.record.sides() == sides);
    let rows = arms.flat_map(|counts| {
        (0..sides).map(|side| side_row(findings, side, &counts.arm.arm, counts.score(side)))
    });
    let plot = Ranges {
        unit: Unit::Share,
        reference: 1.0 / sides as f64,
        rows: rows.take(MOST_ROWS).collect(),
    };
    Some((capitalised(&words.score()), format!("the arms in which {sides} sides can win"), plot))
}

pub(super) fn arms_table(findings: &Findings) -> Table {
    let words = findings.words();
    let mut table =
        Table::of("arms", "Every arm", &findings.arms).text("Arm", |counts| counts.arm.arm.clone());
    let most = findings.arms.iter().map(|counts| counts.record.sides()).max().unwrap_or(0);
    for side in 0..if findings.sides() == 2 { 1 } else { most } {
        let heading = format!("{} score", words.side(side));
        table = table.interval(&heading, Unit::Share, |counts| counts.record.score(side));
    }
    table = table.count("Games", |counts| Some(counts.record.games()));
    for side in 0..findings.sides() {
        let heading = format!("{} wins", words.side(side));
        table = table.count(&heading, |counts| Some(counts.record.wins(side)));
        // With more sides than two, the scores take all the room.
        table = if findings.sides() == 2 { table } else { table.unshown() };
    }
    table = table.count("Draws", |counts| Some(counts.record.draws()));
    if findings.arms.iter().any(|counts| counts.shortfall.is_some()) {
        table = table.count("Short of handicap", |counts| Some(counts.shortfall?.games));
    }
    if findings.failed() > 0 {
        table = table.count("Failed", |counts| Some(counts.record.failed()));
    }
    table.done()
}
