//! The little linear algebra that a regression on a few terms needs.

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// A symmetric, positive definite matrix, kept as the lower triangle that is its square root.
pub(crate) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    pub(crate) fn of(mut rows: Vec<Vec<f64>>) -> Cholesky {
        for row in 0..rows.len() {
            for column in 0..=row {
                let rest = rows[row][column] - dot(&rows[row][..column], &rows[column]);
                rows[row][column] =
                    if column == row { rest.sqrt() } else { rest / rows[column][column] };
            }
        }
        Cholesky(rows)
    }

    /// The vector that the matrix turns into `target`.
    pub(crate) fn solve(&self, target: &[f64]) -> Vec<f64> {
        let mut solution = target.to_vec();
        for (index, row) in self.0.iter().enumerate() {
            solution[index] = (solution[index] - dot(&row[..index], &solution)) / row[index];
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            let value = solution[index] / row[index];
            solution[..index].iter_mut().zip(row).for_each(|(rest, times)| *rest -= times * value);
            solution[index] = value;
        }
        solution
    }
}
