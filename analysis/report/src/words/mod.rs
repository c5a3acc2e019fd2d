//! How numbers, handicaps and players are put into words, the same everywhere in a report.

mod bidding;

use brink_dataset::Arm;
use brink_kernel::{Description, Luck};
use brink_stats::{Bounds, Interval, Verdict};

pub(crate) use self::bidding::{FIELD_IS_BEYOND, format};
use crate::chart::{Key, side_colour};
use crate::findings::{Aspect, Change, Comparison, Counts, Findings, Kind, Options, Series};

/// What a number measures.
#[derive(Clone, Copy)]
pub(crate) enum Unit<'a> {
    /// A share of games, as a percentage.
    Share,
    /// A change in score, in signed percentage points.
    Change,
    /// A loss of score, in percentage points.
    Points,
    /// A handicap that is positive for the first side.
    Handicap(Words<'a>),
    /// A signed amount of the handicap's unit.
    Worth,
    /// Rating points.
    Rating,
    /// Anything else.
    Plain,
}

impl Unit<'_> {
    pub(crate) fn of_change(change: &Change) -> Unit<'static> {
        if change.aspect.is_share() { Unit::Change } else { Unit::Worth }
    }

    pub(crate) fn show(self, value: f64, decimals: usize) -> String {
        let size = format!("{:.decimals$}", (value * self.scale()).abs());
        let is_zero = size.bytes().all(|digit| matches!(digit, b'0' | b'.'));
        let sign = match self {
            _ if is_zero => "",
            _ if value < 0.0 => "−",
            Unit::Change | Unit::Worth => "+",
            _ => "",
        };
        match self {
            Unit::Share => format!("{sign}{size}%"),
            Unit::Handicap(words) if !is_zero => {
                format!("{} +{size}", words.side(usize::from(value < 0.0)))
            }
            _ => format!("{sign}{size}"),
        }
    }

    pub(crate) fn scale(self) -> f64 {
        if matches!(self, Unit::Share | Unit::Change | Unit::Points) { 100.0 } else { 1.0 }
    }

    /// An interval's estimate and its range, in as many decimals as its width calls for.
    pub(crate) fn parts(self, interval: Interval) -> (String, String) {
        let Interval { estimate, low, high } = interval;
        // A bid is the fair handicap rounded down, so 1.96 must not read as 2.0.
        let rounds_to_whole = matches!(self, Unit::Handicap(_)) && estimate.abs().fract() >= 0.95;
        let decimals = if (high - low) * self.scale() < 0.25 || rounds_to_whole { 2 } else { 1 };
        let show = |value| self.show(value, decimals);
        (show(estimate), format!("{} to {}", show(low), show(high)))
    }

    /// Like "51.2% (50.2% to 52.1%)".
    pub(crate) fn with_range(self, interval: Interval) -> String {
        let (estimate, range) = self.parts(interval);
        let noun = if matches!(self, Unit::Change | Unit::Points) { " points" } else { "" };
        format!("{estimate}{noun} ({range})")
    }
}

/// The words that depend on the game.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>(pub(crate) &'a Description);

impl<'a> Words<'a> {
    pub(crate) fn side(self, side: usize) -> &'a str {
        &self.0.sides[side].name
    }

    /// A side's name within a sentence, where initials take an article: "the US", but "Democracy".
    pub(crate) fn the(self, side: usize) -> String {
        let name = self.side(side);
        if name.contains(char::is_lowercase) { name.to_owned() } else { format!("the {name}") }
    }

    /// The name of the side with this id.
    pub(crate) fn side_id(self, id: &'a str) -> &'a str {
        self.0.sides.iter().find(|side| side.id == id).map_or(id, |side| &side.name)
    }

    /// As [`the`](Self::the), from a side's id.
    pub(crate) fn the_id(self, id: &str) -> String {
        let side = self.0.sides.iter().position(|side| side.id == id);
        side.map_or_else(|| id.to_owned(), |side| self.the(side))
    }

    /// The name of the period with this id.
    pub(crate) fn period(self, id: &'a str) -> &'a str {
        let mut periods = self.0.tallies.iter().flat_map(|counts| &counts.periods);
        periods.find(|period| period.id == id).map_or(id, |period| &period.name)
    }

    /// Like "counting final scoring as a turn", where people's figures do.
    pub(crate) fn extra_turn(self) -> Option<String> {
        let id = self.0.reference.as_ref()?.outcomes.extra_turn.as_ref()?;
        let ending = self.0.endings.iter().find(|ending| ending.id == *id)?;
        Some(format!("counting {} as a turn", ending.name.to_lowercase()))
    }

    /// Whose score a chart shows: of two sides, the first's is enough.
    pub(crate) fn score(self) -> String {
        match self.0.sides.len() {
            2 => format!("the {} score", self.side(0)),
            _ => "each side's score".to_owned(),
        }
    }

    /// Like "US +2", or "no handicap".
    pub(crate) fn handicap(self, counts: &Counts) -> String {
        match counts.handicap_side {
            Some(side) => format!("{} +{}", self.side(side), counts.arm.handicap),
            None => self.signed(0),
        }
    }

    /// As [`handicap`](Self::handicap), from a number that is positive for the first of two sides.
    pub(crate) fn signed(self, handicap: i64) -> String {
        match handicap {
            0 => "no handicap".to_owned(),
            _ => Unit::Handicap(self).show(handicap as f64, 0),
        }
    }

    /// A side's name and colour.
    pub(crate) fn key(self, side: usize) -> Key {
        (self.side(side).to_owned(), side_colour(&self.0.sides[side]))
    }

    pub(crate) fn keys(self) -> Vec<Key> {
        (0..self.0.sides.len()).map(|side| self.key(side)).collect()
    }

    /// Like "standard players", or "expert as US, standard as USSR".
    pub(crate) fn players(self, arm: &Arm) -> String {
        if arm.seats.iter().all(|seat| seat.policy == arm.players) {
            return format!("{} players", arm.players);
        }
        let seats = arm.seats.iter();
        let seats = seats.map(|seat| format!("{} as {}", seat.policy, self.side_id(&seat.seat)));
        seats.collect::<Vec<_>>().join(", ")
    }

    /// The players, the rules and the handicap of one arm.
    pub(crate) fn setting(self, counts: &Counts) -> String {
        format!("{} · {}", self.series_setting(counts.arm), self.handicap(counts))
    }

    /// The players and the rules of one arm.
    pub(crate) fn series_setting(self, arm: &Arm) -> String {
        format!("{} · {} rules", self.players(arm), arm.variant)
    }

    /// The opponent, the rules and the handicap that some options share.
    pub(crate) fn against(self, findings: &Findings, options: &Options) -> String {
        let (counts, other) = (&findings.arms[options.ranked[0].arm], self.side(1 - options.side));
        format!(
            "against {} as {other} · {} rules · {}",
            options.opponent,
            counts.arm.variant,
            self.handicap(counts)
        )
    }

    /// What follows the name of a variant that shares no handicap with the baseline, since that is then part of it.
    pub(crate) fn own_handicap(self, findings: &Findings, comparison: &Comparison) -> String {
        match comparison.arms[..] {
            _ if comparison.shared_handicaps > 0 => String::new(),
            [((arm, against), _)] => format!(
                " with {} in place of {}",
                self.handicap(&findings.arms[arm]),
                self.handicap(&findings.arms[against])
            ),
            _ => " with its own handicaps".to_owned(),
        }
    }

    /// What to add to a series whose fair handicap lies between two that are far apart.
    pub(crate) fn gap(self, series: &Series) -> Option<String> {
        let ([below, above], near) = (
            series.gap?.map(|at| self.signed(at)),
            series.fair_handicap()?.estimate.round() as i64,
        );
        Some(format!(
            "Nothing was tried between {below} and {above}, and the interval leaves out the error of the straight line between them. Add arms around {}.",
            self.signed(near)
        ))
    }

    /// Why a series of a two-sided game has no fair handicap, and what would give it one.
    pub(crate) fn no_fair_handicap(self, series: &Series) -> Option<String> {
        let Some(fair) = series.fair else {
            return Some("Only one handicap was tried. Add one on each side of it.".to_owned());
        };
        let missed = fair.err()?;
        let to_try = [missed.try_below, missed.try_above].into_iter().flatten();
        let to_try: Vec<_> = to_try.map(|handicap| self.signed(handicap)).collect();
        let to_try = to_try.join(" and ");
        Some(if missed.is_outside {
            let leader = capitalised(&self.the(usize::from(missed.try_above.is_some())));
            format!("{leader} is ahead at every handicap tried. Add arms from {to_try} onward.")
        } else {
            format!(
                "It is not yet sure that the score passes 50% among the handicaps tried. \
                 Play more games, or add arms from {to_try} onward."
            )
        })
    }
}

pub(crate) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Helps => "helps",
        Verdict::Hurts => "hurts",
        Verdict::NoEffect => "no effect",
        Verdict::TooFewGames => "too few games",
    }
}

/// An aspect of games, within a sentence.
pub(crate) fn aspect(aspect: Aspect) -> String {
    match aspect.kind {
        Kind::Ending(_) => format!("the ending “{}”", aspect.name),
        Kind::Length => "the last turn".to_owned(),
        Kind::Trait(..) => aspect.name.to_lowercase(),
    }
}

/// The first few of some settings, each of which is a line of TOML, if there are any.
pub(crate) fn settings(lines: &[String]) -> Option<String> {
    const LONGEST: usize = 60;
    const MOST_NAMED: usize = 3;
    let mut brief: Vec<String> = Vec::new();
    for line in lines {
        let key = line.split(" = ").next().unwrap_or_default();
        // Many keys of one thing, such as a new card, are told as that thing.
        let thing = key.splitn(3, '.').take(2).collect::<Vec<_>>().join(".");
        let is_many =
            lines.iter().filter(|other| other.starts_with(&format!("{thing}."))).count() > 2;
        let told = if is_many {
            &thing
        } else if line.len() > LONGEST {
            key
        } else {
            line
        };
        if !brief.iter().any(|earlier| earlier == told) {
            brief.push(told.to_owned());
        }
    }
    let more = brief.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
    (!brief.is_empty()).then(|| listed(brief.into_iter().take(MOST_NAMED).chain(more)))
}

/// What stays the same when one part of the luck is drawn afresh.
pub(crate) fn kept(reseeded: Luck) -> &'static str {
    match reseeded {
        Luck::Cards => "all but the cards",
        Luck::Dice => "all but the dice",
        Luck::Choices => "the cards and the dice",
    }
}

/// A share that a study gives, like "2 points" or "0.5 points".
pub(crate) fn points(share: f64) -> String {
    let points = (share * 1e6).round() / 1e4;
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

/// `text` as one word of a command that a reader may paste into a shell.
pub fn shell_word(text: &str) -> String {
    if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-./_".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// A rating and its range, or what is known of one that has none.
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

/// A share of resamples, which never amounts to certainty.
pub(crate) fn confidence(share: f64) -> String {
    if share > 0.99 { "over 99%".to_owned() } else { Unit::Share.show(share, 0) }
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

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Like "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks `text` at spaces into lines that fit. A word that fits no line gets one to itself.
pub(crate) fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
