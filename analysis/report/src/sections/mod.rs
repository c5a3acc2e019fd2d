//! The evidence: one section a question, and only where the study can speak to it.

mod bidding;
mod course;
mod handicap;
mod people;
mod players;
mod scores;
mod variants;

use brink_stats::Interval;
use serde::Serialize;

pub(crate) use self::scores::arms_table;
use crate::chart::{Chart, Plot, Range, side_colour};
use crate::findings::Findings;
use crate::table::Table;

/// The most charts in a section, and the most rows in a chart. Tables hold everything.
const MOST_CHARTS: usize = 6;
const MOST_ROWS: usize = 40;

pub(crate) struct Section {
    /// Its anchor on the page, and the stem of its charts' names.
    pub(crate) id: &'static str,
    pub(crate) heading: &'static str,
    pub(crate) introduction: String,
    pub(crate) charts: Vec<Chart>,
    pub(crate) tables: Vec<Table>,
    /// What to know before reading it.
    pub(crate) cautions: Vec<Note>,
    /// Where figures that Brink did not measure come from.
    pub(crate) sources: Vec<Note>,
}

#[derive(Serialize)]
pub(crate) struct Note {
    subject: String,
    text: String,
}

pub(crate) fn all(findings: &Findings) -> Vec<Section> {
    let questions = [
        players::section,
        handicap::section,
        bidding::section,
        variants::section,
        scores::section,
        people::section,
        course::endings,
        course::length,
    ];
    questions.iter().filter_map(|section| section(findings)).collect()
}

/// A chart's row about one side, which it names unless that is the only side charted.
fn side_row(findings: &Findings, side: usize, label: &str, interval: Interval) -> Range {
    let side = &findings.run.game.sides[side];
    let label = match findings.telling_sides().len() {
        1 => label.to_owned(),
        _ => format!("{}: {label}", side.name),
    };
    Range { label, interval, colour: side_colour(side) }
}

impl Section {
    fn new(id: &'static str, heading: &'static str, introduction: impl Into<String>) -> Section {
        let introduction = introduction.into();
        Section {
            id,
            heading,
            introduction,
            charts: Vec::new(),
            tables: Vec::new(),
            cautions: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// Adds charts, each a title, a setting and a plot, and says so if there is no room for them all.
    fn charts<P: Plot + 'static>(
        mut self,
        charts: impl IntoIterator<Item = (String, String, P)>,
    ) -> Section {
        for (title, setting, plot) in charts {
            let name = match self.charts.len() {
                0 => self.id.to_owned(),
                MOST_CHARTS => {
                    self.introduction +=
                        " Only the first few are charted; the tables have them all.";
                    break;
                }
                earlier => format!("{}-{}", self.id, earlier + 1),
            };
            self.charts.push(Chart { name, title, setting, plot: Box::new(plot) });
        }
        self
    }

    fn table(mut self, table: Table) -> Section {
        self.tables.push(table);
        self
    }
}
