//! Pricing ops by their best use on this board: a knapsack of placements, the best coup, or realignments.

use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{Country, CountrySet, Ops, Side, State};
use wide::i16x8;

use super::curves::points_for;
use super::judge::{Evaluator, WIN};
use crate::knapsack::{Knapsack, MAX_OPS};
use crate::points::Points;

const IMPOSSIBLE: i32 = -4 * WIN;

/// The best that one side can do with each number of ops, among given targets.
pub(super) struct OpsOptions {
    place: Knapsack,
    coup: [(i32, Option<Country>); MAX_OPS + 1],
    realign: (i32, Option<Country>),
    realign_again: i32,
}

/// How to spend some ops.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Place(Points),
    Coup(Country),
    Realign(Country),
}

impl OpsOptions {
    /// The best use of `ops` ops, and its worth.
    #[inline]
    pub(super) fn best(&self, ops: i32) -> (i32, Use) {
        let ops = (ops.max(0) as usize).min(MAX_OPS);
        let mut best = (self.place.worth[ops], Use::Place(self.place.plans[ops]));
        if let (worth, Some(target)) = self.coup[ops]
            && worth > best.0
        {
            best = (worth, Use::Coup(target));
        }
        let realign =
            self.realign.0 + self.realign.0.max(0) * self.realign_again * (ops as i32 - 1) / 100;
        if let Some(target) = self.realign.1.filter(|_| realign > best.0) {
            best = (realign, Use::Realign(target));
        }
        best
    }
}

impl Evaluator<'_> {
    /// The best use of what is left of `ops` in `state`, and its worth to the side spending them.
    /// The outlook must be up to date with the board of `state`.
    pub(super) fn best_use(&self, state: &State, ops: &Ops) -> (i32, Use) {
        let plain = self.best_within(state, ops, self.rules.map().spaces());
        self.or_with_bonus(state, ops, plain)
    }

    /// The better of `plain` and any use of `ops` that keeps within the area of a regional bonus.
    #[inline]
    pub(super) fn or_with_bonus(&self, state: &State, ops: &Ops, plain: (i32, Use)) -> (i32, Use) {
        let wide = state.bonus_area(self.rules, ops.side(), ops.card());
        let narrow = state.bonus_area(self.rules, ops.side(), None);
        let areas = [wide, if narrow == wide { CountrySet::EMPTY } else { narrow }];
        let uses = areas
            .into_iter()
            .filter(|area| !area.is_empty())
            .map(|area| self.best_within(state, ops, area));
        uses.fold(plain, |best, next| if next.0 > best.0 { next } else { best })
    }

    fn best_within(&self, state: &State, ops: &Ops, area: CountrySet) -> (i32, Use) {
        let left = ops.left_for(self.rules, state, area);
        self.menu(state, ops, area, left).best(left)
    }

    /// Prices up to `most` ops like `ops`, spent within `area`.
    pub(super) fn menu(&self, state: &State, ops: &Ops, area: CountrySet, most: i32) -> OpsOptions {
        let (side, most) = (ops.side(), (most.max(0) as usize).min(MAX_OPS));
        let [places, coups, realignments] =
            ops.all_targets(self.rules, state).map(|targets| targets & area);
        simd_dispatch(
            #[inline(always)]
            || OpsOptions {
                place: self.placements(state, side, places, most),
                coup: self.coups(state, ops, coups),
                realign: self.best_realignment(state, side, realignments, places.is_empty()),
                realign_again: self.tables.weights.ops.realign_again,
            },
        )
    }

    #[inline(always)]
    fn placements(
        &self,
        state: &State,
        side: Side,
        countries: CountrySet,
        most: usize,
    ) -> Knapsack {
        let board = state.board();
        let mut knapsack = Knapsack::new(most);
        if countries.is_empty() {
            knapsack.worth = [IMPOSSIBLE; _];
        }
        let narrowed =
            |bar: [i32; _]| i16x8::from_array(bar.map(|bar| bar.min(i16::MAX.into()) as i16));
        let mut bar = narrowed(knapsack.bar);
        let gateways = self.outlook.gateways(side) - board.presence(side);
        // Battlegrounds that the side does not control go first: their gains are high, so most others are then pruned.
        let likely = (board.battlegrounds() - board.control(side)) & countries;
        for part in [likely, countries - likely] {
            for country in part {
                let site = self.outlook.site(self.tables, board, side, country);
                let mut gains = site.curve.place(site.lead, site.stakes());
                if gateways.contains(country) {
                    let foothold =
                        self.outlook.foothold(self.tables, self.rules, board, side, country) as i16;
                    let first = if site.lead <= -site.stability { 0 } else { foothold };
                    gains += i16x8::from_array([
                        0, first, foothold, foothold, foothold, foothold, foothold, foothold,
                    ]);
                }
                if gains.simd_gt(bar).any() {
                    let points = std::array::from_fn(|ops| {
                        points_for(ops as i32, site.lead, site.stability) as u8
                    });
                    knapsack.offer(country, &gains.to_array().map(i32::from), &points);
                    bar = narrowed(knapsack.bar);
                }
            }
        }
        knapsack
    }

    /// The best coup with each number of ops.
    #[inline(always)]
    fn coups(
        &self,
        state: &State,
        ops: &Ops,
        mut targets: CountrySet,
    ) -> [(i32, Option<Country>); MAX_OPS + 1] {
        let (side, none) = (ops.side(), [(IMPOSSIBLE, None); MAX_OPS + 1]);
        let lifting = if state.in_crisis(self.rules, side) {
            self.cheapest_lift(state, side).map(|(gain, _)| gain)
        } else {
            Some(0)
        };
        let Some(lifting) = lifting else { return none };
        let straining = state.coups_lowering_defcon(self.rules, side) & targets;
        if state.defcon() == 2 && state.defcon_floor(self.rules) < 2 {
            if side != state.phasing() && !straining.is_empty() {
                return [(WIN, straining.first()); MAX_OPS + 1];
            }
            targets -= straining;
        }
        if targets.is_empty() {
            return none;
        }
        let for_me = if side == self.me { 1 } else { -1 };
        let strain = i16x8::splat(
            (for_me
                * self.defcon_gain(state.phasing(), state.defcon(), (state.defcon() - 1).max(2)))
                as i16,
        );
        let (mut best, mut best_target) = (i16x8::splat(i16::MIN), i16x8::splat(0));
        for target in targets {
            let expected = self.coup(state, side, target)
                + if straining.contains(target) { strain } else { i16x8::splat(0) };
            best_target =
                expected.simd_gt(best).select(i16x8::splat(target.index() as i16), best_target);
            best = best.max(expected);
        }
        let (required, point) = if ops.is_free() { (0, 0) } else { self.milops_price(side) };
        let owed = (required - state.milops(side)).max(0);
        std::array::from_fn(|ops| {
            let worth = i32::from(best.as_array()[ops]) + lifting + point * owed.min(ops as i32);
            (worth, Some(Country::from_index(best_target.as_array()[ops] as usize)))
        })
    }

    /// The gain on the board to expect from a coup in `target`, with each number of ops.
    #[inline(always)]
    fn coup(&self, state: &State, side: Side, target: Country) -> i16x8 {
        let (board, outlook) = (state.board(), self.outlook);
        let site = outlook.site(self.tables, board, side, target);
        let (modifier, defenders) =
            (state.coup_modifier(self.rules, side, target), board.influence(side.foe(), target));
        let eviction = outlook.eviction(self.tables, self.rules, board, side.foe(), target);
        let mut expected = site.curve.coup(site.lead, modifier, site.stakes())
            + site.curve.coup_prize(defenders, modifier, eviction);
        if outlook.gateways(side).contains(target) {
            let foothold = outlook.foothold(self.tables, self.rules, board, side, target);
            expected += site.curve.coup_prize(defenders + 1, modifier, foothold);
        }
        expected
    }

    /// The best first realignment. Only promising ones are priced, unless there is `nothing_else` to do.
    #[inline(always)]
    fn best_realignment(
        &self,
        state: &State,
        side: Side,
        targets: CountrySet,
        nothing_else: bool,
    ) -> (i32, Option<Country>) {
        let board = state.board();
        let battlegrounds = targets & board.battlegrounds();
        let mut best = (IMPOSSIBLE, None);
        for target in if nothing_else && battlegrounds.is_empty() { targets } else { battlegrounds }
        {
            if !nothing_else
                && !self.rules.map().country(target).neighbours.meets(board.control(side))
            {
                continue;
            }
            let modifier = |side: Side| state.realignment_modifier(self.rules, side, target);
            let edge = modifier(side) - modifier(side.foe());
            if nothing_else || edge >= 0 {
                best = best.max((self.realignment(state, side, target, edge), Some(target)));
            }
        }
        best
    }

    /// The gain to expect from one realignment roll in `target`, with `edge` on the dice.
    #[inline(always)]
    fn realignment(&self, state: &State, side: Side, target: Country, edge: i32) -> i32 {
        let board = state.board();
        let at_risk = |side: Side| {
            if state.is_spared_in_realignment(self.rules, side) {
                0
            } else {
                board.influence(side, target)
            }
        };
        let (own, foe) = (at_risk(side), at_risk(side.foe()));
        let site = self.outlook.site(self.tables, board, side, target);
        let eviction = self.outlook.eviction(self.tables, self.rules, board, side.foe(), target);
        let gaps = &self.tables.realignment_gaps;
        let gain =
            |change: i32| site.shift(change) + eviction * i32::from(change == foe && foe > 0);
        gaps.changes(edge, -own, foe).map(|(change, ways)| ways * gain(change)).sum::<i32>()
            / gaps.rolls()
    }

    /// The country where lifting the crisis costs `side` least, with that gain, which is negative.
    pub(super) fn cheapest_lift(&self, state: &State, side: Side) -> Option<(i32, Country)> {
        let (cost, countries) = state.crisis_price(self.rules, side)?;
        let board = state.board();
        let gain = |country| {
            self.outlook.gain(
                self.tables,
                self.rules,
                board,
                side,
                country,
                board.influence(side, country) - cost,
            )
        };
        countries.iter().map(|country| (gain(country), country)).max()
    }
}
