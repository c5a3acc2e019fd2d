//! What to bid, and whether to bid at all.

use brink_stats::{AuctionFormat, BestResponse};

use super::{ANSWER_ROWS, Answer};
use crate::findings::{Bidding, Findings};
use crate::sections::bidding::charts;
use crate::table::Table;
use crate::words::{self, Unit, percent, quoted};

/// The most pairs of unequal players that get a remark.
const MOST_PAIRS: usize = 4;

/// The bidding of the main players or, if they have none, of the baseline's first pair.
fn main<'a>(findings: &'a Findings) -> Option<&'a Bidding<'a>> {
    let (main, baselines) =
        (findings.main_series()?, || findings.biddings.iter().filter(|of| of.series.is_baseline));
    baselines().find(|of| of.series.first.arm == main.first.arm).or(baselines().next())
}

/// The best bid against the field: the opponents' bids that the study lists.
pub(super) fn reply(findings: &Findings) -> Option<Answer> {
    findings.run.study.field.first()?;
    let (words, bidding) = (findings.words(), main(findings)?);
    let BestResponse { best, agreement, scores } = bidding.replies[0].as_ref()?;
    let &(_, score) = scores.iter().find(|(bid, _)| bid == best)?;
    // Every bid below the field's lowest has the same result.
    let alike = scores.iter().filter(|&&(bid, other)| bid.side == best.side && other == score);
    let highest = alike.map(|&(bid, _)| bid).max().unwrap_or(*best);
    let (least, is_plain) = (
        bidding.field.iter().map(|(bid, _)| bid.amount).min()?,
        bidding.field.iter().all(|(bid, _)| bid.side == best.side),
    );
    let bid = match highest == *best {
        true => words.bid(highest),
        false => format!("{} or less to play {}", highest.amount, words.the(best.side)),
    };
    let outcome = match is_plain && highest.amount < least {
        true => format!(
            ", and let them outbid you: you then play {} with the extra {} that they bid, and",
            words.the(1 - best.side),
            words.unit(bidding.series.first)
        ),
        false => ", with which".to_owned(),
    };
    let hedge = if agreement.is_sure() { "" } else { "the best guess is to " };
    let made = words::first_few(bidding.field.iter().map(|(bid, _)| bid.amount.to_string()), 4)
        .replace(" and ", " or ");
    let who = if bidding.is_between_equals() {
        "a bot".to_owned()
    } else {
        format!("the bot {}", quoted(bidding.players[0]))
    };
    let mut verdict = format!(
        "Against opponents who bid {made}, {hedge}bid {bid}{outcome} {who} wins {}.",
        percent(score)
    );
    verdict.extend(by_lot(findings, bidding).map(|sentence| format!(" {sentence}")));
    let mut near = Vec::from_iter(scores.iter().filter(|(bid, _)| bid.side == best.side));
    near.sort_by_key(|(bid, _)| bid.amount.abs_diff(highest.amount));
    near.truncate(ANSWER_ROWS - 3);
    near.sort_by_key(|(bid, _)| bid.amount);
    let table = Table::of("field", "Each bid against the field", near)
        .text("Bid", |(bid, _)| words.bid(*bid))
        .interval("The bidder wins", Unit::Share, |&(_, score)| score);
    let answer = Answer {
        advice: Some(format!("Against opponents who bid {made}, bid {bid}.")),
        support: Some((*agreement, "this bid".to_owned())),
        ..Answer::new("bidding", verdict)
    };
    Some(answer.shown_by(charts::reply(words, bidding, 0), table.done()))
}

pub(super) fn remarks(findings: &Findings) -> Vec<String> {
    let mut remarks = Vec::new();
    if !findings.run.study.field.is_empty() && reply(findings).is_none() {
        let cure = match main(findings) {
            Some(_) => words::FIELD_IS_BEYOND,
            None => {
                "That takes handicaps that bracket an even game, in steps of one or two, and enough games to show it."
            }
        };
        remarks.push(format!("These games cannot tell what to bid against the field. {cure}"));
    }
    if let Some(bidding) = main(findings).filter(|bidding| bidding.is_between_equals()) {
        remarks.extend(overbid(bidding));
        remarks.extend(by_lot(findings, bidding).filter(|_| reply(findings).is_none()));
        let handicap = match bidding.two_games.handicap {
            0 => "even without a handicap".to_owned(),
            amount => format!("with {}", findings.words().signed(bidding.series.first, amount)),
        };
        let split = percent(bidding.two_games.split);
        remarks.push(format!("A match of two games, one on each side, is fair {handicap}, but {split} of such matches end one game each."));
    }
    let unequal =
        findings.biddings.iter().filter(|of| of.series.is_baseline && !of.is_between_equals());
    remarks
        .extend(unequal.filter_map(|bidding| between_unequals(findings, bidding)).take(MOST_PAIRS));
    remarks
}

/// What it costs to bid one more than the equilibrium, if that surely costs something.
fn overbid(bidding: &Bidding) -> Option<String> {
    let auction = bidding.auction(AuctionFormat::Glass)?;
    let [(Some(best), _)] = auction.equilibrium[0][..] else { return None };
    let is_over = |bid: brink_stats::Bid| bid.side == best.side && bid.amount == best.amount + 1;
    let &(_, cost) = auction.costs[0].iter().find(|(play, _)| play.is_some_and(is_over))?;
    let (bid, over, lost) = (best.amount, best.amount + 1, Unit::Points.with_range(cost));
    (cost.low > 0.0).then(|| format!("Against a sealed bid of {bid}, bidding {over} costs {lost}."))
}

/// How sealed bids compare with a fixed handicap and sides drawn by lot.
fn by_lot(findings: &Findings, bidding: &Bidding) -> Option<String> {
    let (sealed, fixed) = (bidding.auction(AuctionFormat::Glass)?, &bidding.fixed);
    let handicap = findings.words().signed(bidding.series.first, fixed.handicap);
    let game = if !sealed.agreement.is_sure() || !fixed.agreement.is_sure() {
        "seems to give as even a game as bidding"
    } else if sealed.handicap == Some(fixed.handicap) {
        "gives the same game as bidding"
    } else {
        "gives a more even game than bidding"
    };
    let sentence = format!("A league need not bid: drawing sides by lot, with {handicap}, {game}.");
    bidding.is_between_equals().then_some(sentence)
}

fn between_unequals(findings: &Findings, bidding: &Bidding) -> Option<String> {
    let (auction, [one, other]) =
        (bidding.auction(AuctionFormat::Glass)?, bidding.players.map(quoted));
    let [first, second] =
        auction.equilibrium.each_ref().map(|of| findings.words().mix(of, auction.format));
    let also = if first == second { "so should" } else { &format!("{second} is best for") };
    let hedge = if auction.agreement.is_sure() { "" } else { "the best guess is that " };
    let score = percent(auction.player_score);
    Some(format!(
        "In a sealed auction, {hedge}{one} should bid {first}, and {also} {other}. Then {one} wins {score}."
    ))
}
