//! Two runs side by side: what differs in what was played, and what that does to the results.

mod differences;
mod document;
mod measures;

use std::collections::HashMap;
use std::path::Path;

use brink_dataset::Arm;
use brink_stats::Interval;

pub(crate) use self::document::document;
use crate::findings::{self, Change, Counts, Effect, Findings, Series};

pub(crate) struct RunComparison<'a> {
    /// What each run is called.
    names: [String; 2],
    runs: [&'a Findings<'a>; 2],
    /// For each arm that both runs have and each reported side: the second run's score less the first's.
    arms: Vec<([&'a Counts<'a>; 2], usize, Effect)>,
    series: Vec<Shift<'a>>,
    /// By run, the arms that the other lacks.
    unmatched: [Vec<&'a str>; 2],
}

/// How one side's results differ between the runs, for one variant and seating.
struct Shift<'a> {
    series: [&'a Series<'a>; 2],
    side: usize,
    handicaps: usize,
    is_identical: bool,
    /// On average over the handicaps that both have.
    overall: Effect,
    changes: Vec<Change<'a>>,
    /// How much less of a handicap the first side needs in the second run.
    worth: Option<Interval>,
}

/// Short names for two results folders, which differ and are safe in a file's name.
pub fn names(dirs: [&Path; 2]) -> [String; 2] {
    let name = |dir: &Path| {
        let dir = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        let name = dir.file_name().unwrap_or_default().to_string_lossy();
        let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-")
            .chars()
            .take(48)
            .collect::<String>()
    };
    match dirs.map(name) {
        [one, other] if one.is_empty() || other.is_empty() || one == other => {
            ["first", "second"].map(str::to_owned)
        }
        names => names,
    }
}

impl<'a> RunComparison<'a> {
    pub(crate) fn of(
        names: [String; 2],
        runs: [&'a Findings<'a>; 2],
    ) -> Result<RunComparison<'a>, String> {
        let [first, second] = runs.map(|of| &of.run.game);
        let ids = |game: &'a brink_kernel::Description| {
            Vec::from_iter(game.sides.iter().map(|side| &side.id))
        };
        if first.id != second.id || ids(first) != ids(second) {
            return Err(format!("one is of {} and the other of {}", first.name, second.name));
        }
        if runs[0].contenders() != runs[1].contenders() {
            return Err("a different number of sides can win in each".to_owned());
        }
        // Two runs that each have one seating are compared even if their players differ.
        let is_plain = runs
            .iter()
            .all(|of| of.run.arms.iter().all(|arm| arm.players == of.run.arms[0].players));
        let key = |arm: &'a Arm| {
            (&arm.variant, (!is_plain).then_some(&arm.players), &arm.handicap_side, arm.handicap)
        };
        let [own, other] = runs.map(|of| -> HashMap<_, _> {
            of.arms
                .iter()
                .filter(|counts| counts.record.games() > 0 && counts.arm.probe.is_none())
                .filter(|counts| counts.record.sides() == of.contenders())
                .map(|counts| (key(counts.arm), counts))
                .collect()
        });
        let pair = |counts: &'a Counts<'a>| {
            Some([*own.get(&key(counts.arm))?, *other.get(&key(counts.arm))?])
        };
        let pairs: Vec<_> = runs[0].arms.iter().filter_map(pair).collect();
        if pairs.is_empty() {
            return Err("they have no arm with the same variant, players and handicap".to_owned());
        }
        let (family, sides) = (runs[1].family(pairs.len()), || runs[1].reported_sides());
        let arms = pairs.iter().flat_map(|&[one, other]| {
            sides().filter_map(move |side| {
                Some(([one, other], side, family.effect(&[[other, one]], side)?))
            })
        });

        let matched = runs[0].series.iter().filter_map(|series| {
            let pairs: Vec<_> =
                runs[0].arms_of(series).filter_map(pair).map(|[one, other]| [other, one]).collect();
            let twin = pairs.first()?[0].arm;
            let is_twin = |of: &&Series| {
                (&of.first.variant, &of.first.players) == (&twin.variant, &twin.players)
            };
            Some(([series, runs[1].series.iter().find(is_twin)?], pairs))
        });
        let matched: Vec<_> = matched.collect();
        let series = matched.iter().flat_map(|(series, pairs)| {
            sides().filter_map(|side| shift(runs, *series, pairs, side, matched.len()))
        });
        Ok(RunComparison {
            arms: arms.collect(),
            series: series.collect(),
            unmatched: runs.map(|of| {
                of.arms
                    .iter()
                    .filter(|counts| counts.arm.probe.is_none() && pair(counts).is_none())
                    .map(|counts| counts.arm.arm.as_str())
                    .collect()
            }),
            names,
            runs,
        })
    }

    /// Whether every arm that both have holds the very same games.
    fn is_identical(&self) -> bool {
        self.arms.iter().all(|(arms, ..)| are_identical(arms))
    }
}

fn are_identical([one, other]: &[&Counts; 2]) -> bool {
    (one.digest, one.stored()) == (other.digest, other.stored())
}

fn shift<'a>(
    runs: [&'a Findings<'a>; 2],
    series: [&'a Series<'a>; 2],
    pairs: &[[&Counts; 2]],
    side: usize,
    sets: usize,
) -> Option<Shift<'a>> {
    let ids = |of: &'a Findings| Vec::from_iter(of.metrics.iter().map(|metric| metric.id));
    // A run by an earlier release may lack some.
    let metrics =
        if side == 0 && ids(runs[0]) == ids(runs[1]) { &runs[1].metrics[..] } else { &[] };
    let curve = |run: usize| {
        series[run]
            .fair_handicap()
            .and_then(|_| findings::curve(&runs[run].arms, &series[run].arms))
    };
    Some(Shift {
        series,
        side,
        handicaps: pairs.len(),
        is_identical: pairs.iter().all(are_identical),
        overall: runs[1].family(sets).effect(pairs, side)?,
        changes: findings::changes(metrics, pairs, sets),
        worth: curve(0).zip(curve(1)).and_then(|(first, second)| second.worth_against(&first)),
    })
}
