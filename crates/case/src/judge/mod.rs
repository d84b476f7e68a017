//! A list of cases, and what a contest's judge says of each.

use serde::{Deserialize, Serialize};

use crate::DType;

/// What the contest's rule counts in one output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misses {}

impl Misses {
    /// `expected` is not yet rounded to `dtype`.
    pub fn add(&mut self, _dtype: DType, _got: f64, _expected: f64) {}
}
