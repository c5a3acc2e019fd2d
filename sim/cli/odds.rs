//! `brink odds`: lays out a game's tables of exact odds.

use brink_input::Diagnostic;
use brink_kernel::{OddsRow, OddsTable};
use brink_study::GamePlugin;

use crate::outcome::{Outcome, Problem};
use crate::{arguments, layout, list};

pub(crate) fn odds(
    arguments: &arguments::Odds,
    games: &[&dyn GamePlugin],
) -> Result<Outcome, Problem> {
    let plugin = list::game(Some(&arguments.game), games)?;
    let tables = plugin.odds();
    if tables.is_empty() {
        return Err(Diagnostic::new(format!(
            "{} has no tables of odds",
            plugin.description().name
        ))
        .into());
    }
    Ok(Outcome::success(if arguments.json {
        serde_json::to_string_pretty(&tables).map_err(Problem::failed)? + "\n"
    } else {
        tables.iter().map(to_text).collect::<Vec<_>>().join("\n")
    }))
}

fn to_text(table: &OddsTable) -> String {
    let cell = |(column, &value): (usize, &f64)| match value {
        _ if column < table.chances.len() => format!("{:6.2}%", 100.0 * value),
        f64::INFINITY => "endless".to_owned(),
        _ => format!("{value:5.2}"),
    };
    let row = |row: &OddsRow| {
        row.case.iter().cloned().chain(row.values.iter().enumerate().map(cell)).collect()
    };
    let headings = [&table.cases, &table.chances, &table.means]
        .into_iter()
        .flatten()
        .map(ToString::to_string)
        .collect();
    let rows: Vec<_> = [headings].into_iter().chain(table.rows.iter().map(row)).collect();
    format!("{}.\n\n{}", table.title, layout::table(&rows))
}
