//! The plain results: who won how often, in every arm.

use super::{CHART_ROWS, Section, nested, side_label};
use crate::chart::{Chart, Estimate, ForestPlot};
use crate::findings::{Counts, Findings, sort_descending};
use crate::table::{Builder, Table};
use crate::words::{self, Unit, first_few, quoted};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let mut introduction = "Every other figure comes from these games.".to_owned();
    if findings.arms.iter().any(|counts| counts.record.relative_efficiency(0) > 1.0) {
        introduction += " A score has the luck of the dice and the cards taken out, so it is closer to the truth than the \
                         share of wins beside it.";
    }
    let mut unfitted = Vec::from_iter(
        findings
            .baselines()
            .filter(|of| of.first.rotation().count() < 2)
            .map(|of| quoted(&of.first.players)),
    );
    unfitted.dedup();
    if !unfitted.is_empty() {
        introduction += &format!(" The ranges for {} cover chance alone.", first_few(unfitted, 6));
    }
    let apart = findings.apart.iter().flat_map(|series| series.arms.iter().copied());
    let charts =
        chart(findings, CHART_ROWS).into_iter().chain(chart_of(findings, apart, CHART_ROWS));
    Some(Section::new("scores", "Scores", introduction).charts(charts).table(table(findings)))
}

/// The score of each variant and seating at its smallest handicap, in up to `most` rows.
pub(crate) fn chart(findings: &Findings, most: usize) -> Option<Chart> {
    chart_of(findings, findings.series.iter().map(|series| series.least_handicapped()), most)
}

/// The scores in some `arms`, in up to `most` rows: one for each arm and reported side. An arm is left out if a different
/// number of sides can win in it than in the first.
pub(crate) fn chart_of<'a>(
    findings: &Findings,
    arms: impl Iterator<Item = &'a Counts<'a>>,
    most: usize,
) -> Option<Chart> {
    let (words, mut arms) = (findings.words(), Vec::from_iter(arms));
    let contenders = arms.first()?.record.sides();
    let sides = 0..if findings.sides() == 2 { 1 } else { contenders };
    arms.retain(|arm| arm.record.sides() == contenders);
    let all = arms.len();
    arms.truncate(most / sides.len());
    let first = *arms.first()?;
    // What all the arms share goes in the setting, and the rest in the labels.
    let parts = |arm: &Counts| [words::label(arm.arm), words.seating(arm.arm), words.handicap(arm)];
    let varies =
        [0, 1, 2].map(|part| arms.iter().any(|arm| parts(arm)[part] != parts(first)[part]));
    let some = |parts: [String; 3], wanted: bool| {
        Vec::from_iter(parts.into_iter().zip(varies).filter(|of| of.1 == wanted).map(|of| of.0))
    };
    let mut setting =
        some([words::label(first.arm), words.players(first.arm), words.handicap(first)], false)
            .join(" · ");
    if arms.len() < all {
        let dot = if setting.is_empty() { "" } else { " · " };
        setting += &format!("{dot}{} of {all} shown", arms.len());
    }
    let mut rows = Vec::from_iter(nested(&arms, |_| sides.clone()).map(|(arm, side)| {
        let (score, mut told) = (arm.score(side), some(parts(arm), true));
        // A title such as "A handicap of US +6" has already named its handicap.
        told.dedup_by(|part, earlier| earlier.ends_with(&format!(" {part}")));
        let label = told.join(", ");
        let label = if label.is_empty() {
            words.side(side).to_owned()
        } else {
            side_label(findings, side, &label)
        };
        let leader = if findings.sides() == 2 { usize::from(score.estimate < 0.5) } else { side };
        Estimate::new(label, score, words.colour(leader)).with_ticks(&arm.record.breakdown(side))
    }));
    if sides.len() == 1 {
        sort_descending(&mut rows, |row| row.interval.estimate);
    }
    let plot = ForestPlot::new(Unit::Share, 1.0 / contenders as f64, rows)
        .with_ends(words.ends(|side| format!("{side} is ahead")));
    let handicap = if varies[2] || findings.series.iter().all(|of| of.arms.len() == 1) {
        String::new()
    } else {
        format!(" with {}", words.handicap(first))
    };
    Some(Chart::new(words.how_often_wins() + &handicap, setting, plot))
}

fn scores<'a>(
    findings: &Findings<'a>,
    arms: impl IntoIterator<Item = &'a Counts<'a>>,
) -> Builder<&'a Counts<'a>> {
    let words = findings.words();
    let mut table = Table::of("arms", "Every score", arms).arm(words, |counts| counts);
    let most = findings.arms.iter().map(|counts| counts.record.sides()).max().unwrap_or(0);
    for side in 0..if findings.sides() == 2 { 1 } else { most } {
        let heading = format!("{} score", words.side(side));
        table = table.interval(&heading, Unit::Share, |counts| counts.record.score(side));
    }
    table.count("Games", |counts| counts.record.games())
}

pub(crate) fn small_table(findings: &Findings) -> Table {
    scores(findings, findings.arms.iter().filter(|arm| arm.record.games() > 0)).done()
}

fn table(findings: &Findings) -> Table {
    let (words, mut table) = (findings.words(), scores(findings, findings.arms));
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
    if findings.sides() == 2 {
        table = table.breakdown(Unit::Share, |counts| counts.record.breakdown(0));
    }
    table.done()
}
