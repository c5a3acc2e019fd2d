//! What a game tells the network.

use brink_kernel::Game;

use super::feature_set::{Feature, FeatureSet};

pub(crate) type State<F> = <<F as Features>::Game as Game>::State;
pub(crate) type View<'a, F> = <<F as Features>::Game as Game>::View<'a>;
pub(crate) type Choice<F> = <<F as Features>::Game as Game>::Choice;
pub(crate) type Legal<F> = <<F as Features>::Game as Game>::Choices;

/// The sparse inputs of a seat's view, under one set of rules.
///
/// In training, rules with equal [`FeatureSet`]s share one value of this type. Read any other rule from the `game`
/// that [`write`](Self::write) is given.
pub trait Features: Send + Sync + Sized {
    /// The game that is described.
    type Game: Game + 'static;

    /// How many accumulators it uses, from the first.
    const ACCUMULATORS: usize = super::ACCUMULATORS;

    /// Declares every feature that a view of `game` can have.
    fn new(game: &Self::Game) -> Self;

    /// The features that were declared.
    fn set(&self) -> &FeatureSet;

    /// Adds the active features of `view` to a `sink` that has none yet.
    fn write(&self, game: &Self::Game, view: View<'_, Self>, sink: &mut impl FeatureSink);

    /// Tells a `sink` that has the features of `old`, or else none, how those of `new` differ. A game can save time here
    /// by passing over the parts that have not changed.
    fn update(
        &self,
        game: &Self::Game,
        old: Option<View<'_, Self>>,
        new: View<'_, Self>,
        sink: &mut impl FeatureSink,
    ) {
        old.into_iter().for_each(|old| self.write(game, old, &mut Removing(sink)));
        self.write(game, new, sink);
    }

    /// Whether the factor called `name` has gates, and so can set the weight of the others in its accumulator. Features
    /// without any simply add up, so a player can keep their prices for as long as the rest stay the same.
    fn has_gates(_name: &str) -> bool {
        true
    }

    /// The mean and spread of the random initial gate weights of the factor called `name`. They break the symmetry
    /// between lanes. Each accumulator in use needs a bias factor, named `…always`, to start its gates partly open.
    fn initial_gates(name: &str) -> (f32, f32) {
        match name {
            _ if name.ends_with("always") => (0.4, 0.4),
            _ if Self::has_gates(name) => (0.0, 0.02),
            _ => (0.0, 0.0),
        }
    }
}

/// A change of input: an accumulator, the feature that leaves it, and the one that enters.
pub type Swap = (u8, Feature, Feature);

/// Receives changes to the active features. A player sums their rows, and the trainer records them.
pub trait FeatureSink {
    /// In `accumulator`, which is below [`ACCUMULATORS`](super::ACCUMULATORS), `new` takes the place of `old`.
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature);

    /// `feature` becomes active in `accumulator`.
    #[inline(always)]
    fn add(&mut self, accumulator: usize, feature: Feature) {
        self.swap(accumulator, 0, feature);
    }

    /// Each of the features `new` takes the place of the one beside it in `old`, if there were any.
    #[inline(always)]
    fn swap_all<const N: usize>(
        &mut self,
        accumulator: usize,
        old: Option<[Feature; N]>,
        new: [Feature; N],
    ) {
        for (old, new) in old.unwrap_or([0; N]).into_iter().zip(new) {
            if old != new {
                self.swap(accumulator, old, new);
            }
        }
    }
}

/// Takes out of another sink the features that it is told to add.
struct Removing<'a, S>(&'a mut S);

impl<S: FeatureSink> FeatureSink for Removing<'_, S> {
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature) {
        self.0.swap(accumulator, new, old);
    }
}

impl FeatureSink for Vec<Swap> {
    #[inline]
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature) {
        if old != new {
            self.push((accumulator as u8, old, new));
        }
    }
}
