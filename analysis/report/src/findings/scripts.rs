//! How often each part of each script fired.

use brink_dataset::{Arm, Results, Seat};
use brink_kernel::SeatedPart;

use super::Findings;
use super::sums::{self, Query};
use crate::Error;

/// The script in one seat of one series, over all its handicaps.
pub(crate) struct ScriptUse<'a> {
    /// The series' first arm, which names its variant and its players.
    pub(crate) arm: &'a Arm,
    pub(crate) policy: &'a str,
    pub(crate) seat: &'a str,
    /// The number of games tallied, which is at least one.
    pub(crate) games: u64,
    pub(crate) parts: Vec<PartUse<'a>>,
}

pub(crate) struct PartUse<'a> {
    pub(crate) part: &'a SeatedPart,
    pub(crate) times: u64,
    /// The number of games in which the part fired.
    pub(crate) games: u64,
}

impl ScriptUse<'_> {
    pub(crate) fn has_fired(&self) -> bool {
        self.parts.iter().any(|part| part.times > 0)
    }
}

pub(super) fn all<'a>(
    findings: &Findings<'a>,
    from: &Results,
) -> Result<Vec<ScriptUse<'a>>, Error> {
    let Some(tally) = &findings.run.game.timeline.scripts else { return Ok(Vec::new()) };
    let scripted = || findings.series.iter().filter(|of| !of.first.script_parts.is_empty());
    let arms = scripted().flat_map(|series| series.arms.iter().copied());
    let (sums, mut scripts) = (sums::of(from, arms, |sum| sum.tally == tally)?, Vec::new());
    for series in scripted() {
        let (arm, sums) = (series.first, || series.arms.iter().map(|arm| &sums[&arm.index]));
        let games = sums().map(|sums| sums.games()).sum();
        for Seat { seat, policy } in &arm.seats {
            let count = |part: &'a SeatedPart| {
                let query = Query::of(tally).item(&part.id).side(seat);
                let total = |measure| sums().map(|sums| sums.count(query.measure(measure))).sum();
                PartUse { part, times: total("times"), games: total("games") }
            };
            let parts = arm.script_parts.iter().filter(|part| part.seat == *seat).map(count);
            scripts.push(ScriptUse { arm, policy, seat, games, parts: parts.collect() });
        }
    }
    scripts.retain(|script| script.games > 0 && !script.parts.is_empty());
    Ok(scripts)
}

impl Findings<'_> {
    /// Whether a seat of `arm` has a script that never fired under its variant, and so was only its base player by
    /// another name.
    pub(super) fn seats_unfired_script(&self, arm: &Arm) -> bool {
        let never_fired = |seat: &Seat| {
            let is_its =
                |of: &&ScriptUse| of.arm.variant == arm.variant && of.policy == seat.policy;
            let mut seated = self.scripts.iter().filter(is_its).peekable();
            seated.peek().is_some() && !seated.any(ScriptUse::has_fired)
        };
        !arm.script_parts.is_empty() && arm.seats.iter().any(never_fired)
    }
}
