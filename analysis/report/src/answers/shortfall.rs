//! The arms that have no figures, because their handicap was not always placed.

use crate::findings::Findings;
use crate::words::{count, counted};

/// The most arms that are named. The table of arms has the rest.
const MOST_NAMED: usize = 4;

pub(super) fn notice(findings: &Findings) -> Option<String> {
    let short: Vec<_> =
        findings.arms.iter().filter_map(|of| Some((of.arm, of.shortfall?))).collect();
    short.first()?;
    let told = short.iter().take(MOST_NAMED).map(|(arm, short)| {
        format!(
            " In {} it fell short in {} of {}, placing as little as {}.",
            arm.arm,
            count(short.games),
            counted(short.out_of, "game"),
            short.least_placed
        )
    });
    Some(format!(
        "No figure is given for {} in which the set-up did not always leave room for the whole handicap.{} \
         Try smaller handicaps, or rules that leave more room.",
        counted(short.len() as u64, "arm"),
        told.collect::<String>()
    ))
}
