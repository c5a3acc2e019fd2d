//! What the tallies show of a game: the points after each turn, where they come from, and who controls the map.

use crate::chart::{BandChart, Chart, GroupedBars, LineChart, Plot, TileMap};
use crate::findings::{Findings, TimelineStats, Turn, VpSource};
use crate::sections::{Section, nested};
use crate::table::Table;
use crate::words::{Unit, capitalised, listed};

/// The chart of the main players' games, if `plot` can draw them.
fn charts<P: Plot + 'static>(
    findings: &Findings,
    title: &str,
    plot: impl Fn(&TimelineStats) -> Option<P>,
) -> Option<[Chart; 1]> {
    let main = findings.timelines.first()?;
    Some([Chart::new(title, findings.words().setting(main.arm), plot(main)?)])
}

pub(super) fn standing(findings: &Findings) -> Option<Section> {
    let (words, unit) = (findings.words(), &findings.run.game.timeline.unit);
    let is_by_side = findings.run.game.timeline.standing.as_ref()?.by_side;
    let mut title = format!("{unit} after each turn");
    let drop_out =
        "A game counts only while it goes on, so the most one-sided drop out of the later turns.";
    let section = if is_by_side {
        title = format!("Mean {title}");
        let charts = charts(findings, &title, |timeline| race(findings, timeline))?;
        Section::new("standing", "The race", drop_out).charts(charts)
    } else {
        let charts = charts(findings, &title, |timeline| lead(findings, timeline))?;
        title += &format!(", positive for {}", words.the(0));
        let introduction = format!("About two games in three lie within the band. {drop_out}");
        Section::new("standing", "The lead", introduction).charts(charts)
    };
    let mut table = Table::of("standing", title, nested(&findings.timelines, |of| &of.turns))
        .arm(words, |(timeline, _)| timeline.arm)
        .exact("Turn", |(_, of)| Some(of.turn));
    if is_by_side {
        table = table.text("Side", |(_, of)| words.side(of.side.unwrap_or(0)));
    }
    let table = table
        .count("Games", |(_, of)| of.games)
        .interval("Mean", if is_by_side { Unit::Plain } else { Unit::Worth }, |(_, of)| of.mean)
        .rounded("Standard deviation", (Unit::Plain, 1), |(_, of)| of.deviation);
    Some(section.table(table.done().folded()))
}

/// The plot for two sides that share one track of points.
fn lead(findings: &Findings, timeline: &TimelineStats) -> Option<BandChart> {
    let turns = timeline.turns.iter().map(|of| (of.turn, of.mean.estimate, of.deviation));
    let plot = BandChart { turns: turns.collect(), leaders: findings.words().legend() };
    (plot.turns.len() > 1 && findings.sides() == 2).then_some(plot)
}

/// The plot for sides that each have their own points.
fn race(findings: &Findings, timeline: &TimelineStats) -> Option<LineChart> {
    let turn = |of: &[Turn]| (of[0].turn, of.iter().map(|of| Some(of.mean.estimate)).collect());
    let turns = timeline.turns.chunk_by(|a, b| a.turn == b.turn);
    let turns: Vec<_> = turns.filter(|of| of.len() == findings.sides()).map(turn).collect();
    let sources = findings.words().legend();
    (turns.len() > 1).then_some(LineChart { unit: Unit::Plain, sources, turns })
}

pub(super) fn sources(findings: &Findings) -> Option<Section> {
    let (words, game) = (findings.words(), &findings.run.game);
    let tally = game.tallies.iter().find(|of| Some(&of.id) == game.timeline.sources.as_ref())?;
    let item = |source: &VpSource| {
        source.item.as_ref().map(|id| capitalised(game.timeline.names.get(id).unwrap_or(id)))
    };
    let group = |sources: &[VpSource]| {
        let heading = sources.iter().find(|of| of.item.is_some()).map_or("", |of| of.name);
        let row =
            |of: &VpSource| (item(of).unwrap_or_else(|| of.name.to_owned()), of.gains.clone());
        (heading.to_owned(), sources.iter().map(row).collect())
    };
    let plot = |timeline: &TimelineStats| {
        let is_alike =
            |a: &VpSource, b: &VpSource| a.id == b.id || a.item.is_none() && b.item.is_none();
        let mut groups: Vec<_> = timeline.sources.chunk_by(is_alike).map(group).collect();
        // Sources that are not broken down come first, where they need no heading.
        groups.sort_by_key(|(heading, _)| !heading.is_empty());
        (!groups.is_empty()).then(|| GroupedBars { sides: words.legend(), groups })
    };
    let (unit, points) = (&game.timeline.unit, capitalised(&game.timeline.unit));
    let charts =
        charts(findings, &format!("{points} that each side gains in an average game"), plot)?;
    let rows = nested(&findings.timelines, |of| &of.sources);
    let mut table = Table::of("sources", format!("{points} a game, by source"), rows)
        .arm(words, |(timeline, _)| timeline.arm)
        .text("Source", |(_, source)| source.name)
        .text("Part", |(_, source)| item(source).unwrap_or_default());
    for side in 0..findings.sides() {
        table = table.rounded(words.side(side), (Unit::Plain, 2), |(_, source)| source.gains[side]);
    }
    let (heading, introduction) =
        (format!("Where the {unit} come from"), format!("{}.", tally.meaning));
    Some(Section::new("sources", heading, introduction).charts(charts).table(table.done().folded()))
}

pub(super) fn map(findings: &Findings) -> Option<Section> {
    let (words, map) = (findings.words(), findings.run.game.timeline.map.as_ref()?);
    let drawn = findings.timelines.iter().filter(|timeline| !timeline.control.is_empty());
    let charts = drawn.take(1).map(|timeline| {
        let periods = listed(timeline.periods.iter().map(|(period, _)| &period.name));
        let setting = format!("{} · from the top: {periods}", words.setting(timeline.arm));
        let shares = timeline.control.iter().map(|(_, shares)| shares.clone()).collect();
        let plot = TileMap { sides: words.legend(), regions: map.regions.clone(), shares };
        Chart::new("How often each side has control", setting, plot)
    });
    let rows = nested(&findings.timelines, |of| &of.control).flat_map(|(of, (place, shares))| {
        of.periods.iter().zip(shares).map(move |(period, shares)| (of.arm, place, period, shares))
    });
    let mut table = Table::of("control", "Control, by place and period", rows)
        .arm(words, |(arm, ..)| arm)
        .text("Place", |(_, place, ..)| &place.id)
        .text("Period", |(_, _, (period, _), _)| &period.name)
        .count("Games", |(_, _, &(_, games), _)| games);
    for side in 0..findings.sides() {
        table = table.rounded(words.side(side), (Unit::Share, 0), |(.., shares)| shares[side]);
    }
    let introduction = format!(
        "Each bar is one period: the share of games in which a side had control as it ended, or as the game did \
         within it. {} are in bold. The map is the published one, whatever the study changes.",
        capitalised(&map.key_places),
    );
    let section = Section::new("map", "The map", introduction).charts(charts).table(table.done());
    (!section.charts.is_empty()).then_some(section)
}
