//! What an outside program is told: the rules once a game, and its view at each decision.

use brink_kernel::{Game, Stream};
use brink_twilight::{
    Card, CardPurpose, CardSet, Country, CountrySet, Decision, Rules, Side, State, View,
};
use serde_json::{Value, json};

/// The map, the cards and the numbers that hold for a whole game under `rules`.
pub fn rules_to_json(rules: &Rules) -> Value {
    let (map, start) = (rules.map(), rules.start());
    let country = |country: Country| {
        let info = map.country(country);
        let facts = json!({
            "region": map.regions()[info.region].id,
            "stability": start.board().stability(country),
            "battleground": start.board().battlegrounds().contains(country),
            "links": countries(rules, info.neighbours),
        });
        (info.id.clone(), facts)
    };
    let card = |card: Card| {
        let info = rules.card(card);
        let facts = json!({
            "ops": info.ops,
            "side": info.side.map(Side::id),
            "period": (["early", "mid", "late"][info.period as usize]),
            "scoring": rules.deck().scoring().contains(card),
            "removed_after_event": info.starred,
        });
        (info.id.clone(), facts)
    };
    json!({
        "turns": rules.turns(),
        "victory_vp": rules.victory_vp(),
        "countries": Value::Object(map.spaces().iter().map(country).collect()),
        "cards": Value::Object(rules.deck().played_with().iter().map(card).collect()),
    })
}

/// All that `view` shows, under the keys of a position file where it has them.
pub fn view_to_json(view: View<'_>) -> Value {
    // The hidden cards of this state are made up, so no slip below could give a real one away.
    let state = &view.determinize(&mut Stream::new(0));
    let (rules, board, me) = (view.rules(), view.board(), view.side());
    let occupied = board.presence(Side::Us) | board.presence(Side::Ussr);
    let influence = occupied.iter().map(|country| {
        (rules.map().country(country).id.clone(), by_side(|side| board.influence(side, country)))
    });
    let headline = |side: Side| {
        let card = state.headline(side).filter(|&card| side == me || state.table().contains(card));
        card.map(|card| rules.card(card).id.as_str())
    };
    json!({
        "side": me.id(),
        "decision": decision(rules, state),
        "turn": state.turn(),
        "round": state.round(),
        "last_round": state.last_round(rules, me),
        "to_play": state.phasing().id(),
        "defcon": state.defcon(),
        "vp": state.vp(),
        "milops": by_side(|side| state.milops(side)),
        "space": by_side(|side| state.space(side)),
        "space_attempts": by_side(|side| state.space_attempts(side)),
        "china": {
            "holder": state.china().map(|china| china.holder.id()),
            "face_up": state.china().is_some_and(|china| china.face_up),
        },
        "influence": Value::Object(influence.collect()),
        "control": by_side(|side| countries(rules, board.control(side))),
        "hand": cards(rules, view.hand()),
        "hand_sizes": by_side(|side| state.hand(side).len()),
        "seen": cards(rules, view.seen()),
        "ruled_out": cards(rules, view.ruled_out() & rules.deck().played_with()),
        "headlines": by_side(headline),
        "in_play": by_side(|side| state.in_play(rules, side)),
        "table": cards(rules, state.table()),
        "discards": cards(rules, state.discards()),
        "removed": cards(rules, state.removed()),
        "draw_size": state.draw_pile().len(),
    })
}

fn decision(rules: &Rules, state: &State) -> Value {
    let (picks, id) = (state.picks(), |card: Card| rules.card(card).id.as_str());
    match state.decision() {
        Decision::Headline(_) => json!({ "kind": "headline" }),
        Decision::Round(_) => json!({ "kind": "round" }),
        Decision::Borrowed(_, card) => json!({ "kind": "borrowed", "card": id(card) }),
        Decision::Ops(_) => {
            let (card, ops, spent) = (state.ops().card(), state.ops().value(), state.ops().spent());
            json!({ "kind": "ops", "card": card.map(id), "ops": ops, "spent": spent })
        }
        Decision::Pick(_) if picks.is_setup(rules) => {
            json!({ "kind": "setup", "left": picks.left() })
        }
        Decision::Pick(_) if picks.is_handicap(rules) => {
            json!({ "kind": "handicap", "left": picks.left() })
        }
        Decision::Pick(_) => {
            json!({ "kind": "pick", "left": picks.left(), "whose": picks.change(rules).1.id() })
        }
        Decision::War(..) => json!({ "kind": "war" }),
        offer @ Decision::Option(..) => {
            json!({ "kind": "option", "card": rules.card_offering(offer).map(id) })
        }
        Decision::Card(_, why) => json!({ "kind": "card", "purpose": purpose(why) }),
        Decision::Launch(_) => json!({ "kind": "launch" }),
        Decision::Statecraft(_) => json!({ "kind": "statecraft" }),
        _ => json!({ "kind": "other" }),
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
    }
}

fn by_side<T: Into<Value>>(value: impl Fn(Side) -> T) -> Value {
    Side::BOTH.into_iter().map(|side| (side.id(), value(side))).collect()
}

fn cards(rules: &Rules, cards: CardSet) -> Value {
    cards.iter().map(|card| rules.card(card).id.as_str()).collect()
}

fn countries(rules: &Rules, countries: CountrySet) -> Value {
    countries.iter().map(|country| rules.map().country(country).id.as_str()).collect()
}
