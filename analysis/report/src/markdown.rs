//! `summary.md`: the answers and one table, short enough for a forum post.

use brink_input::printable;

use crate::answers::Answer;
use crate::document::Document;
use crate::words::counted;

const MOST_ROWS: usize = 15;

pub(crate) fn render(document: &Document) -> String {
    let mut blocks = vec![format!("# {}", text(&document.title)), text(&document.scope)];
    blocks.extend(document.notices.iter().map(|notice| format!("> **Warning:** {}", text(notice))));
    for Answer { headline, detail, setting, .. } in &document.answers {
        blocks.push(format!("**{}** {} *({})*", text(headline), text(detail), text(setting)));
    }
    let table = &document.table;
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let escaped = |row: &Vec<String>| line(row.iter().map(|cell| text(cell)).collect());
    let mut lines: Vec<_> = table.lines(MOST_ROWS).iter().map(escaped).collect();
    let rules = table.shown().map(|(_, column)| if column.is_text { "---" } else { "---:" });
    lines.insert(1, line(rules.map(str::to_owned).collect()));
    blocks.extend([format!("{}:", text(&table.caption)), lines.join("\n")]);
    if let hidden @ 1.. = table.rows.len().saturating_sub(MOST_ROWS) {
        blocks.push(format!("The full report has {}.", counted(hidden as u64, "more row")));
    }
    blocks.push(format!(
        "Ranges are 95% intervals. Every figure describes simulated players, and not people. {}",
        text(&document.origin)
    ));
    blocks.join("\n\n") + "\n"
}

/// Escapes `words`, so that any Markdown or HTML in them is shown literally.
fn text(words: &str) -> String {
    let escape = |letter: char| match letter {
        '<' => "&lt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '>' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    printable(words).chars().map(escape).collect()
}
