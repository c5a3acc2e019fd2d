//! Sets of deals.

use std::ops::Range;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

/// Some deals of one arm, kept as ranges.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<[u64; 2]>", into = "Vec<[u64; 2]>")]
pub struct Deals(RangeSet<u64>);

impl Deals {
    /// The first `count` deals.
    pub(crate) fn first(count: u64) -> Deals {
        Deals::from_iter(std::iter::once(0..count))
    }

    /// Its ranges, in order.
    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    /// The number of deals.
    pub fn count(&self) -> u64 {
        self.ranges().map(|range| range.end - range.start).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has this deal.
    pub fn contains(&self, deal: u64) -> bool {
        self.0.contains(&deal)
    }

    /// From its first deal to just past its last.
    pub(crate) fn span(&self) -> Range<u64> {
        self.0.first().zip(self.0.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// Adds a range of deals, which must not be empty.
    pub(crate) fn insert(&mut self, deals: Range<u64>) {
        self.0.insert(deals);
    }

    pub(crate) fn remove(&mut self, deal: u64) {
        self.0.remove(deal..deal + 1);
    }

    pub(crate) fn add(&mut self, other: &Deals) {
        self.0.extend(other.ranges());
    }

    pub(crate) fn without(&self, other: &Deals) -> Deals {
        self.0.iter().flat_map(|range| other.0.gaps(range)).collect()
    }

    /// The deals that are also in `other`.
    pub(crate) fn among(&self, other: &Deals) -> Deals {
        self.0.intersection(&other.0).collect()
    }

    /// The deals numbered below `count`.
    pub(crate) fn below(&self, count: u64) -> Deals {
        self.among(&Deals::first(count))
    }
}

impl FromIterator<Range<u64>> for Deals {
    fn from_iter<I: IntoIterator<Item = Range<u64>>>(ranges: I) -> Deals {
        Deals(ranges.into_iter().filter(|range| !range.is_empty()).collect())
    }
}

impl From<Vec<[u64; 2]>> for Deals {
    fn from(ranges: Vec<[u64; 2]>) -> Deals {
        // The bound keeps any sum over a damaged batch's deals from overflowing.
        ranges.into_iter().map(|[start, end]| start..end.min(u32::MAX.into())).collect()
    }
}

impl From<Deals> for Vec<[u64; 2]> {
    fn from(deals: Deals) -> Vec<[u64; 2]> {
        deals.ranges().map(|range| [range.start, range.end]).collect()
    }
}
