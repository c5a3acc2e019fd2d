//! The kinds of action that are tallied, and that a script can force or forbid.

use crate::pack::Mission;
use crate::{Action, Answer, CountryAction, PlacementAction, Question};

/// The kinds after the placements and the missions, in the order of the tally `uses` in `data/game.toml`.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Research = (PlacementAction::ALL.len() + Mission::ALL.len()) as isize,
    Fund,
    Build,
    Army,
    Aggression,
    Occupy,
    Buy,
    Deploy,
    Calm,
    Rebuild,
    Borrow,
    Convert,
    OccupyInCoup,
    Withdraw,
    Navy,
    Repress,
    Reroll,
    Cancel,
    Bonus,
    /// A progressive comes to power. This is a result and not a move, so a script cannot force or forbid it.
    Progressive,
}

/// The number of the kind of action that `answer` is, if it is one.
pub(crate) fn number(question: Question, answer: Answer) -> Option<usize> {
    Some(match (question, answer) {
        (_, Answer::Act(Action::Place(placement))) => return Some(placement as usize),
        (_, Answer::Mission(_, mission, _)) => {
            return Some(PlacementAction::ALL.len() + mission as usize);
        }
        (_, Answer::Act(Action::Research)) => Use::Research,
        (_, Answer::Act(Action::Fund(_))) => Use::Fund,
        (_, Answer::Act(Action::Build(_))) => Use::Build,
        (_, Answer::Act(Action::SendArmy(_))) => Use::Army,
        (_, Answer::Act(Action::Aggression(_))) => Use::Aggression,
        (_, Answer::Act(Action::Occupy(_))) => Use::Occupy,
        (_, Answer::Act(Action::Buy(_))) => Use::Buy,
        (_, Answer::Do(CountryAction::Deploy, _)) => Use::Deploy,
        (_, Answer::Do(CountryAction::Calm, _)) => Use::Calm,
        (_, Answer::Do(CountryAction::Trade, _)) => Use::Rebuild,
        (Question::Borrow, Answer::Yes) => Use::Borrow,
        (Question::Convert(_), Answer::Yes) => Use::Convert,
        (Question::Occupy(..), Answer::Yes) => Use::OccupyInCoup,
        (Question::Withdraw(_), Answer::Yes) => Use::Withdraw,
        (Question::Navy(..), Answer::Yes) => Use::Navy,
        (_, Answer::Repress) => Use::Repress,
        (_, Answer::Reroll(..)) => Use::Reroll,
        (_, Answer::Weapon(_)) => Use::Cancel,
        (_, Answer::Bonus(_)) => Use::Bonus,
        _ => return None,
    } as usize)
}
