//! What each way of settling the sides comes to, for each pair of players.

use brink_stats::{Auction, AuctionFormat, AuctionModel, BestResponse, Bid, Curve, FixedHandicap};

use super::{Findings, Series};

/// One pair of players under one variant.
pub(crate) struct Bidding<'a> {
    /// An index into the series: that in which the first player has the first side.
    pub(crate) series: usize,
    pub(crate) players: [&'a str; 2],
    /// Those whose equilibria lie among the handicaps tried.
    pub(crate) auctions: Vec<Auction>,
    pub(crate) fixed: FixedHandicap,
    /// The study's field, with every side named.
    pub(crate) field: Vec<(Bid, f64)>,
    /// The best reply to it, where the games can tell: the first player's, and the second's if that differs.
    pub(crate) replies: Vec<Option<BestResponse>>,
}

impl Bidding<'_> {
    pub(crate) fn is_between_equals(&self) -> bool {
        self.players[0] == self.players[1]
    }

    /// The players to report on: only the first, if equal players make sealed bids.
    pub(crate) fn roles(&self, auction: &Auction) -> std::ops::Range<usize> {
        0..if self.is_between_equals() && auction.format != AuctionFormat::Ascending {
            1
        } else {
            2
        }
    }

    pub(crate) fn auction(&self, format: AuctionFormat) -> Option<&Auction> {
        self.auctions.iter().find(|auction| auction.format == format)
    }
}

pub(super) fn all<'a>(findings: &Findings<'a>) -> Vec<Bidding<'a>> {
    let of = |(index, series): (usize, &Series<'a>)| {
        let players @ [first, second] = findings.seated(series.first)?;
        let curve = |series: &Series| super::series::curve(&findings.arms, &series.arms);
        let rivals = if first == second {
            series.best_whole?;
            curve(series).and_then(|curve| AuctionModel::new(&curve, &curve))
        } else {
            let later = findings.series[index..].iter();
            let mut later = later.take_while(|other| other.first.variant == series.first.variant);
            let mirror =
                later.find(|other| findings.seated(other.first) == Some([second, first]))?;
            let [own, other]: [Option<Curve>; 2] = [series, mirror].map(curve);
            let is_known = |rivals: &AuctionModel| {
                let even = rivals.fixed().handicap as f64;
                [series, mirror].iter().all(|of| of.gap_around(&findings.arms, even).is_none())
            };
            AuctionModel::new(&own?, &other?).filter(is_known)
        };
        Some(solve(findings, index, players, &rivals?))
    };
    findings.series.iter().enumerate().filter_map(of).collect()
}

fn solve<'a>(
    findings: &Findings,
    series: usize,
    players: [&'a str; 2],
    rivals: &AuctionModel,
) -> Bidding<'a> {
    let side = |id: &String| findings.run.game.sides.iter().position(|side| side.id == *id);
    let field = findings.run.study.field.iter().map(|made| {
        let side = made.side.as_ref().and_then(side).unwrap_or(rivals.favoured_side());
        (Bid { side, amount: made.bid }, made.share)
    });
    let field: Vec<_> = field.collect();
    let repliers = if field.is_empty() { 0 } else { 1 + usize::from(players[0] != players[1]) };
    let formats = [AuctionFormat::Glass, AuctionFormat::Official, AuctionFormat::Ascending];
    Bidding {
        series,
        players,
        auctions: formats.into_iter().filter_map(|format| rivals.auction(format)).collect(),
        fixed: rivals.fixed(),
        replies: (0..repliers).map(|player| rivals.reply(player, &field)).collect(),
        field,
    }
}
