//! Ratings against closed forms and a separate fit, and their intervals against a known truth.

use brink_kernel::{Stream, Winner};
use brink_stats::{Bounds, Ladder, MatchUp, Record, head_to_head};

/// The first side's wins in so many games, on deals picked by `shuffle` so that arms share no luck.
fn record(wins: u64, games: u64, shuffle: u64) -> Record {
    let (mut record, mut stream, mut left) = (Record::new(2), Stream::new(shuffle), wins);
    for deal in 0..games {
        let is_won = (stream.below((games - deal) as usize) as u64) < left;
        left -= u64::from(is_won);
        record.add(deal, Winner::Side(u8::from(!is_won)));
    }
    record
}

/// Each arm is its players, its handicap, the first side's wins and its games.
fn ladders(arms: &[([usize; 2], i64, u64, u64)]) -> Vec<Ladder> {
    let records: Vec<_> = arms.iter().zip(1..).map(|(arm, at)| record(arm.2, arm.3, at)).collect();
    let meetings = arms.iter().zip(&records).map(|(arm, of)| MatchUp {
        players: arm.0,
        handicap: arm.1,
        record: of,
    });
    Ladder::all(&meetings.collect::<Vec<_>>())
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn order(ladder: &Ladder) -> Vec<usize> {
    ladder.rungs.iter().map(|rung| rung.player).collect()
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64, within: f64) {
    assert!((found.unwrap() - expected).abs() < within, "{found:?} is not {expected}");
}

#[test]
fn two_seatings_split_into_skill_and_side() {
    let ladder = &ladders(&[([0, 1], 2, 1600, 2000), ([1, 0], 2, 800, 2000)])[0];
    assert_eq!((order(ladder), ladder.anchor, ladder.handicap), (vec![0, 1], 1, None));
    let rating = ladder.rungs[0].rating;
    assert_near(rating.estimate, (elo(0.8) - elo(0.4)) / 2.0, 0.01);
    assert_near(ladder.side.estimate, (elo(0.8) + elo(0.4)) / 2.0, 0.01);
    // Woolf's standard error of a log odds ratio.
    let error = [1600.0, 400.0, 800.0, 1200.0].map(f64::recip).iter().sum::<f64>().sqrt() / 2.0;
    let reach = 1.96 * error * 400.0 / std::f64::consts::LN_10;
    assert_near(rating.low, rating.estimate.unwrap() - reach, 0.7);
    assert_near(rating.high, rating.estimate.unwrap() + reach, 0.7);
}

/// The figures are from a fit by coordinate descent, written separately in Python.
#[test]
fn three_players_at_two_handicaps_agree_with_a_separate_fit() {
    let ladder = &ladders(&[
        ([0, 1], 0, 61, 100),
        ([1, 0], 0, 25, 100),
        ([1, 2], 0, 130, 200),
        ([2, 1], 3, 80, 200),
        ([0, 2], 3, 47, 50),
        ([1, 1], 3, 170, 300),
    ])[0];
    assert_eq!(order(ladder), [0, 1, 2]);
    assert_near(ladder.rungs[0].lead.unwrap().estimate, 144.380, 0.01);
    assert_near(ladder.rungs[1].lead.unwrap().estimate, 150.478, 0.01);
    assert_near(ladder.side.estimate, -50.036, 0.01);
    assert_near(ladder.handicap.unwrap().estimate, 37.868, 0.01);
}

#[test]
fn a_perfect_score_gives_a_bound_and_spoils_no_other_rating() {
    let ladder = &ladders(&[
        ([1, 0], 0, 1000, 1000),
        ([0, 1], 0, 0, 1000),
        ([2, 1], 0, 75_000, 100_000),
        ([1, 2], 0, 25_000, 100_000),
    ])[0];
    assert_eq!((order(ladder), ladder.anchor), (vec![2, 1, 0], 1));
    assert_near(ladder.rungs[0].rating.estimate, elo(0.75), 0.01);
    // Clopper and Pearson's bound: the score at which 2,000 straight wins have a chance of 2.5%.
    let least = elo(0.025f64.powf(1.0 / 2000.0));
    let (lead, rating) = (ladder.rungs[1].lead.unwrap(), ladder.rungs[2].rating);
    assert_near(lead.low, least, 0.1);
    assert_near(rating.high, -least, 0.1);
    assert_eq!([lead.estimate, lead.high, rating.estimate, rating.low], [None; 4]);
}

#[test]
fn what_the_games_do_not_settle_has_no_number() {
    let is_unknown = |bounds: Bounds| [bounds.estimate, bounds.low, bounds.high] == [None; 3];
    for games in [10, 1_000_000] {
        let one_seating = &ladders(&[([0, 1], 0, games * 7 / 10, games)])[0];
        assert!(is_unknown(one_seating.rungs[0].lead.unwrap()) && is_unknown(one_seating.side));
    }
    let side_always_wins = &ladders(&[([0, 1], 0, 50, 50), ([1, 0], 0, 50, 50)])[0];
    assert!(is_unknown(side_always_wins.rungs[0].lead.unwrap()));

    let both_unbeaten =
        [([0, 2], 0, 50, 50), ([2, 0], 0, 0, 50), ([1, 2], 0, 90, 90), ([2, 1], 0, 0, 90)];
    assert!(is_unknown(ladders(&both_unbeaten)[0].rungs[0].lead.unwrap()));

    let with_self_play = &ladders(&[([0, 1], 0, 700, 1000), ([1, 1], 0, 400, 1000)])[0];
    assert_near(with_self_play.rungs[0].rating.estimate, elo(0.7) - elo(0.4), 0.01);
}

#[test]
fn players_who_never_meet_are_on_separate_ladders() {
    let pairs = [[0, 3], [1, 2], [4, 4], [5, 3], [2, 1]].map(|players| (players, 0, 6, 10));
    let found = ladders(&[&pairs[..], &[([0, 1], 0, 0, 0)]].concat());
    let members = |ladder: &Ladder| {
        let mut players = order(ladder);
        players.sort();
        (players, ladder.fitted.iter().map(|&(arm, _)| arm).collect::<Vec<_>>())
    };
    let expected = [(vec![0, 3, 5], vec![0, 3]), (vec![1, 2], vec![1, 4])];
    assert_eq!(found.iter().map(members).collect::<Vec<_>>(), expected);
}

/// The share of trials whose intervals hold the top player's lead, the side's worth and the top two's
/// score against each other. In `shared` tenths of the deals, every arm has the same luck.
fn coverage(ratings: [f64; 3], games: u64, shared: usize) -> [f64; 3] {
    const TRIALS: u64 = 600;
    let (side, unit) = (-40.0, 15.0);
    let pairs = [[0, 1], [1, 0], [1, 2], [2, 1], [1, 1]];
    let arms: Vec<_> = [0, 4].into_iter().flat_map(|at| pairs.map(|pair| (pair, at))).collect();
    let score = |&([first, second], handicap): &([usize; 2], i64)| {
        let lead = ratings[first] - ratings[second] + side + unit * handicap as f64;
        1.0 / (1.0 + 10f64.powf(-lead / 400.0))
    };
    let scores: Vec<f64> = arms.iter().map(score).collect();
    let mut held = [0.0; 3];
    for trial in 0..TRIALS {
        let (mut stream, mut records) = (Stream::new(trial), vec![Record::new(2); arms.len()]);
        for deal in 0..games {
            let luck = (stream.below(10) < shared).then(|| stream.below(1_000_000));
            for (record, score) in records.iter_mut().zip(&scores) {
                let luck = luck.unwrap_or_else(|| stream.below(1_000_000));
                record.add(deal, Winner::Side(u8::from(luck as f64 >= score * 1e6)));
            }
        }
        let meetings = arms.iter().zip(&records).map(|(arm, of)| MatchUp {
            players: arm.0,
            handicap: arm.1,
            record: of,
        });
        let ladder = &Ladder::all(&meetings.collect::<Vec<_>>())[0];
        let (lead, duel) = (ladder.rungs[0].lead.unwrap(), head_to_head(&records[0], &records[1]));
        let truths = [
            (lead.low, ratings[0] - ratings[1], lead.high),
            (ladder.side.low, side, ladder.side.high),
            (duel.map(|of| of.low), (scores[0] + 1.0 - scores[1]) / 2.0, duel.map(|of| of.high)),
        ];
        for (held, (low, truth, high)) in held.iter_mut().zip(truths) {
            let holds = low.is_none_or(|low| low <= truth) && high.is_none_or(|high| truth <= high);
            *held += f64::from(holds) / TRIALS as f64;
        }
    }
    held
}

#[test]
fn intervals_hold_the_truth_whether_or_not_arms_share_their_luck() {
    for (games, shared) in [(300, 0), (300, 8), (1500, 5)] {
        let held = coverage([120.0, 0.0, -200.0], games, shared);
        assert!(held.iter().all(|held| (held - 0.95).abs() < 0.03), "{games}, {shared}: {held:?}");
    }
}

/// With so few upsets no interval can be exact, so these may err on the safe side.
#[test]
fn intervals_hold_the_truth_where_upsets_are_rare() {
    for lead in [900.0, 1050.0, 1200.0] {
        let held = coverage([lead, 0.0, -200.0], 300, 3);
        assert!(held.iter().all(|&held| held > 0.92), "{lead}: {held:?}");
    }
}

#[test]
fn a_player_in_one_seat_is_rated_by_self_play_and_not_by_how_a_seat_suits_another() {
    // Player 1 does just what player 0 does. Player 2 is a little weaker in the first seat, and hopeless in the second.
    let (alone, twin) = (([0, 0], 0, 500, 2000), ([0, 1], 0, 500, 2000));
    let ladder = &ladders(&[alone, twin, ([2, 0], 0, 400, 2000), ([0, 2], 0, 1800, 2000)])[0];
    let rating = |player| {
        ladder.rungs.iter().find(|rung| rung.player == player).unwrap().rating.estimate.unwrap()
    };
    assert_near(Some(rating(1) - rating(0)), 0.0, 0.01);
    assert_near(Some(rating(2) - rating(0)), (elo(0.2) - elo(0.9)) / 2.0, 0.01);
    assert_near(ladder.side.estimate, elo(0.25), 0.01);
}
