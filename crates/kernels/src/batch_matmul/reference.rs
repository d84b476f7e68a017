//! The answer in f64, by the definition. It works on a window of C's rows at a time, so that it
//! holds no tensor whole and yet reads B once for many rows.

use std::collections::BTreeMap;
use std::ops::Range;

use ascope_case::Shape;

use super::problem::{Problem, axis_places};
use crate::{Comparison, Signature};

/// The most results, and the most rows, that are held at once.
const WINDOW: u64 = 1 << 20;
const WINDOW_ROWS: u64 = 4096;
/// The most rows and columns of B that are held at once.
const BLOCK: u64 = 128;

/// An input, as one matrix for each B, N and G.
struct Operand {
    input: usize,
    /// Of B, S, N, G and D. An axis of size 1 has none, which broadcasts it.
    strides: [u64; 5],
    is_transposed: bool,
}

impl Operand {
    fn new(problem: &Problem, input: usize, shape: &Shape) -> Self {
        let stride = |place: usize| match shape.0[place] {
            1 => 0,
            _ => shape.0[place + 1..].iter().product(),
        };
        Self {
            input,
            strides: axis_places(problem.layout).map(stride),
            is_transposed: problem.is_transposed[input],
        }
    }

    /// A rectangle of one matrix, row by row, with any transpose undone.
    fn read(
        &self,
        from: &dyn Comparison,
        [b, n, g]: [u64; 3],
        rows: &Range<u64>,
        columns: &Range<u64>,
    ) -> Vec<f64> {
        let [b_stride, s_stride, n_stride, g_stride, _] = self.strides;
        let (lines, along) = if self.is_transposed {
            (columns, rows)
        } else {
            (rows, columns)
        };
        let mut stored = vec![0.0; length(lines) * length(along)];
        for (line, values) in lines.clone().zip(stored.chunks_exact_mut(length(along))) {
            let start = b * b_stride + n * n_stride + g * g_stride + line * s_stride;
            from.read(self.input, start + along.start, values);
        }
        if !self.is_transposed {
            return stored;
        }
        let column_of = |row| stored[row..].iter().step_by(length(rows));
        (0..length(rows)).flat_map(column_of).copied().collect()
    }
}

/// The rows that one matrix has in a window: they follow each other in the matrix.
struct WindowRows {
    first: u64,
    /// Where each stands in the window.
    slots: Vec<usize>,
}

struct Reference {
    problem: Problem,
    operands: [Operand; 2],
    /// The rows of the bias.
    bias_rows: Option<u64>,
    /// Of C, without its last axis.
    row_shape: Shape,
    /// What one multiplication counts for, in elements of the inputs.
    weight: f64,
}

pub fn batch_matmul(problem: &Problem, comparison: &mut dyn Comparison) {
    let Signature { inputs, outputs } = problem.signature();
    let [_, n, k] = problem.size;
    let elements: u64 = inputs.iter().map(|input| input.shape.elements()).sum();
    let reference = Reference {
        problem: *problem,
        operands: [0, 1].map(|input| Operand::new(problem, input, &inputs[input].shape)),
        bias_rows: inputs.get(2).map(|bias| bias.shape.0[0]),
        row_shape: Shape(outputs[0].shape.0[..4].to_vec()),
        weight: elements as f64 / (outputs[0].shape.elements() * k) as f64,
    };
    let window_rows = (WINDOW / n).clamp(1, WINDOW_ROWS);
    for rows in pieces(0..reference.row_shape.elements(), window_rows) {
        for columns in pieces(0..n, WINDOW) {
            let mut window = vec![0.0; length(&rows) * length(&columns)];
            for (matrix, rows) in reference.by_matrix(rows.clone()) {
                reference.start_from_bias(comparison, matrix, &rows, &columns, &mut window);
                reference.add_product(comparison, matrix, &rows, &columns, &mut window);
            }
            comparison.expect(0, &window);
        }
    }
}

impl Reference {
    fn by_matrix(&self, window: Range<u64>) -> BTreeMap<[u64; 3], WindowRows> {
        let mut matrices = BTreeMap::new();
        for (slot, row) in window.enumerate() {
            let index = self.row_shape.unravel(row);
            let [b, s, n, g, _] = axis_places(self.problem.layout);
            let rows = matrices
                .entry([index[b], index[n], index[g]])
                .or_insert(WindowRows {
                    first: index[s],
                    slots: Vec::new(),
                });
            rows.slots.push(slot);
        }
        matrices
    }

    fn start_from_bias(
        &self,
        from: &dyn Comparison,
        [b, n, g]: [u64; 3],
        rows: &WindowRows,
        columns: &Range<u64>,
        window: &mut [f64],
    ) {
        let Some(bias_rows) = self.bias_rows else {
            return;
        };
        let [_, heads, groups] = self.problem.batches;
        let bias_row = ((b * heads + n) * groups + g) % bias_rows;
        for &slot in &rows.slots {
            let results = &mut window[slot * length(columns)..][..length(columns)];
            from.read(2, bias_row * self.problem.size[1] + columns.start, results);
        }
    }

    fn add_product(
        &self,
        comparison: &mut dyn Comparison,
        matrix: [u64; 3],
        rows: &WindowRows,
        columns: &Range<u64>,
        window: &mut [f64],
    ) {
        let [a, b] = &self.operands;
        let in_a = rows.first..rows.first + rows.slots.len() as u64;
        for depths in pieces(0..self.problem.size[2], BLOCK) {
            let left = a.read(comparison, matrix, &in_a, &depths);
            for block in pieces(columns.clone(), BLOCK) {
                let right = b.read(comparison, matrix, &depths, &block);
                for (factors, &slot) in left.chunks_exact(length(&depths)).zip(&rows.slots) {
                    let start = slot * length(columns) + (block.start - columns.start) as usize;
                    add_row(&mut window[start..][..length(&block)], factors, &right);
                }
                comparison.advance((rows.slots.len() * right.len()) as f64 * self.weight);
            }
        }
    }
}

/// `sums += factors × matrix`.
fn add_row(sums: &mut [f64], factors: &[f64], matrix: &[f64]) {
    for (factor, row) in factors.iter().zip(matrix.chunks_exact(sums.len())) {
        for (sum, value) in sums.iter_mut().zip(row) {
            *sum += factor * value;
        }
    }
}

fn pieces(all: Range<u64>, most: u64) -> impl Iterator<Item = Range<u64>> {
    let end = all.end;
    all.step_by(most as usize)
        .map(move |first| first..end.min(first + most))
}

fn length(range: &Range<u64>) -> usize {
    (range.end - range.start) as usize
}
