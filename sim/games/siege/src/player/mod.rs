//! The planner. It prices the many moves of markers by the network's features, and tries the likeliest, the cards and
//! the other Actions on the engine itself.

mod actions;
mod cards;
mod coups;
mod features;
mod lookahead;
mod outline;
mod prices;

use std::cell::{Cell, OnceCell};

use brink_agents::Lookahead;
use brink_agents::network::{Evaluator, Feature};
use brink_kernel::{Game, Luck, Pending, Stream};

pub use self::features::Inputs;
use self::features::NATIONS;
pub(crate) use self::outline::Outline;
use self::prices::UNKNOWN;
use crate::uses::Use;
use crate::{Answer, Board, BySide, Choices, Decision, Question, Rules, Side, State, View};

/// What a player keeps from one decision to the next.
#[derive(Clone, Default)]
pub struct Memory {
    /// The Order of Play before the swaps that are under way.
    order: [Side; 3],
    /// What each nation's features are worth with its marker in each box, where that is known.
    markers: Vec<i32>,
    /// The clock and the ranking for which those hold.
    context: [Feature; 4],
}

/// Rates the choices of one decision. A *gain* is a change in the value of the game to the seat, even where that runs
/// Communism.
struct Planner<'a> {
    rules: &'a Rules,
    evaluator: &'a Evaluator<Inputs>,
    state: &'a State,
    board: &'a Board,
    /// The gain from one VP for each side, and from one Prestige.
    rates: OnceCell<[BySide<i32>; 2]>,
    markers: &'a [Cell<i32>],
}

impl<'a> Planner<'a> {
    fn new(
        rules: &'a Rules,
        evaluator: &'a Evaluator<Inputs>,
        memory: &'a mut Memory,
    ) -> Planner<'a> {
        let context = evaluator.features().context(rules, &evaluator.state().board, NATIONS);
        if memory.context != context {
            memory.context = context;
            memory.markers.clear();
            memory.markers.resize(rules.map.areas.len() * rules.outline.boxes.len(), UNKNOWN);
        }
        Planner {
            rules,
            evaluator,
            state: evaluator.state(),
            board: &evaluator.state().board,
            rates: OnceCell::new(),
            markers: Cell::from_mut(&mut memory.markers[..]).as_slice_of_cells(),
        }
    }

    /// 1 if the seat makes the choices of `side`. Any other side is taken to choose what is worst for the seat.
    fn sign(&self, side: Side) -> i32 {
        if self.board.player_of(self.rules, side) as usize == self.evaluator.seat() {
            1
        } else {
            -1
        }
    }
}

impl Lookahead for Inputs {
    type Memory = Memory;

    const ROLLOUT_ROUNDS: u32 = 1;

    fn turn(rules: &Rules, state: &State) -> Pending<()> {
        match state.decision {
            Decision::Ask(side, _) => {
                Pending::Seat(state.board.player_of(rules, side) as usize, ())
            }
            Decision::Over(..) if let Pending::Over(outcome) = rules.pending(state) => {
                Pending::Over(outcome)
            }
            _ => Pending::Chance,
        }
    }

    fn is_at_rest(rules: &Rules, state: &State) -> bool {
        matches!(state.decision, Decision::Ask(_, Question::Act))
            || Self::begins_round(rules, state)
    }

    fn begins_round(_: &Rules, state: &State) -> bool {
        matches!(state.decision, Decision::Ask(_, Question::Action | Question::Event(0)))
            && state.sealed == BySide::default()
    }

    fn action_of(rules: &Rules, state: &State, answer: Answer) -> Option<usize> {
        let Decision::Ask(side, question) = state.decision else { return None };
        Use::of(rules, &state.board, side, question, answer).map(|kind| kind as usize)
    }

    /// The order in which coups and conflicts are rolled for hardly matters.
    fn obvious(_: &mut Memory, view: View<'_>, legal: &Choices) -> Option<Answer> {
        matches!(view.decision(), Decision::Ask(_, Question::NextCoup | Question::NextFight))
            .then(|| legal[0])
    }

    fn rate(
        rules: &Rules,
        evaluator: &Evaluator<Inputs>,
        memory: &mut Memory,
        legal: &Choices,
        _: &mut Stream,
        mut offer: impl FnMut(Answer, i32),
    ) {
        let Decision::Ask(side, question) = evaluator.state().decision else { return };
        if question == Question::Swap(rules.swaps) {
            memory.order = evaluator.state().board.order;
        }
        let (order, value) = (memory.order, evaluator.value());
        let planner = Planner::new(rules, evaluator, memory);
        if question == Question::Act {
            return planner.actions(side, legal, &mut |answer, gain| offer(answer, value + gain));
        }
        let is_idle = |answer: Answer| match answer {
            // Paying to go back where one came from gains nothing.
            Answer::Side(other) => {
                planner.board.order.map(|at| {
                    if at == side {
                        other
                    } else if at == other {
                        side
                    } else {
                        at
                    }
                }) == order
            }
            _ => false,
        };
        for &answer in legal.iter().filter(|&&answer| !is_idle(answer)) {
            let priced = planner
                .card_choice(side, question, answer)
                .or_else(|| planner.coup_choice(side, question, answer));
            let priced =
                priced.or_else(|| planner.marker_choice(planner.board, side, question, answer));
            offer(answer, priced.map_or_else(|| planner.after(answer), |gain| value + gain));
        }
    }

    fn rate_outcomes(
        rules: &Rules,
        evaluator: &Evaluator<Inputs>,
        memory: &mut Memory,
        mut offer: impl FnMut(Answer, u32, i32),
    ) -> Option<Luck> {
        let (planner, value) = (Planner::new(rules, evaluator, memory), evaluator.value());
        match planner.state.decision {
            Decision::Roll(..) => {
                let mut state = *planner.state;
                state.agenda.clear();
                planner.faces(&state, lookahead::DEPTH, offer);
                Some(Luck::Dice)
            }
            Decision::Draw(side) if planner.sign(side) > 0 => {
                let pile = planner.state.piles & rules.deck.of[side];
                pile.iter().for_each(|card| {
                    offer(Answer::Card(card), 1, value + planner.held(card, false))
                });
                Some(Luck::Cards)
            }
            _ => None,
        }
    }
}
