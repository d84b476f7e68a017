//! The answer in f64, one element after another.

use ascope_case::BuiltIn;
use ascope_case::advice::{INDICES, OP};

use crate::Comparison;
use crate::describe::Params;
use crate::reduction::for_each_group;

#[derive(Clone, Copy)]
struct Extreme {
    value: f64,
    index: u64,
    seen: u64,
}

pub fn reduce(case: &BuiltIn, comparison: &mut dyn Comparison) {
    match Params(case).choice(OP) {
        "max" => extreme(case, comparison, |x, best| x > best),
        "min" => extreme(case, comparison, |x, best| x < best),
        _ => sum(case, comparison),
    }
}

fn sum(case: &BuiltIn, comparison: &mut dyn Comparison) {
    let mut sums = Vec::new();
    for_each_group(case, comparison, 1, |group| {
        group.fold(&mut sums, 0.0, |_, sum, x| sum + x);
        group.comparison.expect(0, &sums);
    });
}

/// As in NumPy, a NaN beats any number, and the first of equals wins.
fn extreme(case: &BuiltIn, comparison: &mut dyn Comparison, beats: impl Fn(f64, f64) -> bool) {
    let (mut extremes, mut column) = (Vec::new(), Vec::new());
    let has_index = Params(case).flag(INDICES);
    let none = Extreme {
        value: 0.0,
        index: 0,
        seen: 0,
    };
    for_each_group(case, comparison, 1, |group| {
        group.fold(&mut extremes, none, |_, mut best, x| {
            if best.seen == 0 || beats(x, best.value) || x.is_nan() && !best.value.is_nan() {
                (best.value, best.index) = (x, best.seen);
            }
            best.seen += 1;
            best
        });
        let mut expect = |output, part: fn(&Extreme) -> f64| {
            column.clear();
            column.extend(extremes.iter().map(part));
            group.comparison.expect(output, &column);
        };
        expect(0, |best| best.value);
        if has_index {
            expect(1, |best| best.index as f64);
        }
    });
}
