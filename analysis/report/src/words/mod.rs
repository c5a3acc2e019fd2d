//! How numbers, handicaps and players are put into words, the same everywhere in a report.

mod bidding;
mod game;
mod unit;

use brink_dataset::Arm;
pub(crate) use brink_input::capitalised;
use brink_kernel::Luck;
use brink_stats::{Agreement, Bounds, Verdict};

pub(crate) use self::bidding::{FIELD_IS_BEYOND, format_and_name};
pub(crate) use self::game::Words;
pub(crate) use self::unit::{Unit, percent};
use crate::findings::FairValue;

pub(crate) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Helps => "helps",
        Verdict::Hurts => "hurts",
        Verdict::NoEffect => "no effect",
        Verdict::TooFewGames => "too few games",
        Verdict::Inert => "never acted",
    }
}

/// What readers see of an arm's variant.
pub(crate) fn label(arm: &Arm) -> String {
    let is_published = arm.changes.as_ref().map_or(arm.rules.trim().is_empty(), Vec::is_empty);
    match arm.variant.as_str() {
        "baseline" if is_published => "Published rules".to_owned(),
        "baseline" => "Baseline".to_owned(),
        _ => arm.label(),
    }
}

/// Why a sweep has no value at which the game is even, if it has none.
pub(crate) fn no_fair_value(sweep: &FairValue) -> Option<&'static str> {
    sweep.fair.is_none().then_some(match sweep.is_erratic {
        true => "The score passes 50% more than once.",
        false => "It is not sure that the score passes 50% among the values tried.",
    })
}

/// Some lines of TOML, with the long ones cut to their keys.
fn shortened(lines: &[String]) -> Vec<String> {
    const LONGEST: usize = 60;
    let mut brief: Vec<String> = Vec::new();
    for line in lines {
        let key = line.split(" = ").next().unwrap_or_default();
        // Three or more keys under one table, such as a new card's, are shown as the table's name.
        let thing = key.splitn(3, '.').take(2).collect::<Vec<_>>().join(".");
        let is_many =
            lines.iter().filter(|other| other.starts_with(&format!("{thing}."))).count() > 2;
        let short = if line.len() > LONGEST { key } else { line };
        let told = if is_many { &thing } else { short };
        if !brief.iter().any(|earlier| earlier == told) {
            brief.push(told.to_owned());
        }
    }
    brief
}

/// What stays the same when one part of the luck is drawn afresh.
pub(crate) fn kept(reseeded: Luck) -> &'static str {
    match reseeded {
        Luck::Cards => "all but the cards",
        Luck::Dice => "all but the dice",
        Luck::Choices => "the cards and the dice",
    }
}

/// A margin or a precision from the study, in percentage points: 0.02 gives "2 percentage points".
pub(crate) fn points(share: f64) -> String {
    let points = (share * 1e6).round() / 1e4;
    format!("{points} percentage point{}", if points == 1.0 { "" } else { "s" })
}

/// A rating and its range, in words. A rating with no estimate reads "at least …", "at most …" or "unknown".
pub(crate) fn rating(rating: Bounds) -> (String, Option<String>) {
    let show = |value| Unit::Rating.show(value, 0);
    match (rating.estimate, rating.low, rating.high) {
        (Some(estimate), Some(low), Some(high)) => {
            (show(estimate), (low < high).then(|| format!("{} to {}", show(low), show(high))))
        }
        (_, Some(low), _) => (format!("at least {}", show(low)), None),
        (_, _, Some(high)) => (format!("at most {}", show(high)), None),
        _ => ("unknown".to_owned(), None),
    }
}

/// Like "4 of 5 fits" or, where there are not several fits, "93% of resamples".
pub(crate) fn agreement(agreement: Agreement) -> String {
    match agreement.share() {
        _ if agreement.is_of_fits => format!("{} of {} fits", agreement.agreeing, agreement.out_of),
        share if share > 0.99 => "over 99% of resamples".to_owned(),
        share => format!("{} of resamples", Unit::Share.show(share, 0)),
    }
}

/// `text` between quotation marks.
pub(crate) fn quoted(text: impl AsRef<str>) -> String {
    format!("“{}”", text.as_ref())
}

/// Like "12,500".
pub(crate) fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// Like "12,500 games", or "1 game".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A count rounded up to two significant digits.
pub(crate) fn roughly(number: u64) -> String {
    count(number.next_multiple_of(10u64.pow(number.max(1).ilog10().saturating_sub(1))))
}

/// Like "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    brink_input::listed(items.into_iter().map(Into::into), "and")
}

/// Like "a, b and 3 others", naming `most` items at most.
pub(crate) fn first_few(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = Vec::from_iter(items);
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(counted(more as u64, "other"));
    }
    listed(items)
}

/// Breaks `text` into lines that fit: at spaces, and within a word only if that fits no line.
pub(crate) fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for mut word in text.split_whitespace() {
        if let Some(line) = lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            line.extend([" ", word]);
            continue;
        }
        while !word.is_empty() {
            let mut ends = word.char_indices().map(|(at, letter)| at + letter.len_utf8());
            let least = ends.next().unwrap_or(word.len());
            let end = ends.take_while(|&end| fits(&word[..end])).last().unwrap_or(least);
            let hyphen = word[..end].rfind(['-', '/', '.']).filter(|_| end < word.len());
            let (line, rest) = word.split_at(hyphen.map_or(end, |at| at + 1));
            lines.push(line.to_owned());
            word = rest;
        }
    }
    lines
}
