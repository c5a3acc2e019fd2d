//! How much one side's score differs between arms that played the same deals.
//!
//! The spread of the difference between [buckets](crate::bucket) gives its standard error.

use crate::bucket::Bucket;
use crate::fits::FitSpread;
use crate::interval::{ALPHA, Interval, critical_value};
use crate::pooling::PooledSpread;
use crate::record::Record;
use crate::rotation::{Breakdown, Rotation};
use crate::totals::Totals;

/// A difference in score, or in the mean of some other number, measured deal by deal.
#[derive(Clone, Debug)]
pub struct Difference {
    finished: PairedEstimate,
    /// The lowest and the highest that the difference could be, over all results of the failed games.
    extremes: [PairedEstimate; 2],
    spread: FitSpread,
    breakdown: Breakdown,
}

/// A difference between games that all have results.
#[derive(Clone, Copy, Debug)]
struct PairedEstimate {
    estimate: f64,
    deals: f64,
    variance: f64,
    /// What the variance would be had every arm played deals of its own.
    unpaired_variance: f64,
    /// The largest possible size of the difference, such as 1 for scores.
    limit: f64,
}

impl Difference {
    /// The score of `side` in the first arm of a pair less that in the second, averaged over `pairs`.
    /// There is none if an arm has no games.
    pub fn between(pairs: &[(&Record, &Record)], side: usize) -> Option<Difference> {
        let buckets = pairs.iter().map(|(a, b)| [a.buckets(side), b.buckets(side)]);
        let rotation = pairs.iter().map(|(a, b)| a.rotation().max(b.rotation())).max()?;
        Difference::of_buckets(&buckets.collect::<Vec<_>>(), rotation, [0.0, 1.0], 1.0)
    }

    /// As [`between`](Self::between), for the mean of one `kind` of whole number, which differs by `limit` at most.
    /// A failed game may have had any value from the least to the most that a finished one has.
    pub fn between_means(
        pairs: &[(&Totals, &Totals)],
        kind: usize,
        limit: f64,
    ) -> Option<Difference> {
        let buckets = pairs.iter().map(|(a, b)| [a.buckets(kind), b.buckets(kind)]);
        let ranges = pairs.iter().flat_map(|(a, b)| [a.range(kind), b.range(kind)]);
        let range = ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let rotation = pairs.iter().map(|(a, b)| a.rotation.max(b.rotation)).max()?;
        Difference::of_buckets(&buckets.collect::<Vec<_>>(), rotation, range, limit)
    }

    /// The difference between paired arms' buckets, where a failed game could have had from `least` to `most` points.
    fn of_buckets(
        pairs: &[[Vec<Bucket>; 2]],
        rotation: Rotation,
        [least, most]: [f64; 2],
        limit: f64,
    ) -> Option<Difference> {
        let (finished, fits) = (PairedEstimate::of(pairs, limit)?, rotation.count());
        let each = |total: fn(&[Bucket], usize, usize) -> Bucket| {
            (0..fits).map(move |fit| {
                let mean = |arm: &[Bucket]| total(arm, fit, fits).mean();
                let sum: Option<f64> = pairs.iter().map(|[a, b]| Some(mean(a)? - mean(b)?)).sum();
                Some(sum? / pairs.len() as f64)
            })
        };
        let without_each = Vec::from_iter(each(Bucket::without_fit).flatten());
        let spread = FitSpread::new(finished.interval_among(1), &without_each, rotation);
        let breakdown = Breakdown { by: rotation, values: each(Bucket::of_fit).collect() };
        if pairs.iter().flatten().all(|arm| Bucket::total(arm).failed == 0.0) {
            return Some(Difference { finished, extremes: [finished; 2], spread, breakdown });
        }
        let extreme = |first: f64, second: f64| {
            let complete = |[a, b]: &[Vec<Bucket>; 2]| {
                [Bucket::completed(a, first), Bucket::completed(b, second)]
            };
            PairedEstimate::of(&pairs.iter().map(complete).collect::<Vec<_>>(), limit)
        };
        let extremes = [extreme(least, most)?, extreme(most, least)?];
        Some(Difference { finished, extremes, spread, breakdown })
    }

    /// How far the fits differ on `differences` of one kind, taken together.
    pub fn pool(differences: impl IntoIterator<Item = Difference>) -> PooledSpread {
        FitSpread::pool(&Vec::from_iter(differences.into_iter().map(|of| of.spread)))
    }

    /// This difference as one of those `pooled`, which makes its intervals steadier.
    #[must_use]
    pub fn among(self, pooled: PooledSpread) -> Difference {
        Difference { spread: self.spread.among(pooled), ..self }
    }

    /// The difference with its own 95% interval.
    pub fn interval(&self) -> Interval {
        self.interval_among(1)
    }

    /// The difference with its interval widened by Bonferroni's correction for this many `comparisons`.
    pub fn interval_among(&self, comparisons: usize) -> Interval {
        let (risk, limit) = (ALPHA / comparisons.max(1) as f64, self.finished.limit);
        self.spread.widen(self.by_chance(comparisons), risk).map(|value| value.clamp(-limit, limit))
    }

    fn by_chance(&self, comparisons: usize) -> Interval {
        let extremes = self.extremes.map(|extreme| extreme.interval_among(comparisons));
        self.finished.interval_among(comparisons).spanning(extremes)
    }

    /// The difference in the games of each fit, or of each pack.
    pub fn breakdown(&self) -> &Breakdown {
        &self.breakdown
    }

    /// Whether the fits, or the packs, surely differ on it, so that more games would not settle it.
    pub fn do_fits_disagree(&self) -> bool {
        self.spread.is_disagreement()
    }

    /// Roughly how many games per arm would narrow the interval enough to show either a sure effect or one below `margin`,
    /// among this many `comparisons`, given that `games` gave this difference. `None` if the failed games alone leave
    /// as much doubt as `margin`. It takes more if the fits really differ.
    pub fn games_to_decide(&self, comparisons: usize, games: u64, margin: f64) -> Option<u64> {
        let open = self.extremes[1].estimate - self.extremes[0].estimate;
        let interval = self.interval_among(comparisons);
        let by_luck = Interval { high: interval.high - open, ..interval };
        (open < margin).then(|| by_luck.games_to_decide(games, margin - open))
    }

    /// How many times more games the same precision would take on unshared deals. `None` if the difference between the
    /// arms is the same in every deal.
    pub fn pairing_gain(&self) -> Option<f64> {
        let PairedEstimate { variance, unpaired_variance, .. } = self.finished;
        (variance > unpaired_variance * f64::EPSILON).then(|| unpaired_variance / variance)
    }
}

impl PairedEstimate {
    fn of(pairs: &[[Vec<Bucket>; 2]], limit: f64) -> Option<PairedEstimate> {
        let games = pairs.iter().flatten().map(|arm| Bucket::total(arm).games);
        let deals = games.reduce(f64::min).filter(|&deals| deals > 0.0)?;
        let weight = 1.0 / pairs.len() as f64;
        let (mut estimate, mut unpaired_variance) = (0.0, 0.0);
        // Each bucket's influence on the estimate. Luck that the arms share cancels here.
        let mut pulls: Vec<f64> = Vec::new();
        for (buckets, weight) in pairs.iter().flat_map(|[a, b]| [(a, weight), (b, -weight)]) {
            let Bucket { points, games, .. } = Bucket::total(buckets);
            let (score, weight_of_a_game) = (points / games, weight / games);
            estimate += weight * score;
            pulls.resize(pulls.len().max(buckets.len()), 0.0);
            for (total, bucket) in pulls.iter_mut().zip(buckets) {
                let pull = weight_of_a_game * (bucket.points - score * bucket.games);
                *total += pull;
                unpaired_variance += pull * pull;
            }
        }
        let variance = pulls.iter().map(|pull| pull * pull).sum();
        Some(PairedEstimate { estimate, deals, variance, unpaired_variance, limit })
    }

    fn interval_among(&self, comparisons: usize) -> Interval {
        // The Bonett-Price adjustment adds one made-up deal in favour of each arm, which keeps the interval from being
        // too narrow when the arms seldom or never disagree.
        let n = self.deals;
        let squares = n * n * self.variance + n * self.estimate.powi(2) + 2.0;
        let centre = self.estimate * n / (n + 2.0);
        let error = ((squares / (n + 2.0) - centre * centre) / (n + 2.0)).sqrt();
        let reach = critical_value(ALPHA / comparisons.max(1) as f64) * error;
        let (low, high) = ((centre - reach).max(-self.limit), (centre + reach).min(self.limit));
        Interval::around(self.estimate, low, high)
    }
}

/// One player's score against another in a two-sided game, on average over both seatings of the same
/// deals: the arm in which it took the first side, and the one in which it took the second.
pub fn head_to_head(as_first: &Record, as_second: &Record) -> Option<Interval> {
    let lead = Difference::between(&[(as_first, as_second)], 0)?.interval();
    Some(lead.map(|lead| (1.0 + lead) / 2.0))
}
