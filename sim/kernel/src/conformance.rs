//! The one check that every game must pass, at every decision of a game.

use crate::chance::{Chance, Stream};
use crate::game::{Choices, Game, Observer, Pending, Policy};
use crate::play::{Failure, play_checked};
use crate::row::Row;

/// Plays one game as [`play`](crate::play) does, and fails unless every state is valid, every seat is
/// offered a choice, and nothing that a seat sees changes when what it cannot see is redrawn.
pub fn conform<G: Game, P: Policy<G>>(
    game: &G,
    policies: &[P],
    seed: u64,
    deal: u64,
    observer: &mut impl Observer<G>,
) -> Result<Row, Failure> {
    let mut stream = Stream::new(deal);
    let mut step = 0;
    play_checked(game, policies, Chance::new(seed, deal), observer, |state| {
        step += 1;
        check(game, state, &mut stream).map_err(|fault| {
            Failure::Broken(format!("seed {seed}, deal {deal}, step {step}: {fault}"))
        })
    })
}

fn check<G: Game>(game: &G, state: &G::State, stream: &mut Stream) -> Result<(), String> {
    game.validate(state)?;
    let pending = game.pending(state);
    let Pending::Seat(seat, legal) = &pending else { return Ok(()) };
    if legal.count() == 0 {
        return Err(format!("seat {seat} has no legal choice"));
    }
    let sample = legal.nth(stream.below(legal.count()));
    if !legal.contains(sample) {
        return Err(format!("{sample:?} is offered but not accepted"));
    }

    let redrawn = game.determinize(game.view(state, *seat), stream);
    game.validate(&redrawn).map_err(|fault| format!("as imagined by seat {seat}: {fault}"))?;
    if game.pending(&redrawn) != pending {
        return Err(format!("the choices of seat {seat} depend on what it cannot see"));
    }
    let determinize =
        |from: &G::State| game.determinize(game.view(from, *seat), &mut stream.clone());
    if determinize(state) != determinize(&redrawn) {
        return Err(format!("the view of seat {seat} depends on what it cannot see"));
    }
    Ok(())
}
