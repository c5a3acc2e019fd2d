//! The findings in plain sentences, which open both the page and the terminal's output.

mod bidding;
mod cards;
mod handicap;
mod luck;
mod options;
mod people;
mod players;
mod variants;

use brink_stats::{Interval, Verdict};
use serde::Serialize;

pub(crate) use self::people::{departures, notable};
pub(crate) use self::variants::{count_verdicts, measured, other_changes};
use crate::findings::{Findings, Series};
use crate::words::{self, Unit, capitalised, counted, listed};

/// The most answers on one topic. The tables have the rest.
pub(crate) const MOST: usize = 4;

/// A score this far from even is the first thing to say of a game.
const LOPSIDED: f64 = 0.15;

/// One thing that the study found.
#[derive(Serialize)]
pub(crate) struct Answer {
    pub(crate) headline: String,
    /// The figures behind it, with their intervals.
    pub(crate) detail: String,
    /// The players and the rules that it holds for.
    pub(crate) setting: String,
    /// The id of the section that has the evidence.
    section: &'static str,
}

impl Answer {
    pub(crate) fn new(
        section: &'static str,
        headline: impl Into<String>,
        detail: impl Into<String>,
        setting: impl Into<String>,
    ) -> Answer {
        Answer {
            headline: headline.into(),
            detail: detail.into(),
            setting: setting.into(),
            section,
        }
    }
}

/// What a reader must know before trusting anything else.
pub(crate) fn notices(findings: &Findings) -> Vec<String> {
    let mut notices = Vec::from_iter(findings.run.study.stand_in.clone());
    if !findings.is_complete() {
        notices.push(format!(
            "This run is unfinished: the folder holds {} of its {}.",
            words::count(findings.games() + findings.failed()),
            counted(findings.planned(), "game"),
        ));
    }
    let imprecise = findings.arms.iter().filter(|arm| !findings.is_precise(arm)).count() as u64;
    if let Some(precision) =
        findings.run.study.precision.filter(|_| imprecise > 0 && findings.is_complete())
    {
        notices.push(format!(
            "The study asks for scores within {}, and {} ended short of that.",
            words::points(precision),
            counted(imprecise, "arm")
        ));
    }
    let mut failures =
        findings.arms.iter().filter_map(|of| Some((of.arm, of.failures.first_key_value()?)));
    if let Some((arm, (deal, cause))) = failures.next() {
        notices.push(format!(
            "{} failed. Every figure leaves failed games out, and may be skewed by that. \
             One is deal {deal} of {}: {cause}.",
            counted(findings.failed(), "game"),
            arm.arm,
        ));
    }
    notices
}

pub(crate) fn all(findings: &Findings) -> Vec<Answer> {
    let is_baseline = |arm: usize| findings.run.arms[arm].variant == findings.run.arms[0].variant;
    let likenesses = || findings.likenesses.iter().filter(|of| is_baseline(of.arm)).take(MOST);

    let options = findings.options.as_ref().map(|of| options::answer(findings, of));
    let ratings = if options.is_some() { Vec::new() } else { players::ratings(findings) };
    let is_ladder = !ratings.is_empty();
    // A ladder has many seatings, so nothing is said twice of any.
    let is_beside_people =
        |series: &Series| is_ladder && likenesses().any(|of| series.arms == [of.arm]);
    let is_told_elsewhere = |series: &Series| match (findings.rivals(series.first), series.fair) {
        _ if findings.options.is_some() => true,
        (Some(_), Some(_)) => true,
        (Some(_), None) => {
            is_ladder && (!findings.duels.is_empty() || findings.baselines().count() > 3)
        }
        (None, _) => is_beside_people(series),
    };
    let untold = findings.baselines().filter(|series| !is_told_elsewhere(series));
    // What a study went out of its way to ask comes first.
    let mut answers = Vec::from_iter(options);
    answers.extend(cards::all(findings));
    answers.extend(luck::all(findings));
    let balances: Vec<_> = untold.take(MOST).map(|series| balance(findings, series)).collect();
    let (variants, bids) = (variants::all(findings), bidding::all(findings));
    let has_curves = findings.baselines().any(|series| series.fair.is_some());
    // What a variant does matters less than that the game itself is far from even.
    let is_lopsided = |series: &Series| {
        let arm = findings.most_even(series);
        findings.sides() > 2 || (arm.score(0).estimate - findings.even_score()).abs() > LOPSIDED
    };
    let parts = if !findings.run.study.field.is_empty() {
        [bids, balances, variants, ratings]
    } else if has_curves {
        [variants, balances, bids, ratings]
    } else if ratings.is_empty() && findings.baselines().next().is_some_and(is_lopsided) {
        [balances, Vec::from_iter(handicap::own(findings)), variants, bids]
    } else {
        [variants, ratings, balances, bids]
    };
    answers.extend(parts.into_iter().flatten());
    answers.extend(findings.apart.iter().take(MOST).map(|series| standings(findings, series)));
    if findings.run.study.field.is_empty() {
        answers.extend(players::evening(findings));
    }

    let typical = findings.typical().next().filter(|series| !is_beside_people(series));
    answers.extend(typical.and_then(|series| course(findings, series)));
    answers.extend(likenesses().map(|likeness| people::likeness(findings, likeness)));
    answers
}

fn balance(findings: &Findings, series: &Series) -> Answer {
    let words = findings.words();
    let (headline, detail) = match series.fair {
        None => return standings(findings, series),
        Some(Ok(fair)) => fair_handicap(findings, series, fair),
        Some(Err(missed)) => {
            let headline = if missed.is_outside {
                "None of the handicaps tried is fair."
            } else {
                "These games cannot place the fair handicap."
            };
            (headline.to_owned(), no_fair_handicap(findings, series))
        }
    };
    Answer::new(
        "handicap",
        of_baseline(findings, series, headline),
        detail,
        words.series_setting(series.first),
    )
}

/// Beside answers on variants, one on the baseline must say so.
fn of_baseline(findings: &Findings, series: &Series, headline: String) -> String {
    let is_named =
        ["The ", "There ", "These ", "None "].iter().all(|word| !headline.starts_with(word));
    let rest =
        if is_named { headline.clone() } else { headline[..1].to_lowercase() + &headline[1..] };
    match series.is_baseline {
        false => format!("Under “{}”, {rest}", series.first.variant),
        true if findings.comparisons.is_empty() && findings.apart.is_empty() => headline,
        true => format!("Under the baseline rules, {rest}"),
    }
}

fn no_fair_handicap(findings: &Findings, series: &Series) -> String {
    let (words, closest) = (findings.words(), findings.most_even(series));
    format!(
        "{} The most even arm has {}, where {} scores {}.",
        words.no_fair_handicap(series).unwrap_or_default(),
        words.handicap(closest),
        words.the(0),
        Unit::Share.with_range(closest.score(0)),
    )
}

fn fair_handicap(findings: &Findings, series: &Series, fair: Interval) -> (String, String) {
    let words = findings.words();
    let (estimate, range) = Unit::Handicap(words).parts(fair);
    if let Some(gap) = words.gap(series) {
        let headline = format!(
            "The fair handicap is roughly {estimate} {}, going by handicaps that are far apart.",
            words.0.handicap_unit
        );
        return (headline, format!("Its 95% interval is {range}. {gap}"));
    }
    let neighbours = series.neighbours.iter().map(|&(handicap, score)| {
        format!("{} with {}", Unit::Share.with_range(score), words.signed(handicap))
    });
    let whole = series.best_whole.map(|(handicap, confidence)| {
        let verb = if confidence < bidding::SURE { "seems to be" } else { "is" };
        format!(
            " The best whole number {verb} {}, with a confidence of {}.",
            words.signed(handicap),
            words::confidence(confidence)
        )
    });
    (
        format!("The fair handicap is {estimate} {}.", words.0.handicap_unit),
        format!(
            "Its 95% interval is {range}.{} On the curve fitted to all the handicaps, {} scores {}.",
            whole.unwrap_or_default(),
            words.the(0),
            listed(neighbours)
        ),
    )
}

/// Who is ahead, where there is no curve to tell what would make the game fair.
fn standings(findings: &Findings, series: &Series) -> Answer {
    let words = findings.words();
    let arms = findings.arms_of(series);
    let arm = arms.min_by_key(|tally| tally.arm.handicap).expect("a series has an arm");
    let sides = arm.record.sides();
    let judged = |verdict: Verdict| -> Vec<String> {
        let has_it = |&side: &usize| {
            arm.score(side).verdict(1.0 / sides as f64, findings.margin()) == verdict
        };
        (0..sides).filter(has_it).map(|side| words.the(side)).collect()
    };
    let are = |sides: &[String], place: &str| {
        let verb = if sides.len() > 1 { "are" } else { "is" };
        capitalised(&format!("{} {verb} {place}.", listed(sides)))
    };
    let headline = match (&judged(Verdict::Helps)[..], &judged(Verdict::Hurts)[..]) {
        (ahead @ [_, ..], _) => are(ahead, "ahead"),
        (_, behind @ [_, ..]) => are(behind, "behind"),
        _ if judged(Verdict::TooFewGames).is_empty() => {
            format!("The sides are even, to within {}.", words::points(findings.margin()))
        }
        _ => "There are too few games to tell whether the sides are even.".to_owned(),
    };
    let scores = (0..sides).map(|side| {
        format!("{} scores {}", words.the(side), Unit::Share.with_range(arm.score(side)))
    });
    let mut detail = format!("In {}, {}.", counted(arm.record.games(), "game"), listed(scores));
    if findings.sides() > 2 {
        detail += &format!(" An even share is {}.", Unit::Share.show(1.0 / sides as f64, 1));
    }
    if let Some(draws) = arm.share(&vec![arm.record.draws()]).filter(|_| sides < findings.sides()) {
        let others = listed((sides..findings.sides()).map(|side| words.the(side)));
        detail += &format!(
            " No player wins as {others}, and {} of the games are drawn.",
            Unit::Share.with_range(draws)
        );
    }
    Answer::new("scores", of_baseline(findings, series, headline), detail, words.setting(arm))
}

fn course(findings: &Findings, series: &Series) -> Option<Answer> {
    let (words, arm) = (findings.words(), findings.most_even(series));
    let endings = words.0.endings.iter().zip(&arm.endings);
    let (ending, games) = endings.max_by_key(|(_, games)| games.iter().sum::<u64>())?;
    let (headline, length) = match arm.mean_turn().map(|mean| Unit::Plain.parts(mean)) {
        Some((mean, range)) => (
            format!("On average a game ends on turn {mean}."),
            format!("Its 95% interval is {range}. "),
        ),
        None => (format!("Every game played ended on turn {}.", arm.median_turn()?), String::new()),
    };
    let share = Unit::Share.with_range(arm.share(games)?);
    let detail =
        format!("{length}The commonest ending was “{}”, in {share} of games.", ending.name);
    Some(Answer::new("course", headline, detail, words.setting(arm)))
}
