//! The ways of settling who plays which side, side by side and then one by one.

pub(crate) mod charts;
mod tables;

use brink_stats::AuctionFormat;

use super::{Section, TOO_MANY_CHARTS};
use crate::findings::{Bidding, Findings};
use crate::words::{FIELD_IS_BEYOND, Unit, listed};

/// The most pairs of players, each under one variant, that get charts.
const MOST_CHARTED: usize = 4;

const INTRODUCTION: &str = "Any of these formats is fair to equal players, so judge one by how even the game then played \
    is, and by how often the better player wins. An equilibrium is a pair of bids that neither player can improve on. In \
    a match of two games each player takes each side once, and a level match counts as half a win.";

const GLASS: &str = "Each player secretly names a side and a number, or no side. If both name the same side, \
    the higher number takes it and the opponent gets that number as a handicap; a coin settles a tie. \
    Otherwise there is no handicap. Between equal players, the bid that cannot be beaten is the fair handicap \
    rounded down, and any lower bid costs the same: it hands the opponent the side at their own price.";

const OFFICIAL: &str = "The same, except that each player must name a side. Naming none never does better \
    than naming the other, so the equilibrium is the same.";

const ASCENDING: &str = "The first player names a side and a number aloud. Then each in turn either accepts \
    that number as a handicap and takes the other side, or names a higher one. Between equal players it ends \
    at the most even whole handicap, and whoever calls first can steer to the better side of that.";

const FIXED: &str = "The handicap is set beforehand, and a coin settles the sides.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let first = findings.biddings.first()?;
    let mut introduction = INTRODUCTION.to_owned();
    if findings.biddings.iter().any(|bidding| bidding.auctions.len() < 3) {
        introduction += " An auction is left out where it needs a handicap that was not tried: add every one from none upward.";
    }
    if findings.biddings.len() > MOST_CHARTED {
        introduction += TOO_MANY_CHARTS;
    }
    let mut section = Section::new("bidding", "Bidding", introduction)
        .table(tables::formats(findings).opened_if_short())
        .parts(parts(findings, first, "bidding"));
    for (bidding, number) in findings.biddings.iter().zip(1..).take(MOST_CHARTED).skip(1) {
        let id = format!("bidding-{number}");
        let setting = findings.words().pair_setting(bidding).replace(" ·", ",");
        let part = Section::new(&id, format!("The same for {setting}"), "");
        section
            .parts
            .push(Section { is_folded: true, ..part.parts(parts(findings, bidding, &id)) });
    }
    let figures = Section::new("bidding-figures", "Every bid", "")
        .table(tables::costs(findings).folded())
        .table(tables::scores(findings).for_file_only())
        .table_unless_empty(tables::replies(findings));
    Some(section.parts([figures]))
}

fn parts(findings: &Findings, bidding: &Bidding, stem: &str) -> Vec<Section> {
    let words = findings.words();
    let part = |id: &str, heading, text: &str| Section {
        is_folded: true,
        ..Section::new(format!("{stem}-{id}"), heading, text)
    };
    let auctions = bidding.auctions.iter().map(|auction| {
        let (id, heading, text) = match auction.format {
            AuctionFormat::Glass => {
                ("glass", "Sealed bids, where naming a side is optional", GLASS)
            }
            AuctionFormat::Official => {
                ("official", "Sealed bids, where each must name a side", OFFICIAL)
            }
            AuctionFormat::Ascending => ("ascending", "Open bids", ASCENDING),
        };
        let scores = charts::scores(words, bidding, auction);
        let costs =
            bidding.roles(auction).filter_map(|of| charts::costs(words, bidding, auction, of));
        part(id, heading, text).charts([scores]).charts(costs)
    });
    let mut parts: Vec<_> = auctions.collect();
    parts.push(part("fixed", "A fixed handicap", FIXED).charts([charts::fixed(words, bidding)]));
    if !bidding.field.is_empty() {
        let made =
            listed(bidding.field.iter().map(|&(bid, share)| {
                format!("{} bid {}", Unit::Share.show(share, 0), words.bid(bid))
            }));
        let gap = if bidding.replies.iter().all(Option::is_some) { "" } else { FIELD_IS_BEYOND };
        let text = format!("The study says what opponents bid in a sealed auction: {made}. {gap}");
        let replies = (0..bidding.replies.len()).filter_map(|of| charts::reply(words, bidding, of));
        parts.push(part("field", "Against the field", &text).charts(replies));
    }
    parts
}
