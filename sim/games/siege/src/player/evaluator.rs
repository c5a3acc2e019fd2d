//! The standard player's evaluation: what things are worth to one seat, in hundredths of a VP for its own side.
//!
//! A rival's gain counts as the seat's loss, and weighs more the further that rival is ahead of the other rival.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use brink_kernel::Member;

use crate::board::Board;
use crate::pack::{Area, Kind, MAX_BOXES, MAX_POWERS, Rate, Regime, Resources};
use crate::rules::Rules;
use crate::side::{BySide, Pole, Side};
use crate::view::View;

pub(super) const VP: i32 = 100;

/// The percentage of a nation's VP credited to a side, indexed by the nation's distance from the side's Control Area.
const PROSPECTS: [i32; 5] = [100, 48, 24, 10, 3];

const PP: i32 = 70;
const PRESTIGE: i32 = 30;

/// A rival that leads the seat, and is within this many VP of winning outright, has its gains weighed more heavily.
const ALARM: i32 = 8;

pub(super) struct Evaluator<'a> {
    pub(super) view: View<'a>,
    pub(super) rules: &'a Rules,
    pub(super) board: &'a Board,
    /// The side that is choosing. With two players this may be Communism, played to help the seat's own side.
    pub(super) side: Side,
    /// What one VP for each side is worth to the seat. It is negative or 0 for a rival.
    weights: BySide<i32>,
    pub(super) standings: BySide<i32>,
    /// The Cleanup Phases still to come, and the rounds after this one.
    pub(super) turns_left: i32,
    pub(super) rounds_left: i32,
    /// For each box of the track: the value of each VP printed on a nation there, and a flat value per Minor Nation.
    boxes: [(i32, i32); MAX_BOXES],
    economies: BySide<OnceCell<Economy>>,
}

struct Economy {
    resources: Resources,
    rates: ArrayVec<Rate, MAX_POWERS>,
    /// Production less upkeep, in hundredths of an MR per turn.
    surplus: i32,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(view: View<'a>, side: Side) -> Evaluator<'a> {
        let (rules, board) = (view.rules, view.board());
        let later_turns = if board.is_total_war { 0 } else { i32::from(rules.turns - board.turn) };
        let later_rounds =
            if board.is_total_war { 0 } else { i32::from(rules.rounds - board.round) };
        let standings = BySide::from_fn(|side| board.standing(rules, side));
        let mut evaluator = Evaluator {
            view,
            rules,
            board,
            side,
            weights: weights(view, standings),
            standings,
            turns_left: later_turns + 1,
            rounds_left: later_turns * i32::from(rules.rounds) + later_rounds,
            boxes: [(0, 0); _],
            economies: BySide::default(),
        };
        rules
            .track
            .all()
            .for_each(|regime| evaluator.boxes[regime.index()] = evaluator.appraise(regime));
        evaluator
    }

    fn appraise(&self, regime: Regime) -> (i32, i32) {
        let (rules, (mut each, mut flat)) = (self.rules, (0, 0));
        for side in Side::ALL {
            let distance = usize::from(rules.track.distance(side, Pole::Of(side), regime));
            // A rival has no time to bring a nation in when few rounds are left, but the side acting may.
            let time = (self.rounds_left + if side == self.side { 3 } else { 1 }).min(6);
            let share = PROSPECTS
                .get(distance)
                .map_or(0, |&share| if distance == 0 { share } else { share * time / 6 });
            each += self.weights[side] * share / 100;
            if rules.track.friendly[side].contains(regime) {
                flat += self.weights[side]
                    * (i32::from(rules.extended) * rules.vp.influence * 10 + 1)
                    / 10;
            }
        }
        match regime.pole() {
            Some(Pole::Anarchy) => (each, self.vp(Side::Nazism, rules.vp.anarchy)),
            Some(Pole::Of(holder)) => (each, self.prestige(holder, rules.prestige.minor)),
            None => (each, flat),
        }
    }

    pub(super) fn vp(&self, side: Side, vp: i32) -> i32 {
        self.weights[side] * vp
    }

    /// Converts a gain of `amount` for `side` into its value to the seat.
    pub(super) fn to(&self, side: Side, amount: i32) -> i32 {
        self.weights[side] * amount / VP
    }

    /// The value of `pp` PPs for the choosing side. Communism's PPs have some value to the player who runs it.
    pub(super) fn pp(&self, pp: i32) -> i32 {
        pp * if self.side == self.view.seat { PP } else { PP / 4 }
    }

    pub(super) fn prestige(&self, side: Side, change: i32) -> i32 {
        let (limits, now) = (&self.rules.limits, i32::from(self.board.prestige[side]));
        let worth = |prestige: i32| {
            let sectors = i32::from(prestige >= limits.green_prestige)
                + i32::from(prestige > limits.red_prestige);
            prestige.min(limits.green_prestige + 3) + 2 * sectors
        };
        let gain = worth((now + change).clamp(0, limits.prestige)) - worth(now);
        self.to(side, gain * PRESTIGE * self.rounds_left.min(4) / 4)
    }

    /// The value of having the marker of `nation` in the box `regime`.
    pub(super) fn place(&self, nation: Area, regime: Regime) -> i32 {
        let (info, (each, flat)) = (self.rules.map.area(nation), self.boxes[regime.index()]);
        if info.kind == Kind::Minor {
            return info.vp * each + flat;
        }
        // A Power's output is about as good as a VP for each turn left.
        let power = self.rules.map.power(nation);
        let output = match (regime.pole(), power.and_then(|of| of.side)) {
            (Some(pole), Some(owner)) if pole != Pole::Of(owner) => -self.weights[owner],
            (Some(Pole::Of(holder)), None)
                if power.is_some_and(|of| of.joins.contains(&holder)) =>
            {
                self.weights[holder]
            }
            _ => 0,
        };
        info.vp * each
            + flat * i32::from(regime.pole().is_some())
            + output * (self.turns_left - 1) / 2
    }

    /// The box that a marker reaches after `boxes` steps toward `pole`, taking the best step for the seat each time.
    pub(super) fn walk(
        &self,
        mover: Side,
        nation: Area,
        from: Regime,
        pole: Pole,
        boxes: i32,
    ) -> Regime {
        let step = |at: Regime, _| {
            self.rules
                .track
                .steps(mover, pole, at)
                .max_by_key(|&to| self.place(nation, to))
                .unwrap_or(at)
        };
        (0..boxes).fold(from, step)
    }

    /// The gain from moving `nation` so many boxes toward `pole`.
    pub(super) fn shift(&self, nation: Area, pole: Pole, boxes: i32) -> i32 {
        let Some(from) = self.board.regime(nation) else { return 0 };
        self.place(nation, self.walk(self.side, nation, from, pole, boxes))
            - self.place(nation, from)
    }

    fn economy(&self, side: Side) -> &Economy {
        self.economies[side].get_or_init(|| {
            let Evaluator { rules, board, .. } = *self;
            let surplus = 100 * (board.production(rules, side) - board.upkeep(rules, side));
            Economy {
                resources: board.resources(rules, side),
                rates: board.rates(rules, side),
                surplus,
            }
        })
    }

    /// The VP that the Force Pool of `side` will earn in the rest of the game, given `now` extra MRs at once and
    /// `each_turn` extra per turn. Both arguments and the result are in hundredths.
    fn forces(&self, side: Side, now: i32, each_turn: i32) -> i32 {
        let (steps, surplus) = (&self.rules.vp.forces, self.economy(side).surplus + each_turn);
        let (pool, most) = (
            100 * i32::from(self.board.mr[side]) + now,
            100 * i32::from(self.board.mr[side] + self.board.cubes[side]),
        );
        // The pool's size is predictable only in the last turn. Before that, interpolate between the VP steps.
        let smooth = |mr: i32| {
            let (from, below) =
                steps.iter().rfind(|of| 100 * of.0 <= mr).copied().unwrap_or((0, 0));
            let rise = steps
                .iter()
                .find(|of| 100 * of.0 > mr)
                .map_or(0, |&(to, above)| (above - below) * (mr - 100 * from) / (to - from));
            VP * below + rise
        };
        let count = |turn: i32| match (pool + turn * surplus).clamp(0, most) {
            mr if self.turns_left == 1 => VP * self.rules.vp.for_forces(mr / 100),
            mr => smooth(mr),
        };
        let first = if self.rules.readings.force_vp_are_banked { 1 } else { self.turns_left };
        (first..=self.turns_left).map(count).sum()
    }

    pub(super) fn mr(&self, side: Side, change: i32) -> i32 {
        self.to(side, self.forces(side, 100 * change, 0) - self.forces(side, 0, 0) + 10 * change)
    }

    /// The gain when `side` pays `cost` MRs to produce `more` hundredths of an MR each turn.
    pub(super) fn output(&self, side: Side, more: i32, cost: i32) -> i32 {
        self.to(
            side,
            self.forces(side, -100 * cost, more) - self.forces(side, 0, 0)
                + more * (self.turns_left - 1) / 10,
        )
    }

    /// The hundredths of an MR that a Power at `rate` makes from the resources of `side` plus `extra`. Leftover
    /// resources get partial credit.
    pub(super) fn made(&self, side: Side, rate: &Rate, extra: Resources) -> i32 {
        let pool = self.economy(side).resources + extra;
        let [raw, factories, oil] = [0, 1, 2].map(|kind| 100 * pool.0[kind] / rate.needs.0[kind]);
        (7 * raw.min(factories) + raw.max(factories)) / 8 + oil
    }

    /// The gain when `side` gets the `extra` resources.
    pub(super) fn resources(&self, side: Side, extra: Resources) -> i32 {
        if extra == Resources::default() {
            return 0;
        }
        let rates = self.economy(side).rates.iter();
        let gains = rates
            .map(|rate| self.made(side, rate, extra) - self.made(side, rate, Resources::default()));
        let more = if self.rules.readings.powers_share_resources {
            gains.sum()
        } else {
            gains.max_by_key(|gain| gain.abs()).unwrap_or(0)
        };
        self.output(side, more, 0)
    }

    /// The gain when every claim in `area` is lost.
    pub(super) fn clearing(&self, area: Area) -> i32 {
        let deposits = self.rules.map.area(area).deposits;
        let loss = |side: Side| {
            -self.to(
                side,
                (self.board.claims[side] & deposits).len() as i32 * PP * (self.turns_left - 1) / 4,
            )
        };
        Side::ALL.into_iter().map(loss).sum()
    }
}

fn weights(view: View<'_>, standings: BySide<i32>) -> BySide<i32> {
    let (rules, board, me) = (view.rules, view.board(), view.seat);
    let rival = |side: Side, other: Side| {
        let line = board.early_line(rules, side).unwrap_or(rules.victory.vp);
        let alarm = if standings[side] + ALARM >= line && standings[side] > standings[me] {
            VP / 2
        } else {
            0
        };
        match side {
            // With two players a lead for Communism is usually a draw, which a player who is far behind may welcome.
            Side::Communism if rules.two_players => {
                let threat =
                    (standings[side] - standings[me].max(standings[other]) + 10).clamp(0, 15);
                -threat * (standings[me] - standings[other] + 10).clamp(0, 15) * VP / 300
            }
            _ if rules.two_players => -VP,
            _ => -(40 + 3 * (standings[side] - standings[other]).clamp(-10, 10) + alarm),
        }
    };
    let ([one, other], mut weights) = (me.rivals(), BySide([VP; 3]));
    (weights[one], weights[other]) = (rival(one, other), rival(other, one));
    weights
}
