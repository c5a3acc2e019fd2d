//! A scenario: its turns, its part of the map, its deck and its set-up.

use brink_input::{Diagnostic, Node};
use brink_kernel::Member;
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::{
    Bonus, Card, Country, CountrySet, Entry, Ids, Item, MAX_FACTORIES, Piece, Tech, Track, Weapon,
    by_side, small,
};
use crate::board::Board;
use crate::place::{Government, Place};
use crate::rules::Rules;

const MAX_SCENARIOS: usize = 32;

const KEYS: [&str; 11] = [
    "name",
    "like",
    "first_turn",
    "last_turn",
    "area",
    "with",
    "without",
    "less_money",
    "us",
    "ussr",
    "countries",
];

/// Those of each side's table, and then those of the US's or the USSR's alone.
const SIDE_KEYS: [&str; 11] = [
    "progress",
    "markers",
    "techs",
    "cubes",
    "weapons",
    "pool",
    "warheads",
    "conventional",
    "naval",
    "intelligence",
    "money_owed",
];
const US_KEYS: [&str; 3] = ["debt", "president", "theft_box"];
const USSR_KEYS: [&str; 8] = [
    "trade_items",
    "leader",
    "reforms",
    "reform_cubes",
    "plan",
    "oil_production",
    "oil_price",
    "embargo",
];

/// The pieces of a country, in the order in which they can be put there.
const PIECES: [(&str, Piece); 12] = [
    ("influence", Piece::Influence),
    ("investment", Piece::Investment),
    ("spies", Piece::Spy),
    ("nuclear_weapons", Piece::Nuke),
    ("occupied", Piece::Occupation),
    ("unrest", Piece::Unrest),
    ("reparations", Piece::Reparation),
    ("tech_theft", Piece::TechTheft),
    ("arsenal", Piece::Arsenal),
    ("civil_war", Piece::CivilWar),
    ("armies", Piece::Army),
    ("french_army", Piece::FrenchArmy),
];

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Scenario {
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) last_turn: u8,
    /// The countries in play, and those of them that are no homeland.
    pub(crate) area: CountrySet,
    pub(crate) abroad: CountrySet,
    pub(crate) without: Vec<Card>,
    pub(crate) less_money: BySide<u8>,
    /// By country, and then by factory symbol: what its trade marker takes from a roll.
    pub(crate) trade_markers: Vec<[u8; MAX_FACTORIES]>,
    /// Before the first turn's cards are added.
    pub(crate) start: Board,
}

impl Scenario {
    /// Checks every scenario, and gives the one that is `chosen`.
    pub(crate) fn read(table: &Node, chosen: &Node, rules: &Rules) -> Result<Scenario, Diagnostic> {
        let (ids, tables) = Ids::of(table, "scenario", MAX_SCENARIOS)?;
        let mut all = Vec::new();
        for node in &tables {
            let model = node
                .get("like")
                .map(|name| ids.read::<Card>(name).map(|at| &tables[at.index()]))
                .transpose()?;
            if model.is_some_and(|model| model.get("like").is_some()) {
                return Err(node.need("like")?.error("this scenario is itself like another"));
            }
            let whole = model.map_or_else(|| node.clone(), |model| altered(model, node));
            all.push(Scenario::one(whole.fields(&KEYS)?, rules)?);
        }
        Ok(all.swap_remove(ids.read::<Card>(chosen)?.index()))
    }

    fn one(fields: &Node, rules: &Rules) -> Result<Scenario, Diagnostic> {
        let (map, deck) = (&rules.map, &rules.deck);
        let turns = deck.budgets.len() as i32;
        let first_turn = fields.number_or("first_turn", 1..=turns, 1)?;
        let area = fields.optional("area", |names| map.read_countries(names))?;
        let area = area.unwrap_or_else(|| map.ids.all().collect()) | map.homelands;
        let mut scenario = Scenario {
            name: fields.need("name")?.text()?.to_owned(),
            last_turn: fields.need_number("last_turn", first_turn..=turns)? as u8,
            area,
            abroad: area - map.homelands,
            without: deck.ids.read_all(fields.get("without"))?,
            less_money: by_side(fields.get("less_money"), |money| Ok(money.number(0..=30)? as u8))?,
            trade_markers: map.ids.all::<Country>().map(|_| Default::default()).collect(),
            start: Board::new(rules, first_turn as u8),
        };
        scenario.without.sort();
        for side in Side::BOTH {
            let own: &[&str] = if side == Side::Us { &US_KEYS } else { &USSR_KEYS };
            let table = fields.need(side.id())?.fields(&[&SIDE_KEYS, own].concat())?;
            scenario.start.set_up_side(side, table, rules)?;
        }
        scenario.start.set_up_mats(fields.need("us")?, fields.need("ussr")?, rules)?;
        for (country, node) in fields.need("countries")?.distinct(|name| map.ids.read(name))? {
            scenario.set_up_country(country, &node, rules)?;
        }
        for country in map.ids.all::<Country>().filter(|&country| !area.contains(country)) {
            scenario.start.put(rules, country, Place::default());
        }
        if scenario.start.at_war.filter(|at| scenario.start.place(at).has_french_army).len() > 1 {
            return Err(fields.need("countries")?.error("there is only one French army"));
        }
        if Side::BOTH.iter().any(|&side| scenario.without.contains(&deck.money[side])) {
            return Err(fields.need("without")?.error("money is taken out with `less_money`"));
        }
        scenario.gather_cards(&deck.ids.read_all(fields.get("with"))?, rules);
        Ok(scenario)
    }

    /// A late start has the cards of earlier turns that cycle, any that it lists, and the one that ends Stalin's rule.
    fn gather_cards(&mut self, listed: &[Card], rules: &Rules) {
        let start = &mut self.start;
        for (card, info) in rules.deck.cards().filter(|of| !self.without.contains(&of.0)) {
            let has_entered = match info.entry {
                Entry::Turn(turn) => turn < start.turn,
                Entry::StalinDead => start.leader != rules.mats.stalin,
                Entry::Reforms => start.reforms > 0,
                Entry::Added => false,
            };
            let is_to_come = matches!(info.entry, Entry::Turn(_)) && !has_entered;
            let lasts = info.cycles || info.brings_leader && start.leader == rules.mats.stalin;
            if has_entered && lasts || listed.contains(&card) && !is_to_come {
                start.discards[card.index()] = info.copies;
            }
        }
    }

    fn set_up_country(
        &mut self,
        country: Country,
        node: &Node,
        rules: &Rules,
    ) -> Result<(), Diagnostic> {
        let keys: Vec<_> =
            PIECES.map(|of| of.0).into_iter().chain(["government", "covers"]).collect();
        let (fields, info, board) =
            (node.fields(&keys)?, rules.map.country(country), &mut self.start);
        let mut place = *board.place(country);
        place.government =
            fields.optional("government", Government::read)?.unwrap_or(place.government);
        for (at, cover) in fields.items("covers").iter().enumerate() {
            if at == info.factories.len() {
                return Err(cover.error(format!("{} has no factory symbol for this", info.name)));
            } else if cover.as_integer().is_some() {
                self.trade_markers[country.index()][at] = cover.number(0..=9)? as u8;
                place.traded |= 1 << at;
            } else if cover.one_of("cover", ["none", "destruction"])? == 0 {
                continue;
            }
            place.cover(info, at, true);
        }
        board.put(rules, country, place);
        for (key, piece) in PIECES {
            let Some(value) = fields.get(key) else { continue };
            let count = |node: &Node| {
                node.as_bool().map_or_else(|| node.number(0..=20), |is| Ok(is.into()))
            };
            let counts = if piece.is_owned() {
                by_side(Some(value), count)?
            } else {
                BySide::new(count(value)?, 0)
            };
            for side in Side::BOTH {
                board.put(
                    rules,
                    country,
                    board.adjusted(rules, country, piece, side, counts[side]),
                );
            }
            let place = board.place(country);
            let is_short = |side| counts[side] > 0 && place.count(piece, side) != counts[side];
            if Side::BOTH.into_iter().any(is_short) || place.has_coup(rules, country) {
                return Err(value.error(format!(
                    "the rules or the counters do not allow this in {}",
                    info.name
                )));
            }
        }
        Ok(())
    }
}

/// `model` with the changes of a scenario that is like it. A country, or a key of a side, is replaced whole.
fn altered(model: &Node, changes: &Node) -> Node {
    let mut kept = model.clone();
    for part in ["us", "ussr", "countries"] {
        if let (Some(old), Some(new)) = (model.get(part), changes.get(part)) {
            kept =
                kept.with(part, new.keys().iter().fold(old.clone(), |rest, key| rest.without(key)));
        }
    }
    kept.merged(changes)
}

impl Board {
    fn set_up_side(&mut self, side: Side, fields: &Node, rules: &Rules) -> Result<(), Diagnostic> {
        let chart = &rules.chart;
        // A house rule may have made a marker cheaper than the set-up's progress.
        self.markers[side] += small(fields, "markers", 20)?;
        self.advance(rules, side, fields.number_or("progress", 0..=40, 0)?);
        self.techs[side] = chart.ids.read_all(fields.get("techs"))?.into_iter().collect();
        self.claimed |= self.techs[side];
        let cubes = fields
            .optional("cubes", |cubes| cubes.distinct(|name| chart.ids.read::<Tech>(name)))?;
        for (tech, count) in cubes.unwrap_or_default() {
            if self.techs[side].contains(tech) {
                let mistake = count.error(format!("the {side} has researched this already"));
                return Err(mistake.with_help(
                    "a scenario that is `like` another has its cubes, unless it gives its own",
                ));
            }
            self.cubes[side][tech.index()] =
                count.number(0..=i32::from(chart.tech(tech).cost) - 1)? as u8;
        }
        for (key, units) in [("weapons", &mut self.weapons[side]), ("pool", &mut self.pool[side])] {
            for (weapon, count) in
                fields.optional(key, |table| table.distinct(Weapon::read))?.unwrap_or_default()
            {
                let is_placed_bunker = key == "weapons" && weapon == Weapon::Bunker;
                units[weapon as usize] =
                    count.number(0..=if is_placed_bunker { 0 } else { 20 })? as i8;
            }
        }
        (self.warheads[side], self.owed[side]) =
            (small(fields, "warheads", 20)?, small(fields, "money_owed", 20)?);
        Ok(())
    }

    fn set_up_mats(&mut self, us: &Node, ussr: &Node, rules: &Rules) -> Result<(), Diagnostic> {
        for track in [Track::Conventional, Track::Naval, Track::Intelligence] {
            let boxes = |side: &Node| side.number_or(track.id(), 0..=9, 0);
            self.move_balance(rules, track, boxes(us)? - boxes(ussr)?);
        }
        let mats = &rules.mats;
        self.debt = us.need_number("debt", 1..=mats.debt.len() as i32)? as u8 - 1;
        for bonus in mats.president.ids.read_all::<Bonus>(us.get("president"))? {
            self.bonuses[bonus.index()] = self.bonuses[bonus.index()].saturating_add(1);
        }
        self.theft_box = small(us, "theft_box", 9)?;
        self.leader = mats.leader_ids.read(ussr.need("leader")?)?;
        self.has_renounced_force = mats.leader(self.leader).is_progressive;
        self.reforms = small(ussr, "reforms", mats.reforms.len() as i32)?;
        self.reform_cubes = small(ussr, "reform_cubes", 40)?;
        self.plan = ussr.optional("plan", |row| rules.chart.row_ids.read(row))?;
        self.oil_production =
            ussr.number_or("oil_production", 1..=mats.oil.len() as i32, 1)? as u8 - 1;
        self.oil_price = ussr.number_or("oil_price", 1..=3, 1)? as u8;
        for item in ussr.items("trade_items") {
            self.on_offer[Item::read(item)? as usize] = true;
        }
        self.embargo = small(ussr, "embargo", 20)?;
        self.rerolls = self.reroll_allowance(rules);
        Ok(())
    }
}
