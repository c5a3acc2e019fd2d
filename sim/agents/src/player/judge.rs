//! Measuring each side's luck by the network.

use arrayvec::ArrayVec;
use brink_kernel::{Game, Judge, Luck, LuckTerms, MAX_SEATS, Pending};

use super::{Lookahead, NetworkPlayer};
use crate::network::{Choice, State};

/// Adds up what every roll and draw does to each side's chance, as that side's own seat sees it.
pub struct NetworkJudge<F: Lookahead> {
    /// A player for each view.
    views: Vec<NetworkPlayer<F>>,
    terms: LuckTerms,
}

impl<F: Lookahead> NetworkJudge<F> {
    /// A judge that values states as `player` does.
    pub fn new(player: &NetworkPlayer<F>) -> Self {
        let views = if F::HAS_ONE_VIEW { 1 } else { player.game.seats() };
        NetworkJudge { views: vec![player.clone(); views], terms: LuckTerms::default() }
    }

    /// For each view, what chance gives its seat by deciding on `outcome` in `state`, if that seat can tell.
    pub(super) fn by_view(
        &mut self,
        state: &State<F>,
        outcome: Choice<F>,
    ) -> ArrayVec<Option<(Luck, f32)>, MAX_SEATS> {
        self.views
            .iter_mut()
            .enumerate()
            .map(|(seat, view)| view.luck(state, seat, outcome))
            .collect()
    }
}

impl<F: Lookahead> Judge<F::Game> for NetworkJudge<F> {
    fn hear(&mut self, game: &F::Game, state: &State<F>, choice: Choice<F>) {
        if F::turn(game, state) != Pending::Chance {
            return;
        }
        let (views, seats) = (self.by_view(state, choice), game.seats());
        let told = || views.iter().flatten();
        let Some(&(kind, _)) = told().next() else { return };
        // One side's gain is the others' loss. What is left over goes to the seats that cannot tell, or else to all.
        let (surplus, blind) = (told().map(|of| of.1).sum::<f32>(), seats - told().count());
        let terms = if kind == Luck::Dice { &mut self.terms.dice } else { &mut self.terms.cards };
        for (seat, term) in terms.iter_mut().enumerate().take(seats) {
            *term += match views.get(seat).copied().flatten() {
                Some((_, own)) if blind > 0 => own,
                Some((_, own)) => own - surplus / seats as f32,
                None => -surplus / blind as f32,
            };
        }
    }

    fn terms(&self) -> Option<LuckTerms> {
        Some(self.terms)
    }
}

impl<F: Lookahead> Clone for NetworkJudge<F> {
    fn clone(&self) -> Self {
        NetworkJudge { views: self.views.clone(), terms: self.terms }
    }
}
