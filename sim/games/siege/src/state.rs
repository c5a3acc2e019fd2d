//! A game in progress: the board, what is hidden, and the work that waits on the pending decision.

use tinyvec::ArrayVec;

use crate::pack::{Area, AreaSet, Card, CardSet, Script};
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
    /// The work that is waiting, as a stack.
    pub(crate) agenda: ArrayVec<[Task; 40]>,
    /// The modifier of the attempt or the coup under way, which a re-roll keeps.
    pub(crate) modifier: i32,
    /// The areas that the effect under way has yet to reach.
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
    /// Nothing has happened yet.
    #[default]
    Begin,
    Ask(Side, Question),
    Draw(Side),
    /// The side is the one that rolls, and that picks the path of any marker moved.
    Roll(Side, Roll),
    Over(Option<Side>, Ending),
}

/// In the order of the game's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    EarlyVictory,
    AutomaticVictory,
    TotalWar,
    LastTurn,
}

/// One piece of waiting work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    /// Ask the side this question, unless it has no choice.
    Ask(Side, Question),
    /// The same for each side, in the Order of Play as it then is.
    AskEach(Question),
    Do(Side, Step),
    DoEach(Step),
    Roll(Side, Roll),
    /// Carry out these effects, with this side choosing.
    Effects(Side, Script),
    /// Apply the effect at this index to each area that is still in `unpicked`.
    Reach(Side, u16),
    /// Start the war of a card, or put the card away.
    Launch(Card),
    File(Card),
    /// Move the markers of the nations in a Stalemate, from this one on.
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

/// What each side does in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Deal,
    Choose,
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
