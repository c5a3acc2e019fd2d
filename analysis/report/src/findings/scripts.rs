//! How often each part of each script fired.

use std::collections::HashMap;

use brink_dataset::{Arm, Results, StoredSum};
use brink_kernel::SeatedPart;

use super::Findings;
use crate::Error;

/// The script in one seat of one series, over all its handicaps.
pub(crate) struct ScriptUse<'a> {
    /// The series' first arm, which names its variant and its players.
    pub(crate) arm: &'a Arm,
    pub(crate) policy: &'a str,
    pub(crate) seat: &'a str,
    /// The games tallied. There is at least one.
    pub(crate) games: u64,
    pub(crate) parts: Vec<PartUse<'a>>,
}

pub(crate) struct PartUse<'a> {
    pub(crate) part: &'a SeatedPart,
    pub(crate) times: u64,
    /// The games in which it fired.
    pub(crate) games: u64,
}

impl ScriptUse<'_> {
    pub(crate) fn has_fired(&self) -> bool {
        self.parts.iter().any(|part| part.times > 0)
    }
}

pub(super) fn all<'a>(
    findings: &Findings<'a>,
    results: &Results,
) -> Result<Vec<ScriptUse<'a>>, Error> {
    let Some(tally) = &findings.run.game.timeline.scripts else { return Ok(Vec::new()) };
    let (mut scripts, mut of_arm) = (Vec::new(), HashMap::new());
    for series in &findings.series {
        let (arm, first) = (series.first, scripts.len());
        for seat in &arm.seats {
            let parts = arm.script_parts.iter().filter(|part| part.seat == seat.seat);
            let parts: Vec<_> = parts.map(|part| PartUse { part, times: 0, games: 0 }).collect();
            if !parts.is_empty() {
                scripts.push(ScriptUse {
                    arm,
                    policy: &seat.policy,
                    seat: &seat.seat,
                    games: 0,
                    parts,
                });
            }
        }
        of_arm.extend(series.arms.iter().map(|&arm| (arm, first..scripts.len())));
    }
    if !scripts.is_empty() {
        results.for_each_sum(|sum| {
            let seated = of_arm.get(&sum.arm).cloned().unwrap_or_default();
            scripts[seated].iter_mut().for_each(|script| add(script, tally, &sum));
        })?;
    }
    scripts.retain(|script| script.games > 0);
    Ok(scripts)
}

fn add(script: &mut ScriptUse, tally: &str, sum: &StoredSum) {
    let total = if sum.tally == StoredSum::GAMES {
        &mut script.games
    } else if sum.tally == tally
        && sum.side == Some(script.seat)
        && let Some(part) = script.parts.iter_mut().find(|of| sum.item == Some(&of.part.id))
    {
        if sum.measure == "games" { &mut part.games } else { &mut part.times }
    } else {
        return;
    };
    *total = total.saturating_add(sum.value.max(0).cast_unsigned());
}

impl Findings<'_> {
    /// Whether `policy` is a script that never fired under `variant`, and so was only its base by another name.
    pub(crate) fn never_fired(&self, variant: &str, policy: &str) -> bool {
        let is_its = |script: &&ScriptUse| script.arm.variant == variant && script.policy == policy;
        let mut seated = self.scripts.iter().filter(is_its).peekable();
        seated.peek().is_some() && !seated.any(ScriptUse::has_fired)
    }

    /// Whether a seat of `arm` has a script that [`never_fired`](Self::never_fired).
    pub(super) fn seats_unfired_script(&self, arm: &Arm) -> bool {
        !arm.script_parts.is_empty()
            && arm.seats.iter().any(|seat| self.never_fired(&arm.variant, &seat.policy))
    }
}
