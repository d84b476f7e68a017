//! Finds the inputs in which a default list and the search must not put zeros.

use ascope_case::description::TensorInfo;
use ascope_case::field;
use ascope_case::source::{Fill, default_data};

use super::base::BaseCase;
use crate::execution::Instrumentation;
use crate::expect::divisors::{NO_ZEROS, has_generated_zeros, is_divisor, is_integer};
use crate::pipeline::rerun;
use crate::source::is_division_by_zero;

/// One generated integer in 21 is zero, so a kernel soon meets one.
const TRIAL_STEPS: u64 = 1_000_000;

impl BaseCase<'_> {
    /// Fields, each with its text.
    pub(super) fn data_for_divisors(&self) -> Vec<(String, String)> {
        let names = self.divisors_with_zeros().into_iter();
        names
            .map(|name| (field::input(name), NO_ZEROS.to_string()))
            .collect()
    }

    /// The divisors whose data is still the usual, which holds zeros.
    fn divisors_with_zeros(&self) -> Vec<&String> {
        let has_usual_data = |row: &&TensorInfo| {
            let usual = row.spec.as_ref().map(|spec| default_data(spec.dtype));
            row.data.is_some() && row.data == usual
        };
        let inputs = || self.description.tensors.iter().filter(has_usual_data);
        // A link spells the usual data out, and so keeps it for every type.
        let named = inputs().filter(|row| {
            (has_generated_zeros(row) || row.dtypes.iter().any(|&it| is_integer(it)))
                && self.fields.get(&field::input(&row.name)).is_some()
                && is_divisor(self.case, &row.name)
        });
        let mut divisors: Vec<_> = named.map(|row| &row.name).collect();
        let suspects = inputs().filter(|row| has_generated_zeros(row));
        let suspects: Vec<_> = suspects.map(|row| &row.name).collect();
        // A reference from a file or none at all names no divisor, so the kernel is asked.
        if divisors.is_empty() && !suspects.is_empty() && self.divides_by_zero(&[]) {
            let mends = |name: &&&String| !self.divides_by_zero(&[**name]);
            divisors = match suspects.iter().rfind(mends) {
                Some(&one) => vec![one],
                None if self.divides_by_zero(&suspects) => Vec::new(),
                None => suspects,
            };
        }
        divisors
    }

    fn divides_by_zero(&self, without_zeros: &[&String]) -> bool {
        let mut case = self.case.clone();
        let Some(source) = case.source_mut() else {
            return false;
        };
        source.steps = source.steps.min(TRIAL_STEPS);
        for &name in without_zeros {
            source.tensors.entry(name.clone()).or_default().fill = Some(Fill::Data(NO_ZEROS));
        }
        let execution = rerun(&case, self.files, Instrumentation::default());
        execution.is_some_and(|it| it.outcome.diagnostics.iter().any(is_division_by_zero))
    }
}
