//! What a game tells the network.

use brink_kernel::{Game, Winner};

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

    /// Declares every feature that a view of `game` can have.
    fn new(game: &Self::Game) -> Self;

    /// The features that were declared.
    fn set(&self) -> &FeatureSet;

    /// Adds the active features of `view` to a `sink` that has none yet.
    fn write(&self, game: &Self::Game, view: View<'_, Self>, sink: &mut impl FeatureSink);

    /// The seat that plays `side`. One seat may play several.
    fn seat_of(&self, side: usize) -> usize {
        side
    }

    /// The mean and spread of the random initial gate weights of the factor called `name`. They break the symmetry
    /// between lanes. Each accumulator in use needs a bias factor, named `…always`, to start its gates partly open.
    fn initial_gates(name: &str) -> (f32, f32) {
        if name.ends_with("always") { (0.4, 0.4) } else { (0.0, 0.02) }
    }

    /// What `seat` scores by this result, from 0 to 1.
    fn score(&self, winner: Winner, seat: usize) -> f32 {
        let sides = (0..self.set().sides()).filter(|&side| self.seat_of(side) == seat);
        sides.map(|side| self.set().score_of_side(winner, side)).sum()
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
}

impl FeatureSink for Vec<Swap> {
    #[inline]
    fn swap(&mut self, accumulator: usize, old: Feature, new: Feature) {
        if old != new {
            self.push((accumulator as u8, old, new));
        }
    }
}
