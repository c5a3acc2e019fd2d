//! The auctions against cases worked out by other means.

use brink_kernel::Winner;
use brink_stats::{Auction, AuctionFormat, AuctionModel, Bid, BidChoice, Curve, Record};

const SEALED: [AuctionFormat; 2] = [AuctionFormat::Glass, AuctionFormat::Official];

/// A curve with exactly these percentages, from the handicap `lowest` up.
fn curve(games: u64, lowest: i64, percents: &[u64]) -> Curve {
    let record = |percent: &u64| {
        let mut record = Record::new(2);
        (0..games).for_each(|deal| {
            record.add(deal, Winner::Side(u8::from(deal * 100 >= percent * games)))
        });
        record
    };
    let records: Vec<_> = percents.iter().map(record).collect();
    Curve::new(&Vec::from_iter((lowest..).zip(&records))).unwrap()
}

fn equals(games: u64, lowest: i64, percents: &[u64]) -> AuctionModel {
    let curve = curve(games, lowest, percents);
    AuctionModel::new(&curve, &curve).unwrap()
}

fn bid(side: usize, amount: u32) -> BidChoice {
    Some(Bid { side, amount })
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

fn cost(auction: &Auction, player: usize, play: BidChoice) -> f64 {
    auction.costs[player].iter().find(|(other, _)| *other == play).unwrap().1.estimate
}

/// With q(b) the favoured side's score after conceding b, both bid the b for which q(b) ≥ ½ ≥ q(b + 1). Against
/// that, a higher bid c scores q(c), a lower one 1 − q(b), and leaving the side uncontested 1 − q(0).
#[test]
fn equal_players_bid_the_fair_handicap_rounded_down() {
    for (percents, side, amount) in [
        ([10, 15, 20, 25, 30, 41, 51, 60, 62], 1, 1),
        ([20, 40, 55, 60, 61, 70, 75, 80, 85], 0, 2),
        ([10, 15, 20, 25, 45, 55, 60, 70, 80], 1, 0),
        ([10, 15, 20, 45, 55, 56, 60, 70, 80], 0, 0),
    ] {
        let q = |conceded: u32| match side {
            0 => percents[4 - conceded as usize] as f64 / 100.0,
            _ => 1.0 - percents[4 + conceded as usize] as f64 / 100.0,
        };
        for format in SEALED {
            let auction = equals(5000, -4, &percents).auction(format).unwrap();
            assert_eq!(auction.equilibrium, [[(bid(side, amount), 1.0)]; 2]);
            assert_close(auction.player_score.estimate, 0.5);
            assert_close(auction.side_score.estimate, [q(amount), 1.0 - q(amount)][side]);
            for player in 0..2 {
                for other in (0..=4).filter(|&other| other != amount) {
                    let score = if other > amount { q(other) } else { 1.0 - q(amount) };
                    assert_close(cost(&auction, player, bid(side, other)), 0.5 - score);
                }
                assert_close(cost(&auction, player, bid(1 - side, 3)), q(0) - 0.5);
            }
        }
    }
}

#[test]
fn only_glass_lets_a_player_name_no_side() {
    let [glass, official] =
        SEALED.map(|format| equals(5000, 0, &[40, 46, 52, 58]).auction(format).unwrap());
    assert_close(glass.scores[&[None, None]], 0.5);
    assert_close(glass.scores[&[bid(1, 3), None]], 0.6);
    assert_close(glass.scores[&[None, bid(0, 0)]], 0.6);
    assert_close(cost(&glass, 0, None), 0.1);
    assert!(official.scores.keys().flatten().all(Option::is_some));
}

#[test]
fn it_is_a_toss_up_when_a_whole_handicap_is_fair() {
    let confidence = |middle| {
        equals(1000, 0, &[30, middle, 70]).auction(AuctionFormat::Glass).unwrap().agreement.share()
    };
    assert!((confidence(50) - 0.5).abs() < 0.06);
    assert!(confidence(42) > 0.99);
}

#[test]
fn nothing_is_said_of_handicaps_that_were_not_tried() {
    let lopsided = curve(1000, 0, &[30, 35, 40]);
    assert!(AuctionModel::new(&lopsided, &lopsided).is_none());
    let auction = equals(5000, 1, &[40, 46, 56]).auction(AuctionFormat::Glass).unwrap();
    assert_eq!((auction.equilibrium[0][0].0, auction.handicap), (bid(1, 2), Some(2)));
    assert!(auction.costs[0].iter().all(|(play, _)| play.is_some_and(|bid| bid.side == 1)));
    assert!(!auction.scores.contains_key(&[bid(1, 0), bid(1, 0)]));
}

/// The first player scores 54, 64, 74 or 84 as the first side, and as the second 70, 68, 66 or 64.
///
/// | first's bid | 0  | 1  | 2  | 3  |
/// | 0           | 62 | 64 | 74 | 84 |
/// | 1           | 68 | 66 | 74 | 84 |
/// | 2           | 66 | 66 | 70 | 84 |
///
/// So the second, which gains little from a handicap, holds it to 66 by bidding 1.
#[test]
fn unequal_players_need_the_whole_matrix() {
    let rivals =
        AuctionModel::new(&curve(5000, 0, &[54, 64, 74, 84]), &curve(5000, 0, &[30, 32, 34, 36]))
            .unwrap();
    let auction = rivals.auction(AuctionFormat::Official).unwrap();
    assert_eq!(auction.equilibrium, [[(bid(1, 1), 1.0)]; 2]);
    assert_close(auction.player_score.estimate, 0.66);
    assert_close(auction.side_score.estimate, 0.48);
    assert_close(auction.scores[&[bid(1, 1), bid(1, 0)]], 0.68);
    assert_close(cost(&auction, 0, bid(1, 0)), 0.02);
    assert_close(cost(&auction, 1, bid(1, 2)), 0.08);

    let fixed = rivals.fixed();
    assert_eq!(fixed.handicap, 1);
    assert_close(fixed.player_score.estimate, 0.66);
}

/// The second side scores 53 after paying 2 and 48 after paying 3. So a call of 2 is raised, since 48 beats the
/// 47 of accepting it, and the caller is left the better side of a game at 3.
#[test]
fn the_player_who_opens_an_ascending_auction_has_the_edge() {
    let auction =
        equals(5000, -1, &[30, 38, 43, 47, 52, 60]).auction(AuctionFormat::Ascending).unwrap();
    assert_eq!(auction.equilibrium, [[(bid(1, 2), 1.0)], [(bid(1, 3), 1.0)]]);
    assert_close(auction.player_score.estimate, 0.52);
    // Too low an opening lets the other make that call.
    assert_close(cost(&auction, 0, bid(1, 0)), 0.04);
    assert_close(cost(&auction, 0, bid(1, 3)), 0.04);
    assert_close(cost(&auction, 0, bid(0, 0)), 0.14);
    assert_close(cost(&auction, 1, None), 0.01);
    assert_close(cost(&auction, 1, bid(1, 4)), 0.08);
    assert_close(auction.scores[&[bid(1, 0), bid(1, 1)]], 0.52);
    assert!(!auction.scores.contains_key(&[bid(1, 2), bid(1, 1)]));

    // It may end at the highest handicap tried.
    assert_eq!(
        equals(5000, 0, &[38, 44, 52]).auction(AuctionFormat::Ascending).unwrap().handicap,
        Some(2)
    );

    // Where the step up costs more than accepting does, the call stands.
    let auction = equals(5000, 0, &[38, 49, 56, 60]).auction(AuctionFormat::Ascending).unwrap();
    assert_eq!(auction.equilibrium, [[(bid(1, 1), 1.0)], [(None, 1.0)]]);
    assert_close(auction.player_score.estimate, 0.51);
}

/// Against 60% who bid 2 and 40% who bid 4, a bid of 3 takes the side from the first at 3, and is paid 4 by
/// the rest: 0.6 × 48 + 0.4 × 60. A bid of 2 gets 0.6 × 50 + 0.4 × 60, and one of 1 gets 0.6 × 47 + 0.4 × 60.
#[test]
fn the_best_reply_to_a_field() {
    let rivals = equals(5000, 0, &[38, 43, 47, 52, 60]);
    let field = |low: u32, high: u32| {
        [(low, 0.6), (high, 0.4)].map(|(amount, share)| (Bid { side: 1, amount }, share))
    };
    let reply = rivals.reply(0, &field(2, 4)).unwrap();
    assert_eq!((rivals.favoured_side(), Some(reply.best)), (1, bid(1, 2)));
    for (amount, score) in [(1, 0.522), (2, 0.54), (3, 0.528), (4, 0.44)] {
        let found = reply.scores.iter().find(|(of, _)| Some(*of) == bid(1, amount)).unwrap();
        assert_close(found.1.estimate, score);
    }
    // A timid field is outbid by one, and no more.
    assert_eq!(Some(rivals.reply(1, &field(0, 0)).unwrap().best), bid(1, 1));
    assert!(rivals.reply(0, &field(2, 5)).is_none());
}
