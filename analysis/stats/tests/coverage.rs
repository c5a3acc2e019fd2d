//! Over many seeded trials with a known truth, 95% intervals hold it about 95% of the time.

use brink_kernel::{Stream, Winner};
use brink_stats::{
    AuctionFormat, AuctionModel, Curve, Difference, Interval, Precision, Record, Rematch, Totals,
    Verdict,
};

/// Arms in which the first side scores these thousandths. Half the deals share their luck across arms.
fn arms(stream: &mut Stream, games: u64, scores: &[usize]) -> Vec<Record> {
    let mut records = vec![Record::new(2); scores.len()];
    for deal in 0..games {
        let shared = (stream.below(2) == 0).then(|| stream.below(1000));
        for (record, &score) in records.iter_mut().zip(scores) {
            let luck = shared.unwrap_or_else(|| stream.below(1000));
            let winner = match luck.checked_sub(score - 10) {
                None => Winner::Side(0),
                Some(0..20) => Winner::Draw,
                Some(_) => Winner::Side(1),
            };
            record.add(deal, winner);
        }
    }
    records
}

/// Allows three standard errors of the count, and a point more for the methods' own approximations.
#[track_caller]
fn assert_covers(truth: f64, trials: u64, interval: impl Fn(&mut Stream) -> Interval) {
    let intervals = (0..trials).map(|trial| interval(&mut Stream::new(trial)));
    let held = intervals.filter(|found| (found.low..=found.high).contains(&truth)).count();
    let (coverage, allowed) =
        (held as f64 / trials as f64, 3.0 * (0.0475 / trials as f64).sqrt() + 0.01);
    assert!((coverage - 0.95).abs() < allowed, "{coverage} of the intervals held the truth");
}

#[test]
fn a_score() {
    for score in [100, 480] {
        let interval = |stream: &mut Stream| arms(stream, 200, &[score])[0].score(0).unwrap();
        assert_covers(score as f64 / 1000.0, 3000, interval);
    }
}

#[test]
fn a_difference_with_few_deals_and_with_several_to_a_bucket() {
    for games in [60, 2500] {
        assert_covers(0.05, 1500, |stream| {
            let arms = arms(stream, games, &[500, 450]);
            Difference::between(&[(&arms[0], &arms[1])], 0).unwrap().interval()
        });
    }
}

#[test]
fn a_difference_averaged_over_handicaps() {
    assert_covers(0.04, 1500, |stream| {
        let arms = arms(stream, 400, &[450, 400, 630, 600]);
        Difference::between(&[(&arms[0], &arms[1]), (&arms[2], &arms[3])], 0).unwrap().interval()
    });
}

fn curve(records: &[Record]) -> Curve {
    Curve::new(&Vec::from_iter((0..).zip(records))).unwrap()
}

#[test]
fn a_fair_handicap() {
    assert_covers(1.6, 400, |stream| {
        curve(&arms(stream, 1100, &[380, 455, 530, 605])).fair_handicap().unwrap()
    });
}

#[test]
fn the_worth_of_a_variant() {
    assert_covers(0.5, 400, |stream| {
        let arms = arms(stream, 300, &[250, 450, 650, 350, 550, 750]);
        curve(&arms[3..]).worth_against(&curve(&arms[..3])).unwrap()
    });
}

#[test]
fn the_score_of_the_stronger_player_after_an_auction() {
    // Both bid 1 for the second side, and so the coin seats them.
    assert_covers((0.53 + 1.0 - 0.33) / 2.0, 300, |stream| {
        let arms = arms(stream, 700, &[390, 530, 670, 810, 190, 330, 470, 610]);
        let rivals = AuctionModel::new(&curve(&arms[..4]), &curve(&arms[4..])).unwrap();
        rivals.auction(AuctionFormat::Official).unwrap().player_score
    });
}

#[test]
fn a_change_in_the_length_of_a_game() {
    for games in [40, 1500] {
        assert_covers(0.5, 1500, |stream| {
            let [mut longer, mut usual] =
                [Totals::new(1, Default::default()), Totals::new(1, Default::default())];
            for deal in 0..games {
                let (turns, more) = (stream.below(8), stream.below(4) as f64 - 1.0);
                usual.add(deal, |_| turns as f64);
                longer.add(deal, |_| turns as f64 + more);
            }
            Difference::between_means(&[(&longer, &usual)], 0, f64::MAX).unwrap().interval()
        });
    }
}

/// A result that is copied with some chance, and is otherwise drawn afresh, has that correlation.
#[test]
fn the_share_of_a_result_that_luck_settles() {
    for (sides, games, copied) in [(2, 150, 20), (2, 1000, 0), (3, 400, 60)] {
        assert_covers(copied as f64 / 100.0, 2000, |stream| {
            let result = |stream: &mut Stream| match stream.below(100) {
                0..3 => Winner::Draw,
                3..30 => Winner::Side(0),
                luck => Winner::Side((luck % sides) as u8),
            };
            let mut rematch = Rematch::new(sides);
            for _ in 0..games {
                let first = result(stream);
                rematch
                    .add([first, if stream.below(100) < copied { first } else { result(stream) }]);
            }
            rematch.correlation().unwrap()
        });
    }
}

/// The rule looks only at the interval's width, so it does not bias where the interval lies.
#[test]
fn a_score_whose_games_stop_once_it_is_precise_enough() {
    assert_covers(0.2, 1500, |stream| {
        let mut record = Record::new(2);
        while !Precision::new(0.025, None).is_settled(&record) {
            (0..256).for_each(|deal| record.add(deal, Winner::Side(u8::from(stream.below(5) > 0))));
        }
        record.score(0).unwrap()
    });
}

#[test]
fn a_deck_of_110_inert_cards_yields_no_finding_in_93_percent_of_2000_trials() {
    let has_finding = |&trial: &u64| {
        let arms = arms(&mut Stream::new(trial), 200, &[500; 111]);
        arms[1..].iter().any(|card| {
            let difference = Difference::between(&[(&arms[0], card)], 0).unwrap();
            matches!(
                difference.interval_among(110).verdict(0.0, 0.02),
                Verdict::Helps | Verdict::Hurts
            )
        })
    };
    assert!((0..2000).filter(has_finding).count() <= 140);
}
