//! The sealed auction for sides (Glass 3.2.2), between equal players.
//!
//! Each player names a side and a number. Where both name the same side, the higher number takes it, a
//! coin settles a tie, and the other player gets that number as a handicap. Otherwise there is none.
//!
//! Let q(b) be the favoured side's score after conceding b. Against a bid of b, a higher bid c scores
//! q(c), a lower one 1 − q(b), and not contesting the side 1 − q(0). Since q never rises, both bidding b
//! is an equilibrium exactly when q(b) ≥ ½ ≥ q(b + 1): the fair handicap rounded down.

use std::collections::BTreeMap;

use crate::curve::Curve;
use crate::fit::Fit;
use crate::interval::Interval;

/// What a player writes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bid {
    /// The side wanted: 0 or 1.
    pub side: usize,
    /// The handicap offered to the opponent for it.
    pub amount: u32,
}

impl Bid {
    /// The signed handicap of the game in which this bid is paid.
    pub fn handicap(self) -> i64 {
        if self.side == 0 { -i64::from(self.amount) } else { i64::from(self.amount) }
    }

    fn in_equilibrium(fit: &Fit) -> Option<Bid> {
        let fair = fit.crossing();
        fair.is_finite().then(|| Bid { side: usize::from(fair >= 0.0), amount: fair.abs() as u32 })
    }
}

/// The auction, solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Auction {
    /// The bid that both players make, and that neither can improve on.
    pub equilibrium: Bid,
    /// The share of resamples in which it is the equilibrium.
    pub confidence: f64,
    /// Every bid that is the equilibrium in some resample, with its share.
    pub candidates: Vec<(Bid, f64)>,
    /// The first side's score in the game then played.
    pub first_side_score: Interval,
    /// The score lost by each other bid against the equilibrium, as far as the curve reaches. A bid
    /// for the other side stands for them all, and for naming no side.
    pub costs: Vec<(Bid, Interval)>,
}

impl Auction {
    /// Solves the auction on `curve`, if that has a fair handicap.
    pub fn solve(curve: &Curve) -> Option<Auction> {
        curve.fair_handicap().ok()?;
        let equilibrium = Bid::in_equilibrium(&curve.fit)?;
        let mut counts = BTreeMap::new();
        for bid in curve.refits.iter().filter_map(Bid::in_equilibrium) {
            *counts.entry(bid).or_insert(0u32) += 1;
        }
        let share = |count: u32| f64::from(count) / curve.refits.len() as f64;

        let Bid { side, .. } = equilibrium;
        let farthest = if side == 0 { -curve.tried.0 } else { curve.tried.1 };
        let same_side = (0..=u32::try_from(farthest).ok()?).map(|amount| Bid { side, amount });
        let others = same_side.filter(|&bid| bid != equilibrium);
        let others = others.chain([Bid { side: 1 - side, amount: 0 }]);
        Some(Auction {
            equilibrium,
            confidence: counts.get(&equilibrium).copied().map_or(0.0, share),
            candidates: counts.into_iter().map(|(bid, count)| (bid, share(count))).collect(),
            first_side_score: curve.score_at(equilibrium.handicap())?,
            costs: others.filter_map(|bid| Some((bid, cost(curve, bid, equilibrium)?))).collect(),
        })
    }
}

/// How far below ½ a player scores by making `bid` against a different bid.
fn cost(curve: &Curve, bid: Bid, against: Bid) -> Option<Interval> {
    let (side, handicap) = if bid.side != against.side {
        (bid.side, 0)
    } else if bid.amount > against.amount {
        (bid.side, bid.handicap())
    } else {
        (1 - bid.side, against.handicap())
    };
    let Interval { estimate, low, high } = curve.score_at(handicap)?;
    Some(match side {
        0 => Interval { estimate: 0.5 - estimate, low: 0.5 - high, high: 0.5 - low },
        _ => Interval { estimate: estimate - 0.5, low: low - 0.5, high: high - 0.5 },
    })
}
