//! Following a game from one side's seat, and saying which features change. Play and training both go through
//! this, so they cannot come to differ.

use brink_agents::network::{ACCUMULATORS, Feature, FeatureSink};
use brink_kernel::{Game, Member};
use brink_twilight::{
    Board, BySide, CardSet, Country, CountrySet, MAX_COUNTRIES, REGIONS, Rules, Side,
};

use super::cards::CardFeatures;
use super::context::{COMMON, SINGLE};
use super::country_key::{CIVIL_WAR, COUNTRY, CountryKey};
use super::features::{TRACKS, TwilightFeatures};
use super::map::ControlTransitions;
use super::observation::Observation;

/// What was last reported to a sink, from which the next changes are found.
#[derive(Clone, Copy)]
pub(crate) struct FeatureTracker {
    pub(super) board: Board,
    /// The battlegrounds that each side is adjacent to, through its influence or its superpower.
    pub(super) near: BySide<CountrySet>,
    pub(super) countries: [(CountryKey, Feature); MAX_COUNTRIES],
    pub(super) regions: [ControlTransitions; REGIONS],
    pub(super) obs: Observation,
    common: [Feature; COMMON],
    pub(super) single: [Feature; SINGLE.len()],
}

impl FeatureTracker {
    /// The board at the start and no cards, as the US sees them. Every feature is put into `sink`.
    pub(crate) fn new(
        rules: &Rules,
        features: &TwilightFeatures,
        sink: &mut impl FeatureSink,
    ) -> FeatureTracker {
        let board = *rules.start().board();
        let obs = Observation::default();
        let mut tracker = FeatureTracker {
            board,
            near: BySide::from_fn(|side| reach(rules, &board, side)),
            countries: [(CountryKey::default(), 0); MAX_COUNTRIES],
            regions: Default::default(),
            obs,
            common: features.context.common_keys(&obs),
            single: [0; SINGLE.len()],
        };
        for (firsts, key) in features.context.common.iter().zip(tracker.common) {
            (0..ACCUMULATORS)
                .for_each(|accumulator| sink.swap(accumulator, 0, firsts[accumulator] + key));
        }
        tracker.recount(rules, features, rules.map().spaces(), rules.map().spaces(), sink);
        tracker.observe(features, &Observation { turn: 1, ..obs }, sink);
        tracker
    }

    /// Updates the tracker to `board` and `obs`, and reports the changed features to `sink`.
    pub(crate) fn follow(
        &mut self,
        rules: &Rules,
        features: &TwilightFeatures,
        board: &Board,
        obs: &Observation,
        sink: &mut impl FeatureSink,
    ) {
        self.see_board(rules, features, board, sink);
        self.observe(features, obs, sink);
    }

    #[inline(always)]
    pub(super) fn see_board(
        &mut self,
        rules: &Rules,
        features: &TwilightFeatures,
        board: &Board,
        sink: &mut impl FeatureSink,
    ) {
        let old = &self.board;
        let altered = if old.same_map(board) { CountrySet::EMPTY } else { rules.map().spaces() };
        let turned = |side: Side| old.control(side) ^ board.control(side);
        let turned = altered | turned(Side::Us) | turned(Side::Ussr);
        let mut stale = old.differences(board) | turned;
        if stale.is_empty() {
            return;
        }
        for side in Side::BOTH {
            let (before, after) = (old.presence(side), board.presence(side));
            let near = if altered.is_empty() && before.is_within(after) {
                let beside = |near, country| near | rules.map().country(country).neighbours;
                (after - before).iter().fold(self.near[side], beside) & board.battlegrounds()
            } else {
                reach(rules, board, side)
            };
            stale |= near ^ std::mem::replace(&mut self.near[side], near);
        }
        self.board = *board;
        self.recount(rules, features, stale, turned, sink);
    }

    /// Recomputes the features of the `stale` countries, and of the regions of those in `turned`, which changed hands.
    #[inline(always)]
    fn recount(
        &mut self,
        rules: &Rules,
        features: &TwilightFeatures,
        stale: CountrySet,
        turned: CountrySet,
        sink: &mut impl FeatureSink,
    ) {
        for country in stale {
            let key = self.key(rules, country);
            let feature = features.map.feature(country, key);
            let (_, old) = std::mem::replace(&mut self.countries[country.index()], (key, feature));
            sink.swap(usize::from(features.map.accumulator[country.index()]), old, feature);
        }
        if turned.is_empty() {
            return;
        }
        for (at, region) in rules.map().regions().iter().enumerate() {
            if region.countries.meets(turned) {
                let features = features.map.region(at, &self.board.count(region));
                for (old, new) in self.regions[at].iter().zip(&features) {
                    sink.swap(at, old[0], new[0]);
                }
                self.regions[at] = features;
            }
        }
    }

    #[inline(always)]
    fn key(&self, rules: &Rules, country: Country) -> CountryKey {
        let [us, ussr] = Side::BOTH.map(|side| self.board.influence(side, country));
        let near = |side: Side| usize::from(self.near[side].contains(country)) << side as usize;
        let kind = match self.board.battlegrounds().contains(country) {
            true => near(Side::Us) | near(Side::Ussr),
            false if rules.map().civil_war() == Some(country) => CIVIL_WAR,
            false => COUNTRY,
        };
        CountryKey::new(self.board.stability(country), kind, us, ussr)
    }

    #[inline(always)]
    pub(crate) fn observe(
        &mut self,
        features: &TwilightFeatures,
        new: &Observation,
        sink: &mut impl FeatureSink,
    ) {
        (self.common, self.single) = self.suppose(features, new, sink);
        self.obs = *new;
    }

    /// Tells `sink` what would change with the observation `new`, and returns what `common` and `single` would be.
    #[inline(always)]
    pub(super) fn suppose(
        &self,
        features: &TwilightFeatures,
        new: &Observation,
        sink: &mut impl FeatureSink,
    ) -> ([Feature; COMMON], [Feature; SINGLE.len()]) {
        let (mut common, same_tracks) = (self.common, self.obs.has_tracks_of(new));
        if !same_tracks {
            common = features.context.common_keys(new);
            for (kind, firsts) in features.context.common.iter().enumerate() {
                if common[kind] != self.common[kind] {
                    for (accumulator, first) in firsts.iter().enumerate() {
                        sink.swap(accumulator, first + self.common[kind], first + common[kind]);
                    }
                }
            }
        }
        let mut single = self.single;
        features.context.update(
            &self.obs,
            new,
            same_tracks,
            #[inline(always)]
            |at, feature| {
                let old = std::mem::replace(&mut single[at], feature);
                if old != feature {
                    sink.swap(SINGLE[at], old, feature);
                }
            },
        );

        see_cards(&features.cards, &self.obs, new, sink);
        (common, single)
    }
}

/// The battlegrounds that `side` is adjacent to.
#[inline(always)]
fn reach(rules: &Rules, board: &Board, side: Side) -> CountrySet {
    (rules.map().beside(board.presence(side)) | board.beside_superpower(side))
        & board.battlegrounds()
}

#[inline(always)]
fn see_cards(
    features: &CardFeatures,
    old: &Observation,
    new: &Observation,
    sink: &mut impl FeatureSink,
) {
    let held = if old.viewer == new.viewer { CardSet::EMPTY } else { old.hand | old.seen };
    let moved = held
        | (old.hand ^ new.hand)
        | (old.seen ^ new.seen)
        | (old.unseen ^ new.unseen)
        | (old.discards ^ new.discards)
        | (old.hazards.dead ^ new.hazards.dead) & new.hand;
    for card in moved {
        let (from, to) = (CardFeatures::place(old, card), CardFeatures::place(new, card));
        for &(accumulator, first) in &features.cards[card.index()] {
            sink.swap(accumulator, first + from, first + to);
        }
    }
    for one in old.in_force ^ new.in_force {
        for &(accumulator, feature) in &features.lasting[one.index()] {
            let (from, to) = if new.in_force.contains(one) { (0, feature) } else { (feature, 0) };
            sink.swap(accumulator, from, to);
        }
    }
    for one in (old.in_force | new.in_force) & features.fading {
        let (from, to) = (features.fading_feature(old, one), features.fading_feature(new, one));
        if from != to {
            sink.swap(TRACKS, from, to);
        }
    }
}
