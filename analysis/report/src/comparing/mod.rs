//! Two runs side by side: what differs in what was played, and what that does to the results.

mod differences;
mod document;
mod measures;

use std::collections::HashMap;
use std::path::Path;

use brink_dataset::Arm;
use brink_stats::Interval;

pub(crate) use self::document::document;
use crate::findings::{self, Change, Counts, Effect, Findings, Pair, Series};

pub(crate) struct RunComparison<'a> {
    /// What each run is called.
    names: [String; 2],
    runs: [&'a Findings<'a>; 2],
    /// Each arm of the second run set against the first run's, with the effect on each reported side.
    arms: Vec<(Pair<'a>, usize, Effect)>,
    shifts: Vec<Shift<'a>>,
    /// For each run, the names of its arms that the other run lacks.
    unmatched: [Vec<String>; 2],
}

/// How one side's results differ between the runs, for one variant and seating.
struct Shift<'a> {
    series: [&'a Series<'a>; 2],
    side: usize,
    is_identical: bool,
    /// The change in score, averaged over the handicaps that both runs have.
    overall: Effect,
    changes: Vec<Change<'a>>,
    /// How much less of a handicap the first side needs in the second run.
    worth: Option<Interval>,
}

/// Short names for two results folders, which differ and are safe in a file's name.
pub fn names(dirs: [&Path; 2]) -> [String; 2] {
    let names = dirs.map(|dir| -> String {
        let dir = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        let name = dir.file_name().unwrap_or_default().to_string_lossy();
        let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").chars().take(48).collect()
    });
    let is_unclear = names.contains(&String::new()) || names[0] == names[1];
    if is_unclear { ["first", "second"].map(str::to_owned) } else { names }
}

impl<'a> RunComparison<'a> {
    pub(crate) fn of(names: [String; 2], runs: [&'a Findings<'a>; 2]) -> Result<Self, String> {
        let games @ [first, second] = runs.map(|of| &of.run.game);
        let sides = games.map(|game| Vec::from_iter(game.sides.iter().map(|side| &side.id)));
        if first.id != second.id || sides[0] != sides[1] {
            return Err(format!("one is of {} and the other of {}", first.name, second.name));
        }
        if runs[0].contenders() != runs[1].contenders() {
            return Err("a different number of sides can win in each".to_owned());
        }
        // Two runs that each have one seating are compared even if their players differ.
        let has_seatings = runs
            .iter()
            .any(|of| of.run.arms.iter().any(|arm| arm.players != of.run.arms[0].players));
        let key = |arm: &'a Arm| {
            (&arm.variant, has_seatings.then_some(&arm.players), &arm.handicap_side, arm.handicap)
        };
        let [before, after] = runs.map(|of| -> HashMap<_, _> {
            let arms = of.arms.iter().filter(|counts| counts.record.sides() == of.contenders());
            arms.filter(|counts| counts.has_own_games()).map(|of| (key(of.arm), of)).collect()
        });
        let pair =
            |of: &'a Counts<'a>| Some([*after.get(&key(of.arm))?, *before.get(&key(of.arm))?]);
        let pairs: Vec<_> = runs[0].arms.iter().filter_map(pair).collect();
        if pairs.is_empty() {
            return Err("they have no arm with the same variant, players and handicap".to_owned());
        }
        let family = runs[1].family(pairs.len()).pooling(pairs.iter().map(|&pair| vec![pair]), 0);
        let sides = || runs[1].reported_sides();
        let arms = pairs.iter().flat_map(|&pair| {
            sides().filter_map(move |side| Some((pair, side, family.effect(&[pair], side)?)))
        });

        let matched = runs[0].series.iter().filter_map(|series| {
            let pairs: Vec<_> = series.arms.iter().copied().filter_map(pair).collect();
            let [twin, _] = pairs.first()?;
            let has_twin = |of: &&Series| of.arms.iter().any(|arm| arm.index == twin.index);
            Some(([series, runs[1].series.iter().find(has_twin)?], pairs))
        });
        let (matched, sets): (Vec<_>, Vec<_>) = matched.unzip();
        let shifts = shifts(runs, &matched, &sets);
        let unmatched = runs.map(|of| {
            let alone = of.arms.iter().filter(|of| of.arm.probe.is_none() && pair(of).is_none());
            alone.map(|counts| counts.name().to_owned()).collect()
        });
        Ok(RunComparison { arms: arms.collect(), shifts, unmatched, names, runs })
    }

    /// Whether the two runs played exactly the same games in every arm that they share.
    fn is_identical(&self) -> bool {
        self.arms.iter().all(|(pair, ..)| are_identical(pair))
    }
}

fn are_identical([one, other]: &Pair) -> bool {
    (one.digest, one.stored()) == (other.digest, other.stored())
}

/// The shifts of each of the `matched` series, whose arms are paired in `sets`.
fn shifts<'a>(
    runs: [&'a Findings<'a>; 2],
    matched: &[[&'a Series<'a>; 2]],
    sets: &[Vec<Pair>],
) -> Vec<Shift<'a>> {
    // A run by an earlier release may lack some metrics.
    let ids = runs.map(|of| Vec::from_iter(of.metrics.iter().map(|metric| metric.id)));
    let changes = findings::changes(if ids[0] == ids[1] { runs[1].metrics } else { &[] }, sets);
    let family = runs[1].family(sets.len()).pooling(sets.iter().cloned(), 0);
    let mut shifts = Vec::new();
    for ((&series, pairs), changes) in matched.iter().zip(sets).zip(changes) {
        let [before, after] = series.map(|of| of.fair_handicap().and_then(|_| of.curve()));
        let worth = (before.zip(after))
            .filter(|_| series[0].first.handicap_unit == series[1].first.handicap_unit)
            .and_then(|(before, after)| after.worth_against(&before));
        let is_identical = pairs.iter().all(are_identical);
        shifts.extend(runs[1].reported_sides().filter_map(|side| {
            let changes = if side == 0 { changes.clone() } else { Vec::new() };
            let overall = family.effect(pairs, side)?;
            Some(Shift { series, side, is_identical, overall, changes, worth })
        }));
    }
    shifts
}
