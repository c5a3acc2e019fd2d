//! The tables of bidding, for every pair of players.

use brink_stats::BidChoice;

use crate::findings::{Bidding, Findings};
use crate::table::{Builder, Table};
use crate::words::{self, Unit};

/// A row for each auction format, for the fixed handicap, and for a match of two games.
pub(super) fn formats(findings: &Findings) -> Table {
    let (words, mut rows) = (findings.words(), Vec::new());
    for bidding @ Bidding { series, auctions, fixed, two_games, .. } in &findings.biddings {
        for of in auctions {
            let (format, play) = (words::format_and_name(of.format), words.equilibrium(of));
            rows.push((
                bidding,
                format,
                play,
                Some(of.agreement),
                [of.side_score, of.player_score],
            ));
        }
        let [by_lot, both] =
            [fixed.handicap, two_games.handicap].map(|at| words.signed(series.first, at));
        rows.push((
            bidding,
            ["Fixed"; 2],
            by_lot,
            Some(fixed.agreement),
            [fixed.side_score, fixed.player_score],
        ));
        rows.push((
            bidding,
            ["Two games"; 2],
            both,
            None,
            [two_games.side_score, two_games.player_score],
        ));
    }
    Table::of("bids", "The formats side by side", &rows)
        .series(|(bidding, ..)| bidding.series.first)
        .text_column("Format", |(_, format, ..)| *format)
        .text("Best play", |(_, _, play, ..)| play)
        .agreement(|&(.., agreement, _)| agreement)
        .interval(&format!("{} score", words.side(0)), Unit::Share, |&(.., [side, _])| side)
        .interval("First player's score", Unit::Share, |&(.., [_, player])| player)
        .done()
}

/// Adds a column for the side that a bid names, and one for its amount.
fn bid_columns<T: Copy>(
    findings: &Findings,
    table: Builder<T>,
    [side, amount]: [&str; 2],
    play: impl Fn(T) -> BidChoice,
) -> Builder<T> {
    table
        .text(side, |row| play(row).map_or("none", |bid| findings.words().side(bid.side)))
        .count(amount, |row| play(row).map(|bid| u64::from(bid.amount)))
}

pub(super) fn costs(findings: &Findings) -> Table {
    let mut rows = Vec::new();
    for bidding in &findings.biddings {
        for auction in &bidding.auctions {
            for role in bidding.roles(auction) {
                let costs = auction.costs[role].iter();
                rows.extend(costs.map(|&(play, cost)| (bidding, auction, role, play, cost)));
            }
        }
    }
    let caption = "What every bid costs against the equilibrium, in points";
    let table = Table::of("bid-costs", caption, rows)
        .series(|(bidding, ..)| bidding.series.first)
        .text_column("Format", |(_, auction, ..)| words::format_and_name(auction.format))
        .text("Bidder", |(_, _, role, ..)| ["first", "second"][role]);
    let table = bid_columns(findings, table, ["Side", "Bid"], |(.., play, _)| play);
    table.interval("Cost", Unit::Points, |(.., cost)| cost).done()
}

/// The score of every bid against every other. The table is long, so it covers only the first variant with bidding.
pub(super) fn scores(findings: &Findings) -> Table {
    let (variant, mut rows) = (&findings.biddings[0].series.first.variant, Vec::new());
    for bidding in findings.biddings.iter().take_while(|of| of.series.first.variant == *variant) {
        for auction in &bidding.auctions {
            rows.extend(
                auction.scores.iter().map(|(plays, score)| (bidding, auction, plays, score)),
            );
        }
    }
    let table = Table::of("bid-scores", "Bid against bid", rows)
        .series(|(bidding, ..)| bidding.series.first)
        .text_column("Format", |(_, auction, ..)| words::format_and_name(auction.format));
    let table = bid_columns(findings, table, ["First side", "First bid"], |(.., of, _)| of[0]);
    let table = bid_columns(findings, table, ["Second side", "Second bid"], |(.., of, _)| of[1]);
    table.exact("First player's score", |(.., score)| Some(score)).done()
}

pub(super) fn replies(findings: &Findings) -> Table {
    let mut rows = Vec::new();
    for bidding in &findings.biddings {
        for (player, reply) in bidding.players.into_iter().zip(&bidding.replies) {
            let scores = reply.iter().flat_map(|of| &of.scores);
            rows.extend(scores.map(|&(bid, score)| (bidding, player, bid, score)));
        }
    }
    let table = Table::of("field", "Every bid against the field", rows)
        .series(|(bidding, ..)| bidding.series.first)
        .text("Bidder", |(_, player, ..)| player);
    let table = bid_columns(findings, table, ["Side", "Bid"], |(.., bid, _)| Some(bid));
    table.interval("Score", Unit::Share, |(.., score)| score).done()
}
