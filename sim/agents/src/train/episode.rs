//! The record of a game that the trainer learns from.

use crate::network::{Feature, Gates, Swap};

/// One game as one seat saw it, to train one of the network's outputs.
#[derive(Clone, Default)]
pub struct Episode {
    /// The seat whose views these are.
    pub seat: usize,
    /// The side whose chance of winning is predicted. With two sides it is always the first.
    pub output: usize,
    /// How the features of each state differ from those of the one before.
    pub swaps: Vec<Swap>,
    /// The states, in the order of the game.
    pub states: Vec<Step>,
    /// Plays that a look-ahead may misjudge. Each has the feature that learns its
    /// [correction](crate::network::Network::correction), the value that was expected, and the chance of
    /// winning that followed.
    pub forecasts: Vec<(Feature, i32, f32)>,
    /// Examples for [estimates](crate::network::Network::estimate). Each has the feature, its inputs, and the value that
    /// a look-ahead found.
    pub estimates: Vec<(Feature, Gates, i32)>,
    /// The side's score.
    pub result: f32,
}

/// One state of an [`Episode`].
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// The end of its range in the episode's `swaps`.
    pub end: u32,
    /// A fixed offset in logits, which is added to the output.
    pub offset: f32,
    /// What luck added to the side's chance between this state and the next. Its mean must be zero. It is taken out of
    /// the target, which is then less noisy.
    pub luck: f32,
    /// With more than two sides: the share of this side's chance that it gained as a rival explored, before the next
    /// state. This too is taken out. A fixed amount would drive a side with no chance ever further below zero.
    pub windfall: f32,
}
