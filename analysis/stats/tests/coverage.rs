//! Over many seeded trials with a known truth, 95% intervals hold it about 95% of the time.

use brink_kernel::{Stream, Winner};
use brink_stats::{Curve, Difference, Interval, Record, Verdict};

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
fn many_inert_variants_seldom_yield_a_finding() {
    let has_finding = |&trial: &u64| {
        let arms = arms(&mut Stream::new(trial), 300, &[500; 31]);
        arms[1..].iter().any(|variant| {
            let difference = Difference::between(&[(variant, &arms[0])], 0).unwrap();
            matches!(
                difference.interval_among(30).verdict(0.0, 0.02),
                Verdict::Helps | Verdict::Hurts
            )
        })
    };
    assert!((0..1000).filter(has_finding).count() <= 70);
}
