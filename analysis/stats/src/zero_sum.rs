//! Optimal play in a zero-sum game given as a matrix, mixed strategies included.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// Payoffs that differ by less than this are equal.
pub(crate) const TOLERANCE: f64 = 1e-11;

/// The chance of each row for the player who picks rows and wants a high payoff, and of each column for
/// the other. Payoffs are from 0 to 1. Where pure strategies will do, it gives the earliest.
pub(crate) fn solve(payoffs: &[Vec<f64>]) -> [Vec<f64>; 2] {
    saddle_point(payoffs).unwrap_or_else(|| mixed_strategies(payoffs))
}

fn saddle_point(payoffs: &[Vec<f64>]) -> Option<[Vec<f64>; 2]> {
    let floors: Vec<f64> =
        payoffs.iter().map(|row| row.iter().copied().fold(1.0, f64::min)).collect();
    let ceiling = |column: usize| payoffs.iter().map(|row| row[column]).fold(0.0, f64::max);
    let value = floors.iter().copied().fold(0.0, f64::max);
    let row = floors.iter().position(|&floor| floor >= value - TOLERANCE)?;
    let column = (0..payoffs[0].len()).find(|&column| ceiling(column) <= value + TOLERANCE)?;
    let pure = |count: usize, chosen: usize| (0..count).map(|at| f64::from(at == chosen)).collect();
    Some([pure(payoffs.len(), row), pure(payoffs[0].len(), column)])
}

/// Solves the linear program that maximises the sum of y, where A y ≤ 1, y ≥ 0, and A is the payoffs rescaled to run
/// from 1 to 2. Scaled to a sum of 1, y is the columns' strategy, and the dual values of the constraints are the rows'.
fn mixed_strategies(payoffs: &[Vec<f64>]) -> [Vec<f64>; 2] {
    // Rescaling changes no strategy, and keeps close payoffs further apart than the solver's tolerance.
    let all = || payoffs.iter().flatten().copied();
    let (least, most) = (all().fold(1.0, f64::min), all().fold(0.0, f64::max));
    let rescaled = |payoff: &f64| 1.0 + (payoff - least) / (most - least);
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let columns =
        Vec::from_iter(payoffs[0].iter().map(|_| problem.add_var(1.0, (0.0, f64::INFINITY))));
    for row in payoffs {
        let terms = columns.iter().copied().zip(row.iter().map(rescaled));
        problem.add_constraint(terms, ComparisonOp::Le, 1.0);
    }
    let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    let solution = solution.expect("the program is feasible, bounded and well scaled");
    let chance = |amount: f64| if amount > 1e-9 { amount / solution.objective() } else { 0.0 };
    let duals = solution.duals().expect("a program without integers has duals");
    [duals.iter().copied().map(chance).collect(), solution.iter().map(|(_, y)| chance(y)).collect()]
}

#[cfg(test)]
mod tests {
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
}
