//! Playing any game a move at a time, with its types erased. Chance is answered on the way, from the deal's luck.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use brink_input::Diagnostic;
use brink_kernel::{
    Adaptation, Chance, Choices, Game, ObservationSpace, Outcome, Pending, Policy, Spaces, Stream,
};
use brink_position::{PositionFormat, StateOf, position_as_text, refuse_move};
use foldhash::fast::FixedState;
use serde_json::Value;

use crate::analysis::Analysis;

/// A game under one set of rules.
pub trait DynGame: Send + Sync {
    /// The text of every move that a seat can be offered. An *action* is a place in this list.
    fn actions(&self) -> &[String];

    /// The numbers in a view.
    fn observation_space(&self) -> &ObservationSpace;

    /// See [`Game::rules_to_json`].
    fn rules_to_json(&self) -> Value;

    /// The first decision of a game that has the luck of this `deal` of a study with this `seed`.
    fn start(self: Arc<Self>, seed: u64, deal: u64) -> Box<dyn DynState>;
}

/// A game in progress: at a seat's decision, or over. In every method, `learned` is the result of the rules' pilot.
pub trait DynState: Send + Sync {
    /// The same game, with the same luck to come.
    fn copy(&self) -> Box<dyn DynState>;

    /// A game that `seat` cannot tell from this one. Its hidden cards and its luck to come are drawn from `seed`.
    fn determinize(&self, seat: usize, seed: u64) -> Box<dyn DynState>;

    /// The seat that must decide, or how the game ended.
    fn turn(&self) -> Turn;

    /// The legal actions, in the game's own order.
    fn legal_actions(&self) -> &[u32];

    /// Makes the move that `text` writes.
    fn play(&mut self, text: &str) -> Result<(), Diagnostic>;

    /// See [`Game::view_to_json`].
    fn view(&self, seat: usize) -> Value;

    /// The whole position for people to read, hidden cards included.
    fn to_text(&self) -> String;

    /// The action that the shipped player at this index would take. `None` if the game is over.
    fn suggest(&self, policy: usize, learned: Option<&Adaptation>) -> Option<u32>;

    /// The best plays, as the seat to move sees them. `None` if the game is over.
    fn analyse(&self, learned: Option<&Adaptation>) -> Option<Analysis>;
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug)]
pub enum Turn {
    /// This seat's.
    Seat(usize),
    /// Nobody's: the game has ended.
    Over(Outcome),
}

/// A game's shipped players.
pub trait Advisers<G: Game>: Send + Sync + 'static {
    /// Any one of them.
    type Player: Policy<G>;

    /// The player at this index, as each fit plays it.
    fn players(&self, game: &G, policy: usize, learned: Option<&Adaptation>) -> Vec<Self::Player>;

    /// The best plays in `state`, in which a seat is to move.
    fn analyse(&self, game: &G, state: &G::State, learned: Option<&Adaptation>) -> Analysis;
}

/// The [`DynGame`] of any game that has position files, [`Spaces`] and [`Advisers`].
pub struct Stepped<F: PositionFormat, A: Advisers<F::Game>> {
    game: F::Game,
    advisers: Arc<A>,
    /// For each shipped player, its fits. They are built when it is first asked for a move.
    players: Vec<OnceLock<Vec<A::Player>>>,
    actions: Vec<String>,
    action_of_key: HashMap<u64, u32, FixedState>,
    action_of_text: HashMap<String, u32>,
    observation_space: OnceLock<ObservationSpace>,
}

impl<F: PositionFormat<Game: Spaces>, A: Advisers<F::Game>> Stepped<F, A> {
    /// Steps `game`. Its `advisers` have this many `policies`.
    pub fn new(game: F::Game, advisers: Arc<A>, policies: usize) -> Self {
        let (mut actions, mut action_of_key, mut action_of_text) =
            (Vec::new(), HashMap::default(), HashMap::new());
        for (key, text) in game.actions() {
            let action = action_of_text.entry(text).or_insert_with_key(|text: &String| {
                actions.push(text.clone());
                actions.len() as u32 - 1
            });
            action_of_key.insert(key, *action);
        }
        let players = (0..policies).map(|_| OnceLock::new()).collect();
        Stepped {
            game,
            advisers,
            players,
            actions,
            action_of_key,
            action_of_text,
            observation_space: OnceLock::new(),
        }
    }

    fn action(&self, state: &StateOf<F>, choice: <F::Game as Game>::Choice) -> u32 {
        self.action_of_key[&self.game.action_key(state, choice)]
    }
}

impl<F, A> DynGame for Stepped<F, A>
where
    F: PositionFormat<Game: Spaces<State: Send + Sync>> + 'static,
    A: Advisers<F::Game>,
{
    fn actions(&self) -> &[String] {
        &self.actions
    }

    fn observation_space(&self) -> &ObservationSpace {
        self.observation_space.get_or_init(|| self.game.observation_space())
    }

    fn rules_to_json(&self) -> Value {
        self.game.rules_to_json()
    }

    fn start(self: Arc<Self>, seed: u64, deal: u64) -> Box<dyn DynState> {
        let state = self.game.start();
        SteppedState::boxed(self, state, Chance::new(seed, deal), deal)
    }
}

struct SteppedState<F: PositionFormat, A: Advisers<F::Game>> {
    of: Arc<Stepped<F, A>>,
    state: StateOf<F>,
    luck: Chance,
    /// Picks the fit that suggests moves, as it does in a study.
    deal: u64,
    moves_made: u64,
    turn: Turn,
    legal_actions: Vec<u32>,
}

impl<F: PositionFormat<Game: Spaces>, A: Advisers<F::Game>> SteppedState<F, A> {
    fn boxed(of: Arc<Stepped<F, A>>, state: StateOf<F>, luck: Chance, deal: u64) -> Box<Self> {
        let (turn, legal_actions) = (Turn::Seat(0), Vec::new());
        let mut new =
            Box::new(SteppedState { of, state, luck, deal, moves_made: 0, turn, legal_actions });
        new.answer_chance();
        new
    }

    /// Plays on until a seat must decide or the game is over.
    fn answer_chance(&mut self) {
        let SteppedState { of, state, luck, legal_actions, .. } = self;
        legal_actions.clear();
        self.turn = loop {
            match of.game.pending(state) {
                Pending::Chance => {
                    let outcome = of.game.chance(state, luck);
                    of.game.apply(state, outcome, &mut ());
                }
                Pending::Seat(seat, legal) => {
                    legal_actions
                        .extend((0..legal.count()).map(|nth| of.action(state, legal.nth(nth))));
                    break Turn::Seat(seat);
                }
                Pending::Over(outcome) => break Turn::Over(outcome),
            }
        };
    }
}

impl<F, A> DynState for SteppedState<F, A>
where
    F: PositionFormat<Game: Spaces<State: Send + Sync>> + 'static,
    A: Advisers<F::Game>,
{
    fn copy(&self) -> Box<dyn DynState> {
        let (of, luck, legal_actions) =
            (Arc::clone(&self.of), self.luck.clone(), self.legal_actions.clone());
        Box::new(SteppedState { of, luck, legal_actions, ..*self })
    }

    fn determinize(&self, seat: usize, seed: u64) -> Box<dyn DynState> {
        let (game, mut stream) = (&self.of.game, Stream::new(seed));
        // Draw again if the seat to move has no legal choice with its new hand. Its real hand has one, so the loop ends.
        let state = loop {
            let state = game.determinize(game.view(&self.state, seat), &mut stream);
            if !matches!(game.pending(&state), Pending::Seat(_, legal) if legal.count() == 0) {
                break state;
            }
        };
        SteppedState::boxed(Arc::clone(&self.of), state, Chance::new(stream.word(), 0), self.deal)
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn legal_actions(&self) -> &[u32] {
        &self.legal_actions
    }

    fn play(&mut self, text: &str) -> Result<(), Diagnostic> {
        let (game, state) = (&self.of.game, &self.state);
        let Pending::Seat(_, legal) = game.pending(state) else {
            return Err(refuse_move::<F>(game, state, text));
        };
        // Looking up the exact text is far quicker than reading it.
        let action = self.of.action_of_text.get(text);
        let place =
            action.and_then(|action| self.legal_actions.iter().position(|legal| legal == action));
        let read = || game.move_from_text(state, text).filter(|&choice| legal.contains(choice));
        let choice = place.map(|place| legal.nth(place)).or_else(read);
        let choice = choice.ok_or_else(|| refuse_move::<F>(game, state, text))?;
        game.apply(&mut self.state, choice, &mut ());
        self.moves_made += 1;
        self.answer_chance();
        self.of.game.overflow(&self.state).map_or(Ok(()), |cause| Err(Diagnostic::new(cause)))
    }

    fn view(&self, seat: usize) -> Value {
        self.of.game.view_to_json(self.of.game.view(&self.state, seat))
    }

    fn to_text(&self) -> String {
        position_as_text::<F>(&self.of.game, &self.state)
    }

    fn suggest(&self, policy: usize, learned: Option<&Adaptation>) -> Option<u32> {
        let Stepped { game, advisers, players, .. } = &*self.of;
        let Pending::Seat(seat, legal) = game.pending(&self.state) else { return None };
        let fits = players[policy].get_or_init(|| advisers.players(game, policy, learned));
        let mut stream = Stream::new(self.luck.policy_stream(seat).word() ^ self.moves_made);
        let mut player = brink_kernel::of_deal(fits, self.deal).clone();
        Some(
            self.of.action(
                &self.state,
                player.choose(game.view(&self.state, seat), &legal, &mut stream),
            ),
        )
    }

    fn analyse(&self, learned: Option<&Adaptation>) -> Option<Analysis> {
        matches!(self.turn, Turn::Seat(_))
            .then(|| self.of.advisers.analyse(&self.of.game, &self.state, learned))
    }
}
