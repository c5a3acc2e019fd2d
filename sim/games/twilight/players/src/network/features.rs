//! The features of Twilight Struggle, and the accumulators that they go to.

use brink_agents::network::{ACCUMULATORS, FeatureSet, FeatureSink, Features};
use brink_kernel::Stream;
use brink_twilight::{REGIONS, Rules, Side, View};

use super::card_keys::CardKeys;
use super::cards::CardFeatures;
use super::context::ContextFeatures;
use super::map::MapFeatures;
use super::observation::Observation;
use super::tracker::FeatureTracker;

/// The regions' accumulators come first, and then these two.
pub(super) const TRACKS: usize = REGIONS;
pub(super) const HAND: usize = REGIONS + 1;

const _: () = assert!(HAND < ACCUMULATORS);

/// Which feature stands for each thing that a side can see, under one set of rules.
pub struct TwilightFeatures {
    pub(super) map: MapFeatures,
    pub(super) context: ContextFeatures,
    pub(crate) cards: CardFeatures,
    pub(crate) keys: CardKeys,
    set: FeatureSet,
}

impl Features for TwilightFeatures {
    type Game = Rules;

    fn new(rules: &Rules) -> TwilightFeatures {
        let (mut set, keys) = (FeatureSet::new(Side::BOTH.len()), CardKeys::new(rules));
        TwilightFeatures {
            map: MapFeatures::new(rules, &mut set),
            context: ContextFeatures::new(rules, &mut set),
            cards: CardFeatures::new(rules, &keys, &mut set),
            keys,
            set,
        }
    }

    fn set(&self) -> &FeatureSet {
        &self.set
    }

    /// Computes every feature from scratch. The shipped players update theirs incrementally, with a `FeatureTracker`.
    fn write(&self, rules: &Rules, view: View<'_>, sink: &mut impl FeatureSink) {
        let state = view.determinize(&mut Stream::new(0));
        let obs = Observation::between_rounds(rules, &state, view.side());
        FeatureTracker::new(rules, self, sink).follow(rules, self, state.board(), &obs, sink);
    }

    /// Only the commonest factors start at random.
    fn initial_gates(name: &str) -> (f32, f32) {
        const COMMON: [&str; 6] = ["region/", "battleground/", "tracks/", "hand/", "vp/", "fatal/"];
        let is_common = COMMON.iter().any(|kind| name.starts_with(kind)) && !name.contains(':');
        match name {
            "region/always" | "tracks/always" | "hand/always" => (0.4, 0.4),
            _ => (0.0, if is_common { 0.1 } else { 0.0 }),
        }
    }
}

pub(super) fn accumulator_name(rules: &Rules, accumulator: usize) -> &str {
    match accumulator {
        TRACKS => "tracks",
        HAND => "hand",
        region => &rules.map().regions()[region].id,
    }
}
