//! How the score moves with the handicap, and where it is fair.

use super::{CHART_ROWS, Note, Section};
use crate::chart::{
    Axis, Chart, Crossing, CurveChart, Estimate, ForestPlot, INK, ScoreCurve, VARIANT_COLOURS,
};
use crate::findings::{Findings, Series, sort_descending};
use crate::table::Table;
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let with_curves = Vec::from_iter(findings.series.iter().filter(|series| series.arms.len() > 1));
    let main = findings
        .main_series()
        .filter(|main| main.arms.len() > 1)
        .or(with_curves.first().copied())?;
    let introduction =
        "Each dot is the score at one handicap, with its range. The level line marks an even game.";
    let section = Section::new("handicap", "Handicap", introduction).charts(curve(findings, main));
    if findings.sides() > 2 {
        return Some(section);
    } else if findings.is_invented() {
        // Its rows say why there is no figure.
        return Some(section.table(table(findings).for_file_only()));
    }
    let alike = Vec::from_iter(
        with_curves.into_iter().filter(|of| of.first.handicap_unit == main.first.handicap_unit),
    );
    let mut section = section.charts(side_by_side(findings, &alike));
    let placed =
        Vec::from_iter(alike.into_iter().filter(|series| series.fair_handicap().is_some()));
    if let Some(mut chart) =
        fair_chart(findings, placed.iter().copied().take(CHART_ROWS)).filter(|_| placed.len() > 1)
    {
        "fair-handicap".clone_into(&mut chart.name);
        section.charts.push(chart);
    }
    section.cautions = cautions(findings);
    Some(section.table(table(findings)))
}

/// The score of `side` in each arm of `series`. Among three sides, another's handicap is not the opposite of one's own, so
/// those arms are left out.
fn points(
    findings: &Findings,
    series: &Series,
    side: usize,
) -> Vec<(i64, brink_stats::Interval, String)> {
    let arms =
        series.arms.iter().filter(|arm| findings.sides() == 2 || arm.handicap_for(side) >= 0);
    let mut points = Vec::from_iter(
        arms.map(|arm| (arm.handicap_for(side), arm.score(side), findings.words().handicap(arm))),
    );
    points.sort_by_key(|&(handicap, ..)| handicap);
    points
}

fn axis(findings: &Findings, series: &Series) -> Axis {
    let (words, unit) = (findings.words(), findings.words().unit(series.first));
    let own = || Axis::Number(format!("its own extra {unit}"));
    words.ends(|side| format!("{unit} for {side}")).map_or_else(own, Axis::Handicap)
}

/// One series' score by handicap, with where it is even, and with people's score if the rules are theirs.
pub(crate) fn curve(findings: &Findings, series: &Series) -> Option<Chart> {
    let (words, has_two_sides) = (findings.words(), findings.sides() == 2);
    let legend = |side: usize| {
        if has_two_sides { ("bots".to_owned(), INK) } else { words.legend().swap_remove(side) }
    };
    let curves = findings
        .reported_sides()
        .map(|side| ScoreCurve { legend: legend(side), points: points(findings, series, side) });
    let curves = Vec::from_iter(curves.filter(|curve| curve.points.len() > 1));
    curves.first()?;
    let crossing = series.fair_handicap().map(|at| {
        let caption = format!("even at {}", Unit::Handicap(words).with_range(at));
        Crossing { at, by_fit: series.by_fit.values.clone(), caption }
    });
    let is_like_people =
        findings.has_peoples_rules(series.first) && findings.rivals(series.first).is_none();
    let people =
        findings.run.game.reference.as_ref().filter(|_| is_like_people && has_two_sides).map(
            |people| {
                let first = findings.side_id(0);
                (people.handicap_for(first), people.outcomes.score(first, 2))
            },
        );
    let plot = CurveChart {
        curves,
        even: findings.even_score(),
        axis: axis(findings, series),
        crossing,
        people,
    };
    Some(Chart::new(
        format!("{}, by handicap", words.how_often_wins()),
        words.series_setting(series.first),
        plot,
    ))
}

/// The curves of a few series in one chart. More would hide each other, so then there is none.
fn side_by_side(findings: &Findings, all: &[&Series]) -> Option<Chart> {
    let words = findings.words();
    let curves = all.iter().zip(VARIANT_COLOURS).map(|(series, colour)| ScoreCurve {
        legend: (words.series(findings, series), colour),
        points: points(findings, series, 0),
    });
    let first = all.first().filter(|_| (2..=VARIANT_COLOURS.len()).contains(&all.len()))?;
    let plot = CurveChart {
        curves: curves.collect(),
        even: 0.5,
        axis: axis(findings, first),
        crossing: None,
        people: None,
    };
    let title = format!("{}, by handicap, in each case", words.how_often_wins());
    Some(Chart::new(title, words.shared_setting(findings, first.first), plot))
}

/// The fair handicap of each of some series, which all have one, in the same unit.
pub(crate) fn fair_chart<'a>(
    findings: &Findings,
    all: impl Iterator<Item = &'a Series<'a>>,
) -> Option<Chart> {
    let (words, all) = (findings.words(), Vec::from_iter(all));
    let first = all.first()?.first;
    let has_one_seating = all.iter().all(|series| series.first.players == first.players);
    let mut rows = Vec::from_iter(all.iter().filter_map(|series| {
        let label = if has_one_seating {
            words::label(series.first)
        } else {
            words.series(findings, series)
        };
        let fair = series.fair_handicap()?;
        let row =
            Estimate::new(label, fair, words.colour(series.receiver()?)).with_ticks(&series.by_fit);
        Some(row.captioned(Unit::Handicap(words).show(fair.estimate, 1)))
    }));
    sort_descending(&mut rows, |row| row.interval.estimate);
    let plot = ForestPlot::new(Unit::Worth, 0.0, rows)
        .with_ends(words.ends(|side| format!("{side} needs it")));
    let setting =
        if has_one_seating { words.players(first) } else { words.shared_setting(findings, first) };
    Some(Chart::new(
        format!("The extra {} that makes the game even", words.unit(first)),
        setting,
        plot,
    ))
}

/// Advice on what to add to the study, if a series' fair handicap could not be found or is only rough.
pub(crate) fn advice(findings: &Findings, series: &Series) -> Option<String> {
    findings.words().no_fair_handicap(series).or_else(|| findings.words().gap(series))
}

/// One note for each distinct piece of advice, naming all the series that it applies to.
fn cautions(findings: &Findings) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for series in &findings.series {
        let Some(text) = advice(findings, series) else { continue };
        let subject = findings.words().series(findings, series);
        match notes.iter_mut().find(|note| note.text == text) {
            Some(note) => note.subject += &format!("; {subject}"),
            None => notes.push(Note { subject, text }),
        }
    }
    notes
}

fn table(findings: &Findings) -> Table {
    let (words, side) = (findings.words(), findings.words().side(0));
    let signed = |handicap: i64| Unit::Handicap(words).show(handicap as f64, 0);
    let mut table = Table::of("fair-handicap", "Fair handicaps", &findings.series)
        .series(|series| series.first)
        .interval("Fair handicap", Unit::Handicap(words), Series::fair_handicap)
        .breakdown(Unit::Worth, |series| series.by_fit.clone())
        .shown_as("Best whole number", signed, |series| Some(series.best_whole?.0))
        .agreement(|series| Some(series.best_whole?.1));
    for (index, place) in ["below", "above"].into_iter().enumerate() {
        let near = |series: &Series| series.neighbours.get(index).copied();
        table = table
            .exact(&format!("Step {place}"), |series| Some(near(series)?.0))
            .unshown()
            .interval(&format!("Fitted {side} score {place}"), Unit::Share, |of| Some(near(of)?.1))
            .unshown();
    }
    table
        .text("What is missing", |of| advice(findings, of).unwrap_or_default())
        .unshown()
        .context("Unit", |series| words.unit(series.first))
        .done()
}
