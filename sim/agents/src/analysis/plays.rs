//! Finding the plays that are worth rolling out.

use brink_kernel::{Choices, Game, Pending, Stream, mix};

use super::{Analyst, Filter, Position};

/// The planner is asked for its candidates this many times, with each fit and each state in turn.
const ASKED: usize = 5;

/// Where there are at most this many legal choices, each of them begins a play, whatever the planner thinks of it.
const MOST_OPENINGS: usize = 44;

/// A play is cut off after this many choices, so that no house rule can make it endless.
const MOST_CHOICES: usize = 128;

/// The plays to try, no two of which lead to the same state. `played` comes first, and then the planner's favourites.
pub(super) fn candidates<G: Game, P: Analyst<G>>(
    position: &Position<G, P>,
    filter: Filter<G>,
    played: Option<&[G::Choice]>,
) -> Vec<Vec<G::Choice>> {
    let Position { game, fits, states, seed } = *position;
    let (mut all, stream) =
        (Vec::from_iter(played.map(<[_]>::to_vec)), &mut Stream::new(mix(seed)));
    for number in 0..ASKED {
        let (state, mut planner) =
            (&states[number % states.len()], fits[number % fits.len()].clone());
        let Some((seat, legal)) = allowed::<G, P>(game, state, filter) else { continue };
        let (view, mut offered) = (game.view(state, seat), Vec::new());
        planner.candidates(game, view, &legal, stream, |play, estimate| {
            offered.push((play, estimate))
        });
        offered.sort_by_key(|&(_, estimate)| -estimate);
        let mut add = |planner: P, first: G::Choice, stream: &mut Stream| {
            all.extend(
                legal
                    .contains(first)
                    .then(|| complete(game, state, planner, first, filter, stream))
                    .flatten(),
            );
        };
        let mut own = planner.clone();
        let choice = own.choose(view, &legal, stream);
        add(own, choice, stream);
        for (play, _) in offered {
            let mut planner = planner.clone();
            let first = planner.commit(&play, view, &legal);
            add(planner, first, stream);
        }
        if number == ASKED - 1 && legal.count() <= MOST_OPENINGS {
            legal.to_vec().into_iter().for_each(|first| add(planner.clone(), first, stream));
        }
    }
    let mut ends = Vec::new();
    all.retain(|play| {
        let end = end_of(game, states[0], play);
        let is_new = end.is_some() && !ends.contains(&end);
        ends.push(end);
        is_new
    });
    all
}

/// The seat to move and the choices that `filter` leaves it, if there are any.
fn allowed<G: Game, P: Analyst<G>>(
    game: &G,
    state: &G::State,
    filter: Filter<G>,
) -> Option<(usize, G::Choices)> {
    let Pending::Seat(seat, legal) = game.pending(state) else { return None };
    Some((seat, P::narrowed(&legal, |choice| filter(state, choice))))
        .filter(|(_, legal)| legal.count() > 0)
}

/// The play that `planner` makes of its `first` choice. `None` if that needs a choice which `filter` forbids.
fn complete<G: Game, P: Analyst<G>>(
    game: &G,
    start: &G::State,
    mut planner: P,
    first: G::Choice,
    filter: Filter<G>,
    stream: &mut Stream,
) -> Option<Vec<G::Choice>> {
    let (mut state, mut play) = (*start, vec![first]);
    game.apply(&mut state, first, &mut ());
    while goes_on::<G, P>(game, start, &state) && play.len() < MOST_CHOICES {
        let (seat, legal) = allowed::<G, P>(game, &state, filter)?;
        let choice = Some(planner.choose(game.view(&state, seat), &legal, stream))
            .filter(|&of| legal.contains(of))?;
        game.apply(&mut state, choice, &mut ());
        play.push(choice);
    }
    Some(play)
}

/// Whether the decision pending in `state` is part of the play that began at `start`.
fn goes_on<G: Game, P: Analyst<G>>(game: &G, start: &G::State, state: &G::State) -> bool {
    let (Pending::Seat(mover, _), Pending::Seat(seat, _)) =
        (game.pending(start), game.pending(state))
    else {
        return false;
    };
    seat == mover && !P::begins_round(game, state) && !P::has_learned(game, start, state, seat)
}

/// How many of `choices`, which were made one after another from `start`, make up the first play. `None` if they stop
/// before its end.
pub fn length_of_play<G: Game, P: Analyst<G>>(
    game: &G,
    start: &G::State,
    choices: &[G::Choice],
) -> Option<usize> {
    let mut state = *start;
    let ends_it = |&choice: &G::Choice| {
        game.apply(&mut state, choice, &mut ());
        !goes_on::<G, P>(game, start, &state)
    };
    choices.iter().position(ends_it).map(|last| last + 1)
}

/// Where `play` leads from `state`, if it is legal there.
fn end_of<G: Game>(game: &G, mut state: G::State, play: &[G::Choice]) -> Option<G::State> {
    for &choice in play {
        matches!(game.pending(&state), Pending::Seat(_, legal) if legal.contains(choice))
            .then_some(())?;
        game.apply(&mut state, choice, &mut ());
    }
    Some(state)
}
