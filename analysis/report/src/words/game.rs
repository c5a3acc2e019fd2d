//! The words that depend on the game: its sides, and the players, rules and handicaps of its arms.

use std::ops::Range;

use brink_dataset::Arm;
use brink_kernel::{Description, Probe};
use plotters::style::RGBColor;

use super::{capitalised, first_few, label, listed, percent};
use crate::chart::{INK, LegendEntry};
use crate::findings::{Comparison, Counts, Findings, Options, Series, departures};

/// Puts sides, players, rules and handicaps into words, using the names in a game's description.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>(pub(crate) &'a Description);

impl<'a> Words<'a> {
    pub(crate) fn side(self, side: usize) -> &'a str {
        &self.0.sides[side].name
    }

    /// Like "the US", or "Democracy".
    pub(crate) fn the(self, side: usize) -> String {
        self.0.sides[side].in_a_sentence()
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
    pub(crate) fn how_often_wins(self) -> String {
        match self.0.sides.len() {
            2 => format!("How often {} wins", self.the(0)),
            _ => "How often each side wins".to_owned(),
        }
    }

    /// What the handicap of an arm is counted in.
    pub(crate) fn unit(self, arm: &'a Arm) -> &'a str {
        arm.handicap_unit.as_ref().unwrap_or(&self.0.handicap_unit)
    }

    /// Like "US +2", "US +2 VP" where that is not the usual unit, or "no handicap".
    pub(crate) fn handicap(self, counts: &Counts) -> String {
        self.signed_in(counts.arm, counts.handicap_side, counts.arm.handicap.into())
    }

    /// As [`handicap`](Self::handicap), in the unit of `arm`, from a number that is positive for the first of two sides.
    pub(crate) fn signed(self, arm: &Arm, handicap: i64) -> String {
        let side = (handicap != 0).then_some(usize::from(handicap < 0));
        self.signed_in(arm, side, handicap.unsigned_abs())
    }

    /// As [`signed`](Self::signed), in the game's usual unit.
    pub(crate) fn usual_handicap(self, handicap: i64) -> String {
        match handicap {
            0 => "no handicap".to_owned(),
            _ => format!("{} +{}", self.side(usize::from(handicap < 0)), handicap.abs()),
        }
    }

    /// Like "the US wins 48%", for each of `sides`.
    pub(crate) fn wins(self, counts: &Counts, sides: Range<usize>) -> String {
        let wins = |side| format!("{} wins {}", self.the(side), percent(counts.score(side)));
        listed(sides.map(wins))
    }

    fn signed_in(self, arm: &Arm, side: Option<usize>, amount: u64) -> String {
        let unit = arm.handicap_unit.as_ref().map_or(String::new(), |of| format!(" {of}"));
        side.map_or("no handicap".to_owned(), |side| format!("{} +{amount}{unit}", self.side(side)))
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

    /// What to write at the low end of an axis and at its high end, where a high value is for the first of two sides.
    pub(crate) fn ends(self, phrase: impl Fn(&str) -> String) -> Option<[LegendEntry; 2]> {
        (self.0.sides.len() == 2)
            .then(|| [1, 0].map(|side| (phrase(&self.the(side)), self.colour(side))))
    }

    /// Like "standard", or "expert as US, standard as USSR".
    pub(crate) fn seating(self, arm: &Arm) -> String {
        if arm.is_self_play() {
            return arm.players.clone();
        }
        let seats = arm.seats.iter();
        let seats = seats.map(|seat| format!("{} as {}", seat.policy, self.side_by_id(&seat.seat)));
        seats.collect::<Vec<_>>().join(", ")
    }

    /// Like "“standard” bots", or "bots: expert as US, standard as USSR".
    pub(crate) fn players(self, arm: &Arm) -> String {
        if arm.is_self_play() {
            format!("“{}” bots", arm.players)
        } else {
            format!("bots: {}", self.seating(arm))
        }
    }

    /// The variant of an arm or, for a probe, what it changes.
    pub(crate) fn rules(self, arm: &Arm) -> String {
        match &arm.probe {
            None => label(arm),
            Some(Probe::Reseeded(luck)) => format!("With new {}", luck.id()),
            Some(Probe::Blank(card)) => format!("{} with no event", card.name),
            Some(Probe::Dealt(card, side)) => {
                format!("{} dealt to {}", card.name, self.the_by_id(side))
            }
        }
    }

    /// The players, the rules and the handicap of one arm.
    pub(crate) fn setting(self, counts: &Counts) -> String {
        format!("{} · {}", self.series_setting(counts.arm), self.handicap(counts))
    }

    /// The opening of a sentence on the baseline, like "With US +2 and the published rules".
    pub(crate) fn under(self, counts: &Counts) -> String {
        format!("With {} and the {}", self.handicap(counts), label(counts.arm).to_lowercase())
    }

    /// The players and the rules of one arm.
    pub(crate) fn series_setting(self, arm: &Arm) -> String {
        format!("{} · {}", label(arm), self.players(arm))
    }

    /// The label that distinguishes a series from the study's others: its variant, its players or both.
    pub(crate) fn series(self, findings: &Findings, series: &Series) -> String {
        let (arm, all) = (series.first, || findings.series.iter().map(|other| other.first));
        if all().all(|other| other.players == arm.players) {
            label(arm)
        } else if all().all(|other| other.variant == arm.variant) {
            self.seating(arm)
        } else {
            format!("{}, {}", label(arm), self.seating(arm))
        }
    }

    /// The players or the rules, if all of a study's series share them.
    pub(crate) fn shared_setting(self, findings: &Findings, arm: &Arm) -> String {
        if findings.series.iter().all(|other| other.first.players == arm.players) {
            self.players(arm)
        } else if findings.series.iter().all(|other| other.first.variant == arm.variant) {
            format!("{} · bots", label(arm))
        } else {
            "bots".to_owned()
        }
    }

    /// The opponent, the rules and the handicap that all the ways to play a side share.
    pub(crate) fn against(self, options: &Options) -> String {
        let (counts, other) = (options.ranked[0].arm, self.the(1 - options.side));
        let (rules, handicap) = (label(counts.arm), self.handicap(counts));
        format!("{rules} · {handicap} · against the bot “{}” as {other}", options.opponent)
    }

    /// What a variant changes in the baseline's rules or, for the baseline, in the published ones.
    pub(crate) fn changes(self, findings: &Findings, arm: &Arm) -> Vec<String> {
        let baseline = &findings.run.arms[0];
        let usual = if arm.variant == baseline.variant { "" } else { &baseline.rules };
        arm.changes.clone().unwrap_or_else(|| super::shortened(&departures(&arm.rules, usual)))
    }

    /// The baseline's rules, with its handicap if it has only one. Like "the Deluxe rules, and 2 extra influence for the US".
    pub(crate) fn rules_played(self, findings: &Findings) -> String {
        let mut rules = match self.changes(findings, &findings.run.arms[0]) {
            changes if changes.is_empty() => {
                self.0.published_rules.clone().unwrap_or("the published rules".to_owned())
            }
            changes => format!("the published rules, but with {}", first_few(changes, 3)),
        };
        if let Some([only]) = findings.main_series().map(|series| &series.arms[..]) {
            let (amount, unit) = (only.arm.handicap, self.unit(only.arm));
            rules += &only.handicap_side.map_or(", and no handicap".to_owned(), |side| {
                format!(", and {amount} extra {unit} for {}", self.the(side))
            });
        }
        rules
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
        let [below, above] = series.gap?.map(|at| self.signed(series.first, at));
        let near = self.signed(series.first, series.fair_handicap()?.estimate.round() as i64);
        Some(format!(
            "Nothing was tried between {below} and {above}, so add handicaps around {near}."
        ))
    }

    /// Why a series of a two-sided game has no fair handicap, and what would give it one.
    pub(crate) fn no_fair_handicap(self, series: &Series) -> Option<String> {
        if series.is_invented {
            return Some(
                "The components are invented, so no handicap follows from these games.".to_owned(),
            );
        }
        let Some(fair) = series.fair else {
            return Some("Only one handicap was tried, so add one on each side of it.".to_owned());
        };
        let missed = fair.err()?;
        let to_try = [missed.try_below, missed.try_above].into_iter().flatten();
        let to_try = listed(to_try.map(|handicap| self.signed(series.first, handicap)));
        Some(if missed.is_outside {
            let leader = capitalised(&self.the(usize::from(missed.try_above.is_some())));
            format!("{leader} is ahead at every one, so add handicaps from {to_try} onward.")
        } else {
            let has_failures = series.arms.iter().any(|arm| arm.record.failed() > 0);
            let cure = if has_failures { "Mend the games that failed, play" } else { "Play" };
            format!("{cure} more games, or add handicaps from {to_try} onward.")
        })
    }
}
