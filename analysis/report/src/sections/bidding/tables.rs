//! The tables of bidding, for every pair of players.

use brink_stats::{Auction, BidChoice, Interval};

use crate::findings::{Bidding, Findings};
use crate::table::{Builder, Table};
use crate::words::{self, Unit};

/// A table whose rows each start with the pair of players that they are about.
fn of<'a, T>(
    findings: &Findings,
    name: &'static str,
    caption: &str,
    rows: impl IntoIterator<Item = (&'a Bidding<'a>, T)>,
) -> Builder<(&'a Bidding<'a>, T)> {
    let arm = |bidding: &Bidding| findings.series[bidding.series].first;
    Table::of(name, caption, rows)
        .context("Variant", |(bidding, _)| arm(bidding).variant.clone())
        .context("Players", |(bidding, _)| arm(bidding).players.clone())
}

fn auctions<'a>(findings: &'a Findings) -> impl Iterator<Item = (&'a Bidding<'a>, &'a Auction)> {
    findings
        .biddings
        .iter()
        .flat_map(|bidding| bidding.auctions.iter().map(move |auction| (bidding, auction)))
}

pub(super) fn formats(findings: &Findings) -> Table {
    struct BidRow {
        format: &'static str,
        result: String,
        confidence: f64,
        scores: [Interval; 2],
    }
    let words = findings.words();
    let rows = findings.biddings.iter().flat_map(|bidding| {
        let auctions = bidding.auctions.iter().map(|auction| BidRow {
            format: words::format(auction.format),
            result: words.equilibrium(auction),
            confidence: auction.confidence,
            scores: [auction.side_score, auction.player_score],
        });
        let fixed = &bidding.fixed;
        let fixed = BidRow {
            format: "Fixed",
            result: words.signed(fixed.handicap),
            confidence: fixed.confidence,
            scores: [fixed.side_score, fixed.player_score],
        };
        auctions.chain([fixed]).map(move |row| (bidding, row))
    });
    of(findings, "bids", "The formats side by side", rows)
        .text("Format", |(_, row)| row.format.to_owned())
        .text("Best play", |(_, row)| row.result.clone())
        .single("Confidence", |(_, row)| Some(row.confidence), words::confidence)
        .interval(&format!("{} score", words.side(0)), Unit::Share, |(_, row)| Some(row.scores[0]))
        .interval("First player's score", Unit::Share, |(_, row)| Some(row.scores[1]))
        .done()
}

fn play_columns<T>(
    findings: &Findings,
    table: Builder<T>,
    whose: &str,
    play: impl Fn(&T) -> BidChoice,
) -> Builder<T> {
    let side = |row: &T| play(row).map_or("none", |bid| findings.words().side(bid.side)).to_owned();
    let heading = |noun: &str| words::capitalised(format!("{whose} {noun}").trim());
    table.text(&heading("side"), side).count(&heading("bid"), |row| Some(play(row)?.amount.into()))
}

pub(super) fn costs(findings: &Findings) -> Table {
    let rows = auctions(findings).flat_map(|(bidding, auction)| {
        let of_role = move |role: usize| {
            auction.costs[role]
                .iter()
                .map(move |&(play, cost)| (bidding, (auction.format, role, play, cost)))
        };
        bidding.roles(auction).flat_map(of_role)
    });
    let table =
        of(findings, "bid-costs", "What every bid costs against the equilibrium, in points", rows)
            .text("Format", |(_, (format, ..))| words::format(*format).to_owned())
            .text("Bidder", |(_, (_, role, ..))| ["first", "second"][*role].to_owned());
    play_columns(findings, table, "", |(_, (_, _, play, _))| *play)
        .interval("Cost", Unit::Points, |(_, (.., cost))| Some(*cost))
        .done()
}

/// Only the baseline's, or else the first, since there is a row for every pair of bids.
pub(super) fn scores(findings: &Findings) -> Table {
    let variant = |bidding: &Bidding| &findings.series[bidding.series].first.variant;
    let first = auctions(findings)
        .take_while(|(bidding, _)| variant(bidding) == variant(&findings.biddings[0]));
    let rows = first.flat_map(|(bidding, auction)| {
        auction.scores.iter().map(move |(&plays, &score)| (bidding, (auction.format, plays, score)))
    });
    let mut table = of(findings, "bid-scores", "Bid against bid", rows)
        .text("Format", |(_, (format, ..))| words::format(*format).to_owned());
    for (role, whose) in ["first", "second"].into_iter().enumerate() {
        table = play_columns(findings, table, whose, |(_, (_, plays, _))| plays[role]);
    }
    table.number("First player's score", |(_, (.., score))| Some(*score)).done()
}

pub(super) fn replies(findings: &Findings) -> Option<Table> {
    let rows = findings.biddings.iter().flat_map(|bidding| {
        let replies = bidding.players.into_iter().zip(&bidding.replies);
        let scores = replies.flat_map(|(player, reply)| {
            reply.iter().flat_map(|of| &of.scores).map(move |&(bid, score)| (player, bid, score))
        });
        scores.map(move |row| (bidding, row))
    });
    let table = of(findings, "field", "Every bid against the field", rows)
        .text("Bidder", |(_, (player, ..))| (*player).to_owned());
    let table = play_columns(findings, table, "", |(_, (_, bid, _))| Some(*bid));
    Some(table.interval("Score", Unit::Share, |(_, (.., score))| Some(*score)).done())
        .filter(|table| !table.rows.is_empty())
}
