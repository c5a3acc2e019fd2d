//! How much of a game's result the dice and the cards decide, going by each game's luck terms.

use brink_kernel::{LuckTerms, Winner};

use crate::fits::{FitSpread, jackknife};
use crate::interval::{ALPHA, Interval, students_t};
use crate::moments::{Covariance, Moments};
use crate::record::points;
use crate::rotation::Rotation;

/// The deals are folded into about this many groups, and the spread between those gives the intervals.
const GROUPS: usize = 60;

/// With fewer games than this, no share is given.
const FEWEST: f64 = 100.0;

/// The judge is not as good in two arms if their slopes surely differ, and by more than this share of the larger.
const UNLIKE_SLOPES: f64 = 0.2;

/// Where luck comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LuckSource {
    /// The dice.
    Dice,
    /// The cards.
    Cards,
    /// The two together.
    Both,
}

impl LuckSource {
    /// Every source.
    pub const ALL: [LuckSource; 3] = [LuckSource::Dice, LuckSource::Cards, LuckSource::Both];
}

/// One arm's results beside their luck.
///
/// A *share* is the part of the result's variance that a source explains: the square of their correlation. The judge of
/// luck misses some, so the true share is at least as large.
#[derive(Clone, Debug)]
pub struct LuckShares {
    sides: usize,
    rotation: Rotation,
    /// Whether the luck of the cards was measured.
    has_cards: bool,
    /// For each group of deals, and in it for each side: the sums for each source.
    sums: Vec<[Moments; 3]>,
}

impl LuckShares {
    /// No games yet, of an arm with this many sides and this `rotation`.
    pub fn new(sides: usize, rotation: Rotation) -> LuckShares {
        LuckShares { sides, rotation, has_cards: true, sums: Vec::new() }
    }

    /// The same, for a game in which only the luck of the dice is measured. No other source then has a share.
    #[must_use]
    pub fn of_dice_alone(self) -> LuckShares {
        LuckShares { has_cards: false, ..self }
    }

    /// The widest source that was measured.
    pub fn widest_source(&self) -> LuckSource {
        if self.has_cards { LuckSource::Both } else { LuckSource::Dice }
    }

    /// Adds one game.
    pub fn add(&mut self, deal: u64, winner: Winner, luck: &LuckTerms) {
        self.sums.resize(self.rotation.groups(GROUPS) * self.sides, Default::default());
        let group = self.sums.iter_mut().skip(self.rotation.group_of(deal, GROUPS) * self.sides);
        let terms = luck.dice.into_iter().zip(luck.cards).take(self.sides);
        for (side, (sums, (dice, cards))) in group.zip(terms).enumerate() {
            for (sum, luck) in sums.iter_mut().zip([dice, cards, dice + cards]) {
                *sum += Moments::of(points(winner, side, self.sides), luck.into());
            }
        }
    }

    /// The share of `source`. There is none if there are too few games, or if they all went one way.
    pub fn share(&self, source: LuckSource) -> Option<Interval> {
        let share = Jackknifed::of(self.rotation, |left_out| self.without(source, left_out))?;
        Some(share.interval_among(1).map(|share| share.clamp(0.0, 1.0)))
    }

    /// The share of the dice less that of the cards.
    pub fn dice_over_cards(&self) -> Option<Interval> {
        let lead = Jackknifed::of(self.rotation, |left_out| {
            Some(
                self.without(LuckSource::Dice, left_out)?
                    - self.without(LuckSource::Cards, left_out)?,
            )
        })?;
        Some(lead.interval_among(1))
    }

    /// For each of `pairs` that played the same deals, each source's share in the first less its share in the second. The
    /// intervals allow for all of them being reported together. There is none where the judge is worse in one of the two,
    /// since its share would fall for that reason alone.
    pub fn changes(pairs: &[[&LuckShares; 2]]) -> Vec<[Option<Interval>; 3]> {
        let change = |[one, other]: [&LuckShares; 2], source| {
            Jackknifed::of(one.rotation.max(other.rotation), |left_out| {
                Some(one.without(source, left_out)? - other.without(source, left_out)?)
            })
            .filter(|_| one.is_judged_like(other, source))
        };
        let changes = pairs.iter().map(|&pair| LuckSource::ALL.map(|source| change(pair, source)));
        let changes = Vec::from_iter(changes);
        let spreads = changes.iter().flatten().flatten().map(|change| change.spread);
        let pooled = FitSpread::pool(&Vec::from_iter(spreads));
        let interval = |change: Option<Jackknifed>| {
            let change = Jackknifed { spread: change?.spread.among(pooled), ..change? };
            Some(change.interval_among(LuckSource::ALL.len() * pairs.len()))
        };
        changes.into_iter().map(|of_pair| of_pair.map(interval)).collect()
    }

    /// Whether a point of luck from `source` moves the result about as far here as in `other`. It moves it less where the
    /// judge values what does not count, such as a hand that a draft then passes on.
    fn is_judged_like(&self, other: &LuckShares, source: LuckSource) -> bool {
        let slopes = |left_out: &dyn Fn(usize) -> bool| {
            Some([self.pooled(source, left_out)?.slope(), other.pooled(source, left_out)?.slope()])
        };
        let gap = Jackknifed::of(self.rotation.max(other.rotation), |left_out| {
            slopes(left_out).map(|[one, other]| one - other)
        });
        gap.zip(slopes(&|_| false)).is_none_or(|(gap, [one, other])| {
            let is_sure = by_chance(gap.estimate, gap.error, gap.freedom, ALPHA).excludes_zero();
            !is_sure || gap.estimate.abs() <= UNLIKE_SLOPES * one.max(other)
        })
    }

    /// The share of `source` in the groups that are not `left_out`.
    fn without(&self, source: LuckSource, left_out: &dyn Fn(usize) -> bool) -> Option<f64> {
        self.pooled(source, left_out).map(|pooled| pooled.explained(pooled.slope()))
    }

    fn pooled(&self, source: LuckSource, left_out: &dyn Fn(usize) -> bool) -> Option<Covariance> {
        let mut sides = vec![Moments::default(); self.sides];
        for (_, group) in self.sums.chunks(self.sides).enumerate().filter(|of| !left_out(of.0)) {
            sides.iter_mut().zip(group).for_each(|(sum, more)| *sum += more[source as usize]);
        }
        let games: f64 = self.sums.iter().step_by(self.sides).map(|of| of[0].games()).sum();
        let (pooled, is_measured) =
            (Covariance::pooled(sides), self.has_cards || source == LuckSource::Dice);
        (is_measured && games >= FEWEST && pooled.result > 0.0).then_some(pooled)
    }
}

/// A figure, with its errors by the jackknife.
#[derive(Clone, Copy)]
struct Jackknifed {
    estimate: f64,
    /// The standard error by chance, which has `freedom` degrees of freedom.
    error: f64,
    freedom: f64,
    spread: FitSpread,
}

impl Jackknifed {
    /// Works out a `figure`, which is told which groups to leave out.
    fn of(
        rotation: Rotation,
        figure: impl Fn(&dyn Fn(usize) -> bool) -> Option<f64>,
    ) -> Option<Jackknifed> {
        let (groups, fits) = (rotation.groups(GROUPS), rotation.count());
        let without_each = |parts: usize| -> Option<Vec<f64>> {
            (0..parts).map(|part| figure(&|group| group % parts == part)).collect()
        };
        let (estimate, error) = (figure(&|_| false)?, jackknife(&without_each(groups)?).sqrt());
        let freedom = groups as f64 - 1.0;
        let by_fit = if fits > 1 { without_each(fits)? } else { Vec::new() };
        let spread = FitSpread::new(by_chance(estimate, error, freedom, ALPHA), &by_fit, rotation);
        Some(Jackknifed { estimate, error, freedom, spread })
    }

    /// Its interval, with Bonferroni's correction for this many `comparisons`.
    fn interval_among(self, comparisons: usize) -> Interval {
        let risk = ALPHA / comparisons as f64;
        self.spread.widen(by_chance(self.estimate, self.error, self.freedom, risk), risk)
    }
}

fn by_chance(estimate: f64, error: f64, freedom: f64, risk: f64) -> Interval {
    let reach = students_t(risk, freedom) * error;
    Interval { estimate, low: estimate - reach, high: estimate + reach }
}
