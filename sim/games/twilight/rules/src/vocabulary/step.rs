//! Immediate effects: the steps that events are compiled to.

use super::cards::CardMove;
use super::lasting::Actions;
use super::terms::{Condition, Countries, Quantity};
use crate::board::Board;
use crate::card::{Card, CardSet};
use crate::choice::{OptionId, Verb};
use crate::map::{Country, CountrySet};
use crate::side::{Side, Who};

/// The place of one step among all the events of a set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub(crate) u16);

impl Address {
    #[inline]
    pub(crate) fn next(self) -> Address {
        Address(self.0 + 1)
    }
}

/// One thing that an event does. Unless it says otherwise, it is done by or for the actor.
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
    /// These two change the actor's counter at this index.
    AddCounter(usize, Quantity),
    SetCounter(usize, Quantity),
    /// These two change the open roll.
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
    /// From the draw pile into the actor's hand.
    TakeCard(CardSet),
    RemoveCard(CardSet),
    AddCard(CardSet),
    /// Out of the draw pile, until the Mid War.
    Postpone(CardSet),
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
    Bar(CardSet),
    Cancel(CardSet),
    CancelHeadline,
    SeeHand,
    SeeScoringCards,
    RandomDiscard {
        cards: u8,
        fire_own: bool,
    },
    /// Followed by a jump, taken if the foe pays, over what happens if it does not.
    DemandDiscard(u8),
    /// Followed by a jump, taken if the card is played, over what happens if it is not.
    BorrowCard,
    PickDiscard,
    Redraw,
    ReclaimDiscard,
    ReplayDiscard,
    /// Lifts this many cards off the draw pile, for the `Sift` that follows.
    Lift(u8),
    Sift,
    SuppressEvent,
    /// This card goes to the foe in exchange for its highest.
    ExchangeForHighest(Card),
}

impl Step {
    /// The countries that this names.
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

    /// Its letter in a card's outline. Control flow has none. Stored weights depend on these.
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

    /// How a country is picked for this change.
    #[inline]
    pub fn verb(self) -> Verb {
        match self {
            Change::Add(_) => Verb::Place,
            Change::Remove(_) | Change::RemoveHalf => Verb::Remove,
            Change::TakeControl | Change::Match | Change::Double | Change::Set(_) => Verb::Target,
        }
    }

    /// Whether only a country that holds some of the influence can be picked.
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
    /// Worked out for each side in turn.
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
