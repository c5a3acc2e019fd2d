//! A table of exact odds for one of a game's procedures.

use serde::{Deserialize, Serialize};

/// A table with a row for each case, such as a die modifier, and a column for the probability of each result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OddsTable {
    /// Its name in JSON.
    pub id: String,
    /// What it shows, and what it assumes.
    pub title: String,
    /// The headings of the columns that identify a case, such as "Modifier".
    pub cases: Vec<String>,
    /// The headings of the columns of probabilities, which are from 0 to 1.
    pub chances: Vec<String>,
    /// The headings of the columns of expected values, which follow the probabilities.
    pub means: Vec<String>,
    /// One row for each case.
    pub rows: Vec<OddsRow>,
    /// The chances that a report leads with, each after a clause that says what happens, like "a coup succeeds".
    pub highlights: Vec<(String, f64)>,
}

/// One case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OddsRow {
    /// The cells that identify the case, one for each heading in [`OddsTable::cases`].
    pub case: Vec<String>,
    /// The case's probabilities, and then its expected values.
    pub values: Vec<f64>,
}

impl OddsTable {
    /// A table with these headings, and no rows.
    pub fn new(id: &str, title: &str, cases: &[&str], chances: &[&str]) -> OddsTable {
        let [cases, chances] =
            [cases, chances].map(|all| all.iter().map(|one| one.to_string()).collect());
        OddsTable { id: id.into(), title: title.into(), cases, chances, ..Self::default() }
    }

    /// This table with one more column of expected values.
    #[must_use]
    pub fn with_mean(mut self, heading: &str) -> OddsTable {
        self.means.push(heading.into());
        self
    }

    /// This table, with a highlight: the chance in the row for `case`, summed over the `columns` of chances.
    ///
    /// # Panics
    /// If it has no such row.
    #[must_use]
    pub fn highlighting(mut self, clause: &str, case: &[&str], columns: &[usize]) -> OddsTable {
        let row = self.rows.iter().find(|row| row.case == case).expect("the table has this case");
        self.highlights.push((clause.to_owned(), columns.iter().map(|&at| row.values[at]).sum()));
        self
    }

    /// Adds a row.
    pub fn add(&mut self, case: impl Into<Vec<String>>, values: impl Into<Vec<f64>>) {
        self.rows.push(OddsRow { case: case.into(), values: values.into() });
    }
}
