//! A game in progress: the board, what is hidden, and the work that waits on the pending decision.

use tinyvec::ArrayVec;

use crate::board::{Board, PlayedCards};
use crate::choice::{Answer, Choice, Question, Roll};
use crate::conflict::Front;
use crate::pack::{Area, AreaSet, Card, CardSet, Script};
use crate::side::{BySide, Side};

/// Everything about a game in progress, hidden or not.
#[derive(Clone, Copy, Debug, PartialEq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Nothing has happened yet.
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
    /// The Actions that PPs can buy.
    pub const ACTION_NAMES: [&str; 10] = [
        "move",
        "claim",
        "train",
        "deploy",
        "start a coup",
        "join a coup",
        "commit to an Uprising",
        "commit to a War",
        "fight an Uprising",
        "fight a War",
    ];

    /// Which of [`ACTION_NAMES`](Self::ACTION_NAMES) `choice` is, if it is an Action here.
    pub fn action_name(&self, choice: Choice) -> Option<&'static str> {
        let is_war = |front| usize::from(matches!(front, Front::War(_)));
        let index = match choice.0 {
            _ if !matches!(self.decision, Decision::Ask(_, Question::Act)) => return None,
            Answer::Move(..) => 0,
            Answer::Claim(_) => 1,
            Answer::Train => 2,
            Answer::Region(_) => 3,
            Answer::Coup(..) => 4,
            Answer::Join(_) => 5,
            Answer::Commit(front, _) => 6 + is_war(front),
            Answer::Fight(front) => 8 + is_war(front),
            _ => return None,
        };
        Some(State::ACTION_NAMES[index])
    }
}
