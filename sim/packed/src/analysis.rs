//! Ranking the plays of a position file.

use brink_agents::NetworkPlayer;
use brink_agents::analysis::Position;
use brink_agents::network::Weights;
use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::Pending;
use brink_study::analysis::{Analysis, RankedPlay};

use crate::PackedRules;

/// Analyses `file` by these `fits`, under the rules that were compiled from `written`.
pub(crate) fn analyse<R: PackedRules>(
    file: &Node,
    written: &Node,
    fits: &[Weights],
) -> Result<Analysis, Diagnostic> {
    let (_, game, state) =
        brink_position::play_observed::<R>(&file.without("expect"), written, &mut ())?;
    let seed = brink_position::seed_of(file)?;
    file.ensure(
        matches!(game.pending(&state), Pending::Seat(..)),
        "the game is over before anybody has a move",
    )?;
    // A side that holds no cards is at a great disadvantage, so that must be meant.
    for side in &R::description().sides {
        let Some(hands) = file
            .get("hands")
            .filter(|hands| !hands.keys().iter().any(|key| fold_name(key) == fold_name(&side.id)))
        else {
            continue;
        };
        return Err(hands.error(format!("{}'s hand is left out", side.name)).with_help(format!(
            "only the size of a hidden hand counts, so list any of its cards, or write `hands.{} = []` if it has none",
            side.id
        )));
    }
    Ok(analyse_state(&game, &state, seed, R::with_changes(written)?.1.is_stand_in(), fits))
}

/// Analyses `state`, in which a seat is to move.
pub(crate) fn analyse_state<R: PackedRules>(
    game: &R,
    state: &R::State,
    seed: u64,
    is_stand_in: bool,
    fits: &[Weights],
) -> Analysis {
    let players =
        Vec::from_iter(fits.iter().map(|fit| NetworkPlayer::<R::Features>::new(game, fit)));
    let position = Position { game, fits: &players, states: &[*state], seed };
    let ranking = position.ranking(&|_, _| true, R::shipped().data.analysis);
    let (side, mut situation) = game.situation(state);
    if is_stand_in {
        situation.push(
            "The components are stand-ins, so this is no advice for the published game.".to_owned(),
        );
    }
    let plays = ranking.into_iter().map(|rated| RankedPlay::of::<R>(game, state, rated)).collect();
    Analysis { side, situation, plays, fits: fits.len() }
}
