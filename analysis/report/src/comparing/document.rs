//! The report of a comparison.

use brink_stats::Verdict;
use serde_json::{Value, json};

use super::differences::{self, Difference};
use super::{RunComparison, Shift, measures};
use crate::answers::{self, Answer, MOST};
use crate::document::Document;
use crate::findings::{Effect, sort_descending};
use crate::sections::{Section, variants};
use crate::summary;
use crate::table::Table;
use crate::words::{self, Unit, counted};

pub(crate) fn document(comparison: &RunComparison) -> Document {
    let RunComparison { names: [first, second], runs, .. } = comparison;
    let differences = differences::all(comparison);
    let notices = comparison.names.iter().zip(runs).flat_map(|(name, run)| {
        answers::notices(run).into_iter().map(move |notice| format!("In “{name}”: {notice}"))
    });
    let mut sections = vec![setting(comparison, &differences), results(comparison)];
    sections.extend(measures::sections(comparison));
    let [one, other] =
        runs.map(|of| format!("Brink {} ({})", of.run.engine.version, of.run.engine.signature));
    let arms = (comparison.arms.len() / runs[1].reported_sides().len()) as u64;
    Document {
        title: format!("“{second}” against “{first}”"),
        scope: format!("{} · {} in both runs", runs[1].run.game.name, counted(arms, "arm")),
        notices: notices.collect(),
        answers: all_answers(comparison),
        table: arms_table(comparison),
        sections,
        origin: format!("Played by {one} and {other}."),
        summary: to_json(comparison, &differences),
        failed_games: runs.iter().map(|of| of.failed()).sum(),
    }
}

fn all_answers(comparison: &RunComparison) -> Vec<Answer> {
    if comparison.is_identical() {
        let headline = "The two runs played the same games.";
        let detail = "In every arm that both have, the games' fingerprints agree.";
        return vec![Answer::new("results", headline, detail, "every shared arm")];
    }
    let mut shifts: Vec<_> = comparison.shifts.iter().collect();
    let mut all = Vec::new();
    if shifts.len() > MOST {
        let effects: Vec<_> = shifts.iter().map(|shift| shift.overall).collect();
        let (headline, detail) =
            answers::count_verdicts(comparison.runs[1], &effects, "comparison", "between the runs");
        all.push(Answer::new("results", headline, detail, "every variant and seating"));
        shifts.retain(|shift| shift.overall.is_finding());
        sort_descending(&mut shifts, |shift| shift.overall.size());
    }
    all.extend(shifts.iter().take(MOST).map(|shift| answer(comparison, shift)));
    all
}

fn answer(comparison: &RunComparison, shift: &Shift) -> Answer {
    let ([first, second], findings) = (&comparison.names, comparison.runs[1]);
    let (words, side) = (findings.words(), findings.words().the(shift.side));
    let variant = &shift.series[1].first.variant;
    let is_alone = comparison.shifts.iter().all(|other| other.series[1].first.variant == *variant);
    let label = shift.series[1].first.label();
    let under = if is_alone { String::new() } else { format!("under “{label}”, ") };
    let margin = words::points(findings.margin());
    let headline = match if shift.is_identical { Verdict::Inert } else { shift.overall.verdict } {
        Verdict::Inert => "the two runs played the same games.".to_owned(),
        Verdict::Helps => format!("{side} does better in “{second}” than in “{first}”."),
        Verdict::Hurts => format!("{side} does worse in “{second}” than in “{first}”."),
        Verdict::NoEffect => format!("{side} scores the same in both, to within {margin}."),
        Verdict::TooFewGames => {
            format!("there are too few games to tell in which run {side} does better.")
        }
    };
    let average = format!(", on average over {} handicaps", shift.handicaps);
    let basis = if shift.handicaps > 1 { &average } else { "" };
    let games_needed = shift.overall.games_needed.filter(|_| !shift.is_identical);
    let mut detail = answers::measured(&side, Effect { games_needed, ..shift.overall }, basis);
    if let [Some(before), Some(after)] = shift.series.map(|series| series.fair_handicap()) {
        let [before, after] = [before, after].map(|fair| Unit::Handicap(words).with_range(fair));
        detail += &match shift.series.map(|series| words.unit(series.first)) {
            [one, other] if one == other => {
                format!(" The fair handicap goes from {before} to {after}.")
            }
            [one, other] => {
                format!(" The fair handicap is {before} in {one}, and {after} in {other}.")
            }
        };
    }
    detail += &answers::other_changes(&shift.changes);
    let [one, other] = shift.series.map(|series| words.series_setting(series.first));
    let setting = if one == other { one } else { format!("{other}, against {one}") };
    Answer::new("results", words::capitalised(&(under + &headline)), detail, setting)
}

fn results(comparison: &RunComparison) -> Section {
    let ([first, second], findings) = (&comparison.names, comparison.runs[1]);
    let introduction = format!(
        "Each arm of “{second}” is set against the same arm of “{first}”, deal by deal. {}",
        variants::how_to_read(findings, comparison.arms.len()),
    );
    let setting = format!("“{second}” less “{first}”");
    let by_arm = comparison.arms.iter().map(|&([arm, _], side, of)| (arm.name().into(), side, of));
    let pooled = comparison.shifts.iter().filter(|shift| shift.handicaps > 1).map(|shift| {
        let arm = shift.series[1].first;
        (format!("{}/{}", arm.label(), arm.players), shift.side, shift.overall)
    });
    let changes = comparison.shifts.iter().map(|of| (of.series[1].first, &of.changes[..]));
    let has_changes = comparison.shifts.iter().any(|shift| !shift.changes.is_empty());
    Section::new("results", "Results", introduction)
        .charts(variants::chart(
            findings,
            pooled,
            format!("{setting}, on average over the handicaps"),
        ))
        .charts(variants::chart(findings, by_arm, setting))
        .table(arms_table(comparison))
        .parts(has_changes.then(|| variants::changes(findings, &format!("“{first}”"), changes)))
}

fn arms_table(comparison: &RunComparison) -> Table {
    let table = Table::of("arms", "Each arm in both runs", comparison.arms.iter().copied())
        .text("Arm", |([after, _], ..)| after.name())
        .rounded("Before", (Unit::Share, 1), |([_, before], side, _)| before.score(side).estimate)
        .rounded("After", (Unit::Share, 1), |([after, _], side, _)| after.score(side).estimate);
    variants::effect_columns(comparison.runs[1], table, |(_, side, effect)| (side, effect)).done()
}

fn setting(comparison: &RunComparison, differences: &[Difference]) -> Section {
    let [first, second] = &comparison.names;
    let [one, other] = comparison.runs.map(|of| &of.run.study.title);
    let mut introduction = format!(
        "Before is “{first}”, whose title is “{one}”. After is “{second}”, whose title is “{other}”."
    );
    if differences.is_empty() {
        introduction += " They have the same engine, seed, rules, players and number of games.";
    }
    let table = Table::of("differences", "What differs", differences)
        .text("Setting", |(subject, _)| subject)
        .text("Before", |(_, [one, _])| one)
        .text("After", |(_, [_, other])| other);
    Section::new("runs", "The two runs", introduction).table_unless_empty(table.done())
}

fn to_json(comparison: &RunComparison, differences: &[Difference]) -> Value {
    let findings = comparison.runs[1];
    let runs = comparison.names.iter().zip(comparison.runs).map(|(name, of)| {
        let (study, signature) = (&of.run.study, &of.run.engine.signature);
        json!({ "name": name, "title": study.title, "seed": study.seed, "signature": signature, "games": of.games(), "complete": of.is_complete() })
    });
    let effects = comparison.arms.iter();
    let effects =
        effects.map(|&(pair, side, effect)| summary::pair(findings, side, (pair, effect)));
    let variants = comparison.shifts.iter().map(|shift| {
        let entry = json!({
            "side": findings.side_id(shift.side),
            "fair_handicap": shift.series.map(|series| series.fair_handicap()),
            "worth": shift.worth,
            "changes": summary::changes(&shift.changes),
        });
        summary::about(shift.series[1].first, summary::effect(shift.overall, entry))
    });
    json!({
        "format": summary::FORMAT,
        "runs": Value::from_iter(runs),
        "identical": comparison.is_identical(),
        "stand_in": comparison.runs.iter().any(|of| of.run.study.stand_in.is_some()),
        "differences": Value::from_iter(differences.iter().map(|(setting, values)| json!({ "setting": setting, "values": values }))),
        "effects": Value::from_iter(effects),
        "variants": Value::from_iter(variants),
    })
}
