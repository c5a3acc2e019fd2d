//! The share of a country's worth that a side has at each influence lead, and how spending ops changes that share.
//!
//! Placements and coups are tabulated for every number of ops at once, so that pricing a country is three
//! vector multiplications. They are integer ones, and give the same result on every CPU.

use wide::i16x8;

use super::weights::{Shape, Weights};
use crate::knapsack::MAX_OPS;

/// Leads beyond this, either way, are worth no more.
const MAX_LEAD: i32 = 16;
const LEADS: usize = 2 * MAX_LEAD as usize + 1;

/// Coup modifiers are clamped to this, either way.
const MAX_MODIFIER: i32 = 4;

/// Shares and chances are stored in units of 2^-13.
pub(super) const SHARE_BITS: i32 = 13;
const WHOLE: i32 = 1 << SHARE_BITS;

/// A value for each number of ops, starting at `-MAX_MODIFIER`, so that a coup modifier just shifts the index.
type Lanes = [i16; MAX_OPS + 1 + 2 * MAX_MODIFIER as usize];

/// For each number of ops: the share of the country's worth gained, and the chances that nobody or this side then
/// controls it.
#[derive(Clone, Copy)]
struct Results {
    share: Lanes,
    nobody: Lanes,
    own: Lanes,
}

/// The tables for one stability.
pub(super) struct Curve {
    share: [i16; LEADS],
    place: [Results; LEADS],
    coup: [Results; LEADS],
    /// For each margin of success, the chance that a coup wins by at least that much.
    coup_reaches: [Lanes; LEADS],
}

/// A value in fixed point, ready to multiply by a share. It is capped at about 40 VP, so that sums cannot overflow.
#[derive(Clone, Copy, Default)]
pub(super) struct Stake(i16);

impl Stake {
    #[inline(always)]
    pub(super) fn of(value: i32) -> Stake {
        Stake((value.clamp(-4095, 4095) << (16 - SHARE_BITS)) as i16)
    }
}

/// What is at stake in one country, in the order of the fields of [`Results`].
pub(super) type Stakes = [Stake; 3];

impl Curve {
    pub(super) fn new(weights: &Weights, stability: i32, coup_die: &[u8]) -> Curve {
        let at = |lead: i32| share(&weights.shape, stability, lead);
        let outcome = |lead: i32, change: i32| {
            let after = lead + change;
            [
                at(after) - at(lead),
                WHOLE * i32::from(after.abs() < stability),
                WHOLE * i32::from(after >= stability),
            ]
        };
        let place = |lead: i32, ops: i32| {
            let points = points_for(ops.max(0), lead, stability);
            let repairable = lead <= -stability && lead + points <= 0;
            outcome(lead, points)
                .map(|part| if repairable { part * weights.country.repairable / 100 } else { part })
        };
        let margins = |ops: i32| {
            coup_die.iter().map(move |&face| (i32::from(face) + ops - 2 * stability).max(0))
        };
        let coup = |lead: i32, ops: i32| {
            let sum =
                |part: usize| margins(ops).map(|margin| outcome(lead, margin)[part]).sum::<i32>();
            [0, 1, 2].map(|part| sum(part) / coup_die.len() as i32)
        };
        let reaches = |least: usize, ops: i32| {
            margins(ops).filter(|&margin| margin >= least as i32).count() as i32
        };
        Curve {
            share: std::array::from_fn(|index| at(index as i32 - MAX_LEAD) as i16),
            place: Results::by_lead(place),
            coup: Results::by_lead(coup),
            coup_reaches: std::array::from_fn(|least| {
                lanes(|ops| WHOLE * reaches(least, ops) / coup_die.len() as i32)
            }),
        }
    }

    #[inline(always)]
    pub(super) fn share(&self, lead: i32) -> i32 {
        i32::from(self.share[slot(lead)])
    }

    /// The gain from placing with each number of ops.
    #[inline(always)]
    pub(super) fn place(&self, lead: i32, stakes: Stakes) -> i16x8 {
        self.place[slot(lead)].gain(0, stakes)
    }

    /// The gain to expect from a coup with each number of ops.
    #[inline(always)]
    pub(super) fn coup(&self, lead: i32, modifier: i32, stakes: Stakes) -> i16x8 {
        self.coup[slot(lead)].gain(modifier, stakes)
    }

    /// What to expect of `prize`, won when a coup's margin is at least `margin`.
    #[inline(always)]
    pub(super) fn coup_prize(&self, margin: i32, modifier: i32, prize: i32) -> i16x8 {
        portion(&self.coup_reaches[(margin as usize).min(LEADS - 1)], modifier, Stake::of(prize))
    }
}

impl Results {
    fn by_lead(result: impl Fn(i32, i32) -> [i32; 3]) -> [Results; LEADS] {
        std::array::from_fn(|index| {
            let [share, nobody, own] =
                [0, 1, 2].map(|part| lanes(|ops| result(index as i32 - MAX_LEAD, ops)[part]));
            Results { share, nobody, own }
        })
    }

    #[inline(always)]
    fn gain(&self, modifier: i32, [worth, nobody, own]: Stakes) -> i16x8 {
        portion(&self.share, modifier, worth)
            + portion(&self.nobody, modifier, nobody)
            + portion(&self.own, modifier, own)
    }
}

/// Each lane's share of `stake`.
#[inline(always)]
fn portion(shares: &Lanes, modifier: i32, stake: Stake) -> i16x8 {
    let first = (modifier.clamp(-MAX_MODIFIER, MAX_MODIFIER) + MAX_MODIFIER) as usize;
    let shares = i16x8::from_array(std::array::from_fn(|lane| shares[first + lane]));
    i16x8::mul_keep_high(shares, i16x8::splat(stake.0))
}

fn lanes(value: impl Fn(i32) -> i32) -> Lanes {
    std::array::from_fn(|lane| value(lane as i32 - MAX_MODIFIER) as i16)
}

#[inline(always)]
fn slot(lead: i32) -> usize {
    (lead.clamp(-MAX_LEAD, MAX_LEAD) + MAX_LEAD) as usize
}

fn share(shape: &Shape, stability: i32, lead: i32) -> i32 {
    let row = (stability as usize - 1).min(shape.control.len() - 1);
    let percent = match lead.abs() - stability {
        ..0 => shape.progress[row] * lead.abs() / stability,
        0 => shape.control[row],
        beyond => shape.control[row] + shape.cushion[row][(beyond as usize - 1).min(2)],
    };
    lead.signum() * percent * WHOLE / 100
}

/// The influence that `ops` buy at this lead. Each point costs two while the foe has control.
#[inline(always)]
pub(super) fn points_for(ops: i32, lead: i32, stability: i32) -> i32 {
    let dear = (1 - lead - stability).max(0);
    if ops <= 2 * dear { ops / 2 } else { ops - dear }
}
