//! Which of several ways to play a side is best.

use brink_stats::Verdict;

use super::{ANSWER_ROWS, Answer, why_open};
use crate::findings::{Findings, SideOption};
use crate::sections::options;
use crate::table::Table;
use crate::words::{self, Unit, first_few, quoted};

/// The most ways to play that a sentence names.
const MOST_NAMED: usize = 3;

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let (words, options) = (findings.words(), findings.options.as_ref()?);
    let (best, all) = (quoted(options.ranked[0].label), options.ranked.len());
    let judged = |verdict: Verdict| -> Vec<_> {
        let has_it = |way: &&SideOption| way.over_best.is_some_and(|of| of.verdict == verdict);
        options.ranked.iter().filter(has_it).map(|way| quoted(way.label)).collect()
    };
    let (worse, level) = (judged(Verdict::Hurts), judged(Verdict::NoEffect));
    let (ways, margin) = (
        format!("{all} ways for a bot to play {}", words.the(options.side)),
        words::points(findings.margin()),
    );
    let advice = (!worse.is_empty()).then(|| {
        format!(
            "As {}, prefer {best} to {}.",
            words.the(options.side),
            first_few(worse.clone(), MOST_NAMED)
        )
    });
    let is_free_best = options.ranked[0].label != options.ranked[0].name;
    let verdict = match worse.len() {
        1.. if is_free_best => format!(
            "As {}, the bot gains nothing sure by always playing one way. It tried {}, and clearly does worse with {}.",
            words.the(options.side),
            words::counted(all as u64 - 1, "fixed habit"),
            first_few(worse, MOST_NAMED)
        ),
        beaten if beaten == all - 1 => format!("{best} is the best of {ways}."),
        0 if level.len() == all - 1 => format!("The {ways} are all within {margin} of the best."),
        0 => format!("These games cannot tell which of {ways} is best."),
        _ => format!(
            "Of {ways}, {best} wins most often. It clearly beats {}, and the others may be as good.",
            first_few(worse, MOST_NAMED)
        ),
    };
    let table = Table::of("options", "Each way to play", &options.ranked)
        .text("Way", |way| way.label)
        .interval(&format!("{} wins", words.side(options.side)), Unit::Share, |way| {
            way.arm.score(options.side)
        });
    let open = why_open(
        "the order",
        &Vec::from_iter(options.ranked.iter().filter_map(|way| way.over_best)),
    );
    let answer = Answer { advice, ..Answer::new("options", verdict) }.and(open);
    Some(answer.shown_by(Some(options::scores(findings, options, ANSWER_ROWS)), table.done()))
}
