//! The answers that a position file gives: its moves, its dice and its draws, each used in order.

use std::slice::Iter;

use brink_input::{Diagnostic, Node};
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
    pub(crate) fn read(file: &'a Node, game: &'a F::Game) -> Result<Self, Diagnostic> {
        let list = |key: &str| file.get(key).map_or(&[][..], Node::one_or_many).iter();
        list("dice").try_for_each(|die| die.integer_in(0..=100).map(drop))?;
        list("draws").try_for_each(|card| F::read_name(game, "draws", card).map(drop))?;
        let seed = file.get("seed").map_or(Ok(1), |seed| seed.count_in(0..=u64::MAX))?;
        Ok(MoveList {
            game,
            moves: list("moves"),
            dice: list("dice"),
            draws: list("draws"),
            luck: Chance::new(seed, 0),
            last_move: file,
        })
    }

    /// How many of the dice, and of the draws, are left.
    pub(crate) fn unused(&self) -> [usize; 2] {
        [self.dice.len(), self.draws.len()]
    }

    /// The answer to the pending decision, or `None` once the moves are used up.
    pub(crate) fn next_choice(
        &mut self,
        state: &StateOf<F>,
    ) -> Result<Option<Answer<F>>, Diagnostic> {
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
        let Pending::Seat(seat, legal) = pending else {
            return Err(node.error(format!("`{text}` is not legal: the game is over")));
        };
        match self.game.move_from_text(state, text) {
            Some(choice) if legal.contains(choice) => Ok(Some((Some(seat), choice))),
            read => Err(self.refuse_move(state, node, text, read.is_some())),
        }
    }

    /// A die takes the next of `dice`. A card takes the next of `draws`, or is drawn at random once those run out.
    fn next_outcome(&mut self, state: &StateOf<F>) -> Result<ChoiceOf<F>, Diagnostic> {
        let game = self.game;
        let first = game.chance_outcomes(state).next();
        let first = first.map(|(choice, _)| game.move_to_text(state, choice)).unwrap_or_default();
        let (node, text) = if first.starts_with("roll ") {
            let die = self.dice.next().ok_or_else(|| {
                let mistake =
                    self.last_move.error("this leads to a roll, and the dice have run out");
                mistake.with_help("add the number rolled to `dice`")
            })?;
            (die, format!("roll {}", die.integer_in(0..=100)?))
        } else if first.starts_with("draw ")
            && let Some(card) = self.draws.next()
        {
            (card, format!("draw {}", F::read_name(game, "draws", card)?))
        } else {
            return Ok(game.chance(state, &mut self.luck));
        };
        let possible = game.answers(state);
        game.move_from_text(state, &text).filter(|choice| possible.contains(choice)).ok_or_else(
            || {
                let cause = F::explain_refusal(game, state, &text);
                let mistake =
                    node.error(cause.unwrap_or_else(|| format!("`{text}` cannot happen here")));
                mistake
                    .with_help(format!("what can is: {}", game.answers_as_text(state).join(", ")))
            },
        )
    }

    fn refuse_move(
        &self,
        state: &StateOf<F>,
        node: &Node,
        text: &str,
        is_move: bool,
    ) -> Diagnostic {
        let moves = self.game.answers_as_text(state);
        let cause = F::explain_refusal(self.game, state, text).unwrap_or_else(|| {
            let unknown = node.unknown("move", moves.iter().map(String::as_str));
            let nearest =
                unknown.help().filter(|help| !is_move && help.starts_with("did you mean"));
            let hint = nearest.map_or_else(String::new, |help| format!("; {help}"));
            if is_move || !<F::Game as Game>::READS_ILLEGAL_MOVES {
                format!("`{text}` is not legal here{hint}")
            } else {
                format!("`{text}` is not a move{hint}")
            }
        });
        node.error(cause).with_help(format!("the legal moves are: {}", moves.join(", ")))
    }
}
