//! The loop that plays one game from its first decision to its row.

use std::any::Any;

use crate::chance::{Chance, Stream};
use crate::cpu::simd_dispatch;
use crate::game::{Choices, Game, Observer, Pending, Policy};
use crate::hash::Fingerprint;
use crate::row::{Outcome, Row, Winner};

const MAX_SEATS: usize = 4;

/// A game fails as stalled after this many decisions, which is some hundred times the length of a real one.
const MAX_DECISIONS: u32 = 200_000;

/// Why a game has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A policy answered with something that was not on offer.
    #[error("the player in seat {seat} made the illegal choice {choice}")]
    Illegal {
        /// The policy's seat.
        seat: usize,
        /// What it answered.
        choice: String,
    },
    /// The game went on and on.
    #[error("the game had not ended after {MAX_DECISIONS} decisions")]
    Stalled,
    /// The game or a policy panicked, with this message.
    #[error("the game panicked: {0}")]
    Panicked(String),
    /// The conformance check, or the game itself, found this fault.
    #[error("{0}")]
    Broken(String),
    /// A policy could give no legal choice, as when its program crashes.
    #[error("the policy `{policy}` {cause}")]
    Unanswered {
        /// The policy's name.
        policy: String,
        /// What it did: a clause, like "gave no answer".
        cause: String,
    },
}

impl Failure {
    /// The failure of a game that threw `panic`.
    pub fn of_panic(panic: &(dyn Any + Send)) -> Failure {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let message = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Failure::Panicked(message.to_owned())
    }
}

/// Plays deal number `deal` under `seed`, with a fresh copy of one policy in each seat.
///
/// # Panics
/// If `policies` does not hold one policy a seat, or the game has more than four seats.
pub fn play<G: Game, P: Policy<G>>(
    game: &G,
    policies: &[P],
    seed: u64,
    deal: u64,
    observer: &mut impl Observer<G>,
) -> Result<Row, Failure> {
    play_checked(game, policies, Chance::new(seed, deal), observer, |_| Ok(()))
}

/// As [`play`], with `check` run on every state reached.
pub(crate) fn play_checked<G: Game, P: Policy<G>>(
    game: &G,
    policies: &[P],
    mut luck: Chance,
    observer: &mut impl Observer<G>,
    mut check: impl FnMut(&G::State) -> Result<(), Failure>,
) -> Result<Row, Failure> {
    assert!(policies.len() == game.seats() && game.seats() <= MAX_SEATS, "one policy a seat");
    let mut players: [Option<(P, Stream)>; MAX_SEATS] =
        std::array::from_fn(|seat| Some((policies.get(seat)?.clone(), luck.policy_stream(seat))));
    let mut state = game.start();
    let mut fingerprint = Fingerprint::default();
    let row = simd_dispatch(
        #[inline(always)]
        || {
            for _ in 0..MAX_DECISIONS {
                check(&state)?;
                let (seat, choice) = match game.pending(&state) {
                    Pending::Seat(seat, legal) => {
                        let (policy, stream) =
                            players[seat].as_mut().expect("a pending seat is at the table");
                        let choice = policy.try_choose(game.view(&state, seat), &legal, stream)?;
                        if !legal.contains(choice) {
                            return Err(Failure::Illegal { seat, choice: format!("{choice:?}") });
                        }
                        (Some(seat), choice)
                    }
                    Pending::Chance => (None, game.chance(&state, &mut luck)),
                    Pending::Over(outcome) => {
                        return match game.overflow(&state) {
                            Some(cause) => Err(Failure::Broken(cause)),
                            None => Ok(row(game, &state, outcome, fingerprint)),
                        };
                    }
                };
                fingerprint.add(game.code(choice));
                observer.chose(game, &state, seat, choice);
                game.apply(&mut state, choice, observer);
            }
            Err(Failure::Stalled)
        },
    )?;
    for (seat, (policy, _)) in players.iter().flatten().enumerate() {
        observer.script_fired(game, seat, policy.times_fired());
    }
    Ok(row)
}

fn row<G: Game>(game: &G, state: &G::State, outcome: Outcome, mut fingerprint: Fingerprint) -> Row {
    let winner = match outcome.winner {
        Winner::Side(side) => side,
        Winner::Draw => u8::MAX,
    };
    fingerprint.add(game.digest(state));
    fingerprint.add_bytes(&[winner, outcome.ending, outcome.end_turn]);
    Row::new(outcome, fingerprint.finish().cast_signed(), game.columns(state))
}
