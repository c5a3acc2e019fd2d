//! A game in progress: the board, the hidden cards, and the tasks to run after the pending decision.

use tinyvec::ArrayVec;

use crate::pack::{Area, AreaSet, Card, CardSet, Modifier, Script};
use crate::{Board, BySide, PlayedCards, Question, Roll, Side};

/// Everything about a game in progress, hidden or not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub(crate) board: Board,
    /// All three hands in one set, since each card has one owner. A chosen card stays in hand until the Events are activated.
    pub(crate) hands: CardSet,
    /// A draw pile is a set, so there is no hidden order to leak.
    pub(crate) piles: CardSet,
    /// The cards chosen, until they are revealed.
    pub(crate) sealed: BySide<PlayedCards>,
    pub(crate) decision: Decision,
    /// The tasks still to run, as a stack: the last one runs next.
    pub(crate) agenda: ArrayVec<[Task; 40]>,
    /// The modifier of the attempt or the coup under way, which a re-roll keeps.
    pub(crate) modifier: i32,
    /// The areas to which the current `Effect::Among` has not yet been applied.
    pub(crate) unpicked: AreaSet,
    pub(crate) counts: Counts,
}

/// Counts that are kept only for the results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) impulses: u16,
    pub(crate) lead_changes: u8,
    pub(crate) wars: u16,
    pub(crate) coups: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Nothing is under way, as before the first turn.
    #[default]
    Begin,
    Ask(Side, Question),
    Draw(Side),
    /// A die roll by this side, which also picks the path of any marker that the roll moves toward Anarchy.
    Roll(Side, Roll),
    Over(Option<Side>, Ending),
}

/// How a game ended, in the order that `data/game.toml` lists the endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    EarlyVictory,
    AutomaticVictory,
    TotalWar,
    LastTurn,
}

/// A step of play that waits on the agenda.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    /// Ask the side this question, unless it has no choice.
    Ask(Side, Question),
    /// Ask each side this question, in the Order of Play at the time that this task runs.
    AskEach(Question),
    Do(Side, Step),
    DoEach(Step),
    Roll(Side, Roll),
    /// Carry out these effects, with this side choosing.
    Effects(Side, Script),
    /// Apply the effect at this index to each area that is still in `unpicked`.
    Each(Side, u16),
    /// Carry out the side's continuing Events, in index order starting at this one.
    Continue(Side, Modifier),
    /// Start the card's war, if it has one.
    Launch(Card),
    /// Put a played card away, unless it is still in effect.
    File(Card),
    /// After a Stalemate, move the war's nations toward Anarchy, in index order starting at this one.
    Drift(Side, Card, Area),
    #[default]
    BeginTurn,
    Shuffle,
    BeginRound,
    Reveal,
    LayDown,
    BeginAttempts,
    EndAttempts,
    EndActions,
    EndRound,
    Cleanup,
    Produce,
    Count,
}

/// A step that each side takes, one after another in the Order of Play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Deal,
    Choose,
    /// The continuing Events, and then those just played.
    AllEvents,
    Events,
    Attempt,
    Impulse,
    StandBy,
    Attrition,
}

impl State {
    /// Whether a side is choosing an Action to spend its PPs on.
    pub fn is_choosing_an_action(&self) -> bool {
        matches!(self.decision, Decision::Ask(_, Question::Act))
    }

    /// Every place where a card can be, once it has entered the game.
    pub(crate) fn card_places(&self) -> [CardSet; 6] {
        let board = &self.board;
        [self.hands, self.piles, board.table, board.reserves, board.discards, board.removed]
    }

    pub(crate) fn entered_cards(&self) -> CardSet {
        self.card_places().into_iter().fold(CardSet::EMPTY, |all, place| all | place)
    }
}
