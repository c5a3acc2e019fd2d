//! The report as a forum post, in Markdown and in BBCode: the verdict, a recommendation and one small table.

use brink_input::printable;

use crate::document::Document;
use crate::table::Table;
use crate::words::counted;

/// The most words in a post, where whatever stands between spaces is a word.
const MOST_WORDS: usize = 250;

/// The most and the fewest rows of the table. It is left out if even the fewest would not fit the post.
const ROWS: (usize, usize) = (6, 2);

/// The most remarks in a post.
const MOST_REMARKS: usize = 3;

/// How one kind of forum writes things.
struct Markup {
    /// Makes any markup in a user's text show as it was typed.
    escape: fn(&str) -> String,
    heading: fn(String) -> String,
    bold: fn(String) -> String,
    table: fn(&Table, usize) -> String,
}

pub(crate) fn markdown(document: &Document) -> String {
    let (heading, bold) = (|text| format!("# {text}"), |text| format!("**{text}**"));
    write(document, &Markup { escape: escape_markdown, heading, bold, table: markdown_table })
}

/// In the BBCode of BoardGameGeek, which has no tables, and whose `[c]` sets text in a font of fixed width.
pub(crate) fn bbcode(document: &Document) -> String {
    let (heading, bold) =
        (|text| format!("[size=14][b]{text}[/b][/size]"), |text| format!("[b]{text}[/b]"));
    let table = |table: &Table, rows| {
        format!(
            "[c]{}[/c]",
            Vec::from_iter(table.aligned(rows).iter().map(|line| escape_bbcode(line))).join("\n")
        )
    };
    write(document, &Markup { escape: escape_bbcode, heading, bold, table })
}

/// The parts that must be there come first, and the others are added, by importance, for as long as they fit.
fn write(document: &Document, Markup { escape, heading, bold, table }: &Markup) -> String {
    let Document { title, scope, notices, exact, answer, trust, remarks, .. } = document;
    let count = |text: &String| text.split_whitespace().count();
    let (verdict, trust) = (bold(escape(&answer.verdict)), escape(trust));
    let unshown =
        |left: usize| format!("The full report has {}.", counted(left as u64, "more warning"));
    let mut room = MOST_WORDS.saturating_sub(count(&verdict) + count(&trust) + count(&unshown(0)));
    let mut fitted = |block: String| {
        room = room.checked_sub(count(&block))?;
        Some(block)
    };
    let (title, scope) = (fitted(heading(escape(title))), fitted(escape(scope)));
    let label = |label: &str, text: &String| format!("{} {}", bold(label.to_owned()), escape(text));
    let mut warnings =
        Vec::from_iter(notices.iter().filter_map(|notice| fitted(label("Warning:", notice))));
    warnings.extend(Some(notices.len() - warnings.len()).filter(|&left| left > 0).map(unshown));
    let exact = exact.as_ref().and_then(|exact| fitted(bold(escape(exact))));
    let advice = answer.advice.as_ref().and_then(|advice| fitted(label("Recommendation:", advice)));
    let table = answer.table.as_ref().and_then(|own| {
        let rest =
            |rows| if rows < own.rows.len() { "\n\nThe full report has more rows." } else { "" };
        (ROWS.1..=ROWS.0).rev().find_map(|rows| fitted(table(own, rows) + rest(rows)))
    });
    let remarks = Vec::from_iter(
        remarks.iter().take(MOST_REMARKS).map_while(|remark| fitted(escape(&remark.text))),
    );
    let blocks = [title, scope].into_iter().flatten().chain(warnings).chain(exact).chain([verdict]);
    let blocks = blocks.chain(table).chain(remarks).chain(advice).chain([trust]);
    Vec::from_iter(blocks).join("\n\n") + "\n"
}

fn markdown_table(table: &Table, rows: usize) -> String {
    let line = |cells: Vec<String>| format!("|{}|", cells.join("|"));
    let escaped = |row: &Vec<String>| line(row.iter().map(|cell| escape_markdown(cell)).collect());
    let mut lines: Vec<_> = table.lines(rows).iter().map(escaped).collect();
    let rules = table.shown().map(|(_, column)| if column.is_text { "---" } else { "---:" });
    lines.insert(1, line(rules.map(str::to_owned).collect()));
    lines.join("\n")
}

fn escape_markdown(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' => "&lt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '>' | '$' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

/// BBCode has no way to escape a bracket, so each becomes its full-width twin.
fn escape_bbcode(text: &str) -> String {
    printable(text).replace('[', "［").replace(']', "］")
}
