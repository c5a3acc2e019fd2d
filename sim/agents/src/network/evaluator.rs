//! One seat's accumulators, which follow a game and value the states near it.

use std::sync::Arc;

use brink_kernel::{Game, Winner, simd_dispatch};

use super::narrow::{NarrowRow, NarrowSink};
use super::value::value_of_score;
use super::{ACCUMULATORS, Feature, Features, NarrowNetwork, State};

/// Values states for one seat, from that seat's view alone. A value is the log-odds that the seat wins.
pub struct Evaluator<F: Features> {
    pub(crate) features: Arc<F>,
    network: Arc<NarrowNetwork>,
    /// The seat, or `None` until a state has been seen.
    seat: Option<usize>,
    /// The network's output for the seat, and -1 if that is its foe's.
    output: (usize, i32),
    state: State<F>,
    sums: [NarrowRow; ACCUMULATORS],
}

impl<F: Features> Evaluator<F> {
    pub(crate) fn new(game: &F::Game, features: &Arc<F>, network: &Arc<NarrowNetwork>) -> Self {
        let (features, network, sums) = (features.clone(), network.clone(), Default::default());
        Evaluator { features, network, seat: None, output: (0, 1), state: game.start(), sums }
    }

    /// Moves on to `state`, as `seat` sees it.
    pub(crate) fn see(&mut self, game: &F::Game, state: &State<F>, seat: usize) {
        let is_new = self.seat.replace(seat) != Some(seat);
        if is_new {
            self.output = if seat < self.network.rows.len() { (seat, 1) } else { (0, -1) };
        }
        self.sums = self.sums_of(game, state, is_new);
        self.state = *state;
    }

    /// The seat whose view this is.
    pub fn seat(&self) -> usize {
        self.seat.unwrap_or(0)
    }

    /// The features.
    pub fn features(&self) -> &F {
        &self.features
    }

    /// The state last seen. For a player, whatever is hidden in it has been drawn at random.
    pub fn state(&self) -> &State<F> {
        &self.state
    }

    /// The value of that state.
    pub fn value(&self) -> i32 {
        self.total(&self.sums)
    }

    /// The value of `other`, a state in which the game goes on. The nearer it is to the one last seen, the less it costs.
    pub fn value_of(&self, game: &F::Game, other: &State<F>) -> i32 {
        self.total(&self.sums_of(game, other, false))
    }

    /// The accumulators of `other`: from nothing if `is_new`, and else from those of the state last seen.
    fn sums_of(&self, game: &F::Game, other: &State<F>, is_new: bool) -> [NarrowRow; ACCUMULATORS] {
        let (seat, mut sums) = (self.seat(), if is_new { Default::default() } else { self.sums });
        let old = (!is_new).then(|| game.view(&self.state, seat));
        let sink = &mut NarrowSink { rows: &self.network.rows[self.output.0], sums: &mut sums };
        simd_dispatch(
            #[inline(always)]
            || self.features.update(game, old, game.view(other, seat), sink),
        );
        sums
    }

    /// The value of a game that has ended so.
    pub fn value_of_result(&self, winner: Winner) -> i32 {
        value_of_score(self.features.set().score(winner, self.seat()))
    }

    /// What these `features` of one accumulator add to the value. They must have no [gates](Features::has_gates).
    #[inline(always)]
    pub fn worth(&self, accumulator: usize, features: &[Feature]) -> i32 {
        let mut sum = self.sum(accumulator);
        features.iter().for_each(|&feature| sum.add(feature));
        sum.worth()
    }

    /// An empty sum of such features, for when they are not in a list.
    #[inline(always)]
    pub fn sum(&self, accumulator: usize) -> FeatureSum<'_> {
        let mut added = self.sums[accumulator];
        added.values = Default::default();
        FeatureSum { rows: &self.network.rows[self.output.0], added, sign: self.output.1 }
    }

    fn total(&self, sums: &[NarrowRow; ACCUMULATORS]) -> i32 {
        let used = sums[..F::ACCUMULATORS].iter().map(NarrowRow::value);
        self.network.par + self.output.1 * used.sum::<i32>()
    }
}

/// Some features without gates, added up under the gates of one of an [`Evaluator`]'s accumulators.
pub struct FeatureSum<'a> {
    rows: &'a [NarrowRow],
    added: NarrowRow,
    sign: i32,
}

impl FeatureSum<'_> {
    /// Adds `feature`.
    #[inline(always)]
    pub fn add(&mut self, feature: Feature) {
        let (sum, row) = (self.added.values, self.rows[usize::from(feature)].values);
        self.added.values = std::array::from_fn(|lane| sum[lane].wrapping_add(row[lane]));
    }

    /// What the features add to the value.
    #[inline(always)]
    pub fn worth(&self) -> i32 {
        self.sign * self.added.value()
    }
}

impl<F: Features> Clone for Evaluator<F> {
    fn clone(&self) -> Self {
        Evaluator { features: self.features.clone(), network: self.network.clone(), ..*self }
    }
}
