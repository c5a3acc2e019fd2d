//! Immediate effects: the steps that events are compiled to.

use super::cards::CardMove;
use super::lasting::Actions;
use super::terms::{Condition, Countries, Quantity};
use crate::board::Board;
use crate::card::{Card, CardSet};
use crate::choice::{OptionId, Verb};
use crate::map::{Country, CountrySet};
use crate::side::{Side, Who};

/// The index of a step in the one flat list that holds all the events of a set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub(crate) u16);

impl Address {
    #[inline]
    pub(crate) fn next(self) -> Address {
        Address(self.0 + 1)
    }
}

/// One thing that an event does: by default, by or for the actor, which is the side carrying out the event.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    End,
    /// The end of a trigger's effects.
    EndOfTrigger,
    Jump(Address),
    JumpUnless(Condition, Address),
    Choose(Options),
    Influence(Influence),
    Vp(Quantity),
    Defcon(i32),
    SetDefcon(i32),
    SetMilOps(Who, i32),
    MilOps(Quantity),
    /// Adds to the actor's counter at this index. `SetCounter` sets it.
    AddCounter(usize, Quantity),
    SetCounter(usize, Quantity),
    /// Re-rolls the die just rolled, before its result is applied. `ModifyRoll` adds to that die.
    Reroll,
    ModifyRoll(Quantity),
    MoveCards(CardMove),
    /// The actor takes an extra action round.
    TakeRound,
    Space {
        who: Who,
        boxes: usize,
        pays: bool,
    },
    /// This side carries out the effects at this address, as their actor.
    As(Who, Address),
    SetCountry {
        area: CountrySet,
        stability: Option<u8>,
        battleground: Option<bool>,
        link: Option<Side>,
    },
    /// Moves these cards from the draw pile into the actor's hand.
    TakeCard(CardSet),
    RemoveCard(CardSet),
    AddCard(CardSet),
    /// Takes these cards out of the draw pile until the Mid War.
    Postpone(CardSet),
    /// Discards this many random cards from the draw pile.
    BurnCards(u8),
    OrderHand,
    /// The actor has placed its free set-up.
    SetUpDone,
    TakeChina {
        face_up: bool,
    },
    War(War),
    Contest(Contest),
    Ops(Grant),
    /// Scores the region at this index.
    Score(usize),
    ScoreCountries {
        area: CountrySet,
        double: CountrySet,
    },
    EndGame {
        concede: i32,
    },
    /// Starts the lasting effect at this index.
    Lasting(usize),
    /// Prevents these cards' events for the rest of the game.
    Bar(CardSet),
    /// Ends these cards' lasting effects.
    Cancel(CardSet),
    CancelHeadline,
    SeeHand,
    SeeScoringCards,
    RandomDiscard {
        cards: u8,
        fire_own: bool,
    },
    /// The foe may discard a card worth at least these ops (Blockade). The next step is a jump over the `otherwise`
    /// effects, and is taken only if the foe discards.
    DemandDiscard(u8),
    /// The actor takes a random card from the foe, to play or return (Grain Sales). The next step is a jump over the
    /// `otherwise` effects, and is taken only if the card is played.
    BorrowCard,
    PickDiscard,
    Redraw,
    ReclaimDiscard,
    ReplayDiscard,
    /// Draws this many cards for the actor to look at, for the `Sift` that follows.
    Lift(u8),
    /// The actor discards any of the lifted cards, and the rest return to the draw pile (Our Man in Tehran).
    Sift,
    SuppressEvent,
    /// This card goes to the foe in exchange for the foe's card with the most ops (Missile Envy).
    ExchangeForHighest(Card),
}

impl Step {
    /// The countries that this step names.
    pub(crate) fn area(&self) -> CountrySet {
        match self {
            Step::Influence(Influence { countries, .. })
            | Step::War(War { targets: countries, .. })
            | Step::Ops(Grant { countries, .. })
            | Step::Vp(Quantity::Countries(countries) | Quantity::Influence(_, countries)) => {
                countries.area
            }
            _ => CountrySet::EMPTY,
        }
    }

    /// This step's letter in `CardInfo::outline`. Control flow has none. Stored weights depend on these letters.
    pub(crate) fn letter(&self) -> Option<char> {
        Some(match self {
            Step::End
            | Step::EndOfTrigger
            | Step::Jump(_)
            | Step::JumpUnless(..)
            | Step::As(..) => return None,
            Step::Influence(_) => 'i',
            Step::Vp(_) => 'v',
            Step::Defcon(_) | Step::SetDefcon(_) => 'd',
            Step::War(_) => 'w',
            Step::Ops(_) => 'o',
            Step::Lasting(_) => 'l',
            _ => 'x',
        })
    }

    /// Whether this can bring another card into play.
    pub(crate) fn plays_a_card(&self) -> bool {
        use Step::{
            BorrowCard, ExchangeForHighest, RandomDiscard, ReplayDiscard, SuppressEvent, TakeRound,
        };
        matches!(
            self,
            BorrowCard
                | ExchangeForHighest(_)
                | RandomDiscard { fire_own: true, .. }
                | ReplayDiscard
                | SuppressEvent
                | TakeRound
        )
    }
}

/// A choice among named lists of effects.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) card: Card,
    pub(crate) by: Who,
    pub(crate) may: bool,
    pub(crate) options: Vec<(OptionId, Address)>,
}

/// A change of influence, in every country named or in those that the actor picks.
#[derive(Clone, Debug)]
pub(crate) struct Influence {
    pub(crate) change: Change,
    pub(crate) whose: Who,
    pub(crate) countries: Countries,
    pub(crate) picks: Option<Quantity>,
    /// How often one country may be picked.
    pub(crate) per_country: u8,
    /// Whether the actor may stop early.
    pub(crate) may: bool,
}

/// What happens to one side's influence in a country.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It grows by this much.
    Add(u8),
    /// It shrinks by this much.
    Remove(u8),
    /// It loses half, rounded up.
    RemoveHalf,
    /// It grows to what control needs.
    TakeControl,
    /// It grows to equal the other side's.
    Match,
    /// It doubles.
    Double,
    /// It becomes this much.
    Set(u8),
}

impl Change {
    /// The influence of `side` in `country` after this change.
    #[inline]
    pub fn result(self, board: &Board, side: Side, country: Country) -> i32 {
        let (own, foe) = (board.influence(side, country), board.influence(side.foe(), country));
        match self {
            Change::Add(amount) => own + i32::from(amount),
            Change::Remove(amount) => (own - i32::from(amount)).max(0),
            Change::RemoveHalf => own / 2,
            Change::TakeControl => own.max(foe + board.stability(country)),
            Change::Match => own.max(foe),
            Change::Double => 2 * own,
            Change::Set(amount) => i32::from(amount),
        }
    }

    /// The kind of choice by which a side picks a country for this change.
    #[inline]
    pub fn verb(self) -> Verb {
        match self {
            Change::Add(_) => Verb::Place,
            Change::Remove(_) | Change::RemoveHalf => Verb::Remove,
            Change::TakeControl | Change::Match | Change::Double | Change::Set(_) => Verb::Target,
        }
    }

    /// Whether a country can be picked only if it already has some of the influence to be changed.
    #[inline]
    pub(crate) fn needs_influence(self) -> bool {
        matches!(self, Change::Remove(_) | Change::RemoveHalf | Change::Double)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct War {
    pub(crate) targets: Countries,
    pub(crate) wins_on: i32,
    pub(crate) vp: i32,
    pub(crate) milops: i32,
    /// Whether the foe's control of the target itself counts against the roll.
    pub(crate) target_resists: bool,
    /// When this holds, the roll is 1 lower.
    pub(crate) hindered_if: Condition,
}

/// Both sides roll, and the higher total carries out some effects.
#[derive(Clone, Debug)]
pub(crate) struct Contest {
    /// Added to each side's die. It is evaluated once for each side, with that side as the actor.
    pub(crate) bonus: Quantity,
    pub(crate) actor_bonus: i32,
    pub(crate) replay_ties: bool,
    pub(crate) winner: Address,
}

/// Ops that an event grants.
#[derive(Clone, Debug)]
pub(crate) struct Grant {
    pub(crate) amount: i32,
    pub(crate) uses: Actions,
    pub(crate) countries: Countries,
    pub(crate) free: bool,
}
