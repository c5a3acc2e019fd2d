//! A scenario: its turns, its part of the map, its deck and its set-up.

use brink_input::{Node, Result, read_each};
use brink_kernel::Member;
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::{
    Bonus, Card, Country, CountrySet, Entry, Ids, Item, MAX_FACTORIES, Piece, Tech, Track, Weapon,
    by_side, small,
};
use crate::{Board, Government, Place, Rules};

const MAX_SCENARIOS: usize = 32;

/// The keys of a scenario: those of its turns and its deck, and those of its set-up.
const KEYS: [&str; 9] =
    ["name", "like", "first_turn", "last_turn", "area", "with", "without", "less_money", "victory"];
const SET_UP_KEYS: [&str; 3] = ["us", "ussr", "countries"];

/// The keys of a side's table: what it holds, its tracks, and what only the US or the USSR has.
const HOLDINGS: [&str; 7] =
    ["progress", "markers", "techs", "cubes", "weapons", "pool", "warheads"];
const TRACKS: [&str; 4] = ["conventional", "naval", "intelligence", "money_owed"];
const US_KEYS: [&str; 3] = ["debt", "president", "theft_box"];
const USSR_POLITICS: [&str; 4] = ["leader", "reforms", "reform_cubes", "plan"];
const USSR_TRADE: [&str; 4] = ["trade_items", "oil_production", "oil_price", "embargo"];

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
    /// The countries in play (`area`), and the same without the two homelands (`abroad`).
    pub(crate) area: CountrySet,
    pub(crate) abroad: CountrySet,
    pub(crate) without: Vec<Card>,
    pub(crate) less_money: BySide<u8>,
    /// The penalty that each trade marker gives to a trade roll, indexed by country and then by factory symbol.
    pub(crate) trade_markers: Vec<[u8; MAX_FACTORIES]>,
    /// The starting board, before the first turn's cards are added.
    pub(crate) start: Board,
}

impl Scenario {
    /// The table of every scenario, with what it takes from any that it is like, and the index of the one `chosen`.
    pub(crate) fn tables(table: &Node, chosen: &Node) -> Result<(Vec<Node>, usize)> {
        let (ids, tables) = Ids::of(table, "scenario", MAX_SCENARIOS)?;
        let index_of = |name: &Node| name.one_of("scenario", ids.ids.iter().map(String::as_str));
        let all = read_each(&tables, |node| {
            let model = node.optional("like", index_of)?.map(|index| &tables[index]);
            let is_plain = model.is_none_or(|model| model.get("like").is_none());
            node.ensure_at("like", is_plain, "this scenario is itself like another")?;
            let whole = model.map_or_else(|| node.clone(), |model| altered(model, node));
            whole.fields(&[&KEYS[..], &SET_UP_KEYS].concat()).cloned()
        })?;
        Ok((all, index_of(chosen)?))
    }

    pub(crate) fn read(fields: &Node, rules: &Rules) -> Result<Scenario> {
        let (map, deck) = (&rules.map, &rules.deck);
        let turns = deck.budgets.len() as i32;
        let first_turn = fields.number_or("first_turn", 1..=turns, 1)?;
        let area = fields.optional("area", |names| map.read_countries(names))?;
        let area = area.unwrap_or_else(|| map.ids.all().collect()) | map.homelands;
        let mut scenario = Scenario {
            name: fields.need("name")?.text()?.to_owned(),
            last_turn: fields.need_number("last_turn", 1..=turns)? as u8,
            area,
            abroad: area - map.homelands,
            without: deck.ids.read_all(fields.get("without"))?,
            less_money: by_side(fields.get("less_money"), |money| Ok(money.number(0..=30)? as u8))?,
            trade_markers: map.ids.all::<Country>().map(|_| Default::default()).collect(),
            start: Board::new(rules, first_turn as u8),
        };
        scenario.without.sort();
        for side in Side::BOTH {
            let soviet = [USSR_POLITICS, USSR_TRADE].concat();
            let own: &[&str] = if side == Side::Us { &US_KEYS } else { &soviet };
            let table = fields.need(side.id())?.fields(&[&HOLDINGS[..], &TRACKS, own].concat())?;
            scenario.start.set_up_side(side, table, rules)?;
        }
        scenario.start.set_up_mats(fields.need("us")?, fields.need("ussr")?, rules)?;
        for (country, node) in fields.need("countries")?.distinct(|name| map.ids.read(name))? {
            scenario.set_up_country(country, &node, rules)?;
        }
        for country in map.ids.all::<Country>().filter(|&country| !area.contains(country)) {
            scenario.start.put(rules, country, Place::default());
        }
        let armies = scenario.start.french_armies();
        fields.ensure_at("countries", armies <= 1, "there is only one French army")?;
        let has_money =
            Side::BOTH.iter().all(|&side| !scenario.without.contains(&deck.money[side]));
        fields.ensure_at("without", has_money, "money is taken out with `less_money`")?;
        scenario.gather_cards(&deck.ids.read_all(fields.get("with"))?, rules);
        Ok(scenario)
    }

    /// Adds cards that entered before the scenario starts to its first deck: those that cycle and, while Stalin rules,
    /// those that bring a new leader. Also adds the `listed` cards, unless they are still to enter on their own turn.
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

    fn set_up_country(&mut self, country: Country, node: &Node, rules: &Rules) -> Result<()> {
        let keys = [&PIECES.map(|(key, _)| key)[..], &["government", "covers"]].concat();
        let (fields, info) = (node.fields(&keys)?, rules.map.country(country));
        let (mut place, board) = (*self.start.place(country), &mut self.start);
        place.government =
            fields.optional("government", Government::read)?.unwrap_or(place.government);
        for (at, cover) in fields.items("covers").iter().enumerate() {
            let has_symbol = at < info.factories.len();
            cover.ensure(has_symbol, format!("{} has no factory symbol for this", info.name))?;
            if cover.as_integer().is_some() {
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
            let counts = match piece.is_owned() {
                true => by_side(Some(value), read_count)?,
                false => BySide::new(read_count(value)?, 0),
            };
            for side in Side::BOTH {
                let place = board.adjusted(rules, country, piece, side, counts[side]);
                board.put(rules, country, place);
            }
            let place = board.place(country);
            let is_placed = |side| counts[side] == 0 || place.count(piece, side) == counts[side];
            let is_allowed =
                Side::BOTH.into_iter().all(is_placed) && !place.has_coup(rules, country);
            let fault = format!("the rules or the counters do not allow this in {}", info.name);
            value.ensure(is_allowed, fault)?;
        }
        Ok(())
    }
}

/// Reads a number of pieces. `true` is 1, and `false` is 0.
fn read_count(node: &Node) -> Result<i32> {
    node.as_bool().map_or_else(|| node.number(0..=20), |is_there| Ok(is_there.into()))
}

/// Merges a scenario's `changes` over the `model` that its `like` key names. A country's table, or the value of one of
/// a side's keys, is replaced whole.
fn altered(model: &Node, changes: &Node) -> Node {
    let mut kept = model.clone();
    for part in SET_UP_KEYS {
        if let (Some(old), Some(new)) = (model.get(part), changes.get(part)) {
            let rest = new.keys().iter().fold(old.clone(), |rest, key| rest.without(key));
            kept = kept.with(part, rest);
        }
    }
    kept.merged(changes)
}

impl Board {
    fn set_up_side(&mut self, side: Side, fields: &Node, rules: &Rules) -> Result<()> {
        let chart = &rules.chart;
        // A house rule may have made a marker cheaper than the set-up's progress.
        self.markers[side] += small(fields, "markers", 20)?;
        self.advance(rules, side, fields.number_or("progress", 0..=40, 0)?);
        self.techs[side] = chart.ids.read_all(fields.get("techs"))?.into_iter().collect();
        self.claimed |= self.techs[side];
        for (tech, count) in fields.distinct_at("cubes", |name| chart.ids.read::<Tech>(name))? {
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
            for (weapon, count) in fields.distinct_at(key, Weapon::read)? {
                let is_placed_bunker = key == "weapons" && weapon == Weapon::Bunker;
                units[weapon as usize] =
                    count.number(0..=if is_placed_bunker { 0 } else { 20 })? as i8;
            }
        }
        (self.warheads[side], self.owed[side]) =
            (small(fields, "warheads", 20)?, small(fields, "money_owed", 20)?);
        Ok(())
    }

    fn set_up_mats(&mut self, us: &Node, ussr: &Node, rules: &Rules) -> Result<()> {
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
