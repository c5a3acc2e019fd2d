//! The features for the moment of the game, the tracks, and the shape of the hand.

use std::fmt::Arguments;

use brink_agents::network::{ACCUMULATORS, Feature, FeatureSet, WHOLE, index};
use brink_twilight::{Card, CardSet, China, REGIONS, Rules, Side};

use super::features::{HAND, TRACKS, accumulator_name};
use super::observation::Observation;
use super::rule_inputs::rule_inputs;

/// The number of inputs that go to every accumulator: the turn, the round, DEFCON, a lead near victory, and
/// the China Card.
pub(super) const COMMON: usize = 5;

/// The accumulator of each input that goes to only one. These inputs are each region's scoring card, six tracks, and
/// five measures of the hand.
pub(super) const SINGLE: [usize; 17] = [
    0, 1, 2, 3, 4, 5, TRACKS, TRACKS, TRACKS, TRACKS, TRACKS, TRACKS, HAND, HAND, HAND, HAND, HAND,
];

/// Where in [`SINGLE`] the US's military operations are. The USSR's follow.
pub(super) const MILOPS_AT: usize = 7;

/// Where in [`SINGLE`] the hand's features begin.
pub(super) const HAND_AT: usize = 12;

// The dimensions of each family of features. Each comment lists the indices. "Rounds" are the action rounds left this
// turn, a "live" card is one whose event can occur, and a "fatal" card loses the game if played at DEFCON 2.

/// By viewer, the side to move and its rounds.
const CLOCK: [usize; 3] = [2, 2, 9];
/// By DEFCON, the side to move and its rounds.
const DEFCON: [usize; 3] = [4, 2, 3];
/// By military operations, DEFCON and rounds.
const MILOPS: [usize; 3] = [6, 4, 4];
const SPACE: [usize; 2] = [10, 10];
/// By each side's space attempts left.
const ATTEMPTS: [usize; 2] = [3, 3];
/// By viewer, and the foe's spare cards (cards in hand minus rounds).
const FOE_SPARE: [usize; 2] = [2, 4];
/// By viewer, its spare cards (cards in hand minus rounds), whether it can play the China Card, and rounds.
const SPARE: [usize; 4] = [2, 5, 2, 3];
/// By the scoring cards in hand, and the rounds left after playing them.
const SCORING: [usize; 2] = [4, 4];
/// By fatal cards in hand, safe plays minus rounds, DEFCON, whether the viewer moves next, and whether a fatal card has
/// too few ops for the space race.
const FATAL: [usize; 5] = [3, 5, 3, 2, 2];
/// By viewer, usable space attempts, and the live cards in hand with the foe's events that could go to space.
const SPACEABLE: [usize; 3] = [2, 3, 4];
/// By the live cards in hand with the foe's events, whether a card like UN Intervention is held, and rounds.
const FOE_EVENTS: [usize; 3] = [7, 2, 4];

/// Leads beyond this many VP share one feature.
const MAX_VP: i32 = 40;

/// A VP lead is rescaled so that the winning lead is this many units.
const PARTS: i32 = 20;

pub(super) struct ContextFeatures {
    pub(super) common: [[Feature; ACCUMULATORS]; COMMON],
    single: [Feature; SINGLE.len()],
    turns: usize,
    victory: i32,
    /// The card that scores each region.
    scorers: [CardSet; REGIONS],
    scoring: CardSet,
    suppressors: CardSet,
    owned: [CardSet; 2],
}

impl ContextFeatures {
    pub(super) fn new(rules: &Rules, features: &mut FeatureSet) -> ContextFeatures {
        let (deck, mut common) = (rules.deck(), [[0; ACCUMULATORS]; COMMON]);
        for accumulator in 0..ACCUMULATORS {
            for (kind, first) in
                common.iter_mut().zip(common_features(rules, accumulator, features))
            {
                kind[accumulator] = first;
            }
        }
        let mut single =
            Vec::from_iter((0..REGIONS).map(|region| scorer_features(rules, region, features)));
        single.extend(track_features(rules, features));
        single.extend(hand_features(features));
        let scores = |at: usize| {
            move |card: Card| rules.map().regions()[at].countries.is_within(rules.card(card).scores)
        };
        ContextFeatures {
            common,
            single: single.try_into().expect("there is a family for each thing told"),
            turns: rules.turns() as usize,
            victory: rules.victory_vp(),
            scorers: std::array::from_fn(|at| deck.scoring().filter(scores(at))),
            scoring: deck.scoring(),
            suppressors: deck.suppressors(),
            owned: Side::BOTH.map(|side| deck.owned_by(side)),
        }
    }

    /// For each input that goes to every accumulator, its feature's offset within its family.
    #[inline(always)]
    pub(super) fn common_keys(&self, obs: &Observation) -> [Feature; COMMON] {
        let (next, vp) =
            (usize::from(obs.next), (obs.vp * PARTS / self.victory).clamp(-PARTS, PARTS));
        let rounds = usize::from(obs.rounds[Side::BOTH[next & 1]]);
        [
            index([self.turns], [usize::from(obs.turn).saturating_sub(1)]),
            index(CLOCK, [usize::from(obs.viewer), next, rounds]),
            index(DEFCON, [usize::from(obs.defcon).saturating_sub(2), next, rounds]),
            (vp.signum() * (vp.abs() - 5).max(0) / 3 + 5) as Feature,
            obs.china.map_or(4, |china| 2 * china.holder as Feature + Feature::from(china.face_up)),
        ]
    }

    /// The feature for the military operations of `side`, once it has `more`.
    #[inline(always)]
    pub(super) fn milops(&self, obs: &Observation, side: Side, more: usize) -> Feature {
        self.single[MILOPS_AT + side as usize] + milops_key(obs, side, more)
    }

    /// Calls `set` with the index in [`SINGLE`] and the feature of each input that may differ between `old` and `obs`.
    /// The tracks are skipped if `same_tracks` is true.
    #[inline(always)]
    pub(super) fn update(
        &self,
        old: &Observation,
        obs: &Observation,
        same_tracks: bool,
        mut set: impl FnMut(usize, Feature),
    ) {
        let (viewer, turn) = (usize::from(obs.viewer), usize::from(obs.turn) - 1);
        let moved = (old.hand ^ obs.hand)
            | (old.seen ^ obs.seen)
            | (old.unseen ^ obs.unseen)
            | (old.discards ^ obs.discards);
        if moved.meets(self.scoring) || (old.turn, old.viewer) != (obs.turn, obs.viewer) {
            for (region, scorer) in self.scorers.into_iter().enumerate() {
                let place = match () {
                    () if obs.hand.meets(scorer) => viewer,
                    () if obs.seen.meets(scorer) => 1 - viewer,
                    () if obs.unseen.meets(scorer) => 2,
                    () if obs.discards.meets(scorer) => 3,
                    () => 4,
                };
                set(region, self.single[region] + index([5, self.turns], [place, turn]));
            }
        }
        if !same_tracks {
            for (at, feature) in (REGIONS..).zip(self.tracks(obs)) {
                set(at, feature);
            }
        }
        for (at, feature) in (HAND_AT..).zip(self.hand(obs, obs.hand)) {
            set(at, feature);
        }
    }

    /// The features for the tracks.
    #[inline(always)]
    pub(super) fn tracks(&self, obs: &Observation) -> [Feature; HAND_AT - REGIONS] {
        let (me, viewer, turn) = (obs.me(), usize::from(obs.viewer), usize::from(obs.turn) - 1);
        let foe_spare = (obs.foe_cards + 1).saturating_sub(obs.rounds[me.foe()]);
        let most = self.victory.min(MAX_VP);
        let keys = [
            index([2 * most as usize + 1, self.turns], [(obs.vp + most).max(0) as usize, turn]),
            milops_key(obs, Side::Us, 0),
            milops_key(obs, Side::Ussr, 0),
            index(SPACE, [obs.space[Side::Us].into(), obs.space[Side::Ussr].into()]),
            index(ATTEMPTS, [attempts(obs, Side::Us), attempts(obs, Side::Ussr)]),
            index(FOE_SPARE, [viewer, usize::from(foe_spare)]),
        ];
        std::array::from_fn(|at| self.single[REGIONS + at] + keys[at])
    }

    /// The features for the shape of `hand`, if the viewer of `obs` held that.
    #[inline(always)]
    pub(super) fn hand(
        &self,
        obs: &Observation,
        hand: CardSet,
    ) -> [Feature; SINGLE.len() - HAND_AT] {
        let (me, viewer, attempts) = (obs.me(), usize::from(obs.viewer), attempts(obs, obs.me()));
        let (rounds, cards) = (usize::from(obs.rounds[me]), hand.len());
        let china = usize::from(obs.china == Some(China { holder: me, face_up: true }));

        let burden = (hand & self.owned[me.foe() as usize]) - obs.hazards.dead;
        let (fatal, scoring) = (hand & obs.hazards.fatal, (hand & self.scoring).len());
        let danger = if fatal.is_empty() {
            0
        } else {
            let safe =
                cards - fatal.len() + china + attempts.min((fatal & obs.playable_to_space).len());
            let (defcon, is_next) = (usize::from(obs.defcon), usize::from(obs.next == obs.viewer));
            let grounded = usize::from(!fatal.is_within(obs.playable_to_space));
            let margin = (safe + 2).saturating_sub(rounds);
            index(FATAL, [fatal.len(), margin, defcon.saturating_sub(2), is_next, grounded])
        };
        let keys = [
            index(SPARE, [viewer, (cards + 2).saturating_sub(rounds), china, rounds]),
            index(SCORING, [scoring, rounds.saturating_sub(scoring)]),
            danger,
            index(SPACEABLE, [viewer, attempts, (burden & obs.playable_to_space).len()]),
            index(FOE_EVENTS, [burden.len(), usize::from(hand.meets(self.suppressors)), rounds]),
        ];
        std::array::from_fn(|at| self.single[HAND_AT + at] + keys[at])
    }
}

/// The space attempts that `side` has left, capped by its remaining action rounds.
#[inline(always)]
fn attempts(obs: &Observation, side: Side) -> usize {
    usize::from(obs.attempts[side].min(obs.rounds[side]))
}

#[inline(always)]
fn milops_key(obs: &Observation, side: Side, more: usize) -> Feature {
    let (milops, defcon) = (usize::from(obs.milops[side]), usize::from(obs.defcon));
    index(MILOPS, [milops + more, defcon.saturating_sub(2), usize::from(obs.rounds[side])])
}

/// The turns that follow the one at this index, up to 9.
fn turns_left(rules: &Rules, turn: usize) -> i32 {
    (rules.turns() - 1 - turn as i32).min(9)
}

fn common_features(
    rules: &Rules,
    accumulator: usize,
    features: &mut FeatureSet,
) -> [Feature; COMMON] {
    // Each factor comes in a version for this accumulator, and for a region also in one that all regions share.
    let add = |features: &mut FeatureSet, share: i32, name: Arguments| {
        features.share(share, format_args!("{}/{name}", accumulator_name(rules, accumulator)));
        if accumulator < REGIONS {
            features.share(share, format_args!("region/{name}"));
        }
    };
    let of_rules = rule_inputs(rules);
    [
        features.family([rules.turns() as usize], |features, [turn]| {
            for (name, size) in &of_rules {
                add(features, *size, format_args!("rule:{name}"));
            }
            add(features, WHOLE, format_args!("always"));
            add(features, WHOLE, format_args!("turns-left/{}", turns_left(rules, turn)));
            add(features, WHOLE, format_args!("{}", rules.period(turn as i32 + 1).id()));
        }),
        features.family(CLOCK, |features, [viewer, next, rounds]| {
            add(features, WHOLE, format_args!("viewer/{viewer}/{next}"));
            add(features, WHOLE, format_args!("next/{next}/{rounds}"));
            add(features, WHOLE, format_args!("rounds/{rounds}"));
        }),
        features.family(DEFCON, |features, [defcon, next, rounds]| {
            add(features, WHOLE, format_args!("defcon/{}/{next}/{rounds}", defcon + 2));
        }),
        features.family([11], |features, [lead]| {
            if lead != 5 {
                add(features, WHOLE, format_args!("lead/{}", lead as i32 - 5));
            }
        }),
        features.family([5], |features, [china]| match china {
            // Few rules leave the China Card with nobody, so a factor for that case would be undertrained. Use the
            // average of the US and the USSR holding it face up.
            4 => [1, 3].into_iter().for_each(|held| {
                add(features, WHOLE / 2, format_args!("china/{held}"));
            }),
            _ => add(features, WHOLE, format_args!("china/{china}")),
        }),
    ]
}

fn scorer_features(rules: &Rules, region: usize, features: &mut FeatureSet) -> Feature {
    features.family([5, rules.turns() as usize], |features, [place, turn]| {
        let place = ["us", "ussr", "unseen", "discarded", "absent"][place];
        let id = accumulator_name(rules, region);
        features.factor(format_args!("{id}/scorer/{place}/{}", turns_left(rules, turn)));
        features.factor(format_args!("region/scorer/{place}"));
        features.factor(format_args!("region/scorer/{place}/{}", turns_left(rules, turn)));
    })
}

fn track_features(rules: &Rules, features: &mut FeatureSet) -> [Feature; 6] {
    let most = rules.victory_vp().min(MAX_VP);
    let vp =
        features.family([2 * most as usize + 1, rules.turns() as usize], |features, [vp, turn]| {
            let (vp, left) = (vp as i32 - most, turns_left(rules, turn));
            // If the US needs a certain score to win, measure the lead from half a VP below that score.
            let line = rules.us_needs_vp().map_or(0, |needed| 2 * needed - 1);
            let halves = (2 * vp - line).clamp(-80, 80);
            features.share(halves * WHOLE / 4, format_args!("vp/slope"));
            features.share(halves * WHOLE / 8, format_args!("vp/slope/{left}"));
            features.factor(format_args!("vp/{}", vp * PARTS / rules.victory_vp()));
            if left < 3 {
                features.factor(format_args!("vp/late/{}", (halves / 2).clamp(-12, 12)));
            }
        });
    let [us, ussr] = Side::BOTH.map(|side| {
        features.family(MILOPS, |features, [milops, defcon, rounds]| {
            let (side, short) = (side.id(), (defcon + 2).saturating_sub(milops));
            features.factor(format_args!("milops/{side}/{milops}"));
            features.factor(format_args!("milops/{side}/short/{short}/{rounds}"));
        })
    });
    let space = features.family(SPACE, |features, [us, ussr]| {
        features.factor(format_args!("space/us/{us}"));
        features.factor(format_args!("space/ussr/{ussr}"));
        features.factor(format_args!("space/lead/{}", (us as i32 - ussr as i32).clamp(-3, 3)));
        features.share(WHOLE / 2, format_args!("space/{us}/{ussr}"));
    });
    let attempts = features.family(ATTEMPTS, |features, [us, ussr]| {
        features.factor(format_args!("attempts/us/{us}"));
        features.factor(format_args!("attempts/ussr/{ussr}"));
    });
    let foe_spare = features.family(FOE_SPARE, |features, [viewer, spare]| {
        features.factor(format_args!("foe-spare/{viewer}/{spare}"));
    });
    [vp, us, ussr, space, attempts, foe_spare]
}

fn hand_features(features: &mut FeatureSet) -> [Feature; 5] {
    [
        features.family(SPARE, |features, [viewer, spare, china, rounds]| {
            features.factor(format_args!("spare/{viewer}/{spare}"));
            features.factor(format_args!("spare/{viewer}/{spare}/{china}/{rounds}"));
        }),
        features.family(SCORING, |features, [cards, spare]| {
            if cards > 0 {
                features.factor(format_args!("scoring/{cards}/{spare}"));
            }
        }),
        features.family(FATAL, |features, [cards, margin, defcon, is_next, grounded]| {
            if cards > 0 {
                features.factor(format_args!("fatal/{cards}/{grounded}"));
                // Too few safe plays can lose the game, so a larger share lets these factors grow large sooner.
                let share = if margin < 2 { 4 * WHOLE } else { WHOLE };
                features.share(share, format_args!("fatal/margin/{margin}/{defcon}"));
                features.share(share, format_args!("fatal/margin/{margin}/{defcon}/{is_next}"));
            }
        }),
        features.family(SPACEABLE, |features, [viewer, attempts, cards]| {
            features.factor(format_args!("exits/{viewer}/{attempts}/{cards}"));
        }),
        features.family(FOE_EVENTS, |features, [cards, suppressors, rounds]| {
            features.factor(format_args!("burden/{cards}/{suppressors}/{rounds}"));
        }),
    ]
}
