//! Who is ahead, and how a typical game ends.

use brink_stats::Verdict;

use super::Answer;
use crate::findings::{Counts, Findings, Kind, Metric};
use crate::sections::scores;
use crate::words::{self, Unit, capitalised, listed, percent, quoted};

/// Who is ahead in the baseline, unless the fair handicap or the players' ratings say so.
pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let main = findings.main_series().filter(|main| main.fair.is_none())?;
    let is_rated = findings.rivals(main.first).is_some() && !findings.duels.is_empty();
    let (words, arm) = (findings.words(), main.least_handicapped());
    let in_brief =
        Some(format!("{}, {}.", words.under(arm), words.wins(arm, findings.reported_sides())));
    let answer = Answer { in_brief, ..Answer::new("scores", standings(findings, arm)) };
    let chart = scores::chart(findings, super::ANSWER_ROWS);
    (!is_rated).then(|| answer.shown_by(chart, scores::small_table(findings)))
}

/// The standings of each variant in which a different number of sides can win than in the baseline.
pub(super) fn apart(findings: &Findings) -> Vec<String> {
    let each = findings.apart.iter().map(|series| {
        let (arm, words) = (series.least_handicapped(), findings.words());
        let others = listed((arm.record.sides()..findings.sides()).map(|side| words.the(side)));
        let draws = arm.record.share(arm.record.draws() as f64).filter(|_| !others.is_empty());
        let draws = draws.map(|of| {
            format!(" No player wins as {others}, and {} of the games are drawn.", percent(of))
        });
        let invented = || {
            format!(
                "{}, {}.",
                super::stand_in::opening(findings),
                words.wins(arm, 0..arm.record.sides())
            )
        };
        format!(
            "With {}: {}{}",
            quoted(words::label(series.first)),
            if findings.is_invented() { invented() } else { standings(findings, arm) },
            draws.unwrap_or_default()
        )
    });
    each.collect()
}

fn standings(findings: &Findings, arm: &Counts) -> String {
    let (words, sides) = (findings.words(), arm.record.sides());
    let judged = |verdict: Verdict| -> Vec<usize> {
        let has_it = |&side: &usize| {
            arm.score(side).verdict(1.0 / sides as f64, findings.margin()) == verdict
        };
        (0..sides).filter(has_it).collect()
    };
    let are = |sides: &[usize], place: &str| {
        let verb = if sides.len() > 1 { "are" } else { "is" };
        let names = capitalised(&listed(sides.iter().map(|&side| words.the(side))));
        (format!("{names} {verb} {place} in the bots' games."), sides[0])
    };
    let (verdict, side) = match (&judged(Verdict::Helps)[..], &judged(Verdict::Hurts)[..]) {
        (ahead @ [_, ..], _) => are(ahead, "ahead"),
        (_, behind @ [_, ..]) => are(behind, "behind"),
        _ if judged(Verdict::TooFewGames).is_empty() => (
            format!("The bots' games are even, to within {}.", words::points(findings.margin())),
            0,
        ),
        _ if arm.record.failed() as f64 >= findings.margin() * arm.stored() as f64 => {
            ("Too many games failed to tell whether the sides are even.".to_owned(), 0)
        }
        _ => ("These games cannot tell whether the sides are even.".to_owned(), 0),
    };
    format!("{verdict} {} wins {}.", capitalised(&words.the(side)), percent(arm.score(side)))
}

/// The actions and the endings that never occur.
pub(super) fn never_seen(findings: &Findings) -> Vec<String> {
    let Some(uses) = &findings.uses else { return Vec::new() };
    let games = words::counted(uses.arm.record.games(), "game");
    let actions = listed(uses.unseen_actions().map(|of| quoted(&of.name)));
    let endings = listed(uses.unseen_endings.iter().map(|of| quoted(&of.name)));
    let told = |what: &str, names: String| {
        (!names.is_empty())
            .then(|| format!("In {games} of the baseline, these {what} never occur: {names}."))
    };
    [told("actions", actions), told("endings", endings)].into_iter().flatten().collect()
}

/// When and how a typical game ends.
pub(super) fn typical_game(findings: &Findings) -> Vec<String> {
    let told = || {
        let arm = Some(findings.main_series()?.most_even).filter(|arm| !arm.has_many_failures())?;
        let games = |ending: usize| arm.endings[ending].iter().sum::<u64>();
        let commonest = (0..arm.endings.len()).max_by_key(|&ending| games(ending))?;
        let is_it =
            |of: &Metric| matches!(of.kind, Kind::Ending(at) if usize::from(at) == commonest);
        let share = arm.totals.widened(
            findings.metrics.iter().position(is_it)?,
            arm.record.share(games(commonest) as f64)?,
        );
        let (ending, share) = (
            &findings.run.game.endings[commonest],
            percent(share.map(|share| share.clamp(0.0, 1.0))),
        );
        let length = match arm.mean_turn() {
            Some(mean) => format!(
                "On average a game ends on turn {}.",
                Unit::Plain.show(mean.estimate, usize::from(mean.half_width() < 0.25))
            ),
            None => format!("A typical game ends on turn {}.", arm.median_turn()?),
        };
        Some(format!(
            "{length} The commonest ending is {}, in {share} of games.",
            quoted(&ending.name)
        ))
    };
    told().into_iter().collect()
}
