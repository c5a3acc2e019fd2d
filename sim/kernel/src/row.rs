//! The stored result of one game, which is one row of the results.

use crate::luck::LuckTerms;

/// The most columns of its own that a game may declare.
pub const MAX_COLUMNS: usize = 12;

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// The side at this index of the game's [`Description`](crate::Description).
    Side(u8),
    /// Nobody.
    Draw,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won.
    pub winner: Winner,
    /// An index into the endings of the game's [`Description`](crate::Description).
    pub ending: u8,
    /// The last turn played.
    pub end_turn: u8,
}

impl Outcome {
    /// An outcome with these fields.
    pub const fn new(winner: Winner, ending: u8, end_turn: u8) -> Outcome {
        Outcome { winner, ending, end_turn }
    }
}

/// One finished game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// How it ended.
    pub outcome: Outcome,
    /// A hash of every choice and chance result, the final state and the outcome.
    pub fingerprint: i64,
    /// The game's own columns, in the order of its description. The rest are 0.
    pub columns: [i32; MAX_COLUMNS],
    /// Its luck, if that was measured.
    pub luck: Option<LuckTerms>,
}

impl Row {
    /// The row as it is when the game is played again with no judge of luck.
    #[must_use]
    pub fn without_luck(self) -> Row {
        Row { luck: None, ..self }
    }
}
