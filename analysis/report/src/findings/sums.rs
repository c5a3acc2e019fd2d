//! Folding a folder's tallies over its batches, for the arms that need them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use brink_dataset::{Results, StoredSum};

use super::Counts;
use crate::Error;

/// Each arm's sums, keyed by the arm's index.
pub(super) type SumsByArm = BTreeMap<usize, Sums>;

/// Identifies one sum within a tally.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    item: Option<String>,
    turn: Option<i32>,
    period: Option<String>,
    side: Option<String>,
    measure: String,
}

/// The sums of one arm, by tally.
#[derive(Default)]
pub(super) struct Sums(HashMap<String, BTreeMap<Key, i64>>);

/// Selects sums from one tally. A field that is `None` matches everything, and the matches are added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Query<'a> {
    pub(super) tally: &'a str,
    pub(super) item: Option<&'a str>,
    pub(super) turn: Option<i32>,
    pub(super) period: Option<&'a str>,
    pub(super) side: Option<&'a str>,
    pub(super) measure: Option<&'a str>,
}

impl<'a> Query<'a> {
    pub(super) fn of(tally: &'a str) -> Self {
        Query { tally, ..Query::default() }
    }

    pub(super) fn item(self, item: &'a str) -> Self {
        Query { item: Some(item), ..self }
    }

    pub(super) fn turn(self, turn: i32) -> Self {
        Query { turn: Some(turn), ..self }
    }

    pub(super) fn side(self, side: &'a str) -> Self {
        Query { side: Some(side), ..self }
    }

    pub(super) fn measure(self, measure: &'a str) -> Self {
        Query { measure: Some(measure), ..self }
    }
}

/// Reads the sums of `arms`. To save memory, it keeps only the count of games and the sums that `is_kept` accepts.
pub(super) fn of<'a>(
    results: &Results,
    arms: impl IntoIterator<Item = &'a Counts<'a>>,
    is_kept: impl Fn(&StoredSum) -> bool,
) -> Result<SumsByArm, Error> {
    let mut all: SumsByArm = arms.into_iter().map(|arm| (arm.index, Sums::default())).collect();
    if !all.is_empty() {
        results.for_each_sum(|sum| match all.get_mut(&sum.arm) {
            Some(sums) if sum.tally == StoredSum::GAMES || is_kept(&sum) => sums.add(sum),
            _ => {}
        })?;
    }
    Ok(all)
}

impl Sums {
    fn add(&mut self, sum: StoredSum) {
        let [item, period, side] = [sum.item, sum.period, sum.side].map(|id| id.map(str::to_owned));
        let key = Key { item, turn: sum.turn, period, side, measure: sum.measure.to_owned() };
        let total = self.0.entry(sum.tally.to_owned()).or_default().entry(key).or_default();
        *total = total.saturating_add(sum.value);
    }

    /// The number of games that the sums cover.
    pub(super) fn games(&self) -> u64 {
        self.count(Query::of(StoredSum::GAMES))
    }

    pub(super) fn sum(&self, query: Query) -> i64 {
        let Some(sums) = self.0.get(query.tally) else { return 0 };
        let fits = |wanted: Option<&str>, id: Option<&str>| wanted.is_none() || wanted == id;
        // Keys are in order of their items, so one card's sums lie together.
        let item = query.item.map(str::to_owned);
        let first = Key { item, turn: None, period: None, side: None, measure: String::new() };
        let sums = sums.range(first..).take_while(|(key, _)| fits(query.item, key.item.as_deref()));
        let sums = sums.filter(|(key, _)| {
            (query.turn.is_none() || query.turn == key.turn)
                && fits(query.period, key.period.as_deref())
                && fits(query.side, key.side.as_deref())
                && fits(query.measure, Some(&key.measure))
        });
        sums.fold(0, |total, (_, &sum)| total.saturating_add(sum))
    }

    /// The items that one measure of a tally has been kept for.
    pub(super) fn items(&self, tally: &str, measure: &str) -> BTreeSet<Option<&str>> {
        let keys = self.0.get(tally).into_iter().flat_map(BTreeMap::keys);
        keys.filter(|key| key.measure == measure).map(|key| key.item.as_deref()).collect()
    }

    /// A sum that counts games or plays, and so cannot be negative.
    pub(super) fn count(&self, query: Query) -> u64 {
        self.sum(query).clamp(0, MOST).cast_unsigned()
    }
}

/// The cap on a count: above any real one, yet small enough that adding up a damaged file's counts cannot overflow.
const MOST: i64 = 1 << 50;
