//! A table that is described once, and shown on the page, in the terminal and as CSV.

use brink_input::printable;
use brink_stats::{Bounds, Interval};
use serde::Serialize;

use crate::Rendered;
use crate::words::{self, Unit};

/// What stands in a cell that has no value.
const BLANK: &str = "–";

/// The most rows that do not get in a reader's way.
const SHORT: usize = 15;

#[derive(Serialize)]
pub(crate) struct Table {
    /// The stem of its file's name.
    pub(crate) name: &'static str,
    pub(crate) caption: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Cell>>,
    pub(crate) is_on_page: bool,
    /// Whether it starts unfolded. By default it does if it is short, and the first in its section.
    pub(crate) is_open: Option<bool>,
    /// Whether it is written as CSV. If not, it is another view of the table whose file has the same name.
    pub(crate) has_file: bool,
}

#[derive(Serialize)]
pub(crate) struct Column {
    pub(crate) heading: String,
    pub(crate) is_text: bool,
    /// Whether it is shown. It is hidden if every row has the `common` value, or if it is only for the CSV file.
    is_shown: bool,
    common: String,
    /// What is added to the heading to name each of its fields in CSV.
    #[serde(skip)]
    suffixes: &'static [&'static str],
}

#[derive(Default, Serialize)]
pub(crate) struct Cell {
    pub(crate) shown: String,
    /// The ends of its interval, or some other small print.
    pub(crate) range: Option<String>,
    pub(crate) is_marked: bool,
    /// Its fields in CSV, unrounded.
    #[serde(skip)]
    fields: Vec<String>,
}

/// A table of one row an item, to which columns are being added.
pub(crate) struct Builder<T> {
    items: Vec<T>,
    table: Table,
}

impl Table {
    pub(crate) fn of<T>(
        name: &'static str,
        caption: impl Into<String>,
        items: impl IntoIterator<Item = T>,
    ) -> Builder<T> {
        let items: Vec<T> = items.into_iter().collect();
        let rows = items.iter().map(|_| Vec::new()).collect();
        let (caption, columns) = (caption.into(), Vec::new());
        let table =
            Table { name, caption, columns, rows, is_on_page: true, is_open: None, has_file: true };
        Builder { items, table }
    }

    pub(crate) fn opened_if_short(self) -> Table {
        Table { is_open: Some(self.rows.len() <= SHORT), ..self }
    }

    pub(crate) fn folded(self) -> Table {
        Table { is_open: Some(false), ..self }
    }

    pub(crate) fn for_page_only(self) -> Table {
        Table { has_file: false, ..self }
    }

    pub(crate) fn for_file_only(self) -> Table {
        Table { is_on_page: false, ..self }
    }

    /// The columns that a reader sees, each with its index.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(|(_, column)| column.is_shown)
    }

    /// The headings and then up to `most` rows, as plain text.
    pub(crate) fn lines(&self, most: usize) -> Vec<Vec<String>> {
        let text = |cell: &Cell| match &cell.range {
            Some(range) => format!("{} ({range})", cell.shown),
            None => cell.shown.clone(),
        };
        let rows = self
            .rows
            .iter()
            .take(most)
            .map(|row| self.shown().map(|(at, _)| text(&row[at])).collect());
        [self.shown().map(|(_, column)| column.heading.clone()).collect()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    pub(crate) fn csv(&self) -> Rendered<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.columns.iter().flat_map(|column| {
            let heading = column.heading.replace("'s", "");
            let words = heading.split(|letter: char| !letter.is_alphanumeric());
            let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
            column.suffixes.iter().map(move |suffix| name.to_lowercase() + suffix)
        }))?;
        for row in &self.rows {
            csv.write_record(row.iter().flat_map(|cell| &cell.fields))?;
        }
        Ok(csv.into_inner()?)
    }
}

impl<T> Builder<T> {
    pub(crate) fn text(self, heading: &str, value: impl Fn(&T) -> String) -> Self {
        self.column(heading, true, &[""], |item| {
            let shown = printable(&value(item));
            // A spreadsheet would run text that starts like a formula.
            let guard = if shown.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            Cell { fields: vec![format!("{guard}{shown}")], shown, ..Cell::default() }
        })
    }

    /// Text that says what a row is about. A reader is told it once, if it is the same in every row.
    pub(crate) fn context(self, heading: &str, value: impl Fn(&T) -> String) -> Self {
        let first = self.items.first().map(&value);
        let common = first.filter(|first| self.items.iter().all(|item| value(item) == *first));
        let mut this = self.text(heading, value);
        if let Some((column, common)) = this.table.columns.last_mut().zip(common) {
            (column.is_shown, column.common) = (false, common);
        }
        this
    }

    /// Hides the last column everywhere but in the CSV file.
    pub(crate) fn unshown(mut self) -> Self {
        self.table.columns.last_mut().into_iter().for_each(|column| column.is_shown = false);
        self
    }

    pub(crate) fn count(self, heading: &str, value: impl Fn(&T) -> Option<u64>) -> Self {
        self.single(heading, value, words::count)
    }

    /// A column of numbers that `show` rounds for reading.
    pub(crate) fn single<N: Copy + ToString>(
        self,
        heading: &str,
        value: impl Fn(&T) -> Option<N>,
        show: impl Fn(N) -> String,
    ) -> Self {
        self.column(heading, false, &[""], |item| {
            let number = value(item);
            let shown = number.map_or(BLANK.into(), &show);
            Cell { shown, fields: vec![field(number)], ..Cell::default() }
        })
    }

    pub(crate) fn interval(
        self,
        heading: &str,
        unit: Unit,
        value: impl Fn(&T) -> Option<Interval>,
    ) -> Self {
        self.column(heading, false, &["", "_low", "_high"], |item| {
            let interval = value(item);
            let (shown, range) = interval.map(|interval| unit.parts(interval)).unzip();
            // A figure that is certain, as by symmetry, needs no range.
            let certain =
                interval.filter(|of| of.high - of.low < 1e-12).map(|of| unit.show(of.estimate, 1));
            let (shown, range) = if certain.is_some() { (certain, None) } else { (shown, range) };
            let numbers = interval.map_or([None; 3], |of| [of.estimate, of.low, of.high].map(Some));
            let shown = shown.unwrap_or(BLANK.into());
            Cell { shown, range, is_marked: false, fields: numbers.map(field).into() }
        })
    }

    pub(crate) fn rating(self, heading: &str, value: impl Fn(&T) -> Option<Bounds>) -> Self {
        self.column(heading, false, &["", "_low", "_high"], |item| {
            let rating = value(item);
            let (shown, range) = rating.map_or((BLANK.into(), None), words::rating);
            let numbers = rating.map_or([None; 3], |of| [of.estimate, of.low, of.high]);
            Cell { shown, range, is_marked: false, fields: numbers.map(field).into() }
        })
    }

    /// A column of values that are not rounded for reading.
    pub(crate) fn number<N: Copy + ToString>(
        self,
        heading: &str,
        value: impl Fn(&T) -> Option<N>,
    ) -> Self {
        self.single(heading, value, |number| number.to_string())
    }

    /// A column of figures already in words, each with its small print and whether it is marked.
    pub(crate) fn remarked(
        self,
        heading: &str,
        value: impl Fn(&T) -> Option<(String, Option<String>, bool)>,
    ) -> Self {
        self.column(heading, false, &[], |item| {
            let (shown, range, is_marked) = value(item).unwrap_or((BLANK.into(), None, false));
            Cell { shown, range, is_marked, fields: Vec::new() }
        })
    }

    fn column(
        mut self,
        heading: &str,
        is_text: bool,
        suffixes: &'static [&'static str],
        cell: impl Fn(&T) -> Cell,
    ) -> Self {
        self.table.columns.push(Column {
            heading: heading.to_owned(),
            is_text,
            is_shown: true,
            common: String::new(),
            suffixes,
        });
        for (row, item) in self.table.rows.iter_mut().zip(&self.items) {
            row.push(cell(item));
        }
        self
    }

    pub(crate) fn done(self) -> Table {
        self.table
    }
}

fn field(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
