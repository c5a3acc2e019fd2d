//! What each way of spending money is worth.

use brink_kernel::Member;
use brink_superpowers::Side;

use super::{Evaluator, MONEY};
use crate::choice::{Action, CountryAction, Field, Origin};
use crate::pack::{
    Ability, Bonus, Context, Country, CountrySet, Item, Mission, Piece, Power, Weapon,
};

/// An investment's value, as a percentage of a successful influence roll's. Indexed by the roll's current modifier.
const STAKES: [i32; 3] = [24, 30, 20];

/// For each kind of piece, the values of its three best placements, best first.
pub(super) struct Offers {
    rolls: [i32; 3],
    investments: [i32; 3],
    small_investments: [i32; 3],
    spies: [i32; 3],
    lifts: [i32; 3],
}

impl Evaluator<'_> {
    pub(super) fn offers(&self) -> Offers {
        let Evaluator { rules, board, side, .. } = *self;
        let (area, abroad) = (rules.scenario.area, rules.scenario.abroad);
        let rank = |[first, second, third]: [i32; 3], worth: i32| {
            [first.max(worth), second.max(first.min(worth)), third.max(second.min(worth))]
        };
        let best = |country_action, countries: CountrySet| {
            countries
                .iter()
                .map(|country| self.country_action(country_action, country))
                .fold([0; 3], rank)
        };
        let small_investments = best(CountryAction::Invest, abroad & board.small);
        let mut investments = small_investments
            .into_iter()
            .fold(best(CountryAction::Invest, area - board.small), rank);
        if board.warheads[side] > 0 {
            investments[0] =
                investments[0].max(best(CountryAction::Deploy, board.held[side] & abroad)[0]);
        }
        Offers {
            rolls: best(CountryAction::Influence, abroad - board.at_war),
            investments,
            small_investments,
            spies: best(CountryAction::Spy, area),
            lifts: best(CountryAction::Lift, board.held[side] & board.occupied),
        }
    }

    pub(super) fn action(&self, action: Action, offers: &Offers) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        match action {
            Action::Place(placement) => {
                let pieces = placement.pieces();
                let sum = |best: [i32; 3], count: u8| best[..count.into()].iter().sum::<i32>();
                let investments = if pieces.is_small_only {
                    offers.small_investments
                } else {
                    offers.investments
                };
                // In a crisis one piece must go home, where an investment is sure to help and a spy is not.
                let is_unsure = pieces.investments == 0 && board.is_in_crisis(rules, side);
                sum(offers.rolls, pieces.rolls)
                    + sum(investments, pieces.investments)
                    + sum(offers.spies, pieces.spies)
                    + sum(offers.lifts, pieces.lifts)
                    - i32::from(is_unsure) * MONEY
            }
            Action::Research => {
                let halves = match [Ability::Transistor, Ability::Supercomputer]
                    .map(|of| board.has(rules, side, of))
                {
                    [true, _] => 4,
                    [_, true] => 3,
                    _ => 2,
                };
                self.best_cube(side, Field::Any, Origin::Own) * halves / 2
            }
            Action::Fund(tech) => {
                let left = board.cubes[side][tech.index()];
                self.reward(side, tech) / i32::from(left)
            }
            Action::Build(weapon) => {
                let placed =
                    if weapon == Weapon::Bunker { 0 } else { self.weapons(side, weapon, 1) };
                board
                    .cancellable(side, weapon)
                    .map(|other| self.weapons(side.foe(), other, -1))
                    .fold(placed, i32::max)
            }
            Action::SendArmy(country) => self.adjustment(country, Piece::Army, side, 1) + MONEY / 3,
            Action::Aggression(bonus) => board
                .licence(rules, side, bonus)
                .map_or(0, |licence| self.best_attack(side, licence)),
            Action::Occupy(country) => self.adjustment(country, Piece::Occupation, side, 1),
            Action::Buy(item) => self.item(item),
        }
    }

    #[inline(always)]
    pub(super) fn country_action(&self, country_action: CountryAction, country: Country) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        match country_action {
            CountryAction::Influence => {
                let (modifier, shift_influence) = (
                    board.influence_modifier(rules, side, country),
                    self.appraisal(country).shift_influence,
                );
                let ways = (7 - (rules.influence.target - modifier).max(rules.influence.fails + 1))
                    .clamp(0, 6);
                // A spy's re-roll is worth about half a roll, since it costs a mission.
                let twelfths = 2 * ways
                    + i32::from(board.place(country).ready[side] > 0) * ways * (6 - ways) / 6;
                shift_influence * twelfths / 12
            }
            CountryAction::Deploy => self.deployment(side, country),
            CountryAction::Spy if board.spies_out[side] == rules.spies_of(side) => {
                self.posting(country) / 4
            }
            CountryAction::Spy => self.posting(country),
            CountryAction::Lift => self.adjustment(country, Piece::Occupation, side, -1),
            CountryAction::Invest | CountryAction::Calm | CountryAction::Trade => {
                self.investment(country)
            }
        }
    }

    /// The value of one more investment in `country`, in its best use: unrest, a trade roll, influence rolls or a war.
    pub(super) fn investment(&self, country: Country) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        let (place, appraisal) = (board.place(country), self.appraisal(country));
        let funds = place.count(Piece::Investment, side);
        if rules.map.homelands.contains(country) {
            let is_of_use = country == rules.map.homeland[side] && (side == Side::Us || funds == 0);
            return if is_of_use {
                self.trouble(side, -1 - funds) - self.trouble(side, -funds)
            } else {
                0
            };
        } else if place.civil_war > 0 {
            return appraisal.supplies[0];
        } else if place.count(Piece::Investment, side.foe()) > 0 {
            return appraisal.shift_influence / 5 + 10 * i32::from(place.worth);
        }
        let stake = STAKES
            .get(board.influence_modifier(rules, side, country) as usize)
            .copied()
            .unwrap_or(0);
        let trade = if appraisal.rebuilding > 0 {
            let modifier = board.trade_modifier(rules, side, country);
            let ways = |added: i32| {
                36 - (rules.investment.trade_target - 1 - modifier - added).clamp(0, 6).pow(2)
            };
            // If this action has already invested here, the trade roll is earned, so count only the better odds.
            let had = if self.state.invested[side].contains(country) { ways(0) } else { 0 };
            // Give some credit even if the roll cannot succeed yet, since more investment will make it possible.
            appraisal.rebuilding * if ways(1) == 0 { 6 } else { ways(1) - had } / 36
        } else {
            0
        };
        (appraisal.shift_influence * stake / 100).max(trade).max(appraisal.unrest[0])
    }

    /// The gain from spending an investment to remove one unrest, compared with keeping the investment.
    pub(super) fn calming(&self, country: Country) -> i32 {
        let (side, appraisal) = (self.side, self.appraisal(country));
        match country {
            _ if country == self.rules.map.homeland[side] => self.trouble(side, -1),
            _ if self.rules.map.homelands.contains(country) => -1,
            _ => appraisal.unrest[0] - appraisal.shift_influence.max(appraisal.rebuilding) / 6,
        }
    }

    /// What a successful trade roll by `roller` would add. It spends the investment there.
    pub(super) fn rebuilding(&self, roller: Side, country: Country) -> i32 {
        self.adjustment(country, Piece::Destruction, roller, -1) - self.sign(roller) * MONEY / 6
    }

    /// The value of placing one of this side's spies in `country`, judged by the missions that it could attempt there.
    pub(super) fn posting(&self, country: Country) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        let (place, turns) = (board.place(country), (1 + self.turns_left()).min(4));
        let each_turn = match country {
            _ if country == rules.map.homeland[side.foe()] => MONEY / 4,
            _ if country == rules.map.homeland[side] && side == Side::Ussr => {
                MONEY / 6 + MONEY / 8 * i32::from(place.unrest)
            }
            _ => self.appraisal(country).unrest[2].max(0) / 6,
        };
        let is_wanted = |&mission: &Mission| board.can_attempt(rules, side, mission, country);
        let errands = if place.tech_theft > 0 || place.spies[side.foe()] > 0 {
            [Mission::Steal, Mission::Secure, Mission::Counter]
                .into_iter()
                .filter(is_wanted)
                .count() as i32
        } else {
            0
        };
        (each_turn * turns + errands * MONEY / 2) * 2 / (2 + i32::from(place.spies[side]))
            + self.appraisal(country).supplies[1]
    }

    /// The value to `owner` of deploying a nuclear weapon in `country`. One in range of the foe's homeland adds unrest
    /// there each turn, and so is worth far more than one that only deters.
    pub(super) fn deployment(&self, owner: Side, country: Country) -> i32 {
        let Evaluator { rules, board, .. } = *self;
        let threatens =
            rules.map.country(rules.map.homeland[owner.foe()]).in_range.contains(country)
                && !board.has(rules, owner.foe(), Ability::SecondStrike);
        i32::from(threatens) * self.turns_left().min(4) * MONEY / 2
            + 5 * i32::from(board.place(country).worth)
    }

    /// The value, to the evaluating side, of the USSR getting this trade item.
    pub(super) fn item(&self, item: Item) -> i32 {
        let cubes =
            |field, origin| self.best_cube(Side::Ussr, field, origin) * self.rules.trade.cubes;
        match item {
            Item::Agriculture => cubes(Field::Row(self.rules.chart.farming), Origin::Own),
            Item::OilIndustry => self.sign(Side::Ussr) * MONEY * self.turns_left().min(4) / 4,
            Item::Technology => cubes(Field::Any, Origin::Bought) * 3 / 4,
        }
    }

    pub(super) fn bonus(&self, bonus: Bonus) -> i32 {
        match self.rules.mats.president.bonus(bonus).power {
            Power::Effects(script) => self.script(Context::of(Side::Us), script),
            _ => 0,
        }
    }
}
