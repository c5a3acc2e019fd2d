//! The kinds of action that are tallied, and that a script can force or forbid.

use crate::{Answer, Board, Question, Rules, Side};

/// In the order of the tally `uses` in `data/game.toml`.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Discard,
    KeepHope,
    Mulligan,
    Reserve,
    Armaments,
    Event,
    Replace,
    Swap,
    Exploit,
    Reroll,
    Accept,
    Coup,
    BuyPp,
    Move,
    Claim,
    Train,
    Deploy,
    Join,
    Oppose,
    Commit,
    Fight,
    /// A Power gains an Armaments Level. This is a result and not a move, so a script cannot force or forbid it.
    Upgrade,
}

impl Use {
    /// The kind of action that `answer` is, if it is one.
    pub(crate) fn of(
        rules: &Rules,
        board: &Board,
        side: Side,
        question: Question,
        answer: Answer,
    ) -> Option<Use> {
        Some(match (question, answer) {
            (Question::Era, Answer::Pass) => Use::KeepHope,
            (_, Answer::Pass) => return None,
            (Question::Discard, _) => Use::Discard,
            (Question::Mulligan, _) => Use::Mulligan,
            (Question::Reserve | Question::Keep(_), _) => Use::Reserve,
            (Question::Action, Answer::Card(card)) if rules.deck.armaments.contains(card) => {
                Use::Armaments
            }
            (Question::Event(_), _) => Use::Event,
            (Question::Replace, _) => Use::Replace,
            (Question::Swap(_), _) => Use::Swap,
            (Question::Exploit, _) => Use::Exploit,
            (Question::Reroll(..), _) => Use::Reroll,
            (Question::Offer(_), _) => Use::Accept,
            (Question::Declare, _) => Use::Coup,
            (Question::Buy, _) => Use::BuyPp,
            (_, Answer::Move(..)) => Use::Move,
            (_, Answer::Claim(_)) => Use::Claim,
            (_, Answer::Train) => Use::Train,
            (Question::Act, Answer::Region(_)) => Use::Deploy,
            (Question::React(_), _) | (_, Answer::Join(_)) => Use::Join,
            (Question::Backing(at), Answer::Number(backers))
                if backers < board.coup_in(at)?.cells[side] =>
            {
                Use::Oppose
            }
            (Question::Act, Answer::Commit(..)) => Use::Commit,
            (Question::Act, Answer::Fight(_)) => Use::Fight,
            _ => return None,
        })
    }
}
