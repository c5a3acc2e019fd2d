//! Numbers that describe a game apart from who won: its length, its ending, whether it was drawn, and the game's own traits.

use brink_kernel::timeline::Trait;
use brink_kernel::{Description, Row, Winner};
use brink_stats::{Difference, Interval};

use super::Pair;
use super::effect::are_same_games;

/// A sure change is large if it moves a share of the games by `LARGE_SHARE`, the last turn by `LARGE_TURNS`, or another
/// mean by `LARGE_PART` of itself.
const LARGE_SHARE: f64 = 0.02;
const LARGE_TURNS: f64 = 0.3;
const LARGE_PART: f64 = 0.1;

/// The index of the game's length among the metrics.
pub(super) const LENGTH: usize = 0;

/// One number that every game has.
#[derive(Clone, Copy)]
pub(crate) struct Metric<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) kind: Kind<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    Length,
    Draw,
    /// The ending at this index.
    Ending(u8),
    /// A number that the game itself defines for each game played, and the index of the column that holds it.
    Trait(&'a Trait, usize),
}

/// How far one metric differs between a variant's arms and the baseline's.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub(crate) metric: Metric<'a>,
    /// The metric's mean in the baseline.
    pub(crate) from: f64,
    /// The change, with an interval wide enough for all the changes of a report to hold at once.
    pub(crate) interval: Interval,
}

pub(super) fn all(game: &Description) -> Vec<Metric<'_>> {
    let traits = game.timeline.traits.iter().filter_map(|own| {
        let column = game.columns.iter().position(|column| column.id == own.column)?;
        Some(Metric { id: &own.id, name: &own.name, kind: Kind::Trait(own, column) })
    });
    let endings = game.endings.iter().zip(0..=u8::MAX);
    let endings =
        endings.map(|(of, index)| Metric { id: &of.id, name: &of.name, kind: Kind::Ending(index) });
    let length = Metric { id: "end_turn", name: "Last turn", kind: Kind::Length };
    let draws = Metric { id: "draws", name: "Draws", kind: Kind::Draw };
    [length].into_iter().chain(traits).chain([draws]).chain(endings).collect()
}

impl Metric<'_> {
    pub(crate) fn is_share(self) -> bool {
        match self.kind {
            Kind::Length => false,
            Kind::Draw | Kind::Ending(_) => true,
            Kind::Trait(own, _) => own.at_least.is_some(),
        }
    }

    /// The value of a trait's column in `row`. `None` for any other kind of metric.
    pub(super) fn column(self, row: &Row) -> Option<i32> {
        if let Kind::Trait(_, column) = self.kind { Some(row.columns[column]) } else { None }
    }

    pub(super) fn value(self, row: &Row) -> f64 {
        f64::from(match self.kind {
            Kind::Length => row.outcome.end_turn.into(),
            Kind::Draw => i32::from(row.outcome.winner == Winner::Draw),
            Kind::Ending(ending) => i32::from(row.outcome.ending == ending),
            Kind::Trait(own, at) => {
                own.at_least.map_or(row.columns[at], |least| (row.columns[at] >= least).into())
            }
        })
    }
}

impl Change<'_> {
    /// Whether the change is sure, and large enough to mention.
    pub(crate) fn is_large(&self) -> bool {
        let least = match self.metric.kind {
            _ if self.metric.is_share() => LARGE_SHARE,
            Kind::Length => LARGE_TURNS,
            _ => LARGE_PART * self.from.abs(),
        };
        self.interval.excludes_zero() && self.interval.estimate.abs() >= least
    }
}

/// For each of `sets` of pairs, each metric's mean in the first arm of a pair less that in the second, averaged over the
/// set. The intervals allow for all of them being reported together.
pub(crate) fn changes<'a>(metrics: &[Metric<'a>], sets: &[Vec<Pair>]) -> Vec<Vec<Change<'a>>> {
    let measured = Vec::from_iter(sets.iter().map(|pairs| differences(metrics, pairs)));
    let acted = sets.iter().zip(&measured).filter(|(pairs, _)| !are_same_games(pairs));
    let spread = Difference::pool(acted.flat_map(|(_, all)| all).map(|(.., of)| of.clone()));
    let change = |(metric, from, difference): (Metric<'a>, f64, Difference)| {
        let interval = difference.among(spread).interval_among(sets.len() * metrics.len());
        Change { metric, from, interval }
    };
    measured.into_iter().map(|all| all.into_iter().map(change).collect()).collect()
}

/// Each metric that can be compared, with its mean in the second arms of `pairs`, and its difference.
fn differences<'a>(metrics: &[Metric<'a>], pairs: &[Pair]) -> Vec<(Metric<'a>, f64, Difference)> {
    let totals: Vec<_> = pairs.iter().map(|[one, other]| (&one.totals, &other.totals)).collect();
    let difference = |(kind, &metric): (usize, &Metric<'a>)| {
        let limit = if metric.is_share() { 1.0 } else { f64::MAX };
        let from = totals.iter().map(|(_, other)| other.mean(kind)).sum::<Option<f64>>()?;
        Some((metric, from / pairs.len() as f64, Difference::between_means(&totals, kind, limit)?))
    };
    let has_many_failures = pairs.iter().flatten().any(|counts| counts.has_many_failures());
    let is_bounded = |(_, metric): &(usize, &Metric)| metric.is_share() || !has_many_failures;
    metrics.iter().enumerate().filter(is_bounded).filter_map(difference).collect()
}
