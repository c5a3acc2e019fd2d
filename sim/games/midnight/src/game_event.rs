//! The game events that the engine reports to observers, such as transcripts and tallies.

use brink_superpowers::Side;
use serde::Serialize;

use crate::pack::{Bonus, Card, Country, Item, Tech, Track, Weapon};
use crate::{Answer, Outcome, Place, Question};

/// Something that has just happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(private_interfaces, reason = "other crates only pass it on")]
pub enum GameEvent {
    TurnBegins,
    Drawn(Card),
    /// A side has answered a question, or had only one legal answer. Reported before the answer takes effect.
    Answered(Side, Question, Answer),
    /// All the dice of `State::throw` have been rolled, or one of them has been re-rolled.
    Thrown,
    /// A country has changed. This holds its earlier state.
    Changed(Country, Place),
    /// A side has gained progress. A marker counts as the progress that it costs.
    Progressed(Side, ProgressSource, i32),
    Shifted(Track, Side),
    Repaid(Side),
    /// This many copies of a card have been added: to this turn's deck if the flag is true, or else to the next.
    Added(Card, u8, bool),
    /// An effect has taken this card out of the game.
    Removed(Card),
    WarWon(Side, Country),
    /// A MAD roll has stopped an aggression.
    StoodOff,
    Attacked(Outcome),
    Setback,
    Researched(Side, Tech),
    Unlocked(Side, Weapon, i8),
    Retired(Side, Weapon),
    NewPlan,
    Offered(Item),
    NewLeader,
    Reformed,
    Granted(Bonus),
    Assassinated,
    /// The last card has been played.
    TurnEnds,
}

/// A source of progress, in the order that the progress tally lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum ProgressSource {
    Countries,
    CivilWars,
    Plan,
    Technology,
    Reforms,
    Debt,
    Nuclear,
    Events,
}
