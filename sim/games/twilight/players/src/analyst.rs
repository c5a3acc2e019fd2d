//! `standard` as the analyst of positions and of real games.

use std::sync::Arc;

use brink_agents::analysis::{
    Analyst, Comparison, Filter, Position, RatedPlay, RolloutCounts, length_of_play,
};
use brink_agents::network::chance_of;
use brink_kernel::MAX_SEATS;
use brink_stats::Interval;
use brink_twilight::{Choice, Choices, Decision, Rules, Side, State, View};

use crate::luck::LuckJudge;
use crate::network::Model;
use crate::planner::PlayPlanner;

/// The analyst of each fit, for one set of rules. Each method takes the `states` that a position might be, which differ
/// only in their hidden cards, and a `seed` for its rollouts.
pub struct Analysts<'a> {
    rules: &'a Rules,
    fits: Vec<PlayPlanner>,
}

impl<'a> Analysts<'a> {
    /// The analysts that judge by these `models`.
    pub fn new(rules: &'a Rules, models: &[Arc<Model>]) -> Analysts<'a> {
        Analysts {
            rules,
            fits: models.iter().map(|model| PlayPlanner::steady(model, rules)).collect(),
        }
    }

    fn at<'b>(&'b self, states: &'b [State], seed: u64) -> Position<'b, Rules, PlayPlanner> {
        Position { game: self.rules, fits: &self.fits, states, seed }
    }

    /// See [`Position::ranking`].
    pub fn ranking(
        &self,
        states: &[State],
        seed: u64,
        filter: Filter<Rules>,
        budget: RolloutCounts,
    ) -> Vec<RatedPlay<Choice>> {
        self.at(states, seed).ranking(filter, budget)
    }

    /// See [`Position::compare`].
    pub fn compare(
        &self,
        states: &[State],
        seed: u64,
        played: &[Choice],
        filter: Filter<Rules>,
        budget: RolloutCounts,
    ) -> Option<Comparison<Choice>> {
        self.at(states, seed).compare(played, filter, budget)
    }

    /// The US's chance of winning. The rollouts reach the end of the turn, by when any fatal card in hand has told. See
    /// [`Position::value`].
    pub fn value(&self, states: &[State], seed: u64, rollouts: usize) -> Interval {
        let left =
            |side| (states[0].last_round(self.rules, side) - states[0].round() + 1).max(0) as u32;
        self.at(states, seed).value(Side::Us as usize, rollouts, left(Side::Us) + left(Side::Ussr))
    }

    /// See [`length_of_play`].
    pub fn length_of_play(&self, start: &State, choices: &[Choice]) -> Option<usize> {
        length_of_play::<Rules, PlayPlanner>(self.rules, start, choices)
    }
}

impl Analyst<Rules> for PlayPlanner {
    type Judge = LuckJudge;

    fn judge(&self) -> LuckJudge {
        LuckJudge::seeing(self.model(), self.accumulators())
    }

    fn begins_round(_: &Rules, state: &State) -> bool {
        matches!(state.decision(), Decision::Headline(_) | Decision::Round(_))
    }

    /// The mean of what the two sides think, each by its own hand.
    fn chances(
        players: &mut [PlayPlanner],
        rules: &Rules,
        state: &State,
    ) -> Option<[f32; MAX_SEATS]> {
        matches!(state.decision(), Decision::Round(_)).then(|| {
            let [us, ussr] =
                Side::BOTH.map(|side| players[side as usize].evaluate(rules, state, side));
            let chance = chance_of((us - ussr) / 2);
            [chance, 1.0 - chance, 0.0, 0.0]
        })
    }

    fn narrowed(legal: &Choices, test: impl FnMut(Choice) -> bool) -> Choices {
        legal.narrowed(test)
    }

    fn has_learned(rules: &Rules, before: &State, after: &State, seat: usize) -> bool {
        let [before, after] =
            [before, after].map(|state| View::new(rules, state, Side::BOTH[seat]));
        // The foe's headline is turned up before any event.
        matches!(before.decision(), Decision::Headline(_))
            || !(after.seen() - before.seen() - before.hand()).is_empty()
            || !(after.hand() - before.hand() - before.seen()).is_empty()
    }
}
