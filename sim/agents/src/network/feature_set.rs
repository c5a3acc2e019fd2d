//! Numbering a game's features, and saying which factors each is made of.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::{Arguments, Write};

use brink_kernel::Winner;

use super::value::value_of_score;

/// A feature's number. Feature 0 stands for nothing, and its row is all zeros.
pub type Feature = u16;

/// The denominator of a [share](FeatureSet::share): a share of `WHOLE` adds the factor exactly once.
pub const WHOLE: i32 = 8;

/// Every feature of a game under one set of rules.
///
/// A feature's row of weights is a sum of named *factors*, which are what is fitted and stored. Most features have a
/// general factor, shared with others of their kind, and one of their own. So weights still make sense of a changed
/// game, whose new features get the general factors.
///
/// The network has one output a side, each with its own copy of every factor. With two sides, one's gain is the
/// other's loss, so only the first output is kept.
///
/// ```
/// use brink_agents::network::{FeatureSet, index};
///
/// let mut set = FeatureSet::new(2);
/// let first = set.family([3, 10], |set, [pawn, square]| {
///     set.factor(format_args!("square/{square}"));
///     set.factor(format_args!("pawn/{pawn}/{square}"));
/// });
/// assert_eq!(first + index([3, 10], [2, 5]), 26);
/// assert_eq!(set.factor_names().count(), 10 + 30);
/// ```
#[derive(Default, PartialEq)]
pub struct FeatureSet {
    sides: usize,
    /// Where each feature's `parts` begin.
    starts: Vec<usize>,
    /// A factor's number, and its share.
    parts: Vec<(u32, i16)>,
    names: Vec<String>,
    numbers: HashMap<String, u32>,
    /// A reusable buffer for formatting a factor's name.
    name: String,
}

impl FeatureSet {
    /// No features yet, for a game with this many sides.
    pub fn new(sides: usize) -> FeatureSet {
        FeatureSet { sides, starts: vec![0], ..FeatureSet::default() }
    }

    /// Declares a family of features: one for each cell of an array with dimensions `sizes`, in the order of [`index`].
    /// `declare` adds each feature's factors. Returns the family's first feature.
    ///
    /// # Panics
    /// If there come to be more features than a [`Feature`] can number.
    pub fn family<const N: usize>(
        &mut self,
        sizes: [usize; N],
        mut declare: impl FnMut(&mut FeatureSet, [usize; N]),
    ) -> Feature {
        let first = self.starts.len();
        for mut rest in 0..sizes.iter().product() {
            let mut key = [0; N];
            for (part, size) in key.iter_mut().zip(sizes).rev() {
                (*part, rest) = (rest % size, rest / size);
            }
            self.starts.push(self.parts.len());
            declare(self, key);
        }
        assert!(self.starts.len() <= usize::from(Feature::MAX), "too many features");
        first as Feature
    }

    /// Adds a factor to the feature being declared.
    pub fn factor(&mut self, name: Arguments) {
        self.share(WHOLE, name);
    }

    /// Adds `share` eighths of a factor to the feature being declared.
    pub fn share(&mut self, share: i32, name: Arguments) {
        self.name.clear();
        self.name.write_fmt(name).expect("a string takes any text");
        let number = self.numbers.get(&self.name).copied().unwrap_or_else(|| {
            self.numbers.insert(self.name.clone(), self.names.len() as u32);
            self.names.push(self.name.clone());
            self.names.len() as u32 - 1
        });
        self.parts.push((number, share.clamp(-1000, 1000) as i16));
    }

    /// What `side` scores by this result. All sides share a draw.
    pub fn score(&self, winner: Winner, side: usize) -> f32 {
        match winner {
            Winner::Side(winner) => f32::from(usize::from(winner) == side),
            Winner::Draw => 1.0 / self.sides as f32,
        }
    }

    /// The stored name of every factor, output by output. Those of output N end in `@N`, unless it is the first.
    pub fn factor_names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.outputs()).flat_map(move |output| {
            self.names.iter().map(move |name| match output {
                0 => Cow::from(name),
                _ => Cow::from(format!("{name}@{output}")),
            })
        })
    }

    /// The log-odds of winning 1 game in `sides`. It is added to every output, so zero weights predict even chances.
    pub(crate) fn par(&self) -> i32 {
        value_of_score(1.0 / self.sides as f32)
    }

    pub(crate) fn outputs(&self) -> usize {
        if self.sides == 2 { 1 } else { self.sides }
    }

    /// The rows of all outputs together.
    pub(crate) fn rows(&self) -> usize {
        self.first_row(self.outputs())
    }

    pub(crate) fn first_row(&self, output: usize) -> usize {
        output * self.starts.len()
    }

    /// The factors of `row`: each one's place among the [names](Self::factor_names), and its share.
    #[inline]
    pub(crate) fn factors_of(&self, row: usize) -> impl Iterator<Item = (usize, i32)> {
        let (output, feature) = (row / self.starts.len(), row % self.starts.len());
        let end = self.starts.get(feature + 1).copied().unwrap_or(self.parts.len());
        let (first, parts) = (output * self.names.len(), &self.parts[self.starts[feature]..end]);
        parts.iter().map(move |&(factor, share)| (first + factor as usize, share.into()))
    }
}

/// The offset of `key` in a [family](FeatureSet::family) of these `sizes`. A coordinate that is too large is clamped.
#[inline(always)]
pub fn index<const N: usize>(sizes: [usize; N], key: [usize; N]) -> Feature {
    let mut index = 0;
    for at in 0..N {
        index = index * sizes[at] + key[at].min(sizes[at] - 1);
    }
    index as Feature
}

/// As [`index`], but a negative coordinate is allowed, and is clamped to 0.
#[inline(always)]
pub fn signed_index<const N: usize>(sizes: [usize; N], key: [i32; N]) -> Feature {
    let within = |at: usize| (key[at] as i16).clamp(0, sizes[at] as i16 - 1) as Feature;
    (0..N).fold(0, |index, at| index * sizes[at] as Feature + within(at))
}
