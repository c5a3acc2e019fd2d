//! Who is ahead, and how a typical game ends.

use brink_stats::Verdict;

use super::Answer;
use crate::findings::{Counts, Findings};
use crate::sections::scores;
use crate::words::{self, Unit, capitalised, listed, percent, quoted};

/// Who is ahead in the baseline, unless the fair handicap or the players' ratings say so.
pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let main = findings.main_series().filter(|main| main.fair.is_none())?;
    let is_rated = findings.rivals(main.first).is_some() && !findings.duels.is_empty();
    let (words, arm) = (findings.words(), main.least_handicapped());
    let wins = |side| format!("{} wins {}", words.the(side), percent(arm.score(side)));
    let in_brief =
        Some(format!("{}, {}.", words.under(arm), listed(findings.reported_sides().map(wins))));
    let answer = Answer { in_brief, ..Answer::new("scores", standings(findings, arm)) };
    let chart = scores::chart(findings, super::MOST_ROWS);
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
        format!(
            "With {}: {}{}",
            quoted(words::label(series.first)),
            standings(findings, arm),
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

/// When and how a typical game ends.
pub(super) fn typical_game(findings: &Findings) -> Vec<String> {
    let told = || {
        let arm = Some(findings.main_series()?.most_even).filter(|arm| !arm.has_many_failures())?;
        let (ending, games) = findings
            .run
            .game
            .endings
            .iter()
            .zip(&arm.endings)
            .max_by_key(|(_, games)| games.iter().sum::<u64>())?;
        let share = percent(arm.record.share(games.iter().sum::<u64>() as f64)?);
        let length = match arm.mean_turn() {
            Some(mean) => format!(
                "On average a game ends on turn {}.",
                Unit::Plain.show(mean.estimate, usize::from(mean.reach() < 0.25))
            ),
            None => format!("Every game ended on turn {}.", arm.median_turn()?),
        };
        Some(format!(
            "{length} The commonest ending is {}, in {share} of games.",
            quoted(&ending.name)
        ))
    };
    told().into_iter().collect()
}
