//! What can be said of a game whose components are invented: its exact odds, and what holds across the packs played.

use brink_stats::{Rotation, wilson};

use super::{ANSWER_ROWS, Answer, changes, variants};
use crate::findings::{Comparison, Findings, sort_descending};
use crate::sections::{self, odds, scores};
use crate::table::Table;
use crate::words::{self, Unit, capitalised, listed, quoted};

/// A share of packs that is surely above this is worth telling. Of 20 packs it takes 17, which chance alone gives once in 400.
const MOST_PACKS: f64 = 0.6;

/// The first two of the odds that the game picks out.
pub(crate) fn exact_odds(findings: &Findings) -> Option<String> {
    let mut told = odds::highlights(findings)
        .map(|(clause, chance)| format!("{clause} {} of the time", Unit::Share.show(*chance, 0)));
    Some(format!("True of the real game: {}; {}.", told.next()?, told.next()?))
}

/// The opening of a sentence on what the games show.
pub(super) fn opening(findings: &Findings) -> String {
    match findings.run.arms[0].rotation() {
        Rotation::Packs(packs) => format!("Across {packs} invented packs"),
        Rotation::Fits(_) => "With this one invented pack".to_owned(),
    }
}

/// What the variants do whichever pack is played or, if there are none, that the games cannot say who is ahead.
pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let (main, opening) = (findings.main_series()?, opening(findings));
    let seated =
        findings.comparisons.iter().filter(|of| of.series.first.players == main.first.players);
    let mut acted = Vec::from_iter(seated.filter(|of| !of.is_inert() && findings.race.is_none()));
    sort_descending(&mut acted, |of| of.overall.size());
    let (arm, words) = (main.least_handicapped(), findings.words());
    let standings = format!(
        "These games cannot say who is ahead in the real game. {opening}, {}.",
        words.wins(arm, findings.reported_sides())
    );
    if acted.is_empty() {
        let chart = odds::chart(findings).or_else(|| scores::chart(findings, ANSWER_ROWS));
        return Some(
            Answer::new("scores", standings).shown_by(chart, scores::small_table(findings)),
        );
    }
    let clauses = variants::clauses(findings, &acted, variants::MOST_IN_VERDICT).concat();
    let other = acted.iter().find_map(|of| {
        let first = changes::large(&of.changes).into_iter().next()?;
        Some(format!(" In those packs, with {}: {first}", quoted(words::label(of.series.first))))
    });
    let verdict = match acted.iter().find_map(|of| tendency(findings, of)) {
        _ if !clauses.is_empty() => format!("{opening}, {}.", listed(clauses)),
        Some(tendency) => format!("{opening}, {tendency}."),
        None => format!(
            "{opening}, no variant is sure to move the balance.{}",
            other.unwrap_or_default()
        ),
    };
    let answer = Answer::new("variants", verdict).and([standings]);
    let label =
        |of: &Comparison| capitalised(&words::label(of.series.first)) + &words.own_handicap(of);
    let effects = acted.iter().map(|of| (label(of), of.side, of.overall, &of.breakdown));
    let chart =
        sections::variants::chart(findings, effects, words.players(main.first), ANSWER_ROWS);
    // With two sides every row is of the first, so the column of sides is left out.
    let whose = match acted.iter().all(|of| of.side == 0) {
        true => format!("Change in wins for {}", words.the(0)),
        false => "Change in its wins".to_owned(),
    };
    let table = Table::of("variants", "Each variant against the baseline", acted)
        .text("Rules", label)
        .context("Side", |of| words.side(of.side))
        .interval(&whose, Unit::Change, |of| of.overall.interval);
    Some(answer.shown_by(chart, table.done()))
}

/// A clause on a variant that moves a side's score the same way in surely most packs, though not in all.
fn tendency(findings: &Findings, of: &Comparison) -> Option<String> {
    let (mean, packs) = (of.overall.interval.estimate, of.breakdown.by_pack());
    let alike = packs.iter().flatten().filter(|&&change| change * mean > 0.0).count();
    let is_common = wilson(alike as f64, packs.len() as u64)?.low > MOST_PACKS;
    let (name, verb) =
        (quoted(words::label(of.series.first)), if mean > 0.0 { "helps" } else { "hurts" });
    let clause = format!("{name} {verb} {} in {alike} of them", findings.words().the(of.side));
    (is_common && of.overall.size() > findings.margin()).then_some(clause)
}
