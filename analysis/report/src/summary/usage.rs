//! The summary's entries on what was used, and on the pilots.

use serde_json::{Value, json};

use crate::findings::{Change, Comparison, Findings, ItemUse, PilotRecord, Rate, Usage};

pub(super) fn all(findings: &Findings) -> Value {
    let items = findings.usage.iter().flat_map(|usage| {
        let cards = usage.cards.iter().map(|card| item(findings, usage, "card", card));
        cards.chain(usage.actions.iter().map(|action| item(findings, usage, "action", action)))
    });
    let endings = findings.comparisons.iter().flat_map(|comparison| {
        let large = comparison.changes.iter().filter(|change| change.is_large_ending());
        large.map(|change| ending(findings, comparison, change))
    });
    items.chain(endings).collect()
}

fn item(findings: &Findings, usage: &Usage, kind: &str, item: &ItemUse) -> Value {
    let (arms, is_card) = (&findings.run.arms, kind == "card");
    let rate = |rate: Rate| {
        json!({
            "games": rate.games,
            "times": rate.times,
            "per_game": rate.per_game().estimate,
            "plays": is_card.then_some(rate.plays),
            "event_share": rate.event_share(),
        })
    };
    json!({
        "variant": arms[usage.arm].variant,
        "players": arms[usage.arm].players,
        "item": item.id,
        "kind": kind,
        "name": item.name,
        "arm": arms[usage.arm].arm,
        "against": usage.against.map(|against| &arms[against].arm),
        "used": rate(item.here),
        "baseline": item.baseline.map(rate),
    })
}

fn ending(findings: &Findings, comparison: &Comparison, change: &Change) -> Value {
    let arm = findings.series[comparison.series].first;
    json!({
        "variant": arm.variant,
        "players": arm.players,
        "item": change.metric.id,
        "kind": "ending",
        "name": change.metric.name,
        "used": { "per_game": change.from + change.interval.estimate },
        "baseline": { "per_game": change.from },
    })
}

pub(super) fn scripts(findings: &Findings) -> Value {
    let entries = findings.scripts.iter().flat_map(|script| {
        script.parts.iter().map(move |of| {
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
    json!({
        "variant": pilot.variant,
        "games": pilot.outcome.as_ref().map(|outcome| outcome.games),
        "rivals": Value::from_iter(rivals),
    })
}
