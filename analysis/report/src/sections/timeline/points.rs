//! The points: how they stand after each turn, and where they come from.

use super::{charts, rows};
use crate::chart::{Gains, Spread, Trends};
use crate::findings::{Findings, Source, TimelineStats, Turn};
use crate::sections::Section;
use crate::table::Table;
use crate::words::{Unit, capitalised};

pub(super) fn standing(findings: &Findings) -> Option<Section> {
    let (words, unit) = (findings.words(), &findings.run.game.timeline.unit);
    if findings.run.game.timeline.standing.as_ref()?.by_side {
        return standing_by_side(findings);
    }
    let plot = |timeline: &TimelineStats| {
        let turns: Vec<_> =
            timeline.turns.iter().map(|of| (of.turn, of.mean.estimate, of.deviation)).collect();
        (turns.len() > 1 && findings.sides() == 2)
            .then(|| Spread { turns, leaders: [0, 1].map(|side| words.key(side)) })
    };
    let charts = charts(findings, &format!("{unit} after each turn"), plot);
    charts.first()?;
    let introduction = "About two games in three lie within the band. A game counts only while it goes on, so the \
        most one-sided drop out of the later turns.";
    let caption = format!("{unit} after each turn, positive for {}", words.the(0));
    Some(
        Section::new("standing", "The lead", introduction)
            .charts(charts)
            .table(turns_table(findings, caption)),
    )
}

fn standing_by_side(findings: &Findings) -> Option<Section> {
    let title = format!("Mean {} after each turn", findings.run.game.timeline.unit);
    let plot = |timeline: &TimelineStats| {
        let turn = |sides: &[Turn]| {
            (sides[0].turn, sides.iter().map(|of| Some(of.mean.estimate)).collect())
        };
        let whole = timeline
            .turns
            .chunk_by(|a, b| a.turn == b.turn)
            .filter(|of| of.len() == findings.sides());
        let turns: Vec<_> = whole.map(turn).collect();
        (turns.len() > 1).then(|| Trends {
            unit: Unit::Plain,
            sources: findings.words().keys(),
            turns,
        })
    };
    let charts = charts(findings, &title, plot);
    charts.first()?;
    let introduction =
        "A game counts only while it goes on, so the most one-sided drop out of the later turns.";
    Some(
        Section::new("standing", "The race", introduction)
            .charts(charts)
            .table(turns_table(findings, title)),
    )
}

fn turns_table(findings: &Findings, caption: String) -> Table {
    let mut table = Table::of("standing", caption, rows(findings, |of| &of.turns))
        .context("Arm", |(arm, _)| (*arm).to_owned())
        .number("Turn", |(_, of)| Some(of.turn));
    let is_by_side = findings.run.game.timeline.standing.as_ref().is_some_and(|of| of.by_side);
    if is_by_side {
        table =
            table.text("Side", |(_, of)| findings.words().side(of.side.unwrap_or(0)).to_owned());
    }
    let table = table
        .count("Games", |(_, of)| Some(of.games))
        .interval("Mean", if is_by_side { Unit::Plain } else { Unit::Worth }, |(_, of)| {
            Some(of.mean)
        })
        .single(
            "Standard deviation",
            |(_, of)| Some(of.deviation),
            |spread| Unit::Plain.show(spread, 1),
        );
    table.done().folded()
}

pub(super) fn sources(findings: &Findings) -> Option<Section> {
    let (words, game) = (findings.words(), &findings.run.game);
    let item = |source: &Source| {
        source.item.as_ref().map(|id| capitalised(game.timeline.names.get(id).unwrap_or(id)))
    };
    let group = |sources: &[Source]| {
        let heading = sources.iter().find(|of| of.item.is_some()).map_or("", |of| of.name);
        let row = |source: &Source| {
            (item(source).unwrap_or_else(|| source.name.to_owned()), source.gains.clone())
        };
        (heading.to_owned(), sources.iter().map(row).collect())
    };
    let plot = |timeline: &TimelineStats| {
        // Sources that are not broken down come first, where they need no heading.
        let is_alike =
            |a: &Source, b: &Source| a.id == b.id || a.item.is_none() && b.item.is_none();
        let mut groups: Vec<_> = timeline.sources.chunk_by(is_alike).map(group).collect();
        groups.sort_by_key(|(heading, _)| !heading.is_empty());
        (!groups.is_empty()).then(|| Gains { sides: words.keys(), groups })
    };
    let (unit, opening) = (&game.timeline.unit, capitalised(&game.timeline.unit));
    let charts =
        charts(findings, &format!("{opening} that each side gains in an average game"), plot);
    charts.first()?;
    let mut table = Table::of(
        "sources",
        format!("{opening} a game, by source"),
        rows(findings, |of| &of.sources),
    )
    .context("Arm", |(arm, _)| (*arm).to_owned())
    .text("Source", |(_, source)| source.name.to_owned())
    .text("Part", |(_, source)| item(source).unwrap_or_default());
    for side in 0..findings.sides() {
        table = table.single(
            words.side(side),
            |(_, source)| Some(source.gains[side]),
            |gain| Unit::Plain.show(gain, 2),
        );
    }
    let tally =
        game.tallies.iter().find(|tally| Some(&tally.id) == game.timeline.sources.as_ref())?;
    let section = Section::new(
        "sources",
        format!("Where the {unit} come from"),
        format!("{}.", tally.meaning),
    );
    Some(section.charts(charts).table(table.done().folded()))
}
