//! The shipped players' advice in a game that is played a move at a time.

use brink_kernel::Adaptation;
use brink_study::analysis::Analysis;
use brink_study::stepping::Advisers;

use crate::variant::Compiled;
use crate::{PackedRules, Player, analysis, lineups};

impl<R: PackedRules> Advisers<R> for Compiled<R> {
    type Player = Player<R>;

    fn players(&self, rules: &R, policy: usize, learned: Option<&Adaptation>) -> Vec<Player<R>> {
        Self::fits(learned).iter().map(|fit| lineups::shipped_player(rules, policy, fit)).collect()
    }

    fn analyse(&self, rules: &R, state: &R::State, learned: Option<&Adaptation>) -> Analysis {
        analysis::analyse_state(
            rules,
            state,
            1,
            self.provenance.is_stand_in(),
            &Self::fits(learned),
        )
    }
}
