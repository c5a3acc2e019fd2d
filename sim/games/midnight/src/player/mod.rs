//! The planner. It prices the many choices on the map from a cache, and tries the others on the engine itself.

mod actions;
mod dice;
mod features;
mod lookahead;
mod outline;
mod prices;

use brink_agents::Lookahead;
use brink_agents::network::Evaluator;
use brink_kernel::{Game, Luck, Member, Pending, Stream};
use brink_superpowers::Side;

pub use self::features::Inputs;
pub(crate) use self::outline::Outline;
use self::prices::Prices;
use crate::{Answer, Choices, Decision, Question, Rules, State, View, uses};

/// Having declined a loan, the US thinks again only after this many cards, or as the deck runs out.
const PATIENCE: u16 = 6;

/// What a player keeps from one decision to the next.
#[derive(Clone, Default)]
pub struct Memory {
    prices: Prices,
    /// The turn, the debt and the cards left when a loan was last considered.
    loan: (u8, u8, u16),
}

/// Rates the choices of one decision. A *gain* is a change in the value of the game to the seat.
struct Planner<'a> {
    rules: &'a Rules,
    evaluator: &'a Evaluator<Inputs>,
    prices: &'a mut Prices,
    seat: Side,
}

impl<'a> Planner<'a> {
    fn new(
        rules: &'a Rules,
        evaluator: &'a Evaluator<Inputs>,
        memory: &'a mut Memory,
    ) -> Planner<'a> {
        let mut planner = Planner {
            rules,
            evaluator,
            prices: &mut memory.prices,
            seat: Side::BOTH[evaluator.seat()],
        };
        planner.renew_prices();
        planner
    }

    /// 1 if `side` is the seat's, and -1 if it wants the opposite.
    fn sign(&self, side: Side) -> i32 {
        self.seat.sign() * side.sign()
    }
}

impl Lookahead for Inputs {
    type Memory = Memory;

    const HAS_ONE_VIEW: bool = true;
    const ROLLOUT_ROUNDS: u32 = 1;

    /// The gates only tell the time, and at the full rate they fit noise.
    const GATE_RATE: f32 = 0.06;

    fn turn(rules: &Rules, state: &State) -> Pending<()> {
        match state.decision {
            Decision::Ask(side, _) => Pending::Seat(side as usize, ()),
            Decision::Over(_) if let Pending::Over(outcome) = rules.pending(state) => {
                Pending::Over(outcome)
            }
            _ => Pending::Chance,
        }
    }

    fn is_at_rest(_: &Rules, state: &State) -> bool {
        state.decision == Decision::Draw
    }

    fn action_of(_: &Rules, state: &State, answer: Answer) -> Option<usize> {
        let Decision::Ask(_, question) = state.decision else { return None };
        uses::number(question, answer)
    }

    /// Besides the kinds of action, each technology and each option of an event has a key.
    fn exploration_key(_: &Rules, state: &State, answer: Answer) -> Option<usize> {
        let Decision::Ask(_, question) = state.decision else { return None };
        let key = |kind: usize, which: u16, option: u8| {
            Some(kind << 24 | usize::from(which) << 8 | usize::from(option))
        };
        match (question, answer) {
            (_, Answer::Tech(tech)) => key(1, tech.index() as u16, 0),
            (Question::Option(_, at), Answer::Number(nth)) => key(2, at, nth),
            (Question::Pick(_, at, _), _) => key(3, at, (answer == Answer::Pass).into()),
            _ => uses::number(question, answer),
        }
    }

    fn obvious(memory: &mut Memory, View { state }: View<'_>, legal: &Choices) -> Option<Answer> {
        let (Decision::Ask(_, Question::Borrow), board) = (state.decision, &state.board) else {
            return None;
        };
        let (turn, debt, cards) = memory.loan;
        if (turn, debt) == (board.turn, board.debt)
            && board.cards_left > 1
            && board.cards_left + PATIENCE > cards
        {
            return legal.contains(&Answer::Pass).then_some(Answer::Pass);
        }
        memory.loan = (board.turn, board.debt, board.cards_left);
        None
    }

    fn rate(
        rules: &Rules,
        evaluator: &Evaluator<Inputs>,
        memory: &mut Memory,
        legal: &Choices,
        _: &mut Stream,
        mut offer: impl FnMut(Answer, i32),
    ) {
        let (planner, state) = (&mut Planner::new(rules, evaluator, memory), evaluator.state());
        let (Decision::Ask(side, question), value) = (state.decision, evaluator.value()) else {
            return;
        };
        let mut offer_gain = |answer, gain: i32| offer(answer, value + gain);
        match question {
            Question::Act(_) => planner.money_actions(side, legal, &mut offer_gain),
            Question::Spend => planner.pieces(side, legal, &mut offer_gain),
            Question::Spies(_) | Question::SpyAgain => {
                planner.missions(side, legal, &mut offer_gain)
            }
            Question::Reroll => planner.rerolls(side, legal, &mut offer),
            _ => planner.others(side, question, legal, &mut offer),
        }
    }

    /// Every card of a turn is drawn sooner or later, so only the dice are judged.
    fn rate_outcomes(
        rules: &Rules,
        evaluator: &Evaluator<Inputs>,
        memory: &mut Memory,
        offer: impl FnMut(Answer, u32, i32),
    ) -> Option<Luck> {
        let Decision::Die(die) = evaluator.state().decision else { return None };
        Planner::new(rules, evaluator, memory).faces(die, offer);
        Some(Luck::Dice)
    }
}
