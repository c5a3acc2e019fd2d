//! The report of a comparison.

use brink_stats::Verdict;
use serde_json::{Value, json};

use super::differences::{self, Difference};
use super::{RunComparison, Shift, measures};
use crate::answers::{self, ANSWER_ROWS, Answer};
use crate::chart::Chart;
use crate::document::Document;
use crate::findings::{Series, sort_descending};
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
    let (answer, remarks) = answers::lead(all_answers(comparison));
    let has_fits = runs.iter().all(|of| of.run.arms.iter().any(|arm| arm.fits > 1));
    let covered = if runs.iter().any(|of| of.run.arms.iter().any(|arm| arm.packs > 1)) {
        "chance, and the differences between the invented packs"
    } else if has_fits {
        "chance, and the differences between the bot's fits"
    } else {
        "chance alone"
    };
    Document {
        title: format!("“{second}” against “{first}”"),
        scope: format!(
            "{}: two runs of games between bots, which share {}.",
            runs[1].run.game.name,
            counted(arms, "score")
        ),
        notices: notices.collect(),
        answer,
        trust: format!("The ranges cover {covered}. People may play differently."),
        remarks,
        exact: None,
        viewer: None,
        glossary: crate::document::OF_BOTS,
        sections,
        origin: format!("Played by {one} and {other}."),
        summary: to_json(comparison, &differences),
        failed_games: runs.iter().map(|of| of.failed()).sum(),
    }
}

/// An answer for each variant and seating that the runs share, the surest and largest change first.
fn all_answers(comparison: &RunComparison) -> Vec<Answer> {
    let mut shifts: Vec<_> = comparison.shifts.iter().collect();
    sort_descending(&mut shifts, |shift| {
        shift.overall.size() + f64::from(shift.overall.is_finding())
    });
    let mut answers = match comparison.is_identical() {
        true => vec![Answer::new("results", "The two runs played the same games.")],
        false => shifts.iter().take(ANSWER_ROWS).map(|shift| answer(comparison, shift)).collect(),
    };
    if !answers.is_empty() {
        answers[0] =
            std::mem::take(&mut answers[0]).shown_by(chart(comparison), arms_table(comparison));
    }
    answers
}

fn answer(comparison: &RunComparison, shift: &Shift) -> Answer {
    let ([first, second], findings) = (&comparison.names, comparison.runs[1]);
    let (words, side) = (findings.words(), findings.words().the(shift.side));
    let is_alone = comparison
        .shifts
        .iter()
        .all(|other| other.series[1].first.arm == shift.series[1].first.arm);
    let under = if is_alone {
        String::new()
    } else {
        format!("with “{}”, ", words.series(findings, shift.series[1]))
    };
    let margin = words::points(findings.margin());
    let verdict = match if shift.is_identical { Verdict::Inert } else { shift.overall.verdict } {
        Verdict::Inert => {
            return Answer::new(
                "results",
                words::capitalised(&(under + "the two runs played the same games.")),
            );
        }
        Verdict::Helps => format!("{side} does better in “{second}” than in “{first}”."),
        Verdict::Hurts => format!("{side} does worse in “{second}” than in “{first}”."),
        Verdict::NoEffect => format!("{side} does the same in both, to within {margin}."),
        Verdict::TooFewGames => format!("these games cannot tell in which run {side} does better."),
    };
    let change = Unit::Change.with_range(shift.overall.interval);
    let verdict = format!("{} The change is {change}.", words::capitalised(&(under + &verdict)));
    let fair = |series: &Series| {
        Some(format!(
            "{} in {}",
            Unit::Handicap(words).with_range(series.fair_handicap()?),
            words.unit(series.first)
        ))
    };
    let fair = fair(shift.series[0]).zip(fair(shift.series[1]));
    let fair =
        fair.map(|(before, after)| format!("The fair handicap was {before}. It becomes {after}."));
    let others =
        Some(answers::large_changes(&shift.changes).join(" ")).filter(|text| !text.is_empty());
    Answer::new("results", verdict)
        .and(fair)
        .and(others)
        .and(answers::why_open("it", &[shift.overall]))
}

/// The change for each variant and seating, on average over their handicaps.
fn chart(comparison: &RunComparison) -> Option<Chart> {
    let ([first, second], findings) = (&comparison.names, comparison.runs[1]);
    let label = |shift: &Shift| findings.words().series(findings, shift.series[1]);
    let no_ticks = brink_stats::Breakdown::default();
    let effects =
        comparison.shifts.iter().map(|shift| (label(shift), shift.side, shift.overall, &no_ticks));
    variants::chart(
        findings,
        effects,
        format!("“{second}” less “{first}” · bots"),
        crate::sections::CHART_ROWS,
    )
}

fn results(comparison: &RunComparison) -> Section {
    let ([first, second], findings) = (&comparison.names, comparison.runs[1]);
    let introduction = format!(
        "Each score of “{second}” is set against the same one of “{first}”, deal by deal. {}",
        variants::how_to_read(findings),
    );
    let changes = comparison.shifts.iter().map(|of| (of.series[1].first, &of.changes[..]));
    let has_changes = comparison.shifts.iter().any(|shift| !shift.changes.is_empty());
    Section::new("results", "Results", introduction)
        .charts(chart(comparison))
        .table(arms_table(comparison))
        .parts(has_changes.then(|| variants::changes(findings, &format!("“{first}”"), changes)))
}

fn arms_table(comparison: &RunComparison) -> Table {
    let table = Table::of("arms", "Each score in both runs", comparison.arms.iter().copied())
        .arm(comparison.runs[1].words(), |([after, _], ..)| after)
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
