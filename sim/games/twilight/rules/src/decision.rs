//! What a game is waiting for, and how it can end.

use crate::card::Card;
use crate::map::Country;
use crate::side::Side;
use crate::vocabulary::Address;

/// The decision pending in a [`State`](crate::State).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// This side picks its headline.
    Headline(Side),
    /// This side takes its action round.
    Round(Side),
    /// This side plays or returns this card, borrowed from the foe's hand.
    Borrowed(Side, Card),
    /// This side spends its pending [`Ops`](crate::Ops).
    Ops(Side),
    /// This side picks a country for the [`Picks`](crate::Picks) under way.
    Pick(Side),
    /// This side picks the target of the war at this address.
    War(Side, Address),
    /// This side takes one of the options at this address.
    Option(Side, Address),
    /// This side picks a card, for this purpose.
    Card(Side, CardPurpose),
    /// This side rolls for the card that it has sent to space, or passes.
    Launch(Side),
    /// This side commits a statecraft card to a crisis of Turn Zero.
    Statecraft(Side),
    /// Chance rolls a die for this side.
    Roll(Side, Roll),
    /// Chance picks a card for this side.
    Draw(Side, Draw),
    /// Nothing: the game has ended, with this winner or in a draw.
    Over(Option<Side>, Ending),
    /// Nothing: a play that a policy was trying on a copy of the state has finished.
    TrialOver,
}

impl Decision {
    /// The side that must choose; `None` if chance decides, or if nothing is pending.
    #[inline]
    pub fn chooser(self) -> Option<Side> {
        match self {
            Decision::Headline(side)
            | Decision::Round(side)
            | Decision::Borrowed(side, _)
            | Decision::Ops(side)
            | Decision::Pick(side)
            | Decision::War(side, _)
            | Decision::Option(side, _)
            | Decision::Launch(side)
            | Decision::Statecraft(side)
            | Decision::Card(side, _) => Some(side),
            Decision::Roll(..) | Decision::Draw(..) | Decision::Over(..) | Decision::TrialOver => {
                None
            }
        }
    }
}

/// Why a side picks a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardPurpose {
    /// To use a foe's card in hand for ops, without its event (UN Intervention).
    Partner,
    /// To discard one worth at least these ops, or else suffer the event (Blockade).
    Demand(u8),
    /// To hand over its card with the most ops, and take this one in exchange (Missile Envy).
    Surrender(Card),
    /// To make the foe discard it (Aldrich Ames).
    FoeDiscard,
    /// To discard it and draw another, having discarded this many so far (Ask Not).
    Redraw(u8),
    /// To take it from the discards into hand (SALT Negotiations).
    Reclaim,
    /// To fire its event from the discards (Star Wars).
    Replay,
    /// To discard it from the cards lifted off the draw pile (Our Man in Tehran).
    Sift,
    /// To discard it rather than hold it (the space race ability).
    Held,
    /// To come next in the order in which the foe must play its hand (the original Aldrich Ames).
    Order,
    /// To move it between the two piles that [`card_route`](crate::State::card_route) gives.
    Move,
    /// To keep it in a draft, out of the packet of cards being passed.
    Draft,
}

/// What a die is rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// A coup.
    Coup(Coup),
    /// A realignment in this country. The acting side rolls first, and the `Option` then holds its die.
    Realignment(Country, Option<u8>),
    /// The war at this address, in this country.
    War(Address, Country),
    /// A space race attempt.
    Space,
    /// Escape from Quagmire or Bear Trap.
    Trap,
    /// The contest at this address. The actor rolls first, and the `Option` then holds its die.
    Contest(Address, Option<u8>),
    /// A crisis of Turn Zero.
    Crisis,
    /// Which of its statecraft cards the side loses, counted from 1.
    LostStatecraft,
    /// A re-roll of this die, which the side has just rolled.
    Again(Die),
}

impl Roll {
    /// The die that is rolled for this.
    #[inline]
    pub fn die(self) -> Die {
        match self {
            Roll::Coup(_) => Die::Coup,
            Roll::Realignment(..) => Die::Realignment,
            Roll::War(..) => Die::War,
            Roll::Space => Die::Space,
            Roll::Trap => Die::Trap,
            Roll::Contest(..) => Die::Contest,
            Roll::Crisis => Die::Crisis,
            Roll::LostStatecraft => Die::Statecraft,
            Roll::Again(die) => die,
        }
    }
}

/// A kind of die. Each has its own faces and its own random stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    /// For coups.
    Coup,
    /// For realignments.
    Realignment,
    /// For wars.
    War,
    /// For the space race.
    Space,
    /// For Quagmire and Bear Trap.
    Trap,
    /// For Olympic Games and Summit.
    Contest,
    /// For the crises of Turn Zero.
    Crisis,
    /// For picking one of a side's statecraft cards at random.
    Statecraft,
}

impl Die {
    /// The dice that the rules give faces to.
    pub const ALL: [Die; 7] =
        [Die::Coup, Die::Realignment, Die::War, Die::Space, Die::Trap, Die::Contest, Die::Crisis];

    /// The dice of which each side has its own. A house rule can change one side's faces, or draw its rolls from decks.
    pub const OWN: [Die; 6] =
        [Die::Coup, Die::Realignment, Die::War, Die::Space, Die::Trap, Die::Contest];

    #[inline]
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// Its name in files.
    pub fn id(self) -> &'static str {
        ["coup", "realignment", "war", "space", "trap", "contest", "crisis", "statecraft"]
            [self.index()]
    }
}

/// A coup that has been declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coup {
    /// Where.
    pub target: Country,
    /// The ops behind it, with every modifier and bonus.
    pub ops: u8,
    /// Whether it is a free coup, which earns no military operations.
    pub free: bool,
}

/// Why chance picks a card for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// From the draw pile, into its hand.
    Deal,
    /// From the draw pile, for it to look at.
    Lift,
    /// From the foe's hand, to be discarded.
    Discard,
    /// From the foe's hand, to be discarded, or to fire if the event is this side's.
    DiscardOrFire,
    /// From the foe's hand, for this side to play or return.
    Borrow,
    /// From the draw pile, straight to the discards.
    Burn,
    /// From the crises of Turn Zero, as the next to be settled.
    Crisis,
    /// For this side's `move_cards` effect, between the piles that [`card_route`](crate::State::card_route) gives.
    Move,
}

/// How a game ended. The order is that of the game's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A side reached the winning score.
    VictoryPoints,
    /// The last turn ended.
    FinalScoring,
    /// An event stopped the game.
    Wargames,
    /// DEFCON reached 1.
    Defcon,
    /// A side attempted a coup during the Cuban Missile Crisis.
    CubanMissileCrisis,
    /// Europe was scored while one side controlled it.
    EuropeControl,
    /// A turn ended with a scoring card in hand.
    HeldScoringCard,
}
