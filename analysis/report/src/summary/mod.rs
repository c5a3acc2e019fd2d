//! `summary.json`: the report's numbers, under names that users' scripts depend on.

mod people;
mod players;

use brink_stats::{Auction, Bid, Interval};
use serde_json::{Map, Value, json};

use crate::Rendered;
use crate::findings::{Comparison, Findings, MARGIN, Series, Tally};

const FORMAT: u32 = 1;

pub(crate) fn render(findings: &Findings) -> Rendered<String> {
    let run = findings.run;
    let two_sided = findings.series.iter().filter(|_| findings.sides() == 2);
    let auctions =
        findings.series.iter().filter_map(|of| Some(auction(findings, of, of.auction.as_ref()?)));
    let summary = json!({
        "format": FORMAT,
        "title": run.study.title,
        "game": run.game.id,
        "seed": run.study.seed,
        "signature": run.engine.signature,
        "complete": findings.is_complete(),
        "failed": findings.failed(),
        "margin": MARGIN,
        "arms": Value::from_iter(findings.arms.iter().map(|tally| arm(findings, tally))),
        "fair_handicap": Value::from_iter(two_sided.map(|series| fair_handicap(findings, series))),
        "formats": Value::from_iter(auctions),
        "effects": Value::from_iter(findings.comparisons.iter().flat_map(|of| effects(findings, of))),
        "ratings": Value::from_iter(findings.ratings.iter().map(|of| players::ratings(findings, of))),
        "head_to_head": Value::from_iter(findings.duels.iter().map(|of| players::duel(findings, of))),
        "evening": Value::from_iter(findings.series.iter().filter_map(|of| players::evening(findings, of))),
        "human_play": Value::from_iter(findings.likenesses.iter().map(|of| people::likeness(findings, of))),
    });
    Ok(serde_json::to_string_pretty(&summary)? + "\n")
}

/// Adds `estimate`, `low` and `high` to an object, as nulls where there is no interval.
fn with(interval: Option<Interval>, mut object: Value) -> Value {
    object["estimate"] = json!(interval.map(|interval| interval.estimate));
    object["low"] = json!(interval.map(|interval| interval.low));
    object["high"] = json!(interval.map(|interval| interval.high));
    object
}

fn arm(findings: &Findings, tally: &Tally) -> Value {
    let (game, record) = (&findings.run.game, &tally.record);
    let by_side = |value: &dyn Fn(usize) -> Value| -> Map<_, _> {
        game.sides.iter().enumerate().map(|(index, side)| (side.id.clone(), value(index))).collect()
    };
    let endings = game.endings.iter().zip(&tally.endings);
    let endings = endings.map(|(ending, games)| (ending.id.clone(), games.iter().sum::<u64>()));
    json!({
        "arm": tally.arm.arm,
        "variant": tally.arm.variant,
        "players": tally.arm.players,
        "handicap_side": tally.arm.handicap_side,
        "handicap": tally.arm.handicap,
        "games": record.games(),
        "failed": tally.failed,
        "draws": record.draws(),
        "wins": by_side(&|side| record.wins(side).into()),
        "score": by_side(&|side| with(record.score(side), json!({}))),
        "endings": Value::from_iter(endings),
        "end_turn": { "mean": tally.mean_turn(), "median": tally.median_turn() },
    })
}

fn fair_handicap(findings: &Findings, series: &Series) -> Value {
    let neighbour =
        |&(handicap, score): &(i64, Interval)| json!({ "handicap": handicap, "score": score });
    let entry = json!({
        "variant": series.first.variant,
        "players": series.first.players,
        "positive_for": findings.run.game.sides[0].id,
        "neighbours": Value::from_iter(series.neighbours.iter().map(neighbour)),
        "reason": findings.words().no_fair_handicap(series),
    });
    with(series.fair_handicap(), entry)
}

fn auction(findings: &Findings, series: &Series, auction: &Auction) -> Value {
    let side = |bid: Bid| &findings.run.game.sides[bid.side].id;
    let (players, best) = (&series.first.players, auction.equilibrium);
    let candidates = auction.candidates.iter();
    let candidates = candidates
        .map(|&(bid, share)| json!({ "side": side(bid), "bid": bid.amount, "share": share }));
    let costs = auction.costs.iter();
    let costs =
        costs.map(|&(bid, cost)| with(Some(cost), json!({ "side": side(bid), "bid": bid.amount })));
    json!({
        "variant": series.first.variant,
        "players": players,
        "format": "glass",
        "bids": [{ "player": players, "side": side(best), "bid": best.amount, "probability": 1.0 }],
        "confidence": auction.confidence,
        "side_score": auction.first_side_score.estimate,
        // Equal players who make the same bid get their sides by the toss of a coin.
        "player_score": 0.5,
        "candidates": Value::from_iter(candidates),
        "costs": Value::from_iter(costs),
    })
}

fn effects(findings: &Findings, comparison: &Comparison) -> impl Iterator<Item = Value> {
    let worth = findings.series[comparison.series].worth;
    comparison.arms.iter().map(move |&((arm, against), effect)| {
        let entry = json!({
            "arm": findings.run.arms[arm].arm,
            "against": findings.run.arms[against].arm,
            "side": findings.run.game.sides[comparison.side].id,
            "worth_in_influence": worth.map(|worth| worth.estimate),
            "verdict": effect.verdict,
            "games_needed": effect.games_needed,
            "pairing_gain": effect.pairing_gain,
        });
        with(Some(effect.interval), entry)
    })
}
