//! The network's accumulators for one state, kept up to date so that pricing a change takes only a few rows.

use brink_agents::network::{ACCUMULATORS, Accumulator, AccumulatorSink, Feature, Gates};
use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{Board, Card, CardSet, Country, REGIONS, Rules, Side};

use super::Model;
use super::cards::{CardFeatures, DISCARDED};
use super::context::{HAND_AT, MILOPS_AT};
use super::country_key::CountryKey;
use super::features::{HAND, TRACKS};
use super::observation::Observation;
use super::tracker::FeatureTracker;

#[derive(Clone, Copy)]
pub(crate) struct Accumulators {
    pub(super) sums: [Accumulator; ACCUMULATORS],
    pub(super) values: [i32; ACCUMULATORS],
    /// What the linear layer adds.
    linear: i32,
    pub(super) tracker: FeatureTracker,
}

impl Accumulators {
    pub(crate) fn new(model: &Model, rules: &Rules) -> Accumulators {
        let mut sums = [Accumulator::ZERO; ACCUMULATORS];
        let sink = &mut AccumulatorSink { rows: model.rows(), sums: &mut sums };
        let tracker = FeatureTracker::new(rules, &model.features, sink);
        Accumulators { values: sums.map(|sum| sum.value()), sums, linear: 0, tracker }
    }

    /// Updates the accumulators to `obs`, and to `board` if one is given.
    pub(crate) fn see(
        &mut self,
        model: &Model,
        rules: &Rules,
        board: Option<&Board>,
        obs: &Observation,
    ) {
        simd_dispatch(
            #[inline(always)]
            || {
                let sink = &mut AccumulatorSink { rows: model.rows(), sums: &mut self.sums };
                if let Some(board) = board {
                    self.tracker.see_board(rules, &model.features, board, sink);
                }
                self.tracker.observe(&model.features, obs, sink);
                for accumulator in 0..ACCUMULATORS {
                    self.values[accumulator] = self.sums[accumulator].value();
                }
                self.linear = model.linear.value(obs);
            },
        );
    }

    /// What the state would be worth to `side` with this observation.
    pub(crate) fn suppose(&self, model: &Model, side: Side, obs: &Observation) -> i32 {
        simd_dispatch(
            #[inline(always)]
            || {
                let mut sums = self.sums;
                self.tracker.suppose(
                    &model.features,
                    obs,
                    &mut AccumulatorSink { rows: model.rows(), sums: &mut sums },
                );
                side.sign()
                    * (sums.iter().map(Accumulator::value).sum::<i32>() + model.linear.value(obs))
            },
        )
    }

    /// Roughly what the viewer would gain if the space race and the score were as in `obs`.
    pub(crate) fn tracks_gain(&self, model: &Model, obs: &Observation) -> i32 {
        simd_dispatch(
            #[inline(always)]
            || {
                let (context, old) = (&model.features.context, &self.tracker.single);
                let swapped = |accumulator: usize, old: &[Feature], new: &[Feature]| {
                    let changed = old.iter().zip(new).filter(|(old, new)| old != new);
                    let sum = changed.fold(self.sums[accumulator], |sum, (&old, &new)| {
                        sum.swapped(model.row(old), model.row(new))
                    });
                    sum.value() - self.values[accumulator]
                };
                let tracks = swapped(TRACKS, &old[REGIONS..], &context.tracks(obs));
                obs.me().sign()
                    * (tracks + swapped(HAND, &old[HAND_AT..], &context.hand(obs, obs.hand)))
            },
        )
    }

    /// The state's worth to the viewer if `card`, which is not a scoring card, moved from the hand to the discard pile.
    pub(crate) fn without(&self, model: &Model, card: Card) -> i32 {
        simd_dispatch(
            #[inline(always)]
            || {
                let (obs, features) = (self.observation(), &model.features);
                let (from, mut hand, mut gain) =
                    (CardFeatures::place(obs, card), self.sums[HAND], 0);
                for &(accumulator, first) in &features.cards.cards[card.index()] {
                    let (old, new) = (first + from, first + DISCARDED as Feature);
                    if accumulator == HAND {
                        hand = hand.swapped(model.row(old), model.row(new));
                    } else {
                        gain += self.gain(model, accumulator, old, new);
                    }
                }
                let rows = features.context.hand(obs, obs.hand - CardSet::only(card));
                for (&old, new) in self.tracker.single[HAND_AT..].iter().zip(rows) {
                    hand = hand.swapped(model.row(old), model.row(new));
                }
                if model.linear.cards.contains(card) {
                    let (hand, discards) =
                        (obs.hand - CardSet::only(card), obs.discards | CardSet::only(card));
                    gain +=
                        model.linear.value(&Observation { hand, discards, ..*obs }) - self.linear;
                }
                self.value(obs.me()) + obs.me().sign() * (gain + hand.value() - self.values[HAND])
            },
        )
    }

    #[inline(always)]
    pub(crate) fn key(&self, country: Country) -> CountryKey {
        self.tracker.countries[country.index()].0
    }

    /// The inputs from which the gain by the event of `card` is estimated.
    #[inline(always)]
    pub(crate) fn gates_for(&self, model: &Model, card: Card) -> Gates {
        let regions = &model.features.cards.regions[card.index()];
        Gates::of(
            regions.iter().map(|&region| &self.sums[region % ACCUMULATORS]),
            &self.sums[TRACKS],
        )
    }

    /// What `feature` estimates that the event of `card` gains, and its mean error.
    pub(crate) fn estimate(
        &self,
        model: &Model,
        card: Card,
        feature: Feature,
    ) -> Option<(i32, i32)> {
        simd_dispatch(
            #[inline(always)]
            || model.network.estimate(feature, &self.gates_for(model, card)),
        )
    }

    #[inline]
    pub(crate) fn observation(&self) -> &Observation {
        &self.tracker.obs
    }

    /// The worth of the state to `side`.
    #[inline]
    pub(crate) fn value(&self, side: Side) -> i32 {
        side.sign() * (self.values.iter().sum::<i32>() + self.linear)
    }

    /// What `side` gains by `more` military operations.
    #[inline(always)]
    pub(crate) fn milops_gain(&self, model: &Model, side: Side, more: usize) -> i32 {
        let (obs, old) = (&self.tracker.obs, self.tracker.single[MILOPS_AT + side as usize]);
        let new = model.features.context.milops(obs, side, more);
        side.sign() * self.gain(model, TRACKS, old, new)
    }

    /// What the US gains if `new` takes the place of `old` in `accumulator`.
    #[inline(always)]
    pub(super) fn gain(
        &self,
        model: &Model,
        accumulator: usize,
        old: Feature,
        new: Feature,
    ) -> i32 {
        self.sums[accumulator].swapped(model.row(old), model.row(new)).value()
            - self.values[accumulator]
    }
}
