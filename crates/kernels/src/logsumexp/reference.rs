//! The answer in f64, by the definition: the maximum first, and then the sum below it.

use ascope_case::Shape;

use crate::Comparison;

/// The most elements that are held at once.
const CHUNK: u64 = 2048;

#[derive(Clone, Copy)]
struct Axis {
    size: u64,
    stride: u64,
}

pub fn logsumexp(shape: &Shape, axes: &[i64], comparison: &mut dyn Comparison) {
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
        reduced,
        in_a_run,
        values: Vec::new(),
    };
    let (mut max, mut sum) = (Vec::new(), Vec::new());
    for_each_offset(&kept, 0, &mut |offset| {
        for (first, outputs) in chunks(side_by_side) {
            refill(&mut max, outputs, f64::MIN);
            group.fold(comparison, offset + first, &mut max, |_, max, x| {
                // An infinite maximum would give inf - inf. A NaN shows in the sum.
                if x > max && x.is_finite() { x } else { max }
            });
            refill(&mut sum, outputs, 0.0);
            group.fold(comparison, offset + first, &mut sum, |output, sum, x| {
                sum + libm::exp(x - max[output])
            });
            for (sum, max) in sum.iter_mut().zip(&max) {
                *sum = libm::log(*sum) + max;
            }
            comparison.expect(0, &sum);
        }
    });
}

/// The elements that reduce to some neighbouring outputs.
struct Group {
    reduced: Vec<Axis>,
    in_a_run: u64,
    values: Vec<f64>,
}

impl Group {
    /// Applies `step(output, total, x)` to every element.
    fn fold(
        &mut self,
        comparison: &mut dyn Comparison,
        start: u64,
        totals: &mut [f64],
        step: impl Fn(usize, f64, f64) -> f64,
    ) {
        for_each_offset(&self.reduced, start, &mut |offset| {
            for (first, length) in chunks(self.in_a_run) {
                self.values.resize(length * totals.len(), 0.0);
                comparison.read(0, offset + first, &mut self.values);
                let runs = self.values.chunks_exact(length);
                for (output, (total, run)) in totals.iter_mut().zip(runs).enumerate() {
                    *total = run.iter().fold(*total, |total, &x| step(output, total, x));
                }
                // Every element is folded twice.
                comparison.advance(self.values.len() as f64 / 2.0);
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

fn refill(values: &mut Vec<f64>, length: usize, value: f64) {
    values.clear();
    values.resize(length, value);
}
