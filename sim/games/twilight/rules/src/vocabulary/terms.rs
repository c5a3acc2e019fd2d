//! The terms that effects are built from: sides, countries, quantities and conditions.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use brink_input::effects::{self, Predicate};

use super::cards::{Cards, Pile};
use crate::card::{Card, CardSet, Period};
use crate::decision::Die;
use crate::map::CountrySet;
use crate::rules::Rules;
use crate::scoring::Standing;
use crate::side::{Side, Who};
use crate::state::State;

/// The two roles in an event. Either may differ from the phasing side, which the state keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roles {
    /// The side carrying the event out.
    pub(crate) actor: Side,
    /// The side that played the card.
    pub(crate) player: Side,
}

impl Roles {
    #[inline]
    pub(crate) fn both(side: Side) -> Roles {
        Roles { actor: side, player: side }
    }
}

/// Countries named by an effect: an area, narrowed by tests of the board as it then stands.
#[derive(Clone, Debug)]
pub struct Countries {
    pub(crate) area: CountrySet,
    pub(crate) filters: Vec<Filter>,
}

/// A test of the board that narrows an effect's countries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filter {
    ActorControlled,
    FoeControlled,
    NotFoeControlled,
    Uncontrolled,
    Empty,
    ActorPresent,
    Battleground,
    NonBattleground,
    StabilityAtMost(i32),
    NotJustCouped,
    /// In a region that a scoring card seen in the foe's hand would score.
    ScoredBySeenCards,
    /// The actor's influence is below stability + `cap`. With `counts_foe`, its lead over the foe is tested instead.
    BelowCap {
        cap: i32,
        counts_foe: bool,
    },
    ActorLeads,
    BothAtLeast(i32),
    /// At most this many links from the actor's influence.
    WithinLinks(i32),
    JustPicked,
    /// The country or area where the current trigger was set off.
    Triggering,
}

impl Countries {
    /// The countries that can be meant, whatever the board.
    pub fn area(&self) -> CountrySet {
        self.area
    }

    /// The countries meant in `state`, where `actor` carries out the effect.
    #[inline]
    pub fn select(&self, rules: &Rules, state: &State, actor: Side) -> CountrySet {
        self.filters.iter().fold(self.area, |kept, filter| filter.keep(kept, rules, state, actor))
    }
}

/// Declares the filters that are written as a bare word.
macro_rules! plain_filters {
    ($($word:literal => $case:ident,)*) => {
        pub(crate) const WORDS: &[&str] = &[$($word),*];
        /// The filter for each of the [`WORDS`](Self::WORDS).
        pub(crate) const PLAIN: &[Filter] = &[$(Filter::$case),*];
    };
}

impl Filter {
    plain_filters! {
        "actor-leads" => ActorLeads,
        "just-picked" => JustPicked,
        "triggering" => Triggering,
        "actor-controlled" => ActorControlled,
        "foe-controlled" => FoeControlled,
        "not-foe-controlled" => NotFoeControlled,
        "uncontrolled" => Uncontrolled,
        "empty" => Empty,
        "actor-present" => ActorPresent,
        "battleground" => Battleground,
        "non-battleground" => NonBattleground,
        "not-just-couped" => NotJustCouped,
        "scored-by-seen-cards" => ScoredBySeenCards,
    }

    fn keep(self, countries: CountrySet, rules: &Rules, state: &State, actor: Side) -> CountrySet {
        let (board, foe) = (&state.board, actor.foe());
        match self {
            Filter::ActorControlled => countries & board.control(actor),
            Filter::FoeControlled => countries & board.control(foe),
            Filter::NotFoeControlled => countries - board.control(foe),
            Filter::Uncontrolled => countries - board.control(actor) - board.control(foe),
            Filter::Empty => countries - board.presence(actor) - board.presence(foe),
            Filter::ActorPresent => countries & board.presence(actor),
            Filter::Battleground => countries & board.battlegrounds(),
            Filter::NonBattleground => countries - board.battlegrounds(),
            Filter::StabilityAtMost(most) => {
                countries.filter(|country| board.stability(country) <= most)
            }
            Filter::NotJustCouped => {
                countries - state.memo.coup.iter().map(|coup| coup.target).collect()
            }
            Filter::ScoredBySeenCards => {
                let seen = state.piles.shown(foe) & rules.deck.scoring;
                countries
                    & seen.iter().fold(CountrySet::EMPTY, |all, card| all | rules.card(card).scores)
            }
            Filter::BelowCap { cap, counts_foe } => countries.filter(|country| {
                let held = if counts_foe {
                    board.lead(actor, country)
                } else {
                    board.influence(actor, country)
                };
                held < board.stability(country) + cap
            }),
            Filter::ActorLeads => countries.filter(|country| board.lead(actor, country) > 0),
            Filter::BothAtLeast(least) => countries.filter(|country| {
                board.influence(actor, country).min(board.influence(foe, country)) >= least
            }),
            Filter::WithinLinks(links) => {
                countries & (0..links).fold(board.presence(actor), |near, _| rules.map.around(near))
            }
            Filter::JustPicked => countries & state.picks.picked(),
            Filter::Triggering => {
                let firing = state.stack.firings().next_back();
                countries & firing.map_or(CountrySet::EMPTY, |firing| firing.countries(rules))
            }
        }
    }
}

/// A number that an effect works out when it happens.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Fixed(i32),
    Defcon,
    Turn,
    /// The score, positive when the actor leads.
    VpLead,
    /// The regions that the actor dominates or controls.
    RegionsDominated,
    /// How many picks the latest effect with `picks` made, or how many cards a `move_cards` since then moved.
    PicksMade,
    /// The handicap that is placed as influence.
    Handicap,
    /// The amount that came with the current trigger, such as a coup's margin or the VP gained.
    Amount,
    /// The number on the die that has just been rolled.
    Roll,
    Counter(Who, usize),
    Cards(Pile<Who>, Cards),
    MilOps(Who),
    Space(Who),
    Hand(Who),
    Countries(Countries),
    Influence(Who, Countries),
    Sum(Box<[Quantity; 2]>),
    Difference(Box<[Quantity; 2]>),
    Product(Box<[Quantity; 2]>),
    /// Rounded down.
    Half(Box<Quantity>),
}

impl Quantity {
    pub(crate) fn value(&self, rules: &Rules, state: &State, actor: Side) -> i32 {
        let value = |quantity: &Quantity| quantity.value(rules, state, actor);
        match self {
            Quantity::Fixed(number) => *number,
            Quantity::Defcon => state.defcon(),
            Quantity::Turn => state.turn(),
            Quantity::VpLead => actor.sign() * state.vp(),
            Quantity::RegionsDominated => {
                let standings = rules
                    .map
                    .regions
                    .iter()
                    .map(|region| state.board.count(region).standing(actor));
                standings.filter(|&standing| standing >= Standing::Domination).count() as i32
            }
            Quantity::PicksMade => i32::from(state.picks.made),
            Quantity::Handicap if rules.handicap_in_vp => 0,
            Quantity::Handicap => i32::from(rules.handicap[actor]),
            Quantity::Amount => state.stack.firings().next_back().map_or(0, |of| of.amount.into()),
            Quantity::Roll => {
                state.open_roll().and_then(|open| open.face(open.roller())).map_or(0, i32::from)
            }
            Quantity::Counter(who, counter) => state.counters[*counter][who.side(actor)].into(),
            Quantity::Cards(pile, cards) => {
                (state.piles.get(pile.of(actor)) & cards.select(rules, actor)).len() as i32
            }
            Quantity::Sum(pair) => value(&pair[0]).saturating_add(value(&pair[1])),
            Quantity::Product(pair) => value(&pair[0]).saturating_mul(value(&pair[1])),
            Quantity::MilOps(who) => state.milops(who.side(actor)),
            Quantity::Space(who) => state.space(who.side(actor)) as i32,
            Quantity::Hand(who) => state.hand(who.side(actor)).len() as i32,
            Quantity::Countries(countries) => countries.select(rules, state, actor).len() as i32,
            Quantity::Influence(who, countries) => {
                let countries = countries.select(rules, state, actor).iter();
                countries.map(|country| state.board.influence(who.side(actor), country)).sum()
            }
            Quantity::Difference(pair) => value(&pair[0]).saturating_sub(value(&pair[1])),
            Quantity::Half(whole) => value(whole).div_euclid(2),
        }
    }
}

/// An event's prerequisite, or the condition of an `if`.
pub(crate) type Condition = effects::Condition<Test>;

/// One question about the game, from which a [`Condition`] is built.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    /// The first number compares with the second in one of these ways.
    Compare(Box<[Quantity; 2]>, RangeInclusive<Ordering>),
    /// The event of at least one of these cards has happened.
    After(CardSet),
    /// The actor controls at least one of these countries.
    Controls(CountrySet),
    China(Who),
    Actor(Side),
    PlayedBy(Who),
    /// The phasing side is spending its round on this card's event, directly or through another card.
    Playing(Card),
    ActionRound,
    LateWar,
    HoldsFoeCard,
    CoupRemovedInfluence,
    CoupLoweredDefcon,
    MultipleOf(Quantity, i32),
    /// The die that has just been rolled is one of these.
    Die(Vec<Die>),
    /// The Chinese Civil War is played, and not yet won.
    CivilWar,
    /// The modified roll for the Turn Zero crisis is one of these.
    CrisisRoll(Vec<u8>),
}

impl Predicate for Test {
    type Context<'a> = (&'a Rules, &'a State, Roles);

    fn holds(&self, (rules, state, roles): Self::Context<'_>) -> bool {
        let actor = roles.actor;
        match self {
            Test::CivilWar => !state.open_civil_war(rules).is_empty(),
            Test::CrisisRoll(results) => results.contains(&state.turn_zero.result),
            Test::Compare(pair, ways) => ways.contains(
                &pair[0].value(rules, state, actor).cmp(&pair[1].value(rules, state, actor)),
            ),
            Test::After(cards) => state.occurred.meets(*cards),
            Test::Controls(countries) => state.board.control(actor).meets(*countries),
            Test::China(who) => state.china.is_some_and(|china| china.holder == who.side(actor)),
            Test::Actor(side) => actor == *side,
            Test::PlayedBy(who) => roles.player == who.side(actor),
            Test::Playing(card) => {
                [state.memo.event, state.memo.inner_event].contains(&Some(*card))
            }
            Test::ActionRound => state.round() > 0,
            Test::LateWar => rules.period(state.turn()) == Period::Late,
            Test::HoldsFoeCard => state.hand(actor).meets(rules.deck.owned[actor.foe()]),
            Test::CoupLoweredDefcon => state.memo.coup_lowered_defcon,
            Test::MultipleOf(number, of) => number.value(rules, state, actor) % of == 0,
            Test::Die(dice) => {
                state.open_roll().is_some_and(|open| dice.contains(&open.roll().die()))
            }
            Test::CoupRemovedInfluence => state.memo.coup_removed_influence,
        }
    }
}
