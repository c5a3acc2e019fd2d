//! How the players see Twilight Struggle through the [network](brink_agents::network).
//!
//! There is an accumulator for each region, one for the tracks and one for the hand, and the output is for the US.
//! A [linear layer](linear) values the cards that the network was not fitted to.
//!
//! # Adding an input
//!
//! 1. Unless it is on the map, add it to the [`Observation`]: in `of`, in `revised`, and for a track in `has_tracks_of`.
//! 2. Declare its features in [`map`], [`context`] or [`cards`].
//! 3. Say when they change: in `ContextFeatures::update`, or for the map and the cards in [`tracker`].
//! 4. Fit the weights again, as `docs/tuning.md` says. Until then the new features weigh nothing.

mod accumulators;
mod card_keys;
mod cards;
mod context;
mod country_key;
mod delta;
mod features;
pub(crate) mod format_2;
mod habits;
mod hazards;
mod linear;
mod map;
mod observation;
mod priors;
mod rule_inputs;
#[cfg(test)]
mod tests;
mod tracker;
mod weights;

use std::sync::Arc;

use brink_agents::network::{Accumulator, Feature, Features, Network, Weights};
use brink_twilight::{BySide, Die, Rules};

pub(crate) use self::accumulators::Accumulators;
pub(crate) use self::card_keys::CardKeys;
pub(crate) use self::cards::EventTiming;
pub(crate) use self::country_key::{CountryKey, Shift};
pub(crate) use self::delta::{AccessGains, CountryDelta};
pub use self::features::TwilightFeatures;
pub(crate) use self::habits::CardHabit;
pub(crate) use self::hazards::{Hazards, is_fatal, lowers_defcon};
pub(crate) use self::linear::{INPUTS, Linear, Subject, counters_of, event_input, groups};
pub(crate) use self::observation::{Moment, Observation};
pub(crate) use self::priors::{shares, with_priors_fixed};
pub(crate) use self::tracker::FeatureTracker;
pub use self::weights::{FIT_COUNT, SPREAD_BETWEEN_FITS, read_weights, shipped_fits};
pub(crate) use self::weights::{knows_card, novice_weights};
use crate::dice::DiceDifference;

/// All that a player works out once from its weights and one set of rules.
pub struct Model {
    pub(crate) features: Arc<TwilightFeatures>,
    pub(crate) network: Network,
    pub(crate) linear: Linear,
    /// By how much each side's die beats the other's.
    pub(crate) realignment_gaps: BySide<DiceDifference>,
}

impl Model {
    /// Lays `weights` out for `rules`, with any handicap.
    pub fn new(rules: &Rules, weights: &Weights) -> Model {
        Model::with_features(rules, &Arc::new(TwilightFeatures::new(rules)), weights)
    }

    /// A model of each of `fits`. They share their features, which take the longest to work out.
    pub fn of_each(rules: &Rules, fits: &[Weights]) -> Vec<Arc<Model>> {
        let features = Arc::new(TwilightFeatures::new(rules));
        fits.iter().map(|fit| Arc::new(Model::with_features(rules, &features, fit))).collect()
    }

    pub(crate) fn with_features(
        rules: &Rules,
        features: &Arc<TwilightFeatures>,
        weights: &Weights,
    ) -> Model {
        let weights = weights.migrated(|old| format_2::migrate(old, [rules]));
        Model::of(rules, features, Network::new(features.set(), &weights), &weights)
    }

    /// Only the linear part of `weights` is used, beside `network`.
    pub(crate) fn of(
        rules: &Rules,
        features: &Arc<TwilightFeatures>,
        network: Network,
        weights: &Weights,
    ) -> Model {
        let linear = Linear::new(rules, &features.keys, weights);
        let realignment_gaps = BySide::from_fn(|side| {
            DiceDifference::of(
                rules.faces(side, Die::Realignment),
                rules.faces(side.foe(), Die::Realignment),
            )
        });
        Model { features: features.clone(), network, linear, realignment_gaps }
    }

    #[inline(always)]
    fn rows(&self) -> &[Accumulator] {
        self.network.rows(0)
    }

    #[inline(always)]
    fn row(&self, feature: Feature) -> &Accumulator {
        &self.rows()[usize::from(feature)]
    }
}
