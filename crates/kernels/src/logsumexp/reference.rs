//! The answer in f64, by the definition: the maximum first, and then the sum below it.

use ascope_case::Case;

use super::exp::exponentiate;
use crate::Comparison;
use crate::reduction::for_each_group;

pub fn logsumexp(case: &Case, comparison: &mut dyn Comparison) {
    let (mut max, mut sum) = (Vec::new(), Vec::new());
    for_each_group(case, comparison, 2, |group| {
        for (totals, initial) in [(&mut max, f64::MIN), (&mut sum, 0.0)] {
            totals.clear();
            totals.resize(group.outputs(), initial);
        }
        // An infinite maximum would give inf - inf. A NaN shows in the sum.
        let larger = |max: f64, x: f64| {
            if (x > max) & (x < f64::INFINITY) {
                x
            } else {
                max
            }
        };
        group.visit(|values| accumulate(&mut max, values, f64::MIN, larger));
        group.visit(|values| {
            match max[..] {
                [max] => values.iter_mut().for_each(|x| *x -= max),
                _ => values.iter_mut().zip(&max).for_each(|(x, max)| *x -= max),
            }
            exponentiate(values);
            accumulate(&mut sum, values, 0.0, |sum, term| sum + term);
        });
        for (sum, max) in sum.iter_mut().zip(&max) {
            *sum = libm::log(*sum) + max;
        }
        group.comparison.expect(0, &sum);
    });
}

/// A run of one output's values is taken as several, so that no step waits for the one before.
#[inline(always)]
fn accumulate(totals: &mut [f64], values: &[f64], neutral: f64, join: impl Fn(f64, f64) -> f64) {
    let side_by_side = |totals: &mut [f64], values: &[f64]| {
        for (total, &value) in totals.iter_mut().zip(values) {
            *total = join(*total, value);
        }
    };
    let [total] = totals else {
        return side_by_side(totals, values);
    };
    let (mut parts, (eights, rest)) = ([neutral; 8], values.as_chunks::<8>());
    eights
        .iter()
        .for_each(|eight| side_by_side(&mut parts, eight));
    *total = parts
        .iter()
        .chain(rest)
        .fold(*total, |total, &value| join(total, value));
}
