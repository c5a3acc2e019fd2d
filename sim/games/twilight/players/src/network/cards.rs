//! The features for the cards: where each one is, its lasting effects, and what a trial of it misses.

use brink_agents::network::{Feature, FeatureSet, WHOLE, index};
use brink_kernel::{Member, name_key};
use brink_twilight::{
    Action, Card, CountrySet, Effect, InForce, InForceSet, Lasting, Rules, Side, Until,
};

use super::card_keys::CardKeys;
use super::features::{HAND, TRACKS, accumulator_name};
use super::observation::Observation;

/// A card that names countries in more regions than this gets no features in the regions' accumulators.
const MAX_REGIONS: usize = 3;

/// Where a card is, as a feature offset. `LIVE` and `DEAD` are in the viewer's hand, with an event that can or cannot
/// occur. `SEEN` is known to be in the foe's hand. The viewer's index is added to these three.
const LIVE: usize = 0;
const DEAD: usize = 2;
const SEEN: usize = 4;
const UNSEEN: usize = 6;
pub(super) const DISCARDED: usize = 7;
const PLACES: usize = 9;

/// An effect that ends with the turn has a feature for each number of rounds left, below this.
const ROUNDS: usize = 9;

/// How a card's event comes to be played.
#[derive(Clone, Copy)]
pub(crate) enum EventTiming {
    /// In an action round: by choice, or because the foe's card was played for ops.
    Round,
    Headline,
    /// A headline at DEFCON 3 or less, where the foe's headline may lower DEFCON first.
    TenseHeadline,
    /// A headline at DEFCON 3, of a card that would lose the game at DEFCON 2.
    ExposedHeadline,
}

/// The accumulators that a card or an effect goes to, each with its first feature there.
type FirstFeatures = Vec<(usize, Feature)>;

pub(crate) struct CardFeatures {
    pub(super) cards: Vec<FirstFeatures>,
    pub(super) lasting: Vec<FirstFeatures>,
    /// The effects that end with the turn.
    pub(super) fading: InForceSet,
    /// For each effect in `fading`, the first of its features, which are indexed by the rounds left.
    fading_features: Vec<Feature>,
    corrections: Feature,
    estimates: Feature,
    /// For each card, the accumulators of the regions that its event names, or else that of the hand.
    pub(super) regions: Vec<Vec<usize>>,
}

impl CardFeatures {
    pub(super) fn new(rules: &Rules, keys: &CardKeys, features: &mut FeatureSet) -> CardFeatures {
        let effects = || rules.lasting_effects();
        let fades = |lasting: &Lasting| lasting.until == Until::TurnEnd;
        let fading_features = |(one, lasting): (InForce, &Lasting)| {
            let by_rounds = |features: &mut FeatureSet, [rounds]: [usize; 1]| {
                lasting_factors(
                    rules,
                    keys,
                    (one, lasting),
                    "fading",
                    rounds as i32 * WHOLE / 4,
                    features,
                );
            };
            if fades(lasting) { features.family([ROUNDS], by_rounds) } else { 0 }
        };
        let regions = |card: Card| {
            let regions = regions_of(rules, rules.card(card).area);
            if regions.is_empty() { vec![HAND] } else { regions }
        };
        CardFeatures {
            fading_features: effects().map(fading_features).collect(),
            fading: effects().filter(|(_, lasting)| fades(lasting)).map(|(one, _)| one).collect(),
            cards: rules
                .deck()
                .all()
                .iter()
                .map(|card| card_features(rules, keys.of(card), card, features))
                .collect(),
            lasting: effects()
                .map(|effect| lasting_features(rules, keys, effect, features))
                .collect(),
            corrections: correction_features(rules, keys, features),
            estimates: estimate_features(rules, features),
            regions: rules.deck().all().iter().map(regions).collect(),
        }
    }

    /// Where `card` is, as an offset from its first feature.
    #[inline(always)]
    pub(super) fn place(obs: &Observation, card: Card) -> Feature {
        let viewer = usize::from(obs.viewer);
        (match () {
            () if obs.unseen.contains(card) => UNSEEN,
            () if obs.discards.contains(card) => DISCARDED,
            () if obs.seen.contains(card) => SEEN + viewer,
            () if !obs.hand.contains(card) => PLACES - 1,
            () if obs.hazards.dead.contains(card) => DEAD + viewer,
            () => LIVE + viewer,
        }) as Feature
    }

    #[inline]
    pub(super) fn fading_feature(&self, obs: &Observation, one: InForce) -> Feature {
        let rounds = usize::from(obs.rounds[Side::Us] + obs.rounds[Side::Ussr]).div_ceil(2);
        let feature = self.fading_features[one.index()] + index([ROUNDS], [rounds]);
        if obs.in_force.contains(one) { feature } else { 0 }
    }

    /// The feature that learns the bias in trials of the event of `card`, when `side` plays it with this `timing`.
    #[inline]
    pub(crate) fn correction(&self, card: Card, side: Side, timing: EventTiming) -> Feature {
        self.corrections
            + index([self.cards.len(), 2, 4], [card.index(), side as usize, timing as usize])
    }

    /// The feature that learns to estimate what the event of `card` gains when `side` plays it.
    #[inline]
    pub(crate) fn estimate(&self, card: Card, side: Side) -> Feature {
        self.estimates + index([self.cards.len(), 2, 2], [card.index(), side as usize, 0])
    }
}

fn regions_of(rules: &Rules, area: CountrySet) -> Vec<usize> {
    let regions = rules.map().regions().iter().enumerate();
    regions.filter(|(_, region)| region.countries.meets(area)).map(|(at, _)| at).collect()
}

/// The accumulators for a card or an effect that concerns `area`: its regions, the tracks and the hand.
fn accumulators(rules: &Rules, area: CountrySet) -> Vec<usize> {
    let mut accumulators = regions_of(rules, area);
    if accumulators.len() > MAX_REGIONS {
        accumulators.clear();
    }
    accumulators.extend([TRACKS, HAND]);
    accumulators
}

fn card_features(
    rules: &Rules,
    name: &str,
    card: Card,
    features: &mut FeatureSet,
) -> FirstFeatures {
    let info = rules.card(card);
    let (owner, ops) = (info.side.map_or("neutral", Side::id), info.ops.min(5));
    let mut family = |accumulator: usize| {
        let at = accumulator_name(rules, accumulator);
        features.family([PLACES], |features, [place]| {
            let holder = Side::BOTH[place & 1 ^ usize::from(place & !1 == SEEN)].id();
            match place {
                UNSEEN if accumulator != HAND => {
                    features.share(WHOLE / 2, format_args!("{at}/{name}/unseen"))
                }
                DISCARDED if accumulator != HAND => {
                    features.share(WHOLE / 2, format_args!("{at}/{name}/discarded"))
                }
                UNSEEN.. => {}
                SEEN.. if accumulator == HAND => {}
                _ => {
                    let state = ["live", "dead", "seen"][place / 2];
                    if accumulator >= TRACKS {
                        features.factor(format_args!("{at}/{holder}/{state}/{owner}"));
                        features.factor(format_args!("{at}/{holder}/ops/{ops}"));
                    }
                    if place & !1 == DEAD {
                        features.share(WHOLE / 2, format_args!("{at}/{name}/dead"));
                    } else {
                        features.factor(format_args!("{at}/{name}/{holder}"));
                    }
                }
            }
        })
    };
    accumulators(rules, info.area)
        .into_iter()
        .map(|accumulator| (accumulator, family(accumulator)))
        .collect()
}

/// An effect's kind, its strength for the side that it applies to, and the countries where it applies.
fn describe(lasting: &Lasting) -> (&'static str, i32, CountrySet) {
    let nowhere = CountrySet::EMPTY;
    match &lasting.effect {
        Effect::Ops(amount) | Effect::LimitedOps { amount, .. } => ("ops", *amount, nowhere),
        Effect::BonusOps(local) => ("bonus-ops", local.amount, local.area),
        Effect::CoupRoll(local) => ("coup-roll", local.amount, local.area),
        Effect::RealignmentRoll(local) => ("realignment-roll", local.amount, local.area),
        Effect::Ban(actions, countries) if actions.contains(Action::Place) => {
            ("placement-ban", 1, countries.area())
        }
        Effect::Ban(_, countries) => ("ban", 1, countries.area()),
        Effect::Exempt(_, area) => ("exempt", 1, *area),
        Effect::CoupsSpareDefcon(area) => ("coups-spare-defcon", 1, *area),
        Effect::Battleground(area) => ("battleground", 1, *area),
        Effect::LoseBattleground(area) => ("lose-battleground", 1, *area),
        Effect::Rescore(_, region) => ("rescore", 1, region.countries),
        Effect::Crisis(..) => ("crisis", 1, nowhere),
        Effect::Trap(..) => ("trap", 1, nowhere),
        Effect::Rounds(_) => ("rounds", 1, nowhere),
        Effect::Trigger(_) => ("trigger", 1, nowhere),
        _ => ("other", 0, nowhere),
    }
}

fn lasting_features(
    rules: &Rules,
    keys: &CardKeys,
    effect: (InForce, &Lasting),
    features: &mut FeatureSet,
) -> FirstFeatures {
    let mut family = |accumulator: usize| {
        let at = accumulator_name(rules, accumulator);
        features
            .family([1], |features, _| lasting_factors(rules, keys, effect, at, WHOLE, features))
    };
    accumulators(rules, describe(effect.1).2)
        .into_iter()
        .map(|accumulator| (accumulator, family(accumulator)))
        .collect()
}

fn lasting_factors(
    rules: &Rules,
    keys: &CardKeys,
    (one, lasting): (InForce, &Lasting),
    at: &str,
    share: i32,
    features: &mut FeatureSet,
) {
    let (info, actor) = (rules.card(lasting.card), one.actor());
    if info.side == Some(actor.foe()) {
        return;
    }
    let (kind, amount, _) = describe(lasting);
    let span = match lasting.until {
        _ if lasting.timer.is_some() => "rounds",
        Until::TurnEnd => "turn",
        // A trigger that is always in force is nothing like one that an event has started.
        _ if kind == "trigger" && rules.deck().house_rules().contains(lasting.card) => "rule",
        _ => "game",
    };
    // A trigger counts for the side that played its event, whichever side sets it off.
    let concerns =
        |side: Side| if kind == "trigger" { side == actor } else { lasting.is_on(side, actor) };
    for side in Side::BOTH.into_iter().filter(|&side| concerns(side) && amount != 0) {
        features.share(share * amount, format_args!("{at}/{kind}/{span}/{}", side.id()));
    }
    features.share(
        share * amount.abs().max(1),
        format_args!("{at}/{}/{kind}/{}", keys.of(lasting.card), actor.id()),
    );
}

fn correction_features(rules: &Rules, keys: &CardKeys, features: &mut FeatureSet) -> Feature {
    features.family([rules.deck().all().len(), 2, 4], |features, [card, side, timing]| {
        let (name, side) = (keys.of(Card::from_index(card)), Side::BOTH[side].id());
        let mut factor = |of: &str, how: &str| {
            features.share(WHOLE / 4, format_args!("trial/{of}/{side}/{how}"))
        };
        if timing == EventTiming::Round as usize {
            return factor(name, "round");
        }
        factor("any", "headline");
        factor(name, "headline");
        if timing > EventTiming::Headline as usize {
            factor("any", "tense");
        }
        if timing == EventTiming::ExposedHeadline as usize {
            factor("any", "exposed");
            factor(name, "exposed");
        }
    })
}

/// These go by a card's exact event. So a card with other amounts has no estimate, and always gets a trial.
fn estimate_features(rules: &Rules, features: &mut FeatureSet) -> Feature {
    let cards = rules.deck().all();
    let keys = Vec::from_iter(cards.iter().map(|card| name_key(&rules.card_event(card)) >> 16));
    features.family([cards.len(), 2, 2], |features, [card, side, part]| {
        let (side, part) = (Side::BOTH[side].id(), ["gain", "error"][part]);
        features.share(4 * WHOLE, format_args!("estimate/{:012x}/{side}/{part}", keys[card]));
    })
}
