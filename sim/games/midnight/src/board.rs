//! The board: a game's state, less the tasks in progress. Nothing is hidden: the deck is known, and has no order.

use brink_kernel::{DefaultArray, Member, Set};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use crate::pack::{
    Ability, Bonus, ConventionalBox, Country, CountrySet, Flag, Leader, MAX_BONUSES, MAX_CARDS,
    MAX_COUNTRIES, MAX_TECHS, NavalBox, Piece, Power, TechRow, TechSet, Track, Weapon,
};
use crate::{Field, Origin, Place, Rules};

/// The cap on any count that the rules do not limit.
pub(crate) const MAX_COUNT: i32 = 99;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Board {
    pub(crate) turn: u8,
    /// The number of copies of each card left in this turn's deck.
    pub(crate) deck: DefaultArray<u8, MAX_CARDS>,
    /// The number of copies of each card set aside for next turn's deck.
    pub(crate) discards: DefaultArray<u8, MAX_CARDS>,
    #[serde(skip)]
    pub(crate) cards_left: u16,
    /// The cards that an effect has removed from the game, so that they do not enter later.
    pub(crate) removed: DefaultArray<bool, MAX_CARDS>,
    pub(crate) flags: Set<Flag>,

    pub(crate) places: DefaultArray<Place, MAX_COUNTRIES>,
    /// The countries that each side holds: its homeland, and those with both its cubes and its government. The fields
    /// from here to `armies_out` are caches, worked out from `places`.
    #[serde(skip)]
    pub(crate) held: BySide<CountrySet>,
    #[serde(skip)]
    pub(crate) fully_aligned: BySide<CountrySet>,
    #[serde(skip)]
    pub(crate) spied: BySide<CountrySet>,
    #[serde(skip)]
    pub(crate) at_war: CountrySet,
    #[serde(skip)]
    pub(crate) occupied: CountrySet,
    /// The countries, other than homelands, that are worth at most `investment.small_worth`.
    #[serde(skip)]
    pub(crate) small: CountrySet,
    #[serde(skip)]
    pub(crate) spies_out: BySide<u8>,
    #[serde(skip)]
    pub(crate) armies_out: BySide<u8>,

    pub(crate) progress: BySide<u8>,
    /// The markers that decide who wins: stars for the US, and hammers and sickles for the USSR.
    pub(crate) markers: BySide<u8>,
    /// Whether each side has had its marker from the nuclear track.
    pub(crate) had_nuclear_marker: BySide<bool>,
    /// The money that each side owes. Each unit cancels one later money action.
    pub(crate) owed: BySide<u8>,

    pub(crate) techs: BySide<TechSet>,
    /// The technologies whose reward either side has already had.
    pub(crate) claimed: TechSet,
    /// For each technology: the research cubes on it or, once it is researched, the money still needed to activate it.
    pub(crate) cubes: BySide<DefaultArray<u8, MAX_TECHS>>,
    /// Toggled by each research action with the Supercomputer, which gives an extra cube every second time.
    pub(crate) computing: BySide<bool>,
    /// The US technologies researched since the box was last emptied. At `research.theft_box`, a tech theft is rolled.
    pub(crate) theft_box: u8,

    /// The conventional, naval and intelligence tracks, positive for the US.
    pub(crate) balances: [i16; 3],
    pub(crate) rerolls: BySide<u8>,
    /// The units of each weapon that a side has built.
    pub(crate) weapons: BySide<[i8; Weapon::ALL.len()]>,
    /// The units of each weapon that a side may still build. Negative if units were retired before they were unlocked.
    pub(crate) pool: BySide<[i8; Weapon::ALL.len()]>,
    /// Nuclear weapons that can be deployed.
    pub(crate) warheads: BySide<u8>,

    /// The box of the US debt track, counted from 0, which is the deepest debt.
    pub(crate) debt: u8,
    /// How many uses of each presidential bonus the US has left.
    pub(crate) bonuses: [u8; MAX_BONUSES],
    pub(crate) leader: Leader,
    /// How many of the coming turn-end rolls for a new Soviet leader are skipped.
    pub(crate) leader_rolls_off: u8,
    /// Whether a progressive has ever led.
    pub(crate) has_renounced_force: bool,
    pub(crate) reforms: u8,
    pub(crate) reform_cubes: u8,
    pub(crate) plan: Option<TechRow>,
    pub(crate) oil_production: u8,
    pub(crate) oil_price: u8,
    /// 1 while the USSR holds the Oil Industry counter.
    pub(crate) oil_equipment: u8,
    /// Whether each trade [`Item`](crate::pack::Item) is on offer to the USSR.
    pub(crate) on_offer: [bool; 3],
    pub(crate) embargo: u8,
}

impl Board {
    /// The map as printed.
    pub(crate) fn new(rules: &Rules, turn: u8) -> Board {
        let mut board = Board { turn, ..Board::default() };
        for country in rules.map.ids.all() {
            board.put(rules, country, Place::printed(rules.map.country(country)));
        }
        board
    }

    pub(crate) fn place(&self, country: Country) -> &Place {
        &self.places[country.index()]
    }

    pub(crate) fn home(&self, rules: &Rules, side: Side) -> &Place {
        self.place(rules.map.homeland[side])
    }

    /// Replaces a country's state and updates the caches, with no scoring. Removes its armies if it has no civil war.
    pub(crate) fn put(&mut self, rules: &Rules, country: Country, mut place: Place) {
        if place.civil_war == 0 {
            (place.armies, place.has_french_army) = Default::default();
        }
        let before = std::mem::replace(&mut self.places[country.index()], place);
        let is_home = |side| country == rules.map.homeland[side];
        for side in Side::BOTH {
            let is_full = place.count(Piece::Influence, side) >= rules.influence.full;
            self.held[side].set(country, place.holder() == Some(side) || is_home(side));
            self.fully_aligned[side].set(country, is_full);
            self.spied[side].set(country, place.spies[side] > 0);
            self.spies_out[side] = self.spies_out[side] + place.spies[side] - before.spies[side];
            self.armies_out[side] =
                self.armies_out[side] + place.armies[side] - before.armies[side];
        }
        self.at_war.set(country, place.civil_war > 0);
        self.occupied.set(country, place.is_occupied);
        self.small.set(country, place.is_small(rules) && !rules.map.homelands.contains(country));
    }

    /// A copy of the country with `count` pieces added, or removed if negative, within the rules and the supply.
    pub(crate) fn adjusted(
        &self,
        rules: &Rules,
        country: Country,
        piece: Piece,
        side: Side,
        count: i32,
    ) -> Place {
        let (mut place, info) = (*self.place(country), rules.map.country(country));
        let (is_home, is_at_war) = (rules.map.homelands.contains(country), place.civil_war > 0);
        let had = place.count(piece, side);
        let room = match piece {
            Piece::Influence | Piece::Occupation if is_home => 0,
            Piece::CivilWar | Piece::Destruction if is_home => 0,
            Piece::Influence | Piece::Unrest if is_at_war => 0,
            Piece::Army | Piece::FrenchArmy if !is_at_war => 0,
            Piece::Unrest if !is_home => place.unrest_until_coup(rules, country),
            Piece::Spy => (rules.spies_of(side) - self.spies_out[side]).into(),
            Piece::Army => (rules.mats.armies[side] - self.armies_out[side]).into(),
            Piece::CivilWar => rules.civil_war.markers - had,
            Piece::TechTheft if country != rules.map.homeland[Side::Us] => {
                rules.research.theft_markers - had
            }
            _ => MAX_COUNT - had,
        };
        let change = count.clamp(-had, room.max(0));
        let now = (had + change) as u8;
        match piece {
            Piece::Influence => place.shift_influence(rules, side, change),
            Piece::Investment => place.investment += (side.sign() * change) as i8,
            Piece::Spy => {
                (place.spies[side], place.ready[side]) =
                    (now, place.ready[side].saturating_add_signed(change as i8))
            }
            Piece::Army => place.armies[side] = now,
            Piece::Nuke => place.nukes[side] = now,
            Piece::Unrest => place.unrest = now,
            Piece::CivilWar => place.civil_war = now,
            Piece::Occupation => place.is_occupied = now > 0,
            Piece::Reparation => place.reparations = now,
            Piece::Destruction if change > 0 => (0..change).for_each(|_| place.destroy(info)),
            Piece::Destruction => (change..0).for_each(|_| place.rebuild(info)),
            Piece::FrenchArmy => place.has_french_army = now > 0,
            Piece::TechTheft => place.tech_theft = now,
            Piece::Arsenal => place.has_arsenal = now > 0,
        }
        place
    }

    pub(crate) fn is_in_crisis(&self, rules: &Rules, side: Side) -> bool {
        self.home(rules, side).all_unrest() >= rules.unrest.crisis
    }

    /// Adds `progress`, which may be negative. Wrapping past the top of the track wins a marker, and past 0 loses one.
    pub(crate) fn advance(&mut self, rules: &Rules, side: Side, progress: i32) {
        let total = i32::from(self.progress[side]) + progress;
        self.progress[side] = total.rem_euclid(rules.progress[side]) as u8;
        self.award(side, total.div_euclid(rules.progress[side]));
    }

    /// Gives `side` markers, or takes them if negative. For each that it cannot give up, its foe gains one instead.
    pub(crate) fn award(&mut self, side: Side, markers: i32) {
        let total = i32::from(self.markers[side]) + markers;
        self.markers[side] = total.clamp(0, 255) as u8;
        self.markers[side.foe()] =
            self.markers[side.foe()].saturating_add((-total).clamp(0, 255) as u8);
    }

    pub(crate) fn lead(&self, side: Side) -> i32 {
        i32::from(self.markers[side]) - i32::from(self.markers[side.foe()])
    }

    /// Moves the conventional, naval or intelligence track `by` boxes toward the US, stopping at either end.
    pub(crate) fn move_balance(&mut self, rules: &Rules, track: Track, by: i32) {
        let end = rules.outlook.greatest_lead(track);
        let balance = &mut self.balances[track as usize - Track::Conventional as usize];
        *balance = (i32::from(*balance) + by).clamp(-end, end) as i16;
    }

    /// The nuclear strength of `units` weapons of one type: 1 for each unit, plus 1 for having any.
    pub(crate) fn nuclear_score(units: i32) -> i32 {
        units + i32::from(units > 0)
    }

    pub(crate) fn nuclear_lead(&self, side: Side) -> i32 {
        let score = |side| {
            self.weapons[side].iter().map(|&units| Board::nuclear_score(units.into())).sum::<i32>()
        };
        score(side) - score(side.foe())
    }

    /// The value of `track`, for `side` if each side has its own. Debt and oil production boxes are counted from 1.
    pub(crate) fn read(&self, rules: &Rules, track: Track, side: Side) -> i32 {
        let lead = |at: usize| side.sign() * i32::from(self.balances[at]);
        match track {
            Track::Progress => self.progress[side].into(),
            Track::Markers => self.markers[side].into(),
            Track::Owed => self.owed[side].into(),
            Track::Warheads => self.warheads[side].into(),
            Track::Conventional => lead(0),
            Track::Naval => lead(1),
            Track::Intelligence => lead(2),
            Track::Debt => i32::from(self.debt) + 1,
            Track::OilProduction => i32::from(self.oil_production) + 1,
            Track::OilPrice => self.oil_price.into(),
            Track::OilEquipment => self.oil_equipment.into(),
            Track::Embargo => self.embargo.into(),
            Track::ReformCubes => self.reform_cubes.into(),
            Track::LeaderRollsOff => self.leader_rolls_off.into(),
            Track::Turn => self.turn.into(),
            Track::Lead => self.lead(side),
            Track::Nuclear => {
                let most = rules.outlook.greatest_lead(track);
                self.nuclear_lead(side).clamp(-most, most)
            }
            Track::Reforms => self.reforms.into(),
        }
    }

    /// The box of the naval track that `side` has reached.
    pub(crate) fn naval_box(&self, rules: &Rules, side: Side) -> NavalBox {
        let lead = self.read(rules, Track::Naval, side).max(0) as usize;
        rules.outlook.naval.iter().take(lead).next_back().copied().unwrap_or_default()
    }

    /// The box of the conventional track that `side` has reached.
    pub(crate) fn conventional_box(&self, rules: &Rules, side: Side) -> ConventionalBox {
        let lead = self.read(rules, Track::Conventional, side).max(0) as usize;
        rules.outlook.conventional.iter().take(lead).next_back().copied().unwrap_or_default()
    }

    pub(crate) fn reroll_allowance(&self, rules: &Rules) -> BySide<u8> {
        BySide::from_fn(|side| self.read(rules, Track::Intelligence, side).max(0) as u8)
    }

    pub(crate) fn has(&self, rules: &Rules, side: Side, ability: Ability) -> bool {
        // A technology that still needs money is not yet active.
        let granting = self.techs[side] & rules.chart.granting[ability as usize];
        granting.iter().any(|tech| self.cubes[side][tech.index()] == 0)
    }

    /// Where `side` may put a research cube.
    pub(crate) fn researchable(
        &self,
        rules: &Rules,
        side: Side,
        field: Field,
        origin: Origin,
    ) -> TechSet {
        let chart = &rules.chart;
        let mut open = chart.open_to[side] - self.techs[side];
        match field {
            Field::Any => {}
            Field::Row(row) => open &= chart.row(row).techs,
            Field::Tech(tech) => open &= Set::only(tech),
        }
        if origin == Origin::Stolen {
            open &= self.techs[side.foe()] | chart.row(chart.farming).techs;
        }
        open.filter(|tech| chart.tech(tech).after.is_within(self.techs[side]))
    }

    /// The president's unused bonuses.
    pub(crate) fn powers(&self, rules: &Rules) -> impl Iterator<Item = (Bonus, Power)> {
        let president = &rules.mats.president;
        let unused = president.ids.all().filter(|bonus: &Bonus| self.bonuses[bonus.index()] > 0);
        unused.map(|bonus| (bonus, president.bonus(bonus).power))
    }

    pub(crate) fn can_occupy(&self, rules: &Rules, country: Country) -> bool {
        (self.held[Side::Ussr] & (rules.scenario.abroad - self.occupied)).contains(country)
            && self.uses_force(Side::Ussr)
    }

    /// Whether `side` may place an occupation. The USSR never does once a progressive has led.
    pub(crate) fn uses_force(&self, side: Side) -> bool {
        side == Side::Us || !self.has_renounced_force
    }

    /// The countries from which deployed nuclear weapons of `side` can reach its foe's homeland.
    pub(crate) fn first_strikes(&self, rules: &Rules, side: Side) -> CountrySet {
        let in_range = rules.map.country(rules.map.homeland[side.foe()]).in_range;
        in_range.filter(|near| self.place(near).nukes[side] > 0)
    }
}

impl Rules {
    /// The countries in play that are linked to this one.
    pub(crate) fn links(&self, country: Country) -> CountrySet {
        self.map.country(country).links & self.scenario.area
    }
}
