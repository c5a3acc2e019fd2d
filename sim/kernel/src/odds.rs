//! A table of exact odds for one of a game's procedures.

use serde::Serialize;

/// A table with a row for each case, such as a die modifier, and a column for the probability of each result.
#[derive(Clone, Debug, Default, Serialize)]
pub struct OddsTable {
    /// Its name in JSON.
    pub id: &'static str,
    /// What it shows, and what it assumes.
    pub title: &'static str,
    /// The headings of the columns that identify a case, such as "Modifier".
    pub cases: Vec<&'static str>,
    /// The headings of the columns of probabilities, which are from 0 to 1.
    pub chances: Vec<&'static str>,
    /// The headings of the columns of expected values, which follow the probabilities.
    pub means: Vec<&'static str>,
    /// One row for each case.
    pub rows: Vec<OddsRow>,
}

/// One case.
#[derive(Clone, Debug, Serialize)]
pub struct OddsRow {
    /// The cells that identify the case, one for each heading in [`OddsTable::cases`].
    pub case: Vec<String>,
    /// The case's probabilities, and then its expected values.
    pub values: Vec<f64>,
}

impl OddsTable {
    /// A table with these headings, and no rows.
    pub fn new(
        id: &'static str,
        title: &'static str,
        cases: &[&'static str],
        chances: &[&'static str],
    ) -> OddsTable {
        OddsTable { id, title, cases: cases.into(), chances: chances.into(), ..Self::default() }
    }

    /// This table with one more column of expected values.
    #[must_use]
    pub fn with_mean(mut self, heading: &'static str) -> OddsTable {
        self.means.push(heading);
        self
    }

    /// Adds a row.
    pub fn add(&mut self, case: impl Into<Vec<String>>, values: impl Into<Vec<f64>>) {
        self.rows.push(OddsRow { case: case.into(), values: values.into() });
    }
}
