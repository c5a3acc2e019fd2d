//! The best target of realignments with each number of ops.

use brink_kernel::simd_dispatch;
use brink_twilight::{Country, CountrySet, Die, Side};

use super::ops_planner::{Best, NO_TARGET, OpsPlanner};
use crate::dice::DiceDifference;
use crate::network::{AccessGains, CountryDelta};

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
        let (mut first, mut second) = ((i32::MIN, 0, None), 0);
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
                        let edge = self.realignment_edge(delta.country);
                        let (gain, stays) = self.realignment(delta, gaps, edge);
                        second = second.max(gain.min(first.0));
                        first = first.max((gain, stays, Some(delta.country)));
                    },
                );
            },
        );
        let ((gain, stays, target), mut best) = (first, NO_TARGET);
        if target.is_some() {
            // Each further roll is at the same target while the foe is still there, and then at the next best.
            let (mut sum, mut still) = (gain, 256);
            for best in best.iter_mut().take(most + 1).skip(1) {
                *best = (sum, target);
                still = still * stays / 256;
                sum += (still * gain.max(0) + (256 - still) * second) / 256;
            }
        }
        best
    }

    /// The expected gain of one roll with the net modifier `edge`, and the chance in 256 that the foe still has
    /// influence there afterwards.
    #[inline(always)]
    fn realignment(&self, delta: &CountryDelta, gaps: &DiceDifference, edge: i32) -> (i32, i32) {
        let OpsPlanner { eval, state, side, .. } = *self;
        let (own, foe) = (delta.own, delta.foe);
        let at_risk = |side: Side, all: i32| {
            if state.is_spared_in_realignment(eval.rules, side) { 0 } else { all }
        };
        let (least, most) = (-at_risk(side, own), at_risk(side.foe(), foe));
        let mut sum = 0;
        for (change, ways) in gaps.changes(edge, least, most).filter(|&(change, _)| change != 0) {
            sum +=
                i64::from(ways) * i64::from(delta.gain(own + change.min(0), foe - change.max(0)));
        }
        let stays = match () {
            () if most < foe => gaps.rolls(),
            () if least < foe => gaps.below(foe - edge),
            () => 0,
        };
        ((sum / i64::from(gaps.rolls())) as i32, 256 * stays / gaps.rolls())
    }
}
