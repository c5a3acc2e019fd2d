//! A game in progress: the board, and the work that waits on the pending decision.

use brink_superpowers::{BySide, Side};
use tinyvec::ArrayVec;

use crate::pack::{Card, Context, Country, CountrySet, Piece, Script};
use crate::{Answer, Attack, Board, Pieces, Question, Roll, Throw};

/// Everything about a game in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) decision: Decision,
    /// The work that is waiting, as a stack.
    pub(crate) agenda: ArrayVec<[Task; 96]>,
    pub(crate) card: Option<Playing>,
    pub(crate) is_turn_end: bool,
    pub(crate) throw: Throw,
    /// What the money action under way has yet to place.
    pub(crate) pieces: Pieces,
    /// The countries already taken by the `pick` under way, or still to be visited by the `each`.
    pub(crate) picked: CountrySet,
    /// Where a coup may be due.
    pub(crate) unsettled: CountrySet,
    /// Where investment has just been placed, and where each free action has since been taken.
    pub(crate) invested: BySide<CountrySet>,
    pub(crate) calmed: CountrySet,
    pub(crate) traded: CountrySet,
    pub(crate) counts: Counts,
    pub(crate) trail: RecentChanges,
}

/// The last few countries to change, so that a player need not look over the whole map at each decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RecentChanges {
    pub(crate) changes: usize,
    last: [Country; 32],
}

impl RecentChanges {
    pub(crate) fn add(&mut self, country: Country) {
        self.last[self.changes % self.last.len()] = country;
        self.changes += 1;
    }

    /// Those changed since there had been so many `changes`, unless that is too long ago.
    pub(crate) fn since(&self, changes: usize) -> Option<CountrySet> {
        let is_recent = self.changes.checked_sub(changes)? <= self.last.len();
        is_recent
            .then(|| (changes..self.changes).map(|nth| self.last[nth % self.last.len()]).collect())
    }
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
    /// Nothing has happened yet.
    #[default]
    Begin,
    Ask(Side, Question),
    Draw,
    /// Chance rolls this one of the throw's dice.
    Die(u8),
    Over(Ending),
}

/// In the order of the game's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    SuddenDeath,
    MajorVictory,
    MinorVictory,
    Level,
}

/// One piece of waiting work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    /// Ask the side this question, unless it has no choice.
    Ask(Side, Question),
    Throw(Side, Roll, u8),
    Die(u8),
    Read,
    Effects(Context, Script),
    /// Apply the effect at this index to each country that is still in `picked`.
    Each(Context, u16),
    Adjust(Country, Piece, Side, i8),
    /// The free actions after investment, and then any coups.
    Settle,
    Coups,
    /// Fight each civil war from this country on.
    Wars(Country),
    Win(Side, Country),
    /// An aggression, with its high and its low total.
    Resolve(Side, Attack, i8, i8),
    #[default]
    BeginTurn,
    NextCard,
    Draw,
    SpiesAfter(Side),
    File,
    /// This one of the 18 steps, and then the rest.
    TurnEnd(u8),
    Reform,
    Lapse(Side),
}

impl State {
    /// The place of `choice` among the measures of the `actions` tally, if it is a money action.
    pub fn action_number(choice: Answer) -> Option<usize> {
        if let Answer::Act(action) = choice { Some(action.number().into()) } else { None }
    }
}
