//! The policy that puts each decision to a program.

use std::mem::take;
use std::sync::{Arc, OnceLock};

use brink_kernel::{Choices, Description, Failure, Game, Outcome, Policy, Stream};
use serde_json::Value;

use super::message::{GameOver, GameResult, PROTOCOL, PastMove, Question, Reply, to_line};
use super::program::{Instance, Program};

/// The most characters of a wrong answer that a message repeats.
const MOST_QUOTED: usize = 60;

type Build<G, P> = Arc<dyn Fn(&G, usize) -> P + Send + Sync>;

/// What game `G`, whose own players are of type `P`, supplies so that programs can play it.
#[derive(Clone)]
pub struct Seating<G, P> {
    /// Names the winner and the ending in a result.
    pub description: &'static Description,
    /// The names of the shipped players, to which a program may hand a decision.
    pub names: Vec<&'static str>,
    /// Builds the shipped player at an index of `names`.
    pub build: Build<G, P>,
}

impl<G: Game + Clone, P: Policy<G>> Seating<G, P> {
    /// A seat for each of `policies`. Each is an index into the shipped players followed by `programs`.
    pub fn seats(
        &self,
        game: &G,
        policies: &[usize],
        programs: &[Arc<Program>],
    ) -> Vec<Seat<G, P>> {
        let seat = |&policy: &usize| match policy.checked_sub(self.names.len()) {
            None => Seat::for_policy((self.build)(game, policy)),
            Some(index) => self.seat_program(game, &programs[index]),
        };
        policies.iter().map(seat).collect()
    }

    /// A seat for `program`.
    pub fn seat_program(&self, game: &G, program: &Arc<Program>) -> Seat<G, P> {
        let shared = Shared {
            program: Arc::clone(program),
            game: game.clone(),
            rules: game.rules_to_json(),
            seating: self.clone(),
            delegates: vec![OnceLock::new(); self.names.len()],
        };
        Seat(Occupant::Program(ProgramPlayer::new(Arc::new(shared))))
    }
}

/// Either one of a game's own policies, or a program.
#[derive(Clone)]
pub struct Seat<G, P>(Occupant<G, P>);

#[derive(Clone)]
enum Occupant<G, P> {
    Policy(P),
    Program(ProgramPlayer<G, P>),
}

impl<G, P> Seat<G, P> {
    /// A seat for one of the game's own policies.
    pub fn for_policy(policy: P) -> Self {
        Seat(Occupant::Policy(policy))
    }
}

impl<G: Game + Clone, P: Policy<G>> Policy<G> for Seat<G, P> {
    /// This method cannot report a failure, so a program that fails makes the first legal choice.
    fn choose(&mut self, view: G::View<'_>, legal: &G::Choices, stream: &mut Stream) -> G::Choice {
        self.try_choose(view, legal, stream).unwrap_or_else(|_| legal.nth(0))
    }

    #[inline(always)]
    fn try_choose(
        &mut self,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
    ) -> Result<G::Choice, Failure> {
        match &mut self.0 {
            Occupant::Policy(policy) => policy.try_choose(view, legal, stream),
            Occupant::Program(player) => player.ask(view, legal, stream),
        }
    }

    fn times_fired(&self) -> &[u32] {
        match &self.0 {
            Occupant::Policy(policy) => policy.times_fired(),
            Occupant::Program(_) => &[],
        }
    }

    fn wants_history(&self) -> bool {
        matches!(self.0, Occupant::Program(_))
    }

    fn hear_move(&mut self, seat: Option<usize>, text: String) {
        if let Occupant::Program(player) = &mut self.0 {
            player.history.push(PastMove { seat, r#move: text });
        }
    }

    fn hear_result(&mut self, view: G::View<'_>, outcome: Outcome) {
        if let Occupant::Program(player) = &mut self.0 {
            player.send_result(view, outcome);
        }
    }
}

/// What all the games of one program in one seat share.
struct Shared<G, P> {
    program: Arc<Program>,
    game: G,
    rules: Value,
    seating: Seating<G, P>,
    /// The shipped players, each built when it is first handed a decision.
    delegates: Vec<OnceLock<P>>,
}

/// A program in one game. It has an instance to itself from its first move until it is dropped.
struct ProgramPlayer<G, P> {
    shared: Arc<Shared<G, P>>,
    instance: Option<Instance>,
    /// The moves that it has not been sent yet.
    history: Vec<PastMove>,
    wants_result: bool,
}

impl<G, P> ProgramPlayer<G, P> {
    fn new(shared: Arc<Shared<G, P>>) -> Self {
        ProgramPlayer { shared, instance: None, history: Vec::new(), wants_result: false }
    }
}

impl<G: Game, P: Policy<G>> ProgramPlayer<G, P> {
    fn ask(
        &mut self,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
    ) -> Result<G::Choice, Failure> {
        let shared = Arc::clone(&self.shared);
        let Shared { program, game, rules, .. } = &*shared;
        // Moves are written and read in a state. A policy has only a view, and any state that fits it will do.
        let state = game.determinize(view, &mut Stream::new(0));
        let text = |choice| game.move_to_text(&state, choice);
        let question = Question {
            protocol: PROTOCOL,
            new_game: self.instance.is_none(),
            seed: (stream.word() >> 32) as u32,
            moves: legal.to_vec().into_iter().map(text).collect(),
            view: game.view_to_json(view),
            history: take(&mut self.history),
            rules: self.instance.is_none().then_some(rules),
        };
        let mut instance = self.instance.take().map_or_else(|| program.take(), Ok)?;
        // `retry.rs` in the dataset crate matches this exact text to choose which failed games to play again.
        let when = if question.new_game { "" } else { " in the middle of the game" };
        let answer = instance.ask(to_line(&question), program.timeout);
        let choice = answer.map_err(|cause| cause + when).and_then(|line| {
            let quoted: String = line.chars().take(MOST_QUOTED).collect();
            let refuse = |cause: &str| format!("answered {quoted:?}, which {cause}");
            let reply =
                Reply::read(&line).map_err(|error| refuse(&format!("cannot be read: {error}")))?;
            self.wants_result |= reply.send_result;
            match (reply.r#move, reply.delegate) {
                (Some(text), None) => match game.move_from_text(&state, &text) {
                    Some(choice) if legal.contains(choice) => Ok(choice),
                    Some(_) => Err(refuse("is not legal here")),
                    None if G::READS_ILLEGAL_MOVES => Err(refuse("is not a move")),
                    None => Err(refuse("is not one of the legal moves")),
                },
                (None, Some(name)) => Ok(shared.delegate(&name)?.choose(view, legal, stream)),
                _ => Err(refuse("must have either `move` or `delegate`")),
            }
        });
        match choice {
            Ok(choice) => {
                self.instance = Some(instance);
                Ok(choice)
            }
            Err(cause) => Err(program.fail_game(instance, &cause)),
        }
    }

    fn send_result(&mut self, view: G::View<'_>, outcome: Outcome) {
        let (Some(Instance::Process(process)), true) = (&self.instance, self.wants_result) else {
            return;
        };
        let description = self.shared.seating.description;
        let result = GameResult {
            winner: description.winner_id(outcome.winner),
            ending: &description.endings[usize::from(outcome.ending)].id,
            turn: outcome.end_turn,
        };
        let (view, history) = (self.shared.game.view_to_json(view), take(&mut self.history));
        process.tell(to_line(&GameOver { protocol: PROTOCOL, result, view, history }));
    }
}

impl<G, P: Clone> Shared<G, P> {
    /// The shipped player called `name`. It is a fresh copy, since what a player remembers of its last decision
    /// would be out of date after the program's own moves.
    fn delegate(&self, name: &str) -> Result<P, String> {
        let Seating { names, build, .. } = &self.seating;
        let Some(index) = names.iter().position(|known| *known == name) else {
            let names = names.join(", ");
            return Err(format!(
                "handed a decision to {name:?}, but the shipped players are {names}"
            ));
        };
        Ok(self.delegates[index].get_or_init(|| build(&self.game, index)).clone())
    }
}

/// A clone starts a new game, with no instance and no history.
impl<G, P> Clone for ProgramPlayer<G, P> {
    fn clone(&self) -> Self {
        ProgramPlayer::new(Arc::clone(&self.shared))
    }
}

impl<G, P> Drop for ProgramPlayer<G, P> {
    fn drop(&mut self) {
        if let Some(instance) = self.instance.take() {
            self.shared.program.put_back(instance);
        }
    }
}
