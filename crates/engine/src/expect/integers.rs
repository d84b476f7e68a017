//! References for integer tensors. Expressions are computed in f64, which holds integers only up
//! to 2^53, so beyond that there is no verdict unless the integers come as they are.

use ascope_base::findings;
use ascope_case::DType;
use ascope_formula::Formula;
use ascope_sim::numeric::decode;

use super::Values;
use crate::compare::{Chunk, LEAST_INEXACT, integer_at};

const CHUNK: u64 = 4096;

findings! {
    pub enum Inexact {
        Input { name: String } = "expect.inexact-input", Error(Unsupported);
        Result = "expect.inexact-result", Error(Unsupported);
    }
}

pub const fn is_wide(dtype: DType) -> bool {
    matches!(dtype, DType::I64 | DType::U64)
}

/// Converts values to the type of the tensor that is checked.
pub struct IntegerSink {
    dtype: DType,
    narrowed: Vec<f64>,
    integers: Vec<i128>,
    is_exact: bool,
}

impl IntegerSink {
    pub const fn new(dtype: DType) -> Self {
        Self {
            dtype,
            narrowed: Vec::new(),
            integers: Vec::new(),
            is_exact: true,
        }
    }

    /// As NumPy's `astype`: towards zero, and wrapping. What is not finite stays, and is not compared.
    pub fn add(&mut self, values: &[f64], sink: &mut dyn FnMut(Chunk)) {
        self.narrowed.clear();
        self.integers.clear();
        for &value in values {
            let is_kept = !value.is_finite() && self.dtype != DType::Bool;
            let integer = match self.dtype {
                DType::Bool => i128::from(value != 0.0),
                dtype => wrapped(dtype, value as i128),
            };
            self.is_exact &= self.dtype == DType::Bool || is_kept || value.abs() < LEAST_INEXACT;
            self.narrowed
                .push(if is_kept { value } else { integer as f64 });
            self.integers.push(integer);
        }
        sink(Chunk {
            values: &self.narrowed,
            // A small negative number wraps to a large one.
            integers: (self.dtype == DType::U64).then_some(&self.integers),
            positions: None,
        });
    }

    /// For values that were computed.
    pub const fn check(&self) -> Result<(), Inexact> {
        match self.is_exact {
            true => Ok(()),
            false => Err(Inexact::Result),
        }
    }
}

/// Refuses an expression over an input that f64 would round.
pub fn check_inputs(formula: &Formula, values: &Values) -> Result<(), Inexact> {
    for name in formula.names() {
        let spec = values.spec(name).filter(|spec| is_wide(spec.dtype));
        let Some((spec, bytes)) = spec.zip(values.bytes(name)) else {
            continue;
        };
        let mut all = (0..spec.shape.elements()).map(|it| integer_at(spec.dtype, bytes, it));
        if all.any(|integer| integer as f64 as i128 != integer) {
            let name = name.to_owned();
            return Err(Inexact::Input { name });
        }
    }
    Ok(())
}

/// `bytes` holds integers of the type `stored`, for a tensor of the type `checked`.
pub fn stream_exactly(checked: DType, stored: DType, bytes: &[u8], sink: &mut dyn FnMut(Chunk)) {
    let total = bytes.len() as u64 / u64::from(stored.size());
    for start in (0..total).step_by(CHUNK as usize) {
        let positions = start..total.min(start + CHUNK);
        let integers = positions.map(|it| wrapped(checked, integer_at(stored, bytes, it)));
        let integers: Vec<_> = integers.collect();
        let values: Vec<_> = integers.iter().map(|&it| it as f64).collect();
        sink(Chunk {
            values: &values,
            integers: Some(&integers),
            positions: None,
        });
    }
}

fn wrapped(dtype: DType, integer: i128) -> i128 {
    match dtype {
        DType::Bool => (integer != 0).into(),
        DType::I64 => (integer as i64).into(),
        DType::U64 => (integer as u64).into(),
        _ => decode(dtype, integer as u64 & u64::MAX >> (64 - 8 * dtype.size())) as i128,
    }
}
