//! The page's sections of charts and tables: one for each question, shown only if the study has data on it.

mod bidding;
pub(crate) mod cards;
mod handicap;
mod luck;
mod options;
mod people;
mod players;
mod provenance;
mod scores;
mod scripts;
mod timeline;
mod usage;
pub(crate) mod variants;

use serde::Serialize;

use crate::chart::Chart;
use crate::findings::Findings;
use crate::table::Table;

/// The most charts in a section, and the most rows in a chart. Tables hold everything.
const MOST_CHARTS: usize = 6;
const MOST_ROWS: usize = 40;

const TOO_MANY_CHARTS: &str = " Only the first few are charted; the tables have them all.";

#[derive(Default, Serialize)]
pub(crate) struct Section {
    /// The section's anchor on the page, and the stem of its charts' file names.
    pub(crate) id: String,
    pub(crate) heading: String,
    pub(crate) introduction: String,
    /// Warnings that are shown above the section's charts and tables.
    pub(crate) cautions: Vec<Note>,
    pub(crate) charts: Vec<Chart>,
    /// Commands that a reader can run, each with its purpose.
    pub(crate) commands: Vec<Note>,
    pub(crate) tables: Vec<Table>,
    /// Preformatted texts, such as the study file, which are collapsed until the reader opens them.
    pub(crate) listings: Vec<Note>,
    pub(crate) parts: Vec<Section>,
    /// Whether the section is collapsed until the reader opens it.
    pub(crate) is_folded: bool,
    /// Where figures that Brink did not measure come from.
    pub(crate) sources: Vec<Note>,
}

#[derive(Serialize)]
pub(crate) struct Note {
    pub(crate) subject: String,
    pub(crate) text: String,
}

pub(crate) fn all(findings: &Findings) -> Vec<Section> {
    let questions = [
        options::section,
        scripts::section,
        handicap::section,
        bidding::section,
        variants::section,
        usage::section,
        cards::section,
        luck::section,
        players::section,
        scores::section,
        timeline::section,
        people::section,
        provenance::section,
    ];
    let mut sections: Vec<_> = questions.iter().filter_map(|section| section(findings)).collect();
    for section in &mut sections {
        // "course" is the id of the timeline section.
        let is_general = ["ratings", "course", "people"].contains(&section.id.as_str());
        section.is_folded = is_general && findings.has_subject();
    }
    sections
}

/// The only table that the terminal and `summary.md` show.
pub(crate) fn main_table(findings: &Findings) -> Table {
    if findings.decks.is_empty() { scores::table(findings) } else { cards::table(findings, false) }
}

/// `label`, prefixed with the side's name if the chart shows more than one side.
fn side_label(findings: &Findings, side: usize, label: &str) -> String {
    match findings.reported_sides().len() {
        1 => label.to_owned(),
        _ => format!("{}: {label}", findings.words().side(side)),
    }
}

/// The rows of a table with two levels: each of a parent's `children`, beside that parent.
fn nested<P: Copy, C: IntoIterator>(
    parents: impl IntoIterator<Item = P>,
    children: impl Fn(P) -> C,
) -> impl Iterator<Item = (P, C::Item)> {
    parents.into_iter().flat_map(move |of| children(of).into_iter().map(move |child| (of, child)))
}

impl Section {
    pub(crate) fn new(
        id: impl Into<String>,
        heading: impl Into<String>,
        introduction: impl Into<String>,
    ) -> Section {
        let (id, heading, introduction) = (id.into(), heading.into(), introduction.into());
        Section { id, heading, introduction, ..Section::default() }
    }

    /// Adds and names charts, and says so if there is no room for them all.
    pub(crate) fn charts(mut self, charts: impl IntoIterator<Item = Chart>) -> Section {
        for mut chart in charts {
            if self.charts.len() == MOST_CHARTS {
                self.introduction += TOO_MANY_CHARTS;
                break;
            }
            chart.name = match self.charts.len() {
                0 => self.id.clone(),
                earlier => format!("{}-{}", self.id, earlier + 1),
            };
            self.charts.push(chart);
        }
        self
    }

    pub(crate) fn table_unless_empty(self, table: Table) -> Section {
        if table.rows.is_empty() { self } else { self.table(table) }
    }

    pub(crate) fn table(mut self, table: Table) -> Section {
        self.tables.push(table);
        self
    }

    pub(crate) fn parts(mut self, parts: impl IntoIterator<Item = Section>) -> Section {
        self.parts.extend(parts);
        self
    }

    /// This section and all its subsections, at any depth.
    pub(crate) fn flattened(&self) -> Vec<&Section> {
        [self].into_iter().chain(self.parts.iter().flat_map(Section::flattened)).collect()
    }
}
