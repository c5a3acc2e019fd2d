//! Optimal play in a zero-sum game given as a matrix, mixed strategies included.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// Payoffs that differ by less than this are equal.
pub(crate) const TOLERANCE: f64 = 1e-11;

/// The optimal probability of each row for the maximising player, and of each column for the minimising one. Payoffs
/// are from 0 to 1. If pure strategies are optimal, it picks the first such row and column.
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
mod tests;
