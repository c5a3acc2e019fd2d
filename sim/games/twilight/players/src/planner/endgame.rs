//! The last placement of the game, for which only final scoring counts. It can be worked out exactly, and so
//! finds pairs of countries that together change a region's scoring, which pricing one country at a time misses.

use brink_twilight::{Board, BySide, Country, CountrySet, Rules, Side, State};

use super::ops_planner::OpsPlanner;
use crate::knapsack::ByOps;
use crate::points::Points;

/// The search stops after this many plans. Only a house rule that gives many ops can reach the limit.
const BUDGET: u32 = 20_000;

/// Whether neither side has a useful action round left this turn. A side in a trap, such as Quagmire, must spend its
/// next round on escaping.
#[inline]
pub(super) fn turn_is_settled(rules: &Rules, state: &State, rounds: BySide<u8>) -> bool {
    Side::BOTH
        .into_iter()
        .all(|side| rounds[side] == 0 || rounds[side] == 1 && state.trap(rules, side).is_some())
}

struct PlacementSearch<'a> {
    planner: &'a OpsPlanner<'a>,
    most: usize,
    /// For each number of ops, the most VP gained and how.
    best: ByOps<(i32, Points)>,
    budget: u32,
}

impl OpsPlanner<'_> {
    /// Whether final scoring comes next.
    #[inline]
    pub(super) fn is_last_placement(&self) -> bool {
        let rules = self.eval.rules;
        self.state.turn() == rules.turns()
            && !self.eval.effort.prunes_targets
            && turn_is_settled(rules, self.state, self.accumulators.observation().rounds)
    }

    /// The placements among `countries` that score best, with each number of ops up to `most`.
    pub(super) fn last_placements(
        &self,
        countries: CountrySet,
        most: usize,
    ) -> ByOps<(i32, Points)> {
        let mut search =
            PlacementSearch { planner: self, most, best: Default::default(), budget: BUDGET };
        let (mut board, side) = (*self.state.board(), self.side);
        let open =
            countries.filter(|country| steps(&board, side, country).any(|(_, ops)| ops <= most));
        search.extend(&mut board, open, 0, (0, Points::default()));
        search.best
    }
}

/// The influence needed to break the foe's control of `country`, and to take control, each with its cost in ops.
fn steps(
    board: &Board,
    side: Side,
    country: Country,
) -> impl Iterator<Item = (i32, usize)> + use<> {
    let (lead, stability) = (board.lead(side, country), board.stability(country));
    let dear = (1 - lead - stability).max(0);
    let steps = [dear, stability - lead].into_iter().filter(|&points| points > 0);
    steps.map(move |points| (points, (points + dear) as usize))
}

impl PlacementSearch<'_> {
    fn extend(
        &mut self,
        board: &mut Board,
        mut open: CountrySet,
        spent: usize,
        plan: (i32, Points),
    ) {
        for best in self.best[spent..=self.most].iter_mut().filter(|best| plan.0 > best.0) {
            *best = plan;
        }
        let (side, most) = (self.planner.side, self.most);
        while let Some(country) = open.first().filter(|_| spent < most && self.budget > 0) {
            open.remove(country);
            for (points, ops) in steps(board, side, country).filter(|&(_, ops)| spent + ops <= most)
            {
                let (had, before) = (board.influence(side, country), self.score(board, country));
                board.set_influence(side, country, had + points);
                let gain = plan.0 + self.score(board, country) - before;
                self.budget = self.budget.saturating_sub(1);
                self.extend(board, open, spent + ops, (gain, plan.1.with(country, points as u8)));
                board.set_influence(side, country, had);
            }
        }
    }

    /// What the region of `country` scores for the side, less what it does for the foe.
    fn score(&self, board: &Board, country: Country) -> i32 {
        let OpsPlanner { eval, state, side, .. } = *self.planner;
        let region = state.region(eval.rules, eval.rules.map().country(country).region);
        let count = board.count(region);
        let points = |side: Side| {
            let beside_superpower =
                board.control(side) & board.beside_superpower(side.foe()) & region.countries;
            let level = region.vp(count.standing(side)).unwrap_or(1_000);
            level + count.battlegrounds[side] + beside_superpower.len() as i32
        };
        points(side) - points(side.foe())
    }
}
