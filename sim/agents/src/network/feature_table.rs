//! Features that are looked up by a few small numbers, such as a side and its place on a track.

use std::fmt::Arguments;
use std::ops::RangeInclusive;

use super::feature_set::{Feature, FeatureSet};

/// A feature for each combination of `N` numbers, each within its own range.
///
/// ```
/// use brink_agents::network::{FeatureTable, FeatureSet};
///
/// let mut set = FeatureSet::new(2);
/// let lead = FeatureTable::new(&mut set, [-3..=3], |set, [lead]| set.share(8 * lead, format_args!("lead")));
/// assert_eq!(lead.at([-3]) + 6, lead.at([3]));
/// assert_eq!(lead.at([99]), lead.at([3]));
/// ```
#[derive(Clone, Copy)]
pub struct FeatureTable<const N: usize> {
    first: Feature,
    /// The least and the greatest value of each number.
    ends: [(i16, i16); N],
}

impl<const N: usize> FeatureTable<N> {
    /// Adds the family to `set`. `declare` adds the factors of each feature.
    pub fn new(
        set: &mut FeatureSet,
        ranges: [RangeInclusive<i32>; N],
        mut declare: impl FnMut(&mut FeatureSet, [i32; N]),
    ) -> FeatureTable<N> {
        let ends = ranges.map(|range| (*range.start() as i16, *range.end() as i16));
        let sizes = ends.map(|(least, most)| (most - least + 1) as usize);
        let first = set.family(sizes, |set, key| {
            declare(set, std::array::from_fn(|at| key[at] as i32 + i32::from(ends[at].0)));
        });
        FeatureTable { first, ends }
    }

    /// The feature for these numbers. One that is out of its range counts as the nearest end.
    #[inline(always)]
    pub fn at(&self, key: [i32; N]) -> Feature {
        let mut offset = 0;
        for (number, (least, most)) in key.into_iter().zip(self.ends) {
            let (least, most) = (i32::from(least), i32::from(most));
            offset = offset * (most - least + 1) + number.max(least).min(most) - least;
        }
        self.first + offset as Feature
    }
}

impl FeatureSet {
    /// Makes the feature being declared a point on a curve that is straight between `knots`, which ascend. The curve has
    /// a factor for each knot, and `share` is divided between the two on either side of `x`.
    pub fn curve(&mut self, share: i32, x: i32, knots: &[i32], name: Arguments) {
        let above = knots.partition_point(|&knot| knot < x).clamp(1, knots.len() - 1);
        let (low, high) = (knots[above - 1], knots[above]);
        let upper = share * (x.clamp(low, high) - low) / (high - low);
        for (share, knot) in [(share - upper, low), (upper, high)] {
            self.share(share, format_args!("{name}/{knot}"));
        }
    }
}
