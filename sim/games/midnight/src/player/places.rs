//! What a country is worth as it stands, and what a roll, an investment or unrest there would add.

use brink_kernel::Member;
use brink_superpowers::Side;

use super::{Evaluator, MONEY};
use crate::pack::{Country, Piece};
use crate::place::{Government, Place};

/// Probabilities are fixed-point numbers, in which this is 100%.
const CERTAIN: i32 = 256;

/// The share of a country's value credited to a side, indexed by the successful influence rolls it needs to hold it.
const PROSPECTS: [i32; 7] = [CERTAIN, 120, 60, 30, 14, 6, 0];

/// For each face from 1 to 6: how many of the 36 throws of two dice have it as the higher die.
const HIGHER: [i32; 6] = [1, 3, 5, 7, 9, 11];

/// The cached values that depend on one country alone. They are recomputed when that country changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Appraisal {
    /// The state of the country for which these values were computed.
    of: Option<Place>,
    worth: i32,
    /// The gain from a successful influence roll (`shift_influence`), and from uncovering a factory symbol (`rebuilding`).
    pub(super) shift_influence: i32,
    pub(super) rebuilding: i32,
    /// The gain from changing the unrest by -1, +1 and +2.
    pub(super) unrest: [i32; 3],
    /// During a civil war: the gain from one more investment, and from one more spy.
    pub(super) supplies: [i32; 2],
}

impl Appraisal {
    pub(super) fn renew(&mut self, evaluator: &Evaluator, country: Country) {
        let (Evaluator { rules, board, side, .. }, place) =
            (*evaluator, evaluator.board.place(country));
        if self.of == Some(cache_key(place)) {
            return;
        }
        let worth = evaluator.country_value(country, place);
        let gain = |after: Place| {
            if after == *place { 0 } else { evaluator.country_value(country, &after) - worth }
        };
        let with = |piece, count| gain(board.adjusted(rules, country, piece, side, count));
        *self = Appraisal { of: Some(cache_key(place)), worth, ..Appraisal::default() };
        if place.civil_war > 0 {
            let mut spied = *place;
            spied.spies[side] += 1;
            self.supplies = [with(Piece::Investment, 1), gain(spied)];
        } else {
            self.shift_influence = evaluator.best_sway(side, country, place, worth);
            self.unrest = [-1, 1, 2].map(|count| with(Piece::Unrest, count));
            self.rebuilding = with(Piece::Destruction, -1);
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn appraisal(&self, country: Country) -> &Appraisal {
        &self.appraisals[country.index()]
    }

    /// The gain if `country`, which is not a homeland, changed to the state `after`.
    pub(super) fn change(&self, country: Country, after: Place) -> i32 {
        self.country_value(country, &after) - self.appraisal(country).worth
    }

    /// The gain from a successful influence roll by `roller`, who changes the government if that is better for it.
    pub(super) fn shift_influence(&self, roller: Side, country: Country) -> i32 {
        self.best_sway(roller, country, self.board.place(country), self.appraisal(country).worth)
    }

    fn best_sway(&self, roller: Side, country: Country, place: &Place, worth: i32) -> i32 {
        let gain = |converts| {
            self.sign(roller)
                * (self
                    .country_value(country, &place.after_influence(self.rules, roller, converts))
                    - worth)
        };
        self.sign(roller)
            * if place.can_convert(self.rules, roller) {
                gain(true).max(gain(false))
            } else {
                gain(false)
            }
    }

    /// The gain from adding `count` pieces to any country, homelands included, or from removing them if negative.
    pub(super) fn adjustment(
        &self,
        country: Country,
        piece: Piece,
        owner: Side,
        count: i32,
    ) -> i32 {
        let Evaluator { rules, board, .. } = *self;
        if !rules.scenario.area.contains(country) {
            return 0;
        }
        let (before, after) =
            (board.place(country), board.adjusted(rules, country, piece, owner, count));
        let added = after.count(piece, owner) - before.count(piece, owner);
        let home = Side::BOTH.into_iter().find(|&side| rules.map.homeland[side] == country);
        match (piece, home) {
            (Piece::Unrest, Some(home)) => self.trouble(home, added),
            (Piece::Spy, _) if owner == self.side && added > 0 => added * self.posting(country),
            (Piece::Spy, _) => self.sign(owner) * added * MONEY / 2,
            (Piece::TechTheft, _) => self.sign(Side::Ussr) * added * MONEY / 2,
            (Piece::Nuke, _) => self.sign(owner) * added * self.deployment(owner, country),
            (Piece::Investment, _) if owner == self.side && count > 0 => {
                count * self.investment(country)
            }
            (Piece::Investment, _) if before.civil_war == 0 => {
                self.sign(owner) * added * (10 + 20 * i32::from(before.worth))
            }
            (_, Some(_)) => 0,
            (Piece::Army, _) if owner == Side::Us => {
                self.change(country, after) + self.trouble(owner, added.max(0))
            }
            _ => self.change(country, after),
        }
    }

    /// The value of a country in the state `place`, allowing for a civil war or for a coup that is due or close.
    fn country_value(&self, country: Country, place: &Place) -> i32 {
        let place = &cache_key(place);
        if place.civil_war > 0 {
            return self.war(country, place);
        }
        match place.calm(self.rules, country) {
            ..=0 => self.coup(country, place),
            1 => (3 * self.standing(country, place) + self.coup(country, place)) / 4,
            _ => self.standing(country, place),
        }
    }

    /// The value of a country at peace, ignoring unrest. It depends on how close each side is to holding the country.
    fn standing(&self, country: Country, place: &Place) -> i32 {
        let (rules, info) = (self.rules, self.rules.map.country(country));
        let hidden = i32::from(info.factories.iter().sum::<u8>() - place.worth);
        let prospect = |side: Side| {
            let cubes = i32::from(place.influence) * side.sign();
            let rolls = match (place.government == Government::of(side), place.is_occupied) {
                (true, _) => (1 - cubes).max(0),
                (false, false) => 1 + (1 - cubes).max(0),
                (false, true) => 1 + (rules.influence.full - cubes).max(0),
            };
            let is_strategic =
                info.objective == Some(side.foe()) || info.is_waterway && side == Side::Ussr;
            let prize = self.prices[side]
                * (4 * i32::from(place.worth) + hidden + i32::from(is_strategic))
                / 4;
            let domino = i32::from(cubes >= rules.influence.full) * info.links.len() as i32 * 4;
            prize * PROSPECTS[(rolls as usize).min(PROSPECTS.len() - 1)] / CERTAIN
                + self.sign(side) * domino
        };
        prospect(Side::Us) + prospect(Side::Ussr)
    }

    fn coup(&self, country: Country, place: &Place) -> i32 {
        let ways = if place.influence == 0 { [6; 6] } else { HIGHER };
        let of = &self.rules.coup;
        let starts = if place.influence == 0 {
            [of.us_drift + 1, of.ussr_drift, 1]
        } else {
            [of.strongman, of.success, of.triumph]
        };
        let (mut worth, mut sum) = (0, 0);
        for (face, ways) in (1..).zip(ways) {
            // Re-evaluate only at a face where the coup's result changes.
            if face == 1 || starts.contains(&face) {
                let after = place.after_coup(self.rules, country, face);
                worth = if after.civil_war > 0 {
                    self.war(country, &after)
                } else {
                    self.standing(country, &after)
                };
            }
            sum += ways * worth;
        }
        sum / 36
    }

    /// The value of the country after `winner` wins its civil war, including the progress for winning.
    pub(super) fn victory(&self, country: Country, place: &Place, winner: Side) -> i32 {
        let war = &self.rules.civil_war;
        let reward = war.progress + i32::from(place.armies[winner] > 0) * war.army_progress;
        let after = place.after_war(self.rules, country, winner, self.board.uses_force(winner));
        self.standing(country, &after) + reward * self.prices[winner]
    }

    /// The expected value of a civil war. The next round uses exact odds. Later rounds are estimated, depending on
    /// whether the government has an army.
    fn war(&self, country: Country, place: &Place) -> i32 {
        let (rules, government) = (self.rules, place.defender());
        let hit = |side| {
            (7 - rules.civil_war.hit + place.war_modifier(rules, side)).clamp(0, 6) * CERTAIN / 6
        };
        let holds =
            at_least(place.civil_war.into(), 2 + i32::from(place.garrison()), hit(government));
        let (rebel_hit, has_army) = (hit(government.foe()), place.garrison() > 0);
        let falls =
            if has_army { 0 } else { (CERTAIN - holds) * at_least(1, 2, rebel_hit) / CERTAIN };
        let open = CERTAIN - holds - falls;
        let (holds, falls) = if has_army {
            (holds + open * (CERTAIN / 8 + 2 * holds).min(CERTAIN * 3 / 4) / CERTAIN, 0)
        } else {
            (holds + open / 5, falls + open * 3 / 5)
        };
        let casualties =
            i32::from(place.armies[government] > 0) * 2 * rebel_hit * self.sign(government) * MONEY
                / 2;
        (holds * self.victory(country, place, government)
            + falls * self.victory(country, place, government.foe())
            - casualties)
            / CERTAIN
    }
}

/// `place` without the details that an [`Appraisal`] ignores, so that they do not invalidate the cache. Spies and
/// investment change often, and are kept only during a civil war.
fn cache_key(place: &Place) -> Place {
    let (spies, investment) =
        if place.civil_war > 0 { (place.spies, place.investment) } else { Default::default() };
    Place { spies, investment, ready: Default::default(), tech_theft: 0, ..*place }
}

/// The probability of at least `hits` hits from `dice` dice, each of which hits with probability `chance`.
fn at_least(hits: i32, dice: i32, chance: i32) -> i32 {
    match hits {
        ..=0 => CERTAIN,
        _ if hits > dice => 0,
        _ => {
            (chance * at_least(hits - 1, dice - 1, chance)
                + (CERTAIN - chance) * at_least(hits, dice - 1, chance))
                / CERTAIN
        }
    }
}
