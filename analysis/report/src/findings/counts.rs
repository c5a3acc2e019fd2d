//! Folding a folder's games into counts by arm, in memory that does not grow with their number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use brink_dataset::{Arm, Results, Run};
use brink_kernel::{Row, Winner};
use brink_stats::{Interval, LuckShares, Record, Totals};
use serde::Serialize;

use super::inert::{self, Hashes};
use super::luck::{Replay, ReplayMatcher};
use super::metrics::{self, Metric};
use crate::{Error, redact};

/// The most failed games of an arm that are kept to be named.
const MOST_FAILURES: usize = 10;

/// Numbers of games: the wins of each side, and then the draws.
pub(crate) type ByWinner = Vec<u64>;

/// How a game ended. The winner is an index into a [`ByWinner`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    pub(crate) turn: usize,
    pub(crate) ending: usize,
    pub(crate) winner: usize,
}

/// The games of an arm in which the set-up had no room to place the whole handicap.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Shortfall {
    pub(crate) games: u64,
    /// The smallest amount of the handicap that any game placed.
    pub(crate) least_placed: u32,
    /// All the arm's games that had a result.
    pub(crate) out_of: u64,
}

/// The counts of one arm. None depends on the order of its games.
pub(crate) struct Counts<'a> {
    pub(crate) arm: &'a Arm,
    /// The arm's index among the run's arms.
    pub(crate) index: usize,
    pub(crate) is_baseline: bool,
    /// The index of the side that has the handicap.
    pub(crate) handicap_side: Option<usize>,
    pub(crate) record: Record,
    /// How much of the result is luck. It is empty for a probe.
    pub(crate) luck: LuckShares,
    /// The number of games with each ending, by winner.
    pub(crate) endings: Vec<ByWinner>,
    /// The number of games that ended on each turn, by winner.
    pub(crate) turns: Vec<ByWinner>,
    /// For each [`Finish`], the number of games that ended so, and the lowest deal number among them.
    pub(crate) finishes: BTreeMap<Finish, (u64, u64)>,
    /// The sum of each [`Metric`] over the games. It is empty for a probe.
    pub(crate) totals: Totals,
    /// For each metric, the highest value of its column and the first deal to have that.
    pub(crate) extremes: Vec<Option<(i32, Reverse<u64>)>>,
    /// The sum of the fingerprints, which tells whether two runs played the same games.
    pub(crate) digest: i64,
    pub(super) hashes: Hashes,
    /// Set if some game could not place the whole handicap. The arm's games then count toward no figure.
    pub(crate) shortfall: Option<Shortfall>,
    /// The first few deals that failed, and why they did, in words that may be published.
    pub(crate) failures: BTreeMap<u64, String>,
}

/// What one pass over a folder's games yields. The findings are drawn from this, and refer to its arms.
pub(crate) struct CountedRun<'a> {
    pub(super) results: &'a Results,
    pub(super) metrics: Vec<Metric<'a>>,
    pub(super) arms: Vec<Counts<'a>>,
    pub(super) replays: Vec<Replay>,
}

impl<'a> CountedRun<'a> {
    pub(crate) fn read(results: &'a Results) -> Result<CountedRun<'a>, Error> {
        let (run, game) = (results.run(), &results.run().game);
        let (metrics, mut pairing) = (metrics::all(game), ReplayMatcher::new(run));
        let mut arms: Vec<_> =
            (0..run.arms.len()).map(|at| Counts::new(run, at, &metrics)).collect();
        let unplaced = game.timeline.unplaced_handicap.as_ref();
        let unplaced = game.columns.iter().position(|column| Some(&column.id) == unplaced);
        results.for_each_game(|stored| {
            pairing.add(&stored);
            let counts = &mut arms[stored.arm];
            counts.hashes.add(&stored);
            if let Some((row, column)) = stored.result.as_ref().ok().zip(unplaced) {
                counts.add_unplaced(row.columns[column]);
            }
            match stored.result {
                Ok(row) => counts.add(stored.deal, &row, game.sides.len(), &metrics),
                Err(cause) => counts.add_failure(stored.deal, redact::failure(&cause)),
            }
        })?;
        if arms.iter().all(|arm| arm.stored() == 0) && results.dir().join("index.html").exists() {
            return Err(Error::NoGames(results.dir().to_owned()));
        }
        arms.iter_mut().for_each(|counts| counts.withhold_if_short(run, &metrics));
        inert::hash_tallies(&mut arms, results)?;
        let replays = pairing.finish(&arms);
        Ok(CountedRun { results, metrics, arms, replays })
    }
}

impl<'a> Counts<'a> {
    fn new(run: &'a Run, index: usize, metrics: &[Metric]) -> Counts<'a> {
        let (arm, game) = (&run.arms[index], &run.game);
        let has_handicap = |id: &String| Some(id) == arm.handicap_side.as_ref();
        let (sides, rotation) = (arm.contenders.unwrap_or(game.sides.len()), arm.rotation());
        let luck = LuckShares::new(sides, rotation);
        Counts {
            arm,
            index,
            is_baseline: arm.variant == run.arms[0].variant,
            handicap_side: game.sides.iter().position(|side| has_handicap(&side.id)),
            record: Record::new(sides).with_rotation(rotation),
            luck: if game.timeline.omits_card_luck { luck.of_dice_alone() } else { luck },
            endings: vec![vec![0; game.sides.len() + 1]; game.endings.len()],
            turns: Vec::new(),
            finishes: BTreeMap::new(),
            totals: Totals::new(metrics.len(), rotation),
            extremes: vec![None; metrics.len()],
            digest: 0,
            hashes: Hashes::default(),
            shortfall: None,
            failures: BTreeMap::new(),
        }
    }

    fn add(&mut self, deal: u64, row: &Row, sides: usize, metrics: &[Metric]) {
        let winner = match row.outcome.winner {
            Winner::Side(side) if usize::from(side) >= self.record.sides() => {
                return self.add_failure(deal, "it was won by a side that cannot win".to_owned());
            }
            Winner::Side(side) => usize::from(side),
            Winner::Draw => sides,
        };
        let (turn, ending) = (usize::from(row.outcome.end_turn), usize::from(row.outcome.ending));
        if self.turns.len() <= turn {
            self.turns.resize(turn + 1, vec![0; sides + 1]);
        }
        self.turns[turn][winner] += 1;
        self.endings[ending][winner] += 1;
        let (games, first) =
            self.finishes.entry(Finish { turn, ending, winner }).or_insert((0, deal));
        (*games, *first) = (*games + 1, deal.min(*first));
        self.record.add_with_luck(deal, row.outcome.winner, row.luck.as_ref());
        self.digest = self.digest.wrapping_add(row.fingerprint);
        if self.arm.probe.is_none() {
            row.luck.iter().for_each(|luck| self.luck.add(deal, row.outcome.winner, luck));
            self.totals.add(deal, |kind| metrics[kind].value(row));
            for (extreme, metric) in self.extremes.iter_mut().zip(metrics) {
                *extreme = metric.column(row).map(|value| (value, Reverse(deal))).max(*extreme);
            }
        }
    }

    fn add_unplaced(&mut self, points: i32) {
        if points > 0 {
            let least_placed = self.arm.handicap.saturating_sub(points.cast_unsigned());
            let so_far =
                self.shortfall.get_or_insert(Shortfall { least_placed, ..Shortfall::default() });
            so_far.games += 1;
            so_far.least_placed = so_far.least_placed.min(least_placed);
        }
    }

    /// Drops all the arm's results if any game could not place its whole handicap. Dropping only those games would bias
    /// the rest toward certain set-ups.
    fn withhold_if_short(&mut self, run: &'a Run, metrics: &[Metric]) {
        let Some(shortfall) = self.shortfall else { return };
        let played = std::mem::replace(self, Counts::new(run, self.index, metrics));
        self.shortfall = Some(Shortfall { out_of: played.record.games(), ..shortfall });
        self.record = played.record.failures_only();
        (self.digest, self.failures) = (played.digest, played.failures);
    }

    fn add_failure(&mut self, deal: u64, cause: String) {
        self.record.add_failure(deal);
        if self.arm.probe.is_none() {
            self.totals.add_failure(deal);
        }
        self.failures.insert(deal, cause);
        if self.failures.len() > MOST_FAILURES {
            self.failures.pop_last();
        }
    }

    /// Like "baseline/standard/us+2".
    pub(crate) fn name(&self) -> &'a str {
        &self.arm.arm
    }

    /// Whether this is one of the study's own arms, not a probe, and has results.
    pub(crate) fn has_own_games(&self) -> bool {
        self.arm.probe.is_none() && self.record.games() > 0
    }

    /// The number of the arm's games in the folder, including those that failed or were dropped for a shortfall.
    pub(crate) fn stored(&self) -> u64 {
        self.record.games() + self.record.failed() + self.shortfall.map_or(0, |short| short.out_of)
    }

    /// Whether over 1% of the arm's games failed. The finished games then cannot be trusted to show the range of an
    /// unbounded figure, such as a game's length.
    pub(crate) fn has_many_failures(&self) -> bool {
        self.record.failed() * 100 > self.stored()
    }

    /// The handicap as seen by `side`: positive if it is that side's, and negative if another's.
    pub(crate) fn handicap_for(&self, side: usize) -> i64 {
        let amount = i64::from(self.arm.handicap);
        if self.handicap_side == Some(side) { amount } else { -amount }
    }

    /// The score of `side` in an arm of a [`Series`](super::Series), all of which have games.
    pub(crate) fn score(&self, side: usize) -> Interval {
        self.record.score(side).expect("the arm has games")
    }

    /// The share of the games that had the ending at this index.
    pub(crate) fn ending_share(&self, ending: usize) -> Option<f64> {
        Some(self.record.share(self.endings[ending].iter().sum::<u64>() as f64)?.estimate)
    }

    /// The mean of the last turn played, if that varied and few games failed. The interval lets the failed games end on
    /// any turn from the earliest to the latest that was seen.
    pub(crate) fn mean_turn(&self) -> Option<Interval> {
        let counts: Vec<u64> = self.turns.iter().map(|games| games.iter().sum()).collect();
        let finished = brink_stats::mean(&counts).filter(|_| !self.has_many_failures())?;
        let with_failed_on = |turn: usize| {
            let mut counts = counts.clone();
            counts[turn] += self.record.failed();
            brink_stats::mean(&counts)
        };
        let ends = [counts.iter().position(|&games| games > 0)?, counts.len() - 1];
        let by_chance = finished.spanning(ends.into_iter().filter_map(with_failed_on));
        Some(self.totals.widened(metrics::LENGTH, by_chance).map(|value| value.max(0.0)))
    }

    /// The first turn by whose end half the games were over.
    pub(crate) fn median_turn(&self) -> Option<u64> {
        let (games, mut over) = (self.record.games(), 0);
        let reaches_half = |ended: &ByWinner| {
            over += ended.iter().sum::<u64>();
            2 * over >= games
        };
        self.turns.iter().position(reaches_half).map(|turn| turn as u64)
    }
}
