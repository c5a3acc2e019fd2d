//! The best target of realignments with each number of ops.

use brink_kernel::simd_dispatch;
use brink_twilight::{Country, CountrySet, Die, Side};

use super::ops_planner::{Best, NO_TARGET, OpsPlanner};
use crate::dice::DiceDifference;
use crate::network::{AccessGains, CountryDelta};

/// The number of targets over which the rolls of one card are taken to spread.
const TARGETS: usize = 4;

/// A whole, in the fixed point of shares and chances here.
const WHOLE: i32 = 256;

/// What one roll at a target is expected to do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    gain: i32,
    /// The expected gain over the most that is possible there. It is taken as the chance that no further roll is needed.
    progress: i32,
    target: Option<Country>,
}

impl OpsPlanner<'_> {
    /// By how much the side's modifier exceeds its foe's, in a realignment in `target`.
    #[inline(always)]
    pub(super) fn realignment_edge(&self, target: Country) -> i32 {
        let modifier = |side| self.state.realignment_modifier(self.eval.rules, side, target);
        modifier(self.side) - modifier(self.side.foe())
    }

    /// The best realignment with each number of ops.
    pub(super) fn realignments(
        &self,
        access: &AccessGains,
        targets: CountrySet,
        most: usize,
    ) -> Best {
        let OpsPlanner { eval, state, side, .. } = *self;
        let rules = eval.rules;
        if targets.is_empty() {
            return NO_TARGET;
        }
        let of_decks;
        let gaps = if rules.dice_decks() == 0 {
            &eval.model.realignment_gaps[side]
        } else {
            let [own, foe] = [side, side.foe()].map(|of| state.faces(rules, of, Die::Realignment));
            of_decks = DiceDifference::of(&own, &foe);
            &of_decks
        };
        let mut best = [Prospect { gain: i32::MIN, ..Prospect::default() }; TARGETS];
        simd_dispatch(
            #[inline(always)]
            || {
                self.accumulators.for_each_delta(
                    eval.model,
                    side,
                    access,
                    targets,
                    #[inline(always)]
                    |delta| {
                        let mut prospect = self.prospect(delta, gaps);
                        for place in &mut best {
                            (*place, prospect) = (prospect.max(*place), prospect.min(*place));
                        }
                    },
                );
            },
        );
        in_sequence(&best, most)
    }

    #[inline(always)]
    fn prospect(&self, delta: &CountryDelta, gaps: &DiceDifference) -> Prospect {
        let OpsPlanner { eval, state, side, .. } = *self;
        let (own, foe, edge) = (delta.own, delta.foe, self.realignment_edge(delta.country));
        let at_risk = |side: Side, all: i32| {
            if state.is_spared_in_realignment(eval.rules, side) { 0 } else { all }
        };
        let (least, most) = (-at_risk(side, own), at_risk(side.foe(), foe));
        let (mut sum, mut clearing) = (0, 0);
        for (change, ways) in gaps.changes(edge, least, most).filter(|&(change, _)| change != 0) {
            let gain = delta.gain(own + change.min(0), foe - change.max(0));
            (sum, clearing) = (sum + i64::from(ways) * i64::from(gain), clearing.max(gain));
        }
        let gain = (sum / i64::from(gaps.rolls())) as i32;
        let stays = if most < foe { gaps.rolls() } else { gaps.below(foe - edge) };
        let cleared = WHOLE - WHOLE * stays / gaps.rolls();
        let progress = (WHOLE * gain / clearing.max(1)).max(cleared);
        Prospect { gain, progress, target: Some(delta.country) }
    }
}

/// What up to `most` rolls gain, if each is made at the best of `prospects` that is not done with.
fn in_sequence(prospects: &[Prospect; TARGETS], most: usize) -> Best {
    // The chance that each target is the next to be rolled at. The last entry is for having none left.
    let (mut best, mut chances) = (NO_TARGET, [0; TARGETS + 1]);
    chances[0] = WHOLE;
    // Only the first roll must be made, so only it can count for less than nothing.
    let mut sum = prospects[0].gain.min(0);
    for best in best.iter_mut().take(most + 1).skip(1) {
        for (at, prospect) in prospects.iter().enumerate().rev() {
            let done = chances[at] * prospect.progress / WHOLE;
            sum += chances[at] * prospect.gain.max(0) / WHOLE;
            (chances[at], chances[at + 1]) = (chances[at] - done, chances[at + 1] + done);
        }
        *best = (sum, prospects[0].target);
    }
    best
}
