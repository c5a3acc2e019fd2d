//! A table that is described once, and shown on the page, in the terminal and as CSV.

use brink_dataset::Arm;
use brink_input::printable;
use brink_stats::{Agreement, Bounds, Breakdown, Interval, Rotation};
use serde::Serialize;
use textwrap::core::display_width;

use crate::Rendered;
use crate::findings::{Counts, Effect};
use crate::words::{self, Unit, Words};

/// What stands in a cell that has no value.
const BLANK: &str = "–";

/// A table with at most this many rows is short enough to show unfolded.
const SHORT: usize = 15;

#[derive(Serialize)]
pub(crate) struct Table {
    /// The name of the table's CSV file, without the extension.
    pub(crate) name: &'static str,
    pub(crate) caption: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Cell>>,
    /// Each row's place, from 0, in the order in which rows are kept if not all fit. If this is empty, the first are kept.
    pub(crate) importance: Vec<usize>,
    pub(crate) is_on_page: bool,
    /// Whether the table starts unfolded on the page. With `None`, it does if it is short and the first in its section.
    pub(crate) is_open: Option<bool>,
    /// Whether the table is written as CSV. If not, the page links to the file of another table with the same name.
    pub(crate) has_file: bool,
}

#[derive(Serialize)]
pub(crate) struct Column {
    pub(crate) heading: String,
    pub(crate) is_text: bool,
    /// Whether readers see the column. It is hidden if every row has the `common` value, or if it is only for CSV.
    is_shown: bool,
    common: String,
    /// One suffix to the heading for each CSV field of the column, such as "", "_low" and "_high" for an interval.
    #[serde(skip)]
    suffixes: &'static [&'static str],
}

#[derive(Default, Serialize)]
pub(crate) struct Cell {
    shown: String,
    /// Small print under the value, such as the ends of its interval.
    note: Option<String>,
    is_marked: bool,
    link: Option<Link>,
    /// The cell's fields in CSV, unrounded. The page sorts by the first.
    fields: Vec<String>,
}

/// Where a cell leads.
#[derive(Serialize)]
pub(crate) struct Link {
    pub(crate) address: String,
    /// The round to which it turns the page's map.
    pub(crate) frame: Option<usize>,
}

impl Cell {
    pub(crate) fn new(shown: String, note: impl Into<Option<String>>) -> Cell {
        Cell { shown, note: note.into(), ..Cell::default() }
    }

    pub(crate) fn marked_if(self, is_marked: bool) -> Cell {
        Cell { is_marked, ..self }
    }
}

/// Builds a table, column by column, with a row for each item. Each column is given a function from an item to its
/// value. For a number, that function may return an `Option`.
pub(crate) struct Builder<T> {
    items: Vec<T>,
    table: Table,
}

impl Table {
    pub(crate) fn of<T: Copy>(
        name: &'static str,
        caption: impl Into<String>,
        items: impl IntoIterator<Item = T>,
    ) -> Builder<T> {
        let items: Vec<T> = items.into_iter().collect();
        let rows = items.iter().map(|_| Vec::new()).collect();
        let (caption, columns) = (caption.into(), Vec::new());
        let table = Table {
            name,
            caption,
            columns,
            rows,
            importance: Vec::new(),
            is_on_page: true,
            is_open: None,
            has_file: true,
        };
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
        let text = |cell: &Cell| match &cell.note {
            Some(note) => format!("{} ({note})", cell.shown),
            None => cell.shown.clone(),
        };
        let mut lines = vec![self.shown().map(|(_, column)| column.heading.clone()).collect()];
        let is_kept = |at: usize| *self.importance.get(at).unwrap_or(&at) < most;
        for (_, row) in self.rows.iter().enumerate().filter(|(at, _)| is_kept(*at)) {
            lines.push(self.shown().map(|(at, _)| text(&row[at])).collect());
        }
        lines
    }

    /// As [`lines`](Self::lines), with the columns lined up for a font of fixed width.
    pub(crate) fn aligned(&self, most: usize) -> Vec<String> {
        let rows = self.lines(most);
        let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max();
        let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let columns = row.iter().zip(&widths).zip(self.shown());
            let cells = columns.map(|((cell, &width), (_, column))| {
                let gap = " ".repeat(width - display_width(cell));
                if column.is_text { format!("{cell}{gap}") } else { gap + cell }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        rows.iter().map(line).collect()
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

impl<T: Copy> Builder<T> {
    pub(crate) fn text<S: AsRef<str>>(self, heading: &str, value: impl Fn(T) -> S) -> Self {
        self.text_column(heading, |item| [value(item), value(item)])
    }

    /// The variant of a row's arm. A reader sees its title, and the CSV file has its name.
    pub(crate) fn variant<'a>(self, arm: impl Fn(T) -> &'a Arm) -> Self {
        self.text_column("Variant", |row| [words::label(arm(row)), arm(row).variant.clone()])
    }

    /// The arm of a row. A reader sees its rules, its players and its handicap, and the CSV file has its name.
    pub(crate) fn arm<'a>(self, words: Words, arm: impl Fn(T) -> &'a Counts<'a>) -> Self {
        let table = self.text("Arm", |row| arm(row).name()).unshown();
        let table = table.prose("Rules", |row| words.rules(arm(row).arm)).once_if_common();
        let table = table.prose("Players", |row| words.seating(arm(row).arm)).once_if_common();
        let table = table.prose("Handicap", |row| words.handicap(arm(row)));
        // One column always stays, to say what a row is about.
        if table.table.shown().count() > 1 { table.once_if_common() } else { table }
    }

    /// The verdict on an effect. A reader is told where it is the fits or the packs, and not the number of games, that leave
    /// it open.
    pub(crate) fn verdict(self, heading: &str, effect: impl Fn(T) -> Option<Effect>) -> Self {
        self.text_column(heading, |row| {
            let field = effect(row).map_or("", |of| words::verdict(of.verdict));
            let shown = match effect(row).and_then(|of| of.disagreeing) {
                Some(Rotation::Fits(_)) => "the fits disagree",
                Some(Rotation::Packs(_)) => "depends on the pack",
                None => field,
            };
            [shown, field]
        })
    }

    /// Text that the CSV file leaves out.
    pub(crate) fn prose(self, heading: &str, value: impl Fn(T) -> String) -> Self {
        let mut this = self.cells(heading, |row| Some(Cell::new(printable(&value(row)), None)));
        this.last_column().is_text = true;
        this
    }

    /// The value that each fit gives, if any row has several fits. The CSV file leaves it out. Packs are too many to list.
    pub(crate) fn breakdown(self, unit: Unit, figure: impl Fn(T) -> Breakdown) -> Self {
        let values = |row: T| figure(row).by_fit().to_vec();
        if self.items.iter().all(|&row| values(row).len() < 2) {
            return self;
        }
        let show = |value: Option<f64>| value.map_or(BLANK.to_owned(), |value| unit.show(value, 1));
        self.prose("Each fit", |row| Vec::from_iter(values(row).into_iter().map(show)).join(", "))
    }

    /// How many fits or resamples agree. The CSV file has their share, as the confidence.
    pub(crate) fn agreement(self, value: impl Fn(T) -> Option<Agreement>) -> Self {
        let table = self.exact("Confidence", |row| Some(value(row)?.share())).unshown();
        table.cells("Agreed by", |row| Some(Cell::new(words::agreement(value(row)?), None)))
    }

    /// `value` gives what is shown, and then what is written to the CSV file.
    pub(crate) fn text_column<S: AsRef<str>>(
        self,
        heading: &str,
        value: impl Fn(T) -> [S; 2],
    ) -> Self {
        let mut this = self.column(heading, &[""], |item| {
            let [shown, field] = value(item).map(|text| printable(text.as_ref()));
            // A spreadsheet would run text that starts like a formula.
            let guard = if field.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            Some(Cell { fields: vec![format!("{guard}{field}")], ..Cell::new(shown, None) })
        });
        this.last_column().is_text = true;
        this
    }

    /// Text that says what a row is about, and is shown [`once_if_common`](Self::once_if_common).
    pub(crate) fn context<S: AsRef<str>>(self, heading: &str, value: impl Fn(T) -> S) -> Self {
        self.text(heading, value).once_if_common()
    }

    /// Hides the column just added if it has the same value in every row. The page gives that value below the table.
    pub(crate) fn once_if_common(mut self) -> Self {
        let cells = self.table.rows.iter().filter_map(|row| row.last());
        let mut values: Vec<_> = cells.map(|cell| cell.shown.clone()).collect();
        values.dedup();
        let Ok([common]) = <[String; 1]>::try_from(values) else { return self };
        self.last_column().common = common;
        self.unshown()
    }

    /// The variant and the players of a row's arm, as [`context`](Self::context).
    pub(crate) fn series<'a>(self, arm: impl Fn(T) -> &'a Arm) -> Self {
        self.variant(&arm).once_if_common().context("Players", |row| &arm(row).players)
    }

    /// Makes each cell of the last column a link.
    pub(crate) fn linked(mut self, link: impl Fn(T) -> Link) -> Self {
        for (row, &item) in self.table.rows.iter_mut().zip(&self.items) {
            row.last_mut().into_iter().for_each(|cell| cell.link = Some(link(item)));
        }
        self
    }

    /// Hides the last column everywhere but in the CSV file.
    pub(crate) fn unshown(mut self) -> Self {
        self.last_column().is_shown = false;
        self
    }

    pub(crate) fn count<N: Into<Option<u64>>>(self, heading: &str, value: impl Fn(T) -> N) -> Self {
        self.shown_as(heading, words::count, |item| value(item).into())
    }

    /// A column of numbers that a reader sees to this many decimals.
    pub(crate) fn rounded<N: Into<Option<f64>>>(
        self,
        heading: &str,
        (unit, decimals): (Unit, usize),
        value: impl Fn(T) -> N,
    ) -> Self {
        self.shown_as(
            heading,
            |number| unit.show(number, decimals),
            |item| {
                // Adding zero turns −0, which is the sum of no numbers, into 0.
                value(item).into().map(|number: f64| number + 0.0)
            },
        )
    }

    /// A column of values that are not rounded for reading.
    pub(crate) fn exact<N: ToString>(self, heading: &str, value: impl Fn(T) -> Option<N>) -> Self {
        self.shown_as(heading, |number: N| number.to_string(), value)
    }

    /// A column of numbers that `show` puts into words.
    pub(crate) fn shown_as<N: ToString>(
        self,
        heading: &str,
        show: impl Fn(N) -> String,
        value: impl Fn(T) -> Option<N>,
    ) -> Self {
        self.column(heading, &[""], |item| {
            let number = value(item)?;
            Some(Cell { fields: vec![number.to_string()], ..Cell::new(show(number), None) })
        })
    }

    pub(crate) fn interval<I>(self, heading: &str, unit: Unit, value: impl Fn(T) -> I) -> Self
    where
        I: Into<Option<Interval>>,
    {
        let decimals = unit.decimals(self.items.iter().filter_map(|&item| value(item).into()));
        self.column(heading, &["", "_low", "_high"], |item| {
            let interval @ Interval { estimate, low, high } = value(item).into()?;
            // A figure that is certain, as by symmetry, needs no range.
            let cell = match unit.parts_in(interval, decimals) {
                _ if high - low < 1e-12 => Cell::new(unit.show(estimate, 1), None),
                (shown, range) => Cell::new(shown, range),
            };
            Some(Cell { fields: [estimate, low, high].map(|of| of.to_string()).into(), ..cell })
        })
    }

    pub(crate) fn rating(self, heading: &str, value: impl Fn(T) -> Option<Bounds>) -> Self {
        self.column(heading, &["", "_low", "_high"], |item| {
            let rating @ Bounds { estimate, low, high } = value(item)?;
            let fields =
                [estimate, low, high].map(|of| of.map_or(String::new(), |of| of.to_string()));
            let (shown, range) = words::rating(rating);
            Some(Cell { fields: fields.into(), ..Cell::new(shown, range) })
        })
    }

    /// A column of ready-made cells, which the CSV file leaves out.
    pub(crate) fn cells(self, heading: &str, cell: impl Fn(T) -> Option<Cell>) -> Self {
        self.column(heading, &[], cell)
    }

    fn column(
        mut self,
        heading: &str,
        suffixes: &'static [&'static str],
        cell: impl Fn(T) -> Option<Cell>,
    ) -> Self {
        let (heading, common) = (heading.to_owned(), String::new());
        self.table.columns.push(Column {
            heading,
            is_text: false,
            is_shown: true,
            common,
            suffixes,
        });
        let fields = vec![String::new(); suffixes.len()];
        let blank = || Cell { fields: fields.clone(), ..Cell::new(BLANK.into(), None) };
        for (row, &item) in self.table.rows.iter_mut().zip(&self.items) {
            row.push(cell(item).unwrap_or_else(blank));
        }
        self
    }

    fn last_column(&mut self) -> &mut Column {
        self.table.columns.last_mut().expect("a column has just been added")
    }

    pub(crate) fn done(self) -> Table {
        self.table
    }
}
