//! What a tensor is checked against, where that is not its own operator's reference.

pub mod divisors;
mod integers;
mod operator;
mod parts;
mod values;

use ascope_base::{Count, List, messages};
use ascope_case::parse::ParseError;
use ascope_case::{
    Code, DType, Expected, Finding, Message, Shape, Tensor, TensorFileError, TensorSpec, field,
};
use ascope_formula::Formula;

use self::integers::IntegerSink;
use self::operator::OperatorReference;
use self::parts::Part;
pub use self::values::{Argument, Values};
use crate::compare::Chunk;
use crate::jitter::Jitter;
use crate::npy::NpyError;
use crate::{Files, elements};

messages! {
    enum ExpectationError {
        OtherShape { name: String, shape: Shape, expected: Shape } = "expect.shape";
        TooFew { name: String, shape: Shape, expected: Shape, part: String } = "expect.too-few";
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
    Parts(Vec<Part<'a>>),
}

/// The tensor that is to be checked.
pub struct CheckedTensor<'a> {
    pub name: &'a str,
    pub dtype: DType,
    /// Unless the reference is to decide it, which one in parts cannot.
    pub shape: Option<&'a Shape>,
    /// Among the outputs.
    pub place: usize,
}

/// Whether a file is bytes alone, as one with no header is handed in.
pub fn may_be_raw(file: &Tensor) -> bool {
    file.spec.dtype == DType::U8 && file.spec.shape.rank() == 1
}

impl<'a> Reference<'a> {
    /// `key` is the name under which the case has `expected`, and `files` its file.
    pub fn new(
        key: &str,
        expected: &Expected,
        files: &'a Files,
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
                // A program's golden file may be given as an input.
                let as_input = || files.get(key).filter(|_| key != checked.name);
                let file = files.get(&field::expect(key)).or_else(as_input);
                Self::stored(file.ok_or_else(missing)?, checked)?
            }
            Expected::Expression(text) => {
                let formula = Formula::parse(text)?;
                computed(formula.shape(values)?, Origin::Formula(formula))
            }
            Expected::Parts(parts) => {
                let shape = checked
                    .shape
                    .expect("a tensor has its shape before its parts");
                let parts = parts
                    .iter()
                    .map(|it| Part::new(it, shape, files, checked, values));
                computed(
                    shape.clone(),
                    Origin::Parts(parts.collect::<Result<_, _>>()?),
                )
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
        let is_of_whole = field::split_target(checked.name).1.is_none();
        match checked.shape {
            Some(shape) if is_of_whole && (1..shape.elements()).contains(&elements) => {
                Err(Message::from(ExpectationError::TooFew {
                    name: checked.name.to_owned(),
                    shape: shape.clone(),
                    expected: reference.shape,
                    part: field::target(checked.name, Some(&vec!["0"; shape.rank()].join(", "))),
                }))
            }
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

    pub fn curve_input(&self) -> Option<(&str, &[f64])> {
        match &self.origin {
            Origin::Operator(reference) => reference.curve_input(),
            _ => None,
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

    /// Whether it gives every element in order, and can give the tensor its shape.
    pub const fn is_whole(&self) -> bool {
        !matches!(self.origin, Origin::Parts(_))
    }

    /// Gives the values a few at a time. It fails on an expression that is over a limit, and on
    /// integers that it cannot compute exactly.
    pub fn stream(
        &self,
        values: &Values,
        jitter: Option<Jitter>,
        sink: &mut dyn FnMut(Chunk),
    ) -> Result<(), Finding> {
        let scope = values.scope(jitter);
        let mut integers = IntegerSink::new(self.dtype);
        let mut forward = |chunk: &[f64]| match self.dtype.is_float() {
            true => sink(chunk.into()),
            false => integers.add(chunk, sink),
        };
        match (&self.origin, self.wide_integers(values)) {
            (_, Some((dtype, bytes))) => integers::stream_exactly(self.dtype, dtype, bytes, sink),
            (Origin::Stored(dtype, bytes), _) => {
                elements::for_each_chunk_of(*dtype, bytes, forward);
            }
            (Origin::Formula(formula), _) => {
                if !self.dtype.is_float() {
                    integers::check_inputs(formula, values)?;
                }
                formula.evaluate(&scope, forward).map_err(over_limit)?;
                integers.check()?;
            }
            (Origin::Operator(operator), _) => operator.stream(&scope, &mut forward),
            (Origin::Parts(parts), _) => parts::stream(parts, values, jitter, sink)?,
        }
        Ok(())
    }

    /// Its elements as they are stored, if it checks integers against 64-bit ones with no arithmetic.
    fn wide_integers<'b>(&'b self, values: &'b Values) -> Option<(DType, &'b [u8])> {
        let (dtype, bytes) = match &self.origin {
            _ if self.dtype.is_float() => return None,
            Origin::Stored(dtype, bytes) => (*dtype, *bytes),
            Origin::Formula(formula) => {
                let name = formula.bare_name()?;
                (values.spec(name)?.dtype, values.bytes(name)?)
            }
            _ => return None,
        };
        integers::is_wide(dtype).then_some((dtype, bytes))
    }

    /// As a golden file holds it. It has to be [whole](Self::is_whole).
    pub fn bytes(&self, values: &Values) -> Result<Vec<u8>, Finding> {
        let (mut bytes, size) = (Vec::new(), self.dtype.size() as usize);
        self.stream(values, None, &mut |chunk| match chunk.integers {
            Some(all) => bytes.extend(
                all.iter()
                    .flat_map(|it| it.to_le_bytes().into_iter().take(size)),
            ),
            None => elements::push_exactly(&mut bytes, self.dtype, chunk.values.iter().copied()),
        })?;
        Ok(bytes)
    }
}

fn over_limit(message: Message) -> Finding {
    Finding::error(Code::Limit, message)
}
