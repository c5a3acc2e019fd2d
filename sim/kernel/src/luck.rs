//! What the dice and the cards gave each side in one game.

use crate::chance::Stream;
use crate::game::{Game, Observer};
use crate::play::MAX_SEATS;

/// The luck of each side in one game, in score. Every term has a mean of zero, so a result less its luck estimates the
/// same score with less noise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LuckTerms {
    /// What the dice gave each side.
    pub dice: [f32; MAX_SEATS],
    /// What the cards gave each side.
    pub cards: [f32; MAX_SEATS],
}

/// Follows a game, and adds up its luck. It is no player, so it may see hidden cards. It is cloned afresh for each game.
///
/// The luck of a roll or a draw is some value of the state after it, less the mean of that value over all that might
/// have come. Any value gives a mean of zero, and a better one explains more of the result.
pub trait Judge<G: Game>: Clone + Send + Sync {
    /// A game is about to begin. `stream` is the judge's own, and tells nothing of the game's luck.
    fn begin(&mut self, _stream: Stream) {}

    /// `choice` is about to answer the decision pending in `state`.
    fn hear(&mut self, game: &G, state: &G::State, choice: G::Choice);

    /// The luck of the game so far, if this judge measures any.
    fn terms(&self) -> Option<LuckTerms>;
}

/// `()` is the judge of a game whose luck is not measured.
impl<G: Game> Judge<G> for () {
    fn hear(&mut self, _: &G, _: &G::State, _: G::Choice) {}

    fn terms(&self) -> Option<LuckTerms> {
        None
    }
}

/// An observer, and perhaps a judge that hears the same choices.
pub(crate) struct Judged<'a, O, J>(pub(crate) &'a mut O, pub(crate) Option<J>);

impl<G: Game, O: Observer<G>, J: Judge<G>> Observer<G> for Judged<'_, O, J> {
    #[inline]
    fn chose(&mut self, game: &G, state: &G::State, seat: Option<usize>, choice: G::Choice) {
        self.0.chose(game, state, seat, choice);
        if let Some(judge) = &mut self.1 {
            judge.hear(game, state, choice);
        }
    }

    #[inline]
    fn saw(&mut self, game: &G, state: &G::State, game_event: G::GameEvent) {
        self.0.saw(game, state, game_event);
    }

    fn script_fired(&mut self, game: &G, seat: usize, times: &[u32]) {
        self.0.script_fired(game, seat, times);
    }
}
