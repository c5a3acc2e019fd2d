//! Deals played twice, with some of their luck changed: how much of the result stays.

use brink_kernel::Winner;

use crate::interval::{ALPHA, Interval, critical_value, share_with_failures};

/// The deals, counted by their first result and their second.
#[derive(Clone, Debug)]
pub struct Rematch {
    sides: usize,
    counts: Vec<u64>,
    /// The deals in which either game failed.
    failed: u64,
}

impl Rematch {
    /// An empty count, for a game with this many sides.
    pub fn new(sides: usize) -> Rematch {
        Rematch { sides, counts: vec![0; (sides + 1).pow(2)], failed: 0 }
    }

    /// Adds both results of one deal.
    pub fn add(&mut self, results: [Winner; 2]) {
        let [first, second] = results.map(|winner| match winner {
            Winner::Side(side) => usize::from(side).min(self.sides),
            Winner::Draw => self.sides,
        });
        self.counts[first * (self.sides + 1) + second] += 1;
    }

    /// Adds a deal in which either game failed.
    pub fn add_failure(&mut self) {
        self.failed += 1;
    }

    /// The number of deals in which both games finished.
    pub fn deals(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The share of deals whose result changed.
    pub fn changed(&self) -> Option<Interval> {
        let same: u64 = self.counts.iter().step_by(self.sides + 2).sum();
        share_with_failures((self.deals() - same) as f64, self.deals(), self.failed)
    }

    /// The correlation between the two results, which is the share of the result's variance that is settled by
    /// what they have in common. There is none if every game went one way.
    pub fn correlation(&self) -> Option<Interval> {
        let finished = self.correlation_with(|_, _| 0.0)?;
        if self.failed == 0 {
            return Some(finished);
        }
        // Widen the interval for the failed deals. The correlation is lowest if they all had the same pair of results.
        // It is highest if each had the same winner twice, with those wins evening out the sides' totals.
        let (failed, sides) = (self.failed as f64, self.sides);
        let kinds = (0..sides).flat_map(|one| (one..sides).map(move |other| (one, other)));
        let alike = kinds.map(|kind| {
            self.correlation_with(|one, other| failed * f64::from((one, other) == kind))
        });
        let repeats = self.balancing_wins();
        let repeated = self.correlation_with(|one, other| {
            repeats.get(one).filter(|_| one == other).copied().unwrap_or(0.0)
        });
        Some(finished.spanning(alike.chain([repeated]).flatten()))
    }

    /// Shares out the failed deals as wins, always to the side that has won least. Returns the number for each side.
    fn balancing_wins(&self) -> Vec<f64> {
        const PARTS: u32 = 1000;
        let results = self.sides + 1;
        let wins = |side: usize| {
            let both = (0..results).map(|other| {
                self.counts[side * results + other] + self.counts[other * results + side]
            });
            both.sum::<u64>() as f64 / 2.0
        };
        let (wins, mut more) = (Vec::from_iter((0..self.sides).map(wins)), vec![0.0; self.sides]);
        for _ in 0..PARTS {
            let total = |side: usize| wins[side] + more[side];
            let least = (0..self.sides).min_by(|&a, &b| total(a).total_cmp(&total(b)));
            more[least.unwrap_or(0)] += self.failed as f64 / f64::from(PARTS);
        }
        more
    }

    /// The correlation, after adding `more(first, second)` deals with each pair of results.
    fn correlation_with(&self, more: impl Fn(usize, usize) -> f64) -> Option<Interval> {
        let (estimate, _) = self.measure(&more)?;
        // Two made-up deals, spread over all pairs of winners, keep the interval honest when a pair is never seen.
        let is_decided = |result: usize| f64::from(result < self.sides);
        let made_up = 2.0 / (self.sides * self.sides) as f64;
        let (centre, error) = self.measure(|one, other| {
            more(one, other) + made_up * is_decided(one) * is_decided(other)
        })?;
        let reach = critical_value(ALPHA) * error;
        Some(Interval::around(estimate, (centre - reach).max(-1.0), (centre + reach).min(1.0)))
    }

    /// The correlation and its standard error (delta method), after adding `more(first, second)` deals of each result
    /// pair.
    fn measure(&self, more: impl Fn(usize, usize) -> f64) -> Option<(f64, f64)> {
        let (sides, results) = (self.sides, self.sides + 1);
        let cells = self.counts.iter().enumerate();
        let cells = cells.map(|(at, &count)| (at / results, at % results, count as f64));
        let cells: Vec<_> =
            cells.map(|(one, other, count)| (one, other, count + more(one, other))).collect();
        let deals: f64 = cells.iter().map(|&(.., count)| count).sum();
        let mean = |of: &dyn Fn(usize, usize) -> f64| {
            cells.iter().map(|&(one, other, count)| count * of(one, other)).sum::<f64>() / deals
        };
        let score = |result: usize, side: usize| {
            if result == sides { 1.0 / sides as f64 } else { f64::from(result == side) }
        };
        let usual: Vec<f64> = (0..sides)
            .map(|side| mean(&|one, other| score(one, side).midpoint(score(other, side))))
            .collect();
        let product = |one: usize, other: usize| -> f64 {
            (0..sides)
                .map(|side| (score(one, side) - usual[side]) * (score(other, side) - usual[side]))
                .sum()
        };
        let spread = |one: usize, other: usize| product(one, one).midpoint(product(other, other));
        let variance = Some(mean(&spread)).filter(|&variance| variance > 1e-12)?;
        let correlation = mean(&product) / variance;
        let pull = |one, other| {
            ((product(one, other) - correlation * spread(one, other)) / variance).powi(2)
        };
        Some((correlation, (mean(&pull) / deals).sqrt()))
    }
}
