//! The answer in f64, by the definition: the maximum first, and then the sum below it.

use ascope_case::Case;

use crate::Comparison;
use crate::reduction::for_each_group;

pub fn logsumexp(case: &Case, comparison: &mut dyn Comparison) {
    let (mut max, mut sum) = (Vec::new(), Vec::new());
    for_each_group(case, comparison, 2, |group| {
        group.fold(&mut max, f64::MIN, |_, max, x| {
            // An infinite maximum would give inf - inf. A NaN shows in the sum.
            if x > max && x.is_finite() { x } else { max }
        });
        group.fold(&mut sum, 0.0, |output, sum, x| {
            sum + libm::exp(x - max[output])
        });
        for (sum, max) in sum.iter_mut().zip(&max) {
            *sum = libm::log(*sum) + max;
        }
        group.comparison.expect(0, &sum);
    });
}
