//! Pricing ops by their best use on this board: a knapsack of placements, the best coup, or realignments.

use brink_kernel::Member;
use brink_twilight::{Action, Country, CountrySet, Ops, Side, State};
use wide::i16x8;

use super::curves::{MAX_OPS, points_for};
use super::judge::{Judge, WIN};
use crate::points::Points;

const IMPOSSIBLE: i32 = -4 * WIN;

/// The best that one side can do with each number of ops, among given targets.
pub(super) struct Menu {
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

impl Menu {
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

/// The best placement of each number of ops up to `most`, among the countries offered so far.
struct Knapsack {
    most: usize,
    worth: [i32; MAX_OPS + 1],
    plans: [Points; MAX_OPS + 1],
    /// What a country must gain with each number of ops to improve any plan. Few do, and the rest cost one comparison.
    bar: i16x8,
}

impl Knapsack {
    fn new(most: usize, worth: i32) -> Knapsack {
        let bar = i16x8::from_array(std::array::from_fn(|ops| {
            if (1..=most).contains(&ops) { 0 } else { i16::MAX }
        }));
        Knapsack { most, worth: [worth; MAX_OPS + 1], plans: Default::default(), bar }
    }

    fn improve(&mut self, country: Country, gains: [i16; MAX_OPS + 1], lead: i32, stability: i32) {
        let most = self.most.min(MAX_OPS);
        for total in (1..=most).rev() {
            let with = |here: usize| (self.worth[total - here] + i32::from(gains[here]), here);
            let (worth, here) = (1..=total).map(with).fold((self.worth[total], 0), |best, next| {
                if next.0 > best.0 { next } else { best }
            });
            self.worth[total] = worth;
            self.plans[total] = self.plans[total - here]
                .with(country, points_for(here as i32, lead, stability) as u8);
        }
        let mut bar = [i16::MAX; MAX_OPS + 1];
        for (here, bar) in bar.iter_mut().enumerate().take(most + 1).skip(1) {
            let given_up = (here..=most).map(|total| self.worth[total] - self.worth[total - here]);
            *bar = given_up.fold(i32::from(i16::MAX), i32::min) as i16;
        }
        self.bar = i16x8::from_array(bar);
    }
}

impl Judge<'_> {
    /// The best use of what is left of `ops` in `state`, and its worth to the side spending them.
    /// The outlook must have been counted on the same board.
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
    pub(super) fn menu(&self, state: &State, ops: &Ops, area: CountrySet, most: i32) -> Menu {
        let (side, most) = (ops.side(), (most.max(0) as usize).min(MAX_OPS));
        let targets = |action: Action| ops.targets(self.rules, state, action) & area;
        let places = targets(Action::Place);
        Menu {
            place: self.placements(state, side, places, most),
            coup: self.coups(state, ops, targets(Action::Coup)),
            realign: self.best_realignment(
                state,
                side,
                targets(Action::Realign),
                places.is_empty(),
            ),
            realign_again: self.tables.weights.ops.realign_again,
        }
    }

    fn placements(
        &self,
        state: &State,
        side: Side,
        countries: CountrySet,
        most: usize,
    ) -> Knapsack {
        let board = state.board();
        let mut knapsack = Knapsack::new(most, if countries.is_empty() { IMPOSSIBLE } else { 0 });
        let gateways = self.outlook.gateways(side) - board.presence(side);
        // The likeliest go first, to raise the bar for the rest.
        let likely = (board.battlegrounds() - board.control(side)) & countries;
        for country in likely.iter().chain(countries - likely) {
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
            if gains.simd_gt(knapsack.bar).any() {
                knapsack.improve(country, gains.to_array(), site.lead, site.stability);
            }
        }
        knapsack
    }

    /// The best coup with each number of ops.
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
        let straining = state.strains_defcon(self.rules, side) & targets;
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
    #[inline]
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
        let (mut sum, mut rolls) = (0, 0);
        for &(gap, ways) in &self.tables.realignment_gaps {
            let change = (gap + edge).min(foe).max(-own);
            sum += ways * (site.shift(change) + eviction * i32::from(change == foe && foe > 0));
            rolls += ways;
        }
        sum / rolls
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
