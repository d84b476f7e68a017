//! Any reduction as a chain of passes over three dimensions.
//!
//! A sum of sums is the sum of all their elements, and the same goes for a maximum or a logsumexp.
//! So axes can be reduced one after another, and so can the parts of one axis.

use ascope_case::{BuiltIn, DType, field};

use crate::describe::Params;

/// Reduces `[slabs, rows, columns]` to `[slabs, columns]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass {
    pub slabs: u64,
    pub rows: u64,
    pub columns: u64,
    pub input: DType,
    pub output: DType,
    /// What a row adds to a position among the reduced elements, in [`Reduction::passes_in_order`].
    pub index_step: u64,
    /// Whether it reads the operator's input.
    pub is_first: bool,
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
    pub fn of(case: &BuiltIn) -> Self {
        let (x, axes) = (Params(case).tensor(), Params(case).axes(field::AXES));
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

    /// The longest axis goes first, as that leaves the least for the others.
    pub fn passes(self) -> Vec<Pass> {
        self.passes_by(|_, size| size)
    }

    /// The innermost axis goes first, so that the first of equal elements stays the first.
    pub fn passes_in_order(self) -> Vec<Pass> {
        self.passes_by(|index, _| index as u64)
    }

    /// `priority` is given an axis and its size. Between passes the values are f32.
    fn passes_by(mut self, priority: impl Fn(usize, u64) -> u64) -> Vec<Pass> {
        let next = |all: &[Dimension]| {
            let reduced = (0..all.len()).filter(|&index| all[index].is_reduced);
            reduced.max_by_key(|&index| priority(index, all[index].size))
        };
        let product = |all: &[Dimension]| all.iter().map(|dimension| dimension.size).product();
        let mut passes = Vec::new();
        let (mut input, mut index_step) = (self.dtype, 1);
        while let Some(index) = next(&self.dimensions) {
            let rows = self.dimensions.remove(index).size;
            let (outer, inner) = self.dimensions.split_at(index);
            let output = next(&self.dimensions).map_or(self.dtype, |_| DType::F32);
            passes.push(Pass {
                slabs: product(outer),
                rows,
                columns: product(inner),
                input,
                output,
                index_step,
                is_first: passes.is_empty(),
            });
            (input, index_step) = (output, index_step * rows);
        }
        passes
    }
}
