//! The open auction. The first player names a side and a number. Then each in turn either accepts, and takes
//! the other side with that number as a handicap, or names a higher number for the same side.

use super::scores::{Assignment, AuctionModel, Bid, Scores};
use super::{BidChoice, Solution};
use crate::zero_sum::TOLERANCE;

/// The best reply to every bid, found backwards from the highest.
pub(super) struct Replies {
    /// Indexed by side, amount and the player who made that bid: the other's best reply, and the final outcome.
    best: [Vec<[(BidChoice, Assignment); 2]>; 2],
}

impl Replies {
    pub(super) fn new(model: &AuctionModel, scores: &Scores) -> Replies {
        let of_side = |side: usize| {
            let (mut best, mut raises) = (Vec::new(), [None::<(BidChoice, Assignment)>; 2]);
            for bid in (0..=model.most(side)).rev().map(|amount| Bid { side, amount }) {
                let replies = [0, 1].map(|bidder| {
                    let accept = (None, bid.won_by(bidder));
                    better(scores, 1 - bidder, accept, raises[1 - bidder])
                });
                raises = [0, 1].map(|player| {
                    Some(better(scores, player, (Some(bid), replies[player].1), raises[player]))
                });
                best.push(replies);
            }
            best.reverse();
            best
        };
        Replies { best: [0, 1].map(of_side) }
    }

    /// The reply to `bid` by `bidder`, and where the auction then ends.
    pub(super) fn to(&self, bid: Bid, bidder: usize) -> (BidChoice, Assignment) {
        self.best[bid.side][bid.amount as usize][bidder]
    }

    /// The auction's outcome if both play their best after this opening and this reply. `None` if the reply is illegal.
    pub(super) fn end(&self, opening: Bid, reply: BidChoice) -> Option<Assignment> {
        match reply {
            None => Some(opening.won_by(0)),
            Some(raise) if raise.side == opening.side && raise.amount > opening.amount => {
                Some(self.to(raise, 1).1)
            }
            Some(_) => None,
        }
    }

    /// Finds the best opening and its reply. Ties go to the highest opening, which needs the fewest bids.
    pub(super) fn solve(&self, openings: &[Bid], scores: &Scores) -> Solution {
        let line = |&bid: &Bid| (Some(bid), self.to(bid, 0).1);
        let best =
            openings.iter().map(line).reduce(|best, next| better(scores, 0, next, Some(best)));
        let (opening, end) = best.expect("each side can be asked for");
        let reply = opening.and_then(|bid| self.to(bid, 0).0);
        Solution { plays: [vec![(opening, 1.0)], vec![(reply, 1.0)]], outcome: vec![(1.0, end)] }
    }
}

/// `one`, unless `other` ends better for `player`.
fn better(
    scores: &Scores,
    player: usize,
    one: (BidChoice, Assignment),
    other: Option<(BidChoice, Assignment)>,
) -> (BidChoice, Assignment) {
    let worth =
        |(_, end): (BidChoice, Assignment)| [1.0, -1.0][player] * scores.of_first_player(end);
    other.filter(|&other| worth(other) > worth(one) + TOLERANCE).unwrap_or(one)
}
