//! How the score moves with the handicap, and where it is fair.

use plotters::style::RGBColor;

use super::Section;
use crate::chart::{Curves, Line, VARIANT_COLOURS, side_colour};
use crate::findings::{Findings, Series};
use crate::table::Table;
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let seatings = findings.series.iter().enumerate().filter(|&(index, series)| {
        findings.series[..index].iter().all(|other| other.first.players != series.first.players)
    });
    let charts: Vec<_> = seatings
        .flat_map(|(_, series)| findings.telling_sides().map(move |side| (series, side)))
        .flat_map(|(series, side)| charts(findings, series, side))
        .collect();
    if charts.is_empty() {
        return None;
    }

    let mut introduction = format!(
        "Each dot is the score in one arm, with its interval. The level grey line marks an even game, at {}.",
        Unit::Share.show(findings.even_score(), 0),
    );
    if findings.series.iter().any(|series| series.fair_handicap().is_some()) {
        introduction += " A ring on it marks the fair handicap, with a bar for its interval.";
    }
    let section = Section::new("handicap", "Handicap", introduction).charts(charts);
    Some(if findings.sides() == 2 { section.table(table(findings)) } else { section })
}

/// The score of `side` with the players of `seating`, a few variants to a chart and the baseline in each.
fn charts(findings: &Findings, seating: &Series, side: usize) -> Vec<(String, String, Curves)> {
    let (words, sides) = (findings.words(), &findings.run.game.sides);
    let seated = findings.series.iter().filter(|of| of.first.players == seating.first.players);
    let variants: Vec<_> = seated.skip(1).collect();
    let mut groups: Vec<_> = variants.chunks(VARIANT_COLOURS.len() - 1).collect();
    if groups.is_empty() {
        groups.push(&[]);
    }

    let chart = |group: &[&Series]| {
        let members = [seating].into_iter().chain(group.iter().copied()).zip(VARIANT_COLOURS);
        let lines = members.map(|(series, colour)| line(findings, series, side, colour));
        let lines: Vec<_> =
            lines.filter(|line| line.points.len() > usize::from(findings.sides() > 2)).collect();
        let other = (side + 1) % sides.len();
        let beneficiaries =
            [side, other].map(|of| (sides[of].name.clone(), side_colour(&sides[of])));
        let whose = if findings.sides() == 2 { "" } else { "its own " };
        let title =
            format!("{} score by {whose}handicap, in {}", words.side(side), words.0.handicap_unit);
        lines.iter().any(|line| line.points.len() > 1).then(|| {
            let plot = Curves { lines, even: findings.even_score(), beneficiaries };
            (title, words.players(seating.first), plot)
        })
    };
    groups.into_iter().filter_map(chart).collect()
}

fn line(findings: &Findings, series: &Series, side: usize, colour: RGBColor) -> Line {
    // Among three sides or more, another's handicap is not simply the opposite of one's own.
    let arms = findings.arms_of(series);
    let arms = arms.filter(|arm| findings.sides() == 2 || arm.handicap_for(side) >= 0);
    let mut points: Vec<_> = arms.map(|arm| (arm.handicap_for(side), arm.score(side))).collect();
    points.sort_by_key(|&(handicap, _)| handicap);
    Line { label: series.first.variant.clone(), colour, points, fair: series.fair_handicap() }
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
    let advice = |series: &&Series| {
        words.no_fair_handicap(series).or_else(|| words.gap(series)).unwrap_or_default()
    };
    table = table.text("What is missing", advice);
    if findings.series.iter().all(|series| advice(&series).is_empty()) {
        table.unshown()
    } else {
        table
    }
    .done()
}
