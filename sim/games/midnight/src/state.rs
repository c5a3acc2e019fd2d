//! A game in progress: the board, and the tasks to run after the pending decision.

use brink_superpowers::{BySide, Side};
use tinyvec::ArrayVec;

use crate::pack::{Card, Context, Country, CountrySet, Piece, Script};
use crate::{Attack, Board, Pieces, Question, Roll, Throw};

/// Everything about a game in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) decision: Decision,
    /// The tasks still to run, as a stack: the last one runs next.
    pub(crate) agenda: ArrayVec<[Task; 96]>,
    pub(crate) card: Option<Playing>,
    pub(crate) is_turn_end: bool,
    pub(crate) throw: Throw,
    /// What the money action under way has yet to place.
    pub(crate) pieces: Pieces,
    /// The countries already taken by the `pick` under way, or still to be visited by the `each`.
    pub(crate) picked: CountrySet,
    /// The countries that have changed since the last check for coups.
    pub(crate) unsettled: CountrySet,
    /// The countries in which each side has just placed investment, and so may take free actions.
    pub(crate) invested: BySide<CountrySet>,
    /// The countries in which those free actions have removed unrest (`calmed`), or made a trade roll (`traded`).
    pub(crate) calmed: CountrySet,
    pub(crate) traded: CountrySet,
    pub(crate) counts: Counts,
}

/// The card that has been turned over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Playing {
    pub(crate) card: Card,
    pub(crate) cycles: bool,
    pub(crate) has_used_spies: bool,
}

/// Counts that are kept only for the results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) progress: BySide<i32>,
    pub(crate) actions: i32,
    pub(crate) lead_changes: i32,
    pub(crate) leader: Option<Side>,
    pub(crate) coups: i32,
    pub(crate) aggressions: i32,
    pub(crate) borrowed: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Nothing is under way, as before the first turn.
    #[default]
    Begin,
    Ask(Side, Question),
    Draw,
    /// Chance rolls the die at this index in `State::throw`.
    Die(u8),
    Over(Ending),
}

/// How a game ended, in the order that `data/game.toml` lists the endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    SuddenDeath,
    MajorVictory,
    MinorVictory,
    Level,
}

/// A step of play that waits on the agenda.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    /// Ask the side this question, unless it has no choice.
    Ask(Side, Question),
    Throw(Side, Roll, u8),
    Die(u8),
    /// Apply the result of the finished throw.
    Read,
    Effects(Context, Script),
    /// Apply the effect at this index to each country that is still in `picked`.
    Each(Context, u16),
    Adjust(Country, Piece, Side, i8),
    /// Offer the free actions that follow an investment, and then resolve any coups.
    Settle,
    Coups,
    /// Fight a round of each civil war, in index order starting at this country.
    Wars(Country),
    Win(Side, Country),
    /// Resolve an aggression, given its higher and its lower modified die.
    Resolve(Side, Attack, i8, i8),
    #[default]
    BeginTurn,
    NextCard,
    Draw,
    SpiesAfter(Side),
    /// Put the played card away.
    File,
    /// Run this step of the 18 at the end of a turn, and then the later ones.
    TurnEnd(u8),
    Reform,
    Lapse(Side),
}

impl State {
    /// The index of `choice` among the measures of the `actions` tally, if it is a money action.
    pub fn action_number(choice: crate::Answer) -> Option<usize> {
        if let crate::Answer::Act(action) = choice { Some(action.number().into()) } else { None }
    }
}
