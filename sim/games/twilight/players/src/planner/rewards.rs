//! What taking control of a country brings beyond the board: the China Card, or whatever a house rule gives.

use brink_agents::network::LOGIT;
use brink_kernel::Stream;
use brink_twilight::{China, Country, CountrySet};

use super::expectimax::Expectimax;
use super::ops_planner::OpsPlanner;
use crate::network::CountryKey;

/// A reward that wins or loses the game is priced at this, until a trial shows that it does.
const MAX_REWARD: i32 = 4 * LOGIT;

#[derive(Default)]
pub(super) struct ControlRewards {
    /// The countries that give a reward.
    pub(super) countries: CountrySet,
    civil_war: i32,
    /// The reward in one battleground, which is assumed for all, and likewise for `other`. The play's full trial then
    /// finds the exact reward.
    battleground: i32,
    other: i32,
}

impl ControlRewards {
    #[inline]
    pub(super) fn of(&self, key: CountryKey) -> i32 {
        match () {
            () if key.is_civil_war() => self.civil_war,
            () if key.is_battleground() => self.battleground,
            () => self.other,
        }
    }
}

impl OpsPlanner<'_> {
    /// The rewards in those of `countries` that the side does not control yet.
    #[inline]
    pub(super) fn control_rewards(&self, countries: CountrySet) -> ControlRewards {
        let (rules, board) = (self.eval.rules, self.state.board());
        let civil_war = rules.map().spaces() - rules.map().world();
        let triggering = self.state.control_triggers(rules, self.side);
        let countries = (countries - board.control(self.side)) & (civil_war | triggering);
        if countries.is_empty() {
            return ControlRewards::default();
        }
        let trial =
            |among: CountrySet| (countries & among).first().map_or(0, |one| self.trigger_gain(one));
        ControlRewards {
            countries,
            civil_war: if countries.meets(civil_war) { self.china_gain() } else { 0 },
            battleground: trial(board.battlegrounds()),
            other: trial(triggering - board.battlegrounds()),
        }
    }

    /// What the side gains with the China Card, face up, which comes with winning the civil war.
    #[cold]
    fn china_gain(&self) -> i32 {
        let mut obs = *self.accumulators.observation();
        obs.china =
            self.eval.rules.deck().china().map(|_| China { holder: self.side, face_up: true });
        self.accumulators.suppose(self.eval.model, self.side, &obs)
            - self.accumulators.value(self.side)
    }

    /// What the side gains by the triggers on its taking control of `country`.
    #[cold]
    fn trigger_gain(&self, country: Country) -> i32 {
        let (eval, mut state, mut accumulators) = (self.eval, *self.state, *self.accumulators);
        state.try_control_triggers(eval.rules, self.side, country);
        let after = Expectimax::new(eval, &mut Stream::new(0)).settle(&mut state, 0);
        let gain = eval.sign(self.side) * (after - eval.value(self.state, &mut accumulators));
        gain.clamp(-MAX_REWARD, MAX_REWARD)
    }
}
