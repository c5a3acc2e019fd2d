//! The summary's entries on variants, cards and luck.

use brink_stats::Verdict;
use serde_json::{Value, json};

use super::with;
use crate::answers;
use crate::findings::{
    CardResults, CardWorth, Change, Comparison, Effect, Findings, Pair, Question, Replay,
};

/// Adds an effect's figures to an object.
pub(crate) fn effect(effect: Effect, mut entry: Value) -> Value {
    entry["verdict"] = json!(effect.verdict);
    entry["simultaneous"] =
        json!({ "low": effect.simultaneous.low, "high": effect.simultaneous.high });
    entry["games_needed"] = json!(effect.games_needed);
    entry["pairing_gain"] = json!(effect.pairing_gain);
    with(Some(effect.interval), entry)
}

pub(crate) fn changes(changes: &[Change]) -> Value {
    let entry = |change: &Change| {
        with(Some(change.interval), json!({ "figure": change.metric.id, "from": change.from }))
    };
    changes.iter().map(entry).collect()
}

/// Every arm that is set against another: the variants', and then the cards'.
pub(super) fn by_arm(findings: &Findings) -> Value {
    let entry = |&((arm, against), of): &(Pair, Effect), side: usize, worth: Option<f64>| {
        let [arm, against] = [arm, against].map(|index| &findings.run.arms[index].arm);
        let side = &findings.run.game.sides[side].id;
        effect(
            of,
            json!({ "arm": arm, "against": against, "side": side, "worth_in_influence": worth }),
        )
    };
    let variants = findings.comparisons.iter().flat_map(|comparison| {
        let worth = findings.series[comparison.series].worth.map(|worth| worth.estimate);
        comparison.arms.iter().map(move |arm| entry(arm, comparison.side, worth))
    });
    let cards = findings.decks.iter().flat_map(|deck| {
        let measured = deck.cards.iter().flat_map(|card| card.event.iter().chain(&card.holding));
        measured.flat_map(|of| &of.arms).map(move |arm| entry(arm, deck.side, None))
    });
    variants.chain(cards).collect()
}

pub(super) fn variant(findings: &Findings, comparison: &Comparison) -> Value {
    let series = &findings.series[comparison.series];
    let entry = json!({
        "variant": series.first.variant,
        "players": series.first.players,
        "side": findings.run.game.sides[comparison.side].id,
        "worth": series.worth,
        "why_inert": (comparison.overall.verdict == Verdict::Inert)
            .then(|| answers::causes(findings, comparison))
            .filter(|causes| !causes.is_empty()),
        "changes": changes(&comparison.changes),
    });
    effect(comparison.overall, entry)
}

pub(super) fn cards(findings: &Findings, deck: &CardResults) -> Vec<Value> {
    let card = |of: &CardWorth| {
        let [event, holding] =
            Question::BOTH.map(|question| Some(effect(of.effect(question)?, json!({}))));
        json!({
            "card": of.card.id,
            "name": of.card.name,
            "owner": of.card.owner,
            "players": findings.series[deck.series].first.players,
            "side": findings.run.game.sides[deck.side].id,
            "event": event,
            "holding": holding,
        })
    };
    deck.cards.iter().map(card).collect()
}

pub(super) fn replay(findings: &Findings, replay: &Replay) -> Value {
    json!({
        "arm": findings.run.arms[replay.arm].arm,
        "reseeded": replay.reseeded,
        "deals": replay.results.deals(),
        "changed": replay.results.changed(),
        "correlation": replay.results.correlation(),
    })
}
