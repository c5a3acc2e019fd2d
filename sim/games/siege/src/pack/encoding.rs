//! The components written out, as part of [`Rules::encoding`](crate::Rules::encoding).
//!
//! Each list is in the order of play, and a component is referred to by its place there. A field that is
//! passed over with `_` is only shown, or follows from those that are written.

use brink_kernel::{Member, Set};
use serde_json::{Value, json};

use super::cards::{CardInfo, War};
use super::effects::ModifierInfo;
use super::map::{AreaInfo, RegionInfo};
use super::powers::PowerInfo;
use super::track::BoxInfo;
use super::{
    Condition, Deck, Deed, Effect, Era, Icon, Kind, Limits, Map, Plays, Rate, Script, Track, Treaty,
};
use crate::side::{Pole, Side};

fn set<T: Member>(members: Set<T>) -> Value {
    members.iter().map(T::index).collect()
}

impl Limits {
    pub(crate) fn encoding(&self) -> Value {
        let Limits {
            prestige,
            red_prestige,
            green_prestige,
            pp,
            wars,
            uprisings,
            coups,
            total_war,
        } = self;
        json!({
            "prestige": prestige, "red_prestige": red_prestige, "green_prestige": green_prestige,
            "pp": pp, "wars": wars, "uprisings": uprisings, "coups": coups, "total_war": total_war,
        })
    }
}

impl Track {
    pub(crate) fn encoding(&self) -> Value {
        let Track { boxes, friendly, unstable, zones: _, distances: _ } = self;
        let boxes = boxes.iter().map(|BoxInfo { id, links }| {
            json!({ "id": id, "links": Value::from_iter(links.iter().map(|to| to.index())) })
        });
        json!({
            "boxes": Value::from_iter(boxes),
            "friendly": friendly.0.map(set),
            "unstable": set(*unstable),
        })
    }
}

impl Map {
    pub(crate) fn encoding(&self) -> Value {
        let Map { areas, regions, powers, of_resource, deposits: _ } = self;
        json!({
            "areas": Value::from_iter(areas.iter().map(area)),
            "regions": Value::from_iter(regions.iter().map(region)),
            "powers": Value::from_iter(powers.iter().map(power)),
            "resources": of_resource.map(set),
        })
    }
}

fn area(area: &AreaInfo) -> Value {
    let AreaInfo { id, kind, nation, vp, start, deposits, cedable, name: _ } = area;
    json!({
        "id": id, "kind": Kind::IDS[*kind as usize], "of": nation.index(), "vp": vp,
        "start": start.map(|(regime, enters)| (regime.index(), enters)),
        "resources": set(*deposits), "cedable": set(*cedable),
    })
}

fn region(region: &RegionInfo) -> Value {
    let RegionInfo { id, nations, targets, anarchy_discount, name: _ } = region;
    let coups = Vec::from_iter(targets.iter().map(|(nation, cost)| (nation.index(), cost)));
    json!({ "id": id, "nations": set(*nations), "coups": coups, "anarchy_discount": anarchy_discount })
}

fn power(power: &PowerInfo) -> Value {
    let PowerInfo { side, joins, pool, levels, starts_despotic } = power;
    json!({
        "side": side.map(Side::id),
        "joins": Side::ALL.map(|side| joins.contains(&side)),
        "pool": pool.0,
        "levels": levels.map(|Rate { needs, cost }| (needs.0, cost)),
        "despotic": starts_despotic,
    })
}

impl Deck {
    pub(crate) fn encoding(&self) -> Value {
        let Deck {
            cards,
            of,
            events,
            mandatory,
            replacements,
            effects: _,
            modifiers: _,
            armaments: _,
        } = self;
        json!({
            "cards": Value::from_iter(cards.iter().map(|card| self.encode_card(card))),
            "in_deck": of.0.map(set),
            "events": set(*events),
            "mandatory": set(*mandatory),
            "replacement": set(*replacements),
        })
    }

    fn encode_card(&self, card: &CardInfo) -> Value {
        let CardInfo {
            id,
            side,
            era,
            entry_turn,
            pp,
            difficulty,
            icons,
            plays,
            needs,
            effects,
            stand_by,
            war,
            name: _,
            key: _,
        } = card;
        let plays = match plays {
            Plays::Once => "one",
            Plays::Twice => "two",
            Plays::Multiple => "multiple",
        };
        let icons =
            [Icon::Prestige, Icon::Despotic, Icon::NonDespotic].map(|of| icons.contains(&of));
        json!({
            "id": id, "side": side.id(), "era": Era::IDS[*era as usize], "entry_turn": entry_turn,
            "pp": pp, "difficulty": difficulty, "icons": icons, "plays": plays,
            "needs": condition(needs),
            "effects": self.encode_script(*effects),
            "stand_by": self.encode_script(*stand_by),
            "war": war.as_ref().map(|war| self.encode_war(war)),
        })
    }

    fn encode_war(&self, war: &War) -> Value {
        let War { factions, uprising_in, cost, track, start, may_commit, helps_communism, wins } =
            war;
        let needs = |side| may_commit.iter().find(|of| of.0 == side).map(|of| condition(&of.1));
        json!({
            "factions": factions.map(set), "uprising_in": uprising_in.map(Member::index),
            "cost": cost, "track": track, "start": start,
            "may_commit": Side::ALL.map(needs), "helps_communism": helps_communism,
            "wins": wins.map(|script| self.encode_script(script)),
        })
    }

    fn encode_script(&self, script: Script) -> Value {
        self.effects(script).iter().map(|effect| self.encode_effect(effect)).collect()
    }

    fn encode_effect(&self, effect: &Effect) -> Value {
        let script = |script| self.encode_script(script);
        match *effect {
            Effect::Among { areas, pick, deed: Deed::Shift(toward, boxes) } => {
                json!(["shift", set(areas), pick, Pole::IDS[toward.index()], boxes])
            }
            Effect::Among { areas, pick, deed: Deed::Uprising } => {
                json!(["uprising", set(areas), pick])
            }
            Effect::Among { areas, pick, deed: Deed::ClearClaims } => {
                json!(["clear_claims", set(areas), pick])
            }
            Effect::Prestige(side, amount) => json!(["prestige", side.id(), amount]),
            Effect::Mr(side, amount) => json!(["mr", side.id(), amount]),
            Effect::Vp(side, amount) => json!(["vp", side.id(), amount]),
            Effect::Treaty(Treaty::Pact, one, other) => json!(["pact", one.index(), other.index()]),
            Effect::Treaty(Treaty::Alliance, one, other) => {
                json!(["alliance", one.index(), other.index()])
            }
            Effect::DeclareWar { by, on } => json!(["declare_war", by.index(), on.index()]),
            Effect::Support(most) => json!(["support", most]),
            Effect::Upgrade(power) => json!(["upgrade", power.index()]),
            Effect::Cede { deposits, count, to } => json!(["cede", set(deposits), count, to.id()]),
            Effect::Conquer { area, by, vp, jointly } => {
                json!(["conquer", area.index(), by.id(), vp, jointly])
            }
            Effect::Despotic(power, is_so) => json!(["despotic", power.index(), is_so]),
            Effect::Cancel(card) => json!(["cancel", card.index()]),
            Effect::Modifier(modifier) => {
                let ModifierInfo { side, attempts, pp, is_lasting, card: _ } =
                    self.modifier(modifier);
                json!(["modifier", side.id(), attempts, pp, is_lasting])
            }
            Effect::Offer { to, cost, accepted, refused } => {
                json!(["offer", to.id(), cost, script(accepted), script(refused)])
            }
            Effect::If(ref test, then, otherwise) => {
                json!(["if", condition(test), script(then), script(otherwise)])
            }
            Effect::Choose(ref options) => {
                json!(["choose", Value::from_iter(options.iter().copied().map(script))])
            }
        }
    }
}

fn condition(test: &Condition) -> Value {
    let each = |parts: &[Condition]| Value::from_iter(parts.iter().map(condition));
    match test {
        Condition::Performed(card) => json!(["performed", card.index()]),
        Condition::In(nation, boxes) => json!(["nation", nation.index(), set(*boxes)]),
        Condition::Treaty(one, other) => json!(["treaty", one.index(), other.index()]),
        Condition::Despotic(power) => json!(["despotic", power.index()]),
        Condition::AtWar(power) => json!(["at_war", power.index()]),
        Condition::Conquered(area) => json!(["conquered", area.index()]),
        Condition::FromTurn(turn) => json!(["from_turn", turn]),
        Condition::All(parts) | Condition::Any(parts) if parts.len() == 1 => condition(&parts[0]),
        Condition::All(parts) => json!(["all", each(parts)]),
        Condition::Any(parts) => json!(["any", each(parts)]),
        Condition::Not(part) => json!(["not", condition(part)]),
    }
}
