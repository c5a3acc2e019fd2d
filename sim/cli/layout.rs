//! Plain text for a terminal: columns, wrapped lines and counts.

const WIDTH: usize = 100;

/// Rows in aligned columns. Below the first row, a column of numbers stands to the right.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let column = |index: usize| rows.iter().filter_map(move |row| row.get(index));
    let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || ",.±-".contains(c));
    let shapes: Vec<(usize, bool)> = (0..rows.first().map_or(0, Vec::len))
        .map(|index| {
            let width = column(index).map(|cell| cell.chars().count()).max().unwrap_or(0);
            (width, column(index).skip(1).all(is_number))
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&shapes).map(|(cell, &(width, is_numeric))| {
            if is_numeric { format!("{cell:>width$}") } else { format!("{cell:<width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `text` in lines that fit, each after `indent` spaces.
pub(crate) fn wrap(text: &str, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                *line += &format!(" {word}");
            }
            _ => lines.push(" ".repeat(indent) + word),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count with its noun, like "1 arm" or "2,000 games".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Numbers with their runs joined, like "1-3,7", which is how Slurm takes them too.
pub(crate) fn spans(numbers: &std::collections::BTreeSet<u32>) -> String {
    let span = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let numbers = Vec::from_iter(numbers.iter().copied());
    numbers.chunk_by(|one, next| one + 1 == *next).map(span).collect::<Vec<_>>().join(",")
}

/// A paragraph for a notice, if there is one.
pub(crate) fn warning(notice: Option<&str>) -> String {
    notice
        .map(|notice| format!("Warning: {}\n\n", brink_input::printable(notice)))
        .unwrap_or_default()
}
