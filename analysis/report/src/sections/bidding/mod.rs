//! What to bid for a side in a sealed auction, and what any other bid costs.

use brink_stats::{Auction, Bid, Interval};

use super::{MOST_ROWS, Section};
use crate::chart::{Range, Ranges, side_colour};
use crate::findings::{Findings, Series};
use crate::table::Table;
use crate::words::{self, Unit};

const INTRODUCTION: &str = "Each player secretly names a side and a number. If both name the same \
    side, the higher number takes it and the opponent gets that number as a handicap; a coin settles a \
    tie. Between equal players, the bid that cannot be beaten is the fair handicap rounded down. Any \
    lower bid costs the same, since it hands the opponent the side at their own price.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let words = findings.words();
    let solved: Vec<(&Series, &Auction)> =
        findings.series.iter().filter_map(|of| Some((of, of.auction.as_ref()?))).collect();
    // The baseline's are charted or, where it has no equilibrium, the variants'.
    let is_baseline = solved.first()?.0.is_baseline;
    let charted = solved.iter().filter(|(series, _)| series.is_baseline == is_baseline);
    let charts =
        charted.filter(|(_, auction)| !auction.costs.is_empty()).map(|(series, auction)| {
            let title = format!("Points lost against a bid of {}", words.bid(auction.equilibrium));
            (title, words.series_setting(series.first), plot(findings, auction))
        });

    let equilibria = Table::of("bids", "Equilibrium bids", &solved)
        .text("Variant", |(series, _)| series.first.variant.clone())
        .text("Players", |(series, _)| series.first.players.clone())
        .text("Side", |(_, auction)| words.side(auction.equilibrium.side).to_owned())
        .count("Bid", |(_, auction)| Some(auction.equilibrium.amount.into()))
        .single("Confidence", |(_, auction)| Some(auction.confidence), words::confidence)
        .interval(&format!("{} score", words.side(0)), Unit::Share, |(_, auction)| {
            Some(auction.first_side_score)
        });
    let costs = solved.iter().flat_map(|(series, auction)| {
        auction.costs.iter().map(|&(bid, cost)| (series.first, bid, cost))
    });
    let costs = Table::of("bid-costs", "What each other bid costs, in points", costs)
        .text("Variant", |(arm, ..)| arm.variant.clone())
        .text("Players", |(arm, ..)| arm.players.clone())
        .text("Side", |(_, bid, _)| words.side(bid.side).to_owned())
        .count("Bid", |(_, bid, _)| Some(bid.amount.into()))
        .interval("Cost", Unit::Points, |&(.., cost)| Some(cost));
    let section = Section::new("bidding", "Bidding", INTRODUCTION).charts(charts);
    Some(section.table(equilibria.done()).table(costs.done()))
}

fn plot(findings: &Findings, auction: &Auction) -> Ranges {
    let (words, best) = (findings.words(), auction.equilibrium);
    let mut costs = auction.costs.clone();
    costs.push((best, Interval { estimate: 0.0, low: 0.0, high: 0.0 }));
    costs.sort_by_key(|&(bid, _)| (bid.side == best.side, bid.amount));
    let row = |(bid, interval): (Bid, Interval)| Range {
        label: if bid.side == best.side {
            words.bid(bid)
        } else {
            format!("{}, or no side", words.the(bid.side))
        },
        interval,
        colour: side_colour(&words.0.sides[bid.side]),
    };
    let rows = costs.into_iter().take(MOST_ROWS).map(row).collect();
    Ranges { unit: Unit::Points, reference: 0.0, rows }
}
