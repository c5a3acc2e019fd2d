//! The words for bids, and for those who make them.

use brink_stats::{Auction, AuctionFormat, Bid, BidChoice};

use super::{Unit, Words};
use crate::findings::Bidding;

pub(crate) const FIELD_IS_BEYOND: &str = "Some of its bids, or the best reply to them, lead beyond the handicaps \
    tried. Add every handicap from none to one past the field's highest bid.";

impl Words<'_> {
    /// Like "2 to play the USSR".
    pub(crate) fn bid(self, bid: Bid) -> String {
        format!("{} to play {}", bid.amount, self.the(bid.side))
    }

    pub(crate) fn play(self, play: BidChoice, format: AuctionFormat) -> String {
        let none = if format == AuctionFormat::Ascending { "accepting" } else { "no side" };
        play.map_or(none.to_owned(), |bid| self.bid(bid))
    }

    /// A bidding strategy in words: one bid, or several with their probabilities.
    pub(crate) fn mix(self, plays: &[(BidChoice, f64)], format: AuctionFormat) -> String {
        if let [(play, _)] = plays {
            return self.play(*play, format);
        }
        let each = plays.iter().map(|&(play, chance)| {
            format!("{} ({})", self.play(play, format), Unit::Share.show(chance, 0))
        });
        each.collect::<Vec<_>>().join(" or ")
    }

    /// What the first player bids, and the second if that differs.
    pub(crate) fn equilibrium(self, auction: &Auction) -> String {
        let [first, second] =
            auction.equilibrium.each_ref().map(|plays| self.mix(plays, auction.format));
        match (auction.format, &auction.equilibrium[0][..], &auction.equilibrium[1][..]) {
            (AuctionFormat::Ascending, _, [(Some(raise), _)]) => {
                format!("{first}, then {}", raise.amount)
            }
            (AuctionFormat::Ascending, ..) => first,
            _ if first == second => first,
            (_, [(Some(one), _)], [(Some(other), _)]) if one.side == other.side => {
                format!("{} and {second}", one.amount)
            }
            _ => format!("{first} and {second}"),
        }
    }

    /// What to call the first bidder (`role` 0) or the second (`role` 1).
    pub(crate) fn role(self, bidding: &Bidding, format: AuctionFormat, role: usize) -> String {
        match (bidding.is_between_equals(), format) {
            (false, _) => format!("“{}”", bidding.players[role]),
            (true, AuctionFormat::Ascending) => format!("the {} caller", ["first", "second"][role]),
            (true, _) => "a player".to_owned(),
        }
    }

    /// The two players and their rules.
    pub(crate) fn pair_setting(self, bidding: &Bidding) -> String {
        let (arm, [first, second]) = (bidding.series.first, bidding.players);
        if first == second {
            self.series_setting(arm)
        } else {
            format!("{} · bots: {first} against {second}", super::label(arm))
        }
    }
}

/// What a reader sees for an auction's format, and then its name in CSV files.
pub(crate) fn format_and_name(of: AuctionFormat) -> [&'static str; 2] {
    match of {
        AuctionFormat::Glass => [format(of), "Sealed, Glass"],
        AuctionFormat::Official => [format(of), "Sealed, official"],
        AuctionFormat::Ascending => [format(of); 2],
    }
}

fn format(format: AuctionFormat) -> &'static str {
    match format {
        AuctionFormat::Glass => "Sealed, side optional",
        AuctionFormat::Official => "Sealed, side required",
        AuctionFormat::Ascending => "Open",
    }
}
