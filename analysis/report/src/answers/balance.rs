//! How even a game is: its fair handicap or, failing that, who is ahead.

use brink_stats::{Interval, Verdict};

use super::{Answer, bidding};
use crate::findings::{Findings, Series};
use crate::words::{self, Unit, capitalised, counted, listed};

pub(super) fn balance(findings: &Findings, series: &Series) -> Answer {
    let (headline, detail) = match series.fair {
        None => return standings(findings, series),
        Some(Ok(fair)) => fair_handicap(findings, series, fair),
        Some(Err(missed)) => {
            let headline = match missed.is_outside {
                true => "None of the handicaps tried is fair.",
                false => "These games cannot place the fair handicap.",
            };
            (headline.to_owned(), no_fair_handicap(findings, series))
        }
    };
    let setting = findings.words().series_setting(series.first);
    Answer::new("handicap", qualified(findings, series, headline), detail, setting)
}

/// Prefixes a headline with its rules or players ("Under “x”, …"), if the report also covers other rules or players.
fn qualified(findings: &Findings, series: &Series, headline: String) -> String {
    let mut rest = headline.clone();
    // Any other opening is a side's name, which keeps its capital.
    if ["The ", "There ", "These ", "None "].iter().any(|word| rest.starts_with(word)) {
        rest[..1].make_ascii_lowercase();
    }
    let rules = match series.is_baseline {
        false => Some(format!("under “{}”", series.first.label())),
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
    let words = findings.words();
    format!(
        "{} The most even arm has {}, where {} scores {}.",
        words.no_fair_handicap(series).unwrap_or_default(),
        words.handicap(series.most_even),
        words.the(0),
        Unit::Share.with_range(series.most_even.score(0)),
    )
}

/// The headline and the detail that state a series' fair handicap.
pub(super) fn fair_handicap(
    findings: &Findings,
    series: &Series,
    fair: Interval,
) -> (String, String) {
    let (words, unit) = (findings.words(), findings.words().unit(series.first));
    let (estimate, range) = Unit::Handicap(words).parts(fair);
    if let Some(gap) = words.gap(series) {
        let headline = format!(
            "The fair handicap is roughly {estimate} {unit}, going by handicaps that are far apart."
        );
        return (headline, format!("Its 95% interval is {range}. {gap}"));
    }
    let neighbours = series.neighbours.iter().map(|&(handicap, score)| {
        format!("{} with {}", Unit::Share.with_range(score), words.signed(handicap))
    });
    let mut detail = format!("Its 95% interval is {range}.");
    if let Some((handicap, confidence)) = series.best_whole {
        let verb = if confidence < bidding::SURE { "seems to be" } else { "is" };
        let (handicap, confidence) = (words.signed(handicap), words::confidence(confidence));
        detail += &format!(
            " The best whole number {verb} {handicap}, with a confidence of {confidence}."
        );
    }
    let (side, scores) = (words.the(0), listed(neighbours));
    detail += &format!(" On the curve fitted to all the handicaps, {side} scores {scores}.");
    (format!("The fair handicap is {estimate} {unit}."), detail)
}

/// Who is ahead, where there is no curve to tell what would make the game fair.
pub(super) fn standings(findings: &Findings, series: &Series) -> Answer {
    let words = findings.words();
    let arm = series.arms.iter().min_by_key(|of| of.arm.handicap).expect("a series has an arm");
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
        let failed = counted(failed, "other game");
        detail += &format!(" The ranges allow for any result of the {failed} that failed.");
    }
    if findings.sides() > 2 {
        detail += &format!(" An even share is {}.", Unit::Share.show(1.0 / sides as f64, 1));
    }
    if let Some(draws) = arm.share(&vec![arm.record.draws()]).filter(|_| sides < findings.sides()) {
        let others = listed((sides..findings.sides()).map(|side| words.the(side)));
        let draws = Unit::Share.with_range(draws);
        detail += &format!(" No player wins as {others}, and {draws} of the games are drawn.");
    }
    Answer::new("scores", qualified(findings, series, headline), detail, words.setting(arm))
}
