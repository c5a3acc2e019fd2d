//! The summary's entries on the ways of settling the sides.

use brink_stats::{Auction, AuctionFormat, BestResponse, Bid, BidChoice};
use serde_json::{Value, json};

use super::with;
use crate::findings::{Bidding, Findings};

pub(super) fn formats(findings: &Findings, bidding: &Bidding) -> Vec<Value> {
    let fixed = &bidding.fixed;
    let side_scores = fixed
        .side_scores
        .iter()
        .map(|&(handicap, score)| with(Some(score), json!({ "handicap": handicap })));
    let fixed = json!({
        "format": "fixed",
        "bids": [],
        "confidence": fixed.confidence,
        "handicap": fixed.handicap,
        "side_score": fixed.side_score.estimate,
        "player_score": fixed.player_score.estimate,
        "intervals": { "side_score": fixed.side_score, "player_score": fixed.player_score },
        "side_scores": Value::from_iter(side_scores),
    });
    let auctions = bidding.auctions.iter().map(|of| auction(findings, bidding, of));
    auctions.chain([fixed]).map(|entry| about(findings, bidding, entry)).collect()
}

fn about(findings: &Findings, bidding: &Bidding, mut entry: Value) -> Value {
    let arm = findings.series[bidding.series].first;
    (entry["variant"], entry["players"]) = (json!(arm.variant), json!(arm.players));
    entry
}

/// Adds the `side` and the `bid` of a play, as nulls where it makes none.
fn making(findings: &Findings, play: BidChoice, mut entry: Value) -> Value {
    entry["side"] = json!(play.map(|bid| &findings.run.game.sides[bid.side].id));
    entry["bid"] = json!(play.map(|bid| bid.amount));
    entry
}

fn auction(findings: &Findings, bidding: &Bidding, auction: &Auction) -> Value {
    let by = |role: usize| json!({ "player": bidding.players[role], "order": role + 1 });
    let bids = bidding.roles(auction).flat_map(|role| {
        let made = auction.equilibrium[role].iter().filter(|(play, _)| play.is_some());
        made.map(move |&(play, probability)| {
            let mut entry = json!({ "player": bidding.players[role], "probability": probability });
            if auction.format == AuctionFormat::Ascending {
                entry["order"] = json!(role + 1);
            }
            making(findings, play, entry)
        })
    });
    let costs = bidding.roles(auction).flat_map(|role| {
        auction.costs[role]
            .iter()
            .map(move |&(play, cost)| with(Some(cost), making(findings, play, by(role))))
    });
    let candidates = auction
        .candidates
        .iter()
        .map(|&(play, share)| making(findings, play, json!({ "share": share })));
    json!({
        "format": auction.format,
        "bids": Value::from_iter(bids),
        "confidence": auction.confidence,
        "handicap": auction.handicap,
        "side_score": auction.side_score.estimate,
        "player_score": auction.player_score.estimate,
        "intervals": { "side_score": auction.side_score, "player_score": auction.player_score },
        "candidates": Value::from_iter(candidates),
        "costs": Value::from_iter(costs),
    })
}

pub(super) fn replies(findings: &Findings, bidding: &Bidding) -> Vec<Value> {
    let reply = |(player, reply): (&str, &Option<BestResponse>)| {
        let score =
            |&(bid, score): &(Bid, _)| with(Some(score), making(findings, Some(bid), json!({})));
        let entry = json!({
            "player": player,
            "confidence": reply.as_ref().map(|reply| reply.confidence),
            "scores": Value::from_iter(reply.iter().flat_map(|reply| &reply.scores).map(score)),
        });
        about(findings, bidding, making(findings, reply.as_ref().map(|reply| reply.best), entry))
    };
    bidding.players.into_iter().zip(&bidding.replies).map(reply).collect()
}
