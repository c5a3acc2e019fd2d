//! Trying an answer on the engine: only its own consequences are played out, with the die averaged.

use brink_agents::network::Mean;
use brink_kernel::{Game, weighted_faces};

use super::Planner;
use crate::{Answer, Choices, Decision, Question, Roll, State};

/// The most rolls and open choices that are tried one within another.
pub(super) const DEPTH: u32 = 2;

impl Planner<'_> {
    /// The value after `answer`.
    pub(super) fn after(&self, answer: Answer) -> i32 {
        let mut next = *self.state;
        // An offer's two scripts are on top of the agenda, and the rest of the game is below them.
        let own = if matches!(next.decision, Decision::Ask(_, Question::Offer(_))) { 2 } else { 0 };
        next.agenda = next.agenda[next.agenda.len() - own..].iter().copied().collect();
        self.rules.apply(&mut next, answer, &mut ());
        self.play_out(&mut next, DEPTH)
    }

    /// The value once the tasks of `state` are done.
    pub(super) fn play_out(&self, state: &mut State, depth: u32) -> i32 {
        loop {
            let (side, question) = match state.decision {
                Decision::Roll(..) => {
                    let mut mean = Mean::NONE;
                    self.faces(state, depth.saturating_sub(1), |_, ways, value| {
                        mean.add(ways as usize, value)
                    });
                    return mean.value();
                }
                Decision::Ask(side, question) if question != Question::Act => (side, question),
                _ => return self.evaluator.value_of(self.rules, state),
            };
            let (sign, mut legal) = (self.sign(side), Choices::default());
            state.list(self.rules, side, question, &mut legal);
            let answer = match question {
                Question::Option(_) | Question::Offer(_) | Question::Support(_, None)
                    if depth > 0 =>
                {
                    let value = |&answer: &Answer| {
                        let mut next = *state;
                        self.rules.apply(&mut next, answer, &mut ());
                        sign * self.play_out(&mut next, depth - 1)
                    };
                    return sign * legal.iter().map(value).max().unwrap_or(0);
                }
                Question::Pick(..) | Question::Step(..) => {
                    let gain = |&answer: &Answer| {
                        sign * self.marker_choice(&state.board, side, question, answer).unwrap_or(0)
                    };
                    legal.iter().copied().max_by_key(gain).unwrap_or(legal[0])
                }
                Question::Support(..) => legal[0],
                _ => *legal.last().unwrap_or(&Answer::Pass),
            };
            self.rules.apply(state, answer, &mut ());
        }
    }

    /// Offers each face of the die that is pending in `state`, with its value. Faces with the same result are tried once.
    pub(super) fn faces(&self, state: &State, depth: u32, mut offer: impl FnMut(Answer, u32, i32)) {
        let (Decision::Roll(side, roll), rules, board) = (state.decision, self.rules, &state.board)
        else {
            return;
        };
        let mut known = [None; 3];
        for (face, ways) in weighted_faces(&rules.dice.faces) {
            let total = i32::from(face) + state.modifier;
            let result = match roll {
                Roll::Attempt => board.played[side]
                    .action
                    .map_or(0, |card| (total >= rules.deck.card(card).difficulty).into()),
                Roll::Coup(_) => rules.dice.band(total) as usize,
                Roll::Fight(front) => board.conflict(front).map_or(0, |conflict| {
                    rules.dice.fight(
                        i32::from(face) + conflict.modifier(rules, board),
                        conflict.is_pulled(rules, board),
                    ) as usize
                }),
            };
            let value = *known[result].get_or_insert_with(|| {
                let mut next = *state;
                rules.apply(&mut next, Answer::Number(face), &mut ());
                self.play_out(&mut next, depth)
            });
            offer(Answer::Number(face), ways, value);
        }
    }
}
