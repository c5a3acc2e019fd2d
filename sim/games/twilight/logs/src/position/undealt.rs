//! Checks that a position's moves do not depend on a hand that the position leaves out. A study deals such a hand only
//! after those moves.

use brink_input::{Diagnostic, Node};
use brink_kernel::{Game, Observer};
use brink_twilight::{CardSet, Choice, Rules, Side, State};

/// Each answer that a position file gave, with the state before it, and whether it was one of the `moves`.
#[derive(Default)]
pub(super) struct Answers(Vec<(State, Choice, bool)>);

impl Observer<Rules> for Answers {
    fn chose(&mut self, _: &Rules, state: &State, seat: Option<usize>, choice: Choice) {
        self.0.push((*state, choice, seat.is_some()));
    }
}

/// The moves of a position file, as they were played.
pub(super) struct PlayedMoves<'a> {
    /// The rules, which start from `set_up`.
    pub(super) rules: &'a Rules,
    pub(super) set_up: &'a Node,
    pub(super) moves: &'a [Node],
    pub(super) answers: &'a Answers,
    pub(super) end: &'a State,
}

impl PlayedMoves<'_> {
    /// Plays the moves again with trial cards in the empty hand of `side`. Fails at the first move that changes or
    /// shows that hand, or after which play goes differently.
    pub(super) fn check_hand_is_untouched(&self, side: Side) -> Result<(), Diagnostic> {
        let (hand, start) = (self.trial_hand(), self.rules.start());
        let ids =
            |cards: CardSet| Vec::from_iter(cards.iter().map(|card| &self.rules.card(card).id));
        let keys = format!(
            "hands.{} = {:?}\ndraw = {:?}",
            side.id(),
            ids(hand),
            ids(start.draw_pile() - hand)
        );
        let position = self.set_up.merged(&Node::parse("position", &keys)?);
        let rules = self.rules.clone().starting_from(&position)?;

        let seen = |state: &State| state.to_json(&rules)["seen"][side.foe().id()].clone();
        let (mut trial, mut made) = (rules.start(), 0usize);
        let steps = self
            .answers
            .0
            .iter()
            .map(|(state, choice, is_move)| (state, Some((*choice, *is_move))));
        for (state, answer) in steps.chain([(self.end, None)]) {
            let is_untouched = trial.hand(side) == hand && seen(&trial) == seen(state);
            // The next turn begins by filling both hands.
            if is_untouched && trial.turn() > start.turn() && state.turn() > start.turn() {
                break;
            }
            if !is_untouched || trial.decision() != state.decision() {
                return Err(self.refusal(made, side));
            }
            let Some((choice, is_move)) = answer else { break };
            made += usize::from(is_move);
            if !rules.answers(&trial).contains(&choice) {
                return Err(self.refusal(made, side));
            }
            trial.apply(&rules, choice, &mut ());
        }
        Ok(())
    }

    /// A hand that events are likely to react to, from cards that the moves did not draw: the two with the most ops,
    /// and a scoring card. The scoring card is left out if the moves end the turn, since holding it would lose the
    /// game.
    fn trial_hand(&self) -> CardSet {
        let (rules, start) = (self.rules, self.rules.start());
        let (undrawn, scoring) = (start.draw_pile() & self.end.draw_pile(), rules.deck().scoring());
        let mut others = Vec::from_iter(undrawn - scoring);
        others.sort_by_key(|&card| -rules.card(card).ops);
        let scoring = (undrawn & scoring).first().filter(|_| self.end.turn() == start.turn());
        others.into_iter().take(2).chain(scoring).collect()
    }

    /// The error, which points at the last of the `made` moves played so far, or at the first move if none was played.
    fn refusal(&self, made: usize, side: Side) -> Diagnostic {
        self.moves[made.saturating_sub(1)]
            .error(format!(
                "what follows depends on the hand of the {side}, which is dealt only after the moves"
            ))
            .with_help(format!("give `hands.{}`, or end the moves before this one", side.id()))
    }
}
