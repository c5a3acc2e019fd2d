//! How the score moves with the handicap, and where it is fair.

use plotters::style::RGBColor;

use super::{MOST_ROWS, Note, Section};
use crate::chart::{Chart, Curves, Line, Range, Ranges, VARIANT_COLOURS, side_colour};
use crate::findings::{Findings, Series};
use crate::table::Table;
use crate::words::{self, Unit};

/// Series that share a chart, each with its label, and what they have in common.
type Group<'a> = (Vec<(&'a str, &'a Series<'a>)>, String);

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let groups = groups(findings);
    let sides =
        |group| findings.reported_sides().filter_map(move |side| curves(findings, group, side));
    let charts: Vec<_> = groups.iter().flat_map(sides).collect();
    if charts.is_empty() {
        return None;
    }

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
    // One chart of curves already sets its fair handicaps side by side.
    section.charts.splice(..0, overview(findings).filter(|_| groups.len() > 1));
    section.cautions = cautions(findings);
    Some(section.table(table(findings)))
}

/// A few variants to a chart, with the baseline in each. Without variants, a few seatings.
fn groups<'a>(findings: &'a Findings) -> Vec<Group<'a>> {
    let (words, baselines) = (findings.words(), Vec::from_iter(findings.baselines()));
    if let [first, _, ..] = baselines[..]
        && baselines.len() == findings.series.len()
    {
        let labelled = |&series: &&'a Series| (series.first.players.as_str(), series);
        let setting = format!("{} rules · a line for each seating", first.first.variant);
        let groups = baselines.chunks(VARIANT_COLOURS.len());
        return groups
            .map(|group| (group.iter().map(labelled).collect(), setting.clone()))
            .collect();
    }
    let mut groups = Vec::new();
    for (index, seating) in findings.series.iter().enumerate() {
        let is_alike = |other: &&Series| other.first.players == seating.first.players;
        if findings.series[..index].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let variants = Vec::from_iter(findings.series[index + 1..].iter().filter(is_alike));
        let alone = variants.is_empty().then_some(&[][..]);
        for group in variants.chunks(VARIANT_COLOURS.len() - 1).chain(alone) {
            let members = [seating].into_iter().chain(group.iter().copied());
            let members = members.map(|series| (series.first.variant.as_str(), series));
            groups.push((members.collect(), words.players(seating.first)));
        }
    }
    groups
}

/// The score of `side` in each of a group's series, if any has several handicaps.
fn curves(
    findings: &Findings,
    (members, setting): &Group,
    side: usize,
) -> Option<(String, String, Curves)> {
    let (words, sides) = (findings.words(), &findings.run.game.sides);
    let lines = members.iter().zip(VARIANT_COLOURS);
    let lines = lines.map(|(&member, colour)| line(findings, member, side, colour));
    let lines: Vec<_> =
        lines.filter(|line| line.points.len() > usize::from(findings.sides() > 2)).collect();
    let other = (side + 1) % sides.len();
    let beneficiaries = [side, other].map(|of| (sides[of].name.clone(), side_colour(&sides[of])));
    let whose = if findings.sides() == 2 { "" } else { "its own " };
    let title =
        format!("{} score by {whose}handicap, in {}", words.side(side), words.0.handicap_unit);
    lines.iter().any(|line| line.points.len() > 1).then(|| {
        (title, setting.clone(), Curves { lines, even: findings.even_score(), beneficiaries })
    })
}

fn overview(findings: &Findings) -> Option<Chart> {
    let words = findings.words();
    let all = findings.fair_handicaps().filter(|all| all.len() <= MOST_ROWS)?;
    let rows = all.iter().map(|&(series, fair)| {
        let colour = words.key(series.receiver().unwrap_or_default()).1;
        Range::new(words.series(findings, series), fair, colour)
    });
    Some(Chart {
        name: "fair-handicap".to_owned(),
        title: format!("The fair handicap, in {}", words.0.handicap_unit),
        setting: format!(
            "{} · above 0 it goes to {}, and below to {}",
            words.shared_setting(findings, all[0].0.first),
            words.the(0),
            words.the(1)
        ),
        plot: Box::new(Ranges { unit: Unit::Worth, reference: 0.0, rows: rows.collect() }),
    })
}

/// What the study lacks for a series' fair handicap, if anything.
fn advice(findings: &Findings, series: &Series) -> Option<String> {
    findings.words().no_fair_handicap(series).or_else(|| findings.words().gap(series))
}

/// Each piece of advice once, with all the series that it is for.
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

fn line(
    findings: &Findings,
    (label, series): (&str, &Series),
    side: usize,
    colour: RGBColor,
) -> Line {
    // Among three sides or more, another's handicap is not simply the opposite of one's own.
    let arms = findings.arms_of(series);
    let arms = arms.filter(|arm| findings.sides() == 2 || arm.handicap_for(side) >= 0);
    let mut points: Vec<_> = arms.map(|arm| (arm.handicap_for(side), arm.score(side))).collect();
    points.sort_by_key(|&(handicap, _)| handicap);
    Line { label: label.to_owned(), colour, points, fair: series.fair_handicap() }
}

fn table(findings: &Findings) -> Table {
    let words = findings.words();
    let neighbour = |series: &Series, index: usize| series.neighbours.get(index).copied();
    let mut table = Table::of("fair-handicap", "Fair handicaps", &findings.series)
        .context("Variant", |series| series.first.variant.clone())
        .context("Players", |series| series.first.players.clone())
        .interval("Fair handicap", Unit::Handicap(words), |series| series.fair_handicap())
        .single(
            "Best whole number",
            |series| Some(series.best_whole?.0),
            |handicap| words.signed(handicap),
        )
        .single("Confidence", |series| Some(series.best_whole?.1), words::confidence);
    for (index, place) in ["below", "above"].into_iter().enumerate() {
        let handicap = |series: &&Series| Some(neighbour(series, index)?.0);
        let score = |series: &&Series| Some(neighbour(series, index)?.1);
        let shown = |series: &&Series| {
            let (handicap, score) = neighbour(series, index)?;
            Some((
                Unit::Share.show(score.estimate, 1),
                Some(format!("with {}", words.signed(handicap))),
                false,
            ))
        };
        table = table
            .single(&format!("Step {place}"), handicap, |handicap| words.signed(handicap))
            .unshown()
            .interval(&format!("Fitted {} score {place}", words.side(0)), Unit::Share, score)
            .unshown()
            .remarked(&format!("{} score just {place}", words.side(0)), shown);
    }
    table
        .text("What is missing", |series| advice(findings, series).unwrap_or_default())
        .unshown()
        .done()
}
