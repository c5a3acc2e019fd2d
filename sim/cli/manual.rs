//! A page of the docs as plain text, whole or by entry, so that the page and `brink list` cannot differ.

use brink_input::{Diagnostic, fold_name};

use crate::layout::wrap;

enum Block {
    Heading(String),
    Prose(String),
    Code(String),
    Entry { names: Vec<String>, text: String },
}

/// Every section and entry. The page's title and introduction are left out.
pub(crate) fn render(markdown: &str) -> String {
    let blocks = blocks(markdown);
    let start = |block: &Block| matches!(block, Block::Heading(_) | Block::Entry { .. });
    lay_out(blocks.iter().skip_while(|block| !start(block)))
}

/// The entries whose names start with `wanted` or, failing those, have it as a later part.
pub(crate) fn look_up(markdown: &str, kind: &str, wanted: &str) -> Result<String, Diagnostic> {
    let blocks = blocks(markdown);
    let tests: [fn(&str, &str) -> bool; 2] = [starts_with, has_part];
    for test in tests {
        let (mut found, mut heading) = (Vec::new(), None);
        for block in &blocks {
            if matches!(block, Block::Heading(_)) {
                heading = Some(block);
            } else if block.names().iter().any(|name| test(name, wanted)) {
                found.extend(heading.take().into_iter().chain([block]));
            }
        }
        if !found.is_empty() {
            return Ok(lay_out(found.into_iter()));
        }
    }
    Err(Diagnostic::unknown(kind, wanted, blocks.iter().flat_map(Block::names).map(String::as_str)))
}

/// A part in capitals stands for any name, so `cards.fidel.ops` finds `cards.CARD.ops`.
fn starts_with(name: &str, wanted: &str) -> bool {
    let mut parts = name.split('.').enumerate();
    wanted.trim_end_matches('.').split('.').map(fold_name).all(|wanted| {
        parts.next().is_some_and(|(index, part)| {
            let is_any = index > 0 && part.chars().all(|letter| letter.is_ascii_uppercase());
            is_any || (!wanted.is_empty() && fold_name(part).starts_with(&wanted))
        })
    })
}

fn has_part(name: &str, wanted: &str) -> bool {
    name.split('.').any(|part| fold_name(part) == fold_name(wanted))
}

impl Block {
    fn names(&self) -> &[String] {
        if let Block::Entry { names, .. } = self { names } else { &[] }
    }
}

fn lay_out<'a>(blocks: impl Iterator<Item = &'a Block>) -> String {
    let (mut page, mut follows_entry) = (String::new(), false);
    for block in blocks {
        let is_entry = matches!(block, Block::Entry { .. });
        if !(page.is_empty() || is_entry && follows_entry) {
            page.push('\n');
        }
        follows_entry = is_entry;
        page += &match block {
            Block::Heading(title) => format!("{title}\n{}\n", "-".repeat(title.chars().count())),
            Block::Prose(text) => wrap(&plain(text), 0),
            Block::Code(text) | Block::Entry { text, .. } => text.clone(),
        };
    }
    page
}

fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut lines) = (Vec::new(), markdown.lines().peekable());
    while let Some(line) = lines.next() {
        if let Some(title) = line.strip_prefix("## ") {
            blocks.push(Block::Heading(plain(title)));
        } else if line.starts_with("```") {
            let code = lines.by_ref().take_while(|line| !line.starts_with("```"));
            let indented = code.map(|line| format!("    {line}").trim_end().to_owned() + "\n");
            blocks.push(Block::Code(indented.collect()));
        } else if line.starts_with('|') {
            let headings = cells(line);
            let rows = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('|')));
            blocks.extend(rows.skip(1).map(|row| entry(&headings, &cells(row))));
        } else if !line.trim().is_empty() {
            let mut text = line.trim_start_matches('#').to_owned();
            let starts_anew = |line: &str| {
                line.trim().is_empty()
                    || ["#", "|", "```", "- "].iter().any(|mark| line.starts_with(mark))
            };
            while let Some(line) = lines.next_if(|line| !starts_anew(line)) {
                text += &format!(" {line}");
            }
            blocks.push(Block::Prose(text));
        }
    }
    blocks
}

fn cells(row: &str) -> Vec<String> {
    let row = row.trim().replace("\\|", "\0");
    let row = row.strip_prefix('|').unwrap_or(&row);
    let cells = row.strip_suffix('|').unwrap_or(row).split('|');
    cells.map(|cell| cell.trim().replace('\0', "|")).collect()
}

/// The names and the default share a line. The other cells need their headings only if there are several.
fn entry(headings: &[String], cells: &[String]) -> Block {
    let is_default = |heading: &str| heading.eq_ignore_ascii_case("default");
    let is_labelled = headings.iter().skip(1).filter(|heading| !is_default(heading)).count() > 1;
    let (mut title, mut body) = (plain(&cells[0]), String::new());
    for (heading, cell) in headings.iter().zip(cells).skip(1).filter(|(_, cell)| !cell.is_empty()) {
        if is_default(heading) {
            title += &format!(" (default: {})", plain(cell));
        } else if is_labelled {
            body += &wrap(&plain(&format!("{heading}: {cell}")), 6);
        } else {
            body += &wrap(&plain(cell), 6);
        }
    }
    Block::Entry { names: names(&cells[0]), text: wrap(&title, 2) + &body }
}

/// The first word within each pair of backticks. One like `.side` shares the start of the one before.
fn names(cell: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for code in cell.split('`').skip(1).step_by(2) {
        let mut words = code.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        let Some(word) = words.find(|word| !word.is_empty()) else { continue };
        let before = names.last().filter(|_| word.starts_with('.'));
        let start = before.and_then(|name| name.rsplit_once('.')).map_or("", |(start, _)| start);
        names.push(format!("{start}{word}"));
    }
    names
}

/// Markdown without its marks, and with each link's words alone.
fn plain(markdown: &str) -> String {
    let mut text = markdown.replace('`', "").replace("**", "");
    while let Some(middle) = text.find("](")
        && let Some(start) = text[..middle].rfind('[')
        && let Some(length) = text[middle..].find(')')
    {
        text.replace_range(middle..=middle + length, "");
        text.remove(start);
    }
    text
}
