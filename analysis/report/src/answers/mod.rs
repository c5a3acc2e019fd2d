//! The findings in plain sentences, which open both the page and the terminal's output.

mod people;
mod players;

use brink_stats::{Interval, Verdict};
use serde::Serialize;

pub(crate) use self::people::{departures, notable};
use crate::findings::{Comparison, Findings, MARGIN, Series};
use crate::words::{self, Unit, capitalised, counted, listed};

/// The most answers on one topic. The tables have the rest.
const MOST: usize = 4;

/// One thing that the study found.
#[derive(Serialize)]
pub(crate) struct Answer {
    pub(crate) headline: String,
    /// The figures behind it, with their intervals.
    pub(crate) detail: String,
    /// The players and the rules that it holds for.
    pub(crate) setting: String,
}

/// What a reader must know before trusting anything else.
pub(crate) fn notices(findings: &Findings) -> Vec<String> {
    let mut notices = Vec::new();
    if !findings.is_complete() {
        notices.push(format!(
            "This run is unfinished: the folder holds {} of its {}.",
            words::count(findings.games() + findings.failed()),
            counted(findings.planned(), "game"),
        ));
    }
    let mut failures =
        findings.arms.iter().filter_map(|of| Some((of.arm, of.first_failure.as_ref()?)));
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
    let mut comparisons: Vec<_> = findings.comparisons.iter().collect();
    let size = |comparison: &Comparison| comparison.overall.interval.estimate.abs();
    comparisons.sort_by(|a, b| size(b).total_cmp(&size(a)));
    comparisons.sort_by_key(|comparison| comparison.overall.verdict == Verdict::TooFewGames);

    let is_baseline = |arm: usize| findings.run.arms[arm].variant == findings.run.arms[0].variant;
    let likenesses = || findings.likenesses.iter().filter(|of| is_baseline(of.arm)).take(MOST);

    let mut answers = players::ratings(findings);
    let is_ladder = !answers.is_empty();
    // A ladder has many seatings, so nothing is said twice of any.
    let is_beside_people =
        |series: &Series| is_ladder && likenesses().any(|of| series.arms == [of.arm]);
    let is_told_elsewhere = |series: &Series| match (findings.rivals(series.first), series.fair) {
        (Some(_), Some(_)) => true,
        (Some(_), None) => is_ladder && !findings.duels.is_empty(),
        (None, _) => is_beside_people(series),
    };
    let untold = findings.baselines().filter(|series| !is_told_elsewhere(series));
    answers.extend(untold.take(MOST).map(|series| balance(findings, series)));
    answers.extend(players::evening(findings));
    answers.extend(findings.baselines().filter_map(|series| bid(findings, series)).take(MOST));
    answers.extend(comparisons.iter().take(MOST).map(|comparison| variant(findings, comparison)));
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
    Answer { headline, detail, setting: words.series_setting(series.first) }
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
    let neighbours = series.neighbours.iter().map(|&(handicap, score)| {
        format!("{} with {}", Unit::Share.with_range(score), words.signed(handicap))
    });
    (
        format!("The fair handicap is {estimate} {}.", words.0.handicap_unit),
        format!(
            "Its 95% interval is {range}. On the curve fitted to all the handicaps, {} scores {}.",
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
    let judged = |verdict: Verdict| -> Vec<String> {
        let has_it =
            |&side: &usize| arm.score(side).verdict(findings.even_score(), MARGIN) == verdict;
        (0..findings.sides()).filter(has_it).map(|side| words.the(side)).collect()
    };
    let are = |sides: &[String], place: &str| {
        let verb = if sides.len() > 1 { "are" } else { "is" };
        capitalised(&format!("{} {verb} {place}.", listed(sides)))
    };
    let headline = match (&judged(Verdict::Helps)[..], &judged(Verdict::Hurts)[..]) {
        (ahead @ [_, ..], _) => are(ahead, "ahead"),
        (_, behind @ [_, ..]) => are(behind, "behind"),
        _ if judged(Verdict::TooFewGames).is_empty() => {
            format!("The sides are even, to within {}.", margin())
        }
        _ => "There are too few games to tell whether the sides are even.".to_owned(),
    };
    let scores = (0..findings.sides()).map(|side| {
        format!("{} scores {}", words.the(side), Unit::Share.with_range(arm.score(side)))
    });
    let detail = format!("In {}, {}.", counted(arm.record.games(), "game"), listed(scores));
    Answer { headline, detail, setting: words.setting(arm) }
}

fn bid(findings: &Findings, series: &Series) -> Option<Answer> {
    let (words, auction) = (findings.words(), series.auction.as_ref()?);
    let best = auction.equilibrium;
    let slips = auction.costs.iter().filter(|(bid, _)| bid.side == best.side);
    let slips =
        slips.filter(|(bid, _)| bid.amount.abs_diff(best.amount) == 1).map(|(bid, cost)| {
            format!(" Bidding {} costs {}.", bid.amount, Unit::Points.with_range(*cost))
        });
    let hedge = if auction.confidence < 0.9 { "the best guess is to " } else { "" };
    Some(Answer {
        headline: format!("In a sealed auction, {hedge}bid {}.", words.bid(best)),
        detail: format!(
            "Confidence that no other bid beats it is {}. {} then scores {}.{}",
            words::confidence(auction.confidence),
            capitalised(&words.the(0)),
            Unit::Share.with_range(auction.first_side_score),
            slips.collect::<String>(),
        ),
        setting: words.series_setting(series.first),
    })
}

fn variant(findings: &Findings, comparison: &Comparison) -> Answer {
    let (words, series) = (findings.words(), &findings.series[comparison.series]);
    let (name, side, effect) =
        (&series.first.variant, words.the(comparison.side), comparison.overall);
    let headline = match effect.verdict {
        Verdict::Helps => format!("“{name}” helps {side}."),
        Verdict::Hurts => format!("“{name}” hurts {side}."),
        Verdict::NoEffect => {
            format!("“{name}” makes less than {} of difference to {side}.", margin())
        }
        Verdict::TooFewGames => {
            format!("There are too few games to tell what “{name}” does to {side}.")
        }
    };
    let mut detail = format!(
        "The measured change in the score of {side} is {}{}.",
        Unit::Change.with_range(effect.interval),
        basis(findings, comparison),
    );
    if let Some(games) = effect.games_needed {
        detail += &format!(" About {} games an arm would settle it.", words::roughly(games));
    }
    if let Some((worth, fair)) = series.worth.zip(series.fair_handicap()) {
        detail += &format!(
            " In {} that is worth {}, and the fair handicap becomes {}.",
            words.0.handicap_unit,
            Unit::Worth.with_range(worth),
            Unit::Handicap(words).with_range(fair),
        );
    }
    Answer {
        headline,
        detail,
        setting: format!("{} · against the baseline", words.players(series.first)),
    }
}

/// The handicaps at which a comparison was made, as the end of a sentence.
fn basis(findings: &Findings, comparison: &Comparison) -> String {
    let handicap = |arm: usize| findings.words().handicap(&findings.arms[arm]);
    let pairs =
        comparison.arms.iter().map(|&((arm, against), _)| (handicap(arm), handicap(against)));
    let pairs: Vec<_> = pairs.collect();
    let shared = pairs.iter().find(|(own, other)| own == other);
    match (comparison.shared_handicaps, shared, &pairs[..]) {
        (1, Some((both, _)), _) => format!(" with {both}"),
        (0, _, [(own, other)]) => format!(", playing with {own} where the baseline has {other}"),
        (0, ..) => ", setting each of its own handicaps against the baseline's nearest".to_owned(),
        (count, ..) => format!(", on average over {count} handicaps"),
    }
}

fn course(findings: &Findings, series: &Series) -> Option<Answer> {
    let (words, arm) = (findings.words(), findings.most_even(series));
    let endings = words.0.endings.iter().zip(&arm.endings);
    let (ending, games) = endings.max_by_key(|(_, games)| games.iter().sum::<u64>())?;
    let (headline, length) = match arm.mean_turn().map(|mean| Unit::Plain.parts(mean)) {
        Some((mean, range)) => (
            format!("A game lasts {mean} turns on average."),
            format!("Its 95% interval is {range}. "),
        ),
        None => (format!("Every game played ended on turn {}.", arm.median_turn()?), String::new()),
    };
    let share = Unit::Share.with_range(arm.share(games)?);
    let detail =
        format!("{length}The commonest ending was “{}”, in {share} of games.", ending.name);
    Some(Answer { headline, detail, setting: words.setting(arm) })
}

pub(crate) fn margin() -> String {
    format!("{} points", Unit::Points.show(MARGIN, 0))
}
