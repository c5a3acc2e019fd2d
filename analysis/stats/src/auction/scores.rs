//! The score of each outcome of an auction, under the fitted curves and under those of each sample of the games.

use crate::bootstrap::percentiles;
use crate::curve::{Curve, Refits};
use crate::fits::{Agreement, FitSpread};
use crate::interval::{ALPHA, Interval};
use crate::isotonic::IsotonicFit;
use crate::rotation::Rotation;

/// What a player writes down or calls out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bid {
    /// The side wanted: 0 or 1.
    pub side: usize,
    /// The handicap offered to the opponent for it.
    pub amount: u32,
}

impl Bid {
    /// The game that follows if `player` wins with this bid.
    pub(super) fn won_by(self, player: usize) -> Assignment {
        let amount = i64::from(self.amount);
        let handicap = if self.side == 0 { -amount } else { amount };
        Assignment { first: self.side ^ player, handicap }
    }
}

/// The outcome of an auction: who plays which side, and at what handicap.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Assignment {
    /// The first player's side.
    pub(super) first: usize,
    /// Positive for the first side.
    pub(super) handicap: i64,
}

/// Assignments, each with its probability.
pub(super) type Lottery = Vec<(f64, Assignment)>;

/// The outcomes when a coin settles the sides, at a fixed `handicap`.
pub(super) fn by_lot(handicap: i64) -> Lottery {
    vec![(0.5, Assignment { first: 0, handicap }), (0.5, Assignment { first: 1, handicap })]
}

/// The first side's score at each whole handicap tried, by the first player's side.
#[derive(Clone)]
pub(super) struct Scores {
    lowest: i64,
    by_handicap: Vec<[f64; 2]>,
}

impl Scores {
    /// A handicap beyond those tried is given the nearest one's score, which understates its effect.
    fn of_first_side(&self, Assignment { first, handicap }: Assignment) -> f64 {
        let step = (handicap - self.lowest).clamp(0, self.by_handicap.len() as i64 - 1);
        self.by_handicap[step as usize][first]
    }

    pub(super) fn of_first_player(&self, seating: Assignment) -> f64 {
        let score = self.of_first_side(seating);
        if seating.first == 0 { score } else { 1.0 - score }
    }

    /// The first player's score.
    pub(super) fn player(&self, lottery: &Lottery) -> f64 {
        lottery.iter().map(|&(chance, seating)| chance * self.of_first_player(seating)).sum()
    }

    /// The first side's score.
    pub(super) fn side(&self, lottery: &Lottery) -> f64 {
        lottery.iter().map(|&(chance, seating)| chance * self.of_first_side(seating)).sum()
    }

    /// A copy of these scores, taking the score from `other` wherever `is_taken(handicap index, first player's side)`.
    fn mixed(&self, other: &Scores, is_taken: impl Fn(usize, usize) -> bool) -> Scores {
        let score = |step: usize, first: usize| {
            let source = if is_taken(step, first) { other } else { self };
            source.by_handicap[step][first]
        };
        let by_handicap = (0..self.by_handicap.len()).map(|at| [score(at, 0), score(at, 1)]);
        Scores { lowest: self.lowest, by_handicap: by_handicap.collect() }
    }

    /// Whether the score crosses ½: the first side is behind at the lowest handicap tried, and ahead at the highest.
    fn passes_even(&self) -> bool {
        self.side(&by_lot(i64::from(i32::MIN))) < 0.5 && self.side(&by_lot(i32::MAX.into())) > 0.5
    }
}

/// The scores in one sample of the games.
pub(super) struct Sample {
    pub(super) finished: Scores,
    /// If any games failed, the lowest and the highest scores that they allow.
    extremes: Option<[Scores; 2]>,
}

/// The scores from which auctions are solved: two players against each other, in both seatings, over a range of
/// handicaps.
pub struct AuctionModel {
    pub(super) tried: (i64, i64),
    pub(super) overall: Scores,
    /// The scores in each resample of the deals.
    resampled: Vec<Sample>,
    /// Where the players have several fits: the scores of each on its own, and those of all the others.
    own: Vec<Sample>,
    without_each: Vec<Scores>,
    /// Whether one curve serves both seatings. A failed game must then be given the same result in both.
    are_equals: bool,
}

impl AuctionModel {
    /// Builds the model from two curves: with the first player on the first side, and with it on the second. Equal
    /// players pass the same curve twice. `None` unless the games show that the sides are even somewhere among the
    /// handicaps that both curves cover.
    pub fn new(as_first: &Curve, as_second: &Curve) -> Option<AuctionModel> {
        let (one, other) = (as_first.tried, as_second.tried);
        let tried =
            Some((one.0.max(other.0), one.1.min(other.1))).filter(|(low, high)| low < high)?;
        let scores = |(one, other): (&IsotonicFit, &IsotonicFit)| Scores {
            lowest: tried.0,
            by_handicap: (tried.0..=tried.1).map(|at| [one.near(at), other.near(at)]).collect(),
        };
        let samples = |one: &Refits, other: &Refits| -> Vec<Sample> {
            let has_failures = one.has_failures() || other.has_failures();
            let sample = |at: usize| {
                let extreme =
                    |end: usize| scores((&one.extremes()[end][at], &other.extremes()[end][at]));
                let finished = scores((&one.finished[at], &other.finished[at]));
                Sample { finished, extremes: has_failures.then(|| [0, 1].map(extreme)) }
            };
            (0..one.finished.len().min(other.finished.len())).map(sample).collect()
        };
        let without = |fit| scores((as_first.without(fit), as_second.without(fit)));
        let model = AuctionModel {
            tried,
            overall: scores((&as_first.overall, &as_second.overall)),
            resampled: samples(&as_first.resampled, &as_second.resampled),
            own: samples(&as_first.own, &as_second.own),
            without_each: (0..as_first.fits().max(as_second.fits())).map(without).collect(),
            are_equals: std::ptr::eq(as_first, as_second),
        };
        let passing = model.resampled.iter().filter(|of| model.holds_in(of, Scores::passes_even));
        let is_sure = passing.count() as f64 >= 0.95 * model.resampled.len() as f64
            && model.without_each.iter().chain([&model.overall]).all(Scores::passes_even);
        is_sure.then_some(model)
    }

    /// Every bid from 0 to the largest handicap tried, for both sides, cheapest first.
    pub(super) fn bids(&self) -> Vec<Bid> {
        let of_side = |side: usize| (0..=self.most(side)).map(move |amount| Bid { side, amount });
        let mut bids: Vec<_> = of_side(0).chain(of_side(1)).collect();
        bids.sort_by_key(|bid| bid.amount);
        bids
    }

    /// The highest bid for `side` that was tried.
    pub(super) fn most(&self, side: usize) -> u32 {
        [-self.tried.0, self.tried.1][side].max(0) as u32
    }

    /// Whether every handicap in `lottery` lies among those tried.
    pub(super) fn covers(&self, lottery: &Lottery) -> bool {
        lottery.iter().all(|(_, seating)| (self.tried.0..=self.tried.1).contains(&seating.handicap))
    }

    /// Which seating's games (0 or 1) apply when the first player has the side `first`. Equal players have only one.
    fn games_of(&self, first: usize) -> usize {
        if self.are_equals { 0 } else { first }
    }

    /// The samples that are asked whether they agree with a choice: the players' fits, or else the resamples.
    pub(super) fn panel(&self) -> &[Sample] {
        if self.own.len() > 1 { &self.own } else { &self.resampled }
    }

    /// How many of the [`panel`](Self::panel) pass a `test`, however the failed games went.
    pub(super) fn agreement(&self, test: impl Fn(&Scores) -> bool) -> Agreement {
        let agreeing = self.panel().iter().filter(|sample| self.holds_in(sample, &test)).count();
        Agreement { agreeing, out_of: self.panel().len(), is_of_fits: self.own.len() > 1 }
    }

    /// Whether `test` holds in one sample, also with the failed games counted as all lost or all won. Bids depend on the
    /// differences between seatings and between neighbouring handicaps, so those are varied independently.
    fn holds_in(&self, sample: &Sample, test: impl Fn(&Scores) -> bool) -> bool {
        let holds = test(&sample.finished);
        let Some([lowest, highest]) = sample.extremes.as_ref().filter(|_| holds) else {
            return holds;
        };
        // Each bit of `case` says whether the failed games were won, for the odd or the even handicaps of one seating.
        let cases = if self.are_equals { 4 } else { 16 };
        (0..cases).all(|case: u32| {
            let is_won =
                |step: usize, first| (case >> (2 * self.games_of(first) + step % 2)) & 1 == 1;
            test(&lowest.mixed(highest, is_won))
        })
    }

    /// The interval of a `measure` that is linear in the scores.
    pub(super) fn interval(&self, measure: impl Fn(&Scores) -> f64) -> Interval {
        let estimate = measure(&self.overall);
        let finished = percentiles(estimate, self.resampled.iter().map(|of| measure(&of.finished)));
        let spread = FitSpread::new(
            finished,
            &Vec::from_iter(self.without_each.iter().map(&measure)),
            Rotation::Fits(self.without_each.len()),
        );
        let extremes = Vec::from_iter(self.resampled.iter().filter_map(|of| of.extremes.as_ref()));
        if extremes.is_empty() {
            return spread.widen(finished, ALPHA);
        }
        let by_handicap =
            self.overall.by_handicap.iter().map(|scores| scores.map(|score| score + 1.0));
        let raised = Scores { lowest: self.overall.lowest, by_handicap: by_handicap.collect() };
        let rises_with = |step: usize, first: usize| {
            let is_it = |at, side| (at, self.games_of(side)) == (step, self.games_of(first));
            measure(&self.overall.mixed(&raised, is_it)) > estimate
        };
        let steps = 0..self.overall.by_handicap.len();
        let rises: Vec<_> = steps.map(|at| [rises_with(at, 0), rises_with(at, 1)]).collect();
        let with_failed = finished.spanning([false, true].map(|is_upper_end| {
            let extreme = |[lowest, highest]: &[Scores; 2]| {
                measure(&lowest.mixed(highest, |step, first| rises[step][first] == is_upper_end))
            };
            percentiles(estimate, extremes.iter().copied().map(extreme))
        }));
        spread.widen(with_failed, ALPHA)
    }
}
