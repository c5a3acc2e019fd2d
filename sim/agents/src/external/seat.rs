//! The policy that puts each decision to a program.

use std::marker::PhantomData;
use std::sync::Arc;

use brink_kernel::{Choices, Failure, Game, Policy, Stream};
use serde_json::{Value, json};

use super::process::Process;
use super::program::Program;

/// Goes up when a key of a question changes its meaning, and not when one is added.
const VERSION: u32 = 1;

/// The most characters of a wrong answer that a message repeats.
const MOST_QUOTED: usize = 60;

/// How game `G` is put to a program.
pub trait Protocol<G: Game> {
    /// What holds for a whole game, such as its map and its cards.
    fn rules(game: &G) -> Value;

    /// What the seat may know now, and nothing more.
    fn view(view: G::View<'_>) -> Value;

    /// `choice` as a move.
    fn write_move(view: G::View<'_>, choice: G::Choice) -> String;

    /// The choice that `text` writes, legal or not.
    fn read_move(view: G::View<'_>, text: &str) -> Option<G::Choice>;
}

/// Either a game's own policy `P`, or a program that speaks protocol `T`.
pub struct Seat<P, T>(Occupant<P>, PhantomData<fn() -> T>);

#[derive(Clone)]
enum Occupant<P> {
    Policy(P),
    Program(Guest),
}

/// A program in one game. It has a process to itself from its first move until it is dropped.
struct Guest {
    program: Arc<Program>,
    /// The game's rules, as JSON.
    rules: Arc<str>,
    process: Option<Process>,
}

impl<P, T> Seat<P, T> {
    /// A seat for one of the game's own policies.
    pub fn for_policy(policy: P) -> Self {
        Seat(Occupant::Policy(policy), PhantomData)
    }

    /// A seat for `program`, at `game`.
    pub fn for_program<G: Game>(program: &Arc<Program>, game: &G) -> Self
    where
        T: Protocol<G>,
    {
        let (program, rules) = (Arc::clone(program), T::rules(game).to_string().into());
        Seat(Occupant::Program(Guest { program, rules, process: None }), PhantomData)
    }
}

impl<G: Game, P: Policy<G>, T: Protocol<G>> Policy<G> for Seat<P, T> {
    /// A failure cannot be told here, so a program that fails makes the first legal choice.
    fn choose(&mut self, view: G::View<'_>, legal: &G::Choices, stream: &mut Stream) -> G::Choice {
        self.try_choose(view, legal, stream).unwrap_or_else(|_| legal.nth(0))
    }

    fn try_choose(
        &mut self,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
    ) -> Result<G::Choice, Failure> {
        match &mut self.0 {
            Occupant::Policy(policy) => policy.try_choose(view, legal, stream),
            Occupant::Program(guest) => guest.ask::<G, T>(view, legal, stream),
        }
    }

    fn times_fired(&self) -> &[u32] {
        match &self.0 {
            Occupant::Policy(policy) => policy.times_fired(),
            Occupant::Program(_) => &[],
        }
    }
}

impl Guest {
    fn ask<G: Game, T: Protocol<G>>(
        &mut self,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
    ) -> Result<G::Choice, Failure> {
        let moves = (0..legal.count()).map(|index| T::write_move(view, legal.nth(index)));
        // Every language's generator takes a seed of 32 bits.
        let question =
            self.question(stream.word() >> 32, &T::view(view), &json!(Vec::from_iter(moves)));
        let mut process = self.process.take().map_or_else(|| self.program.take(), Ok)?;
        let answer = process.ask(question, self.program.timeout()).and_then(|text| {
            let quoted = || text.chars().take(MOST_QUOTED).collect::<String>();
            match T::read_move(view, &text) {
                Some(choice) if legal.contains(choice) => Ok(choice),
                Some(_) => Err(format!("answered {:?}, which is not legal here", quoted())),
                None => Err(format!("answered {:?}, which is not a move", quoted())),
            }
        });
        match answer {
            Ok(choice) => {
                self.process = Some(process);
                Ok(choice)
            }
            Err(cause) => Err(self.program.fail_game(process, &cause)),
        }
    }

    /// The rules are long, so they go only with the first question of a game.
    fn question(&self, seed: u64, view: &Value, moves: &Value) -> String {
        let is_new = self.process.is_none();
        let rules = if is_new { format!(r#","rules":{}"#, self.rules) } else { String::new() };
        format!(
            r#"{{"protocol":{VERSION},"new_game":{is_new},"seed":{seed},"moves":{moves},"view":{view}{rules}}}"#
        )
    }
}

impl<P: Clone, T> Clone for Seat<P, T> {
    fn clone(&self) -> Self {
        Seat(self.0.clone(), PhantomData)
    }
}

/// A copy is for a new game.
impl Clone for Guest {
    fn clone(&self) -> Guest {
        Guest { program: Arc::clone(&self.program), rules: Arc::clone(&self.rules), process: None }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            self.program.put_back(process);
        }
    }
}
