//! The summary's comparison of self-play with people.

use serde_json::{Value, json};

use super::with;
use crate::findings::{CardHabit, Figure, HumanComparison, Measured};

pub(super) fn entry(comparison: &HumanComparison) -> Value {
    let arm = comparison.arm.arm;
    json!({
        "arm": arm.arm,
        "variant": arm.variant,
        "players": arm.players,
        "other_rules": comparison.departures,
        "games_tallied": comparison.tallied,
        "figures": Value::from_iter(comparison.figures.iter().map(figure)),
        "cards": Value::from_iter(comparison.cards.iter().map(card)),
    })
}

fn figure(figure: &Figure) -> Value {
    json!({
        "topic": figure.topic.id(),
        "figure": figure.id,
        "side": figure.side,
        "period": figure.period(),
        "turn": figure.turn(),
        "people": measured(figure.people),
        "players": figure.players.map(measured),
        "gap": figure.gap(),
        "marked": figure.is_marked(),
    })
}

fn card(card: &CardHabit) -> Value {
    json!({
        "card": card.id,
        "owner": card.card.owner,
        "habit": card.habit.id,
        "people": measured(card.people),
        "players": card.players.map(measured),
        "gap": card.gap(),
        "marked": card.is_marked(),
    })
}

fn measured(measured: Measured) -> Value {
    let mut entry = with(measured.interval, json!({ "count": measured.count }));
    entry["estimate"] = json!(measured.value);
    entry
}
