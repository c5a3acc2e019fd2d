//! A report as words, charts and tables, and the files that it makes.

use std::path::Path;

use brink_dataset::MoveNotice;
use brink_input::printable_lines;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::answers::{Answer, Remark};
use crate::chart::Chart;
use crate::review::Viewer;
use crate::sections::{self, Section};
use crate::{Digest, Error, Rendered, post, terminal};

/// The glossary of a report on simulated games.
pub(crate) const OF_BOTS: &str = "A score is how often a side wins, with a draw shared. A point is one percentage point of \
    that. A range holds the truth 95 times in 100. A fit is one training of the bot, from nothing. No range covers a \
    weakness that all the fits share.";

#[derive(Serialize)]
pub(crate) struct Document {
    pub(crate) title: String,
    /// A sentence on what was played, by whom, and under which rules.
    pub(crate) scope: String,
    /// The warnings at the top of the report, such as an unfinished run or failed games.
    pub(crate) notices: Vec<String>,
    /// A sentence on what is exactly true of the published game, if the games had stand-in components.
    pub(crate) exact: Option<String>,
    pub(crate) answer: Answer,
    /// How far to trust the answer.
    pub(crate) trust: String,
    pub(crate) remarks: Vec<Remark>,
    /// A game's map at each round, if the report is of one game.
    pub(crate) viewer: Option<Viewer>,
    /// What the words in the sections mean.
    pub(crate) glossary: &'static str,
    pub(crate) sections: Vec<Section>,
    /// The footer's sentence on which build of Brink played, reviewed or read the games.
    pub(crate) origin: String,
    #[serde(skip)]
    pub(crate) summary: serde_json::Value,
    pub(crate) failed_games: u64,
}

impl Document {
    /// This document, with the chart of its answer shown only there.
    pub(crate) fn without_repeats(mut self) -> Document {
        if let Some(chart) = &mut self.answer.chart {
            "answer".clone_into(&mut chart.name);
            sections::withdraw(&mut self.sections, chart);
        }
        self
    }

    /// This document, with every chart of games marked if those had stand-in components.
    pub(crate) fn marked_if(mut self, is_stand_in: bool) -> Document {
        if is_stand_in {
            self.answer.chart.iter_mut().for_each(Chart::mark_as_stand_in);
            sections::mark_as_stand_in(&mut self.sections);
        }
        self
    }

    /// Each file's name and contents.
    pub(crate) fn files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let mut files = vec![
            file("index.html".into(), self.page())?,
            file("summary.json".into(), Ok(format!("{:#}\n", self.summary)))?,
            file("summary.md".into(), Ok(post::markdown(self)))?,
            file("summary.bbcode".into(), Ok(post::bbcode(self)))?,
        ];
        let sections = || self.sections.iter().flat_map(Section::flattened);
        for chart in self.answer.chart.iter().chain(sections().flat_map(|section| &section.charts))
        {
            files.push(file(format!("charts/{}.svg", chart.name), chart.svg())?);
            files.push(file(format!("charts/{}.png", chart.name), chart.png())?);
        }
        for table in sections().flat_map(|section| &section.tables).filter(|table| table.has_file) {
            files.push(file(format!("tables/{}.csv", table.name), table.csv())?);
        }
        Ok(files)
    }

    /// The whole report in one file, with nothing to fetch. Its script only sorts tables, and turns a map to another round.
    fn page(&self) -> Rendered<String> {
        let (mut style, mut script) =
            (include_str!("page.css").to_owned(), include_str!("sort.js").to_owned());
        if self.viewer.is_some() {
            style += include_str!("review/viewer.css");
            script += include_str!("review/viewer.js");
        }
        let context = context! { style, script, report => Serde(self) };
        // The template's extension is what turns escaping on.
        let page =
            Environment::new().render_named_str("page.html", include_str!("page.html"), context)?;
        Ok(printable_lines(&page))
    }

    /// Writes the files into `out`, which holds no games.
    pub(crate) fn write(&self, out: &Path) -> Result<Digest, Error> {
        Ok(self.digest(brink_dataset::write_report(out, &self.files()?)?))
    }

    pub(crate) fn digest(&self, moved: Option<MoveNotice>) -> Digest {
        Digest { text: terminal::render(self), failed_games: self.failed_games, moved }
    }
}

fn file(name: String, contents: Rendered<impl Into<Vec<u8>>>) -> Result<(String, Vec<u8>), Error> {
    match contents {
        Ok(contents) => Ok((name, contents.into())),
        Err(cause) => Err(Error::Render { file: name, cause: cause.to_string() }),
    }
}
