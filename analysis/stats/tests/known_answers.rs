//! The statistics against figures worked out by other means.

use brink_kernel::Winner;
use brink_stats::{
    Curve, Difference, Interval, Record, Rematch, Totals, Verdict, mean, mean_of_sums, wilson,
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

#[test]
fn the_best_whole_handicap_is_the_one_whose_score_is_nearest_even() {
    let best = |scores: &[(i64, u64)]| {
        curve(4000, scores).best_whole_handicap().map(|(at, of)| (at, of.share()))
    };
    assert!(matches!(best(&[(0, 40), (1, 46), (2, 51), (3, 58)]), Some((2, 0.99..))));
    assert!(matches!(best(&[(-4, 30), (0, 62)]), Some((-2 | -1, 0.4..0.6))));
    assert!(matches!(best(&[(0, 41), (1, 41), (2, 70)]), Some((1, _))));
    assert_eq!(best(&[(0, 40), (1, 45)]), None);
}

/// With equal margins the correlation is the phi coefficient: (ad − bc) / √(product of the margins).
#[test]
fn a_rematch_has_the_phi_coefficient() {
    let rematch = |counts: [u32; 4]| {
        let mut rematch = Rematch::new(2);
        for (cell, count) in (0..).zip(counts) {
            (0..count).for_each(|_| rematch.add([cell / 2, cell % 2].map(Winner::Side)));
        }
        rematch
    };
    let mixed = rematch([450, 150, 150, 250]);
    let phi = (450.0 * 250.0 - 150.0 * 150.0) / (600.0 * 400.0);
    assert!((mixed.correlation().unwrap().estimate - phi).abs() < 1e-12);
    assert_eq!(mixed.changed().unwrap().estimate, 0.3);
    let same = rematch([20, 0, 0, 20]).correlation().unwrap();
    assert!(same.estimate == 1.0 && same.low < 0.9);
    assert_eq!(rematch([40, 0, 0, 0]).correlation(), None);
}

#[test]
fn a_difference_of_means_cancels_what_the_deals_share() {
    let totals = |more: u64| {
        let mut totals = Totals::new(2, Default::default());
        (0..1000).for_each(|deal| totals.add(deal, |kind| (deal % 10 + more * kind as u64) as f64));
        totals
    };
    let (longer, usual) = (totals(3), totals(0));
    assert_eq!(longer.mean(1), Some(7.5));
    let change =
        |kind| Difference::between_means(&[(&longer, &usual)], kind, 99.0).unwrap().interval();
    assert!(change(1).estimate == 3.0 && change(1).low > 2.97);
    assert!(change(0).estimate == 0.0 && (0.001..0.01).contains(&change(0).high));
}
