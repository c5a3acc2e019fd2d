//! The page's sections of charts and tables: one for each question, shown only if the study has data on it.

pub(crate) mod bidding;
pub(crate) mod cards;
pub(crate) mod handicap;
pub(crate) mod luck;
pub(crate) mod odds;
pub(crate) mod options;
mod people;
pub(crate) mod players;
mod provenance;
pub(crate) mod scores;
mod scripts;
mod timeline;
mod usage;
mod uses;
pub(crate) mod variants;

use serde::Serialize;

use crate::chart::Chart;
use crate::findings::Findings;
use crate::table::Table;

/// The most charts in a section, and the most rows in a chart. Tables hold everything.
const MOST_CHARTS: usize = 6;
pub(crate) const CHART_ROWS: usize = 40;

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
    /// Whether it is collapsed until the reader opens it, if it is a part of another. Whole sections always are.
    pub(crate) is_folded: bool,
    /// Whether it starts unfolded, though it is a whole section.
    pub(crate) is_open: bool,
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
        odds::section,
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
        uses::section,
        people::section,
        provenance::section,
    ];
    questions.iter().filter_map(|section| section(findings)).collect()
}

/// Takes `chart` out of the section that has it, since the page opens with it, and gives it the name that it had there.
pub(crate) fn withdraw(sections: &mut [Section], chart: &mut Chart) {
    for section in sections {
        let is_it =
            |other: &mut Chart| (&other.title, &other.setting) == (&chart.title, &chart.setting);
        if let Some(twin) = section.charts.extract_if(.., is_it).next() {
            chart.name = twin.name;
        }
        withdraw(&mut section.parts, chart);
    }
}

/// Marks every chart of games in `sections` as drawn from stand-in components.
pub(crate) fn mark_as_stand_in(sections: &mut [Section]) {
    for section in sections {
        section.charts.iter_mut().for_each(Chart::mark_as_stand_in);
        mark_as_stand_in(&mut section.parts);
    }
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

    pub(crate) fn opened(self) -> Section {
        Section { is_open: true, ..self }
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
