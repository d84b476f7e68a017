//! The answer in f64, by the definition: the maximum first, and then the sum below it.

use ascope_case::BuiltIn;
use ascope_formula::exponentials::{add_exponentials, raise_maxima};

use crate::Comparison;
use crate::reduction::for_each_group;

pub fn logsumexp(case: &BuiltIn, comparison: &mut dyn Comparison) {
    let (mut max, mut sum) = (Vec::new(), Vec::new());
    for_each_group(case, comparison, 2, |group| {
        for (totals, initial) in [(&mut max, f64::MIN), (&mut sum, 0.0)] {
            totals.clear();
            totals.resize(group.outputs(), initial);
        }
        group.visit(|values| raise_maxima(&mut max, values));
        group.visit(|values| add_exponentials(&mut sum, &max, values));
        for (sum, max) in sum.iter_mut().zip(&max) {
            *sum = libm::log(*sum) + max;
        }
        group.comparison.expect(0, &sum);
    });
}
