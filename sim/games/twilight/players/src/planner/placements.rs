//! The best placement of each number of ops.

use std::sync::LazyLock;

use brink_agents::network::LOGIT;
use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{BySide, CountrySet, MAX_COUNTRIES, Side};

use super::ops_planner::OpsPlanner;
use crate::knapsack::{ByOps, Knapsack, MAX_OPS};
use crate::network::{AccessGains, CountryKey, Shift};

/// Placements are priced up to this far beyond control of a battleground.
pub(super) const CUSHION: i32 = 3;

/// What a VP of final scoring is taken to be worth, until a trial shows who wins.
const LAST_VP: i32 = LOGIT / 2;

/// For each number of ops, only this many of the best countries go into the knapsack. That is exact up to four ops.
const CONTENDERS: usize = 4;

/// One amount of influence that is worth placing in a country.
#[derive(Clone, Copy, Default)]
struct Amount {
    /// Its cost. An unused entry has 0.
    ops: u8,
    points: u8,
    shift: Shift,
}

/// The amounts for one country, with the cheapest first.
type Amounts = [Amount; MAX_OPS + 1];

impl OpsPlanner<'_> {
    /// The best placements among `countries` with each number of ops up to `most`.
    pub(super) fn placements(
        &self,
        access: &AccessGains,
        countries: CountrySet,
        most: usize,
    ) -> Knapsack {
        let (OpsPlanner { eval, accumulators, side, .. }, mut knapsack) =
            (*self, Knapsack::new(most));
        if self.is_last_placement() {
            let best = self.last_placements(countries, most);
            (knapsack.worth, knapsack.plans) =
                (best.map(|(vp, _)| vp.min(16) * LAST_VP), best.map(|(_, plan)| plan));
            return knapsack;
        }
        let (rewards, amounts) = (self.control_rewards(countries), amounts(side));
        let most = most.min(MAX_OPS);
        // The civil war's space is no battleground, but every point there counts.
        let gradual = self.state.board().battlegrounds() | (countries - eval.rules.map().world());
        simd_dispatch(
            #[inline(always)]
            || {
                // Every country of a kind has the same number of amounts priced, so that the CPU can predict the loop.
                let mut gains = [[0i16; MAX_OPS + 1]; MAX_COUNTRIES];
                for (kind, count) in [(countries & gradual, most), (countries - gradual, 2)] {
                    accumulators.for_each_delta(
                        eval.model,
                        side,
                        access,
                        kind,
                        #[inline(always)]
                        |delta| {
                            let at = delta.country.index();
                            let extra = delta.entry_gain() + i32::from(eval.country_noise[at]);
                            for amount in &amounts[delta.key.index()][..count] {
                                gains[at][usize::from(amount.ops) % (MAX_OPS + 1)] =
                                    narrow(delta.gain_here(amount.shift) + extra);
                            }
                        },
                    );
                }
                let amounts_in = |country| &amounts[accumulators.key(country).index()];
                for country in rewards.countries {
                    let board = self.state.board();
                    let short = board.stability(country) - board.lead(side, country);
                    for amount in
                        amounts_in(country).iter().filter(|of| i32::from(of.points) >= short)
                    {
                        let gain = &mut gains[country.index()][usize::from(amount.ops)];
                        *gain = narrow(i32::from(*gain) + rewards.of(accumulators.key(country)));
                    }
                }
                knapsack.contenders = contenders(&gains, countries, most);
                for country in knapsack.contenders {
                    let gains = gains[country.index()].map(i32::from);
                    if (1..=most).fold(false, |is, ops| is | knapsack.wants(ops, gains[ops])) {
                        let mut points = [0; _];
                        for amount in amounts_in(country) {
                            points[usize::from(amount.ops) % (MAX_OPS + 1)] = amount.points;
                        }
                        knapsack.offer(country, &gains, &points);
                    }
                }
            },
        );
        knapsack
    }
}

#[inline(always)]
fn narrow(gain: i32) -> i16 {
    gain.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// The countries that could be in a best placement: for each number of ops, those that gain most with it.
#[inline(always)]
fn contenders(
    gains: &[ByOps<i16>; MAX_COUNTRIES],
    countries: CountrySet,
    most: usize,
) -> CountrySet {
    // The country is packed into the low bits of its gain. Each rank is one vector, so all numbers of ops sort at once.
    let mut ranks = [[0i32; MAX_OPS + 1]; CONTENDERS];
    for country in countries {
        let mut entries =
            gains[country.index()].map(|gain| i32::from(gain) << 7 | country.index() as i32);
        for rank in &mut ranks {
            let higher: ByOps<i32> = std::array::from_fn(|ops| rank[ops].max(entries[ops]));
            entries = std::array::from_fn(|ops| rank[ops].min(entries[ops]));
            *rank = higher;
        }
    }
    let mut contenders = CountrySet::EMPTY;
    for (place, rank) in ranks.iter().enumerate() {
        // The other countries of a plan take at least one op each, so few can stand in this one's way.
        for &entry in rank.iter().take((most + 1).saturating_sub(place)).skip(1) {
            contenders |= CountrySet::from_bits(u128::from(entry >= 1 << 7) << (entry & 127));
        }
    }
    contenders
}

/// The amounts for `side`, indexed by [`CountryKey`].
#[inline]
fn amounts(side: Side) -> &'static [Amounts] {
    static AMOUNTS: LazyLock<BySide<Vec<Amounts>>> = LazyLock::new(|| {
        BySide::from_fn(|side| CountryKey::all().map(|key| amounts_for(key, side)).collect())
    });
    &AMOUNTS[side]
}

fn amounts_for(key: CountryKey, side: Side) -> Amounts {
    let (own, foe, stability) = (key.influence(side), key.influence(side.foe()), key.stability());
    let (short, dear) = (foe + stability - own, (foe - own - stability + 1).max(0));
    let is_worthwhile = |&points: &i32| match () {
        () if key.is_battleground() => points <= (short + CUSHION).max(1),
        () if key.is_civil_war() => points <= short,
        // Elsewhere only a first point or a change of control is worth much.
        () => points == dear.max(1) || points == short,
    };
    let amount = |points: i32| Amount {
        ops: (points + points.min(dear)) as u8,
        points: points as u8,
        shift: key.shift(side.sign() * (own + points - foe), foe.min(own + points)),
    };
    let worthwhile = (1..=MAX_OPS as i32).filter(is_worthwhile).map(amount);
    let mut affordable = worthwhile.filter(|amount| usize::from(amount.ops) <= MAX_OPS);
    // An unused entry changes nothing, so pricing it reads a row that is in the cache already.
    let unused = Amount { ops: 0, ..amount(0) };
    std::array::from_fn(|_| affordable.next().unwrap_or(unused))
}
