//! The charts that compare self-play with human play. People and each arm keep the same colour in all of them.

use brink_kernel::reference::Statistic;

use super::Panel;
use crate::chart::{Chart, DotPlot, LegendEntry, LineChart, PEOPLE, VARIANT_COLOURS};
use crate::findings::{FEWEST, Figure, Topic};
use crate::words::Unit;

pub(super) fn outcomes(panel: &Panel) -> Option<Chart> {
    let title = "The score, and the share of games with each ending";
    dot_plot(panel, title, |figure| matches!(figure.topic, Topic::Score | Topic::Ending))
}

pub(super) fn turns(panel: &Panel) -> impl Iterator<Item = Chart> {
    let people = panel.findings.run.game.reference.iter().flat_map(|people| &people.turns);
    people.flat_map(|turns| &turns.tracks).filter(|track| track.charted).filter_map(|track| {
        let figures = panel.figures(|of| matches!(of.topic, Topic::Turn(own, _) if own == track));
        let turns = figures.iter().filter_map(|&(at, of)| Some((of.turn()?, values(panel, at))));
        let unit = if track.statistic == Statistic::Share { Unit::Share } else { Unit::Worth };
        let plot = LineChart { unit, sources: sources(panel), turns: turns.collect() };
        let setting = format!("{} · games that went on to the next turn", panel.setting);
        has_players(&plot.turns).then(|| Chart::new(&track.name, setting, plot))
    })
}

pub(super) fn uses(panel: &Panel) -> impl Iterator<Item = Chart> {
    let (words, game) = (panel.findings.words(), &panel.findings.run.game);
    game.sides.iter().filter_map(move |side| {
        let plays = &game.reference.as_ref()?.cards.as_ref()?.plays;
        let title = format!("How {} spends its {plays}", words.the_by_id(&side.id));
        dot_plot(panel, &title, |of| of.topic == Topic::Use(None) && of.side == Some(&side.id))
    })
}

fn dot_plot(panel: &Panel, title: &str, is_wanted: impl Fn(&Figure) -> bool) -> Option<Chart> {
    let row = |(at, figure): (usize, &Figure)| (figure.name.clone(), values(panel, at));
    let rows = panel.figures(is_wanted).into_iter().map(row).collect();
    let plot = DotPlot { sources: sources(panel), rows };
    has_players(&plot.rows).then(|| Chart::new(title, panel.setting.clone(), plot))
}

fn sources(panel: &Panel) -> Vec<LegendEntry> {
    let arms = panel.arms.iter().map(|(name, _)| name.clone()).zip(VARIANT_COLOURS);
    [("people".to_owned(), PEOPLE)].into_iter().chain(arms).collect()
}

/// The human value of the figure at index `at`, and then each arm's value.
fn values(panel: &Panel, at: usize) -> Vec<Option<f64>> {
    let players = panel.arms.iter().map(|(_, comparison)| comparison.figures[at].players);
    let players = players.map(|of| of.filter(|of| of.count >= FEWEST).map(|of| of.value));
    [Some(panel.arms[0].1.figures[at].people.value)].into_iter().chain(players).collect()
}

fn has_players<T>(rows: &[(T, Vec<Option<f64>>)]) -> bool {
    rows.iter().any(|(_, values)| values[1..].iter().any(Option::is_some))
}
