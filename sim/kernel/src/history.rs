//! Telling players of the moves made in their game, as far as their seats may know them.

use crate::chance::Stream;
use crate::game::{Game, Policy, Visibility};

/// Passes each move to the players that [want the history](Policy::wants_history).
#[derive(Default)]
pub(crate) struct History {
    sealed: Vec<SealedMove>,
}

/// A move that is kept from one seat until it is turned face up.
struct SealedMove {
    listener: usize,
    mover: Option<usize>,
    text: String,
}

impl History {
    /// `mover`, or chance where that is `None`, is about to make `choice` in `state`.
    pub(crate) fn record<G: Game, P: Policy<G>>(
        &mut self,
        game: &G,
        state: &G::State,
        (mover, choice): (Option<usize>, G::Choice),
        players: &mut [Option<(P, Stream)>],
    ) {
        let seats = players.iter_mut().flatten().enumerate();
        for (listener, (policy, _)) in seats.filter(|(_, (policy, _))| policy.wants_history()) {
            let text = game.move_to_text(state, choice);
            match game.visibility(state, choice, listener) {
                Visibility::Open => policy.hear_move(mover, text),
                Visibility::Sealed => self.sealed.push(SealedMove { listener, mover, text }),
                Visibility::Hidden => {}
            }
        }
    }

    /// Passes on the sealed moves, if they are face up in `state`.
    pub(crate) fn reveal<G: Game, P: Policy<G>>(
        &mut self,
        game: &G,
        state: &G::State,
        players: &mut [Option<(P, Stream)>],
    ) {
        if game.has_sealed_moves(state) {
            return;
        }
        for SealedMove { listener, mover, text } in self.sealed.drain(..) {
            if let Some((policy, _)) = &mut players[listener] {
                policy.hear_move(mover, text);
            }
        }
    }
}
