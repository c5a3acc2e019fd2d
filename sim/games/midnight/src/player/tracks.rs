//! The value of things other than countries: unrest at home, the tracks, weapons and technology.

use brink_kernel::Member;
use brink_superpowers::Side;

use super::{Evaluator, MARKER, MONEY};
use crate::board::Board;
use crate::choice::{Field, Origin};
use crate::pack::{Ability, Context, NuclearBox, Tech, Track, Weapon};

/// How many later technologies the player looks ahead to when it values a research cube.
const FORESIGHT: u8 = 2;

impl Evaluator<'_> {
    /// The value of adding `unrest` to `owner`'s homeland. One money clears two for the US, but one for the USSR.
    pub(super) fn trouble(&self, owner: Side, unrest: i32) -> i32 {
        let now = self.board.home(self.rules, owner).all_unrest();
        let each = if owner == Side::Us { MONEY / 2 } else { MONEY * 2 / 3 };
        let cost = |unrest: i32| {
            unrest.max(0) * each * 2 / 3 + (unrest + 1 - self.rules.unrest.crisis).max(0) * each
        };
        self.sign(owner) * (cost(now) - cost(now + unrest))
    }

    pub(super) fn shift(&self, track: Track, owner: Side, by: i32) -> i32 {
        let by = match track {
            Track::Conventional | Track::Naval | Track::Intelligence => {
                let (end, now) = (
                    self.rules.outlook.greatest_lead(track),
                    self.board.read(self.rules, track, owner),
                );
                by.clamp(-end - now, end - now)
            }
            _ => by,
        };
        let (own, soviet, turns) =
            (self.sign(owner) * by, self.sign(Side::Ussr) * by, self.turns_left());
        match track {
            Track::Progress => by * self.prices[owner],
            Track::Markers => own * MARKER,
            Track::Owed => -own * MONEY,
            Track::Warheads => own * MONEY / 4,
            Track::Conventional | Track::Intelligence => own * MONEY * (2 + turns) / 6,
            Track::Naval => own * MONEY / 2,
            Track::Debt => self.debt(by),
            Track::OilProduction => soviet * MONEY * turns / 3,
            Track::OilPrice | Track::OilEquipment => soviet * MONEY / 2,
            Track::Embargo => -soviet * MONEY / 4,
            Track::ReformCubes => {
                let next = self.rules.mats.reforms.get(usize::from(self.board.reforms));
                next.filter(|_| turns > 0)
                    .map_or(0, |next| by * self.reform / i32::from(next.cubes) / 2)
            }
            _ => 0,
        }
    }

    /// The value of moving the debt `by` boxes. Debt recovers one box a turn, so the track's markers are valued mostly
    /// by the box in which it will end the game.
    fn debt(&self, by: i32) -> i32 {
        let (mats, now, turns) = (&self.rules.mats, i32::from(self.board.debt), self.turns_left());
        let within = |at: i32| at.clamp(0, mats.debt.len() as i32 - 1);
        let markers = |at: i32| {
            let held = |side| i32::from(mats.has_debt_marker(side, within(at) as u8));
            MARKER * (held(Side::Us) - held(Side::Ussr))
        };
        let worth = |at: i32| {
            (3 * markers(at + turns) + markers(at)) / 4 + i32::from(turns > 0) * at * MONEY / 2
        };
        let to = within(now + by);
        let sixths: i32 = (to..now)
            .filter_map(|at| mats.debt[at as usize].unrest_on)
            .map(|least| 7 - i32::from(least))
            .sum();
        self.sign(Side::Us) * (worth(to) - worth(now)) + self.trouble(Side::Us, 1) * sixths / 6
    }

    pub(super) fn next_reform(&self) -> i32 {
        let next = self.rules.mats.reforms.get(usize::from(self.board.reforms));
        next.map_or(0, |next| self.script(Context::of(Side::Ussr), next.effects))
    }

    /// The value of adding `count` of `owner`'s units to the strategic weapons box, or of removing them if negative.
    pub(super) fn weapons(&self, owner: Side, weapon: Weapon, count: i32) -> i32 {
        let (outlook, units) =
            (&self.rules.outlook, self.board.weapons[owner][weapon as usize].into());
        let before = self.board.nuclear_lead(self.side);
        let after = before
            + self.sign(owner)
                * (Board::nuclear_score(0.max(units + count)) - Board::nuclear_score(units));
        let gain = |side: Side| {
            let [had, has] = [before, after].map(|lead| outlook.nuclear_to(self.sign(side) * lead));
            let marker = |boxes: &[NuclearBox]| i32::from(boxes.iter().any(|of| of.has_marker));
            let unrest = has.iter().skip(had.len()).map(|of| i32::from(of.unrest)).sum();
            self.sign(side)
                * (MARKER * (marker(has) - marker(had))
                    + MONEY * (has.len() as i32 - had.len() as i32) / 2)
                + self.trouble(side.foe(), unrest)
        };
        gain(Side::Us) + gain(Side::Ussr) + (after - before) * MONEY / 4
    }

    /// The value of one research cube, placed where it is best for `owner`.
    pub(super) fn best_cube(&self, owner: Side, field: Field, origin: Origin) -> i32 {
        let open = self.board.researchable(self.rules, owner, field, origin);
        self.sign(owner) * open.iter().map(|tech| self.cube(owner, tech)).max().unwrap_or(0)
    }

    /// The value to `owner` of a cube on `tech`: the value per cube of the best chain of technologies from there.
    pub(super) fn cube(&self, owner: Side, tech: Tech) -> i32 {
        let meets_plan = owner == Side::Ussr
            && self.board.plan == Some(self.rules.chart.tech(tech).row)
            && !self.rules.chart.lapsing.contains(tech)
            && self.cubes_left(owner, tech) <= 2;
        let plan =
            i32::from(meets_plan) * self.rules.research.plan_progress * self.prices[owner].abs();
        self.chain(owner, tech, (plan, 0), FORESIGHT)
    }

    fn cubes_left(&self, owner: Side, tech: Tech) -> i32 {
        let info = self.rules.chart.tech(tech);
        i32::from(info.cost + info.money) - i32::from(self.board.cubes[owner][tech.index()])
    }

    fn chain(&self, owner: Side, tech: Tech, (worth, cubes): (i32, i32), depth: u8) -> i32 {
        let (chart, cubes) = (&self.rules.chart, cubes + self.cubes_left(owner, tech));
        if cubes > 3 + 3 * self.turns_left() {
            return 0;
        }
        let worth = worth + self.sign(owner) * self.reward(owner, tech);
        let next = chart.tech(tech).opens & (chart.open_to[owner] - self.board.techs[owner]);
        let further = next
            .iter()
            .filter(|_| depth > 0)
            .map(|next| self.chain(owner, next, (worth, cubes), depth - 1) * 7 / 8);
        further.fold(worth / cubes, i32::max)
    }

    pub(super) fn reward(&self, owner: Side, tech: Tech) -> i32 {
        let (info, turns) = (self.rules.chart.tech(tech), self.turns_left());
        let ability = match info.ability {
            Some(Ability::Mad) => MONEY,
            Some(Ability::SecondStrike) => {
                self.board.first_strikes(self.rules, owner.foe()).len() as i32 * turns * MONEY / 2
            }
            Some(Ability::Mainframe) => turns * MONEY * 2 / 3,
            Some(Ability::Supercomputer | Ability::Transistor) => turns * MONEY / 3,
            None => 0,
        };
        let is_taken = info.is_first_only && self.board.claimed.contains(tech);
        let effects = if is_taken { 0 } else { self.script(Context::of(owner), info.effects) };
        self.sign(owner) * ability
            + if self.rules.chart.lapsing.contains(tech) { effects / (2 + turns) } else { effects }
    }
}
