//! The traits that a game, its players and its observers implement.

use std::fmt::Debug;

use serde_json::Value;

use crate::chance::{Chance, Stream};
use crate::failure::Failure;
use crate::row::{MAX_COLUMNS, Outcome};

/// A game under one set of rules: a state machine of small decisions.
///
/// A *seat* is a player's place at the table, numbered from 0. It need not be one of the game's sides.
pub trait Game: Sized + Send + Sync {
    /// Everything about a game in progress, hidden or not.
    type State: Copy + PartialEq;
    /// One answer to a decision, by a seat or by chance.
    type Choice: Copy + PartialEq + Debug;
    /// The legal answers to a seat's decision.
    type Choices: Choices<Self::Choice> + PartialEq;
    /// What one seat may know.
    type View<'a>: Copy
    where
        Self: 'a;
    /// Something that an [`Observer`] can be told of.
    type GameEvent;

    /// Whether [`move_from_text`](Self::move_from_text) also reads moves that are not legal. If it does, a misspelt
    /// move can be told from an illegal one.
    const READS_ILLEGAL_MOVES: bool = false;

    /// The number of seats.
    fn seats(&self) -> usize;

    /// The state at the first decision.
    fn start(&self) -> Self::State;

    /// Who must decide next, and the legal choices.
    fn pending(&self, state: &Self::State) -> Pending<Self::Choices>;

    /// Answers a pending [`Pending::Chance`] from the deal's luck.
    fn chance(&self, state: &Self::State, luck: &mut Chance) -> Self::Choice;

    /// Every answer that [`chance`](Self::chance) can give in `state`, once each, with a positive weight. An answer's
    /// probability is its weight over the sum of the weights. There are none unless chance is pending.
    fn chance_outcomes(&self, state: &Self::State) -> impl Iterator<Item = (Self::Choice, u32)>;

    /// Takes one legal answer and plays on to the next decision.
    fn apply(
        &self,
        state: &mut Self::State,
        choice: Self::Choice,
        observer: &mut impl Observer<Self>,
    );

    /// What `seat` may know of `state`.
    fn view<'a>(&'a self, state: &'a Self::State, seat: usize) -> Self::View<'a>;

    /// A full state that is consistent with `view`, with all hidden information drawn at random.
    fn determinize(&self, view: Self::View<'_>, stream: &mut Stream) -> Self::State;

    /// `choice` as the answer to the decision pending in `state`, in words such as `coup iran`. A die is written
    /// `roll 4`, and a card that chance picks `draw CARD`. The text must not depend on what the mover cannot see.
    fn move_to_text(&self, state: &Self::State, choice: Self::Choice) -> String;

    /// The choice that `text` writes in `state`. By default it is looked for among the [`answers`](Self::answers),
    /// whatever its case and spacing.
    fn move_from_text(&self, state: &Self::State, text: &str) -> Option<Self::Choice> {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let is_meant =
            |&choice: &Self::Choice| self.move_to_text(state, choice).eq_ignore_ascii_case(&text);
        self.answers(state).into_iter().find(is_meant)
    }

    /// Every legal answer to the pending decision, whether it falls to a seat or to chance.
    fn answers(&self, state: &Self::State) -> Vec<Self::Choice> {
        match self.pending(state) {
            Pending::Seat(_, legal) => legal.to_vec(),
            Pending::Chance => self.chance_outcomes(state).map(|(choice, _)| choice).collect(),
            Pending::Over(_) => Vec::new(),
        }
    }

    /// The text of each of the [`answers`](Self::answers).
    fn answers_as_text(&self, state: &Self::State) -> Vec<String> {
        self.answers(state).into_iter().map(|choice| self.move_to_text(state, choice)).collect()
    }

    /// Whether `seat` gets to know that `choice` answered the decision pending in `state`.
    fn visibility(&self, state: &Self::State, choice: Self::Choice, seat: usize) -> Visibility;

    /// Whether any [`Visibility::Sealed`] move has yet to be revealed.
    fn has_sealed_moves(&self, _state: &Self::State) -> bool {
        false
    }

    /// All that `view` shows, as a JSON object.
    fn view_to_json(&self, view: Self::View<'_>) -> Value;

    /// The data that is fixed for a whole game, such as its map and its cards, as a JSON object.
    fn rules_to_json(&self) -> Value;

    /// Names the first invariant that `state` breaks.
    fn validate(&self, state: &Self::State) -> Result<(), String>;

    /// Describes the overflow, if play exceeded a fixed limit of the engine on the way to `state`. Such a game has no
    /// result.
    fn overflow(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// A number for `choice` that stays the same across releases, for fingerprints.
    fn code(&self, choice: Self::Choice) -> u64;

    /// A hash of a final state that stays the same across releases, for fingerprints.
    fn digest(&self, state: &Self::State) -> u64;

    /// The values of the game's own columns, in the order of its [`Description`](crate::Description).
    fn columns(&self, state: &Self::State) -> [i32; MAX_COLUMNS];
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending<C> {
    /// This seat must pick one of these choices.
    Seat(usize, C),
    /// A die or a card.
    Chance,
    /// Nothing: the game has ended.
    Over(Outcome),
}

/// What one seat gets to know of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// The seat sees the move as it is made.
    Open,
    /// The move is made face down. The seat sees it later, once [`Game::has_sealed_moves`] is false.
    Sealed,
    /// The seat is told neither the move nor that one was made.
    Hidden,
}

/// The legal answers to one decision, in a fixed order.
pub trait Choices<C> {
    /// How many there are.
    fn count(&self) -> usize;
    /// The one at `index`, which must be below [`count`](Self::count).
    fn nth(&self, index: usize) -> C;
    /// Whether `choice` is one of them.
    fn contains(&self, choice: C) -> bool;
    /// All of them, in order.
    fn to_vec(&self) -> Vec<C> {
        (0..self.count()).map(|index| self.nth(index)).collect()
    }
}

/// A player. It is cloned afresh for each game, so it may remember things within one.
pub trait Policy<G: Game>: Clone + Send + Sync {
    /// Picks one of `legal`. `stream` is the policy's own, and tells nothing of the game's luck.
    fn choose(&mut self, view: G::View<'_>, legal: &G::Choices, stream: &mut Stream) -> G::Choice;

    /// As [`choose`](Self::choose), but an error fails the game. This is the method that the play loop calls.
    #[inline(always)]
    fn try_choose(
        &mut self,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
    ) -> Result<G::Choice, Failure> {
        Ok(self.choose(view, legal, stream))
    }

    /// For a scripted policy, how often each [`ScriptPart`](crate::ScriptPart) has been used in this game.
    fn times_fired(&self) -> &[u32] {
        &[]
    }

    /// Whether [`hear_move`](Self::hear_move) is to be called. Writing the moves out takes time, so a game does it
    /// only for the policies that ask.
    #[inline(always)]
    fn wants_history(&self) -> bool {
        false
    }

    /// Receives the text of a move that this policy's seat may know. The mover is `seat`, or chance if that is `None`.
    fn hear_move(&mut self, _seat: Option<usize>, _text: String) {}

    /// Receives the outcome of the game, with this policy's view of the final state.
    #[inline(always)]
    fn hear_result(&mut self, _view: G::View<'_>, _outcome: Outcome) {}
}

/// The policy that picks uniformly among the legal choices, in any game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uniform;

impl<G: Game> Policy<G> for Uniform {
    #[inline(always)]
    fn choose(&mut self, _: G::View<'_>, legal: &G::Choices, stream: &mut Stream) -> G::Choice {
        legal.nth(stream.below(legal.count()))
    }
}

/// Listens to a game. `()` hears nothing, and costs nothing.
#[expect(unused_variables, reason = "the names document methods that do nothing by default")]
pub trait Observer<G: Game> {
    /// `seat`, or chance where that is `None`, is about to answer the decision pending in `state`.
    #[inline]
    fn chose(&mut self, game: &G, state: &G::State, seat: Option<usize>, choice: G::Choice) {}

    /// Something has just happened, leaving `state`.
    #[inline]
    fn saw(&mut self, game: &G, state: &G::State, game_event: G::GameEvent) {}

    /// The game is over, and these are the [`times_fired`](Policy::times_fired) of the policy in `seat`.
    #[inline]
    fn script_fired(&mut self, game: &G, seat: usize, times: &[u32]) {}
}

impl<G: Game> Observer<G> for () {}

/// A pair of observers is an observer, which passes every call to both.
impl<G: Game<GameEvent: Copy>, A: Observer<G>, B: Observer<G>> Observer<G> for (&mut A, &mut B) {
    fn chose(&mut self, game: &G, state: &G::State, seat: Option<usize>, choice: G::Choice) {
        self.0.chose(game, state, seat, choice);
        self.1.chose(game, state, seat, choice);
    }

    fn saw(&mut self, game: &G, state: &G::State, game_event: G::GameEvent) {
        self.0.saw(game, state, game_event);
        self.1.saw(game, state, game_event);
    }

    fn script_fired(&mut self, game: &G, seat: usize, times: &[u32]) {
        self.0.script_fired(game, seat, times);
        self.1.script_fired(game, seat, times);
    }
}
