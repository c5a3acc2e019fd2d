//! The words that depend on the game: its sides, and the players, rules and handicaps of its arms.

use brink_dataset::Arm;
use brink_kernel::Description;
use plotters::style::RGBColor;

use super::{Unit, capitalised, rules};
use crate::chart::{INK, LegendEntry};
use crate::findings::{Comparison, Counts, Findings, Options, Series};

/// Puts sides, players, rules and handicaps into words, using the names in a game's description.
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

    pub(crate) fn side_index(self, id: &str) -> Option<usize> {
        self.0.sides.iter().position(|side| side.id == id)
    }

    /// The name of the side with this id.
    pub(crate) fn side_by_id(self, id: &'a str) -> &'a str {
        self.side_index(id).map_or(id, |side| self.side(side))
    }

    /// As [`the`](Self::the), from a side's id.
    pub(crate) fn the_by_id(self, id: &str) -> String {
        self.side_index(id).map_or_else(|| id.to_owned(), |side| self.the(side))
    }

    /// The name of the period with this id.
    pub(crate) fn period(self, id: &'a str) -> &'a str {
        let mut periods = self.0.tallies.iter().flat_map(|counts| &counts.periods);
        periods.find(|period| period.id == id).map_or(id, |period| &period.name)
    }

    /// Like "counting final scoring as a turn", if the human figures count one of the endings as an extra turn.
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

    /// What the handicap of an arm is counted in.
    pub(crate) fn unit(self, arm: &'a Arm) -> &'a str {
        arm.handicap_unit.as_ref().unwrap_or(&self.0.handicap_unit)
    }

    /// Like "US +2", "US +2 VP" where that is not the usual unit, or "no handicap".
    pub(crate) fn handicap(self, counts: &Counts) -> String {
        let unit = counts.arm.handicap_unit.as_ref().map_or(String::new(), |of| format!(" {of}"));
        match counts.handicap_side {
            Some(side) => format!("{} +{}{unit}", self.side(side), counts.arm.handicap),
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

    pub(crate) fn colour(self, side: usize) -> RGBColor {
        let hex = self.0.sides[side].colour.strip_prefix('#');
        let rgb = hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes);
        rgb.map_or(INK, |[_, red, green, blue]| RGBColor(red, green, blue))
    }

    /// Each side's name and colour.
    pub(crate) fn legend(self) -> Vec<LegendEntry> {
        let sides = self.0.sides.iter().enumerate();
        sides.map(|(index, side)| (side.name.clone(), self.colour(index))).collect()
    }

    /// Like "standard players", or "expert as US, standard as USSR".
    pub(crate) fn players(self, arm: &Arm) -> String {
        if arm.seats.iter().all(|seat| seat.policy == arm.players) {
            return format!("{} players", arm.players);
        }
        let seats = arm.seats.iter();
        let seats = seats.map(|seat| format!("{} as {}", seat.policy, self.side_by_id(&seat.seat)));
        seats.collect::<Vec<_>>().join(", ")
    }

    /// The players, the rules and the handicap of one arm.
    pub(crate) fn setting(self, counts: &Counts) -> String {
        format!("{} · {}", self.series_setting(counts.arm), self.handicap(counts))
    }

    /// The players and the rules of one arm.
    pub(crate) fn series_setting(self, arm: &Arm) -> String {
        format!("{} · {}", self.players(arm), rules(arm))
    }

    /// Like "novice players", for a series of self-play in a study that has other seatings.
    pub(crate) fn self_players(self, findings: &Findings, series: &Series) -> Option<String> {
        let arm = series.first;
        let is_self_play = arm.seats.iter().all(|seat| seat.policy == arm.players);
        (is_self_play && findings.baselines().count() > 1).then(|| self.players(arm))
    }

    /// The label that distinguishes a series from the study's others: its variant, its players or both.
    pub(crate) fn series(self, findings: &Findings, series: &Series) -> String {
        let (arm, all) = (series.first, || findings.series.iter().map(|other| other.first));
        if all().all(|other| other.players == arm.players) {
            arm.label().to_owned()
        } else if all().all(|other| other.variant == arm.variant) {
            arm.players.clone()
        } else {
            format!("{}/{}", arm.label(), arm.players)
        }
    }

    /// The players or the rules, if all of a study's series share them.
    pub(crate) fn shared_setting(self, findings: &Findings, arm: &Arm) -> String {
        if findings.series.iter().all(|other| other.first.players == arm.players) {
            self.players(arm)
        } else if findings.series.iter().all(|other| other.first.variant == arm.variant) {
            format!("{} · the same player on both sides", rules(arm))
        } else {
            "the same player on both sides".to_owned()
        }
    }

    /// The opponent, the rules and the handicap that all the ways to play a side share.
    pub(crate) fn against(self, options: &Options) -> String {
        let (counts, other) = (options.ranked[0].arm, self.side(1 - options.side));
        let (rules, handicap) = (rules(counts.arm), self.handicap(counts));
        format!("against {} as {other} · {rules} · {handicap}", options.opponent)
    }

    /// A suffix for a variant's name, like " with US +1 in place of US +2", if it shares no handicap with the baseline.
    /// The change of handicap is then part of the effect measured.
    pub(crate) fn own_handicap(self, comparison: &Comparison) -> String {
        match comparison.arms[..] {
            _ if comparison.shared_handicaps > 0 => String::new(),
            [([arm, against], _)] => {
                format!(" with {} in place of {}", self.handicap(arm), self.handicap(against))
            }
            _ => " with its own handicaps".to_owned(),
        }
    }

    /// Advice on which arms to add, if the fair handicap lies between two handicaps tried that are far apart.
    pub(crate) fn gap(self, series: &Series) -> Option<String> {
        let [below, above] = series.gap?.map(|at| self.signed(at));
        let near = self.signed(series.fair_handicap()?.estimate.round() as i64);
        Some(format!(
            "Nothing was tried between {below} and {above}, and the interval leaves out the error of the straight \
             line between them. Add arms around {near}."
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
            let has_failures = series.arms.iter().any(|arm| arm.record.failed() > 0);
            let cure = if has_failures { "Mend the games that failed, play" } else { "Play" };
            format!(
                "It is not yet sure that the score passes 50% among the handicaps tried. \
                 {cure} more games, or add arms from {to_try} onward."
            )
        })
    }
}
