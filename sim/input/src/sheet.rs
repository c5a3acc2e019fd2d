//! From a spreadsheet's CSV to a tree of nodes: a table for each row, with a key for each column.

use std::ops::Range;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};

use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::node::{KeyPath, Node, Value};

/// The heading of the column that names each row.
const ID: &str = "id";

/// A column with one of these headings is for the writer's own use.
const NOTES: [&str; 5] = ["notes", "note", "remarks", "comments", "comment"];

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MAX_ROWS: usize = 1_000;
const MAX_COLUMNS: usize = 100;

impl Node {
    /// Reads the CSV `text` of the file `file_name`, which holds the table called `table`.
    ///
    /// The header is the first row that has a cell `id`. Each other heading is a dotted key. An empty cell gives no value.
    ///
    /// ```
    /// let sheet = brink_input::Node::from_sheet("cards.csv", "ID;Name;PP;War.Track;Remarks\nd1;7 Days;2.0;1 0;check", "cards")?;
    /// assert_eq!(sheet.to_toml(), "d1 = { name = \"7 Days\", pp = 2, war = { track = [1, 0] } }\n");
    /// # Ok::<(), brink_input::Diagnostic>(())
    /// ```
    pub fn from_sheet(file_name: &str, text: &str, table: &str) -> Result<Node, Diagnostic> {
        let sheet = Sheet(Arc::new(SourceFile { name: file_name.into(), text: text.into() }));
        let (path, mut mistakes) = (KeyPath::default().join(table), Vec::new());
        let mut tree = sheet.node(Value::Table(Vec::new()), 0..0, &path);
        let from_header = |separator: u8| {
            let rows = sheet
                .rows(separator)
                .skip_while(|row| !row.iter().any(|cell| cell.0.eq_ignore_ascii_case(ID)));
            Some(Vec::from_iter(rows.take(MAX_ROWS + 2))).filter(|rows| !rows.is_empty())
        };
        let no_header = || {
            tree.error(format!("no row has the heading `{ID}`"))
                .with_help("`brink pack new` writes sheets to start from")
        };
        let rows = SEPARATORS.into_iter().find_map(from_header).ok_or_else(no_header)?;
        let fits = rows.len() <= MAX_ROWS + 1
            && rows.iter().all(|row| row.iter().skip(MAX_COLUMNS).all(|cell| cell.0.is_empty()));
        tree.ensure(
            fits,
            format!("a sheet may have at most {MAX_ROWS} rows and {MAX_COLUMNS} columns"),
        )?;
        let headings = Vec::from_iter(
            rows[0].iter().map(|cell| cell.0.to_lowercase().replace([' ', '-'], "_")),
        );
        let id_column = headings.iter().position(|heading| heading == ID).unwrap_or(0);
        for row in &rows[1..] {
            let Some(first) = row.iter().find(|cell| !cell.0.is_empty()) else { continue };
            let at_fault = |cell: &Cell, fault: String| {
                sheet.node(Value::Boolean(false), cell.1.clone(), &path).error(fault)
            };
            let Some(id) = row.get(id_column).filter(|id| !id.0.is_empty()) else {
                mistakes.push(at_fault(first, format!("this row has no `{ID}`")));
                continue;
            };
            let name = id.0.to_lowercase();
            if tree.get(&name).is_some() {
                mistakes.push(at_fault(id, format!("`{name}` has a row already")));
                continue;
            }
            let mut entry = sheet.node(Value::Table(Vec::new()), id.1.clone(), &path.join(&name));
            for (column, cell) in row
                .iter()
                .enumerate()
                .filter(|(column, cell)| *column != id_column && !cell.0.is_empty())
            {
                let heading = headings.get(column).map_or("", String::as_str);
                let keys = Vec::from_iter(heading.split('.').map(str::to_owned));
                match heading {
                    _ if NOTES.contains(&heading) => {}
                    "" => mistakes
                        .push(at_fault(cell, "this cell has no heading above it".to_owned())),
                    _ if entry.at(&keys).is_some() => {
                        mistakes.push(at_fault(cell, format!("two columns are headed `{heading}`")))
                    }
                    _ => match sheet.cell(cell, &keys, &path.join(&name)) {
                        Ok(value) => entry = value.merged(&entry),
                        Err(mistake) => mistakes.push(mistake),
                    },
                }
            }
            let key = sheet.node(Value::Text(name), id.1.clone(), &path);
            let mut ordered = entry.entries()?.to_vec();
            ordered.reverse();
            tree = tree
                .with_entries([tree.entries()?, &[(key, entry.with_entries(ordered))]].concat());
        }
        Diagnostic::all(mistakes).map(|()| tree)
    }
}

/// A cell's text, and where it stands in the file.
type Cell = (String, Range<usize>);

struct Sheet(Arc<SourceFile>);

impl Sheet {
    fn node(&self, value: Value, span: Range<usize>, path: &KeyPath) -> Node {
        Node::new(value, Some(Place { source: Arc::clone(&self.0), span }), path.clone())
    }

    fn rows(&self, separator: u8) -> impl Iterator<Item = Vec<Cell>> {
        let (text, mut builder) = (&self.0.text, ReaderBuilder::new());
        builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::Fields);
        builder.from_reader(text.as_bytes()).into_records().flatten().map(
            move |record: StringRecord| {
                let mut from = record.position().map_or(0, |at| at.byte() as usize);
                let cell = |cell: &str| {
                    let written = if cell.contains('"') {
                        cell.replace('"', "\"\"")
                    } else {
                        cell.to_owned()
                    };
                    let span = text[from..]
                        .find(&written)
                        .map_or(from..from, |at| from + at..from + at + written.len());
                    from = span.end;
                    (cell.to_owned(), span)
                };
                record.iter().map(cell).collect()
            },
        )
    }

    /// The table that has the value of `cell` under the dotted key `keys`.
    fn cell(&self, cell: &Cell, keys: &[String], path: &KeyPath) -> Result<Node, Diagnostic> {
        let (text, node) = (cell.0.as_str(), |value: Value| self.node(value, cell.1.clone(), path));
        if let Some((key, rest)) = keys.split_first() {
            let inner = match key.as_str() {
                "name" => self.node(Value::Text(text.to_owned()), cell.1.clone(), &path.join(key)),
                _ => self.cell(cell, rest, &path.join(key))?,
            };
            return Ok(node(Value::Table(vec![(node(Value::Text(key.clone())), inner)])));
        }
        let here = node(Value::Boolean(false));
        if text.starts_with(['[', '{']) {
            let parsed = Node::parse("", &format!("value = {text}"))
                .map_err(|fault| here.error(fault.message()))?;
            return Ok(parsed.need("value")?.moved_to(path, Some(&here)));
        }
        let is_numbers = text.split_whitespace().all(|word| whole_number(word).is_some());
        let items =
            text.split(|letter: char| ",;|\n".contains(letter) || is_numbers && letter == ' ');
        let mut items = Vec::from_iter(
            items.map(str::trim).filter(|item| !item.is_empty()).map(|item| node(plain(item))),
        );
        Ok(if items.len() == 1 { items.remove(0) } else { node(Value::List(items)) })
    }
}

fn plain(text: &str) -> Value {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "x" => Value::Boolean(true),
        "false" | "no" => Value::Boolean(false),
        other => whole_number(other).map_or_else(|| Value::Text(other.to_owned()), Value::Integer),
    }
}

/// pandas writes `2.0` for 2, in any column that has an empty cell.
fn whole_number(text: &str) -> Option<i64> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
