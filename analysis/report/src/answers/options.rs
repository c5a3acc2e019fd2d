//! Which of several ways to play a side is best.

use brink_stats::Verdict;

use super::Answer;
use crate::findings::{Findings, Options, SideOption};
use crate::words::{self, Unit, capitalised, listed};

/// The most that an answer spells out.
const MOST_NAMED: usize = 6;

pub(super) fn answer(findings: &Findings, options: &Options) -> Answer {
    let (words, best, all) = (findings.words(), &options.ranked[0], options.ranked.len());
    let side = words.the(options.side);
    let judged = |verdict: Verdict| -> Vec<_> {
        let ways = options
            .ranked
            .iter()
            .filter(|way| way.over_best.is_some_and(|of| of.verdict == verdict));
        ways.map(|way| format!("“{}”", way.name)).collect()
    };
    let (worse, level) = (judged(Verdict::Hurts), judged(Verdict::NoEffect));
    let headline = match worse.len() {
        beaten if beaten == all - 1 => {
            format!("“{}” is the best of {all} ways to play {side}.", best.name)
        }
        1..=MOST_NAMED => format!(
            "“{}” scores most for {side}, and is surely better than {}.",
            best.name,
            listed(worse)
        ),
        0 if level.len() == all - 1 => {
            format!(
                "None of the {all} ways to play {side} is {} behind the best.",
                words::points(findings.margin())
            )
        }
        0 => format!("These games cannot tell which of {all} ways to play {side} is best."),
        beaten => format!(
            "“{}” scores most for {side}, and is surely better than {beaten} others.",
            best.name
        ),
    };
    let score = |way: &SideOption| {
        format!(
            "{} with “{}”",
            Unit::Share.with_range(findings.arms[way.arm].score(options.side)),
            way.name
        )
    };
    let detail = format!(
        "{} scores {}.",
        capitalised(&side),
        listed(options.ranked.iter().take(MOST_NAMED).map(score))
    );
    Answer::new("options", headline, detail, words.against(findings, options))
}
