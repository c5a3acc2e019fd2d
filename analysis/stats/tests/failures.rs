//! Whatever the failed games would have come to, the figure that they would have given lies within the interval.

use brink_kernel::Winner;
use brink_stats::{
    AuctionFormat, AuctionModel, Curve, Difference, Interval, Ladder, MatchUp, Record, Rematch,
    Totals, Verdict, head_to_head,
};

const GAMES: u64 = 10_000;

/// An arm in which the first side wins `won` percent of the games, and `failed` percent more fail.
fn record(won: u64, failed: u64) -> Record {
    let mut record = Record::new(2);
    for deal in 0..GAMES {
        match deal * 100 / GAMES {
            percent if percent < won => record.add(deal, Winner::Side(0)),
            percent if percent < won + failed => record.add_failure(deal),
            _ => record.add(deal, Winner::Side(1)),
        }
    }
    record
}

fn curve(lowest: i64, arms: &[(u64, u64)]) -> Curve {
    let records: Vec<_> = arms.iter().map(|&(won, failed)| record(won, failed)).collect();
    Curve::new(&Vec::from_iter((lowest..).zip(&records))).unwrap()
}

/// Asserts that `interval` holds `low` and `high`, and reaches no more than `slack` past them.
#[track_caller]
fn assert_spans(interval: Interval, [low, high]: [f64; 2], slack: f64) {
    let fits = (low - slack..=low).contains(&interval.low)
        && (high..=high + slack).contains(&interval.high);
    assert!(fits, "{interval:?} is not about {low} to {high}");
}

#[test]
fn a_score_runs_from_all_lost_to_all_won() {
    let score = record(45, 20).score(0).unwrap();
    assert_eq!(score.estimate, 45.0 / 80.0);
    assert_spans(score, [0.45, 0.65], 0.011);
    assert_eq!(score.verdict(0.5, 0.02), Verdict::TooFewGames);
    assert_spans(record(45, 20).score(1).unwrap(), [0.35, 0.55], 0.011);
    // Too few to overturn it leave a verdict standing.
    assert_eq!(record(60, 20).score(0).unwrap().verdict(0.5, 0.02), Verdict::Helps);
}

#[test]
fn a_difference_sets_one_arms_worst_against_the_others_best() {
    let (one, other) = (record(50, 10), record(48, 5));
    let difference = Difference::between(&[(&one, &other)], 0).unwrap();
    assert_spans(difference.interval(), [0.50 - 0.53, 0.60 - 0.48], 0.01);
    assert_eq!(difference.games_to_decide(1, GAMES, 0.02), None);
    assert_spans(head_to_head(&one, &other).unwrap(), [0.485, 0.56], 0.005);
}

#[test]
fn a_mean_allows_for_the_least_and_the_most_that_a_game_has() {
    let (mut one, mut other) =
        (Totals::new(1, Default::default()), Totals::new(1, Default::default()));
    for deal in 0..GAMES {
        let value = |_| (deal % 2 * 10) as f64;
        other.add(deal, value);
        // A fifth of the games fail, half of which would have had 0 and half 10.
        if deal < GAMES / 5 { one.add_failure(deal) } else { one.add(deal, value) }
    }
    let difference = Difference::between_means(&[(&one, &other)], 0, f64::MAX).unwrap();
    assert_spans(difference.interval(), [-1.0, 1.0], 0.2);
}

#[test]
fn a_fair_handicap_runs_between_the_two_crossings() {
    // With all lost the score passes 50% at 2.5, and with all won at 1.5.
    let failing = curve(0, &[(25, 10), (35, 10), (45, 10), (55, 10)]);
    assert_spans(failing.fair_handicap().unwrap(), [1.5, 2.5], 0.15);
    assert_spans(failing.score_at(2).unwrap(), [0.45, 0.55], 0.015);
    assert!(failing.best_whole_handicap().unwrap().1.share() < 0.5);
    let sound = curve(0, &[(40, 0), (50, 0), (60, 0), (70, 0)]);
    assert_spans(failing.worth_against(&sound).unwrap(), [-1.5, -0.5], 0.2);

    // The finished games are all above 50%, but the others may have been lost.
    let missed = curve(0, &[(40, 30), (45, 30)]).fair_handicap().unwrap_err();
    assert!(!missed.is_outside);
}

#[test]
fn a_bid_is_sure_only_if_the_failed_games_cannot_change_it() {
    let auction = |arms: &[(u64, u64)]| {
        let curve = curve(0, arms);
        AuctionModel::new(&curve, &curve).unwrap().auction(AuctionFormat::Glass).unwrap()
    };
    // The bid is the fair handicap rounded down: 1 however they went, and then 1 or 2.
    assert!(auction(&[(30, 1), (44, 1), (55, 1), (70, 1)]).agreement.share() > 0.99);
    let open = auction(&[(30, 0), (40, 0), (48, 10), (70, 0)]);
    assert!(open.agreement.share() < 0.01);
    // Equals who bid alike score a half whatever happened.
    assert!(open.player_score.high - open.player_score.low < 1e-9);
    // Raising a bid of 1 to 2 takes the second side, which then scores from 42% to 52%.
    let raise = open.costs[0]
        .iter()
        .find(|(play, _)| play.is_some_and(|bid| (bid.side, bid.amount) == (1, 2)));
    assert_spans(raise.unwrap().1, [-0.02, 0.08], 0.015);
}

#[test]
fn a_rating_allows_for_the_failed_games_of_each_seating() {
    let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
    // In each seat the first player wins 45% of the games, and 20% fail.
    let records = [record(45, 20), record(35, 20)];
    let meetings = [
        MatchUp { players: [0, 1], handicap: 0, record: &records[0] },
        MatchUp { players: [1, 0], handicap: 0, record: &records[1] },
    ];
    let ladder = Ladder::all(&meetings).remove(0);
    assert_eq!((ladder.rungs[0].player, ladder.has_sure_leader), (0, false));
    assert_spans(ladder.rungs[0].lead.unwrap().interval().unwrap(), [elo(0.45), elo(0.65)], 10.0);
}

#[test]
fn luck_allows_for_failed_deals_that_all_changed_or_all_stayed() {
    let mut rematch = Rematch::new(2);
    for (first, second, deals) in [(0, 0, 3000), (1, 1, 3000), (0, 1, 1000), (1, 0, 1000)] {
        (0..deals).for_each(|_| rematch.add([first, second].map(Winner::Side)));
    }
    (0..2000).for_each(|_| rematch.add_failure());
    assert_spans(rematch.changed().unwrap(), [0.2, 0.4], 0.011);
    // Between even sides the correlation is 1 less twice the share that changed.
    assert_spans(rematch.correlation().unwrap(), [0.2, 0.6], 0.025);
}
