//! How two runs were set up differently: their engines, seeds, games, arms, rules and players.

use std::collections::BTreeSet;

use super::RunComparison;
use crate::findings::{Findings, departures};
use crate::words::{count, first_few};

/// The most arms or settings that one cell names.
const MOST_NAMED: usize = 6;

/// The name of a setting that differs, and its value in each run.
pub(super) type Difference = (String, [String; 2]);

pub(super) fn all(comparison: &RunComparison) -> Vec<Difference> {
    let of_runs = |subject: &str, value: &dyn Fn(&Findings) -> String| {
        (subject.to_owned(), comparison.runs.map(value))
    };
    let mut all = vec![
        of_runs("Engine's signature", &|of| of.run.engine.signature.clone()),
        of_runs("Seed", &|of| of.run.study.seed.to_string()),
        of_runs("Games", &|of| count(of.games())),
        ("Arms not in the other".to_owned(), comparison.unmatched.clone().map(some)),
    ];
    let (mut variants, mut seatings) = (BTreeSet::new(), BTreeSet::new());
    for ([after, before], ..) in &comparison.arms {
        let arms @ [one, other] = [before.arm, after.arm];
        if variants.insert(&one.variant) {
            let set = [departures(&one.rules, &other.rules), departures(&other.rules, &one.rules)];
            all.push((format!("Rules of “{}”", other.variant), set.map(some)));
        }
        if seatings.insert(&one.players) {
            let players = arms.map(|arm| match &arm.own_policies[..] {
                [] => arm.players.clone(),
                digests => format!("{}, defined as {}", arm.players, digests.join(" and ")),
            });
            all.push(("Players".to_owned(), players));
        }
    }
    all.retain(|(_, [one, other])| one != other);
    all
}

/// Lists the first few `items`, like "a, b and 3 others", or gives a dash if there are none.
fn some(items: Vec<String>) -> String {
    if items.is_empty() { "–".to_owned() } else { first_few(items, MOST_NAMED) }
}
