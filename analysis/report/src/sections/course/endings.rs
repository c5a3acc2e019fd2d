//! How games end, and when.

use std::cmp::Reverse;

use super::Section;
use crate::chart::{Bar, Bars, GREY, side_colour};
use crate::findings::{Findings, Tally};
use crate::table::Table;
use crate::words::Unit;

/// A longer game's turns are charted in groups.
const MOST_BARS: usize = 20;

pub(super) fn endings(findings: &Findings) -> Option<Section> {
    let endings = &findings.run.game.endings;
    let bars = |tally: &Tally| {
        let bar = |(index, games): (usize, &Vec<u64>)| Bar {
            label: endings[index].name.clone(),
            games: games.clone(),
        };
        let mut bars: Vec<_> = tally.endings.iter().enumerate().map(bar).collect();
        bars.sort_by_key(|bar| Reverse(bar.games.iter().sum::<u64>()));
        bars
    };
    let mut table = Table::of("endings", "Endings in every arm", &findings.arms)
        .text("Arm", |tally| tally.arm.arm.clone());
    for (index, ending) in endings.iter().enumerate() {
        let share = |tally: &&Tally| Some(tally.share(&tally.endings[index])?.estimate);
        table = table.single(&ending.name, share, |share| Unit::Share.show(share, 1));
    }
    let section = Section::new("endings", "Endings", introduction(findings, "How games end")?);
    Some(section.charts(charts(findings, "Share of games by ending", bars)).table(table.done()))
}

pub(super) fn length(findings: &Findings) -> Option<Section> {
    let table = Table::of("length", "The last turn played, in every arm", &findings.arms)
        .text("Arm", |tally| tally.arm.arm.clone())
        .count("Median", |tally| tally.median_turn())
        .interval("Mean", Unit::Plain, |tally| tally.mean_turn());
    let section = Section::new("length", "Length", introduction(findings, "When games end")?);
    Some(
        section
            .charts(charts(findings, "Share of games by last turn", turn_bars))
            .table(table.done()),
    )
}

fn turn_bars(tally: &Tally) -> Vec<Bar> {
    // Most games have no turn 0.
    let first = usize::from(tally.turns[0].iter().all(|&games| games == 0));
    let width = (tally.turns.len() - first).div_ceil(MOST_BARS);
    let bar = |(turns, start): (&[Vec<u64>], usize)| Bar {
        label: match turns.len() {
            1 => format!("Turn {start}"),
            count => format!("Turns {start}–{}", start + count - 1),
        },
        games: (0..turns[0].len()).map(|part| turns.iter().map(|turn| turn[part]).sum()).collect(),
    };
    tally.turns[first..].chunks(width).zip((first..).step_by(width)).map(bar).collect()
}

fn introduction(findings: &Findings, subject: &str) -> Option<String> {
    let has_choice = findings.typical().next()?.arms.len() > 1;
    let which = if has_choice { " at its most even handicap" } else { "" };
    Some(format!("{subject}, and who wins them, in the baseline{which}."))
}

fn charts(
    findings: &Findings,
    title: &str,
    bars: impl Fn(&Tally) -> Vec<Bar>,
) -> impl Iterator<Item = (String, String, Bars)> {
    findings.typical().map(move |series| {
        let (words, tally) = (findings.words(), findings.most_even(series));
        let wins =
            words.0.sides.iter().map(|side| (format!("{} wins", side.name), side_colour(side)));
        let parts = wins.chain([("Draws".to_owned(), GREY)]).collect();
        (title.to_owned(), words.setting(tally), Bars { parts, bars: bars(tally) })
    })
}
