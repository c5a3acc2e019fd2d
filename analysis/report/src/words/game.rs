//! The words that depend on the game: its sides, and the players, rules and handicaps of its arms.

use brink_dataset::Arm;
use brink_kernel::Description;

use super::{Unit, capitalised};
use crate::chart::{Key, side_colour};
use crate::findings::{Comparison, Counts, Findings, Options, Series};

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

    /// Like "novice players", for a series of self-play in a study that has other seatings.
    pub(crate) fn self_players(self, findings: &Findings, series: &Series) -> Option<String> {
        let is_self_play =
            series.first.seats.iter().all(|seat| seat.policy == series.first.players);
        let has_others = findings.baselines().count() > 1;
        (has_others && is_self_play).then(|| self.players(series.first))
    }

    /// What tells a series from the study's others: its variant, its players or both.
    pub(crate) fn series(self, findings: &Findings, series: &Series) -> String {
        let (arm, all) = (series.first, || findings.series.iter().map(|other| other.first));
        if all().all(|other| other.players == arm.players) {
            arm.variant.clone()
        } else if all().all(|other| other.variant == arm.variant) {
            arm.players.clone()
        } else {
            format!("{}/{}", arm.variant, arm.players)
        }
    }

    /// The players or the rules, if all of a study's series share them.
    pub(crate) fn shared_setting(self, findings: &Findings, arm: &Arm) -> String {
        if findings.series.iter().all(|other| other.first.players == arm.players) {
            self.players(arm)
        } else if findings.series.iter().all(|other| other.first.variant == arm.variant) {
            format!("{} rules · the same player on both sides", arm.variant)
        } else {
            "the same player on both sides".to_owned()
        }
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
            let cure =
                if series.has_failures { "Mend the games that failed, play" } else { "Play" };
            format!(
                "It is not yet sure that the score passes 50% among the handicaps tried. \
                 {cure} more games, or add arms from {to_try} onward."
            )
        })
    }
}
