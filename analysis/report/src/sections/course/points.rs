//! The points: how they stand after each turn, and where they come from.

use super::{charts, rows};
use crate::chart::{Gains, Spread};
use crate::findings::{Course, Findings, Source};
use crate::sections::Section;
use crate::table::Table;
use crate::words::{Unit, capitalised};

pub(super) fn standing(findings: &Findings) -> Option<Section> {
    let (words, unit) = (findings.words(), &findings.run.game.course.unit);
    let plot = |course: &Course| {
        let turns: Vec<_> =
            course.turns.iter().map(|of| (of.turn, of.mean.estimate, of.deviation)).collect();
        (turns.len() > 1 && findings.sides() == 2)
            .then(|| Spread { turns, leaders: [0, 1].map(|side| words.key(side)) })
    };
    let charts = charts(findings, &format!("{unit} after each turn"), plot);
    charts.first()?;
    let introduction = "About two games in three lie within the band. A game counts only while it goes on, so the \
        most one-sided drop out of the later turns.";
    let table = Table::of(
        "standing",
        format!("{unit} after each turn, positive for {}", words.the(0)),
        rows(findings, |of| &of.turns),
    )
    .context("Arm", |(arm, _)| (*arm).to_owned())
    .number("Turn", |(_, of)| Some(of.turn))
    .count("Games", |(_, of)| Some(of.games))
    .interval("Mean", Unit::Worth, |(_, of)| Some(of.mean))
    .single(
        "Standard deviation",
        |(_, of)| Some(of.deviation),
        |spread| Unit::Plain.show(spread, 1),
    );
    Some(
        Section::new("standing", "The lead", introduction)
            .charts(charts)
            .table(table.done().folded()),
    )
}

pub(super) fn sources(findings: &Findings) -> Option<Section> {
    let (words, game) = (findings.words(), &findings.run.game);
    let item = |source: &Source| {
        source.item.as_ref().map(|id| capitalised(game.course.names.get(id).unwrap_or(id)))
    };
    let group = |sources: &[Source]| {
        let heading = sources.iter().find(|of| of.item.is_some()).map_or("", |of| of.name);
        let row = |source: &Source| {
            (item(source).unwrap_or_else(|| source.name.to_owned()), source.gains.clone())
        };
        (heading.to_owned(), sources.iter().map(row).collect())
    };
    let plot = |course: &Course| {
        // Sources that are not broken down come first, where they need no heading.
        let is_alike =
            |a: &Source, b: &Source| a.id == b.id || a.item.is_none() && b.item.is_none();
        let mut groups: Vec<_> = course.sources.chunk_by(is_alike).map(group).collect();
        groups.sort_by_key(|(heading, _)| !heading.is_empty());
        (!groups.is_empty()).then(|| Gains { sides: words.keys(), groups })
    };
    let unit = &game.course.unit;
    let charts = charts(findings, &format!("{unit} that each side gains in an average game"), plot);
    charts.first()?;
    let mut table =
        Table::of("sources", format!("{unit} a game, by source"), rows(findings, |of| &of.sources))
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
        game.tallies.iter().find(|tally| Some(&tally.id) == game.course.sources.as_ref())?;
    let section = Section::new(
        "sources",
        format!("Where the {unit} come from"),
        format!("{}.", tally.meaning),
    );
    Some(section.charts(charts).table(table.done().folded()))
}
