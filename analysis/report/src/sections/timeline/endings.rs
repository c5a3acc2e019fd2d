//! How games end, and when.

use std::cmp::Reverse;

use crate::chart::{Chart, GREY, HeatCell, HeatMap, MUTED, StackedBars};
use crate::findings::{Counts, Findings, Finish};
use crate::sections::{Section, nested};
use crate::table::Table;
use crate::words::Unit;

/// The most bars in a chart of game length. In a game with more turns, each bar covers several.
const MOST_BARS: usize = 20;
const MOST_COLUMNS: usize = 10;

/// A bar's label, and its games: each side's wins, and then the draws.
type Bar = (String, Vec<u64>);

pub(super) fn endings(findings: &Findings) -> Section {
    let (endings, first) = (&findings.run.game.endings, findings.timelines[0].arm);
    let mut order: Vec<_> = (0..endings.len()).collect();
    order.sort_by_key(|&at| Reverse(first.endings[at].iter().sum::<u64>()));
    let bars = |counts: &Counts| {
        order.iter().map(|&at| (endings[at].name.clone(), counts.endings[at].clone())).collect()
    };
    let mut table = Table::of("endings", "The share of each ending", played(findings))
        .arm(findings.words(), |counts| counts);
    for (index, ending) in endings.iter().enumerate() {
        table = table.rounded(&ending.name, (Unit::Share, 1), |counts| counts.ending_share(index));
    }
    Section::new("endings", "Endings", "How games end, and who wins them.")
        .charts(charts(findings, "Share of games by ending", bars))
        .charts((0..findings.sides()).filter_map(|side| wins_by_turn(findings, first, side)))
        .table(table.done())
        .table(finishes(findings).for_file_only())
}

pub(super) fn length(findings: &Findings) -> Section {
    let table = Table::of("length", "The last turn played", played(findings))
        .arm(findings.words(), |counts| counts)
        .count("Median", Counts::median_turn)
        .interval("Mean", Unit::Plain, Counts::mean_turn);
    Section::new("length", "Length", "When games end, and who wins them.")
        .charts(charts(findings, "Share of games by last turn", turn_bars))
        .table(table.done())
}

fn turn_bars(counts: &Counts) -> Vec<Bar> {
    let first = counts.finishes.first_key_value().map_or(0, |(finish, _)| finish.turn);
    let width = (counts.turns.len() - first).div_ceil(MOST_BARS);
    let bar = |(turns, start): (&[Vec<u64>], usize)| {
        let label = match turns.len() {
            1 => format!("Turn {start}"),
            count => format!("Turns {start}–{}", start + count - 1),
        };
        (label, (0..turns[0].len()).map(|part| turns.iter().map(|of| of[part]).sum()).collect())
    };
    counts.turns[first..].chunks(width).zip((first..).step_by(width)).map(bar).collect()
}

/// The study's own arms, without its probes.
fn played<'a>(findings: &Findings<'a>) -> impl Iterator<Item = &'a Counts<'a>> {
    findings.arms.iter().filter(|counts| counts.arm.probe.is_none())
}

/// The wins of `side` by ending and turn, shaded on the same scale as the other sides'.
fn wins_by_turn(findings: &Findings, counts: &Counts, side: usize) -> Option<Chart> {
    let (words, first) = (findings.words(), counts.finishes.first_key_value()?.0.turn);
    let width = (counts.turns.len() - first).div_ceil(MOST_COLUMNS);
    let starts = || (first..counts.turns.len()).step_by(width);
    let games = |winner: usize, ending: usize, start: usize| -> u64 {
        let finishes = (start..start + width).map(|turn| Finish { turn, ending, winner });
        finishes.filter_map(|finish| Some(counts.finishes.get(&finish)?.0)).sum()
    };
    let cell_of = |of: &Finish| games(of.winner, of.ending, of.turn - (of.turn - first) % width);
    let most = counts.finishes.keys().map(cell_of).max()? as f64;
    let cell = |games: u64| HeatCell {
        text: Unit::Points.show(games as f64 / counts.record.games() as f64, 1),
        colour: words.colour(side),
        depth: games as f64 / most,
        is_boxed: false,
    };
    let endings = words.0.endings.iter().enumerate();
    let rows = endings.filter(|&(at, _)| counts.endings[at][side] > 0).map(|(at, ending)| {
        let cells = starts().map(|start| Some(games(side, at, start)).filter(|&n| n > 0).map(cell));
        ((ending.name.clone(), MUTED), cells.collect())
    });
    let plot = HeatMap {
        axes: ["ending", if width > 1 { "from turn" } else { "turn" }],
        columns: vec![((String::new(), MUTED), starts().map(|turn| turn.to_string()).collect())],
        rows: rows.collect(),
    };
    let title = format!("{} wins by ending and turn, in percent of all games", words.side(side));
    (!plot.rows.is_empty()).then(|| Chart::new(title, words.setting(counts), plot))
}

fn finishes(findings: &Findings) -> Table {
    let game = &findings.run.game;
    Table::of("finishes", "Endings by turn and winner", nested(played(findings), |of| &of.finishes))
        .text("Arm", |(counts, _)| counts.name())
        .exact("Turn", |(_, (finish, _))| Some(finish.turn))
        .text("Ending", |(_, (finish, _))| &game.endings[finish.ending].id)
        .text("Winner", |(_, (of, _))| game.sides.get(of.winner).map_or("draw", |side| &side.id))
        .count("Games", |(_, (_, &(games, _)))| games)
        .done()
}

fn charts(findings: &Findings, title: &str, bars: impl Fn(&Counts) -> Vec<Bar>) -> Vec<Chart> {
    let words = findings.words();
    let wins = words.legend().into_iter().map(|(side, colour)| (side + " wins", colour));
    let parts: Vec<_> = wins.chain([("Draws".to_owned(), GREY)]).collect();
    let charts = findings.timelines.iter().take(1).map(|timeline| {
        let plot = StackedBars { parts: parts.clone(), bars: bars(timeline.arm) };
        Chart::new(title, words.setting(timeline.arm), plot)
    });
    charts.collect()
}
