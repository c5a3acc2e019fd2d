//! One arm's results, and the scores that follow from them.

use brink_kernel::{LuckTerms, Winner};

use crate::bucket::{BUCKETS, Bucket};
use crate::fits::FitSpread;
use crate::interval::{ALPHA, Interval, share_with_failures, wilson_of};
use crate::moments::{Covariance, Moments, rounded};
use crate::rotation::{Breakdown, Rotation};

/// Luck is taken out only once this many games have not been won by the side that wins most. Fewer cannot show how much
/// of it counts.
const FEWEST_UPSETS: u64 = 20;

/// The wins, draws, failed games and luck of one arm. Its size does not grow past the first [`BUCKETS`] deals.
#[derive(Clone, Debug)]
pub struct Record {
    sides: usize,
    rotation: Rotation,
    /// Bucket after bucket: the wins of each side, and then the draws.
    counts: Vec<u32>,
    /// The failed games in each bucket. The list stops at the last bucket that has any.
    failed: Vec<u32>,
    /// Bucket after bucket: the luck of each side. The list stops at the last bucket that has any.
    luck: Vec<f32>,
    /// For each side, over all the games.
    moments: Vec<Moments>,
}

/// What `side` scores by this result, where this many `sides` share a draw.
pub(crate) fn points(winner: Winner, side: usize, sides: usize) -> f64 {
    match winner {
        Winner::Side(winner) => f64::from(usize::from(winner) == side),
        Winner::Draw => 1.0 / sides as f64,
    }
}

impl Record {
    /// An empty record of a game with this many sides.
    pub fn new(sides: usize) -> Record {
        let (counts, failed, luck) = Default::default();
        Record {
            sides,
            rotation: Rotation::default(),
            counts,
            failed,
            luck,
            moments: vec![Moments::default(); sides],
        }
    }

    /// This record, for an arm with this `rotation`.
    #[must_use]
    pub fn with_rotation(self, rotation: Rotation) -> Record {
        Record { rotation, ..self }
    }

    /// Adds the result of one deal.
    ///
    /// # Panics
    /// If the winner is not one of the sides.
    pub fn add(&mut self, deal: u64, winner: Winner) {
        self.add_with_luck(deal, winner, None);
    }

    /// As [`add`](Self::add), with the game's luck if that was measured.
    pub fn add_with_luck(&mut self, deal: u64, winner: Winner, luck: Option<&LuckTerms>) {
        let (sides, bucket) = (self.sides, (deal % BUCKETS) as usize);
        let place = match winner {
            Winner::Side(side) if usize::from(side) < sides => usize::from(side),
            Winner::Side(side) => panic!("there is no side {side}"),
            Winner::Draw => sides,
        };
        row(&mut self.counts, bucket, sides + 1)[place] += 1;
        for side in 0..sides {
            let own = luck.and_then(|of| Some(of.dice.get(side)? + of.cards.get(side)?));
            let own = own.map(|own| rounded(own.into()));
            self.moments[side] += Moments::of(points(winner, side, sides), own.unwrap_or(0.0));
            if let Some(own) = own {
                row(&mut self.luck, bucket, sides)[side] += own as f32;
            }
        }
    }

    /// Adds a deal whose game failed.
    pub fn add_failure(&mut self, deal: u64) {
        let bucket = (deal % BUCKETS) as usize;
        // The deal's bucket must exist in `counts`, even if none of its games finishes.
        row(&mut self.counts, bucket, self.sides + 1);
        row(&mut self.failed, bucket, 1)[0] += 1;
    }

    /// Adds all the games of `other`, which has as many sides.
    pub fn merge(&mut self, other: &Record) {
        fn add<T: Copy + Default + std::ops::AddAssign>(sums: &mut Vec<T>, more: &[T]) {
            row(sums, 0, more.len()).iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
        }
        add(&mut self.counts, &other.counts);
        add(&mut self.failed, &other.failed);
        add(&mut self.luck, &other.luck);
        add(&mut self.moments, &other.moments);
    }

    /// The same record, with none of its finished games.
    #[must_use]
    pub fn failures_only(self) -> Record {
        let (counts, failed) = (vec![0; self.counts.len()], self.failed);
        Record { counts, failed, ..Record::new(self.sides).with_rotation(self.rotation) }
    }

    /// The number of games that failed.
    pub fn failed(&self) -> u64 {
        self.failed.iter().copied().map(u64::from).sum()
    }

    /// The number of games that finished.
    pub fn games(&self) -> u64 {
        self.counts.iter().copied().map(u64::from).sum()
    }

    /// The number of games that `side` won.
    pub fn wins(&self, side: usize) -> u64 {
        if side < self.sides { self.total(side) } else { 0 }
    }

    /// The number of sides that can win.
    pub fn sides(&self) -> usize {
        self.sides
    }

    /// What took turns at its deals.
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    fn total(&self, place: usize) -> u64 {
        self.counts.chunks(self.sides + 1).map(|bucket| u64::from(bucket[place])).sum()
    }

    /// The number of drawn games.
    pub fn draws(&self) -> u64 {
        self.total(self.sides)
    }

    /// The share of games that `side` won, with a draw shared equally among the sides, and with the luck taken out.
    ///
    /// ```
    /// let mut record = brink_stats::Record::new(2);
    /// (0..400).for_each(|deal| record.add(deal, brink_kernel::Winner::Side(0)));
    /// (400..1000).for_each(|deal| record.add_failure(deal));
    /// // It won every game that finished, and may have lost the other 60%.
    /// let score = record.score(0).unwrap();
    /// assert_eq!((score.estimate, (score.low * 100.0).round()), (1.0, 37.0));
    /// ```
    pub fn score(&self, side: usize) -> Option<Interval> {
        let (by_chance, spread) = self.by_chance(side)?;
        let with_failed = self.share(by_chance.estimate * self.games() as f64)?;
        let interval = if self.failed() > 0 { with_failed } else { by_chance };
        Some(spread.widen(interval, ALPHA).map(|score| score.clamp(0.0, 1.0)))
    }

    /// The score of `side` in the finished games, with its interval for chance alone, and how it varies between fits.
    fn by_chance(&self, side: usize) -> Option<(Interval, FitSpread)> {
        let buckets = (side < self.sides).then(|| self.buckets(side))?;
        let total = Bucket::total(&buckets);
        // A score without its luck is as precise as a plain one from more games, whose interval is Wilson's.
        let score =
            wilson_of(total.mean()?.clamp(0.0, 1.0), total.games * self.relative_efficiency(side));
        let without_each = Bucket::means_without_each(&buckets, self.rotation.count());
        Some((score, FitSpread::new(score, &without_each, self.rotation)))
    }

    /// The score of `side` in the games of each fit, or of each pack.
    pub fn breakdown(&self, side: usize) -> Breakdown {
        let count = self.rotation.count();
        let buckets = if side < self.sides { self.buckets(side) } else { Vec::new() };
        let score = |fit| Some(Bucket::of_fit(&buckets, fit, count).mean()?.clamp(0.0, 1.0));
        Breakdown { by: self.rotation, values: (0..count).map(score).collect() }
    }

    /// How many games with their luck left in would give the score of `side` as precisely as one does without it.
    pub fn relative_efficiency(&self, side: usize) -> f64 {
        let Some(moments) = self.moments.get(side) else { return 1.0 };
        // The slope was fitted to these very games, which flatters it a little.
        let (games, left) = (moments.games(), 1.0 - moments.covariance().explained(self.slope()));
        ((games - 3.0) / (games * left + 1.0)).max(1.0)
    }

    /// How much of each game's luck is taken out of its result. It is about 1 for players like the judge of luck, and less
    /// where luck makes little difference, as between very unequal ones.
    fn slope(&self) -> f64 {
        let most = (0..=self.sides).map(|place| self.total(place)).max().unwrap_or(0);
        let is_known = self.games() - most >= FEWEST_UPSETS;
        if is_known { Covariance::pooled(self.moments.iter().copied()).slope() } else { 0.0 }
    }

    /// The share of games with some property, given that `count` finished games have it. Any failed game may have it
    /// too. The interval covers chance alone.
    pub fn share(&self, count: f64) -> Option<Interval> {
        share_with_failures(count, self.games(), self.failed())
    }

    /// The furthest that any side's interval reaches, going by the finished games: for chance alone, and in all.
    pub(crate) fn reaches(&self) -> Option<[f64; 2]> {
        (0..self.sides).try_fold([0.0_f64; 2], |[by_chance, in_all], side| {
            let (score, spread) = self.by_chance(side)?;
            Some([
                by_chance.max(score.half_width()),
                in_all.max(spread.widen(score, ALPHA).half_width()),
            ])
        })
    }

    /// The same record, with its luck left in.
    #[must_use]
    pub fn with_luck_left_in(&self) -> Record {
        let (counts, failed) = (self.counts.clone(), self.failed.clone());
        Record { counts, failed, ..Record::new(self.sides).with_rotation(self.rotation) }
    }

    /// The results of `side`, with the luck taken out.
    pub(crate) fn buckets(&self, side: usize) -> Vec<Bucket> {
        let slope = self.slope();
        let bucket = |(index, counts): (usize, &[u32])| {
            let luck = self.luck.get(index * self.sides + side).map_or(0.0, |&luck| luck.into());
            let draws = f64::from(counts[self.sides]) / self.sides as f64;
            Bucket {
                points: f64::from(counts[side]) + draws - slope * luck,
                games: counts.iter().copied().map(f64::from).sum(),
                failed: self.failed.get(index).map_or(0.0, |&failed| failed.into()),
            }
        };
        self.counts.chunks(self.sides + 1).enumerate().map(bucket).collect()
    }
}

/// The row at `index` of a table whose rows have this `width`. The table grows to hold it.
fn row<T: Copy + Default>(table: &mut Vec<T>, index: usize, width: usize) -> &mut [T] {
    table.resize(table.len().max((index + 1) * width), T::default());
    &mut table[index * width..][..width]
}
