//! The summary's entries on variants, cards and luck.

use brink_stats::{Interval, LuckSource, Rotation};
use serde_json::{Value, json};

use super::{about, with};
use crate::findings::{
    CardEffect, CardResults, CardWorth, Change, Comparison, Effect, Evenness, FairValue, Findings,
    Pair, Replay, Series,
};
use crate::{answers, words};

/// Adds an effect's figures to an object.
pub(crate) fn effect(effect: Effect, mut entry: Value) -> Value {
    let Interval { low, high, .. } = effect.simultaneous;
    entry["verdict"] = json!(effect.verdict);
    entry["simultaneous"] = json!({ "low": low, "high": high });
    entry["games_needed"] = json!(effect.games_needed);
    entry["fits_disagree"] = json!(matches!(effect.disagreeing, Some(Rotation::Fits(_))));
    entry["packs_disagree"] = json!(matches!(effect.disagreeing, Some(Rotation::Packs(_))));
    entry["pairing_gain"] = json!(effect.pairing_gain);
    with(effect.interval, entry)
}

/// The effect on `side` within one pair of arms.
pub(crate) fn pair(
    findings: &Findings,
    side: usize,
    ([arm, against], of): (Pair, Effect),
) -> Value {
    let side = findings.side_id(side);
    effect(of, json!({ "arm": arm.name(), "against": against.name(), "side": side }))
}

/// Every arm that is set against another: the variants', and then the cards'.
pub(super) fn by_arm(findings: &Findings) -> Value {
    let worth = |of: &Series| of.worth.filter(|_| of.first.handicap_unit.is_none());
    let variants = findings.comparisons.iter().map(|of| (&of.arms, of.side, worth(&of.series)));
    let cards = findings.card_results.iter().flat_map(|deck| {
        let measured = deck.cards.iter().flat_map(|card| card.event.iter().chain(&card.holding));
        measured.map(|of| (&of.arms, deck.side, None))
    });
    let mut entries = Vec::new();
    for (arms, side, worth) in variants.chain(cards) {
        for mut entry in arms.iter().map(|&arms| pair(findings, side, arms)) {
            entry["worth_in_influence"] = json!(worth.map(|worth| worth.estimate));
            entries.push(entry);
        }
    }
    entries.into()
}

pub(crate) fn changes(changes: &[Change]) -> Value {
    let entry = |of: &Change| with(of.interval, json!({ "figure": of.metric.id, "from": of.from }));
    changes.iter().map(entry).collect()
}

pub(super) fn variant(findings: &Findings, comparison: &Comparison) -> Value {
    let entry = json!({
        "side": findings.side_id(comparison.side),
        "worth": comparison.series.worth,
        "why_inert": Some(answers::causes(findings, comparison)).filter(|causes| !causes.is_empty()),
        "by_fit": comparison.breakdown.by_fit(),
        "by_pack": comparison.breakdown.by_pack(),
        "changes": changes(&comparison.changes),
        "luck_change": by_source(|source| comparison.luck[source as usize]),
    });
    about(comparison.series.first, effect(comparison.overall, entry))
}

pub(super) fn cards(findings: &Findings, deck: &CardResults) -> Vec<Value> {
    let measured = |of: &CardEffect| {
        effect(
            of.overall,
            json!({ "by_fit": of.breakdown.by_fit(), "by_pack": of.breakdown.by_pack() }),
        )
    };
    let card = |of: &CardWorth| {
        json!({
            "card": of.card.id,
            "name": of.card.name,
            "owner": of.card.owner,
            "players": deck.series.first.players,
            "side": findings.side_id(deck.side),
            "event": of.event.as_ref().map(measured),
            "holding": of.holding.as_ref().map(measured),
        })
    };
    deck.cards.iter().map(card).collect()
}

pub(super) fn replay(findings: &Findings, replay: &Replay) -> Value {
    json!({
        "arm": findings.arms[replay.arm].name(),
        "reseeded": replay.reseeded,
        "deals": replay.results.deals(),
        "changed": replay.results.changed(),
        "correlation": replay.results.correlation(),
    })
}

fn by_source(figure: impl Fn(LuckSource) -> Option<Interval>) -> Value {
    let [dice, cards, both] = LuckSource::ALL.map(figure);
    json!({ "dice": dice, "cards": cards, "both": both })
}

pub(super) fn luck_shares(series: &Series) -> Option<Value> {
    let arm = series.most_even;
    let mut entry =
        arm.luck.share(LuckSource::Dice).map(|_| by_source(|source| arm.luck.share(source)))?;
    entry["arm"] = json!(arm.name());
    Some(about(series.first, entry))
}

pub(super) fn fair_value(findings: &Findings, of: &FairValue) -> Value {
    let arm = of.arms[0].1.arm;
    let entry = json!({
        "sweep": of.sweep.name,
        "key": of.sweep.key,
        "players": arm.players,
        "handicap_side": arm.handicap_side,
        "handicap": arm.handicap,
        "handicap_unit": findings.words().unit(arm),
        "by_fit": of.by_fit.values,
        "reason": words::no_fair_value(of),
    });
    with(of.fair, entry)
}

/// The finalists of a race, the most even first.
pub(super) fn balance(findings: &Findings) -> Value {
    let remedy = findings.smallest_remedy().map(|of| of.arm.index);
    let entry = |of: &Evenness| {
        let scores = (0..findings.contenders())
            .map(|side| (findings.side_id(side), json!(of.arm.score(side))));
        let entry = json!({
            "title": of.arm.arm.title,
            "arm": of.arm.name(),
            "change": of.candidate?.change,
            "size": of.candidate?.size,
            "recommended": remedy == Some(of.arm.index),
            "score": Value::from_iter(scores),
        });
        Some(about(of.arm.arm, entry))
    };
    findings.by_evenness().iter().filter_map(entry).collect()
}
