//! How the standard player spends PPs: it takes the Action that gains most, counting what the leftover PPs could buy.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use brink_kernel::Stream;

use super::NOISE;
use super::evaluator::Evaluator;
use crate::choice::Answer;
use crate::pack::Resources;

/// One more than the most PPs that a pack may allow. It sizes the arrays that are indexed by PPs.
const MAX_PP: usize = 21;

/// The discount on each later Action, in eighths: it is seldom quite as good as the best one of the same cost.
const SECOND_BEST: i32 = 7;

/// A side has little use for more Coup Cells than this at a time.
const CELLS: i32 = 3;

impl Evaluator<'_> {
    pub(super) fn best_action(&self, legal: &[Answer], stream: &mut Stream) -> Answer {
        let claims = std::array::from_fn(|_| OnceCell::new());
        let mut best = [(i32::MIN, Answer::Pass); MAX_PP];
        for &action in legal {
            let cost = self.board.action_cost(self.rules, action) as usize;
            let gain = self.action(action, &claims) + stream.below(NOISE) as i32;
            if gain > best[cost].0 {
                best[cost] = (gain, action);
            }
        }
        let offers: ArrayVec<_, MAX_PP> =
            best.into_iter().enumerate().filter(|(_, of)| of.0 > i32::MIN).collect();
        let (pp, mut rest) = (usize::from(self.board.pp[self.side]), [0; MAX_PP]);
        for left in 1..pp {
            let affordable = offers.iter().filter(|(cost, _)| (1..=left).contains(cost));
            rest[left] = affordable
                .map(|&(cost, (gain, _))| (gain + rest[left - cost]) * SECOND_BEST / 8)
                .fold(0, i32::max);
        }
        let total = |&(cost, (gain, _)): &(usize, (i32, Answer))| {
            gain + if gain > 0 && cost > 0 { rest[pp - cost] } else { 0 }
        };
        offers.into_iter().max_by_key(total).map_or(Answer::Pass, |(_, (_, action))| action)
    }

    /// The value of one Action, ignoring its PP cost. `claims` caches the value of claiming one box of each resource.
    fn action(&self, action: Answer, claims: &[OnceCell<i32>; 3]) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        let gain = match action {
            Answer::Move(nation, to) => board
                .regime(nation)
                .map_or(0, |from| self.place(nation, to) - self.place(nation, from)),
            Answer::Claim(deposit) => {
                let kind = rules.map.deposit(deposit).1;
                let one = Resources(std::array::from_fn(|other| i32::from(other == kind)));
                *claims[kind].get_or_init(|| self.resources(side, one) - self.cube())
            }
            Answer::Train if self.turns_left > 1 => {
                let cells = board
                    .cells
                    .iter()
                    .chain([&board.trained])
                    .map(|pool| i32::from(pool[side]))
                    .sum::<i32>();
                self.pp(CELLS - cells) / 2 - self.cube()
            }
            // Pay to deploy only in the last turn. Before that, wait for the Cleanup Phase to deploy the cell free.
            Answer::Region(_) if self.turns_left == 1 && self.rounds_left > 0 => self.pp(1) / 2,
            Answer::Coup(_, nation) => self.starting_coup(nation),
            Answer::Join(nation) => self.joining(nation),
            Answer::Commit(front, faction) => {
                self.committing(front, faction, 1) + self.mr(side, -1)
            }
            Answer::Fight(front) => self.fighting(front),
            Answer::Pass => return 0,
            _ => 0,
        };
        gain - NOISE as i32
    }

    /// The cost of taking a cube from the Cube Reserve. It is 0 until fewer than 8 are left.
    fn cube(&self) -> i32 {
        self.to(self.side, 8 * (8 - i32::from(self.board.cubes[self.side])).max(0))
    }

    /// The net value of buying a PP. The PP counts double if it completes the price of moving a marker.
    pub(super) fn buying(&self) -> i32 {
        let completes = (i32::from(self.board.pp[self.side]) + 1) % self.rules.costs.r#move == 0;
        self.pp(if completes { 2 } else { 1 })
            + self.prestige(self.side, -1)
            + self.mr(self.side, -1)
    }
}
