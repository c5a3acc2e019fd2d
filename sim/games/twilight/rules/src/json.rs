//! The rules, a state and a view as JSON, for position files and outside programs.

use brink_kernel::Stream;
use serde_json::{Value, json};

use crate::card::{Card, CardSet};
use crate::counters::Counter;
use crate::decision::{CardPurpose, Decision, Die, Roll};
use crate::map::{Country, CountrySet, Region};
use crate::play::OpenRoll;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::view::View;
use crate::vocabulary::{Change, Pile, Step};

pub(crate) fn rules(rules: &Rules) -> Value {
    let map = rules.map();
    let region = |region: &Region| {
        let Region { presence, domination, control, .. } = *region;
        (
            region.id.clone(),
            json!({ "presence": presence, "domination": domination, "control": control }),
        )
    };
    let counter = |of: &Counter| (of.id.clone(), json!({ "min": of.min, "max": of.max }));
    let countries = map.spaces().iter().map(|at| (country_id(rules, at), country(rules, at)));
    let cards =
        rules.deck().played_with().iter().map(|one| (card_id(rules, one), card(rules, one)));
    json!({
        "seats": Side::BOTH.map(Side::id),
        "turns": rules.turns(),
        "victory_vp": rules.victory_vp(),
        "regions": Value::from_iter(map.regions().iter().map(region)),
        "countries": Value::from_iter(countries),
        "cards": Value::from_iter(cards),
        "dice": by_side(|side| dice(|die| json!(rules.faces(side, die)))),
        "dice_decks": rules.dice_decks(),
        "counters": Value::from_iter(rules.counters().iter().map(counter)),
        "house_rules": self::cards(rules, rules.deck().house_rules()),
        "max_scoring_cards": rules.max_scoring_cards,
        "handicap_in": if rules.handicap_in_vp() { "vp" } else { "influence" },
    })
}

fn country(rules: &Rules, country: Country) -> Value {
    let (map, board) = (rules.map(), rules.start.board());
    let info = map.country(country);
    let region = &map.regions()[info.region];
    let subregions = map.areas.iter().filter(|(id, area)| {
        area.contains(country) && area.is_within(region.countries) && *id != region.id
    });
    let superpowers =
        Side::BOTH.into_iter().filter(|&side| board.beside_superpower(side).contains(country));
    json!({
        "region": region.id,
        "subregions": Value::from_iter(subregions.map(|(id, _)| id.as_str())),
        "stability": board.stability(country),
        "battleground": board.battlegrounds().contains(country),
        "links": countries(rules, info.neighbours),
        "superpower_links": Value::from_iter(superpowers.map(Side::id)),
    })
}

fn card(rules: &Rules, card: Card) -> Value {
    let info = rules.card(card);
    let mut json = json!({
        "number": info.number,
        "ops": info.ops,
        "side": info.side.map(Side::id),
        "period": info.period.id(),
        "scoring": rules.deck().scoring().contains(card),
        "scores": countries(rules, info.scores),
        "removed_after_event": info.starred,
    });
    if let Some(Step::ScoreCountries { area, double }) = info.event.map(|first| rules.step(first)) {
        let vp = |at: Country| (country_id(rules, at), 1 + i32::from(double.contains(at)));
        json["country_vp"] = area.iter().map(vp).collect();
    }
    json
}

impl State {
    /// This state under the keys of a position file, with both hands and the draw pile.
    pub fn to_json(&self, rules: &Rules) -> Value {
        let (board, china) = (self.board(), self.china());
        let occupied = (board.presence(Side::Us) | board.presence(Side::Ussr)).iter();
        let influence =
            occupied.map(|at| (country_id(rules, at), by_side(|side| board.influence(side, at))));
        let mut json = json!({
            "turn": self.turn(),
            "round": self.round(),
            "to_play": self.phasing().id(),
            "defcon": self.defcon(),
            "vp": self.vp(),
            "milops": by_side(|side| self.milops(side)),
            "space": by_side(|side| self.space(side)),
            "space_attempts": by_side(|side| self.space_attempts(side)),
            "china": {
                "holder": china.map(|china| china.holder.id()),
                "face_up": china.is_some_and(|china| china.face_up),
            },
            "influence": Value::from_iter(influence),
            "hands": by_side(|side| cards(rules, self.hand(side))),
            "seen": by_side(|side| cards(rules, View::new(rules, self, side).seen())),
            "in_play": by_side(|side| self.in_play(rules, side)),
            "table": cards(rules, self.table()),
            "discards": cards(rules, self.discards()),
            "removed": cards(rules, self.removed()),
            "draw": cards(rules, self.draw_pile()),
        });
        for (counter, counts) in rules.counters().iter().zip(self.counters()) {
            json["counters"][&counter.id] = by_side(|side| counts[side]);
        }
        if rules.dice_decks() > 0 {
            json["dice_decks"] = by_side(|side| dice(|die| json!(*self.faces(rules, side, die))));
        }
        json
    }
}

/// A position's JSON without the hands and the draw pile, and with what this side knows of them.
pub(crate) fn view(view: View<'_>) -> Value {
    // The hidden cards are drawn afresh first, so that no bug below could leak a real one.
    let state = &view.determinize(&mut Stream::new(0));
    let (rules, me) = (view.rules(), view.side());
    let headline = |side: Side| {
        let card = state.headline(side).filter(|&card| side == me || state.table().contains(card));
        card.map(|card| card_id(rules, card))
    };
    let own = json!({
        "side": me.id(),
        "decision": (state.decision().chooser() == Some(me)).then(|| decision(rules, state)),
        "last_round": state.last_round(rules, me),
        "control": by_side(|side| countries(rules, view.board().control(side))),
        "hand": cards(rules, view.hand()),
        "hand_sizes": by_side(|side| state.hand(side).len()),
        "seen": cards(rules, view.seen()),
        "ruled_out": cards(rules, view.ruled_out() & rules.deck().played_with()),
        "headlines": by_side(headline),
        "draw_size": state.draw_pile().len(),
    });
    let entries = [state.to_json(rules), own].into_iter().flat_map(|part| match part {
        Value::Object(entries) => entries,
        _ => unreachable!("both parts are objects"),
    });
    entries.filter(|(key, _)| key != "hands" && key != "draw").collect()
}

fn decision(rules: &Rules, state: &State) -> Value {
    let (picks, ops, id) = (state.picks(), state.ops(), |card: Card| card_id(rules, card));
    let event = state.event_under_way(rules).map(id);
    match state.decision() {
        Decision::Headline(_) => json!({ "kind": "headline" }),
        Decision::Round(_) => json!({ "kind": "round" }),
        Decision::Borrowed(_, card) => json!({ "kind": "borrowed", "card": id(card) }),
        Decision::Ops(_) => json!({
            "kind": "ops",
            "card": ops.card().map(id),
            "granted_by": event.filter(|_| ops.card().is_none()),
            "ops": ops.value(),
            "spent": ops.spent(),
        }),
        Decision::Pick(_) if picks.is_setup(rules) => {
            json!({ "kind": "setup", "left": picks.left() })
        }
        Decision::Pick(_) if picks.is_handicap(rules) => {
            json!({ "kind": "handicap", "left": picks.left() })
        }
        Decision::Pick(_) => {
            let (change, whose) = picks.change(rules);
            let (change, amount) = describe_change(change);
            json!({
                "kind": "pick",
                "card": event,
                "left": picks.left(),
                "whose": whose.id(),
                "change": change,
                "amount": amount,
            })
        }
        Decision::War(..) => json!({ "kind": "war", "card": event }),
        offer @ Decision::Option(..) => {
            let mut json = json!({ "kind": "option", "card": rules.card_offering(offer).map(id) });
            if let Some(open) = state.open_roll() {
                json["roll"] = open_roll(rules, open);
            }
            json
        }
        Decision::Card(side, why @ CardPurpose::Draft) => {
            let packet = cards(rules, state.packet(side));
            json!({ "kind": "card", "card": null, "purpose": purpose(why), "packet": packet })
        }
        Decision::Card(_, why @ CardPurpose::Move) => {
            let (from, to) = state.card_route(rules);
            let (from, to, left) = (pile(from), pile(to), picks.left());
            json!({ "kind": "card", "card": event, "purpose": purpose(why), "from": from, "to": to, "left": left })
        }
        Decision::Card(_, why) => {
            let amount = if let CardPurpose::Demand(ops) = why { Some(ops) } else { None };
            json!({ "kind": "card", "card": event, "purpose": purpose(why), "amount": amount })
        }
        Decision::Launch(_) => json!({ "kind": "launch" }),
        Decision::Statecraft(_) => json!({ "kind": "statecraft" }),
        Decision::Roll(..) | Decision::Draw(..) | Decision::Over(..) | Decision::TrialOver => {
            Value::Null
        }
    }
}

/// The dice that have been rolled and may still be changed, and what they were rolled for.
fn open_roll(rules: &Rules, open: OpenRoll) -> Value {
    let ops = if let Roll::Coup(coup) = open.roll() { Some(coup.ops) } else { None };
    json!({
        "die": open.roll().die().id(),
        "side": open.roller().id(),
        "shows": by_side(|side| open.face(side)),
        "country": open.country().map(|country| country_id(rules, country)),
        "ops": ops,
    })
}

fn pile(pile: Pile) -> &'static str {
    match pile {
        Pile::Hand(side) => side.id(),
        Pile::Draw => "draw",
        Pile::Discards => "discards",
        Pile::Removed => "removed",
    }
}

fn dice(value: impl Fn(Die) -> Value) -> Value {
    Die::OWN.into_iter().map(|die| (die.id(), value(die))).collect()
}

fn describe_change(change: Change) -> (&'static str, Option<u8>) {
    match change {
        Change::Add(amount) => ("add", Some(amount)),
        Change::Remove(u8::MAX) => ("remove-all", None),
        Change::Remove(amount) => ("remove", Some(amount)),
        Change::RemoveHalf => ("remove-half", None),
        Change::TakeControl => ("take-control", None),
        Change::Match => ("match", None),
        Change::Double => ("double", None),
        Change::Set(amount) => ("set", Some(amount)),
    }
}

fn purpose(purpose: CardPurpose) -> &'static str {
    match purpose {
        CardPurpose::Partner => "partner",
        CardPurpose::Demand(_) => "demand",
        CardPurpose::Surrender(_) => "surrender",
        CardPurpose::FoeDiscard => "foe-discard",
        CardPurpose::Redraw(_) => "redraw",
        CardPurpose::Reclaim => "reclaim",
        CardPurpose::Replay => "replay",
        CardPurpose::Sift => "sift",
        CardPurpose::Held => "held",
        CardPurpose::Order => "order",
        CardPurpose::Move => "move",
        CardPurpose::Draft => "draft",
    }
}

fn by_side<T: Into<Value>>(value: impl Fn(Side) -> T) -> Value {
    Side::BOTH.into_iter().map(|side| (side.id(), value(side))).collect()
}

fn card_id(rules: &Rules, card: Card) -> &str {
    &rules.card(card).id
}

fn country_id(rules: &Rules, country: Country) -> &str {
    &rules.map().country(country).id
}

fn cards(rules: &Rules, cards: CardSet) -> Value {
    cards.iter().map(|card| card_id(rules, card)).collect()
}

fn countries(rules: &Rules, countries: CountrySet) -> Value {
    countries.iter().map(|country| country_id(rules, country)).collect()
}
