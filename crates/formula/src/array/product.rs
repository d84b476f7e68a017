//! The matrix product, by NumPy's rules for `@`.

use ascope_base::Shape;

use super::{Array, ShapeError, broadcast_shapes, check_shape, for_each_row};
use crate::error::Error;

impl Array<'_> {
    pub fn matmul(&self, other: &Self) -> Result<Self, Error> {
        let mismatch = || {
            ShapeError::Matmul {
                left: self.shape.clone(),
                right: other.shape.clone(),
            }
            .into()
        };
        // A vector is a row on the left and a column on the right, and adds no dimension.
        let (left_batch, rows, depth) = match self.shape.0[..] {
            [] => return Err(mismatch()),
            [depth] => (&[][..], None, depth),
            [ref batch @ .., rows, depth] => (batch, Some(rows), depth),
        };
        let (right_batch, columns) = match other.shape.0[..] {
            [inner] if inner == depth => (&[][..], None),
            [ref batch @ .., inner, columns] if inner == depth => (batch, Some(columns)),
            _ => return Err(mismatch()),
        };
        let batch = broadcast_shapes(&Shape(left_batch.into()), &Shape(right_batch.into()));
        let batch = batch.map_err(|_| mismatch())?;
        let shape = Shape(batch.0.iter().copied().chain(rows).chain(columns).collect());
        check_shape(&shape)?;

        let (rows, columns) = (rows.unwrap_or(1), columns.unwrap_or(1));
        let (left_batch, right_batch) = (left_batch.to_vec(), right_batch.to_vec());
        let (left, right) = (self.materialized(|_| ()), other.materialized(|_| ()));
        let reader = move |start, values: &mut [f64]| {
            for_each_row(start, values, columns, |row, column, sums| {
                let index = batch.unravel(row / rows);
                let left_row = matrix_at(&left_batch, &index) * rows + row % rows;
                let right_row = matrix_at(&right_batch, &index) * depth;
                let mut next = right_row * columns + column;
                let mut terms = vec![0.0; sums.len()];
                sums.fill(0.0);
                left.stream(left_row * depth, depth, |factors| {
                    for factor in factors {
                        right.read(next, &mut terms);
                        next += columns;
                        for (sum, term) in sums.iter_mut().zip(&terms) {
                            *sum += factor * term;
                        }
                    }
                });
            });
        };
        Ok(Self {
            cost: depth,
            is_aggregate: true,
            ..Self::source(self.budget, shape, reader)
        })
    }
}

/// Which matrix of an operand with these batch sizes serves the result's batch `index`.
fn matrix_at(sizes: &[u64], index: &[u64]) -> u64 {
    let own = sizes.iter().zip(&index[index.len() - sizes.len()..]);
    own.fold(0, |matrix, (size, index)| matrix * size + index % size)
}
