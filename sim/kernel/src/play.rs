//! The loop that plays one game from its first decision to its row.

use crate::chance::{Chance, Stream};
use crate::cpu::simd_dispatch;
use crate::failure::{Failure, MAX_DECISIONS};
use crate::game::{Choices, Game, Observer, Pending, Policy};
use crate::hash::Fingerprint;
use crate::history::History;
use crate::row::{Row, Winner};

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 4;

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
    let outcome = simd_dispatch(
        #[inline(always)]
        || {
            // Unless a policy overrides `wants_history`, this is a constant `None` and costs nothing.
            let mut history = policies.iter().any(P::wants_history).then(History::default);
            for _ in 0..MAX_DECISIONS {
                check(&state)?;
                if let Some(history) = &mut history {
                    history.reveal(game, &state, &mut players);
                }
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
                    Pending::Over(outcome) => return Ok(outcome),
                };
                if let Some(history) = &mut history {
                    history.record(game, &state, (seat, choice), &mut players);
                }
                fingerprint.add(game.code(choice));
                observer.chose(game, &state, seat, choice);
                game.apply(&mut state, choice, observer);
            }
            Err(Failure::Stalled)
        },
    )?;
    if let Some(cause) = game.overflow(&state) {
        return Err(Failure::Broken(cause));
    }
    for (seat, (policy, _)) in players.iter_mut().flatten().enumerate() {
        policy.hear_result(game.view(&state, seat), outcome);
        observer.script_fired(game, seat, policy.times_fired());
    }
    let winner = match outcome.winner {
        Winner::Side(side) => side,
        Winner::Draw => u8::MAX,
    };
    fingerprint.add(game.digest(&state));
    fingerprint.add_bytes(&[winner, outcome.ending, outcome.end_turn]);
    let fingerprint = fingerprint.finish().cast_signed();
    Ok(Row { outcome, fingerprint, columns: game.columns(&state), luck: None })
}
