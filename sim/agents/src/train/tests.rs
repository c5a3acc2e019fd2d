//! The gradient, against finite differences.

use brink_kernel::Stream;

use super::gradient::{Gradient, Lanes, ZEROS};
use super::{ChosenFactors, Episode, Slopes, Step, UNIT};
use crate::network::{
    ACCUMULATORS, Feature, FeatureSet, FeatureSink, LANES, Network, ONE, Weights,
};

const ROWS: usize = 12;

/// The sum over the states of the log of the chance that they give to a win.
fn log_likelihood(episode: &Episode, rows: &[Lanes]) -> f64 {
    let (mut sums, mut from, mut total) = ([[0.0; 2 * LANES]; ACCUMULATORS], 0, 0.0);
    for &Step { end, .. } in &episode.states {
        for &(at, old, new) in &episode.swaps[from..end as usize] {
            for (lane, sum) in sums[usize::from(at)].iter_mut().enumerate() {
                *sum += f64::from(rows[usize::from(new)][lane])
                    - f64::from(rows[usize::from(old)][lane]);
            }
        }
        let gated = sums
            .iter()
            .flat_map(|sum| (0..LANES).map(|at| sum[at] * sum[LANES + at].clamp(0.0, 1.0)));
        total -= (-gated.sum::<f64>() / 16.0).exp().ln_1p();
        from = end as usize;
    }
    total
}

#[test]
fn the_slopes_are_those_of_the_log_likelihood_of_the_result() {
    let (mut stream, mut active) = (Stream::new(1), [0; 2 * ACCUMULATORS]);
    let mut episode = Episode { result: 1.0, ..Episode::default() };
    for _ in 0..40 {
        for _ in 0..3 {
            let (slot, new) = (stream.below(active.len()), stream.below(ROWS) as Feature);
            episode.swaps.push((slot as u8 / 2, std::mem::replace(&mut active[slot], new), new));
        }
        episode.states.push(Step { end: episode.swaps.len() as u32, ..Step::default() });
    }
    let mut rows = vec![ZEROS; ROWS];
    rows[1..].as_flattened_mut().fill_with(|| stream.below(100) as f32 / 100.0 - 0.3033);
    // The episode is of a second output, whose rows follow the first's.
    let both = [vec![ZEROS; ROWS], rows.clone()].concat();
    let mut gradient = Gradient { rows: both, slopes: vec![ZEROS; 2 * ROWS], sums: Vec::new() };
    // With λ at 1, every state's target is the result.
    gradient.learn(&episode, ROWS, 1.0, 0.0);

    let mut steep = 0;
    for (row, lane) in (1..ROWS).flat_map(|row| (0..2 * LANES).map(move |lane| (row, lane))) {
        let mut moved = rows.clone();
        moved[row][lane] += 1e-4;
        let slope = (log_likelihood(&episode, &moved) - log_likelihood(&episode, &rows)) / 1e-4;
        let found = f64::from(gradient.slopes[ROWS + row][lane]);
        assert!((slope - found).abs() < 1e-3 + slope.abs() / 20.0, "{slope} {found}");
        steep += usize::from(slope.abs() > 0.05);
    }
    assert!(steep >= 50 && gradient.slopes[..ROWS] == [ZEROS; ROWS]);
}

#[test]
fn a_gate_that_has_drifted_shut_is_pulled_back() {
    let episode = Episode {
        swaps: vec![(0, 0, 1)],
        states: vec![Step { end: 1, ..Step::default() }],
        result: 0.5,
        ..Episode::default()
    };
    let mut gradient = Gradient { rows: vec![ZEROS; 2], slopes: vec![ZEROS; 2], sums: Vec::new() };
    gradient.rows[1][LANES..][..3].copy_from_slice(&[-2.0, 0.5, 4.0]);
    gradient.learn(&episode, 0, 1.0, 0.25);
    assert_eq!(gradient.slopes[1][LANES..][..3], [0.5, 0.0, -0.75]);
}

#[test]
fn a_result_that_luck_explains_teaches_nothing() {
    let slope = |luck: [f32; 2]| {
        let states = luck.map(|luck| Step { end: 1, luck, ..Step::default() }).to_vec();
        let episode = Episode { swaps: vec![(0, 0, 1)], states, result: 1.0, ..Episode::default() };
        let (mut rows, slopes) = (vec![ZEROS; 2], vec![ZEROS; 2]);
        rows[1][LANES] = 1.0;
        let mut gradient = Gradient { rows, slopes, sums: Vec::new() };
        gradient.learn(&episode, 0, 0.5, 0.0);
        16.0 * gradient.slopes[1][0]
    };
    // Both states predict a half. The last is out by a half, and the first by λ times that.
    assert_eq!(slope([0.0, 0.0]), 0.75);
    assert_eq!(slope([0.0, 0.5]), 0.0);
    assert_eq!(slope([0.25, 0.0]), 0.5);
}

#[test]
fn a_rivals_exploration_teaches_a_hopeless_side_nothing() {
    let slope = |offset: f32, result: f32| {
        let states = vec![Step { end: 1, offset, windfall: 0.5, ..Step::default() }];
        let episode = Episode { swaps: vec![(0, 0, 1)], states, result, ..Episode::default() };
        let (mut rows, slopes) = (vec![ZEROS; 2], vec![ZEROS; 2]);
        rows[1][LANES] = 1.0;
        let mut gradient = Gradient { rows, slopes, sums: Vec::new() };
        gradient.learn(&episode, 0, 0.5, 0.0);
        16.0 * gradient.slopes[1][0]
    };
    assert_eq!(slope(-30.0, 0.0), 0.0);
    // With a chance of a half, a quarter of the win is owed to the rival.
    assert_eq!(slope(0.0, 1.0), 0.25);
}

#[test]
fn raising_a_factor_moves_the_output_by_its_slope_times_the_gain() {
    let (mut set, mut weights) = (FeatureSet::new(2), Weights::default());
    let feature = set.family([1], |set, _| set.factor(format_args!("cube")));
    // Half of the gates are wide open, and the rest are shut.
    let factor = std::array::from_fn(|at| if at >= LANES && at % 2 == 0 { ONE as i16 } else { 0 });
    weights.factors = std::sync::Arc::new([("cube".to_owned(), factor)].into());
    weights.raise("cube", 1024);
    let (network, chosen) =
        (Network::new(&set, &weights), ChosenFactors::new(&set, &["cube".into()]));
    let mut slopes = Slopes::new(&network, 0, &chosen);
    slopes.swap(0, 0, feature);
    assert_eq!((slopes.value(), slopes.slopes().next()), (512, Some(UNIT / 2)));
}
