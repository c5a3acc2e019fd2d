//! The outcome of each way to decide who plays which side (auctions or a fixed handicap), for each pair of players.

use brink_stats::{
    Auction, AuctionFormat, AuctionModel, BestResponse, Bid, FixedHandicap, TwoGames,
};

use super::{Findings, Series};

/// The bidding results for one pair of players under one variant.
pub(crate) struct Bidding<'a> {
    /// The series in which the first player has the first side.
    pub(crate) series: Series<'a>,
    pub(crate) players: [&'a str; 2],
    /// The solved auctions. A format is left out if its equilibrium needs a handicap outside the range tried.
    pub(crate) auctions: Vec<Auction>,
    pub(crate) fixed: FixedHandicap,
    pub(crate) two_games: TwoGames,
    /// The opponents' bids from the study's `bidding.field`, with their shares. The favoured side is the default side.
    pub(crate) field: Vec<(Bid, f64)>,
    /// Each distinct player's best bid against `field`, or `None` where the games cannot tell.
    pub(crate) replies: Vec<Option<BestResponse>>,
}

impl Bidding<'_> {
    pub(crate) fn is_between_equals(&self) -> bool {
        self.players[0] == self.players[1]
    }

    /// The players to report on: only the first, if equal players make sealed bids.
    pub(crate) fn roles(&self, auction: &Auction) -> std::ops::Range<usize> {
        let is_symmetric = self.is_between_equals() && auction.format != AuctionFormat::Ascending;
        0..if is_symmetric { 1 } else { 2 }
    }

    pub(crate) fn auction(&self, format: AuctionFormat) -> Option<&Auction> {
        self.auctions.iter().find(|auction| auction.format == format)
    }
}

pub(super) fn all<'a>(findings: &Findings<'a>) -> Vec<Bidding<'a>> {
    (0..findings.series.len()).filter_map(|index| solve(findings, index)).collect()
}

/// The auctions between the players of the series at this index, if its games can tell how they would go.
fn solve<'a>(findings: &Findings<'a>, index: usize) -> Option<Bidding<'a>> {
    let series = &findings.series[index];
    let players @ [first, second] = findings.seated(series.first)?;
    let model = if first == second {
        series.best_whole?;
        let curve = series.curve()?;
        AuctionModel::new(&curve, &curve)?
    } else {
        let later = findings.series[index..].iter();
        let mut later = later.take_while(|other| other.first.variant == series.first.variant);
        let mirror = later.find(|other| findings.seated(other.first) == Some([second, first]))?;
        let model = AuctionModel::new(&series.curve()?, &mirror.curve()?)?;
        let even = model.fixed().handicap as f64;
        series.gap_around(even).or(mirror.gap_around(even)).is_none().then_some(model)?
    };
    let field = findings.run.study.field.iter().map(|made| {
        let side = made.side.as_ref().and_then(|id| findings.words().side_index(id));
        (Bid { side: side.unwrap_or(model.favoured_side()), amount: made.bid }, made.share)
    });
    let field: Vec<_> = field.collect();
    let repliers = if field.is_empty() { 0 } else { 1 + usize::from(first != second) };
    let record = &series.least_handicapped().record;
    let formats = [AuctionFormat::Glass, AuctionFormat::Official, AuctionFormat::Ascending];
    Some(Bidding {
        series: series.clone(),
        players,
        auctions: formats.into_iter().filter_map(|format| model.auction(format)).collect(),
        fixed: model.fixed(),
        two_games: model.two_games(record.draws() as f64 / record.games().max(1) as f64),
        replies: (0..repliers).map(|player| model.reply(player, &field)).collect(),
        field,
    })
}
