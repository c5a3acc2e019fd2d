//! The state of one country, and how influence, coups, civil wars and invasions change it.

use brink_input::words;
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use crate::pack::{Country, CountryInfo, Piece};
use crate::{Rules, Unrest};

words! {
    Government "government" { Democratic "democratic", Communist "communist", Authoritarian "authoritarian" }
}

impl Government {
    pub(crate) fn of(side: Side) -> Government {
        Government::ALL[side as usize]
    }

    pub(crate) fn side(self) -> Option<Side> {
        Side::BOTH.get(self as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, Default, Eq, Serialize)]
#[repr(C)]
pub(crate) struct Place {
    /// Influence and investment are positive for the US, since the two sides' pieces cancel.
    pub(crate) influence: i8,
    pub(crate) investment: i8,
    pub(crate) government: Government,
    /// The number of unrest markers. `all_unrest` also counts an occupation as one.
    pub(crate) unrest: u8,
    pub(crate) is_occupied: bool,
    pub(crate) civil_war: u8,
    pub(crate) armies: BySide<u8>,
    pub(crate) has_french_army: bool,
    pub(crate) spies: BySide<u8>,
    /// How many of each side's spies here are not exhausted.
    pub(crate) ready: BySide<u8>,
    pub(crate) nukes: BySide<u8>,
    pub(crate) has_arsenal: bool,
    pub(crate) tech_theft: u8,
    pub(crate) reparations: u8,
    /// Bit masks of factory symbols: those that are covered, and those covered by a trade marker.
    pub(crate) covered: u8,
    pub(crate) traded: u8,
    /// The total worth of the uncovered factory symbols.
    pub(crate) worth: u8,
}

impl PartialEq for Place {
    #[inline(always)]
    fn eq(&self, other: &Place) -> bool {
        are_same(self.words(), other.words())
    }
}

/// Compares the [words](Place::words) of two places, without a branch.
#[inline(always)]
pub(crate) fn are_same([a, b, c]: [u64; 3], [x, y, z]: [u64; 3]) -> bool {
    (a ^ x) | (b ^ y) | (c ^ z) == 0
}

#[expect(clippy::derivable_impls, reason = "`words!` cannot mark a default")]
impl Default for Government {
    fn default() -> Government {
        Government::Authoritarian
    }
}

impl Place {
    /// All the fields. Players compare every country at every decision, and in the order of memory that takes only a few
    /// wide loads.
    #[inline(always)]
    fn words(&self) -> [u64; 3] {
        let Place {
            influence,
            investment,
            government,
            unrest,
            is_occupied,
            civil_war,
            armies,
            has_french_army,
            spies,
            ready,
            nukes,
            has_arsenal,
            tech_theft,
            reparations,
            covered,
            traded,
            worth,
        } = *self;
        let both = |of: BySide<u8>| [of[Side::Us], of[Side::Ussr]];
        let ([a, b], [c, d], [e, f], [g, h]) =
            (both(armies), both(spies), both(ready), both(nukes));
        [
            u64::from_le_bytes([
                influence as u8,
                investment as u8,
                government as u8,
                unrest,
                is_occupied.into(),
                civil_war,
                a,
                b,
            ]),
            u64::from_le_bytes([has_french_army.into(), c, d, e, f, g, h, has_arsenal.into()]),
            u64::from_le_bytes([tech_theft, reparations, covered, traded, worth, 0, 0, 0]),
        ]
    }

    /// As `words`, with no spy ready.
    #[inline(always)]
    pub(crate) fn words_less_ready_spies(&self) -> [u64; 3] {
        let [first, second, third] = self.words();
        [first, second & !u64::from_le_bytes([0, 0, 0, 0xff, 0xff, 0, 0, 0]), third]
    }

    pub(crate) fn printed(info: &CountryInfo) -> Place {
        let worth = info.factories.iter().sum();
        Place { government: info.government, worth, ..Place::default() }
    }

    pub(crate) fn count(&self, piece: Piece, side: Side) -> i32 {
        match piece {
            Piece::Influence => (i32::from(self.influence) * side.sign()).max(0),
            Piece::Investment => (i32::from(self.investment) * side.sign()).max(0),
            Piece::Spy => self.spies[side].into(),
            Piece::Army => self.armies[side].into(),
            Piece::Nuke => self.nukes[side].into(),
            Piece::Unrest => self.unrest.into(),
            Piece::CivilWar => self.civil_war.into(),
            Piece::Occupation => self.is_occupied.into(),
            Piece::Reparation => self.reparations.into(),
            Piece::Destruction => self.covered.count_ones() as i32,
            Piece::FrenchArmy => self.has_french_army.into(),
            Piece::TechTheft => self.tech_theft.into(),
            Piece::Arsenal => self.has_arsenal.into(),
        }
    }

    pub(crate) fn aligned_to(&self) -> Option<Side> {
        Side::favoured_by(self.influence.into())
    }

    /// The side that has both its cubes and its government here.
    pub(crate) fn holder(&self) -> Option<Side> {
        self.aligned_to().filter(|&side| self.government == Government::of(side))
    }

    /// Whether the USSR has either its cubes or its government here. If so, an occupation here counts as Soviet.
    pub(crate) fn is_soviet(&self) -> bool {
        self.aligned_to() == Some(Side::Ussr) || self.government == Government::Communist
    }

    /// The progress that this country gives `side`: its worth, if `side` holds it and it has no civil war.
    pub(crate) fn progress(&self, side: Side) -> i32 {
        if self.holder() == Some(side) && self.civil_war == 0 { self.worth.into() } else { 0 }
    }

    pub(crate) fn all_unrest(&self) -> i32 {
        i32::from(self.unrest) + i32::from(self.is_occupied)
    }

    /// How much more unrest would bring a coup. It has no meaning for a homeland, which never has a coup.
    pub(crate) fn unrest_until_coup(&self, rules: &Rules, country: Country) -> i32 {
        let Unrest { authoritarian, other, .. } = rules.unrest;
        let usual = if self.government.side().is_none() { authoritarian } else { other };
        rules.map.country(country).coup_at.map_or(usual, i32::from) - self.all_unrest()
    }

    pub(crate) fn has_coup(&self, rules: &Rules, country: Country) -> bool {
        let is_home = rules.map.homelands.contains(country);
        self.civil_war == 0 && !is_home && self.unrest_until_coup(rules, country) <= 0
    }

    pub(crate) fn is_small(&self, rules: &Rules) -> bool {
        i32::from(self.worth) <= rules.investment.small_worth
    }

    /// Whether a successful influence roll may change the government.
    pub(crate) fn can_convert(&self, rules: &Rules, side: Side) -> bool {
        let needed = if self.is_occupied { rules.influence.full } else { 1 };
        self.government != Government::of(side) && self.count(Piece::Influence, side) >= needed
    }

    /// The side that fights for the government in a civil war.
    pub(crate) fn defender(&self) -> Side {
        self.aligned_to().or(self.government.side()).unwrap_or(Side::Us)
    }

    /// The armies that fight for the government.
    pub(crate) fn garrison(&self) -> u8 {
        self.armies[self.defender()] + u8::from(self.has_french_army && self.defender() == Side::Us)
    }

    pub(crate) fn cover(&mut self, info: &CountryInfo, symbol: usize, is_covered: bool) {
        self.covered = self.covered & !(1 << symbol) | u8::from(is_covered) << symbol;
        self.traded &= self.covered;
        let open = info.factories.iter().enumerate().filter(|(at, _)| self.covered >> at & 1 == 0);
        self.worth = open.map(|(_, worth)| worth).sum();
    }

    /// Puts a destruction marker on the rightmost uncovered factory symbol.
    pub(crate) fn destroy(&mut self, info: &CountryInfo) {
        let symbol = (0..info.factories.len()).rfind(|at| self.covered >> at & 1 == 0);
        symbol.into_iter().for_each(|symbol| self.cover(info, symbol, true));
    }

    /// Uncovers the leftmost covered factory symbol.
    pub(crate) fn rebuild(&mut self, info: &CountryInfo) {
        if self.covered != 0 {
            self.cover(info, self.covered.trailing_zeros() as usize, false);
        }
    }

    /// Moves influence `steps` toward `side`. Each step removes a foe's cube or, if there is none, adds its own.
    pub(crate) fn shift_influence(&mut self, rules: &Rules, side: Side, steps: i32) {
        let most = rules.influence.most;
        self.influence = (i32::from(self.influence) + side.sign() * steps).clamp(-most, most) as i8;
    }

    /// Resets the unrest to one. An occupation counts as that one, and so leaves no marker.
    fn settle(&mut self) {
        self.unrest = (!self.is_occupied).into();
    }

    pub(crate) fn after_influence(mut self, rules: &Rules, side: Side, converts: bool) -> Place {
        self.investment -= (self.count(Piece::Investment, side).min(1) * side.sign()) as i8;
        if converts {
            (self.government, self.unrest) = (Government::of(side), self.unrest + 1);
        } else {
            self.shift_influence(rules, side, 1);
        }
        self
    }

    /// The country after a coup. `face` is the higher of two dice, or the only die if neither side has cubes there.
    pub(crate) fn after_coup(mut self, rules: &Rules, country: Country, face: i32) -> Place {
        let (coup, info) = (&rules.coup, rules.map.country(country));
        let government = match self.aligned_to().map(Side::foe) {
            None => {
                self.influence =
                    i8::from(face <= coup.us_drift) - i8::from(face >= coup.ussr_drift);
                info.government
            }
            Some(plotter) if face >= coup.success => {
                self.shift_influence(rules, plotter, 1 + i32::from(face >= coup.triumph));
                Government::of(plotter)
            }
            Some(plotter) if face >= coup.strongman => {
                self.shift_influence(rules, plotter, 1);
                Government::Authoritarian
            }
            Some(_) if self.is_occupied || i32::from(self.worth) >= coup.stable_worth => {
                self.government
            }
            Some(_) => {
                self.destroy(info);
                return Place { civil_war: 1, ..self };
            }
        };
        self.government = if self.is_occupied { self.government } else { government };
        self.settle();
        self
    }

    /// The country after `winner` wins its civil war. The armies are removed later, by `Board::put`.
    pub(crate) fn after_war(
        mut self,
        rules: &Rules,
        country: Country,
        winner: Side,
        may_occupy: bool,
    ) -> Place {
        let loser = Government::of(winner.foe());
        if winner == self.defender() {
            self.is_occupied |= may_occupy && self.garrison() > 0;
        } else {
            if self.government == loser {
                let printed = rules.map.country(country).government;
                self.government =
                    if printed == loser { Government::Authoritarian } else { printed };
            }
            self.is_occupied = false;
        }
        self.influence = self.influence.abs().max(1) * winner.sign() as i8;
        self.settle();
        Place { civil_war: 0, ..self }
    }

    pub(crate) fn after_invasion(
        mut self,
        rules: &Rules,
        country: Country,
        side: Side,
        occupies: bool,
    ) -> Place {
        let clears = rules.readings.aggression_clears_cubes;
        let cleared = if clears { self.count(Piece::Influence, side.foe()) } else { 0 };
        self.shift_influence(rules, side, cleared + 1);
        self.destroy(rules.map.country(country));
        Place { is_occupied: occupies, government: Government::of(side), ..self }
    }
}
