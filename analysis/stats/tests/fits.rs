//! Games by five fits that differ, each with luck that explains part of its result. The truth is the mean over all the
//! fits that the recipe could give.

use brink_kernel::{LuckTerms, Stream, Winner};
use brink_stats::{
    Curve, Difference, Interval, LuckShares, LuckSource, Precision, Record, Rotation,
};

const FITS: usize = 5;
const TRIALS: u64 = 1000;

/// The standard deviation between the fits' scores, and between their changes of score from one arm to the next.
const SPREAD: f64 = 0.015;
const SPREAD_OF_CHANGES: f64 = 0.005;

fn uniform(stream: &mut Stream) -> f64 {
    (stream.word() >> 11) as f64 / (1_u64 << 53) as f64
}

fn normal(stream: &mut Stream) -> f64 {
    (0..12).map(|_| uniform(stream)).sum::<f64>() - 6.0
}

/// The first side wins if `roll` is below `score`. The judge sees which third the roll is in, and puts that down to the
/// dice. At a score of ½ it explains two thirds of the variance: 1/6 out of 1/4.
fn game(roll: f64, score: f64) -> (Winner, LuckTerms) {
    let luck = ((3.0 * score - (3.0 * roll).floor()).clamp(0.0, 1.0) - score) as f32;
    (
        Winner::Side(u8::from(roll >= score)),
        LuckTerms { dice: [luck, -luck, 0.0, 0.0], ..LuckTerms::default() },
    )
}

/// Arms with these true `scores`. A quarter of the deals have the same roll in every arm.
fn arms(stream: &mut Stream, games: u64, scores: &[f64]) -> Vec<Record> {
    let fits = [(); FITS].map(|()| (SPREAD * normal(stream), SPREAD_OF_CHANGES * normal(stream)));
    let mut records = vec![Record::new(2).with_rotation(Rotation::Fits(FITS)); scores.len()];
    for deal in 0..games {
        let (shared, (shift, change)) =
            ((stream.below(4) == 0).then(|| uniform(stream)), fits[deal as usize % FITS]);
        for ((record, score), step) in records.iter_mut().zip(scores).zip(0..) {
            let roll = shared.unwrap_or_else(|| uniform(stream));
            let (winner, luck) = game(roll, score + shift + f64::from(step) * change);
            record.add_with_luck(deal, winner, Some(&luck));
        }
    }
    records
}

fn holds(interval: Interval, truth: f64) -> u64 {
    u64::from((interval.low..=interval.high).contains(&truth))
}

fn assert_covers(games: u64) {
    let mut held = [0; 3];
    for trial in 0..TRIALS {
        // The score passes ½ at a handicap of 4 + 4 × 0.03 / 0.16.
        let arms = arms(&mut Stream::new(trial), games, &[0.31, 0.47, 0.63]);
        let curve = Curve::new(&[(0, &arms[0]), (4, &arms[1]), (8, &arms[2])]).unwrap();
        held[0] += holds(arms[1].score(0).unwrap(), 0.47);
        held[1] += holds(Difference::between(&[(&arms[2], &arms[1])], 0).unwrap().interval(), 0.16);
        // To give no number is to claim nothing.
        held[2] += curve.fair_handicap().map_or(1, |fair| holds(fair, 4.75));
    }
    println!(
        "with {games} games, a score, a difference and a fair handicap were held {held:?} times in {TRIALS}"
    );
    assert!(held.iter().all(|held| (930..=980).contains(held)), "{held:?}");
}

#[test]
fn intervals_cover_the_truth_with_200_games() {
    assert_covers(200);
}

#[test]
fn intervals_cover_the_truth_with_100_000_games() {
    assert_covers(100_000);
}

#[test]
fn with_many_games_the_interval_is_students_over_the_fits() {
    let mut record = Record::new(2).with_rotation(Rotation::Fits(FITS));
    for deal in 0..1_000_000 {
        let wins = [40, 45, 50, 55, 60][deal as usize % FITS];
        record.add(deal, Winner::Side(u8::from(deal / 5 % 100 >= wins)));
    }
    assert_eq!(record.breakdown(0).by_fit(), [0.4, 0.45, 0.5, 0.55, 0.6].map(Some));
    // The standard deviation is 0.0791, and t is 2.776.
    assert!((record.score(0).unwrap().half_width() - 2.776 * 0.0791 / 5_f64.sqrt()).abs() < 2e-4);
}

#[test]
fn a_whole_handicap_is_backed_by_the_fits_that_pick_it() {
    let arm = |handicap: u64| {
        let mut record = Record::new(2).with_rotation(Rotation::Fits(FITS));
        for deal in 0..50_000 {
            // Four fits are even at 1, and the last at 2.
            let wins = 45 + 5 * handicap - if deal % 5 == 4 { 5 } else { 0 };
            record.add(deal, Winner::Side(u8::from(deal / 5 % 100 >= wins)));
        }
        record
    };
    let arms = [0, 1, 2, 3].map(arm);
    let curve = Curve::new(&Vec::from_iter((0..).zip(&arms))).unwrap();
    let by_fit = Vec::from_iter(
        curve.fair_handicap_by_fit().values.into_iter().map(|fair| fair.unwrap().round()),
    );
    assert_eq!(by_fit, [1.0, 1.0, 1.0, 1.0, 2.0]);
    let (whole, agreement) = curve.best_whole_handicap().unwrap();
    assert_eq!(
        (whole, agreement.agreeing, agreement.out_of, agreement.is_of_fits),
        (1, 4, 5, true)
    );
}

#[test]
fn luck_that_explains_two_thirds_makes_a_game_worth_three() {
    let (stream, mut record, mut shares) =
        (&mut Stream::new(1), Record::new(2), LuckShares::new(2, Rotation::default()));
    for deal in 0..100_000 {
        let (winner, luck) = game(uniform(stream), 0.5);
        record.add_with_luck(deal, winner, Some(&luck));
        shares.add(deal, winner, &luck);
    }
    assert!((record.relative_efficiency(0) - 3.0).abs() < 0.05);
    assert!((record.score(0).unwrap().half_width() - 0.98 / 300_000_f64.sqrt()).abs() < 2e-5);
    assert_eq!(holds(shares.share(LuckSource::Dice).unwrap(), 2.0 / 3.0), 1);
    assert_eq!(shares.share(LuckSource::Cards).unwrap().high, 0.0);
}

#[test]
fn a_worse_judge_is_not_taken_for_less_luck() {
    let stream = &mut Stream::new(1);
    let [mut usual, mut noisy, mut steadier] =
        [(); 3].map(|()| LuckShares::new(2, Rotation::default()));
    for deal in 0..10_000 {
        let (winner, luck) = game(uniform(stream), 0.5);
        usual.add(deal, winner, &luck);
        let (other_winner, unrelated) = game(uniform(stream), 0.5);
        noisy.add(
            deal,
            winner,
            &LuckTerms {
                dice: std::array::from_fn(|side| luck.dice[side] + unrelated.dice[side]),
                ..luck
            },
        );
        // In every other game the dice really do not count, and the judge knows it.
        if deal % 2 == 0 {
            steadier.add(deal, winner, &luck)
        } else {
            steadier.add(deal, other_winner, &LuckTerms::default())
        }
    }
    let changes = LuckShares::changes(&[[&noisy, &usual], [&steadier, &usual]]);
    assert!(changes[0][LuckSource::Dice as usize].is_none());
    assert_eq!(holds(changes[1][LuckSource::Dice as usize].unwrap(), -1.0 / 3.0), 1);
}

#[test]
fn luck_that_says_nothing_of_the_result_does_no_harm() {
    let (stream, mut record, mut plain) = (&mut Stream::new(1), Record::new(2), Record::new(2));
    for deal in 0..10_000 {
        let (winner, (_, luck)) = (game(uniform(stream), 0.99).0, game(uniform(stream), 0.5));
        record.add_with_luck(deal, winner, Some(&luck));
        plain.add(deal, winner);
    }
    let [adjusted, plain] = [record, plain].map(|record| record.score(0).unwrap());
    assert!(
        (adjusted.estimate - plain.estimate).abs() < 1e-4
            && adjusted.half_width() <= 1.01 * plain.half_width()
    );
}

#[test]
fn play_stops_short_of_a_precision_that_the_fits_rule_out() {
    let (precision, stream) = (Precision::new(0.002, Some(0.018)), &mut Stream::new(3));
    let few = &arms(stream, 1_000, &[0.5])[0];
    let enough = &arms(stream, precision.most_games(), &[0.5])[0];
    assert!(
        !precision.is_settled(few) && precision.is_settled(enough) && !precision.is_met(enough)
    );
    // Chance is then a third of the floor.
    assert_eq!(precision.most_games(), (0.98_f64 / 0.006).powi(2).ceil() as u64);
}

/// Twenty packs are played, and the real game is a twenty-first.
#[test]
fn intervals_across_packs_hold_one_more_pack() {
    for games in [1_000, 20_000] {
        let mut held = [0; 2];
        for trial in 0..TRIALS {
            let stream = &mut Stream::new(trial);
            let packs =
                [(); 21].map(|()| (0.45 + 0.1 * normal(stream), 0.05 + 0.04 * normal(stream)));
            let mut arms = [(); 2].map(|()| Record::new(2).with_rotation(Rotation::Packs(20)));
            for deal in 0..games {
                let (score, change) = packs[deal as usize % 20];
                arms[0].add(deal, game(uniform(stream), score).0);
                arms[1].add(deal, game(uniform(stream), score + change).0);
            }
            held[0] += holds(arms[0].score(0).unwrap(), packs[20].0);
            held[1] += holds(
                Difference::between(&[(&arms[1], &arms[0])], 0).unwrap().interval(),
                packs[20].1,
            );
        }
        println!(
            "with {games} games, a score and a difference were held {held:?} times in {TRIALS}"
        );
        assert!(held.iter().all(|held| (930..=985).contains(held)), "{games}: {held:?}");
    }
}

/// The worth of 110 cards against one baseline, pooled. On average over all possible fits, card 0 is worth `first` and the
/// rest nothing. `spread` gives the deviation between fits for each card.
fn cards(stream: &mut Stream, first: f64, spread: fn(usize) -> f64) -> Vec<Difference> {
    let rolls = Vec::from_iter((0..1_000).map(|_| uniform(stream)));
    let mut arm = |worth: f64, spread: f64| {
        let scores = [(); FITS].map(|()| 0.5 + worth + spread * normal(stream));
        let mut record = Record::new(2).with_rotation(Rotation::Fits(FITS));
        for (deal, &shared) in rolls.iter().enumerate() {
            let roll = if stream.below(2) == 0 { shared } else { uniform(stream) };
            record.add(deal as u64, game(roll, scores[deal % FITS]).0);
        }
        record
    };
    let baseline = arm(0.0, 0.0);
    let cards = Vec::from_iter((0..110).map(|card| {
        let record = arm(if card == 0 { first } else { 0.0 }, spread(card));
        Difference::between(&[(&record, &baseline)], 0).unwrap()
    }));
    let pooled = Difference::pool(cards.clone());
    cards.into_iter().map(|card| card.among(pooled)).collect()
}

/// Chance alone spreads the fits' values by about 0.045.
#[test]
fn pooled_cards_that_are_worth_nothing_seldom_yield_a_finding() {
    let spreads: [fn(usize) -> f64; 4] =
        [|_| 0.0, |_| 0.08, |card| if card < 5 { 0.15 } else { 0.0 }, |card| card as f64 / 700.0];
    for (case, spread) in spreads.into_iter().enumerate() {
        let has_finding = |&trial: &u64| {
            let cards = cards(&mut Stream::new(trial), 0.0, spread);
            cards.iter().any(|card| card.interval_among(110).excludes_zero())
        };
        let findings = (0..200).filter(has_finding).count();
        println!("case {case}: {findings} of 200 trials had a finding");
        assert!(findings <= 14, "case {case}: {findings}");
    }
}

/// The card is worth six standard errors. By its own five fits alone, it would be missed in about four trials of ten.
#[test]
fn a_strong_card_is_found_though_chance_scatters_its_fits() {
    let is_found = |&trial: &u64| {
        cards(&mut Stream::new(trial), 0.125, |_| 0.0)[0].interval_among(110).low > 0.0
    };
    let found = (0..100).filter(is_found).count();
    assert!(found >= 80, "{found}");
}
