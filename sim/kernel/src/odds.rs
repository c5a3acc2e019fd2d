//! A table of exact odds for one of a game's procedures.

use serde::Serialize;

/// Some cases, each with the chance of some results.
#[derive(Clone, Debug, Default, Serialize)]
pub struct OddsTable {
    /// Its name in JSON.
    pub id: &'static str,
    /// What it shows, and what it assumes.
    pub title: &'static str,
    /// The headings of what tells the cases apart.
    pub cases: Vec<&'static str>,
    /// The headings of the chances, which are from 0 to 1.
    pub chances: Vec<&'static str>,
    /// The headings of the means, which follow them.
    pub means: Vec<&'static str>,
    /// One for each case.
    pub rows: Vec<OddsRow>,
}

/// One case.
#[derive(Clone, Debug, Serialize)]
pub struct OddsRow {
    /// What it is.
    pub case: Vec<String>,
    /// Its chances, and then its means.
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

    /// The same, with one more mean.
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
