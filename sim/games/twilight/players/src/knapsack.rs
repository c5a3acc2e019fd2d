//! Sharing a few ops or picks among countries, for the greatest sum of gains.

use brink_twilight::{Country, CountrySet};

use crate::points::Points;

/// The most ops in one plan. Any further ops are planned after these have been spent.
pub(crate) const MAX_OPS: usize = 7;

/// An array indexed by the number of ops, from 0 to `MAX_OPS`.
pub(crate) type ByOps<T> = [T; MAX_OPS + 1];

/// The best use of up to each number of ops, among the countries offered so far.
pub(crate) struct Knapsack {
    most: usize,
    pub(crate) worth: ByOps<i32>,
    pub(crate) plans: ByOps<Points>,
    /// The countries that could be in a best placement. `placements` sets this, and the knapsack does not read it.
    pub(crate) contenders: CountrySet,
    /// The pruning threshold: what a country must gain with each number of ops to improve any plan. Few reach it.
    pub(crate) bar: ByOps<i32>,
}

impl Knapsack {
    #[inline]
    pub(crate) fn new(most: usize) -> Knapsack {
        Knapsack {
            most: most.min(MAX_OPS),
            worth: [0; _],
            plans: Default::default(),
            contenders: CountrySet::EMPTY,
            bar: std::array::from_fn(|ops| if (1..=most).contains(&ops) { 0 } else { i32::MAX }),
        }
    }

    /// Whether gaining this much with `ops` would improve a plan.
    #[inline(always)]
    pub(crate) fn wants(&self, ops: usize, gain: i32) -> bool {
        gain > self.bar[ops]
    }

    /// Offers a country where each number of ops buys these `points`, and gains this much.
    #[inline(always)]
    pub(crate) fn offer(&mut self, country: Country, gains: &ByOps<i32>, points: &ByOps<u8>) {
        // Most cards have four ops or fewer, and loops of a known length need no branches.
        match self.most {
            ..=2 => self.improve_up_to::<2>(country, gains, points),
            3..=4 => self.improve_up_to::<4>(country, gains, points),
            _ => self.improve_up_to::<MAX_OPS>(country, gains, points),
        }
    }

    #[inline(always)]
    fn improve_up_to<const MOST: usize>(
        &mut self,
        country: Country,
        gains: &ByOps<i32>,
        points: &ByOps<u8>,
    ) {
        for total in (1..MOST + 1).rev() {
            // The ops spent here are packed into the low 3 bits, so one `max` finds both the best worth and its ops.
            let mut best = self.worth[total] << 3 | 7;
            for (spent, gain) in (1..).zip(&gains[1..=total]) {
                best = best.max((self.worth[total - spent] + gain) << 3 | (7 - spent) as i32);
            }
            let here = (7 - (best & 7)) as usize;
            self.worth[total] = best >> 3;
            self.plans[total] = self.plans[total.saturating_sub(here)].with(country, points[here]);
        }
        for here in 1..MOST + 1 {
            let mut bar = i32::MAX;
            for total in here..MOST + 1 {
                let given_up = self.worth[total] - self.worth[total - here];
                bar = bar.min(if total <= self.most { given_up } else { i32::MAX });
            }
            self.bar[here] = bar;
        }
    }
}

#[cfg(test)]
mod tests {
    use brink_kernel::{Member, Stream};

    use super::*;

    /// The most that `ops` can gain, by trying every way to share them.
    fn by_search(gains: &[ByOps<i32>], ops: usize) -> i32 {
        let Some((first, rest)) = gains.split_first() else { return 0 };
        (0..=ops).map(|here| first[here] + by_search(rest, ops - here)).max().unwrap()
    }

    #[test]
    fn each_plan_gains_as_much_as_any_sharing_of_its_ops() {
        let mut stream = Stream::new(1);
        for most in (1..=MAX_OPS).cycle().take(200) {
            let mut gain = |ops: usize| (stream.below(60) as i32 - 20) * ops as i32;
            let gains = [(); 5].map(|()| std::array::from_fn(&mut gain));
            let mut knapsack = Knapsack::new(most);
            for (country, gains) in gains.iter().enumerate() {
                if (1..=most).any(|ops| knapsack.wants(ops, gains[ops])) {
                    let points = std::array::from_fn(|ops| ops as u8);
                    knapsack.offer(Country::from_index(country), gains, &points);
                }
            }
            for ops in 0..=most {
                let plan = knapsack.plans[ops];
                let spent = |at: usize| plan.filter(|country| country.index() == at).count();
                let planned: i32 = (0..gains.len()).map(|at| gains[at][spent(at)]).sum();
                assert!(plan.count() <= ops);
                assert_eq!([knapsack.worth[ops], planned], [by_search(&gains, ops); 2]);
            }
        }
    }
}
