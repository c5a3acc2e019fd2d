//! How the score moves with the handicap, and where it is fair.

use super::{MOST_ROWS, Note, Section};
use crate::chart::{Chart, Estimate, ForestPlot, HandicapChart, HandicapCurve, VARIANT_COLOURS};
use crate::findings::{Findings, Series};
use crate::table::{Cell, Table};
use crate::words::{self, Unit};

/// Series that share a chart, each with its label, and what they have in common.
type Group<'a> = (Vec<(&'a str, &'a Series<'a>)>, String);

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let groups = groups(findings);
    let of_sides = |group| findings.reported_sides().map(move |side| chart(findings, group, side));
    let charts: Vec<_> = groups.iter().flat_map(of_sides).flatten().collect();
    charts.first()?;

    let mut introduction = format!(
        "On a curve, each dot is the score in one arm, with its interval. The level grey line marks an even game, at {}.",
        Unit::Share.show(findings.even_score(), 0),
    );
    if findings.series.iter().any(|series| series.fair_handicap().is_some()) {
        introduction += " A ring on it marks the fair handicap, with a bar for its interval.";
    }
    let mut section = Section::new("handicap", "Handicap", introduction).charts(charts);
    if findings.sides() > 2 {
        return Some(section);
    }
    // The overview is needed only if the curves span several charts.
    section.charts.splice(..0, overview(findings).filter(|_| groups.len() > 1));
    section.cautions = cautions(findings);
    Some(section.table(table(findings)))
}

/// Groups the series into charts: a few variants and the baseline in each or, without variants, a few seatings in each.
fn groups<'a>(findings: &'a Findings) -> Vec<Group<'a>> {
    let (words, baselines) = (findings.words(), Vec::from_iter(findings.baselines()));
    if let [first, _, ..] = baselines[..]
        && baselines.len() == findings.series.len()
    {
        let labelled = |&series: &&'a Series| (series.first.players.as_str(), series);
        let setting = format!("{} · a line for each seating", words::rules(first.first));
        let groups = baselines.chunks(VARIANT_COLOURS.len());
        return groups.map(|of| (of.iter().map(labelled).collect(), setting.clone())).collect();
    }
    let mut groups = Vec::new();
    for (index, seating) in findings.series.iter().enumerate() {
        // Handicaps in different units cannot share an axis.
        let is_alike = |other: &&Series| {
            other.first.players == seating.first.players
                && other.first.handicap_unit == seating.first.handicap_unit
        };
        if findings.series[..index].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let variants = Vec::from_iter(findings.series[index + 1..].iter().filter(is_alike));
        let alone = variants.is_empty().then_some(&[][..]);
        for group in variants.chunks(VARIANT_COLOURS.len() - 1).chain(alone) {
            let members = [seating].into_iter().chain(group.iter().copied());
            let members = members.map(|series| (series.first.label(), series));
            groups.push((members.collect(), words.players(seating.first)));
        }
    }
    groups
}

/// The score of `side` in each of a group's series, if any has several handicaps.
fn chart(findings: &Findings, (members, setting): &Group, side: usize) -> Option<Chart> {
    let (words, has_two_sides) = (findings.words(), findings.sides() == 2);
    let mut curves = Vec::new();
    for (&(label, series), colour) in members.iter().zip(VARIANT_COLOURS) {
        // Among three sides or more, another's handicap is not simply the opposite of one's own.
        let arms = series.arms.iter().filter(|arm| has_two_sides || arm.handicap_for(side) >= 0);
        let mut points: Vec<_> =
            arms.map(|arm| (arm.handicap_for(side), arm.score(side))).collect();
        points.sort_by_key(|&(handicap, _)| handicap);
        let legend = (label.to_owned(), colour);
        curves.push(HandicapCurve { legend, points, fair: series.fair_handicap() });
    }
    curves.retain(|curve| has_two_sides || curve.points.len() > 1);
    curves.iter().find(|curve| curve.points.len() > 1)?;
    let sides = [side, (side + 1) % findings.sides()].map(|of| words.legend()[of].clone());
    let whose = if has_two_sides { "" } else { "its own " };
    let unit = words.unit(members.first()?.1.first);
    let title = format!("{} score by {whose}handicap, in {unit}", words.side(side));
    let plot = HandicapChart { curves, even: findings.even_score(), sides };
    Some(Chart::new(title, setting.clone(), plot))
}

fn overview(findings: &Findings) -> Option<Chart> {
    let words = findings.words();
    let all = findings.fair_handicaps().filter(|all| all.len() <= MOST_ROWS)?;
    let rows = all.iter().map(|&(series, fair)| {
        let colour = words.colour(series.receiver().unwrap_or_default());
        Estimate::new(words.series(findings, series), fair, colour)
    });
    let shared = words.shared_setting(findings, all[0].0.first);
    let mut chart = Chart::new(
        format!("The fair handicap, in {}", words.unit(all[0].0.first)),
        format!("{shared} · above 0 it goes to {}, and below to {}", words.the(0), words.the(1)),
        ForestPlot { unit: Unit::Worth, reference: 0.0, rows: rows.collect() },
    );
    chart.name = "fair-handicap".to_owned();
    Some(chart)
}

/// Advice on what to add to the study, if a series' fair handicap could not be found or is only rough.
fn advice(findings: &Findings, series: &Series) -> Option<String> {
    findings.words().no_fair_handicap(series).or_else(|| findings.words().gap(series))
}

/// One note for each distinct piece of advice, naming all the series that it applies to.
fn cautions(findings: &Findings) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for series in &findings.series {
        let Some(text) = advice(findings, series) else { continue };
        let subject = findings.words().series(findings, series);
        match notes.iter_mut().find(|note| note.text == text) {
            Some(note) => note.subject += &format!(", {subject}"),
            None => notes.push(Note { subject, text }),
        }
    }
    notes
}

fn table(findings: &Findings) -> Table {
    let (words, side) = (findings.words(), findings.words().side(0));
    let signed = |handicap| words.signed(handicap);
    let mut table = Table::of("fair-handicap", "Fair handicaps", &findings.series)
        .series(|series| series.first)
        .interval("Fair handicap", Unit::Handicap(words), Series::fair_handicap)
        .context("Unit", |series| words.unit(series.first))
        .shown_as("Best whole number", signed, |series| Some(series.best_whole?.0))
        .shown_as("Confidence", words::confidence, |series| Some(series.best_whole?.1));
    for (index, place) in ["below", "above"].into_iter().enumerate() {
        let near = |series: &Series| series.neighbours.get(index).copied();
        table = table
            .shown_as(&format!("Step {place}"), signed, |series| Some(near(series)?.0))
            .unshown()
            .interval(&format!("Fitted {side} score {place}"), Unit::Share, |of| Some(near(of)?.1))
            .unshown()
            .cells(&format!("{side} score just {place}"), |series| {
                let (at, score) = near(series)?;
                Some(Cell::new(Unit::Share.show(score.estimate, 1), format!("with {}", signed(at))))
            });
    }
    table.text("What is missing", |of| advice(findings, of).unwrap_or_default()).unshown().done()
}
