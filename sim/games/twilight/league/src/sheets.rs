//! From a file of any of the formats to rows of text.

use std::io::Cursor;
use std::path::Path;

use brink_input::{Diagnostic, text_of};
use calamine::{Data, Reader, Sheets};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use crate::{Hints, headings};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 400 << 20;

const MAX_ROWS: usize = 1_000_000;
const MAX_CELLS: usize = 30_000_000;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// Spaces of no width, which come with text that is pasted from a web page.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

/// How a zip archive begins, as `.xlsx` and `.ods` files do, and how an `.xls` file does.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The rows of one table that are not empty.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) rows: Vec<Row>,
    cells: usize,
}

pub(crate) struct Row {
    /// As a spreadsheet shows it.
    pub(crate) number: usize,
    /// Each with its spaces tidied and its accents composed, up to the last that is not empty.
    pub(crate) cells: Vec<Box<str>>,
}

impl Row {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }
}

impl Sheet {
    /// Its tables. A new one begins wherever the header comes again in another form, as with its columns in another order.
    pub(crate) fn into_tables(mut self, hints: &Hints) -> Vec<Sheet> {
        let Some(first) = headings::find(&self.rows, hints).map(|header| header.at) else {
            return vec![self];
        };
        let (mut header, mut starts) = (first, Vec::new());
        let mut players = headings::side_columns(&self.rows[header]);
        for at in first + 1..self.rows.len() {
            let Ok([old, new]) = self.rows.get_disjoint_mut([header, at]) else { continue };
            if new.cells != old.cells && headings::is_header_like(new, old, players) {
                // Headings that are not written again still hold.
                let rest = old.cells.iter().skip(new.cells.len());
                let rest = Vec::from_iter(rest.filter(|cell| !new.cells.contains(cell)).cloned());
                new.cells.extend(rest);
                (header, players) = (at, headings::side_columns(new));
                starts.push(at);
            }
        }
        let later = starts.into_iter().rev().map(|at| Sheet {
            name: self.name.clone(),
            rows: self.rows.split_off(at),
            cells: 0,
        });
        let later = Vec::from_iter(later);
        [self].into_iter().chain(later.into_iter().rev()).collect()
    }

    fn push(
        &mut self,
        number: usize,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), String> {
        let tidy = |cell: &str| {
            let spaced = Vec::from_iter(cell.split_whitespace()).join(" ");
            if spaced.is_ascii() {
                spaced.into_boxed_str()
            } else {
                spaced.nfc().filter(|letter| !INVISIBLE.contains(letter)).collect()
            }
        };
        let mut cells = Vec::from_iter(cells.into_iter().map(|cell| tidy(cell.as_ref())));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells.shrink_to_fit();
        self.cells += cells.len();
        self.rows.extend((!cells.is_empty()).then_some(Row { number, cells }));
        match self.rows.len() > MAX_ROWS || self.cells > MAX_CELLS {
            true => Err("it has more than a million rows, or 30 million cells".to_owned()),
            false => Ok(()),
        }
    }
}

/// The sheets of a file. There is at least one.
pub(crate) fn read(path: &Path, bytes: &[u8], hints: &Hints) -> Result<Vec<Sheet>, Diagnostic> {
    let sheets = if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
        of_workbook(bytes)
            .map_err(|cause| format!("it is not a workbook that Brink can read: {cause}"))
    } else {
        let text = text_of(path, bytes)?;
        let inside = text.trim_start().strip_prefix('[').map(str::trim_start);
        let is_json = inside.is_some_and(|rest| rest.starts_with(['{', ']']))
            || text.trim_start().starts_with('{');
        if is_json { of_json(&text) } else { of_csv(&text, hints) }.map(|sheet| vec![sheet])
    };
    let sheets = sheets.and_then(|mut sheets| {
        sheets.retain(|sheet| !sheet.rows.is_empty());
        if sheets.is_empty() { Err("it is empty".to_owned()) } else { Ok(sheets) }
    });
    sheets.map_err(|cause| Diagnostic::new(format!("cannot read {}: {cause}", path.display())))
}

/// The separator is the one under which the most headings are known.
fn of_csv(text: &str, hints: &Hints) -> Result<Sheet, String> {
    let known = |&separator: &u8| {
        let top = csv_rows(text, separator, headings::SEARCHED).unwrap_or_default().rows;
        let widest = top.iter().map(|row| row.cells.len()).max();
        (headings::find(&top, hints).map(|header| header.known), widest)
    };
    csv_rows(text, SEPARATORS.into_iter().rev().max_by_key(known).unwrap_or(b','), usize::MAX)
}

fn csv_rows(text: &str, separator: u8, most: usize) -> Result<Sheet, String> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut sheet, mut record, mut within_cells) = (Sheet::default(), csv::StringRecord::new(), 0);
    while sheet.rows.len() < most
        && reader.read_record(&mut record).map_err(|cause| cause.to_string())?
    {
        // The reader's position is before any empty lines, and a spreadsheet's row may take several lines.
        let (byte, line) =
            record.position().map_or((0, 0), |at| (at.byte() as usize, at.line() as usize));
        let number =
            line + text[byte..].bytes().take_while(|&byte| byte == b'\n').count() - within_cells;
        let later_lines = || record.iter().flat_map(|cell| cell.split('\n').skip(1));
        let width = sheet.rows.last().map_or(usize::MAX, |row| row.cells.len().max(3));
        if most == usize::MAX
            && later_lines().any(|line| line.split(char::from(separator)).count() >= width)
        {
            return Err(format!(
                "row {number} opens a quotation mark that it does not close, which swallows the next rows"
            ));
        }
        within_cells += later_lines().count();
        sheet.push(number, &record)?;
    }
    Ok(sheet)
}

/// A list of objects, whose keys make the header.
fn of_json(text: &str) -> Result<Sheet, String> {
    let objects: Vec<&RawValue> = serde_json::from_str(text)
        .map_err(|cause| format!("it is not a JSON list of games: {cause}"))?;
    let (mut sheet, mut keys) = (Sheet::default(), Vec::<String>::new());
    for (object, number) in objects.into_iter().zip(1..) {
        let object: Map<String, Value> = serde_json::from_str(object.get())
            .map_err(|_| format!("entry {number} of its list is not an object"))?;
        let new = Vec::from_iter(
            object.keys().filter(|key| !keys.contains(key)).take(headings::MOST_COLUMNS).cloned(),
        );
        keys.extend(new);
        keys.truncate(headings::MOST_COLUMNS);
        let cell = |key: &String| match object.get(key) {
            Some(Value::String(text)) => text.clone(),
            Some(Value::Null) | None => String::new(),
            Some(other) => other.to_string(),
        };
        sheet.push(number, keys.iter().map(cell))?;
    }
    sheet.push(0, keys)?;
    sheet.rows.sort_by_key(|row| row.number);
    Ok(sheet)
}

fn of_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Box<dyn std::error::Error>> {
    let (mut workbook, mut sheets) =
        (calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?, Vec::new());
    let names =
        workbook.sheets_metadata().iter().filter(|of| of.typ == calamine::SheetType::WorkSheet);
    for name in Vec::from_iter(names.map(|of| of.name.clone())) {
        let mut sheet = Sheet { name: name.clone(), ..Sheet::default() };
        if let Sheets::Xlsx(workbook) = &mut workbook {
            // Cell by cell, since one stray cell far away would make a whole range vast.
            let (mut cells, mut number, mut row) =
                (workbook.worksheet_cells_reader(&name)?, 0, Vec::new());
            while let Some(cell) = cells.next_cell()? {
                let (at, column) =
                    (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
                if at != number {
                    sheet.push(std::mem::replace(&mut number, at), std::mem::take(&mut row))?;
                }
                if column < headings::MOST_COLUMNS {
                    row.resize(row.len().max(column + 1), String::new());
                    row[column] = Data::from(cell.get_value().clone()).to_string();
                }
            }
            sheet.push(number, row)?;
        } else {
            let range = workbook.worksheet_range(&name)?;
            let (top, left) =
                range.start().map_or((0, 0), |(top, left)| (top as usize, left as usize));
            for (row, number) in range.rows().zip(top + 1..) {
                sheet.push(
                    number,
                    std::iter::repeat_n(String::new(), left).chain(row.iter().map(Data::to_string)),
                )?;
            }
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
