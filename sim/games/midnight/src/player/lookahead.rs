//! Trying an answer on the engine: only its own consequences are played out, with the dice averaged.

use brink_kernel::Game;
use brink_superpowers::Side;

use super::Planner;
use super::prices::Change;
use crate::pack::{Context, Country, Effect, Mission, Piece, Script};
use crate::{Answer, Board, Choices, Decision, Engine, Question, Roll, State, Task, Terms};

/// The most throws that are averaged one within another. Any later one is passed over.
pub(super) const THROWS: u32 = 3;

/// How many of the best-priced countries are tried on the engine, for a pick or an attack that a price cannot fully value.
const TRIED: usize = 2;

impl Planner<'_> {
    /// The value after `answer` is given to `decision`, which is put in `state`.
    pub(super) fn after(&mut self, state: &State, decision: Decision, answer: Answer) -> i32 {
        let mut next = *state;
        next.decision = decision;
        next.agenda.clear();
        self.rules.apply(&mut next, answer, &mut ());
        self.play_out(&mut next, THROWS)
    }

    /// Goes on with the next task of `state`, and leaves its decision unanswered.
    pub(super) fn advance(&self, state: &mut State) {
        Engine { rules: self.rules, state, observer: &mut () }.advance();
    }

    /// The value of the state in which the decision was put, allowing for any coups that are due.
    pub(super) fn present_value(&self) -> i32 {
        self.evaluator.value() + self.coups_due(self.evaluator.state())
    }

    fn coups_due(&self, state: &State) -> i32 {
        let due = state
            .unsettled
            .iter()
            .map(|at| (at, state.board.place(at)))
            .filter(|(at, place)| place.has_coup(self.rules, *at));
        due.map(|(at, place)| self.worth(at, place) - self.worth_at_rest(at, place)).sum()
    }

    /// The gain if `change` were made to the board.
    pub(super) fn changing(&self, change: impl FnOnce(&mut Board)) -> i32 {
        let mut state = *self.evaluator.state();
        change(&mut state.board);
        self.evaluator.value_of(self.rules, &state) - self.evaluator.value()
    }

    /// The value once the tasks of `state` are done.
    pub(super) fn play_out(&mut self, state: &mut State, throws: u32) -> i32 {
        loop {
            match state.decision {
                Decision::Die(_) if matches!(state.throw.roll, Roll::Coup(at) if state.board.place(at).has_coup(self.rules, at)) =>
                {
                    break;
                }
                Decision::Die(die) if throws > 0 && !is_incidental(state.throw.roll) => {
                    return self.thrown(state, die, throws - 1);
                }
                Decision::Die(_) => {
                    while state.agenda.pop().is_some_and(|task| task != Task::Read) {}
                    self.advance(state);
                }
                Decision::Ask(
                    side,
                    Question::Convert(_)
                    | Question::Pressure(_)
                    | Question::Cancel(_)
                    | Question::Option(..),
                ) if throws > 0 => {
                    let (sign, mut legal) = (self.sign(side), Choices::default());
                    let Decision::Ask(_, question) = state.decision else { break };
                    state.list(self.rules, side, question, &mut legal);
                    let value = |&answer: &Answer| {
                        let mut next = *state;
                        self.rules.apply(&mut next, answer, &mut ());
                        sign * self.play_out(&mut next, throws - 1)
                    };
                    return sign * legal.iter().map(value).max().unwrap_or(0);
                }
                Decision::Ask(_, Question::Act(_) | Question::Spend) => self.advance(state),
                Decision::Ask(side, question) => {
                    let answer = self.presumed(state, side, question);
                    self.rules.apply(state, answer, &mut ());
                }
                Decision::Begin | Decision::Draw | Decision::Over(_) => break,
            }
        }
        self.evaluator.value_of(self.rules, state) + self.coups_due(state)
    }

    /// The answer that `side` is taken to give within a look-ahead: the best by its price, or else a pass.
    fn presumed(&mut self, state: &State, side: Side, question: Question) -> Answer {
        use Question::*;
        match question {
            Borrow | Spies(_) | SpyAgain | FollowUp | Reroll | Occupy(..) | Withdraw(_)
            | Navy(..) | Repress | Inaugural => Answer::Pass,
            Attack(right) if matches!(right.terms, Terms::Blitzkrieg(_)) => Answer::Pass,
            _ => {
                let (sign, mut legal) = (self.sign(side), Choices::default());
                state.list(self.rules, side, question, &mut legal);
                let gain =
                    |&answer: &Answer| sign * self.price(&state.board, side, question, answer);
                legal.into_iter().rev().max_by_key(gain).unwrap_or(Answer::Pass)
            }
        }
    }

    /// Rates the answers to a question that has no method of its own.
    pub(super) fn others(
        &mut self,
        side: Side,
        question: Question,
        legal: &Choices,
        offer: &mut impl FnMut(Answer, i32),
    ) {
        let state = self.evaluator.state();
        let is_priced =
            match question {
                Question::Research(..)
                | Question::Recall
                | Question::Capture(_)
                | Question::Leak(_) => true,
                Question::Pick(_, at, _)
                    if let Effect::Pick { then, .. } = *self.rules.scripts.at(at) =>
                {
                    self.rules.scripts.of(then).iter().all(
                        |effect| matches!(effect, Effect::Adjust(site, ..) if site.0.is_none()),
                    )
                }
                _ => false,
            };
        let mut tried = Vec::from_iter(
            legal.iter().map(|&answer| (answer, self.price(&state.board, side, question, answer))),
        );
        if is_priced {
            return tried
                .into_iter()
                .for_each(|(answer, gain)| offer(answer, self.evaluator.value() + gain));
        }
        if matches!(question, Question::Pick(..) | Question::Attack(_)) {
            tried.sort_by_key(|&(answer, gain)| (answer != Answer::Pass, -gain));
            tried.truncate(TRIED + usize::from(legal.contains(&Answer::Pass)));
        }
        tried
            .into_iter()
            .for_each(|(answer, _)| offer(answer, self.after(state, state.decision, answer)));
    }

    /// Roughly what an answer gains, where that can be told without the engine.
    pub(super) fn price(
        &mut self,
        board: &Board,
        side: Side,
        question: Question,
        answer: Answer,
    ) -> i32 {
        match (question, answer) {
            (_, Answer::Tech(tech)) => self.cube(side, tech),
            (Question::Recall, Answer::Country(at)) => {
                self.adjusting(board, at, Piece::Spy, side, -1)
            }
            (Question::Capture(_), Answer::Country(at)) => {
                self.adjusting(board, at, Piece::Influence, side, 1)
            }
            (Question::Leak(_), Answer::Country(at)) => {
                self.adjusting(board, at, Piece::TechTheft, side, 1)
            }
            (Question::Casualty(..), Answer::Country(at)) => {
                self.adjusting(board, at, Piece::Unrest, side, 1)
            }
            (Question::Attack(right), Answer::Country(at)) => {
                let (gain, rules) = (self.gain(board, at, Change::Invasion(side)), self.rules);
                if gain * self.sign(side) <= 0 {
                    return gain;
                }
                let modifier = i32::from(board.attack(rules, side, right, at).modifier);
                let succeeding = 36 - (rules.aggression.success - modifier - 1).clamp(0, 6).pow(2);
                let passing = board.mad(rules, side, at).map_or(6, |(_, least)| (least - 1).min(6));
                gain * succeeding * passing / 216
            }
            (Question::Pick(context, at, _), Answer::Country(country))
                if let Effect::Pick { then, .. } = *self.rules.scripts.at(at) =>
            {
                self.script(board, context.at(country), then)
            }
            _ => 0,
        }
    }

    /// Roughly what `script` gains in the picked country. What it does elsewhere is the same whichever that is.
    fn script(&mut self, board: &Board, context: Context, script: Script) -> i32 {
        let (rules, here): (_, Country) = (self.rules, context.here);
        let (mut place, mut gain) = (*board.place(here), 0);
        for effect in rules.scripts.of(script) {
            gain += match *effect {
                Effect::Adjust(site, piece, who, count) if site.country(context) == here => {
                    self.adjusting(board, here, piece, who.side(context.side), count.into())
                }
                Effect::Govern(site, government) if site.country(context) == here => {
                    place.government = government.government(context);
                    self.gain_if(board, here, &place)
                }
                Effect::Coup(site) if site.country(context) == here => {
                    self.adjusting(board, here, Piece::Unrest, context.side, 9)
                }
                Effect::Mission(_, mission @ (Mission::Unrest | Mission::Suppress)) => {
                    self.mission(board, context.side, mission, here, 2)
                }
                Effect::Roll(ref table) => {
                    table.bands.iter().map(|band| self.script(board, context, band.1)).sum::<i32>()
                        / table.bands.len() as i32
                }
                Effect::If(ref condition, then, otherwise) => self.script(
                    board,
                    context,
                    if condition.holds((rules, board, context)) { then } else { otherwise },
                ),
                _ => 0,
            };
        }
        gain
    }
}

/// Whether a throw that comes up within a look-ahead matters too little to be averaged.
fn is_incidental(roll: Roll) -> bool {
    matches!(
        roll,
        Roll::TechTheft
            | Roll::Interceptor
            | Roll::ArmyResearch
            | Roll::Mission(Mission::Confiscate, _)
    )
}
