//! Optimal play in a zero-sum game given as a matrix, mixed strategies included.

/// Payoffs that differ by less than this are equal.
pub(crate) const TOLERANCE: f64 = 1e-11;

/// The chance of each row for the player who picks rows and wants a high payoff, and of each column for
/// the other. Payoffs are from 0 to 1. Where pure strategies will do, it gives the earliest.
pub(crate) fn solve(payoffs: &[Vec<f64>]) -> [Vec<f64>; 2] {
    saddle_point(payoffs).unwrap_or_else(|| simplex(payoffs))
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

/// Maximises the sum of y, where (payoffs + 1) y ≤ 1. Scaled to a sum of 1, y is the columns' strategy and
/// the constraints' prices are the rows'. Bland's rule keeps the many ties from causing a cycle.
fn simplex(payoffs: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let (rows, columns) = (payoffs.len(), payoffs[0].len());
    let line = |(index, row): (usize, &Vec<f64>)| {
        let slacks = (0..rows).map(|at| f64::from(at == index));
        row.iter().map(|payoff| payoff + 1.0).chain(slacks).chain([1.0]).collect()
    };
    let mut tableau: Vec<Vec<f64>> = payoffs.iter().enumerate().map(line).collect();
    tableau.push((0..=columns + rows).map(|at| -f64::from(at < columns)).collect());
    let (mut basis, last) = (Vec::from_iter(columns..columns + rows), columns + rows);

    while let Some(entering) = tableau[rows][..last].iter().position(|&price| price < -TOLERANCE) {
        let limits = || {
            let binding = (0..rows).filter(|&row| tableau[row][entering] > TOLERANCE);
            binding.map(|row| (row, tableau[row][last] / tableau[row][entering]))
        };
        let least = limits().map(|(_, limit)| limit).fold(f64::MAX, f64::min);
        let tightest = limits().filter(|&(_, limit)| limit <= least + TOLERANCE);
        let Some((leaving, _)) = tightest.min_by_key(|&(row, _)| basis[row]) else { break };
        let pivot: Vec<f64> =
            tableau[leaving].iter().map(|entry| entry / tableau[leaving][entering]).collect();
        for row in &mut tableau {
            let times = row[entering];
            row.iter_mut().zip(&pivot).for_each(|(entry, step)| *entry -= times * step);
        }
        (tableau[leaving], basis[leaving]) = (pivot, entering);
    }
    let amount = |column: usize| {
        basis.iter().position(|&basic| basic == column).map_or(0.0, |row| tableau[row][last])
    };
    let strategies = [tableau[rows][columns..last].to_vec(), (0..columns).map(amount).collect()];
    strategies.map(|amounts| {
        let chance = |amount: f64| if amount > 1e-9 { amount / tableau[rows][last] } else { 0.0 };
        amounts.into_iter().map(chance).collect()
    })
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
            let (rows, columns) = (1 + stream.below(9), 1 + stream.below(9));
            let row = |_| (0..columns).map(|_| stream.below(5) as f64 / 4.0).collect();
            let payoffs: Vec<Vec<f64>> = (0..rows).map(row).collect();
            let [x, y] = solve(&payoffs);
            let against = |column: usize| (0..rows).map(|row| x[row] * payoffs[row][column]).sum();
            let assured = (0..columns).map(against).fold(1.0, f64::min);
            let most = payoffs.iter().map(|row| crate::matrix::dot(row, &y)).fold(0.0, f64::max);
            assert!((assured - most).abs() < 1e-7, "{payoffs:?}");
            assert!([x, y].iter().all(|mix| (mix.iter().sum::<f64>() - 1.0).abs() < 1e-7));
        }
    }
}
