//! The rules and a state as JSON, for position files and outside programs. Pieces, tracks and weapons have the
//! same names as in a pack.

use brink_kernel::Member;
use brink_superpowers::Side;
use serde_json::{Value, json};

use crate::pack::{Bonus, Card, Country, CountrySet, Ids, Item, Piece, Tech, Track, Weapon};
use crate::{Decision, Place, Question, Rules, State};

pub(crate) fn rules(rules: &Rules) -> Value {
    let Rules { map, chart, deck, scenario, .. } = rules;
    let countries = |set: CountrySet| ids(&map.ids, set & scenario.area);
    let country = |country: Country| {
        let info = map.country(country);
        json!({
            "government": info.government.id(),
            "factories": info.factories,
            "oil": info.oil,
            "links": countries(info.links),
            "borders": countries(info.borders),
        })
    };
    let tech = |tech: Tech| {
        let info = chart.tech(tech);
        json!({ "row": chart.row_ids.id(info.row), "cost": info.cost, "after": ids(&chart.ids, info.after) })
    };
    let card = |card: Card| {
        let info = deck.card(card);
        json!({ "name": info.name, "colour": info.colour.map(Side::id) })
    };
    json!({
        "seats": Side::BOTH.map(Side::id),
        "last_turn": scenario.last_turn,
        "progress_per_marker": by_side(|side| json!(rules.progress[side])),
        "countries": table(&map.ids, scenario.area.iter(), country),
        "techs": table(&chart.ids, chart.ids.all(), tech),
        "cards": table(&deck.ids, deck.ids.all(), card),
    })
}

/// What a player sees, which is everything: the state, the flags that are set, and the spies that are not exhausted.
pub(crate) fn view(rules: &Rules, seen: &State) -> Value {
    let (mut json, board) = (state(rules, seen), &seen.board);
    let ready = |at| by_side(|side| json!(board.place(at).ready[side]));
    let spied = board.spied[Side::Us] | board.spied[Side::Ussr];
    json["flags"] = ids(&rules.flags, board.flags);
    json["ready_spies"] = table(&rules.map.ids, spied.iter(), ready);
    json
}

/// The state as JSON, as a position gives it.
pub(crate) fn state(rules: &Rules, state: &State) -> Value {
    let (Rules { map, chart, deck, mats, .. }, board) = (rules, &state.board);
    let by_weapon = |units: &[i8]| {
        Value::from_iter(Weapon::ALL.iter().map(|&kind| (kind.id(), units[kind as usize])))
    };
    let mut json = json!({
        "decision": decision(rules, state),
        "card": state.card.map(|playing| deck.ids.id(playing.card)),
        "deck": nonzero::<Card>(&deck.ids, &board.deck[..]),
        "next_deck": nonzero::<Card>(&deck.ids, &board.discards[..]),
        "countries": table(&map.ids, rules.scenario.area.iter(), |at| place(board.place(at))),
        "techs": by_side(|side| ids(&chart.ids, board.techs[side])),
        "cubes": by_side(|side| nonzero::<Tech>(&chart.ids, &board.cubes[side][..])),
        "weapons": by_side(|side| by_weapon(&board.weapons[side])),
        "pool": by_side(|side| by_weapon(&board.pool[side])),
        "rerolls": by_side(|side| json!(board.rerolls[side])),
        "president": nonzero::<Bonus>(&mats.president.ids, &board.bonuses),
        "leader": mats.leader_ids.id(board.leader),
        "plan": board.plan.map(|row| chart.row_ids.id(row)),
        "trade_items": Value::from_iter(board.items().map(Item::id)),
    });
    for &track in Track::ALL {
        let read = |side| json!(board.read(rules, track, side));
        json[track.id()] = if track.is_owned() { by_side(read) } else { read(Side::Us) };
    }
    json
}

/// A country's government and worth, and each kind of piece that is there.
fn place(place: &Place) -> Value {
    let mut json = json!({ "government": place.government.id(), "worth": place.worth });
    for &piece in Piece::ALL {
        let count = |side| json!(place.count(piece, side));
        if Side::BOTH.into_iter().any(|side| place.count(piece, side) != 0) {
            json[piece.id()] = if piece.is_owned() { by_side(count) } else { count(Side::Us) };
        }
    }
    json
}

fn decision(rules: &Rules, State { decision, throw, pieces, .. }: &State) -> Value {
    let Decision::Ask(side, question) = *decision else { return Value::Null };
    let at = |country: Country| json!({ "country": rules.map.ids.id(country) });
    let mut json = match question {
        Question::Spies(left) | Question::Research(.., left) | Question::Pick(.., left) => {
            json!({ "left": left })
        }
        Question::Spend => json!({ "left": pieces.count() }),
        Question::Convert(country) | Question::Withdraw(country) => at(country),
        Question::Pressure(country) | Question::Capture(country) => at(country),
        Question::Occupy(country, _) | Question::Casualty(country, _) => at(country),
        Question::Navy(attack, ..) => at(attack.target),
        Question::Reroll => {
            json!({ "roller": throw.side.id(), "dice": throw.dice(), "modifier": throw.modifier })
        }
        Question::Attack(right) => json!({ "grade": right.grade.id() }),
        Question::Cancel(weapon) | Question::Retire(weapon) => json!({ "weapon": weapon.id() }),
        _ => json!({}),
    };
    json["kind"] = json!(<&str>::from(question));
    json["side"] = json!(side.id());
    json
}

fn by_side(value: impl Fn(Side) -> Value) -> Value {
    Side::BOTH.into_iter().map(|side| (side.id(), value(side))).collect()
}

fn ids<T: Member>(ids: &Ids, members: impl IntoIterator<Item = T>) -> Value {
    members.into_iter().map(|member| ids.id(member)).collect()
}

fn table<T: Member>(ids: &Ids, keys: impl Iterator<Item = T>, value: impl Fn(T) -> Value) -> Value {
    keys.map(|key| (ids.id(key), value(key))).collect()
}

/// The `counts` that are not 0, by id.
fn nonzero<T: Member>(ids: &Ids, counts: &[u8]) -> Value {
    let present = ids.all::<T>().filter(|member| counts[member.index()] > 0);
    table(ids, present, |member| json!(counts[member.index()]))
}
