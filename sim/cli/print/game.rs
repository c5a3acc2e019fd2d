//! The output of the commands about a game: `list`, `odds`, `position` and `bench`.

use brink_input::Diagnostic;
use brink_kernel::{OddsRow, OddsTable};
use brink_position::PlayedPosition;
use brink_study::{KeyTable, Listing};

use super::json;
use crate::api::{Error, Measurements, Speed};
use crate::cli::Outcome;
use crate::cli::layout::{table, wrap};

pub(crate) fn list(listing: Listing) -> Outcome {
    let text = match listing {
        Listing::Table(rows) => table(&rows),
        Listing::Text(text) => text,
        Listing::Keys(tables) => tables.iter().map(key_table).collect::<Vec<_>>().join("\n"),
    };
    Outcome::new(text, None)
}

/// A key and its default share a line. The other cells follow, with their headings if there are several.
fn key_table(table: &KeyTable) -> String {
    let plain = |text: &str, indent| wrap(&text.replace('`', ""), indent);
    let mut text = format!("{}\n{}\n\n", table.title, "-".repeat(table.title.chars().count()));
    text.extend(table.about.as_ref().map(|about| plain(about, 0) + "\n"));
    let is_labelled = table.columns.iter().filter(|&heading| heading != "Default").count() > 2;
    for key in &table.keys {
        let (mut title, mut body) = (key.cells[0].clone(), String::new());
        for (heading, cell) in table.columns.iter().zip(&key.cells).skip(1) {
            match heading.as_str() {
                _ if cell.is_empty() => {}
                "Default" => title += &format!(" (default: {cell})"),
                _ if is_labelled => body += &plain(&format!("{heading}: {cell}"), 6),
                _ => body += &plain(cell, 6),
            }
        }
        text += &(plain(&title, 2) + &body);
    }
    text
}

pub(crate) fn odds(tables: &[OddsTable], as_json: bool) -> Outcome {
    let text = || tables.iter().map(odds_table).collect::<Vec<_>>().join("\n");
    Outcome::new(if as_json { json(tables) } else { text() }, None)
}

fn odds_table(odds: &OddsTable) -> String {
    let cell = |(column, &value): (usize, &f64)| match value {
        _ if column < odds.chances.len() => format!("{:6.2}%", 100.0 * value),
        f64::INFINITY => "endless".to_owned(),
        _ => format!("{value:5.2}"),
    };
    let row = |row: &OddsRow| {
        row.case.iter().cloned().chain(row.values.iter().enumerate().map(cell)).collect()
    };
    let headings = [&odds.cases, &odds.chances, &odds.means].into_iter().flatten();
    let mut rows = vec![headings.map(ToString::to_string).collect()];
    rows.extend(odds.rows.iter().map(row));
    format!("{}.\n\n{}", odds.title, table(&rows))
}

pub(crate) fn position(played: PlayedPosition, as_json: bool) -> Outcome {
    let others: Vec<&str> = played.failures.iter().skip(1).map(Diagnostic::message).collect();
    let mut failure = played.failures.first().cloned();
    if !others.is_empty() {
        failure = failure.map(|first| first.with_help(format!("also, {}", others.join("; "))));
    }
    Outcome::new(if as_json { json(played.json) } else { played.text }, failure.map(Error::Failed))
}

pub(crate) fn bench(measurements: &Measurements, as_json: bool) -> Outcome {
    let Measurements { game, signature, yardstick_ns, players } = measurements;
    let row = |name: &str, cells: [String; 4]| {
        format!("{name:<12}{}\n", cells.map(|cell| format!("{cell:>14}")).concat())
    };
    let mut text = format!(
        "game        {game}\nsignature   {signature}\nyardstick   {yardstick_ns:.2} ns for one random number, which is the unit of cost\n\n"
    );
    text += &row("player", ["games/s", "rounds/s", "cost/game", "cost/round"].map(Into::into));
    for (name, speed) in players {
        let Speed { games_per_second, rounds_per_second, draws_per_game, draws_per_round } = speed;
        let numbers = [games_per_second, rounds_per_second, draws_per_game, draws_per_round];
        text += &row(name, numbers.map(|number| format!("{number:.0}")));
    }
    Outcome::new(if as_json { json(measurements) } else { text }, None)
}
