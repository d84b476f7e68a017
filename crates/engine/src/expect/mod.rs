//! What a tensor is checked against, where that is not its own operator's reference.

mod operator;
mod values;

use ascope_base::{Count, List, messages};
use ascope_case::parse::ParseError;
use ascope_case::{DType, Expected, Message, Shape, Tensor, TensorFileError, TensorSpec};
use ascope_formula::Formula;
use ascope_sim::numeric::decode;

use self::operator::OperatorReference;
pub use self::values::{Argument, Values};
use crate::elements;
use crate::npy::NpyError;

messages! {
    enum ExpectationError {
        OtherShape { name: String, shape: Shape, expected: Shape } = "expect.shape";
        RawLength { file: String, length: Count, dtype: DType } = "expect.raw-length";
        OperatorInputs { operator: String, shapes: List<Shape> } = "expect.operator-inputs";
    }
}

pub struct Reference<'a> {
    pub shape: Shape,
    /// Whether it comes from raw bytes, which have a length but no shape.
    pub is_flat: bool,
    /// Of the tensor that is checked.
    dtype: DType,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Stored(DType, &'a [u8]),
    Formula(Formula),
    Operator(Box<OperatorReference>),
}

/// The tensor that is to be checked.
pub struct CheckedTensor<'a> {
    pub name: &'a str,
    pub dtype: DType,
    /// Unless the reference is to decide it.
    pub shape: Option<&'a Shape>,
    /// Among the outputs.
    pub place: usize,
}

/// Whether a file is bytes alone, as one with no header is handed in.
pub fn may_be_raw(file: &Tensor) -> bool {
    file.spec.dtype == DType::U8 && file.spec.shape.rank() == 1
}

impl<'a> Reference<'a> {
    pub fn new(
        expected: &Expected,
        file: Option<&'a Tensor>,
        checked: &CheckedTensor,
        values: &Values,
    ) -> Result<Self, Message> {
        let computed = |shape, origin| Self {
            shape,
            is_flat: false,
            dtype: checked.dtype,
            origin,
        };
        let reference = match expected {
            Expected::File => {
                let missing = || TensorFileError::Missing {
                    name: checked.name.to_owned(),
                };
                Self::stored(file.ok_or_else(missing)?, checked)?
            }
            Expected::Expression(text) => {
                let formula = Formula::parse(text)?;
                computed(formula.shape(values)?, Origin::Formula(formula))
            }
            Expected::Operator { name, params } => {
                let reference = OperatorReference::new(name, params, checked.place, values)?;
                computed(
                    reference.shape.clone(),
                    Origin::Operator(Box::new(reference)),
                )
            }
        };
        // Dimensions of 1 come and go with keepdims, and a kernel sees its tensors flat.
        let elements = reference.shape.elements();
        match checked.shape {
            Some(shape) if shape.elements() != elements => Err(ExpectationError::OtherShape {
                name: checked.name.to_owned(),
                shape: shape.clone(),
                expected: reference.shape,
            }
            .into()),
            None if elements == 0 => Err(ParseError::ZeroDimension.into()),
            _ => Ok(reference),
        }
    }

    fn stored(file: &'a Tensor, checked: &CheckedTensor) -> Result<Self, Message> {
        let (length, size) = (file.bytes.len() as u64, u64::from(checked.dtype.size()));
        let name = checked.name.to_owned();
        if length != file.spec.bytes() {
            let spec = file.spec.clone();
            return Err(NpyError::Truncated { file: name, spec }.into());
        }
        let has_one_each = size > 1
            && checked
                .shape
                .is_some_and(|shape| shape.elements() == length);
        let is_flat = may_be_raw(file) && !has_one_each;
        if is_flat && length % size != 0 {
            let (length, dtype) = (Count(length), checked.dtype);
            return Err(ExpectationError::RawLength {
                file: name,
                length,
                dtype,
            }
            .into());
        }
        let TensorSpec { dtype, shape } = match is_flat {
            true => TensorSpec {
                dtype: checked.dtype,
                shape: Shape(vec![length / size]),
            },
            false => file.spec.clone(),
        };
        Ok(Self {
            shape,
            is_flat,
            dtype: checked.dtype,
            origin: Origin::Stored(dtype, &file.bytes),
        })
    }

    /// Gives the values in order, a few at a time. It fails on an expression that is over a limit.
    pub fn stream(&self, values: &Values, mut sink: impl FnMut(&[f64])) -> Result<(), Message> {
        let mut narrowed = Vec::new();
        let mut sink = |chunk: &[f64]| {
            if self.dtype.is_float() {
                return sink(chunk);
            }
            narrowed.clear();
            narrowed.extend(chunk.iter().map(|&value| as_integer(self.dtype, value)));
            sink(&narrowed);
        };
        match &self.origin {
            Origin::Stored(dtype, bytes) => elements::for_each_chunk_of(*dtype, bytes, sink),
            Origin::Formula(formula) => formula.evaluate(values, sink)?,
            Origin::Operator(operator) => operator.stream(values, &mut sink),
        }
        Ok(())
    }

    /// As a golden file holds it.
    pub fn bytes(&self, values: &Values) -> Result<Vec<u8>, Message> {
        let mut bytes = Vec::new();
        self.stream(values, |chunk| {
            elements::push_exactly(&mut bytes, self.dtype, chunk.iter().copied());
        })?;
        Ok(bytes)
    }
}

/// As NumPy's `astype`: towards zero, and wrapping. What is not finite stays, and matches nothing.
fn as_integer(dtype: DType, value: f64) -> f64 {
    match dtype {
        DType::Bool => f64::from(value != 0.0),
        _ if !value.is_finite() => value,
        _ => decode(
            dtype,
            value as i128 as u64 & u64::MAX >> (64 - 8 * dtype.size()),
        ),
    }
}
