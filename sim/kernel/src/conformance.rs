//! The one check that every game must pass, at every decision of a game.

use std::collections::HashSet;

use crate::chance::{Chance, Stream};
use crate::failure::Failure;
use crate::game::{Choices, Game, Observer, Pending, Policy};
use crate::play::play_checked;
use crate::row::Row;

/// Text and JSON take far longer to check than a move takes to play. So they are checked at the first few decisions
/// of a game and then at one in this many, starting from a different one in each deal.
const TEXT_CHECK_PERIOD: u64 = 64;
const FIRST_DECISIONS: u64 = 2;

/// Plays one game as [`play`](crate::play()) does, and fails unless all of these hold.
///
/// - Every state is valid, and every seat is offered a choice.
/// - What chance picks is among its weighted outcomes.
/// - Nothing that a seat sees, its JSON included, changes when what it cannot see is redrawn.
/// - The text of every legal move is distinct, and reads back as that move.
pub fn conform<G: Game, P: Policy<G>>(
    game: &G,
    policies: &[P],
    seed: u64,
    deal: u64,
    observer: &mut impl Observer<G>,
) -> Result<Row, Failure> {
    let (mut stream, mut luck) = (Stream::new(deal), Chance::new(!seed, deal));
    let mut step = 0u64;
    play_checked(game, policies, Chance::new(seed, deal), observer, |state| {
        step += 1;
        let with_text =
            step <= FIRST_DECISIONS || step % TEXT_CHECK_PERIOD == deal % TEXT_CHECK_PERIOD;
        check(game, state, &mut luck, &mut stream, with_text).map_err(|fault| {
            Failure::Broken(format!("seed {seed}, deal {deal}, step {step}: {fault}"))
        })
    })
}

fn check_text<G: Game>(game: &G, state: &G::State) -> Result<(), String> {
    let mut texts = HashSet::new();
    for choice in game.answers(state) {
        let text = game.move_to_text(state, choice);
        if !texts.insert(text.clone()) {
            return Err(format!("two moves are written `{text}`"));
        } else if game.move_from_text(state, &text) != Some(choice) {
            return Err(format!("`{text}` does not read back as {choice:?}"));
        }
    }
    Ok(())
}

/// Names the first fault of `state`.
fn check<G: Game>(
    game: &G,
    state: &G::State,
    luck: &mut Chance,
    stream: &mut Stream,
    with_text: bool,
) -> Result<(), String> {
    game.validate(state)?;
    if with_text {
        check_text(game, state)?;
    }
    let pending = game.pending(state);
    if pending == Pending::Chance {
        let sample = game.chance(state, luck);
        if !game.chance_outcomes(state).any(|(outcome, weight)| outcome == sample && weight > 0) {
            return Err(format!(
                "chance picked {sample:?}, which is not among its weighted outcomes"
            ));
        }
    }
    let Pending::Seat(seat, legal) = &pending else { return Ok(()) };
    if legal.count() == 0 {
        return Err(format!("seat {seat} has no legal choice"));
    }
    let sample = legal.nth(stream.below(legal.count()));
    if !legal.contains(sample) {
        return Err(format!("{sample:?} is offered but not accepted"));
    }

    let redrawn = game.determinize(game.view(state, *seat), stream);
    game.validate(&redrawn).map_err(|fault| format!("as determinized for seat {seat}: {fault}"))?;
    if game.pending(&redrawn) != pending {
        return Err(format!("the choices of seat {seat} depend on what it cannot see"));
    }
    let determinize =
        |from: &G::State| game.determinize(game.view(from, *seat), &mut stream.clone());
    if determinize(state) != determinize(&redrawn) {
        return Err(format!("the view of seat {seat} depends on what it cannot see"));
    }
    let told =
        |from: &G::State| (game.view_to_json(game.view(from, *seat)), game.answers_as_text(from));
    if with_text && told(state) != told(&redrawn) {
        return Err(format!("the JSON or the moves of seat {seat} depend on what it cannot see"));
    }
    Ok(())
}
