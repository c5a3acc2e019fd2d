//! The charts of one pair of players' bidding.

use brink_stats::{Auction, AuctionFormat, BestResponse, Bid, BidChoice};

use crate::chart::{Chart, Estimate, ForestPlot, GAIN, GREY, HeatCell, HeatMap, INK, LOSS, MUTED};
use crate::findings::Bidding;
use crate::words::{Unit, Words};

/// Bids up to this far above and below the equilibrium bid are charted. More would not fit a phone.
const REACH: u32 = 3;

/// Whether `bid` is near enough to `best` to be worth charting. Of the bids for the other side, only the lowest are.
fn is_near(bid: Bid, best: Bid) -> bool {
    if bid.side == best.side {
        bid.amount.abs_diff(best.amount) <= REACH
    } else {
        bid.amount + best.amount <= 1 || bid.amount == 0
    }
}

/// The `plays` to chart, in order: bids for the unwanted side, bids for the contested side from the lowest, and no bid.
fn charted(auction: &Auction, plays: impl Iterator<Item = BidChoice>) -> Vec<BidChoice> {
    let made = || auction.equilibrium.iter().flatten().map(|&(play, _)| play);
    let best = made().flatten().next().unwrap_or(Bid { side: 0, amount: 0 });
    let is_charted = |play: &BidChoice| {
        play.is_none_or(|bid| is_near(bid, best)) || made().any(|own| own == *play)
    };
    let mut plays: Vec<_> = plays.filter(is_charted).collect();
    plays.sort_by_key(|play| {
        play.map_or((2, 0), |bid| (usize::from(bid.side == best.side), bid.amount))
    });
    plays.dedup();
    plays
}

pub(super) fn scores(words: Words, bidding: &Bidding, auction: &Auction) -> Chart {
    let [rows, mut columns] =
        [0, 1].map(|role| charted(auction, auction.scores.keys().map(|pair| pair[role])));
    let score = |row: BidChoice, column: BidChoice| auction.scores.get(&[row, column]).copied();
    columns.retain(|&column| rows.iter().any(|&row| score(row, column).is_some()));
    let usual = if bidding.is_between_equals() { 0.5 } else { auction.player_score.estimate };
    let cells = rows.iter().flat_map(|&row| columns.iter().filter_map(move |&of| score(row, of)));
    let widest = cells.map(|score| (score - usual).abs()).fold(0.01, f64::max);

    let is_made = |role: usize, play| auction.equilibrium[role].iter().any(|&(own, _)| own == play);
    let cell = |row: BidChoice, column: BidChoice| {
        score(row, column).map(|score| HeatCell {
            text: Unit::Points.show(score, 1),
            colour: if score > usual { GAIN } else { LOSS },
            depth: (score - usual).abs() / widest,
            is_boxed: is_made(0, row) && is_made(1, column),
        })
    };
    let row = |&play: &BidChoice| {
        let label = play.map_or(("no side".to_owned(), MUTED), |Bid { side, amount }| {
            (format!("{} {amount}", words.side(side)), words.colour(side))
        });
        (label, columns.iter().map(|&column| cell(play, column)).collect())
    };
    let (axes, no_bid) = match auction.format {
        AuctionFormat::Ascending => (["call", "the reply: a higher call, or yes"], "yes"),
        AuctionFormat::Glass | AuctionFormat::Official => (["own", "the opponent's bid"], "none"),
    };
    let runs = columns.chunk_by(|a, b| a.map(|bid| bid.side) == b.map(|bid| bid.side));
    let runs = runs.map(|plays| match plays[0] {
        Some(Bid { side, .. }) => {
            let amounts = plays.iter().flatten().map(|bid| bid.amount.to_string());
            ((words.side(side).to_owned(), words.colour(side)), amounts.collect())
        }
        None => ((String::new(), MUTED), vec![no_bid.to_owned()]),
    });
    let (bidder, usual) = (words.role(bidding, auction.format, 0), Unit::Share.show(usual, 0));
    let setting = words.pair_setting(bidding);
    Chart::new(
        format!("Bid against bid: the score of {bidder}, in percent"),
        format!("{setting} · the equilibrium is boxed, and green is better than {usual}"),
        HeatMap { axes, columns: runs.collect(), rows: rows.iter().map(row).collect() },
    )
}

pub(super) fn costs(
    words: Words,
    bidding: &Bidding,
    auction: &Auction,
    role: usize,
) -> Option<Chart> {
    let costs = &auction.costs[role];
    let plays = charted(auction, costs.iter().map(|&(play, _)| play));
    let rows = plays.into_iter().filter_map(|play| {
        let &(_, cost) = costs.iter().find(|(own, _)| *own == play)?;
        let colour = play.map_or(GREY, |bid| words.colour(bid.side));
        Some(Estimate::new(words.play(play, auction.format), cost, colour))
    });
    let against = match (auction.format, role) {
        (AuctionFormat::Ascending, 0) => "with each opening".to_owned(),
        _ => format!("against {}", words.mix(&auction.equilibrium[1 - role], auction.format)),
    };
    let title = format!("Points lost by {} {against}", words.role(bidding, auction.format, role));
    let plot = ForestPlot::new(Unit::Points, 0.0, rows);
    (plot.rows.len() > 1).then(|| Chart::new(title, words.pair_setting(bidding), plot))
}

pub(super) fn fixed(words: Words, bidding: &Bidding) -> Chart {
    let (best, scores) = (bidding.fixed.handicap, bidding.fixed.side_scores.iter());
    let rows = scores.filter(|(at, _)| at.abs_diff(best) <= REACH.into()).map(|&(at, score)| {
        let colour = if at == best { INK } else { words.colour(usize::from(score.estimate < 0.5)) };
        Estimate::new(words.signed(bidding.series.first, at), score, colour)
    });
    let title = words.how_often_wins() + " at each fixed handicap, on the fitted curve";
    let plot = ForestPlot::new(Unit::Share, 0.5, rows);
    Chart::new(title, words.pair_setting(bidding), plot)
}

pub(crate) fn reply(words: Words, bidding: &Bidding, role: usize) -> Option<Chart> {
    let BestResponse { best, scores, .. } = bidding.replies[role].as_ref()?;
    let is_made = |bid: Bid| bidding.field.iter().any(|of| of.0 == bid);
    let is_charted = |bid: Bid| is_made(bid) || (bid.side == best.side && is_near(bid, *best));
    let mut near = Vec::from_iter(scores.iter().filter(|(bid, _)| is_charted(*bid)));
    near.sort_by_key(|(bid, _)| (bid.side == best.side, bid.amount));
    let row = |&(bid, score)| Estimate::new(words.bid(bid), score, words.colour(bid.side));
    let rows = near.into_iter().map(row);
    let bidder = words.role(bidding, AuctionFormat::Glass, role);
    let title = format!("How often {bidder} wins with each bid, against those opponents");
    let plot = ForestPlot::new(Unit::Share, 0.5, rows);
    Some(Chart::new(title, words.pair_setting(bidding), plot))
}
