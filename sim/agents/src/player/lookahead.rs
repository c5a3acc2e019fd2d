//! What a game tells the network's player, so that it can see what a choice leads to.

use brink_kernel::{Chance, Choices, Game, Luck, Pending, Stream};

use crate::network::{Choice, Evaluator, Features, Legal, Mean, State, View};

/// The number of determinizations over which a choice's value is averaged by default.
const SAMPLES: usize = 8;

/// The most outcomes of chance that are averaged after one choice by default: those of two dice.
const MAX_OUTCOMES: usize = 36;

/// A game's planner. By default it looks one choice ahead, averages the dice, and values every state by the network. A
/// game with hundreds of choices at a time prices most of them more cheaply, and values only states that are at rest.
#[expect(unused_variables, reason = "the names document methods that have plain defaults")]
pub trait Lookahead:
    Features<Game: Clone + Game<State: Send + Sync, Choice: Send + Sync>> + 'static
{
    /// What a player keeps from one decision to the next, such as prices.
    type Memory: Clone + Default + Send + Sync;

    /// Whether there are two seats that always see the same, so that one view serves both.
    const HAS_ONE_VIEW: bool = false;

    /// The rounds that may begin in one of a search's rollouts, before the network values it.
    const ROLLOUT_ROUNDS: u32 = 4;

    /// What the learning rate is multiplied by for the network's gates.
    const GATE_RATE: f32 = 1.0;

    /// Whose turn it is: [`Game::pending`] without the choices, which take time to list.
    fn turn(game: &Self::Game, state: &State<Self>) -> Pending<()> {
        match game.pending(state) {
            Pending::Seat(seat, _) => Pending::Seat(seat, ()),
            Pending::Chance => Pending::Chance,
            Pending::Over(outcome) => Pending::Over(outcome),
        }
    }

    /// Whether `state` is of the kind that the network is fitted on, with no effect half carried out.
    fn is_at_rest(game: &Self::Game, state: &State<Self>) -> bool {
        matches!(Self::turn(game, state), Pending::Seat(..))
    }

    /// Whether a round begins in `state`, which is then at rest.
    fn begins_round(game: &Self::Game, state: &State<Self>) -> bool {
        Self::is_at_rest(game, state)
    }

    /// Which of the game's kinds of action `choice` is, if any.
    fn action_of(game: &Self::Game, state: &State<Self>, choice: Choice<Self>) -> Option<usize> {
        None
    }

    /// A number that `choice` shares with the choices like it. In training, a player favours a few such numbers in each
    /// game, to find out what it would otherwise never try.
    fn exploration_key(
        game: &Self::Game,
        state: &State<Self>,
        choice: Choice<Self>,
    ) -> Option<usize> {
        Self::action_of(game, state, choice)
    }

    /// The choice to make without asking the network, if there is one.
    fn obvious(
        memory: &mut Self::Memory,
        view: View<'_, Self>,
        legal: &Legal<Self>,
    ) -> Option<Choice<Self>> {
        None
    }

    /// Offers those of `legal` that might be best, each with its value. The evaluator has just seen the state.
    fn rate(
        game: &Self::Game,
        evaluator: &Evaluator<Self>,
        memory: &mut Self::Memory,
        legal: &Legal<Self>,
        stream: &mut Stream,
        mut offer: impl FnMut(Choice<Self>, i32),
    ) {
        let (view, key) = (game.view(evaluator.state(), evaluator.seat()), stream.word());
        for choice in legal.to_vec() {
            let (mut mean, stream) = (Mean::NONE, &mut Stream::new(key));
            for _ in 0..SAMPLES {
                let state = after(game, &game.determinize(view, stream), choice);
                mean.add(1, expected_value(game, evaluator, &state, MAX_OUTCOMES, stream));
            }
            offer(choice, mean.value());
        }
    }

    /// Chance is to decide in the state that the evaluator has just seen. Offers every outcome with its weight and its
    /// value, and says what kind of luck that is. `None` if the seat cannot tell the outcomes apart.
    fn rate_outcomes(
        game: &Self::Game,
        evaluator: &Evaluator<Self>,
        memory: &mut Self::Memory,
        mut offer: impl FnMut(Choice<Self>, u32, i32),
    ) -> Option<Luck> {
        for (outcome, ways) in game.chance_outcomes(evaluator.state()) {
            let state = after(game, evaluator.state(), outcome);
            offer(outcome, ways, expected_value(game, evaluator, &state, 1, &mut Stream::new(0)));
        }
        Some(Luck::Dice)
    }
}

fn after<G: Game>(game: &G, state: &G::State, choice: G::Choice) -> G::State {
    let mut next = *state;
    game.apply(&mut next, choice, &mut ());
    next
}

/// The mean value over the pending chance outcomes, of which up to `room` are enumerated. A chance decision with more
/// outcomes, such as a deal of cards, is sampled once from `stream`.
fn expected_value<F: Lookahead>(
    game: &F::Game,
    evaluator: &Evaluator<F>,
    state: &State<F>,
    room: usize,
    stream: &mut Stream,
) -> i32 {
    let count = game.chance_outcomes(state).count();
    match F::turn(game, state) {
        Pending::Over(outcome) => evaluator.value_of_result(outcome.winner),
        Pending::Seat(..) => evaluator.value_of(game, state),
        Pending::Chance if count > room => {
            let drawn = game.chance(state, &mut Chance::new(stream.word(), 0));
            expected_value(game, evaluator, &after(game, state, drawn), room, stream)
        }
        Pending::Chance => Mean::of(game.chance_outcomes(state).map(|(outcome, ways)| {
            let next = after(game, state, outcome);
            (ways as usize, expected_value(game, evaluator, &next, room / count, stream))
        })),
    }
}
