//! An integer that is divided by zero has no value, so generated data keeps zeros out of divisors.

use ascope_case::description::TensorInfo;
use ascope_case::{Case, DType, Data, Expected, source};
use ascope_formula::Formula;

pub const NO_ZEROS: Data = Data::Range {
    low: 1.0,
    high: 10.0,
};

/// The data of an input of source for which none is chosen.
pub fn default_data(case: &Case, name: &str, dtype: DType) -> Data {
    match is_integer(dtype) && is_divisor(case, name) {
        true => NO_ZEROS,
        false => source::default_data(dtype),
    }
}

pub fn is_integer(dtype: DType) -> bool {
    !dtype.is_float() && dtype != DType::Bool
}

/// Whether one of the case's expressions divides by this input.
pub fn is_divisor(case: &Case, name: &str) -> bool {
    let mut all = case.expected.values().flat_map(Expected::wholes);
    all.any(|expected| match expected {
        Expected::Expression(text) => Formula::parse(text).is_ok_and(|it| it.divides_by(name)),
        _ => false,
    })
}

/// Whether it is an input of integers, among which the generator may have put zeros.
pub fn has_generated_zeros(input: &TensorInfo) -> bool {
    let has_zeros = match input.data {
        Some(Data::Range { low, high }) => (low..=high).contains(&0.0),
        Some(Data::Pattern(_)) => true,
        _ => false,
    };
    has_zeros && (input.spec.as_ref()).is_some_and(|spec| is_integer(spec.dtype))
}
