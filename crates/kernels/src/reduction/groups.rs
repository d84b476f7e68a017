//! For references: the elements that reduce to each output, read piece by piece.

use ascope_case::{BuiltIn, field};

use crate::Comparison;
use crate::describe::Params;

/// The most elements that are held at once.
const CHUNK: u64 = 2048;

#[derive(Clone, Copy)]
struct Axis {
    size: u64,
    stride: u64,
}

/// Visits the outputs in order, some neighbours at a time. `folds` says how often the visitor
/// goes over each group, for the progress bar.
pub fn for_each_group(
    case: &BuiltIn,
    comparison: &mut dyn Comparison,
    folds: u32,
    mut visit: impl FnMut(&mut Group),
) {
    let (shape, axes) = (
        Params(case).shape(field::SHAPE),
        Params(case).axes(field::AXES),
    );
    let (mut kept, mut reduced) = (Vec::new(), Vec::new());
    let mut stride = 1;
    for (&size, is_reduced) in shape.0.iter().zip(shape.reduced_dims(axes)).rev() {
        let list: &mut Vec<Axis> = if is_reduced { &mut reduced } else { &mut kept };
        match list.last_mut() {
            Some(inner) if inner.size * inner.stride == stride => inner.size *= size,
            _ if size > 1 => list.push(Axis { size, stride }),
            _ => {}
        }
        stride *= size;
    }
    // One of the two lists starts with the dense axis, which is read in runs.
    let (side_by_side, in_a_run) = (take_dense(&mut kept), take_dense(&mut reduced));
    let mut group = Group {
        comparison,
        outputs: 0,
        start: 0,
        reduced,
        in_a_run,
        folds,
        values: Vec::new(),
    };
    for_each_offset(&kept, 0, &mut |offset| {
        for (first, outputs) in chunks(side_by_side) {
            (group.start, group.outputs) = (offset + first, outputs);
            visit(&mut group);
        }
    });
}

/// The elements that reduce to some neighbouring outputs.
pub struct Group<'a> {
    pub comparison: &'a mut dyn Comparison,
    outputs: usize,
    start: u64,
    reduced: Vec<Axis>,
    in_a_run: u64,
    folds: u32,
    values: Vec<f64>,
}

impl Group<'_> {
    /// Applies `step(output, total, x)` to each output's elements, in row-major order.
    pub fn fold<T: Copy>(
        &mut self,
        totals: &mut Vec<T>,
        initial: T,
        step: impl Fn(usize, T, f64) -> T,
    ) {
        totals.clear();
        totals.resize(self.outputs, initial);
        self.visit(|values| match &mut totals[..] {
            [total] => *total = values.iter().fold(*total, |total, &x| step(0, total, x)),
            totals => {
                for (output, (total, &x)) in totals.iter_mut().zip(&*values).enumerate() {
                    *total = step(output, *total, x);
                }
            }
        });
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// Shows the elements in row-major order: a run of the only output's, or one of each output.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut [f64])) {
        for_each_offset(&self.reduced, self.start, &mut |offset| {
            for (first, length) in chunks(self.in_a_run) {
                self.values.resize(length * self.outputs, 0.0);
                self.comparison.read(0, offset + first, &mut self.values);
                visit(&mut self.values);
                self.comparison
                    .advance(self.values.len() as f64 / f64::from(self.folds));
            }
        });
    }
}

/// Removes the innermost axis if its elements are neighbours, and returns its size, or else 1.
fn take_dense(axes: &mut Vec<Axis>) -> u64 {
    match axes.first() {
        Some(axis) if axis.stride == 1 => axes.remove(0).size,
        _ => 1,
    }
}

/// In row-major order. The innermost axis is the first.
fn for_each_offset(axes: &[Axis], offset: u64, visit: &mut impl FnMut(u64)) {
    let Some((outer, inner)) = axes.split_last() else {
        return visit(offset);
    };
    for index in 0..outer.size {
        for_each_offset(inner, offset + index * outer.stride, visit);
    }
}

fn chunks(total: u64) -> impl Iterator<Item = (u64, usize)> {
    let starts = (0..total).step_by(CHUNK as usize);
    starts.map(move |first| (first, CHUNK.min(total - first) as usize))
}
