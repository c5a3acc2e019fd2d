//! What an observer is told.

use brink_superpowers::Side;
use serde::Serialize;

use crate::pack::{Bonus, Card, Country, Item, Tech, Track, Weapon};
use crate::{Answer, Outcome, Place, Question};

/// Something that has just happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(private_interfaces, reason = "other crates only pass it on")]
pub enum News {
    TurnBegins,
    Drawn(Card),
    /// A side has answered, or has had no choice. What follows from it is still to come.
    Answered(Side, Question, Answer),
    /// The dice of the throw have fallen, or one has again.
    Thrown,
    /// A country has changed. This holds its earlier state.
    Changed(Country, Place),
    /// A side has gained progress. A marker counts as the progress that it costs.
    Progressed(Side, Source, i32),
    Shifted(Track, Side),
    Repaid(Side),
    Added(Card, u8, bool),
    WarWon(Side, Country),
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

/// In the order of the tally's measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Source {
    Countries,
    CivilWars,
    Plan,
    Technology,
    Reforms,
    Debt,
    Nuclear,
    Events,
}
