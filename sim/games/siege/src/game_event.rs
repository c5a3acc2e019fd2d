//! The game events that the engine reports to observers, such as transcripts and tallies.

use crate::pack::{Area, Card, Deposit, Modifier, Regime, Treaty};
use crate::{Answer, Band, Faction, Front, Question, Roll, Side, VpSource};

/// Something that has just happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(private_interfaces, reason = "other crates only pass it on")]
pub enum GameEvent {
    TurnBegins,
    RoundBegins,
    /// A side has answered a question, or had only one legal answer. Reported before the answer takes effect.
    Answered(Side, Question, Answer),
    Revealed,
    /// What came of a played card.
    Fate(Card, Fate),
    /// A die has been rolled. Holds the face and the modifier.
    Rolled(Side, Roll, u8, i32),
    Fought(Front, Band),
    Won(Front, Faction),
    BrokeOut(Front),
    Moved(Area, Regime, Regime),
    Prestige(Side, i32),
    Mr(Side, i32),
    Scored(Side, VpSource, i32),
    Signed(Treaty, Area, Area),
    Declared(Area, Area),
    TotalWar,
    Upgraded(Area),
    Conquered(Side, Area),
    /// A war has ended, because one of its nations was annexed.
    Overtaken(Card),
    ClaimsLost(Side, Area, u8),
    Ceded(Deposit, Area),
    Pp(Side, i32),
    /// A continuing Event is about to take effect again.
    Continues(Card),
    /// Whether a Power is now Despotic.
    Policy(Area, bool),
    Modified(Modifier),
    /// The round's PPs have been given.
    Paid,
    StandBy(Card),
    Cancelled(Card),
    Cleanup,
    /// The MRs that a side has produced, and the MRs that it has paid in upkeep.
    Produced(Side, i32, i32),
    TurnEnds,
    GameEnds,
}

/// What came of a played card, in the order that the card tally lists the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Performed,
    Failed,
    NotAttempted,
    Event,
}
