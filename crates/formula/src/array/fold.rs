//! Reductions and running totals along an axis.

use std::ops::Range;

use ascope_base::Shape;

use super::{Array, for_each_row};

/// A way to reduce a sequence to one number.
#[derive(Clone, Copy)]
pub enum Fold {
    Combine(fn(f64, f64) -> f64),
    /// The position of the first element that no other beats. NaN beats every number.
    Position(fn(f64, f64) -> bool),
}

#[derive(Clone, Copy, Default)]
struct Accumulator {
    value: f64,
    position: u64,
}

impl Fold {
    fn accumulate(self, accumulator: &mut Accumulator, position: u64, value: f64) {
        match self {
            _ if position == 0 => accumulator.value = value,
            Self::Combine(combine) => accumulator.value = combine(accumulator.value, value),
            Self::Position(beats) => {
                if beats(value, accumulator.value)
                    || (value.is_nan() && !accumulator.value.is_nan())
                {
                    *accumulator = Accumulator { value, position };
                }
            }
        }
    }

    fn result(self, accumulator: Accumulator) -> f64 {
        match self {
            Self::Combine(_) => accumulator.value,
            Self::Position(_) => accumulator.position as f64,
        }
    }
}

impl Array<'_> {
    /// Reduces the dimensions that `reduced` marks to a size of 1.
    pub fn fold(&self, reduced: &[bool], fold: Fold) -> Self {
        let mut array = self.clone();
        let mut end = reduced.len();
        for group in reduced.chunk_by(PartialEq::eq).rev() {
            let start = end - group.len();
            if group[0] {
                array = array.fold_adjacent(start..end, fold);
            }
            end = start;
        }
        array
    }

    /// Sees the array as slabs of `length` rows of `width` elements, and reduces each to a row.
    fn fold_adjacent(&self, axes: Range<usize>, fold: Fold) -> Self {
        let mut sizes = self.shape.0.clone();
        let length: u64 = sizes[axes.clone()].iter().product();
        let width: u64 = sizes[axes.end..].iter().product();
        sizes[axes].fill(1);
        let array = self.clone();
        let reader = move |start, values: &mut [f64]| {
            for_each_row(start, values, width, |slab, column, part| {
                let first = slab * length * width + column;
                array.fold_columns(first, length, width, fold, part);
            });
        };
        Self {
            cost: self.cost.saturating_mul(length).saturating_add(1),
            is_aggregate: true,
            ..Self::source(self.budget, Shape(sizes), reader)
        }
    }

    fn fold_columns(&self, first: u64, length: u64, width: u64, fold: Fold, results: &mut [f64]) {
        let mut accumulators = vec![Accumulator::default(); results.len()];
        let (mut row, mut column) = (0, 0);
        let mut accumulate = |chunk: &[f64]| {
            for &value in chunk {
                fold.accumulate(&mut accumulators[column], row, value);
                column += 1;
                if column == accumulators.len() {
                    (row, column) = (row + 1, 0);
                }
            }
        };
        let columns = results.len() as u64;
        if columns == width {
            self.stream(first, length * width, accumulate);
        } else {
            (0..length).for_each(|row| self.stream(first + row * width, columns, &mut accumulate));
        }
        for (result, accumulator) in results.iter_mut().zip(accumulators) {
            *result = fold.result(accumulator);
        }
    }

    /// Each element combined with all those before it along `axis`.
    pub fn scan(&self, axis: usize, combine: fn(f64, f64) -> f64) -> Self {
        let length = self.shape.0[axis];
        let width: u64 = self.shape.0[axis + 1..].iter().product();
        self.materialized(move |values| {
            let width = width as usize;
            for slab in values.chunks_mut(length as usize * width) {
                for index in width..slab.len() {
                    slab[index] = combine(slab[index - width], slab[index]);
                }
            }
        })
    }
}
