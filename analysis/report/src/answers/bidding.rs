//! What to bid, and whether to bid at all.

use brink_stats::{Auction, AuctionFormat, BestResponse};

use super::{Answer, MOST};
use crate::findings::{Bidding, Findings};
use crate::words::{self, Unit, capitalised};

/// With less confidence than this, an answer is a guess.
pub(super) const SURE: f64 = 0.9;

const NO_REPLY: &str = "These games cannot tell what to bid against the field.";

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    let baselines = findings.biddings.iter().filter(|of| of.series.is_baseline);
    let mut answers = Vec::new();
    for (place, bidding) in baselines.clone().take(MOST).enumerate() {
        let sealed = bidding.auction(AuctionFormat::Glass);
        let mut told = Vec::from_iter(sealed.map(|sealed| bid(findings, bidding, sealed)));
        if place == 0 {
            told.extend((0..bidding.replies.len()).map(|role| reply(findings, bidding, role)));
        }
        if place == 0 || !bidding.is_between_equals() {
            told.extend(sealed.map(|sealed| formats(findings, bidding, sealed)));
        }
        let setting = findings.words().pair_setting(bidding);
        for (headline, detail) in told {
            answers.push(Answer::new("bidding", headline, detail, &setting));
        }
    }
    if baselines.count() == 0 && !findings.run.study.field.is_empty() {
        let detail = "That takes handicaps that bracket an even game, in steps of one or two, and enough games to show it.";
        answers.push(Answer::new("scores", NO_REPLY, detail, "baseline rules"));
    }
    answers
}

fn bid(findings: &Findings, bidding: &Bidding, auction: &Auction) -> (String, String) {
    let (words, is_guess) = (findings.words(), auction.confidence < SURE);
    let mut detail = format!(
        "Confidence that no other bid beats this is {}. {} then scores {}.",
        words::confidence(auction.confidence),
        capitalised(&words.the(0)),
        Unit::Share.with_range(auction.side_score),
    );
    if !bidding.is_between_equals() {
        let [one, other] = bidding.players;
        let [first, second] =
            auction.equilibrium.each_ref().map(|of| words.mix(of, auction.format));
        let also = if first == second { "so should" } else { &format!("{second} is best for") };
        let hedge = if is_guess { "the best guess is that " } else { "" };
        let advice = format!("“{one}” should bid {first}, and {also} “{other}”");
        return (format!("In a sealed auction, {hedge}{advice}."), detail);
    }
    for &(play, cost) in &auction.costs[0] {
        if let (Some(bid), [(Some(best), _)]) = (play, &auction.equilibrium[0][..])
            && bid.side == best.side
            && bid.amount.abs_diff(best.amount) == 1
        {
            detail += &format!(" Bidding {} costs {}.", bid.amount, Unit::Points.with_range(cost));
        }
    }
    let players = words.self_players(findings, &bidding.series);
    let between = players.map(|who| format!(" between {who}")).unwrap_or_default();
    let hedge = if is_guess { "the best guess is to " } else { "" };
    (
        format!("In a sealed auction{between}, {hedge}bid {}.", words.equilibrium(auction)),
        format!(
            "A winning bid gives the other side that much {}. {detail}",
            words.unit(bidding.series.first)
        ),
    )
}

/// The headline and detail on the best bid against the field: the opponents' bids that the study lists.
fn reply(findings: &Findings, bidding: &Bidding, role: usize) -> (String, String) {
    let Some(BestResponse { best, confidence, scores }) = &bidding.replies[role] else {
        return (NO_REPLY.to_owned(), words::FIELD_IS_BEYOND.to_owned());
    };
    let player = bidding.players[role];
    let whose = if bidding.is_between_equals() { "" } else { &format!(" of “{player}”") };
    let verb = if *confidence < SURE { "seems to be" } else { "is" };
    let score = scores.iter().find(|(bid, _)| bid == best).map(|&(_, score)| score);
    // Every bid below the field's lowest has the same result.
    let alike =
        scores.iter().filter(|&&(bid, other)| bid.side == best.side && Some(other) == score);
    let highest = alike.map(|&(bid, _)| bid).max().unwrap_or(*best);
    let range = if highest == *best { "" } else { &format!("from {} to ", best.amount) };
    let (bid, confidence) = (findings.words().bid(highest), words::confidence(*confidence));
    let score = score.map(|score| Unit::Share.with_range(score)).unwrap_or_default();
    (
        format!("Against the field in the study, the best bid{whose} {verb} {range}{bid}."),
        format!("It scores {score}. Confidence that no other bid beats it is {confidence}."),
    )
}

/// The headline and detail that compare the auctions with a fixed handicap and sides drawn by lot.
fn formats(findings: &Findings, bidding: &Bidding, sealed: &Auction) -> (String, String) {
    let (words, fixed) = (findings.words(), &bidding.fixed);
    let (handicap, share) = (words.signed(fixed.handicap), |score| Unit::Share.with_range(score));
    let open = bidding.auction(AuctionFormat::Ascending).map(|open| share(open.player_score));
    if !bidding.is_between_equals() {
        let [first, second] = bidding.players;
        let about = Unit::Share.show(sealed.player_score.estimate, 0);
        let headline =
            format!("With sealed bids, “{first}” scores about {about} against “{second}”.");
        let [sealed, fixed] = [sealed.player_score, fixed.player_score].map(share);
        let mut detail = format!(
            "“{first}” scores {sealed} with sealed bids, and {fixed} with sides by lot and {handicap}."
        );
        detail.extend(open.map(|of| format!(" Calling first in an open auction, it scores {of}.")));
        return (headline, detail);
    }
    let headline = if sealed.confidence.min(fixed.confidence) < SURE {
        format!("Sides by lot with {handicap} seem to give as even a game as bidding does.")
    } else if sealed.handicap == Some(fixed.handicap) {
        format!("Sealed bids lead to the same game as sides by lot with {handicap}.")
    } else {
        format!("Sides by lot with {handicap} give a more even game than sealed bids do.")
    };
    let [sealed, fixed] = [sealed.side_score, fixed.side_score].map(share);
    let mut detail = format!(
        "{} scores {fixed} with sides by lot and {handicap}, and {sealed} after a sealed auction.",
        capitalised(&words.the(0)),
    );
    detail.extend(open.map(|of| format!(" In an open auction, whoever calls first scores {of}.")));
    (headline, detail)
}
