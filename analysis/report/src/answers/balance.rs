//! How even a game is: its fair handicap or, failing that, who is ahead.

use brink_stats::{Interval, Verdict};

use super::{Answer, bidding};
use crate::findings::{Findings, Series};
use crate::words::{self, Unit, capitalised, counted, listed};

pub(super) fn balance(findings: &Findings, series: &Series) -> Answer {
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

/// Beside answers on variants, one on the baseline must say so, and beside those on other players, whose it is.
fn of_baseline(findings: &Findings, series: &Series, headline: String) -> String {
    let is_named =
        ["The ", "There ", "These ", "None "].iter().all(|word| !headline.starts_with(word));
    let rest =
        if is_named { headline.clone() } else { headline[..1].to_lowercase() + &headline[1..] };
    let rules = match series.is_baseline {
        false => Some(format!("under “{}”", series.first.variant)),
        true if findings.comparisons.is_empty() && findings.apart.is_empty() => None,
        true => Some("under the baseline rules".to_owned()),
    };
    let players = findings.words().self_players(findings, series).map(|who| format!("with {who}"));
    match listed(rules.into_iter().chain(players)) {
        setting if setting.is_empty() => headline,
        setting => format!("{}, {rest}", capitalised(&setting)),
    }
}

pub(super) fn no_fair_handicap(findings: &Findings, series: &Series) -> String {
    let (words, closest) = (findings.words(), findings.most_even(series));
    format!(
        "{} The most even arm has {}, where {} scores {}.",
        words.no_fair_handicap(series).unwrap_or_default(),
        words.handicap(closest),
        words.the(0),
        Unit::Share.with_range(closest.score(0)),
    )
}

pub(super) fn fair_handicap(
    findings: &Findings,
    series: &Series,
    fair: Interval,
) -> (String, String) {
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
pub(super) fn standings(findings: &Findings, series: &Series) -> Answer {
    let words = findings.words();
    let arms = findings.arms_of(series);
    let arm = arms.min_by_key(|counts| counts.arm.handicap).expect("a series has an arm");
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
        _ if arm.record.failed() as f64 >= findings.margin() * arm.stored() as f64 => {
            "Too many games failed to tell whether the sides are even.".to_owned()
        }
        _ => "There are too few games to tell whether the sides are even.".to_owned(),
    };
    let scores = (0..sides).map(|side| {
        format!("{} scores {}", words.the(side), Unit::Share.with_range(arm.score(side)))
    });
    let mut detail = format!("In {}, {}.", counted(arm.record.games(), "game"), listed(scores));
    if let failed @ 1.. = arm.record.failed() {
        detail += &format!(
            " The ranges allow for any result of the {} that failed.",
            counted(failed, "other game")
        );
    }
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
