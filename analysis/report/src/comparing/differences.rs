//! What two runs did not have in common, before any game was played.

use std::collections::BTreeSet;

use super::RunComparison;
use crate::findings::{Findings, departures};
use crate::words::{count, counted, listed};

/// The most arms or settings that one cell names.
const MOST_NAMED: usize = 6;

/// What differs, and what it is in each run.
pub(super) type Difference = (String, [String; 2]);

pub(super) fn all(comparing: &RunComparison) -> Vec<Difference> {
    let of_runs = |subject: &str, value: &dyn Fn(&Findings) -> String| {
        (subject.to_owned(), comparing.runs.map(value))
    };
    let mut all = vec![
        of_runs("Engine's signature", &|of| of.run.engine.signature.clone()),
        of_runs("Seed", &|of| of.run.study.seed.to_string()),
        of_runs("Games", &|of| count(of.games())),
        (
            "Arms not in the other".to_owned(),
            comparing.unmatched.each_ref().map(|arms| some(arms.iter().copied())),
        ),
    ];
    let mut seen = BTreeSet::new();
    for (counts, ..) in &comparing.arms {
        let arms @ [one, other] = counts.map(|counts| counts.arm);
        let rules = [(one, other), (other, one)].map(|(own, usual)| (&own.rules, &usual.rules));
        if seen.insert((true, &one.variant)) {
            let set =
                rules.map(|(own, usual)| some(departures(own, usual).iter().map(String::as_str)));
            all.push((format!("Rules of “{}”", one.variant), set));
        }
        if seen.insert((false, &one.players)) {
            let own = |digests: &[String]| {
                if digests.is_empty() {
                    String::new()
                } else {
                    format!(", defined as {}", digests.join(" and "))
                }
            };
            all.push((
                "Players".to_owned(),
                arms.map(|arm| format!("{}{}", arm.players, own(&arm.own_policies))),
            ));
        }
    }
    all.retain(|(_, [one, other])| one != other);
    all
}

fn some<'a>(items: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = items
        .len()
        .checked_sub(MOST_NAMED)
        .filter(|&more| more > 0)
        .map(|more| counted(more as u64, "other"));
    Some(listed(items.take(MOST_NAMED).map(str::to_owned).chain(more)))
        .filter(|list| !list.is_empty())
        .unwrap_or_else(|| "–".to_owned())
}
