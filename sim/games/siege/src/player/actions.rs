//! Spending PPs. Each Action is rated together with what the PPs that it leaves are worth.

use arrayvec::ArrayVec;

use super::Planner;
use crate::pack::{Area, Kind, Regime};
use crate::{Answer, Choices, Pole, Side};

/// Only this many of the best marker moves are rated, of the hundred or so that are legal.
const MOVES: usize = 4;

impl Planner<'_> {
    /// Offers the likeliest Actions, each with its gain.
    pub(super) fn actions(&self, side: Side, legal: &Choices, offer: &mut impl FnMut(Answer, i32)) {
        let (rules, board, value) = (self.rules, self.board, self.evaluator.value());
        let pp = i32::from(board.pp[side]);
        let paying = |answer: Answer| {
            self.pp(side, pp - board.action_cost(rules, answer)) - self.pp(side, pp)
        };
        // A coup that has been declared must be started, so that is done first.
        let must_strike = legal.iter().any(|answer| matches!(answer, Answer::Coup(..)));
        let (mut claimed, mut post) = (ArrayVec::<_, 6>::new(), None);
        for &answer in legal {
            let gain = match answer {
                Answer::Coup(region, nation) => {
                    self.starting(side, region, nation) + paying(answer)
                }
                _ if must_strike => return,
                Answer::Pass => self.pp(side, 0) - self.pp(side, pp),
                Answer::Join(nation) => self.joining(side, nation).unwrap_or(0) + paying(answer),
                Answer::Move(..) => continue,
                Answer::Region(region) => {
                    post = post.max(Some((self.posting(side, region), region)));
                    continue;
                }
                // Boxes of one resource differ only in whether a coup can clear them.
                Answer::Claim(deposit) => {
                    let (area, resource) = rules.map.deposit(deposit);
                    let kind = (resource, rules.map.area(area).kind == Kind::Minor);
                    if claimed.contains(&kind) {
                        continue;
                    }
                    claimed.push(kind);
                    self.after(answer) - value
                }
                _ => self.after(answer) - value,
            };
            offer(answer, gain);
        }
        post.into_iter().for_each(|(_, region)| {
            offer(Answer::Region(region), self.after(Answer::Region(region)) - value)
        });
        if !must_strike {
            self.moves(side, legal, offer);
        }
    }

    fn moves(&self, side: Side, legal: &Choices, offer: &mut impl FnMut(Answer, i32)) {
        let pp = i32::from(self.board.pp[side]);
        // Each has its gain with any second step, and that of the first step alone.
        let (mut best, mut leaving) =
            (ArrayVec::<(i32, i32, Area, Regime), { MOVES + 1 }>::new(), None::<(Area, i32, i32)>);
        for &answer in legal {
            let Answer::Move(nation, to) = answer else { continue };
            let Some(from) = self.board.regime(nation) else { continue };
            let left = pp - self.rules.move_cost(from);
            if leaving.is_none_or(|(known, ..)| known != nation) {
                leaving = Some((
                    nation,
                    self.marker(nation, from) + self.pp(side, pp),
                    self.pp(side, left),
                ));
            }
            let Some((_, before, rest)) = leaving else { continue };
            let step = self.marker(nation, to) + rest - before;
            let gain = self
                .finishing(side, nation, to, left)
                .map_or(step, |after| step.max(after - before));
            if best.get(MOVES - 1).is_some_and(|last| last.0 >= gain) {
                continue;
            }
            best.insert(best.partition_point(|other| other.0 >= gain), (gain, step, nation, to));
            best.truncate(MOVES);
        }
        for (gain, step, nation, to) in best {
            // A move that changes the VP or a Power's production is tried in full.
            let is_large =
                to.pole().is_some() || self.board.regime(nation).and_then(Regime::pole).is_some();
            let error = if is_large {
                self.after(Answer::Move(nation, to)) - self.evaluator.value() - step
            } else {
                0
            };
            offer(Answer::Move(nation, to), gain + error);
        }
    }

    /// The worth of `nation` and of the PPs left, if `side` goes on from the box `at` into its Control Area with `pp`.
    fn finishing(&self, side: Side, nation: Area, at: Regime, pp: i32) -> Option<i32> {
        let steps = i32::from(self.rules.track.distance(side, Pole::Of(side), at));
        let left = pp - self.rules.move_cost(at) - (steps - 1) * self.rules.costs.r#move;
        (steps > 0 && left >= 0)
            .then(|| self.marker(nation, Pole::Of(side).regime()) + self.pp(side, left))
    }
}
