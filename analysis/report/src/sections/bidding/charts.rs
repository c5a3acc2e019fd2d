//! The charts of one pair of players' bidding.

use brink_stats::{Auction, AuctionFormat, BestResponse, Bid, BidChoice, Interval};

use crate::chart::{GAIN, GREY, Grid, INK, Key, LOSS, MUTED, Range, Ranges, Shade, side_colour};
use crate::findings::{Bidding, Findings};
use crate::words::{Unit, capitalised};

/// How far above and below the equilibrium bids are charted. More would not fit a phone.
const REACH: u32 = 3;

/// Whether `bid` is near enough to `best` to be worth charting. Of the other side, only the cheapest are.
fn is_near(bid: Bid, best: Bid) -> bool {
    if bid.side == best.side {
        bid.amount.abs_diff(best.amount) <= REACH
    } else {
        bid.amount + best.amount <= 1 || bid.amount == 0
    }
}

/// Those of `plays` to chart: the other side's, then the contested side's from the lowest, and then no bid.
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

pub(super) fn scores(
    findings: &Findings,
    bidding: &Bidding,
    auction: &Auction,
) -> (String, String, Grid) {
    let words = findings.words();
    let [rows, columns] =
        [0, 1].map(|role| charted(auction, auction.scores.keys().map(|pair| pair[role])));
    let score = |row: BidChoice, column: BidChoice| auction.scores.get(&[row, column]).copied();
    let columns: Vec<_> = columns
        .into_iter()
        .filter(|&column| rows.iter().any(|&row| score(row, column).is_some()))
        .collect();
    let value = auction.player_score.estimate;
    let usual = if bidding.is_between_equals() { 0.5 } else { value };
    let cells =
        rows.iter().flat_map(|&row| columns.iter().filter_map(move |&column| score(row, column)));
    let widest = cells.map(|score| (score - usual).abs()).fold(0.01, f64::max);

    let is_made = |role: usize, play: BidChoice| {
        auction.equilibrium[role].iter().any(|&(own, _)| own == play)
    };
    let shade = |row: BidChoice, column: BidChoice| {
        score(row, column).map(|score| Shade {
            text: Unit::Points.show(score, 1),
            colour: if score > usual { GAIN } else { LOSS },
            depth: (score - usual).abs() / widest,
            is_boxed: is_made(0, row) && is_made(1, column),
        })
    };
    let is_open = auction.format == AuctionFormat::Ascending;
    let label = |play: BidChoice| -> Key {
        match play {
            Some(bid) => (
                format!("{} {}", words.side(bid.side), bid.amount),
                side_colour(&words.0.sides[bid.side]),
            ),
            None => ("no side".to_owned(), MUTED),
        }
    };
    let run = |plays: &[BidChoice]| match plays[0] {
        Some(Bid { side, .. }) => {
            let amounts = plays.iter().flatten().map(|bid| bid.amount.to_string());
            (words.key(side), amounts.collect())
        }
        None => ((String::new(), MUTED), vec![if is_open { "yes" } else { "none" }.to_owned()]),
    };
    let grid = Grid {
        axes: if is_open {
            ["call", "the reply: a higher call, or yes"]
        } else {
            ["own", "the opponent's bid"]
        }
        .map(str::to_owned),
        columns: columns
            .chunk_by(|a, b| a.map(|bid| bid.side) == b.map(|bid| bid.side))
            .map(run)
            .collect(),
        rows: rows
            .iter()
            .map(|&row| (label(row), columns.iter().map(|&column| shade(row, column)).collect()))
            .collect(),
    };
    let title = format!(
        "Bid against bid: the score of {}, in percent",
        words.role(bidding, auction.format, 0)
    );
    let setting = format!(
        "{} · the equilibrium is boxed, and green is better than {}",
        words.pair_setting(findings, bidding),
        Unit::Share.show(usual, 0)
    );
    (title, setting, grid)
}

pub(super) fn costs(
    findings: &Findings,
    bidding: &Bidding,
    auction: &Auction,
    role: usize,
) -> Option<(String, String, Ranges)> {
    let (words, costs) = (findings.words(), &auction.costs[role]);
    let plays = charted(auction, costs.iter().map(|&(play, _)| play));
    let row = |play: BidChoice| {
        let &(_, cost) = costs.iter().find(|(own, _)| *own == play)?;
        let colour = play.map_or(GREY, |bid| side_colour(&words.0.sides[bid.side]));
        Some(Range::new(words.play(play, auction.format), cost, colour))
    };
    let rows: Vec<_> = plays.into_iter().filter_map(row).collect();
    let against = match (auction.format, role) {
        (AuctionFormat::Ascending, 0) => "with each opening".to_owned(),
        _ => format!("against {}", words.mix(&auction.equilibrium[1 - role], auction.format)),
    };
    let title = format!("Points lost by {} {against}", words.role(bidding, auction.format, role));
    (rows.len() > 1).then(|| {
        (
            title,
            words.pair_setting(findings, bidding),
            Ranges { unit: Unit::Points, reference: 0.0, rows },
        )
    })
}

pub(super) fn fixed(findings: &Findings, bidding: &Bidding) -> (String, String, Ranges) {
    let (words, best) = (findings.words(), bidding.fixed.handicap);
    let near = bidding
        .fixed
        .side_scores
        .iter()
        .filter(|(handicap, _)| handicap.abs_diff(best) <= REACH.into());
    let row = |&(handicap, score): &(i64, Interval)| {
        let colour = if handicap == best {
            INK
        } else {
            side_colour(&words.0.sides[usize::from(score.estimate < 0.5)])
        };
        Range::new(words.signed(handicap), score, colour)
    };
    let title =
        format!("{} at each fixed handicap, on the fitted curve", capitalised(&words.score()));
    (
        title,
        words.pair_setting(findings, bidding),
        Ranges { unit: Unit::Share, reference: 0.5, rows: near.map(row).collect() },
    )
}

pub(super) fn reply(
    findings: &Findings,
    bidding: &Bidding,
    role: usize,
    reply: &BestResponse,
) -> (String, String, Ranges) {
    let words = findings.words();
    let mut near: Vec<_> =
        reply.scores.iter().filter(|(bid, _)| is_near(*bid, reply.best)).collect();
    near.sort_by_key(|(bid, _)| (bid.side == reply.best.side, bid.amount));
    let row = |&(bid, score): &(Bid, Interval)| {
        Range::new(words.bid(bid), score, side_colour(&words.0.sides[bid.side]))
    };
    let title = format!(
        "The score of {} with each bid, against the field",
        words.role(bidding, AuctionFormat::Glass, role)
    );
    let rows = near.into_iter().map(row).collect();
    (
        title,
        words.pair_setting(findings, bidding),
        Ranges { unit: Unit::Share, reference: 0.5, rows },
    )
}
