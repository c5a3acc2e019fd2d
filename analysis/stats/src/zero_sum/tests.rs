use brink_kernel::Stream;

use super::*;

fn matrix<const N: usize>(rows: &[[u8; N]]) -> Vec<Vec<f64>> {
    rows.iter().map(|row| row.map(|tenths| f64::from(tenths) / 10.0).to_vec()).collect()
}

/// With two choices each, a player mixes so as to leave the other indifferent.
#[test]
fn textbook_games() {
    let third = 1.0 / 3.0;
    for (payoffs, expected) in [
        (matrix(&[[5, 0, 10], [10, 5, 0], [0, 10, 5]]), vec![third; 6]),
        (matrix(&[[8, 2], [3, 7]]), vec![0.4, 0.6, 0.5, 0.5]),
        (matrix(&[[8, 2, 9], [3, 7, 9], [1, 1, 1]]), vec![0.4, 0.6, 0.0, 0.5, 0.5, 0.0]),
        (matrix(&[[1, 9], [5, 6]]), vec![0.0, 1.0, 1.0, 0.0]),
    ] {
        let found = solve(&payoffs).concat();
        assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
    }
}

/// Two strategies are optimal exactly when each holds the other player to the same value.
#[test]
fn neither_player_can_do_better_in_games_full_of_ties() {
    let stream = &mut Stream::new(1);
    for _ in 0..3000 {
        // Fitted scores may also lie very close together.
        let (rows, columns) = (1 + stream.below(20), 1 + stream.below(20));
        let step = [0.25, 1e-3, 1e-6][stream.below(3)];
        let row = |_| (0..columns).map(|_| stream.below(5) as f64 * step).collect();
        let payoffs: Vec<Vec<f64>> = (0..rows).map(row).collect();
        let [x, y] = solve(&payoffs);
        let against = |column: usize| (0..rows).map(|row| x[row] * payoffs[row][column]).sum();
        let assured = (0..columns).map(against).fold(1.0, f64::min);
        let of_row = |row: &Vec<f64>| row.iter().zip(&y).map(|(payoff, y)| payoff * y).sum();
        let most = payoffs.iter().map(of_row).fold(0.0, f64::max);
        assert!((assured - most).abs() < 1e-7, "{payoffs:?}");
        assert!([x, y].iter().all(|mix| (mix.iter().sum::<f64>() - 1.0).abs() < 1e-7));
    }
}
