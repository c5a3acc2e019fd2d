//! Which of several ways to play a side is best.

use brink_stats::Verdict;

use super::Answer;
use crate::findings::{Findings, Options, SideOption};
use crate::words::{self, Unit, capitalised, listed};

/// The most ways to play that an answer names.
const MOST_NAMED: usize = 6;

pub(super) fn answer(findings: &Findings, options: &Options) -> Answer {
    let (words, best, all) = (findings.words(), options.ranked[0].name, options.ranked.len());
    let (side, margin) = (words.the(options.side), words::points(findings.margin()));
    let judged = |verdict: Verdict| -> Vec<_> {
        let has_it = |way: &&SideOption| way.over_best.is_some_and(|of| of.verdict == verdict);
        options.ranked.iter().filter(has_it).map(|way| format!("“{}”", way.name)).collect()
    };
    let (worse, level) = (judged(Verdict::Hurts), judged(Verdict::NoEffect));
    let ways = format!("{all} ways to play {side}");
    let headline = match worse.len() {
        beaten if beaten == all - 1 => format!("“{best}” is the best of {ways}."),
        0 if level.len() == all - 1 => format!("None of the {ways} is {margin} behind the best."),
        0 => format!("These games cannot tell which of {ways} is best."),
        beaten => {
            let others =
                if beaten > MOST_NAMED { format!("{beaten} others") } else { listed(worse) };
            format!("“{best}” scores most for {side}, and is surely better than {others}.")
        }
    };
    let scores = options.ranked.iter().take(MOST_NAMED).map(|way| {
        format!("{} with “{}”", Unit::Share.with_range(way.arm.score(options.side)), way.name)
    });
    let detail = format!("{} scores {}.", capitalised(&side), listed(scores));
    Answer::new("options", headline, detail, words.against(options))
}
