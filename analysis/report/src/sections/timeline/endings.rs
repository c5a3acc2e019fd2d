//! How games end, and when.

use std::cmp::Reverse;

use crate::chart::{Bar, Bars, GREY, Grid, MUTED, Shade, side_colour};
use crate::findings::{Counts, Findings, Finish};
use crate::sections::Section;
use crate::table::Table;
use crate::words::Unit;

/// A longer game's turns are charted in groups.
const MOST_BARS: usize = 20;
const MOST_COLUMNS: usize = 10;

pub(super) fn endings(findings: &Findings) -> Option<Section> {
    let endings = &findings.run.game.endings;
    let bars = |counts: &Counts| {
        let bar = |(index, games): (usize, &Vec<u64>)| Bar {
            label: endings[index].name.clone(),
            games: games.clone(),
        };
        // Every chart has the order of the first, so that two can be compared.
        let first = findings.typical().next().map_or(counts, |series| findings.most_even(series));
        let mut bars: Vec<_> = counts.endings.iter().enumerate().collect();
        bars.sort_by_key(|&(index, _)| Reverse(first.endings[index].iter().sum::<u64>()));
        bars.into_iter().map(bar).collect()
    };
    let mut table = Table::of("endings", "Endings in every arm", played(findings))
        .text("Arm", |counts| counts.arm.arm.clone());
    for (index, ending) in endings.iter().enumerate() {
        let share = |counts: &&Counts| Some(counts.share(&counts.endings[index])?.estimate);
        table = table.single(&ending.name, share, |share| Unit::Share.show(share, 1));
    }
    let section = Section::new("endings", "Endings", "How games end, and who wins them.");
    let by_turn = findings.typical().next().map(|series| findings.most_even(series)).into_iter();
    let by_turn = by_turn.flat_map(|counts| {
        (0..findings.sides()).filter_map(move |side| wins_by_turn(findings, counts, side))
    });
    let section =
        section.charts(charts(findings, "Share of games by ending", bars)).charts(by_turn);
    Some(section.table(table.done()).table(finishes(findings).for_file_only()))
}

pub(super) fn length(findings: &Findings) -> Option<Section> {
    let table = Table::of("length", "The last turn played, in every arm", played(findings))
        .text("Arm", |counts| counts.arm.arm.clone())
        .count("Median", |counts| counts.median_turn())
        .interval("Mean", Unit::Plain, |counts| counts.mean_turn());
    let section = Section::new("length", "Length", "When games end, and who wins them.");
    Some(
        section
            .charts(charts(findings, "Share of games by last turn", turn_bars))
            .table(table.done()),
    )
}

fn turn_bars(counts: &Counts) -> Vec<Bar> {
    let first = counts.finishes.first_key_value().map_or(0, |(finish, _)| finish.turn);
    let width = (counts.turns.len() - first).div_ceil(MOST_BARS);
    let bar = |(turns, start): (&[Vec<u64>], usize)| Bar {
        label: match turns.len() {
            1 => format!("Turn {start}"),
            count => format!("Turns {start}–{}", start + count - 1),
        },
        games: (0..turns[0].len()).map(|part| turns.iter().map(|turn| turn[part]).sum()).collect(),
    };
    counts.turns[first..].chunks(width).zip((first..).step_by(width)).map(bar).collect()
}

/// The study's own arms, without its probes.
fn played<'a>(findings: &'a Findings) -> impl Iterator<Item = &'a Counts<'a>> {
    findings.arms.iter().filter(|counts| counts.arm.probe.is_none())
}

/// The wins of `side` by ending and turn, shaded on the same scale as the other sides'.
fn wins_by_turn(
    findings: &Findings,
    counts: &Counts,
    side: usize,
) -> Option<(String, String, Grid)> {
    let (words, first) = (findings.words(), counts.finishes.first_key_value()?.0.turn);
    let width = (counts.turns.len() - first).div_ceil(MOST_COLUMNS);
    let starts = || (first..counts.turns.len()).step_by(width);
    let games = |winner: usize, ending: usize, start: usize| -> u64 {
        (start..start + width)
            .filter_map(|turn| Some(counts.finishes.get(&Finish { turn, ending, winner })?.0))
            .sum()
    };
    let endings = (0..words.0.endings.len()).filter(|&ending| counts.endings[ending][side] > 0);
    let cells = counts
        .finishes
        .keys()
        .map(|of| games(of.winner, of.ending, of.turn - (of.turn - first) % width));
    let most = cells.max()? as f64;
    let row = |ending: usize| {
        let shade = |games: u64| Shade {
            text: Unit::Points.show(games as f64 / counts.record.games() as f64, 1),
            colour: side_colour(&words.0.sides[side]),
            depth: games as f64 / most,
            is_boxed: false,
        };
        let cells = starts()
            .map(|start| Some(games(side, ending, start)).filter(|&games| games > 0).map(shade));
        ((words.0.endings[ending].name.clone(), MUTED), cells.collect())
    };
    let grid = Grid {
        axes: ["ending".to_owned(), if width > 1 { "from turn" } else { "turn" }.to_owned()],
        columns: vec![((String::new(), MUTED), starts().map(|turn| turn.to_string()).collect())],
        rows: endings.map(row).collect(),
    };
    let title = format!("{} wins by ending and turn, in percent of all games", words.side(side));
    (!grid.rows.is_empty()).then(|| (title, words.setting(counts), grid))
}

fn finishes(findings: &Findings) -> Table {
    let game = &findings.run.game;
    let rows = played(findings).flat_map(|counts| {
        counts.finishes.iter().map(move |(finish, (games, _))| (counts, finish, *games))
    });
    Table::of("finishes", "Endings by turn and winner", rows)
        .text("Arm", |(counts, ..)| counts.arm.arm.clone())
        .number("Turn", |(_, finish, _)| Some(finish.turn))
        .text("Ending", |(_, finish, _)| game.endings[finish.ending].id.clone())
        .text("Winner", |(_, finish, _)| {
            game.sides.get(finish.winner).map_or("draw", |side| &side.id).to_owned()
        })
        .count("Games", |&(.., games)| Some(games))
        .done()
}

fn charts(
    findings: &Findings,
    title: &str,
    bars: impl Fn(&Counts) -> Vec<Bar>,
) -> impl Iterator<Item = (String, String, Bars)> {
    findings.typical().take(super::MOST_CHARTED).map(move |series| {
        let (words, counts) = (findings.words(), findings.most_even(series));
        let wins =
            words.0.sides.iter().map(|side| (format!("{} wins", side.name), side_colour(side)));
        let parts = wins.chain([("Draws".to_owned(), GREY)]).collect();
        (title.to_owned(), words.setting(counts), Bars { parts, bars: bars(counts) })
    })
}
