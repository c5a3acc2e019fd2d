//! The report of a comparison.

use brink_stats::Verdict;
use serde_json::{Value, json};

use super::differences::{self, Difference};
use super::{RunComparison, Shift};
use crate::answers::{self, Answer, MOST};
use crate::document::Document;
use crate::findings::Effect;
use crate::sections::{Section, variants};
use crate::summary;
use crate::table::Table;
use crate::words::{self, Unit, counted};

pub(crate) fn document(comparing: &RunComparison) -> Document {
    let RunComparison { names: [first, second], runs, .. } = comparing;
    let differences = differences::all(comparing);
    let notices = comparing.names.iter().zip(runs).flat_map(|(name, run)| {
        answers::notices(run).into_iter().map(move |notice| format!("In “{name}”: {notice}"))
    });
    let [one, other] = runs.map(|of| &of.run.engine);
    let arms = (comparing.arms.len() / runs[1].reported_sides().len()) as u64;
    Document {
        title: format!("“{second}” against “{first}”"),
        scope: format!("{} · {} in both runs", runs[1].run.game.name, counted(arms, "arm")),
        notices: notices.collect(),
        answers: all_answers(comparing),
        table: arms_table(comparing),
        sections: [
            Some(setting(comparing, &differences)),
            Some(results(comparing)),
            super::measures::luck(comparing),
            super::measures::cards(comparing),
        ]
        .into_iter()
        .flatten()
        .collect(),
        origin: format!(
            "Played by Brink {} ({}) and Brink {} ({}).",
            one.version, one.signature, other.version, other.signature
        ),
        summary: to_json(comparing, &differences),
        failed_games: runs.iter().map(|of| of.failed()).sum(),
    }
}

fn all_answers(comparing: &RunComparison) -> Vec<Answer> {
    if comparing.is_identical() {
        let detail = "In every arm that both have, the games' fingerprints agree.";
        return vec![Answer::new(
            "results",
            "The two runs played the same games.",
            detail,
            "every shared arm",
        )];
    }
    let mut shifts: Vec<_> = comparing.series.iter().collect();
    let mut all = Vec::new();
    if shifts.len() > MOST {
        let effects: Vec<_> = shifts.iter().map(|shift| shift.overall).collect();
        let (headline, detail) =
            answers::count_verdicts(comparing.runs[1], &effects, "comparison", "between the runs");
        all.push(Answer::new("results", headline, detail, "every variant and seating"));
        shifts.retain(|shift| shift.overall.is_finding());
        shifts.sort_by(|a, b| {
            b.overall.interval.estimate.abs().total_cmp(&a.overall.interval.estimate.abs())
        });
    }
    all.extend(shifts.iter().take(MOST).map(|shift| answer(comparing, shift)));
    all
}

fn answer(comparing: &RunComparison, shift: &Shift) -> Answer {
    let ([first, second], findings) = (&comparing.names, comparing.runs[1]);
    let (words, side) = (findings.words(), findings.words().the(shift.side));
    let variant = &shift.series[1].first.variant;
    let is_alone = comparing.series.iter().all(|other| other.series[1].first.variant == *variant);
    let under = if is_alone { String::new() } else { format!("under “{variant}”, ") };
    let subject = format!("{under}{side}");
    let verdict = if shift.is_identical { Verdict::Inert } else { shift.overall.verdict };
    let headline = match verdict {
        Verdict::Inert => format!("{under}the two runs played the same games."),
        Verdict::Helps => format!("{subject} does better in “{second}” than in “{first}”."),
        Verdict::Hurts => format!("{subject} does worse in “{second}” than in “{first}”."),
        Verdict::NoEffect => format!(
            "{subject} scores the same in both, to within {}.",
            words::points(findings.margin())
        ),
        Verdict::TooFewGames => {
            format!("{under}there are too few games to tell in which run {side} does better.")
        }
    };
    let basis = if shift.handicaps > 1 {
        format!(", on average over {} handicaps", shift.handicaps)
    } else {
        String::new()
    };
    let overall = Effect {
        games_needed: shift.overall.games_needed.filter(|_| !shift.is_identical),
        ..shift.overall
    };
    let mut detail = answers::measured(&side, overall, &basis);
    if let [Some(before), Some(after)] = shift.series.map(|series| series.fair_handicap()) {
        let [before, after] = [before, after].map(|fair| Unit::Handicap(words).with_range(fair));
        detail += &format!(" The fair handicap goes from {before} to {after}.");
    }
    detail += &answers::other_changes(&shift.changes);
    let [one, other] = shift.series.map(|series| words.series_setting(series.first));
    Answer::new(
        "results",
        words::capitalised(&headline),
        detail,
        if one == other { one } else { format!("{other}, against {one}") },
    )
}

fn results(comparing: &RunComparison) -> Section {
    let ([first, second], findings) = (&comparing.names, comparing.runs[1]);
    let introduction = format!(
        "Each arm of “{second}” is set against the same arm of “{first}”, deal by deal. {}",
        variants::how_to_read(findings, comparing.arms.len()),
    );
    let effects = comparing
        .arms
        .iter()
        .map(|&([_, other], side, effect)| (other.arm.arm.clone(), side, effect));
    let chart = variants::chart(findings, effects, format!("“{second}” less “{first}”"));
    let rows = comparing.series.iter().map(|shift| {
        let arm = shift.series[1].first;
        ([arm.variant.as_str(), arm.players.as_str()], &shift.changes[..])
    });
    let changes =
        variants::changes(findings, "What else changes", &format!("“{first}”"), rows.collect());
    let has_changes = comparing.series.iter().any(|shift| !shift.changes.is_empty());
    let pooled = comparing.series.iter().filter(|shift| shift.handicaps > 1).map(|shift| {
        let arm = shift.series[1].first;
        (format!("{}/{}", arm.variant, arm.players), shift.side, shift.overall)
    });
    let pooled = variants::chart(
        findings,
        pooled,
        format!("“{second}” less “{first}”, on average over the handicaps"),
    );
    let section = Section::new("results", "Results", introduction).charts(pooled).charts(chart);
    section.table(arms_table(comparing)).parts(has_changes.then_some(changes))
}

fn arms_table(comparing: &RunComparison) -> Table {
    let mut table = Table::of("arms", "Each arm in both runs", &comparing.arms)
        .text("Arm", |([_, other], ..)| other.arm.arm.clone());
    for (run, heading) in ["Before", "After"].into_iter().enumerate() {
        table = table.single(
            heading,
            |(arms, side, _)| Some(arms[run].score(*side).estimate),
            |score| Unit::Share.show(score, 1),
        );
    }
    variants::effect_columns(comparing.runs[1], table, |&&(_, side, effect)| (side, effect)).done()
}

fn setting(comparing: &RunComparison, differences: &[Difference]) -> Section {
    let [first, second] = &comparing.names;
    let [one, other] = comparing.runs.map(|of| &of.run.study.title);
    let alike = if differences.is_empty() {
        " They have the same engine, seed, rules, players and number of games."
    } else {
        ""
    };
    let introduction = format!(
        "Before is “{first}”, whose title is “{one}”. After is “{second}”, whose title is “{other}”.{alike}"
    );
    let table = Table::of("differences", "What differs", differences)
        .text("Setting", |(subject, _)| subject.clone())
        .text("Before", |(_, [one, _])| one.clone())
        .text("After", |(_, [_, other])| other.clone());
    let section = Section::new("runs", "The two runs", introduction);
    if differences.is_empty() { section } else { section.table(table.done()) }
}

fn to_json(comparing: &RunComparison, differences: &[Difference]) -> Value {
    let side = |side: usize| &comparing.runs[1].run.game.sides[side].id;
    let runs = comparing.names.iter().zip(comparing.runs).map(|(name, of)| {
        let (study, signature) = (&of.run.study, &of.run.engine.signature);
        json!({ "name": name, "title": study.title, "seed": study.seed, "signature": signature, "games": of.games(), "complete": of.is_complete() })
    });
    let effects = comparing.arms.iter().map(|&([one, other], of, effect)| {
        summary::effect(
            effect,
            json!({ "arm": other.arm.arm, "against": one.arm.arm, "side": side(of) }),
        )
    });
    let variants = comparing.series.iter().map(|shift| {
        let entry = json!({
            "variant": shift.series[1].first.variant,
            "players": shift.series[1].first.players,
            "side": side(shift.side),
            "fair_handicap": shift.series.map(|series| series.fair_handicap()),
            "worth": shift.worth,
            "changes": summary::changes(&shift.changes),
        });
        summary::effect(shift.overall, entry)
    });
    json!({
        "format": summary::FORMAT,
        "runs": Value::from_iter(runs),
        "identical": comparing.is_identical(),
        "stand_in": comparing.runs.iter().any(|of| of.run.study.stand_in.is_some()),
        "differences": Value::from_iter(differences.iter().map(|(setting, values)| json!({ "setting": setting, "values": values }))),
        "effects": Value::from_iter(effects),
        "variants": Value::from_iter(variants),
    })
}
