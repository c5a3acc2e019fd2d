//! The best coup with each number of ops.

use brink_agents::network::WIN;
use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{Country, CountrySet, Die};

use super::ops_planner::{Best, NO_TARGET, OpsPlanner};
use super::placements::CUSHION;
use crate::knapsack::{ByOps, MAX_OPS};
use crate::network::{AccessGains, Accumulators};

/// A coup that wins by more is priced as if it won by this.
const MAX_MARGIN: i32 = 11;

/// The limit on a coup's gains summed over the faces of the die, so that the target's number fits in seven bits below it.
const MAX_SUM: i32 = i32::MAX >> 8;

impl OpsPlanner<'_> {
    /// The best coups that leave DEFCON alone and the best that lower it, and where a crisis must be lifted first.
    pub(super) fn coups(
        &self,
        access: &AccessGains,
        targets: CountrySet,
        most: usize,
    ) -> ([Best; 2], Option<Country>) {
        let OpsPlanner { eval, accumulators, state, side, .. } = *self;
        let (mut best, rules) = ([NO_TARGET; 2], eval.rules);
        let (lifting, lift) = match state.crisis_price(rules, side) {
            None => (0, None),
            Some((cost, countries)) => self.cheapest_lift(cost, countries),
        };
        if targets.is_empty() || lifting == i32::MIN {
            return (best, None);
        }
        let can_fall = state.defcon() > state.defcon_floor(rules);
        let degrading = if can_fall {
            targets & state.coups_lowering_defcon(rules, side)
        } else {
            CountrySet::EMPTY
        };
        self.best_coups(accumulators, access, targets - degrading, most, lifting, &mut best[0]);
        if degrading.is_empty() {
            return (best, lift);
        }
        if let Some(loser) = eval.loser_at_defcon_2(state).filter(|_| state.defcon() == 3) {
            if loser != side {
                best[1] = [(WIN, degrading.first()); _];
            }
        } else if state.defcon() > 2 {
            let (mut degraded, mut obs) = (*accumulators, *accumulators.observation());
            obs.defcon -= 1;
            degraded.see(eval.model, rules, None, &obs);
            let defcon_gain = degraded.value(side) - accumulators.value(side);
            self.best_coups(
                &degraded,
                access,
                degrading,
                most,
                lifting + defcon_gain,
                &mut best[1],
            );
        } else if side != state.phasing() {
            best[1] = [(WIN, degrading.first()); _];
        }
        (best, lift)
    }

    fn best_coups(
        &self,
        accumulators: &Accumulators,
        access: &AccessGains,
        targets: CountrySet,
        most: usize,
        extra: i32,
        best: &mut Best,
    ) {
        let OpsPlanner { eval, state, side, .. } = *self;
        if targets.is_empty() {
            return;
        }
        let faces = &*state.faces(eval.rules, side, Die::Coup);
        let highest = i32::from(faces.iter().copied().max().unwrap_or(0));
        simd_dispatch(
            #[inline(always)]
            || {
                // The target is packed into the low bits of its gain, so that one `max` finds both.
                let mut highest_sums: ByOps<i32> = [i32::MIN; _];
                accumulators.for_each_delta(
                    eval.model,
                    side,
                    access,
                    targets,
                    #[inline(always)]
                    |delta| {
                        let (target, own, foe) = (delta.country, delta.own, delta.foe);
                        let edge = state.coup_modifier(eval.rules, side, target)
                            - 2 * delta.key.stability();
                        // Influence far beyond control adds nothing.
                        let enough = (foe - own + delta.key.stability() + CUSHION + 1).max(foe);
                        // By margin, with room at both ends to read off every number of ops at once.
                        let (mut gains, zero) =
                            ([0; 2 * MAX_OPS + MAX_MARGIN as usize + 1], MAX_OPS as i32);
                        for margin in
                            1..(highest + most as i32 + edge).min(enough).min(MAX_MARGIN) + 1
                        {
                            let taken = margin.min(foe);
                            gains[(zero + margin) as usize] =
                                delta.gain(own + margin - taken, foe - taken);
                        }
                        let last = (zero + enough.min(MAX_MARGIN)) as usize;
                        let gain = gains[last];
                        gains[last..][..=MAX_OPS].fill(gain);
                        let mut sums: ByOps<i32> =
                            [i32::from(eval.country_noise[target.index()]) * faces.len() as i32; _];
                        for &face in faces {
                            let first = ((zero + i32::from(face) + edge).max(0) as usize).min(last);
                            let gains = &gains[first..][..sums.len()];
                            sums.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += gain);
                        }
                        highest_sums = std::array::from_fn(|ops| {
                            highest_sums[ops].max(
                                sums[ops].clamp(-MAX_SUM, MAX_SUM) << 7 | target.index() as i32,
                            )
                        });
                    },
                );
                for (ops, best) in best.iter_mut().enumerate().take(most + 1).skip(1) {
                    let milops =
                        if self.free { 0 } else { accumulators.milops_gain(eval.model, side, ops) };
                    let target = Country::from_index((highest_sums[ops] & 127) as usize);
                    *best = (
                        (highest_sums[ops] >> 7) / faces.len() as i32 + extra + milops,
                        Some(target),
                    );
                }
            },
        );
    }

    /// The least that the side loses by lifting its crisis, and where.
    fn cheapest_lift(&self, cost: i32, countries: CountrySet) -> (i32, Option<Country>) {
        let (OpsPlanner { eval, side, .. }, mut best) = (*self, (i32::MIN, None));
        let access = &self.access_gains(countries, CountrySet::EMPTY);
        self.accumulators.for_each_delta(eval.model, side, access, countries, |delta| {
            best = best.max((delta.gain(delta.own - cost, delta.foe), Some(delta.country)));
        });
        best
    }
}
