//! How unequal players fare against each other, in a game of two sides with a seat for each.

use std::collections::HashMap;

use brink_stats::{Interval, Ladder, MatchUp, head_to_head};

use super::Findings;

/// The ratings of one group of players who have met, under one variant.
pub(crate) struct Ratings<'a> {
    pub(crate) variant: &'a str,
    pub(crate) is_baseline: bool,
    /// The policy behind each of the ladder's numbers.
    pub(crate) names: Vec<&'a str>,
    /// Its meetings are indices into the run's arms.
    pub(crate) ladder: Ladder,
}

/// Two players' games against each other in both seatings, under one variant and one handicap.
pub(crate) struct Duel<'a> {
    /// The one that scored more comes first.
    pub(crate) players: [&'a str; 2],
    /// The arm in which each has the first side.
    pub(crate) arms: [usize; 2],
    /// The first one's score, on average over the two.
    pub(crate) score: Interval,
    pub(crate) games: u64,
}

impl Ratings<'_> {
    /// The signed handicap at which the side's worth is given.
    pub(crate) fn side_handicap(&self, findings: &Findings) -> i64 {
        let only = self.ladder.fitted.first().filter(|_| self.ladder.handicap.is_none());
        only.map_or(0, |&(arm, _)| findings.arms[arm].handicap_for(0))
    }
}

pub(super) fn ratings<'a>(findings: &Findings<'a>) -> Vec<Ratings<'a>> {
    let mut all = Vec::new();
    for variant in findings.series.chunk_by(|a, b| a.first.variant == b.first.variant) {
        let (mut names, mut arms, mut meetings) = (Vec::new(), Vec::new(), Vec::new());
        let rated = variant.iter().filter(|series| !findings.seats_unfired_script(series.first));
        for &arm in rated.flat_map(|series| &series.arms) {
            let counts = &findings.arms[arm];
            let Some(players) = findings.seated(counts.arm) else { continue };
            let number = |name| {
                names.iter().position(|&known| known == name).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - 1
                })
            };
            let (players, handicap) = (players.map(number), counts.handicap_for(0));
            meetings.push(MatchUp { players, handicap, record: &counts.record });
            arms.push(arm);
        }
        for mut ladder in Ladder::all(&meetings) {
            ladder.fitted.iter_mut().for_each(|(meeting, _)| *meeting = arms[*meeting]);
            let (is_baseline, variant) = (variant[0].is_baseline, &variant[0].first.variant);
            all.push(Ratings { variant, is_baseline, names: names.clone(), ladder });
        }
    }
    all
}

pub(super) fn duels<'a>(findings: &Findings<'a>) -> Vec<Duel<'a>> {
    let (mut seen, mut duels) = (HashMap::new(), Vec::new());
    for (arm, counts) in findings.arms.iter().enumerate().filter(|(_, of)| of.arm.probe.is_none()) {
        let rivals =
            findings.rivals(counts.arm).filter(|_| !findings.seats_unfired_script(counts.arm));
        let Some([first, second]) = rivals else { continue };
        let key = |players: [&'a str; 2]| (&counts.arm.variant, counts.handicap_for(0), players);
        seen.insert(key([first, second]), arm);
        let Some(&mirror) = seen.get(&key([second, first])) else { continue };
        let duel = |players, arms: [usize; 2]| {
            let [own, other] = arms.map(|arm| &findings.arms[arm].record);
            let (score, games) = (head_to_head(own, other)?, own.games() + other.games());
            Some(Duel { players, arms, score, games })
        };
        let as_listed = duel([second, first], [mirror, arm]);
        let as_listed = as_listed.filter(|duel| duel.score.estimate >= 0.5);
        duels.extend(as_listed.or_else(|| duel([first, second], [arm, mirror])));
    }
    duels
}
