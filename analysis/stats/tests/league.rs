//! Generated seasons, whose true balance is known.

use brink_kernel::Stream;
use brink_stats::{Interval, LeagueFit, Pairing};

/// How a season is generated.
#[derive(Clone, Copy, Debug)]
struct League {
    players: usize,
    games: usize,
    /// The standard deviation of the ratings, in logits.
    spread: f64,
    /// How often the stronger player takes the first side.
    preference: f64,
    /// The first side's log odds between equals, with a handicap of 2.
    side: f64,
    /// What a point of handicap adds to those. With none, no handicap is recorded.
    slope: f64,
}

const CLUB: League =
    League { players: 40, games: 400, spread: 0.8, preference: 0.8, side: -0.2, slope: 0.0 };

fn uniform(stream: &mut Stream) -> f64 {
    ((stream.word() >> 11) as f64 + 0.5) / (1u64 << 53) as f64
}

fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// A season, and its players' true ratings. Some players play several times as often as others.
fn season(league: League, seed: u64) -> (Vec<Pairing>, Vec<f64>) {
    let stream = &mut Stream::new(seed);
    let mut normal =
        || (-2.0 * uniform(stream).ln()).sqrt() * (std::f64::consts::TAU * uniform(stream)).cos();
    let ratings = Vec::from_iter((0..league.players).map(|_| league.spread * normal()));
    let mut games = Vec::new();
    while games.len() < league.games {
        let [one, other] =
            [(); 2].map(|()| (uniform(stream).powf(1.5) * league.players as f64) as usize);
        let is_first = (ratings[one] > ratings[other]) == (uniform(stream) < league.preference);
        let players = if is_first { [one, other] } else { [other, one] };
        let handicap = stream.below(5) as f64;
        let logit = league.side + league.slope * (handicap - 2.0) + ratings[players[0]]
            - ratings[players[1]];
        let score = f64::from(uniform(stream) < logistic(logit));
        games.extend((one != other).then_some(Pairing {
            players,
            handicap: (league.slope > 0.0).then_some(handicap),
            score,
        }));
    }
    (games, ratings)
}

/// The share of `seasons` in which a `figure` holds the `truth`, of those that give one.
fn coverage(
    league: League,
    seasons: u64,
    truth: f64,
    figure: impl Fn(&LeagueFit) -> Option<Interval>,
) -> f64 {
    let fit = |seed| LeagueFit::new(&season(league, seed).0, league.players).unwrap();
    let found = Vec::from_iter((0..seasons).filter_map(|seed| figure(&fit(seed))));
    found.iter().filter(|of| of.low <= truth && truth <= of.high).count() as f64
        / found.len() as f64
}

#[test]
fn the_balance_between_equals_is_covered_when_the_stronger_player_mostly_takes_one_side() {
    let leagues = [
        CLUB,
        League { preference: 0.5, ..CLUB },
        League { preference: 0.9, side: 0.0, ..CLUB },
        League { players: 12, games: 130, ..CLUB },
        League { players: 32, games: 80, ..CLUB },
        League { players: 150, games: 500, preference: 0.7, ..CLUB },
        League { players: 100, games: 2000, preference: 0.2, ..CLUB },
        League { players: 300, games: 4000, spread: 1.0, side: 0.2, ..CLUB },
    ];
    let covered = leagues.map(|league| {
        coverage(league, 600, logistic(league.side), |fit| Some(fit.between_equals(None)))
    });
    assert!(covered.iter().all(|share| (0.93..=0.98).contains(share)), "{covered:?}");
}

#[test]
fn the_raw_score_of_such_a_season_is_far_off() {
    let (games, _) = season(League { games: 20_000, ..CLUB }, 1);
    let raw = games.iter().map(|game| game.score).sum::<f64>() / 20_000.0;
    let fitted = LeagueFit::new(&games, CLUB.players).unwrap().between_equals(None).estimate;
    assert!(
        raw - logistic(CLUB.side) > 0.07 && (fitted - logistic(CLUB.side)).abs() < 0.02,
        "{raw} {fitted}"
    );
}

#[test]
fn the_score_at_a_handicap_and_the_fair_handicap_are_covered() {
    let league = League { games: 2000, slope: 0.25, ..CLUB };
    let at_four = coverage(league, 500, logistic(0.3), |fit| Some(fit.between_equals(Some(4.0))));
    let fair = coverage(league, 500, 2.8, LeagueFit::fair_handicap);
    assert!([at_four, fair].iter().all(|share| (0.93..=0.98).contains(share)), "{at_four} {fair}");
}

#[test]
fn games_that_give_no_handicap_do_not_move_the_score_at_one() {
    // The first side wins 40% with no handicap, 60% with 4, and 10% in twice as many games that give none.
    let games = [(Some(0.0), 4), (Some(4.0), 6), (None, 1), (None, 1)].map(|(handicap, wins)| {
        (0..2000).map(move |at| Pairing {
            players: [at / 10 % 2, 1 - at / 10 % 2],
            handicap,
            score: f64::from(at % 10 < wins),
        })
    });
    let fit = LeagueFit::new(&Vec::from_iter(games.into_iter().flatten()), 2).unwrap();
    assert!((fit.between_equals(Some(4.0)).estimate - 0.6).abs() < 0.002);
    assert!((fit.fair_handicap().unwrap().estimate - 2.0).abs() < 0.05);
}

#[test]
fn most_ratings_are_covered() {
    let (league, mut covered) = (League { players: 100, games: 2000, ..CLUB }, 0);
    for seed in 0..20 {
        let (games, truth) = season(league, seed);
        let (mean, fit) = (truth.iter().sum::<f64>() / 100.0, LeagueFit::new(&games, 100).unwrap());
        let elo = |logits: f64| (logits - mean) * 400.0 / 10_f64.ln();
        covered += fit
            .ratings
            .iter()
            .zip(truth)
            .filter(|(of, truth)| (of.low..of.high).contains(&elo(*truth)))
            .count();
    }
    assert!((1840..1980).contains(&covered), "{covered} of 2,000");
}

#[test]
fn one_game_or_a_perfect_score_gives_a_wide_interval() {
    for games in [1, 30] {
        let all = vec![Pairing { players: [0, 1], handicap: Some(2.0), score: 1.0 }; games];
        let fit = LeagueFit::new(&all, 2).unwrap();
        let score = fit.between_equals(None);
        assert!(score.low < 0.5 && score.high > 0.9 && fit.fair_handicap().is_none(), "{score:?}");
    }
}
