//! The statistics against figures worked out by other means.

use brink_kernel::Winner;
use brink_stats::{
    Auction, Bid, Curve, Difference, Interval, Record, Verdict, mean, mean_of_sums, wilson,
};

#[track_caller]
fn assert_ends(interval: Interval, low: f64, high: f64) {
    let is_close = (interval.low - low).abs() < 1e-4 && (interval.high - high).abs() < 1e-4;
    assert!(is_close, "{interval:?} is not {low} to {high}");
}

/// A record of `games` deals, in which the first side wins those that `wins` picks.
fn record(games: u64, wins: impl Fn(u64) -> bool) -> Record {
    let mut record = Record::new(2);
    (0..games).for_each(|deal| record.add(deal, Winner::Side(u8::from(!wins(deal)))));
    record
}

/// A curve with exactly these percentages at these handicaps.
fn curve(games: u64, scores: &[(i64, u64)]) -> Curve {
    let arm = |&(handicap, percent): &(i64, u64)| {
        (handicap, record(games, |deal| deal * 100 < percent * games))
    };
    let records: Vec<_> = scores.iter().map(arm).collect();
    Curve::new(&records.iter().map(|(handicap, record)| (*handicap, record)).collect::<Vec<_>>())
        .unwrap()
}

/// The ends are the roots of (p − x)² = z² x (1 − x) / n, found with the quadratic formula.
#[test]
fn wilson_solves_the_score_equation() {
    assert_ends(wilson(81.0, 263).unwrap(), 0.25529, 0.36621);
    assert_ends(wilson(1.0, 29).unwrap(), 0.00611, 0.17176);
    assert_ends(wilson(0.0, 20).unwrap(), 0.0, 0.16113);
    assert_ends(wilson(20.0, 20).unwrap(), 0.83887, 1.0);
    assert_eq!(wilson(0.0, 0), None);
}

#[test]
fn a_draw_is_shared_among_the_sides() {
    let mut two = record(215, |deal| deal < 105);
    (215..218).for_each(|deal| two.add(deal, Winner::Draw));
    assert_eq!((two.wins(0), two.wins(1), two.draws(), two.games()), (105, 110, 3, 218));
    assert_ends(two.score(0).unwrap(), 0.42295, 0.55451);

    let mut three = Record::new(3);
    (0..3).for_each(|deal| three.add(deal, Winner::Draw));
    three.add(5000, Winner::Side(2));
    assert_eq!([0, 1, 2].map(|side| three.score(side).unwrap().estimate), [0.25, 0.25, 0.5]);
}

/// The values 1 to 5 have mean 3 and standard error √½, and t for 4 degrees of freedom is 2.7764.
#[test]
fn a_mean_has_students_interval() {
    assert_ends(mean(&[0, 1, 1, 1, 1, 1]).unwrap(), 1.03676, 4.96324);
    assert_eq!(mean(&[0, 0, 9]), None);
    assert_ends(mean_of_sums(5, -15.0, 55.0).unwrap(), -4.96324, -1.03676);
    assert_eq!([mean_of_sums(9, 18.0, 36.0), mean_of_sums(0, 0.0, 0.0)], [None; 2]);
}

/// From Bonett and Price's formula on the discordant counts: 12 and 2 of 50, then none of 100.
#[test]
fn a_difference_follows_from_the_deals_that_went_differently() {
    let (a, b) = (record(50, |deal| deal < 32), record(50, |deal| (12..34).contains(&deal)));
    let difference = Difference::between(&[(&a, &b)], 0).unwrap();
    assert!((difference.interval().estimate - 0.2).abs() < 1e-12);
    assert_ends(difference.interval(), 0.05089, 0.33372);
    assert_ends(difference.interval_among(10), -0.01023, 0.39484);
    // Apart the variances are .64 × .36 and .44 × .56; together, 14/50 − .2².
    assert!((difference.pairing_gain().unwrap() - 0.4768 / 0.24).abs() < 1e-9);

    let same = record(100, |deal| deal < 40);
    let nothing = Difference::between(&[(&same, &same)], 0).unwrap();
    assert_ends(nothing.interval(), -0.02717, 0.02717);
    assert_eq!(nothing.pairing_gain(), None);
    assert!(Difference::between(&[(&same, &Record::new(2))], 0).is_none());
}

#[test]
fn a_verdict_respects_the_margin() {
    let verdict = |low, high| Interval { estimate: low, low, high }.verdict(0.5, 0.02);
    assert_eq!(verdict(0.505, 0.515), Verdict::NoEffect);
    assert_eq!(verdict(0.505, 0.53), Verdict::Helps);
    assert_eq!(verdict(0.4, 0.49), Verdict::Hurts);
    assert_eq!(verdict(0.49, 0.53), Verdict::TooFewGames);
}

#[test]
fn the_fair_handicap_interpolates_a_monotone_fit() {
    for (scores, fair) in [
        (&[(0, 30), (1, 41), (2, 51), (3, 70)][..], 1.9),
        (&[(4, 90), (-4, 20), (0, 60)], -1.0),
        // 52 and 44 pool to 48, from where the line to 68 crosses a tenth of the way along.
        (&[(0, 30), (1, 52), (2, 44), (3, 68)], 2.1),
        (&[(0, 30), (1, 50), (2, 50), (3, 60)], 1.5),
    ] {
        let found = curve(5000, scores).fair_handicap().unwrap();
        assert!((found.estimate - fair).abs() < 1e-9, "{found:?} is not {fair}");
    }
}

#[test]
fn there_is_no_fair_handicap_unless_a_half_is_surely_bracketed() {
    let advice = |games, scores: &[_]| {
        let missed = curve(games, scores).fair_handicap().unwrap_err();
        (missed.try_below, missed.try_above, missed.is_outside)
    };
    assert_eq!(advice(1000, &[(0, 30), (3, 40)]), (None, Some(4), true));
    assert_eq!(advice(1000, &[(0, 100), (3, 100)]), (Some(-1), None, true));
    assert_eq!(advice(1000, &[(0, 30), (3, 51)]), (None, Some(4), false));
    assert_eq!(advice(1, &[(0, 0), (3, 100)]), (Some(-1), Some(4), false));
}

/// Three deals in 1,000 are 0.3 points, and the curve climbs 20 points a step.
#[test]
fn rules_that_changed_no_game_are_not_surely_worth_nothing() {
    let same = curve(1000, &[(0, 40), (1, 60)]);
    assert_ends(same.worth_against(&same).unwrap(), -0.015, 0.015);
}

/// The first player's score, straight from the rule's text. `None` names no side.
fn payoff(mine: Option<Bid>, theirs: Bid, first_side_score: &dyn Fn(i64) -> f64) -> f64 {
    let as_side = |side: usize, conceded: i64| match side {
        0 => first_side_score(-conceded),
        _ => 1.0 - first_side_score(conceded),
    };
    let Some(mine) = mine.filter(|mine| mine.side == theirs.side) else {
        return as_side(1 - theirs.side, 0);
    };
    let winning = as_side(mine.side, mine.amount.into());
    let losing = 1.0 - as_side(theirs.side, theirs.amount.into());
    match mine.amount.cmp(&theirs.amount) {
        std::cmp::Ordering::Greater => winning,
        std::cmp::Ordering::Less => losing,
        std::cmp::Ordering::Equal => (winning + losing) / 2.0,
    }
}

#[test]
fn the_auction_agrees_with_a_search_of_every_pair_of_bids() {
    for (percents, side, amount) in [
        ([10, 15, 20, 25, 30, 41, 51, 60, 62], 1, 1),
        ([20, 40, 55, 60, 61, 70, 75, 80, 85], 0, 2),
        ([10, 15, 20, 25, 45, 55, 60, 70, 80], 1, 0),
        ([10, 15, 20, 45, 55, 56, 60, 70, 80], 0, 0),
    ] {
        let score = |handicap: i64| percents[(handicap + 4) as usize] as f64 / 100.0;
        let bids = || (0..2).flat_map(|side| (0..=4).map(move |amount| Bid { side, amount }));
        let is_unbeaten = |&bid: &Bid| {
            bids().map(Some).chain([None]).all(|reply| payoff(reply, bid, &score) < 0.5 + 1e-9)
        };
        let best = Bid { side, amount };
        assert_eq!(bids().filter(is_unbeaten).collect::<Vec<_>>(), [best]);

        let auction = Auction::solve(&curve(5000, &Vec::from_iter((-4..).zip(percents)))).unwrap();
        assert_eq!((auction.equilibrium, auction.costs.len()), (best, 5));
        assert!((auction.first_side_score.estimate - score(best.handicap())).abs() < 1e-9);
        for (bid, cost) in auction.costs {
            assert!((cost.estimate - (0.5 - payoff(Some(bid), best, &score))).abs() < 1e-9);
        }
    }
}

#[test]
fn the_auction_is_a_toss_up_when_a_whole_handicap_is_fair() {
    let confidence =
        |middle| Auction::solve(&curve(1000, &[(0, 30), (1, middle), (2, 70)])).unwrap().confidence;
    assert!((confidence(50) - 0.5).abs() < 0.06);
    assert!(confidence(42) > 0.99);
}
