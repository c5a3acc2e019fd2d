//! The learner against the players' own arithmetic, and a fit against its checkpoint.

use brink_twilight::{Rules, Side};

use super::gradient::{Gradient, ZEROS};
use super::record::{self, Record};
use super::{Fit, Tuner};
use crate::Player;
use crate::network::{LANES, Layout, Linear, Weights};

#[test]
fn the_slopes_are_those_of_the_log_likelihood_of_the_result() {
    let rules = Rules::official();
    let (layout, players) = (Layout::new(&rules), [Player::enduring(), Player::enduring()]);
    let linear = Linear::new(&rules, &layout.keys, &Weights::default());
    let [record, _] = record::play(&rules, (&layout, &linear), players, 1, 0).unwrap();
    let record = Record { result: 1.0, ..record };
    let mut gradient = Gradient::default();
    let wobble = |row: usize, lane: usize| ((row * 131 + lane * 17) % 101) as f32 / 500.0 - 0.09;
    gradient.rows =
        (0..layout.rows().len()).map(|row| std::array::from_fn(|lane| wobble(row, lane))).collect();
    (gradient.rows[0], gradient.slopes) = (ZEROS, vec![ZEROS; layout.rows().len()]);
    // With λ at 1, every state's target is the result.
    gradient.learn(&record, 1.0, 0.0);

    let likelihood = |rows: &[[f32; 2 * LANES]]| {
        let (mut sums, mut swaps, mut total) = ([[0.0; 2 * LANES]; 8], 0, 0.0);
        for &end in &record.states {
            for &(block, old, new) in &record.swaps[swaps..end as usize] {
                for (lane, sum) in sums[usize::from(block)].iter_mut().enumerate() {
                    *sum += f64::from(rows[usize::from(new)][lane])
                        - f64::from(rows[usize::from(old)][lane]);
                }
            }
            let gated = sums
                .iter()
                .flat_map(|sum| (0..LANES).map(|at| sum[at] * sum[LANES + at].clamp(0.0, 1.0)));
            total -= (-gated.sum::<f64>() / 16.0).exp().ln_1p();
            swaps = end as usize;
        }
        total
    };
    let mut steep = 0;
    for (at, &(_, _, row)) in
        record.swaps.iter().enumerate().step_by(97).filter(|swap| swap.1.2 != 0)
    {
        let (row, lane, mut rows) = (usize::from(row), at % (2 * LANES), gradient.rows.clone());
        rows[row][lane] += 1e-4;
        let slope = (likelihood(&rows) - likelihood(&gradient.rows)) / 1e-4;
        assert!((slope - f64::from(gradient.slopes[row][lane])).abs() < 1e-3 + slope.abs() / 20.0);
        steep += usize::from(slope.abs() > 5e-3);
    }
    assert!(steep >= 5);
}

#[test]
fn a_gate_that_has_drifted_shut_is_pulled_back() {
    let record = Record {
        swaps: vec![(0, 0, 1)],
        states: vec![1],
        linear: vec![0.0],
        forecasts: Vec::new(),
        result: 0.5,
    };
    let mut gradient = Gradient::default();
    (gradient.rows, gradient.slopes) = (vec![ZEROS; 2], vec![ZEROS; 2]);
    (gradient.rows[1][LANES], gradient.rows[1][LANES + 1], gradient.rows[1][LANES + 2]) =
        (-2.0, 0.5, 4.0);
    gradient.learn(&record, 1.0, 0.25);
    assert_eq!(gradient.slopes[1][LANES..][..3], [0.5, 0.0, -0.75]);
}

fn tuner(start: Option<Weights>, games: u64) -> Tuner {
    Tuner::new(vec![Rules::official().with_handicap(Side::Us, 2)], Fit::new(start, games, 1))
}

#[test]
fn a_fit_that_is_resumed_ends_as_an_unbroken_one_does() {
    let [mut unbroken, mut resumed] = [(); 2].map(|()| tuner(Some(Weights::shipped()), 512));
    assert!(unbroken.stage(|_| {}).is_none());
    let mut checkpoint = unbroken.checkpoint(7);
    assert!(!resumed.resume(8, &checkpoint), "another fit's");
    assert!(!resumed.resume(7, &checkpoint[..checkpoint.len() / 2]), "cut short");
    assert!(resumed.resume(7, &checkpoint) && resumed.progress() == (256, 512));
    for tuner in [&mut unbroken, &mut resumed] {
        assert!(tuner.stage(|_| {}).is_some());
    }
    assert!(unbroken.checkpoint(7) == resumed.checkpoint(7));
    assert!(
        unbroken.learner.terms.iter().any(|term| term.now != term.average),
        "nothing was learned"
    );
    checkpoint[1_000] ^= 1;
    assert!(!resumed.resume(7, &checkpoint), "damaged");
}

#[test]
fn a_fit_from_nothing_soon_beats_random_play() {
    let (mut tuner, rules) = (tuner(None, 5_000), Rules::official());
    let lead = |weights: &Weights| {
        let players = [Player::standard(&rules, weights), Player::enduring()];
        let games =
            (0..60).map(|deal| brink_kernel::play(&rules, &players, 1, deal, &mut ()).unwrap());
        games.filter(|game| game.outcome.winner == brink_kernel::Winner::Side(0)).count()
    };
    assert!(lead(&tuner.learner.weights()) < 52);
    tuner.stage(|_| {});
    assert!(lead(&tuner.learner.weights()) >= 58);
}
