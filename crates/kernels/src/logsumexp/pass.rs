//! Any reduction as a chain of passes over three dimensions.
//!
//! The logsumexp of logsumexps is the logsumexp of all their elements. So axes can be reduced one
//! after another, and so can the parts of one axis.

use ascope_case::{DType, TensorSpec};

/// Reduces `[slabs, rows, columns]` to `[slabs, columns]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass {
    pub slabs: u64,
    pub rows: u64,
    pub columns: u64,
    pub input: DType,
    pub output: DType,
}

impl Pass {
    pub fn elements(&self) -> u64 {
        self.results() * self.rows
    }

    pub fn results(&self) -> u64 {
        self.slabs * self.columns
    }

    pub fn input_bytes(&self) -> u64 {
        self.elements() * u64::from(self.input.size())
    }
}

#[derive(Clone, Copy)]
struct Dimension {
    size: u64,
    is_reduced: bool,
}

pub struct Reduction {
    /// Kept and reduced in turn, with neighbours of one kind merged.
    dimensions: Vec<Dimension>,
    dtype: DType,
}

impl Reduction {
    pub fn new(x: &TensorSpec, axes: &[i64]) -> Self {
        let mut dimensions: Vec<Dimension> = Vec::new();
        for (&size, is_reduced) in x.shape.0.iter().zip(x.shape.reduced_dims(axes)) {
            match dimensions.last_mut() {
                _ if size == 1 => {}
                Some(last) if last.is_reduced == is_reduced => last.size *= size,
                _ => dimensions.push(Dimension { size, is_reduced }),
            }
        }
        if !dimensions.iter().any(|dimension| dimension.is_reduced) {
            let (size, is_reduced) = (1, true);
            dimensions.insert(0, Dimension { size, is_reduced });
        }
        let dtype = x.dtype;
        Self { dimensions, dtype }
    }

    /// The longest axis goes first, as that leaves the least for the others. Between passes the
    /// values are f32.
    pub fn passes(mut self) -> Vec<Pass> {
        let product = |all: &[Dimension]| all.iter().map(|dimension| dimension.size).product();
        let mut passes = Vec::new();
        let mut input = self.dtype;
        while let Some(index) = self.longest_reduced() {
            let rows = self.dimensions.remove(index).size;
            let (outer, inner) = self.dimensions.split_at(index);
            let output = self.longest_reduced().map_or(self.dtype, |_| DType::F32);
            passes.push(Pass {
                slabs: product(outer),
                rows,
                columns: product(inner),
                input,
                output,
            });
            input = output;
        }
        passes
    }

    fn longest_reduced(&self) -> Option<usize> {
        (0..self.dimensions.len())
            .filter(|&index| self.dimensions[index].is_reduced)
            .max_by_key(|&index| self.dimensions[index].size)
    }
}
