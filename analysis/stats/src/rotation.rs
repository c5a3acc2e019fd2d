//! What takes turns at an arm's deals, and so adds to the uncertainty in its figures.

use crate::bucket::BUCKETS;

/// What takes turns at an arm's deals. Where two arms are compared, the greater of their rotations counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rotation {
    /// This many fits of one player, or none. An interval is for their mean.
    Fits(usize),
    /// This many content packs, drawn at random. The real game has one pack, which is unknown, so an interval is a
    /// prediction interval: it is for one more such pack. The fits take turns with the packs, so it covers them too.
    Packs(usize),
}

impl Default for Rotation {
    fn default() -> Rotation {
        Rotation::Fits(0)
    }
}

impl Rotation {
    /// The rotation of an arm with this many `fits` and `packs`.
    pub fn new(fits: u32, packs: u32) -> Rotation {
        if packs > 1 { Rotation::Packs(packs as usize) } else { Rotation::Fits(fits as usize) }
    }

    /// How many take turns.
    pub fn count(self) -> usize {
        let (Rotation::Fits(count) | Rotation::Packs(count)) = self;
        count
    }

    /// What one of them is called.
    pub fn noun(self) -> &'static str {
        match self {
            Rotation::Fits(_) => "fit",
            Rotation::Packs(_) => "pack",
        }
    }

    /// The number of the one whose turn `deal` is.
    ///
    /// ```
    /// assert_eq!(brink_stats::Rotation::Packs(20).of_deal(45), 5);
    /// ```
    pub fn of_deal(self, deal: u64) -> usize {
        (deal % BUCKETS) as usize % self.count().max(1)
    }

    /// The group of `deal`, among about `groups` of them. Group N belongs to number N mod [`count`](Self::count).
    pub(crate) fn group_of(self, deal: u64, groups: usize) -> usize {
        (deal % BUCKETS) as usize % self.groups(groups)
    }

    /// The number of those groups.
    pub(crate) fn groups(self, about: usize) -> usize {
        let count = self.count().max(1);
        (about / count).max(1) * count
    }
}

/// One figure, in the games of each fit or of each pack.
#[derive(Clone, Debug, Default)]
pub struct Breakdown {
    /// Whether the values are those of fits or of packs.
    pub by: Rotation,
    /// A value for each, unless it has no games.
    pub values: Vec<Option<f64>>,
}

impl Breakdown {
    /// The values, if they are those of fits.
    pub fn by_fit(&self) -> &[Option<f64>] {
        if matches!(self.by, Rotation::Fits(_)) { &self.values } else { &[] }
    }

    /// The values, if they are those of packs.
    pub fn by_pack(&self) -> &[Option<f64>] {
        if matches!(self.by, Rotation::Packs(_)) { &self.values } else { &[] }
    }
}
