//! What the Cleanup Phase counts: resources, production, upkeep and political VP.

use arrayvec::ArrayVec;
use brink_kernel::{Member, Set};

use crate::pack::{Area, Deposit, Kind, MAX_POWERS, Rate, Regime, Resources};
use crate::{Board, Pole, Rules, Side};

/// A source of VP, in the order that the VP tally lists them. The first three are political VP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VpSource {
    Control,
    Influence,
    Anarchy,
    Forces,
    Conquest,
    Cards,
}

impl Board {
    /// The unclaimed resource boxes of `area`, or none if `side` may not claim there.
    pub(crate) fn claimable(&self, rules: &Rules, side: Side, area: Area) -> Set<Deposit> {
        let info = rules.map.area(area);
        let is_friendly = |regime: Regime| {
            regime == Pole::Of(side).regime() || rules.track.friendly[side].contains(regime)
        };
        let may = match self.conquests[side] {
            own if own.contains(area) => true,
            _ if self.annexed.contains(area) => false,
            own if own.contains(info.nation) => true,
            _ if rules.map.power(info.nation).is_some() => {
                self.owner(rules, info.nation) == Some(side)
            }
            _ => self.regime(info.nation).is_some_and(is_friendly),
        };
        if may { info.deposits - self.claims.union() } else { Set::EMPTY }
    }

    /// The Resource Track of `side`.
    #[inline(always)]
    pub(crate) fn resources(&self, rules: &Rules, side: Side) -> Resources {
        let (ceded, map) = (self.all_ceded(), &rules.map);
        let own = map.powers().filter(|&(power, _)| self.owner(rules, power) == Some(side));
        let mut sum = map.yield_of(self.claims[side]);
        for (power, info) in own {
            sum = sum + info.pool;
            if !ceded.is_empty() {
                sum = sum + map.yield_of(self.ceded[power.index()])
                    - map.yield_of(map.area(power).cedable & ceded);
            }
        }
        sum
    }

    /// The current Armaments Level of each Power that can produce for `side`.
    pub(crate) fn rates(&self, rules: &Rules, side: Side) -> ArrayVec<Rate, MAX_POWERS> {
        let level = |power: Area| {
            Some(rules.map.power(power)?.levels[usize::from(self.armaments[power.index()])])
        };
        self.commanded_by(rules, side).filter_map(level).collect()
    }

    /// The MRs that `side` produces in a turn, if its Cube Reserve has enough cubes.
    #[inline(always)]
    pub(crate) fn production(&self, rules: &Rules, side: Side) -> i32 {
        rules.production(&self.rates(rules, side), self.resources(rules, side))
    }

    /// The MRs that `side` owes for its Minor Nations, once upkeep is due.
    pub(crate) fn upkeep(&self, rules: &Rules, side: Side) -> i32 {
        let is_policed = |&area: &Area| {
            self.holder(area) == Some(side) && rules.map.area(area).kind == Kind::Minor
        };
        rules.map.all().filter(is_policed).count() as i32 / rules.upkeep.nations
    }

    /// The political VP of `side`, by [`VpSource`].
    pub(crate) fn political_vp(&self, rules: &Rules, side: Side) -> [i32; 3] {
        let mut sums = [0; 3];
        for nation in rules.map.all() {
            let scored = self.regime(nation).and_then(|at| rules.vp_at(side, nation, at));
            if let Some((source, vp)) = scored {
                sums[source as usize] += vp;
            }
        }
        sums
    }

    /// The VP that the Force Pool of `side` is worth now. 0 if `force_vp_are_banked`, as `military_vp` then has them.
    pub(crate) fn unbanked_vp(&self, rules: &Rules, side: Side) -> i32 {
        let is_banked = rules.readings.force_vp_are_banked;
        if is_banked { 0 } else { rules.vp.for_forces(self.mr[side].into()) }
    }

    /// The VP that `side` would have if they were counted now, before the cap.
    pub(crate) fn standing(&self, rules: &Rules, side: Side) -> i32 {
        let political: i32 = self.political_vp(rules, side).iter().sum();
        i32::from(self.military_vp[side]) + self.unbanked_vp(rules, side) + political
    }
}

impl Rules {
    /// The MRs that Powers at these `rates` make of some resources.
    pub(crate) fn production(
        &self,
        rates: &[Rate],
        Resources([raw, factories, oil]): Resources,
    ) -> i32 {
        let from_oil = rates.iter().map(|rate| oil / rate.needs.0[2]);
        if self.readings.powers_share_resources {
            rates.iter().map(|rate| sets(rate, raw, factories)).chain(from_oil).sum()
        } else {
            best_division(rates, raw, factories) + from_oil.max().unwrap_or(0)
        }
    }

    /// What `side` scores for `nation` in this box.
    pub(crate) fn vp_at(&self, side: Side, nation: Area, at: Regime) -> Option<(VpSource, i32)> {
        let info = self.map.area(nation);
        match at.pole() {
            Some(Pole::Of(holder)) => (holder == side).then_some((VpSource::Control, info.vp)),
            Some(Pole::Anarchy) => {
                let owner = self.map.power(nation).and_then(|power| power.side);
                let is_lost_power = owner.is_some_and(|owner| owner != Side::Nazism);
                let is_printed = is_lost_power && self.readings.anarchy_gives_power_vp;
                let vp = if is_printed { info.vp } else { self.vp.anarchy };
                (side == Side::Nazism).then_some((VpSource::Anarchy, vp))
            }
            None => {
                let scores = self.extended && info.kind == Kind::Minor;
                let is_friendly = self.track.friendly[side].contains(at);
                (scores && is_friendly).then_some((VpSource::Influence, self.vp.influence))
            }
        }
    }
}

/// How many MRs these Raw Materials and Factories make at `rate`.
fn sets(rate: &Rate, raw: i32, factories: i32) -> i32 {
    (raw / rate.needs.0[0]).min(factories / rate.needs.0[1])
}

/// The most MRs that the Powers can make if no resource serves two of them.
fn best_division(rates: &[Rate], raw: i32, factories: i32) -> i32 {
    // `fewest[r]` is the fewest Factories needed to make `made` MRs with at most `r` Raw Materials.
    let (mut fewest, mut made) = (vec![0; raw.max(0) as usize + 1], 0);
    loop {
        let one_more = |budget: usize| {
            let by = |rate: &Rate| {
                Some(fewest[budget.checked_sub(rate.needs.0[0] as usize)?] + rate.needs.0[1])
            };
            rates.iter().filter_map(by).min().unwrap_or(factories + 1).min(factories + 1)
        };
        fewest = (0..fewest.len()).map(one_more).collect();
        if fewest.iter().all(|&needed| needed > factories) {
            return made;
        }
        made += 1;
    }
}
