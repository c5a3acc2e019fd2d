//! The components written out, as part of [`Rules::encoding`].
//!
//! Each list is in the order of play, and a component is referred to by its place there. A field that is
//! passed over with `_` is only shown, or follows from those that are written.

use brink_kernel::{Member, Set};
use brink_superpowers::{BySide, Side};
use serde_json::{Value, json};

use super::cards::CardInfo;
use super::chart::{RowInfo, TechInfo};
use super::effects::{Regime, Site, Table};
use super::mats::{BonusInfo, DebtBox, LeaderInfo, OilBox, President, Reform};
use super::outlook::ConventionalBox;
use super::{
    Ability, Card, Chart, Condition, CountryInfo, Deck, Effect, Entry, Grade, Map, Mats,
    NuclearBox, Outlook, Power, Scenario, Script, Scripts, Whom,
};
use crate::board::Board;
use crate::choice::Field;
use crate::place::Place;
use crate::rules::Rules;

fn set<T: Member>(members: Set<T>) -> Value {
    members.iter().map(T::index).collect()
}

fn list<T>(items: &[T], encode: impl Fn(&T) -> Value) -> Value {
    items.iter().map(encode).collect()
}

fn sides<T: Copy>(values: &BySide<T>) -> [T; 2] {
    Side::BOTH.map(|side| values[side])
}

impl Map {
    pub(crate) fn encoding(&self) -> Value {
        let Map { ids, countries, regions: _, homeland: _, homelands: _, france: _ } = self;
        json!({ "ids": ids.ids, "countries": list(countries, country) })
    }
}

fn country(country: &CountryInfo) -> Value {
    let CountryInfo {
        government,
        factories,
        oil,
        coup_at,
        objective,
        is_waterway,
        deters,
        links,
        borders,
        in_range,
        name: _,
    } = country;
    json!({
        "government": government.id(), "factories": factories, "oil": oil, "coup_at": coup_at,
        "objective": objective.map(Side::id), "waterway": is_waterway, "deters": deters,
        "links": set(*links), "land": set(*borders), "in_range": set(*in_range),
    })
}

impl Chart {
    pub(crate) fn encoding(&self, scripts: &Scripts) -> Value {
        let Chart {
            ids,
            row_ids,
            techs,
            rows,
            open_to,
            lapsing,
            granting: _,
            land_air: _,
            farming: _,
        } = self;
        let tech = |tech: &TechInfo| {
            let TechInfo {
                row,
                cost,
                after,
                setback,
                money,
                is_first_only,
                ability,
                effects,
                lapse,
                name: _,
                opens: _,
            } = tech;
            json!({
                "row": row.index(), "cost": cost, "after": set(*after), "setback": setback,
                "money": money, "first_only": is_first_only, "grants": ability.map(Ability::id),
                "effects": scripts.encoding(*effects), "lapse": scripts.encoding(*lapse),
            })
        };
        json!({
            "ids": ids.ids,
            "techs": list(techs, tech),
            "rows": row_ids.ids,
            "slow": list(rows, |RowInfo { is_slow, name: _, techs: _ }| json!(is_slow)),
            "open_to": sides(open_to).map(set),
            "lapsing": set(*lapsing),
        })
    }
}

impl Deck {
    pub(crate) fn encoding(&self, scripts: &Scripts) -> Value {
        let Deck { ids, cards, budgets, money: _, debt_money: _, oil_sale: _, civil_war: _ } = self;
        let card = |card: &CardInfo| {
            let CardInfo {
                colour,
                entry,
                copies,
                cycles,
                coup_cap,
                effects,
                name: _,
                brings_leader: _,
                key: _,
            } = card;
            let enters = match entry {
                Entry::Turn(turn) => json!(turn),
                Entry::StalinDead => json!("stalin-dead"),
                Entry::Reforms => json!("reforms"),
                Entry::Added => json!("added"),
            };
            json!({
                "colour": colour.map(Side::id), "enters": enters, "copies": copies, "cycles": cycles,
                "coup_cap": coup_cap, "effects": scripts.encoding(*effects),
            })
        };
        let money = list(budgets, |budget| json!(sides(budget)));
        json!({ "ids": ids.ids, "cards": list(cards, card), "money": money })
    }
}

impl Outlook {
    pub(crate) fn encoding(&self) -> Value {
        let Outlook { conventional, nuclear, level_mad, naval, intelligence } = self;
        let conventional = list(
            conventional,
            |ConventionalBox { aggression, modifier }| json!({ "aggression": aggression.map(Grade::id), "modifier": modifier }),
        );
        let nuclear = list(
            nuclear,
            |NuclearBox { mad, unrest, has_marker }| json!({ "mad": mad, "unrest": unrest, "marker": has_marker }),
        );
        json!({
            "conventional": conventional, "nuclear": nuclear, "level_mad": level_mad, "naval": naval,
            "intelligence": intelligence,
        })
    }
}

impl Mats {
    pub(crate) fn encoding(&self, scripts: &Scripts) -> Value {
        let Mats {
            armies,
            debt,
            president,
            leader_ids,
            leaders,
            reforms,
            oil,
            plan,
            theft,
            stalin: _,
        } = self;
        let debt = list(
            debt,
            |DebtBox { wasted_on, unrest_on, marker }| json!({ "wasted_on": wasted_on, "unrest_on": unrest_on, "marker": marker.map(Side::id) }),
        );
        let leaders = list(
            leaders,
            |LeaderInfo { from, reform, next_roll, is_progressive, name: _ }| json!({ "from": from, "reform": reform, "next_roll": next_roll, "progressive": is_progressive }),
        );
        let reforms = list(reforms, |Reform { cubes, effects, allows_progressive, leadership }| {
            json!({
                "cubes": cubes, "effects": scripts.encoding(*effects),
                "allows_progressive": allows_progressive, "leadership": leadership,
            })
        });
        json!({
            "armies": sides(armies),
            "debt": debt,
            "president": president.encoding(scripts),
            "leader_ids": leader_ids.ids,
            "leaders": leaders,
            "reforms": reforms,
            "oil": list(oil, |OilBox { sales, sale_on }| json!({ "sales": sales, "sale_on": sale_on })),
            "plan": list(plan, |row| json!(row.index())),
            "theft": list(theft, |countries| set(*countries)),
        })
    }
}

impl President {
    fn encoding(&self, scripts: &Scripts) -> Value {
        let President { ids, bonuses, modifiers: all, assassination: (up_to, death) } = self;
        let bonuses = list(bonuses, |BonusInfo { from, is_at_once, power, name: _ }| {
            let power = match *power {
                Power::Effects(script) => json!(["effects", scripts.encoding(script)]),
                Power::Reroll => json!(["reroll"]),
                Power::Aggression(grade) => json!(["aggression", grade.id()]),
            };
            json!({ "from": from, "at_once": is_at_once, "power": power })
        });
        json!({
            "ids": ids.ids, "bonuses": bonuses, "modifiers": modifiers(all),
            "assassination": { "up_to": up_to, "effects": scripts.encoding(*death) },
        })
    }
}

impl Scenario {
    pub(crate) fn encoding(&self, rules: &Rules) -> Value {
        let Scenario {
            last_turn,
            area,
            without,
            less_money,
            trade_markers,
            start,
            name: _,
            abroad: _,
        } = self;
        let without = rules.deck.ids.all::<Card>().filter(|card| without.contains(card));
        json!({
            "last_turn": last_turn,
            "area": set(*area),
            "without": Value::from_iter(without.map(Member::index)),
            "less_money": sides(less_money),
            "trade_markers": list(trade_markers, |markers| counts(markers)),
            "start": board(start, rules),
        })
    }
}

/// Those that are not 0, each with its place, so that the room kept for more is no part of it.
fn counts(counts: &[u8]) -> Value {
    counts.iter().enumerate().filter(|of| *of.1 > 0).map(|of| json!(of)).collect()
}

fn board(board: &Board, rules: &Rules) -> Value {
    let Board {
        turn,
        deck,
        discards,
        flags,
        places,
        progress,
        markers,
        had_nuclear_marker,
        owed,
        techs,
        claimed,
        cubes,
        computing,
        theft_box,
        balances,
        rerolls,
        weapons,
        pool,
        warheads,
        debt,
        bonuses,
        leader,
        leader_rolls_off,
        has_renounced_force,
        reforms,
        reform_cubes,
        plan,
        oil_production,
        oil_price,
        oil_equipment,
        on_offer,
        embargo,
        cards_left: _,
        held: _,
        fully_aligned: _,
        spied: _,
        at_war: _,
        occupied: _,
        small: _,
        spies_out: _,
        armies_out: _,
    } = board;
    let each_side = Side::BOTH.map(|side| {
        json!({
            "progress": progress[side], "markers": markers[side], "money_owed": owed[side],
            "had_nuclear_marker": had_nuclear_marker[side], "techs": set(techs[side]),
            "cubes": counts(&*cubes[side]), "computing": computing[side], "rerolls": rerolls[side],
            "weapons": weapons[side], "pool": pool[side], "warheads": warheads[side],
        })
    });
    let ussr = json!({
        "leader": leader.index(), "leader_rolls_off": leader_rolls_off,
        "renounced_force": has_renounced_force, "reforms": reforms, "reform_cubes": reform_cubes,
        "plan": plan.map(Member::index), "oil_production": oil_production, "oil_price": oil_price,
        "oil_equipment": oil_equipment, "trade_items": on_offer, "embargo": embargo,
    });
    json!({
        "turn": turn, "deck": counts(&**deck), "discards": counts(&**discards), "flags": set(*flags),
        "claimed": set(*claimed), "outlook": balances, "sides": each_side, "ussr": ussr,
        "us": { "debt": debt, "president": counts(bonuses), "theft_box": theft_box },
        "countries": list(&places[..rules.map.countries.len()], place),
    })
}

fn place(place: &Place) -> Value {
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
        worth: _,
    } = place;
    json!({
        "influence": influence, "investment": investment, "government": government.id(),
        "unrest": unrest, "occupied": is_occupied, "civil_war": civil_war, "armies": sides(armies),
        "french_army": has_french_army, "spies": sides(spies), "ready": sides(ready),
        "nuclear_weapons": sides(nukes), "arsenal": has_arsenal, "tech_theft": tech_theft,
        "reparations": reparations, "covered": covered, "traded": traded,
    })
}

impl Scripts {
    fn encoding(&self, script: Script) -> Value {
        list(self.of(script), |effect| self.encode_effect(effect))
    }

    fn encode_effect(&self, effect: &Effect) -> Value {
        let script = |script| self.encoding(script);
        match *effect {
            Effect::Adjust(at, piece, of, count) => {
                json!(["add", site(at), piece.id(), whom(of), count])
            }
            Effect::Govern(at, Regime(of)) => json!(["government", site(at), of.map(whom)]),
            // The source follows from where the effect is written.
            Effect::Shift(track, of, by, _) => json!(["track", track.id(), whom(of), by]),
            Effect::Research(Field::Any, cubes) => json!(["research", cubes]),
            Effect::Research(Field::Row(row), cubes) => {
                json!(["research", cubes, "row", row.index()])
            }
            Effect::Research(Field::Tech(tech), cubes) => {
                json!(["research", cubes, "tech", tech.index()])
            }
            Effect::Unlock(weapon, count) => json!(["unlock", weapon.id(), count]),
            Effect::Retire(weapon, count) => json!(["retire", weapon.id(), count]),
            Effect::AddCard { card, count, is_now } => {
                json!(["add_card", card.index(), count, is_now])
            }
            Effect::Money { may_trade } => json!(["money", may_trade]),
            Effect::Mission(at, mission) => json!(["mission", site(at), mission.id()]),
            Effect::SpyAgain => json!(["spy_again"]),
            Effect::Aggression { grade, is_free } => json!(["aggression", grade.id(), is_free]),
            Effect::NewLeader(bonus) => json!(["new_leader", bonus]),
            Effect::Flag(flag, is_set) => json!(["set", flag.index(), is_set]),
            Effect::Cycle(cycles) => json!(["fate", cycles]),
            Effect::Pick { count, may_stop, may_repeat, within, ref among, then } => {
                let barred = set(among.scope() - within);
                json!(["pick", count, may_stop, may_repeat, barred, condition(among), script(then)])
            }
            Effect::Roll(Table { modifiers: ref all, ref bands }) => {
                json!([
                    "roll",
                    modifiers(all),
                    list(bands, |&(up_to, then)| json!([up_to, script(then)]))
                ])
            }
            Effect::Choose(ref options) => {
                json!(["choose", list(options, |&option| script(option))])
            }
            Effect::If(ref test, then, otherwise) => {
                json!(["if", condition(test), script(then), script(otherwise)])
            }
            Effect::As(of, then) => json!(["as", whom(of), script(then)]),
            Effect::EachSide(first, then) => json!(["each_side", first.id(), script(then)]),
        }
    }
}

fn site(Site(country): Site) -> Option<usize> {
    country.map(Member::index)
}

fn whom(whom: Whom) -> &'static str {
    match whom {
        Whom::Own => "own",
        Whom::Foe => "foe",
        Whom::Named(side) => side.id(),
    }
}

fn modifiers(modifiers: &[(Condition, i32)]) -> Value {
    list(modifiers, |(test, add)| json!([condition(test), add]))
}

fn condition(test: &Condition) -> Value {
    match *test {
        Condition::Has(at, piece, of, least) => {
            json!(["has", site(at), piece.id(), whom(of), least])
        }
        Condition::Government(at, Regime(of)) => json!(["government", site(at), of.map(whom)]),
        Condition::WorthAtMost(at, most) => json!(["worth_at_most", site(at), most]),
        Condition::OilAtLeast(at, least) => json!(["oil", site(at), least]),
        Condition::Among(countries) => json!(["among", set(countries)]),
        Condition::Beside(ref part) => json!(["beside", condition(part)]),
        Condition::Tech(tech, of) => json!(["tech", tech.index(), whom(of)]),
        Condition::Track(track, of, least) => json!(["track", track.id(), whom(of), least]),
        Condition::Leader(leader) => json!(["leader", leader.index()]),
        Condition::Flag(flag) => json!(["flag", flag.index()]),
        Condition::All(ref parts) | Condition::Any(ref parts) if parts.len() == 1 => {
            condition(&parts[0])
        }
        Condition::All(ref parts) => json!(["all", list(parts, condition)]),
        Condition::Any(ref parts) => json!(["any", list(parts, condition)]),
        Condition::Not(ref part) => json!(["not", condition(part)]),
    }
}
