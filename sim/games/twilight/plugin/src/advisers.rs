//! The shipped players' advice in a game that is played a move at a time.

use brink_kernel::Adaptation;
use brink_study::analysis::Analysis;
use brink_study::stepping::Advisers;
use brink_twilight::{Rules, State};
use brink_twilight_players::Player;

use crate::{Compiled, analysis};

impl Advisers<Rules> for Compiled {
    type Player = Player;

    fn players(&self, rules: &Rules, policy: usize, learned: Option<&Adaptation>) -> Vec<Player> {
        let player =
            |model| Player::with_model(Player::NAMES[policy], rules, model).expect("it is shipped");
        self.models(learned).iter().map(player).collect()
    }

    fn analyse(&self, rules: &Rules, state: &State, learned: Option<&Adaptation>) -> Analysis {
        analysis::analyse_state(rules, state, &self.models(learned))
    }
}
