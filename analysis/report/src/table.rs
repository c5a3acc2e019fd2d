//! A table that is described once, and shown on the page, in the terminal and as CSV.

use brink_stats::Interval;
use serde::Serialize;

use crate::Rendered;
use crate::words::{self, Unit};

/// What stands in a cell that has no value.
const BLANK: &str = "–";

#[derive(Serialize)]
pub(crate) struct Table {
    /// The stem of its file's name.
    pub(crate) name: &'static str,
    pub(crate) caption: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

#[derive(Serialize)]
pub(crate) struct Column {
    pub(crate) heading: String,
    pub(crate) is_text: bool,
    /// What is added to the heading to name each of its fields in CSV.
    #[serde(skip)]
    suffixes: &'static [&'static str],
}

#[derive(Serialize)]
pub(crate) struct Cell {
    pub(crate) shown: String,
    /// The ends of its interval, if it has one.
    pub(crate) range: Option<String>,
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
        Builder { items, table: Table { name, caption: caption.into(), columns: Vec::new(), rows } }
    }

    pub(crate) fn csv(&self) -> Rendered<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.columns.iter().flat_map(|column| {
            let words = column.heading.split(|letter: char| !letter.is_alphanumeric());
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
            let shown = value(item);
            // A spreadsheet would run text that starts like a formula.
            let guard = if shown.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
            Cell { fields: vec![format!("{guard}{shown}")], shown, range: None }
        })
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
            Cell {
                shown: number.map_or(BLANK.into(), &show),
                range: None,
                fields: vec![field(number)],
            }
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
            let numbers = interval.map_or([None; 3], |of| [of.estimate, of.low, of.high].map(Some));
            Cell { shown: shown.unwrap_or(BLANK.into()), range, fields: numbers.map(field).into() }
        })
    }

    fn column(
        mut self,
        heading: &str,
        is_text: bool,
        suffixes: &'static [&'static str],
        cell: impl Fn(&T) -> Cell,
    ) -> Self {
        self.table.columns.push(Column { heading: heading.to_owned(), is_text, suffixes });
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
