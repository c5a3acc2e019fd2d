//! What a region is worth to each side.

use crate::board::Board;
use crate::map::{CountrySet, Region};
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::state::State;
use crate::vocabulary::EffectKind;

/// A side's level in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It controls no country.
    Absent,
    /// It controls a country.
    Presence,
    /// It controls more countries and more battlegrounds than its foe, and at least one non-battleground.
    Domination,
    /// It controls more countries than its foe, and every battleground.
    Control,
}

/// The counts that settle both sides' [`Standing`] in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionCount {
    /// The countries that each side controls, battlegrounds included.
    pub countries: BySide<i32>,
    /// The battlegrounds that each side controls.
    pub battlegrounds: BySide<i32>,
    /// The battlegrounds in the region.
    pub all_battlegrounds: i32,
}

impl RegionCount {
    #[inline(always)]
    fn new(control: BySide<CountrySet>, battlegrounds: CountrySet) -> RegionCount {
        RegionCount {
            countries: BySide::from_fn(|side| control[side].len() as i32),
            battlegrounds: BySide::from_fn(|side| (control[side] & battlegrounds).len() as i32),
            all_battlegrounds: battlegrounds.len() as i32,
        }
    }

    /// The level of `side`.
    #[inline(always)]
    pub fn standing(&self, side: Side) -> Standing {
        let (countries, battlegrounds) = (self.countries[side], self.battlegrounds[side]);
        let more_countries = countries > self.countries[side.foe()];
        // Policies call this in a hot loop, so it avoids short-circuit tests, which would branch.
        if more_countries & (battlegrounds == self.all_battlegrounds) {
            Standing::Control
        } else if more_countries
            & (battlegrounds > self.battlegrounds[side.foe()])
            & (countries > battlegrounds)
        {
            Standing::Domination
        } else if countries > 0 {
            Standing::Presence
        } else {
            Standing::Absent
        }
    }
}

impl Region {
    /// The VP for `standing`, or `None` where it wins the game.
    #[inline]
    pub fn vp(&self, standing: Standing) -> Option<i32> {
        match standing {
            Standing::Absent => Some(0),
            Standing::Presence => Some(self.presence),
            Standing::Domination => Some(self.domination),
            Standing::Control => self.control,
        }
    }
}

impl Board {
    /// Who controls how much of `region`, with no lasting effect counted.
    #[inline(always)]
    pub fn count(&self, region: &Region) -> RegionCount {
        let control = BySide::from_fn(|side| self.control(side) & region.countries);
        RegionCount::new(control, self.battlegrounds() & region.countries)
    }
}

pub(crate) enum Score {
    Points(BySide<i32>),
    Victory(Side),
}

impl State {
    /// Scores `region`, by its card or else in final scoring.
    pub(crate) fn score(&self, rules: &Rules, region: &Region, by_card: bool) -> Score {
        let board = &self.board;
        let mut control = BySide::from_fn(|side| board.control(side) & region.countries);
        let mut battlegrounds = board.battlegrounds() & region.countries;
        for side in Side::BOTH {
            battlegrounds |= self.covered(rules, side, EffectKind::Battleground) & control[side];
        }
        for side in Side::BOTH.into_iter().filter(|_| by_card) {
            let at_risk = self.covered(rules, side, EffectKind::LoseBattleground)
                & control[side]
                & battlegrounds;
            // The foe picks the battleground, and one next to its superpower is worth a point more.
            if let Some(lost) =
                (at_risk & board.beside_superpower(side.foe())).first().or(at_risk.first())
            {
                control[side].remove(lost);
            }
        }

        let count = RegionCount::new(control, battlegrounds);
        let mut points = BySide::default();
        for side in Side::BOTH {
            let Some(level) = region.vp(count.standing(side)) else { return Score::Victory(side) };
            let held = if rules.switches.lost_battleground_keeps_doorstep {
                board.control(side) & region.countries
            } else {
                control[side]
            };
            let on_doorstep = (held & board.beside_superpower(side.foe())).len() as i32;
            points[side] = level + count.battlegrounds[side] + on_doorstep;
        }
        Score::Points(points)
    }
}
