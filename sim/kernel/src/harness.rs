//! Helpers for a game's tests, which play part of a game from moves written as text, or play whole games.

use crate::game::{Game, Pending, Policy};
use crate::play::play;
use crate::row::Winner;

type StateOf<H> = <<H as Harness>::Game as Game>::State;
type ChoiceOf<H> = <<H as Harness>::Game as Game>::Choice;

/// A game under test, whose decisions are answered in words such as `"coup spain, 6, pass"`.
///
/// Its methods panic when the game does not go as the test says.
pub trait Harness: Sized {
    /// The game.
    type Game: Game;

    /// Whether [`say`](Self::say) keeps answering `pass` until the test's next answer is legal.
    const PASSES_BY_ITSELF: bool;

    /// The rules and the state.
    fn game(&self) -> (&Self::Game, &StateOf<Self>);
    /// The rules, and the state to change.
    fn game_mut(&mut self) -> (&Self::Game, &mut StateOf<Self>);
    /// The answers that a test may give for chance, when it is pending.
    fn chance_answers(&self) -> Vec<ChoiceOf<Self>>;
    /// How tests write `choice`.
    fn spell(&self, choice: ChoiceOf<Self>) -> String;

    /// Answers the pending decision with `choice`.
    fn take(&mut self, choice: ChoiceOf<Self>) {
        let (game, state) = self.game_mut();
        game.apply(state, choice, &mut ());
    }

    /// The legal answers, for a seat or for chance.
    fn answers(&self) -> Vec<ChoiceOf<Self>> {
        let (game, state) = self.game();
        match game.pending(state) {
            Pending::Chance => self.chance_answers(),
            _ => game.answers(state),
        }
    }

    /// The legal answers, in words.
    fn legal(&self) -> Vec<String> {
        self.answers().into_iter().map(|choice| self.spell(choice)).collect()
    }

    /// The legal answer that is written `words`, if there is one.
    fn answer_spelt(&self, words: &str) -> Option<ChoiceOf<Self>> {
        self.answers().into_iter().find(|&choice| self.spell(choice) == words)
    }

    /// Whether `words` is a legal answer.
    fn may(&self, words: &str) -> bool {
        self.answer_spelt(words).is_some()
    }

    /// Gives these answers, which are separated by commas, in turn. Each must be legal.
    #[track_caller]
    fn say(&mut self, answers: &str) -> &mut Self {
        for words in answers.split(", ").filter(|words| !words.is_empty()) {
            self.pass_until(|game| !Self::PASSES_BY_ITSELF || game.may(words));
            let Some(choice) = self.answer_spelt(words) else {
                panic!("`{words}` is not among {:?}", self.legal())
            };
            self.take(choice);
        }
        self
    }

    /// Passes until `stop` holds, or until passing is not allowed.
    fn pass_until(&mut self, stop: impl Fn(&Self) -> bool) -> &mut Self {
        while let Some(pass) = self.answer_spelt("pass").filter(|_| !stop(self)) {
            self.take(pass);
        }
        self
    }
}

/// One of two `players` for each seat, picked by the bits of `deal` so that every seating comes up.
pub fn mixed_seating<P: Clone>(game: &impl Game, players: &[P; 2], deal: u64) -> Vec<P> {
    (0..game.seats()).map(|seat| players[(deal >> seat & 1) as usize].clone()).collect()
}

/// For each seat, how many of the first `deals` are won by `strong` from there, with `weak` in the
/// other seats. Seat N must play side N.
pub fn wins_by_seat<G: Game, P: Policy<G>>(game: &G, strong: P, weak: P, deals: u64) -> Vec<usize> {
    let wins = |seat: usize| {
        let mut seats = vec![weak.clone(); game.seats()];
        seats[seat] = strong.clone();
        let rows = (0..deals).map(|deal| play(game, &seats, 1, deal, &mut ()).expect("a result"));
        rows.filter(|row| row.outcome.winner == Winner::Side(seat as u8)).count()
    };
    (0..game.seats()).map(wins).collect()
}
