//! The summary's entries on what was used, and on the pilots.

use serde_json::{Value, json};

use super::about;
use crate::findings::{Change, Findings, ItemUse, Kind, PilotRecord, Rate, Usage};

pub(super) fn all(findings: &Findings) -> Value {
    let items = findings.usage.iter().flat_map(|usage| {
        let cards =
            usage.cards.iter().map(|of| item(usage, if of.is_rule { "rule" } else { "card" }, of));
        cards.chain(usage.actions.iter().map(|action| item(usage, "action", action)))
    });
    let endings = findings.comparisons.iter().flat_map(|comparison| {
        let large = comparison
            .changes
            .iter()
            .filter(|change| change.is_large() && matches!(change.metric.kind, Kind::Ending(_)));
        large.map(|change| about(comparison.series.first, ending(change)))
    });
    items.chain(endings).collect()
}

fn item(usage: &Usage, kind: &str, item: &ItemUse) -> Value {
    let rate = |rate: Rate| {
        json!({
            "games": rate.games,
            "times": rate.times,
            "per_game": rate.per_game().estimate,
            "plays": (kind == "card").then_some(rate.plays),
            "event_share": rate.event_share(),
        })
    };
    let entry = json!({
        "item": item.id,
        "kind": kind,
        "name": item.name,
        "arm": usage.arm.name(),
        "against": usage.against.map(|against| against.name()),
        "used": rate(item.here),
        "baseline": item.baseline.map(rate),
    });
    about(usage.arm.arm, entry)
}

fn ending(change: &Change) -> Value {
    json!({
        "item": change.metric.id,
        "kind": "ending",
        "name": change.metric.name,
        "used": { "per_game": change.from + change.interval.estimate },
        "baseline": { "per_game": change.from },
    })
}

pub(super) fn scripts(findings: &Findings) -> Value {
    let parts = findings.scripts.iter().flat_map(|of| of.parts.iter().map(move |part| (of, part)));
    let entries = parts.map(|(script, of)| {
        json!({
            "variant": script.arm.variant,
            "players": script.arm.players,
            "player": script.policy,
            "side": script.seat,
            "part": of.part.id,
            "text": of.part.text,
            "games": script.games,
            "games_fired": of.games,
            "times": of.times,
        })
    });
    entries.collect()
}

pub(super) fn pilot(pilot: &PilotRecord) -> Value {
    let rivals = pilot.audits().iter().map(|audit| {
        json!({
            "card": audit.card.id,
            "side": audit.side,
            "habit": audit.habit,
            "option": audit.option,
            "deals": audit.deals,
            "estimate": audit.gain,
            "low": audit.gain - audit.margin,
            "high": audit.gain + audit.margin,
            "adopted": audit.adopted,
        })
    });
    let games = pilot.outcome.as_ref().map(|outcome| outcome.games);
    json!({ "variant": pilot.first.variant, "games": games, "rivals": Value::from_iter(rivals) })
}
