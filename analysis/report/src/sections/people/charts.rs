//! The panel's charts, in which people and each arm keep one colour.

use brink_kernel::reference::{Cards, Statistic};

use super::Panel;
use crate::chart::{Dots, Key, SOURCE_COLOURS, Trends};
use crate::findings::{FEWEST, Figure, Topic};
use crate::words::Unit;

pub(super) fn outcomes(panel: &Panel) -> Option<(String, String, Dots)> {
    let plot = dots(panel, |figure| matches!(figure.topic, Topic::Score | Topic::Ending))?;
    Some(("The score, and the share of games with each ending".to_owned(), panel.setting(), plot))
}

pub(super) fn turns(panel: &Panel) -> Vec<(String, String, Trends)> {
    let people = panel.findings.run.game.reference.iter().flat_map(|people| &people.turns);
    let tracks = people.flat_map(|turns| &turns.tracks).filter(|track| track.charted);
    let charts = tracks.filter_map(|track| {
        let figures = panel.figures(|of| matches!(of.topic, Topic::Turn(own, _) if own == track));
        let point = |&(at, figure): &(usize, &Figure)| Some((figure.turn()?, values(panel, at)));
        let turns: Vec<_> = figures.iter().filter_map(point).collect();
        let unit = if track.statistic == Statistic::Share { Unit::Share } else { Unit::Worth };
        let setting = format!("{} · games that went on to the next turn", panel.setting());
        has_players(&turns)
            .then(|| (track.name.clone(), setting, Trends { unit, sources: sources(panel), turns }))
    });
    charts.collect()
}

pub(super) fn uses(panel: &Panel) -> Vec<(String, String, Dots)> {
    let (words, game) = (panel.findings.words(), &panel.findings.run.game);
    let cards = game.reference.as_ref().and_then(|people| people.cards.as_ref());
    let chart = |side: usize| {
        let (Cards { plays, .. }, id) = (cards?, game.sides[side].id.as_str());
        let plot = dots(panel, |of| of.topic == Topic::Use(None) && of.side == Some(id))?;
        Some((format!("How {} spends its {plays}", words.the(side)), panel.setting(), plot))
    };
    (0..game.sides.len()).filter_map(chart).collect()
}

fn dots(panel: &Panel, is_wanted: impl Fn(&Figure) -> bool) -> Option<Dots> {
    let row = |(at, figure): (usize, &Figure)| (figure.name.clone(), values(panel, at));
    let rows: Vec<_> = panel.figures(is_wanted).into_iter().map(row).collect();
    has_players(&rows).then(|| Dots { sources: sources(panel), rows })
}

fn sources(panel: &Panel) -> Vec<Key> {
    let names = panel.arms.iter().map(|(name, _)| name.clone());
    ["people".to_owned()].into_iter().chain(names).zip(SOURCE_COLOURS).collect()
}

/// People's value of the figure at this place, and then each arm's.
fn values(panel: &Panel, at: usize) -> Vec<Option<f64>> {
    let players =
        panel.arms.iter().map(|(_, human_comparison)| human_comparison.figures[at].players);
    let players = players.map(|measured| measured.filter(|measured| measured.count >= FEWEST));
    let all = [Some(panel.arms[0].1.figures[at].people)].into_iter().chain(players);
    all.map(|measured| Some(measured?.value)).collect()
}

fn has_players<T>(rows: &[(T, Vec<Option<f64>>)]) -> bool {
    rows.iter().any(|(_, values)| values[1..].iter().any(Option::is_some))
}
