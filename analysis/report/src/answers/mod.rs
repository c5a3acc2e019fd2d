//! The findings in plain sentences. The answer to the study's main question opens the report, and the rest follow as
//! remarks.

mod balance;
mod bidding;
mod cards;
mod changes;
mod handicap;
mod inert;
mod luck;
mod notices;
mod options;
mod people;
mod players;
mod scripts;
mod stand_in;
mod standings;
mod sweeps;
mod trust;
mod usage;
mod variants;

use brink_stats::Agreement;
use serde::Serialize;

pub(crate) use self::changes::large as large_changes;
pub(crate) use self::inert::causes;
pub(crate) use self::notices::notices;
pub(crate) use self::stand_in::exact_odds;
pub(crate) use self::trust::trust;
pub(crate) use self::usage::habit;
pub(crate) use self::variants::why_open;
use crate::chart::Chart;
use crate::findings::Findings;
use crate::sections::Note;
use crate::table::Table;

/// The most rows in the chart and in the table of an answer, so that it fits a phone's first screen.
pub(crate) const ANSWER_ROWS: usize = 9;

/// The answer to one question.
#[derive(Default, Serialize)]
pub(crate) struct Answer {
    /// One or two sentences.
    pub(crate) verdict: String,
    /// What is said in place of the verdict, if the study asks something else first.
    in_brief: Option<String>,
    /// The id of the section that has the evidence.
    section: &'static str,
    /// The one chart and the one small table that show it.
    pub(crate) chart: Option<Chart>,
    #[serde(skip)]
    pub(crate) table: Option<Table>,
    /// The support for the verdict's choice, and the words for that choice.
    #[serde(skip)]
    support: Option<(Agreement, String)>,
    /// What a tournament's director could announce.
    pub(crate) advice: Option<String>,
    /// Lines to paste into a study, each set under what it does.
    pub(crate) snippets: Vec<Note>,
    /// What else there is to say on the same question.
    #[serde(skip)]
    more: Vec<String>,
}

/// A finding other than the report's answer.
#[derive(Serialize)]
pub(crate) struct Remark {
    pub(crate) text: String,
    /// The id of the section that has the evidence.
    pub(crate) section: &'static str,
}

impl Answer {
    pub(crate) fn new(section: &'static str, verdict: impl Into<String>) -> Answer {
        Answer { verdict: verdict.into(), section, ..Answer::default() }
    }

    pub(crate) fn shown_by(self, chart: Option<Chart>, table: Table) -> Answer {
        Answer { chart, table: Some(table), ..self }
    }

    /// Adds remarks on the same question.
    pub(crate) fn and(mut self, more: impl IntoIterator<Item = String>) -> Answer {
        self.more.extend(more);
        self
    }
}

/// The answer to what the study asks, and then everything else worth saying, the most important first.
pub(crate) fn all(findings: &Findings) -> (Answer, Vec<Remark>) {
    // A study asks the first of these questions that it can answer.
    let first = [balance::answer, options::answer, cards::answer, luck::if_asked];
    let rest: &[fn(&Findings) -> Option<Answer>] = match findings.is_invented() {
        true if findings.comparisons.is_empty() => &[players::answer, stand_in::answer],
        true => &[stand_in::answer, players::answer],
        false => &[
            bidding::reply,
            sweeps::answer,
            variants::answer,
            handicap::answer,
            players::answer,
            standings::answer,
        ],
    };
    let mut answers =
        Vec::from_iter(first.iter().chain(rest).filter_map(|answer| answer(findings)));
    if findings.is_invented() {
        answers.iter_mut().for_each(|answer| answer.advice = None);
    }
    let others = [
        ("variants", sweeps::unsolved(findings)),
        ("variants", changes::of_variants(findings)),
        ("bidding", bidding::remarks(findings)),
        ("handicap", handicap::others(findings)),
        ("scores", standings::apart(findings)),
        ("usage", usage::of_baseline(findings)),
        ("uses", standings::never_seen(findings)),
        ("people", people::gaps(findings)),
        ("luck", luck::if_not_asked(findings)),
        ("course", standings::typical_game(findings)),
    ];
    let (answer, mut remarks) = lead(answers);
    for (section, texts) in others {
        remarks.extend(texts.into_iter().map(|text| Remark { text, section }));
    }
    (answer, remarks)
}

/// The first of `answers`, and the rest as remarks.
pub(crate) fn lead(mut answers: Vec<Answer>) -> (Answer, Vec<Remark>) {
    let mut remarks = Vec::new();
    for (place, answer) in answers.iter_mut().enumerate() {
        let texts = match answer.in_brief.take().filter(|_| place > 0) {
            Some(brief) => vec![brief],
            None => {
                let verdict = (place > 0).then(|| answer.verdict.clone());
                verdict.into_iter().chain(answer.more.drain(..)).collect()
            }
        };
        remarks.extend(texts.into_iter().map(|text| Remark { text, section: answer.section }));
    }
    let none = || Answer::new("scores", "No game of the baseline has a result.");
    (answers.into_iter().next().unwrap_or_else(none), remarks)
}
