//! How unequal players fare against each other, in a game of two sides with a seat for each.

use std::collections::HashMap;

use brink_dataset::Arm;
use brink_stats::{Interval, Ladder, MatchUp, head_to_head};

use super::{Counts, Findings};

/// The ratings of one group of players who have met, under one variant.
pub(crate) struct Ratings<'a> {
    /// The variant's first arm.
    pub(crate) first: &'a Arm,
    pub(crate) is_baseline: bool,
    /// The policy's name for each player number in `ladder`.
    pub(crate) names: Vec<&'a str>,
    /// The arm for each match-up index in `ladder`.
    arms: Vec<&'a Counts<'a>>,
    pub(crate) ladder: Ladder,
}

/// Two players' games against each other in both seatings, under one variant and one handicap.
pub(crate) struct Duel<'a> {
    /// The two policies, the higher scorer first.
    pub(crate) players: [&'a str; 2],
    /// For each of `players`, the arm in which it has the first side.
    pub(crate) arms: [&'a Counts<'a>; 2],
    /// The first player's score, averaged over the two arms.
    pub(crate) score: Interval,
    pub(crate) games: u64,
}

impl<'a> Ratings<'a> {
    /// Each arm that was fitted, with the score that the fit gives its first side.
    pub(crate) fn match_ups(&self) -> impl Iterator<Item = (&'a Counts<'a>, f64)> {
        self.ladder.fitted.iter().map(|&(index, fitted)| (self.arms[index], fitted))
    }

    /// The signed handicap at which `ladder.side`, the first side's advantage, applies: the only one played, or else 0.
    pub(crate) fn side_handicap(&self) -> i64 {
        let only = self.match_ups().next().filter(|_| self.ladder.handicap.is_none());
        only.map_or(0, |(arm, _)| arm.handicap_for(0))
    }
}

pub(super) fn ratings<'a>(findings: &Findings<'a>) -> Vec<Ratings<'a>> {
    let mut all = Vec::new();
    for seatings in findings.variants() {
        let (mut names, mut arms, mut meetings) = (Vec::new(), Vec::new(), Vec::new());
        let rated = seatings.iter().filter(|series| !findings.seats_unfired_script(series.first));
        for &counts in rated.flat_map(|series| &series.arms) {
            let Some(players) = findings.seated(counts.arm) else { continue };
            let number = |name| {
                names.iter().position(|&known| known == name).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - 1
                })
            };
            let (players, handicap) = (players.map(number), counts.handicap_for(0));
            meetings.push(MatchUp { players, handicap, record: &counts.record });
            arms.push(counts);
        }
        let (is_baseline, first) = (seatings[0].is_baseline, seatings[0].first);
        for ladder in Ladder::all(&meetings) {
            let (names, arms) = (names.clone(), arms.clone());
            all.push(Ratings { first, is_baseline, names, arms, ladder });
        }
    }
    all
}

pub(super) fn duels<'a>(findings: &Findings<'a>) -> Vec<Duel<'a>> {
    let (mut seen, mut duels) = (HashMap::new(), Vec::new());
    let rated = |of: &&Counts| of.arm.probe.is_none() && !findings.seats_unfired_script(of.arm);
    for counts in findings.arms.iter().filter(rated) {
        let Some([first, second]) = findings.rivals(counts.arm) else { continue };
        let key = |players: [&'a str; 2]| (&counts.arm.variant, counts.handicap_for(0), players);
        seen.insert(key([first, second]), counts);
        let Some(&mirror) = seen.get(&key([second, first])) else { continue };
        let duel = |players, arms: [&'a Counts<'a>; 2]| {
            let [own, other] = arms.map(|arm| &arm.record);
            let (score, games) = (head_to_head(own, other)?, own.games() + other.games());
            Some(Duel { players, arms, score, games })
        };
        let as_listed = duel([second, first], [mirror, counts]);
        let as_listed = as_listed.filter(|duel| duel.score.estimate >= 0.5);
        duels.extend(as_listed.or_else(|| duel([first, second], [counts, mirror])));
    }
    duels
}
