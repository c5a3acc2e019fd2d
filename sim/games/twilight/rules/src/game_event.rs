//! What an observer is told, beyond the choices themselves.

use crate::card::{Card, CardSet};
use crate::decision::{Coup, Ending};
use crate::map::Country;
use crate::side::{BySide, Side};
use crate::vocabulary::Pile;

/// Something that has just happened. New totals are read from the state that comes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEvent {
    /// A turn after the first begins, before DEFCON improves.
    TurnBegins,
    /// The last action round of the turn is over.
    TurnEnds,
    /// The game has ended, with this winner or in a draw.
    Over(Option<Side>, Ending),
    /// The discards have become the draw pile.
    Reshuffle,
    /// This side has shown the other which of these cards it holds.
    Shown(Side, CardSet),
    /// This side has let the other know that it holds none of these cards.
    Lacks(Side, CardSet),
    /// This side had ops, and nowhere to spend any.
    OpsLapsed(Side),
    /// An event that pays VP has paid none.
    NoVp,
    /// This side has discarded this card without playing it.
    Discarded(Side, Card),
    /// This side carries out this card's event.
    Event(Side, Card),
    /// This card's event cannot occur.
    NoEvent(Card),
    /// This headline is cancelled.
    HeadlineCancelled(Card),
    /// A lasting effect of this card begins.
    Begins(Card),
    /// A lasting effect of this card ends.
    Ends(Card),
    /// A lasting effect of this card is set off.
    Triggered(Card),
    /// The effects of the latest trigger are finished.
    TriggerEnds,
    /// An effect has moved this card from the first pile to the second.
    Moved(Card, Pile, Pile),
    /// This side's counter at this index has changed by this much.
    Counter(Side, usize, i32),
    /// This side's die has changed from the first number to the second.
    RollChanged(Side, u8, u8),
    /// This side has used up a dice deck, and has shuffled it.
    DiceShuffled(Side),
    /// This side's influence in this country has changed by this much.
    Influence(Side, Country, i32),
    /// The VP marker has moved by this much, positive for the US. A scoring card may move it by 0.
    Vp(i32, VpSource),
    /// DEFCON has changed by this much.
    Defcon(i32),
    /// This side's military operations have been credited or set.
    MilOps(Side),
    /// This side has moved up the space track.
    Space(Side),
    /// This side has received the China Card.
    China(Side),
    /// This side has rolled for this coup.
    Coup(Side, Coup, ModifiedRoll),
    /// Both sides have rolled for a realignment here.
    Realignment(Country, BySide<ModifiedRoll>),
    /// This side has rolled for a war here, needing at least this total.
    War(Side, Country, ModifiedRoll, i32),
    /// A space race roll: the side, its die, and the highest roll that succeeds.
    SpaceRoll(Side, i32, i32),
    /// A roll to escape Quagmire or Bear Trap: the side, its die, and the highest roll that succeeds.
    TrapRoll(Side, i32, i32),
    /// Both sides have rolled in a contest.
    Contest(BySide<ModifiedRoll>),
    /// The die has been rolled for a Turn Zero crisis, with the statecraft cards as its modifier.
    Crisis(ModifiedRoll),
    /// The region at this index has been scored, for this many VP a side.
    Scored(usize, BySide<i32>),
}

/// A die and what is added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModifiedRoll {
    /// The number rolled.
    pub die: i32,
    /// The sum of the modifiers. A coup's ops are not among them.
    pub modifier: i32,
}

impl ModifiedRoll {
    /// The modified roll.
    #[inline]
    pub fn total(self) -> i32 {
        self.die + self.modifier
    }
}

/// Where VP came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VpSource {
    /// A scoring card.
    Scoring,
    /// Any other event.
    Event,
    /// The space race.
    Space,
    /// The check of military operations.
    MilOps,
    /// Final scoring, the China Card's point included.
    FinalScoring,
}
