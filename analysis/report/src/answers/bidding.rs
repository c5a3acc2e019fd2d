//! What to bid, and whether to bid at all.

use brink_stats::{Auction, AuctionFormat, BestResponse};

use super::{Answer, MOST};
use crate::findings::{Bidding, Findings};
use crate::words::{self, Unit, capitalised};

/// With less confidence than this, an answer is a guess.
pub(super) const SURE: f64 = 0.9;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    let baselines = findings.biddings.iter().filter(|of| findings.series[of.series].is_baseline);
    let mut answers = Vec::new();
    for (place, bidding) in baselines.take(MOST).enumerate() {
        let sealed = bidding.auction(AuctionFormat::Glass);
        let replies = bidding.replies.iter().enumerate().filter(|_| place == 0);
        let is_told = place == 0 || !bidding.is_between_equals();
        let told = sealed.map(|sealed| bid(findings, bidding, sealed)).into_iter();
        let told =
            told.chain(replies.map(|(role, of)| reply(findings, bidding, role, of.as_ref())));
        let told =
            told.chain(sealed.filter(|_| is_told).map(|sealed| formats(findings, bidding, sealed)));
        let setting = findings.words().pair_setting(findings, bidding);
        answers.extend(
            told.map(|(headline, detail)| Answer::new("bidding", headline, detail, &setting)),
        );
    }
    let has_no_advice =
        findings.biddings.first().is_none_or(|first| !findings.series[first.series].is_baseline);
    if has_no_advice && !findings.run.study.field.is_empty() {
        let detail = "That takes handicaps that bracket an even game, in steps of one or two, and enough games to show it.";
        answers.push(Answer::new(
            "scores",
            "These games cannot tell what to bid against the field.",
            detail,
            "baseline rules",
        ));
    }
    answers
}

fn bid(findings: &Findings, bidding: &Bidding, auction: &Auction) -> (String, String) {
    let words = findings.words();
    let is_guess = auction.confidence < SURE;
    let advice = words.equilibrium(auction);
    let players = words.self_players(findings, &findings.series[bidding.series]);
    let between = players.map(|who| format!(" between {who}")).unwrap_or_default();
    let headline = match (bidding.is_between_equals(), is_guess) {
        (true, false) => format!("In a sealed auction{between}, bid {advice}."),
        (true, true) => format!("In a sealed auction{between}, the best guess is to bid {advice}."),
        (false, _) => {
            let [first, second] =
                [0, 1].map(|role| words.mix(&auction.equilibrium[role], auction.format));
            let other = if first == second {
                "so should".to_owned()
            } else {
                format!("{second} is best for")
            };
            let hedge = if is_guess { "the best guess is that " } else { "" };
            format!(
                "In a sealed auction, {hedge}“{}” should bid {first}, and {other} “{}”.",
                bidding.players[0], bidding.players[1]
            )
        }
    };
    let best = if let [(Some(best), _)] = auction.equilibrium[0][..] { Some(best) } else { None };
    let slips = auction.costs[0].iter().filter(|_| bidding.is_between_equals()).filter_map(
        |&(play, cost)| {
            let (bid, best) = (play?, best?);
            let is_slip = bid.side == best.side && bid.amount.abs_diff(best.amount) == 1;
            is_slip.then(|| {
                format!(" Bidding {} costs {}.", bid.amount, Unit::Points.with_range(cost))
            })
        },
    );
    let unit = &words.0.handicap_unit;
    let meaning = bidding
        .is_between_equals()
        .then(|| format!("A winning bid gives the other side that much {unit}. "));
    let detail = format!(
        "{}Confidence that no other bid beats this is {}. {} then scores {}.{}",
        meaning.unwrap_or_default(),
        words::confidence(auction.confidence),
        capitalised(&words.the(0)),
        Unit::Share.with_range(auction.side_score),
        slips.collect::<String>(),
    );
    (headline, detail)
}

fn reply(
    findings: &Findings,
    bidding: &Bidding,
    role: usize,
    reply: Option<&BestResponse>,
) -> (String, String) {
    let Some(reply) = reply else {
        return (
            "These games cannot tell what to bid against the field.".to_owned(),
            words::FIELD_IS_BEYOND.to_owned(),
        );
    };
    let whose = if bidding.is_between_equals() {
        String::new()
    } else {
        format!(" of “{}”", bidding.players[role])
    };
    let verb = if reply.confidence < SURE { "seems to be" } else { "is" };
    let score = reply.scores.iter().find(|(bid, _)| *bid == reply.best).map(|&(_, score)| score);
    // Every bid below the field's lowest has the same result.
    let alike = reply
        .scores
        .iter()
        .filter(|&&(bid, other)| bid.side == reply.best.side && Some(other) == score);
    let highest = alike.map(|&(bid, _)| bid).max().unwrap_or(reply.best);
    let range = if highest == reply.best {
        String::new()
    } else {
        format!("from {} to ", reply.best.amount)
    };
    (
        format!(
            "Against the field in the study, the best bid{whose} {verb} {range}{}.",
            findings.words().bid(highest)
        ),
        format!(
            "It scores {}. Confidence that no other bid beats it is {}.",
            score.map(|score| Unit::Share.with_range(score)).unwrap_or_default(),
            words::confidence(reply.confidence)
        ),
    )
}

fn formats(findings: &Findings, bidding: &Bidding, sealed: &Auction) -> (String, String) {
    let (words, fixed) = (findings.words(), &bidding.fixed);
    let (handicap, open) =
        (words.signed(fixed.handicap), bidding.auction(AuctionFormat::Ascending));
    let share = |score| Unit::Share.with_range(score);
    if !bidding.is_between_equals() {
        let [first, second] = bidding.players;
        let headline = format!(
            "With sealed bids, “{first}” scores about {} against “{second}”.",
            Unit::Share.show(sealed.player_score.estimate, 0)
        );
        let open = open.map(|open| {
            format!(" Calling first in an open auction, it scores {}.", share(open.player_score))
        });
        let detail = format!(
            "“{first}” scores {} with sealed bids, and {} with sides by lot and {handicap}.{}",
            share(sealed.player_score),
            share(fixed.player_score),
            open.unwrap_or_default(),
        );
        return (headline, detail);
    }
    let headline = match sealed.handicap {
        _ if sealed.confidence.min(fixed.confidence) < SURE => {
            format!("Sides by lot with {handicap} seem to give as even a game as bidding does.")
        }
        Some(paid) if paid == fixed.handicap => {
            format!("Sealed bids lead to the same game as sides by lot with {handicap}.")
        }
        _ => format!("Sides by lot with {handicap} give a more even game than sealed bids do."),
    };
    let open = open.map(|open| {
        format!(" In an open auction, whoever calls first scores {}.", share(open.player_score))
    });
    let detail = format!(
        "{} scores {} with sides by lot and {handicap}, and {} after a sealed auction.{}",
        capitalised(&words.the(0)),
        share(fixed.side_score),
        share(sealed.side_score),
        open.unwrap_or_default(),
    );
    (headline, detail)
}
