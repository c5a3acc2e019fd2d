//! What a Regime Marker is worth in each box, and what PPs and Prestige are, without trying them on the engine.

use brink_kernel::Member;

use super::Planner;
use super::features::{NATIONS, Nations, PRESTIGE, SCORE, TRACKS};
use crate::pack::{Area, AreaEffect, Effect, Regime};
use crate::{Answer, Board, BySide, Pole, Question, Side};

/// A VP is priced by a change of this many each way, which is about what a nation is worth.
const STEP: i32 = 3;

/// A price that has not been worked out.
pub(super) const UNKNOWN: i32 = i32::MIN;

impl Planner<'_> {
    fn rates(&self) -> &[BySide<i32>; 2] {
        self.rates.get_or_init(|| {
            let Planner { rules, board, evaluator, .. } = *self;
            let standings = Nations::of(rules, board).standings(rules, board, BySide::default());
            let score = |side: Side, more: i32| {
                let vp =
                    BySide::from_fn(|other| standings[other] + i32::from(other == side) * more);
                evaluator.worth(SCORE, &evaluator.features().score(rules, board, vp))
            };
            let vp = BySide::from_fn(|side| (score(side, STEP) - score(side, -STEP)) / (2 * STEP));
            [vp, BySide::from_fn(|side| (self.prestige(side, 1) - self.prestige(side, -1)) / 2)]
        })
    }

    /// The gain if `side` had `more` Prestige.
    pub(super) fn prestige(&self, side: Side, more: i32) -> i32 {
        let now = i32::from(self.board.prestige[side]) - self.rules.limits.green_prestige;
        self.number(PRESTIGE, side, now, more)
    }

    /// The gain if one of the numbers of `side` went from `now` up by `more`.
    pub(super) fn number(&self, number: usize, side: Side, now: i32, more: i32) -> i32 {
        let (evaluator, tracks) = (self.evaluator, &self.evaluator.features().tracks);
        evaluator.worth(TRACKS, &[tracks.at(number, side, now + more)])
            - evaluator.worth(TRACKS, &[tracks.at(number, side, now)])
    }

    /// What it is worth for `side` to have `pp` PPs to spend.
    #[inline]
    pub(super) fn pp(&self, side: Side, pp: i32) -> i32 {
        self.evaluator
            .worth(TRACKS, &[self.evaluator.features().tracks.pp(self.rules, self.board, side, pp)])
    }

    /// What `nation` is worth with its marker in the box `at`.
    #[inline(always)]
    pub(super) fn marker(&self, nation: Area, at: Regime) -> i32 {
        let rules = self.rules;
        let known = &self.markers[nation.index() * rules.outline.boxes.len() + at.index()];
        if known.get() == UNKNOWN {
            known.set(
                self.evaluator
                    .worth(NATIONS, &self.evaluator.features().nations.of(rules, nation, at)),
            );
        }
        let worth = known.get();
        if at.pole().is_none() && !rules.extended {
            worth
        } else {
            worth + self.scoring(nation, at)
        }
    }

    /// What the VP and the Prestige are worth that `nation` gives with its marker in the box `at`.
    fn scoring(&self, nation: Area, at: Regime) -> i32 {
        let (rules, [vp, prestige]) = (self.rules, self.rates());
        let of_side = |side: Side| {
            let held = i32::from(at.pole() == Some(Pole::Of(side))) * rules.prestige_of(nation);
            rules.vp_at(side, nation, at).map_or(0, |of| of.1) * vp[side] + held * prestige[side]
        };
        Side::ALL.into_iter().map(of_side).sum()
    }

    /// The box that a marker reaches when `mover` takes it up to `steps` toward `pole`, and what the nation is then worth.
    pub(super) fn walk(
        &self,
        mover: Side,
        nation: Area,
        from: Regime,
        pole: Pole,
        steps: i32,
    ) -> (Regime, i32) {
        let (mut at, mut steps) = (from, steps);
        while steps > 0 {
            steps -= 1;
            match self.rules.outline.boxes[at.index()].steps[mover][pole.index()][..] {
                [] => break,
                [only] => at = only,
                ref onward => {
                    let ends = onward.iter().map(|&to| self.walk(mover, nation, to, pole, steps));
                    let sign = self.sign(mover);
                    return ends.max_by_key(|end| sign * end.1).expect("there are several");
                }
            }
        }
        (at, self.marker(nation, at))
    }

    /// The gain from an answer that picks a nation or a step for a card's effect.
    pub(super) fn marker_choice(
        &self,
        board: &Board,
        side: Side,
        question: Question,
        answer: Answer,
    ) -> Option<i32> {
        let (nation, to, pole, steps) = match (question, answer) {
            (Question::Step(nation, pole, left), Answer::Box(to)) => {
                (nation, to, pole, i32::from(left) - 1)
            }
            (Question::Pick(at, _), Answer::Area(area)) => match *self.rules.deck.effect(at) {
                Effect::Among { area_effect: AreaEffect::Shift(pole, boxes), .. } => {
                    (area, board.regime(area)?, pole, boxes.into())
                }
                Effect::Among { area_effect: AreaEffect::Uprising, .. } => {
                    return Some(self.uprising(area, board.regime(area)?));
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(
            self.walk(side, nation, to, pole, steps).1 - self.marker(nation, board.regime(nation)?),
        )
    }

    /// The gain from a new Uprising in `nation`, whose marker is in the box `at`.
    pub(super) fn uprising(&self, nation: Area, at: Regime) -> i32 {
        self.evaluator.worth(
            NATIONS,
            &[self.evaluator.features().nations.new_uprising(self.rules, nation, at)],
        )
    }
}
