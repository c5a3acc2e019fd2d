//! The answers that a position file gives: its moves, its dice and its draws, each used in order.

use std::slice::Iter;

use brink_input::{Diagnostic, Node, Result};
use brink_kernel::{Chance, Choices, Game, Pending};

use crate::format::{PositionFormat, StateOf};

type ChoiceOf<F> = <<F as PositionFormat>::Game as Game>::Choice;

/// A choice, with the seat that makes it or `None` for chance.
type Answer<F> = (Option<usize>, ChoiceOf<F>);

pub(crate) struct MoveList<'a, F: PositionFormat> {
    game: &'a F::Game,
    moves: Iter<'a, Node>,
    dice: Iter<'a, Node>,
    draws: Iter<'a, Node>,
    /// Deals the cards that `draws` does not name.
    luck: Chance,
    /// Where a mistake that follows from a move is reported.
    last_move: &'a Node,
}

impl<'a, F: PositionFormat> MoveList<'a, F> {
    pub(crate) fn read(file: &'a Node, game: &'a F::Game) -> Result<Self> {
        let list = |key: &str| file.items(key).iter();
        list("dice").try_for_each(|die| die.integer_in(0..=100).map(drop))?;
        list("draws").try_for_each(|card| F::read_name(game, "draws", card).map(drop))?;
        let seed = crate::seed_of(file)?;
        let (moves, dice, draws) = (list("moves"), list("dice"), list("draws"));
        Ok(MoveList { game, moves, dice, draws, luck: Chance::new(seed, 0), last_move: file })
    }

    /// How many of the dice, and of the draws, are left.
    pub(crate) fn unused(&self) -> [usize; 2] {
        [self.dice.len(), self.draws.len()]
    }

    /// The answer to the pending decision, or `None` once the moves are used up.
    pub(crate) fn next_choice(&mut self, state: &StateOf<F>) -> Result<Option<Answer<F>>> {
        if let Some(cause) = self.game.overflow(state) {
            return Err(self.last_move.error(cause));
        }
        let pending = self.game.pending(state);
        if matches!(pending, Pending::Chance) {
            return Ok(Some((None, self.next_outcome(state)?)));
        }
        let Some(node) = self.moves.next() else { return Ok(None) };
        self.last_move = node;
        let text = node.text()?;
        match (pending, self.game.move_from_text(state, text)) {
            (Pending::Seat(seat, legal), Some(choice)) if legal.contains(choice) => {
                Ok(Some((Some(seat), choice)))
            }
            _ => Err(node.locate(refuse_move::<F>(self.game, state, text))),
        }
    }

    /// A die takes the next of `dice`. A card takes the next of `draws`, or is drawn at random once those run out.
    fn next_outcome(&mut self, state: &StateOf<F>) -> Result<ChoiceOf<F>> {
        let game = self.game;
        let first = game.chance_outcomes(state).next();
        let first = first.map(|(choice, _)| game.move_to_text(state, choice)).unwrap_or_default();
        let (node, text) = if first.starts_with("roll ") {
            let Some(die) = self.dice.next() else {
                let fault = self.last_move.error("this leads to a roll, and the dice have run out");
                return Err(fault.with_help("add the number rolled to `dice`"));
            };
            (die, format!("roll {}", die.integer_in(0..=100)?))
        } else if first.starts_with("draw ")
            && let Some(card) = self.draws.next()
        {
            (card, format!("draw {}", F::read_name(game, "draws", card)?))
        } else {
            return Ok(game.chance(state, &mut self.luck));
        };
        let read = game.move_from_text(state, &text);
        read.filter(|choice| game.answers(state).contains(choice)).ok_or_else(|| {
            let cause = F::explain_refusal(game, state, &text);
            let fault = node.error(cause.unwrap_or_else(|| format!("`{text}` cannot happen here")));
            fault.with_help(format!("these can: {}", game.answers_as_text(state).join(", ")))
        })
    }
}

/// Why a seat cannot make the move `text` in `state`, with the moves that it can.
pub fn refuse_move<F: PositionFormat>(
    game: &F::Game,
    state: &StateOf<F>,
    text: &str,
) -> Diagnostic {
    if let Pending::Over(_) = game.pending(state) {
        return Diagnostic::new(format!("`{text}` is not legal: the game is over"));
    }
    let moves = game.answers_as_text(state);
    let unknown = Diagnostic::unknown("move", text, moves.iter().map(String::as_str));
    let nearest = unknown.help().filter(|help| help.starts_with("did you mean"));
    let cause = F::explain_refusal(game, state, text).unwrap_or_else(|| match nearest {
        _ if is_move::<F>(game, state, text) => format!("`{text}` is not legal here"),
        Some(nearest) => format!("`{text}` is not a move; {nearest}"),
        None => format!("`{text}` is not a move"),
    });
    Diagnostic::new(cause).with_help(format!("the legal moves are: {}", moves.join(", ")))
}

/// `choices`, which are made in turn from `state`, as a position file lists them.
pub fn moves_as_text<G: Game>(game: &G, state: &G::State, choices: &[G::Choice]) -> Vec<String> {
    let mut state = *state;
    let text = |&choice: &G::Choice| {
        let text = game.move_to_text(&state, choice);
        game.apply(&mut state, choice, &mut ());
        text
    };
    choices.iter().map(text).collect()
}

/// Whether `text` is a move of the game, legal or not, whatever its case and spacing.
pub(crate) fn is_move<F: PositionFormat>(game: &F::Game, state: &StateOf<F>, text: &str) -> bool {
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    let is_roll = words.strip_prefix("roll ").is_some_and(|face| face.parse::<u8>().is_ok());
    is_roll
        || words.starts_with("draw ")
            && F::read_name(game, "draws", &Node::from_json(&words["draw ".len()..].into())).is_ok()
        || game.move_from_text(state, text).is_some()
        || F::all_moves(game).iter().any(|known| known.eq_ignore_ascii_case(&words))
}
