//! The report as a terminal shows it: the answers, and one table.

use brink_input::printable;

use crate::answers::Answer;
use crate::document::Document;
use crate::table::Table;
use crate::words::counted;

const WIDTH: usize = 96;
const MOST_ROWS: usize = 40;

pub(crate) fn render(document: &Document) -> String {
    let mut lines = vec![document.title.clone(), String::new()];
    for notice in &document.notices {
        lines.extend(wrap(&format!("Warning: {notice}"), ""));
        lines.push(String::new());
    }
    for Answer { headline, detail, setting, .. } in &document.answers {
        lines.extend(wrap(headline, ""));
        lines.extend(wrap(detail, "    "));
        lines.extend([format!("    [{setting}]"), String::new()]);
    }
    lines.extend(table(&document.table));
    // A folder may come from anyone, and its text must not be able to steer the terminal.
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn wrap(text: &str, indent: &str) -> Vec<String> {
    let lines = crate::words::wrap(text, |line| indent.len() + line.chars().count() <= WIDTH);
    lines.iter().map(|line| format!("{indent}{line}")).collect()
}

fn table(table: &Table) -> Vec<String> {
    let rows = table.lines(MOST_ROWS);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();

    let line = |row: &Vec<String>| {
        let columns = row.iter().zip(&widths).zip(table.shown());
        let cells = columns.map(|((cell, &width), (_, column))| {
            if column.is_text { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    if let hidden @ 1.. = table.rows.len().saturating_sub(MOST_ROWS) {
        let more = counted(hidden as u64, "more row");
        lines.push(format!("… and {more} in tables/{}.csv", table.name));
    }
    lines
}
