//! Plain text for a terminal: columns and wrapped lines.

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

const WIDTH: usize = 100;

/// Rows in aligned columns. The first row holds the headings, and a column of numbers is right-aligned.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let column = |index: usize| rows.iter().filter_map(move |row| row.get(index));
    let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || ",.±-".contains(c));
    let shapes: Vec<(usize, bool)> = (0..rows.first().map_or(0, Vec::len))
        .map(|index| {
            let width = column(index).map(|cell| display_width(cell)).max().unwrap_or(0);
            (width, column(index).skip(1).all(is_number))
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&shapes).map(|(cell, &(width, is_numeric))| {
            let gap = " ".repeat(width - display_width(cell));
            if is_numeric { gap + cell } else { format!("{cell}{gap}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `text` wrapped to the width of a terminal, with each line indented by `indent` spaces.
pub(super) fn wrap(text: &str, indent: usize) -> String {
    let indent = " ".repeat(indent);
    // Keys and ids must stay whole, so that they can be copied.
    let options = Options::new(WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(&indent).subsequent_indent(&indent)) + "\n"
}

/// A paragraph that gives the warning, if there is one.
pub(super) fn warning(notice: Option<&str>) -> String {
    notice
        .map(|notice| format!("Warning: {}\n\n", brink_input::printable(notice)))
        .unwrap_or_default()
}
