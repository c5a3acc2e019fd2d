//! The summary's entries on the ways of settling the sides.

use brink_stats::{Auction, AuctionFormat, BestResponse, BidChoice, TwoGames};
use serde_json::{Value, json};

use super::{about, agreed, with};
use crate::findings::{Bidding, Findings};

pub(super) fn formats(findings: &Findings, bidding: &Bidding) -> Vec<Value> {
    let fixed = &bidding.fixed;
    let side_scores = fixed.side_scores.iter();
    let side_scores = side_scores.map(|&(at, score)| with(score, json!({ "handicap": at })));
    let by_lot = json!({
        "format": "fixed",
        "bids": [],
        "handicap": fixed.handicap,
        "side_score": fixed.side_score.estimate,
        "player_score": fixed.player_score.estimate,
        "intervals": { "side_score": fixed.side_score, "player_score": fixed.player_score },
        "side_scores": Value::from_iter(side_scores),
    });
    let TwoGames { handicap, side_score, player_score, split } = bidding.two_games;
    let two_games = json!({
        "format": "two-games",
        "bids": [],
        "handicap": handicap,
        "side_score": side_score.estimate,
        "player_score": player_score.estimate,
        "intervals": { "side_score": side_score, "player_score": player_score },
        "split": split,
        "confidence": 1.0,
        "fits_agreeing": null,
    });
    let auctions =
        bidding.auctions.iter().map(|of| agreed(of.agreement, auction(findings, bidding, of)));
    auctions
        .chain([agreed(fixed.agreement, by_lot), two_games])
        .map(|entry| about(bidding.series.first, entry))
        .collect()
}

/// Adds the `side` and the `bid` of a bidder's choice to an object. Both are null if the choice is not to bid.
fn with_bid(findings: &Findings, play: BidChoice, mut entry: Value) -> Value {
    entry["side"] = json!(play.map(|bid| findings.side_id(bid.side)));
    entry["bid"] = json!(play.map(|bid| bid.amount));
    entry
}

fn auction(findings: &Findings, bidding: &Bidding, auction: &Auction) -> Value {
    let (mut bids, mut costs) = (Vec::new(), Vec::new());
    for role in bidding.roles(auction) {
        let (player, order) = (bidding.players[role], role + 1);
        for &(play, probability) in auction.equilibrium[role].iter().filter(|of| of.0.is_some()) {
            let mut entry = json!({ "player": player, "probability": probability });
            if auction.format == AuctionFormat::Ascending {
                entry["order"] = json!(order);
            }
            bids.push(with_bid(findings, play, entry));
        }
        for &(play, cost) in &auction.costs[role] {
            let entry = json!({ "player": player, "order": order });
            costs.push(with(cost, with_bid(findings, play, entry)));
        }
    }
    let candidate = |&(play, share)| with_bid(findings, play, json!({ "share": share }));
    json!({
        "format": auction.format,
        "bids": bids,
        "handicap": auction.handicap,
        "side_score": auction.side_score.estimate,
        "player_score": auction.player_score.estimate,
        "intervals": { "side_score": auction.side_score, "player_score": auction.player_score },
        "candidates": Value::from_iter(auction.candidates.iter().map(candidate)),
        "costs": costs,
    })
}

pub(super) fn replies(findings: &Findings, bidding: &Bidding) -> Vec<Value> {
    let reply = |(player, reply): (&str, Option<&BestResponse>)| {
        let scores = reply.iter().flat_map(|reply| &reply.scores);
        let scores =
            scores.map(|&(bid, score)| with(score, with_bid(findings, Some(bid), json!({}))));
        let entry = json!({ "player": player, "scores": Value::from_iter(scores) });
        let entry = agreed(reply.map(|reply| reply.agreement), entry);
        about(bidding.series.first, with_bid(findings, reply.map(|reply| reply.best), entry))
    };
    bidding.players.into_iter().zip(bidding.replies.iter().map(Option::as_ref)).map(reply).collect()
}
