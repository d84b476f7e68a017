//! The values that a case's fields hold, and the text that each is written as.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{DType, Shape, TensorSpec, field, messages};

/// The value of an operator's parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Shape(Shape),
    DType(DType),
    /// Distinct and in range, signed as they were given. None means all.
    Axes(Vec<i64>),
    Flag(bool),
    Number(u32),
    Choice(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(shape) => write_list(f, &shape.0),
            Self::DType(dtype) => dtype.fmt(f),
            Self::Axes(axes) if axes.is_empty() => f.write_str("all"),
            Self::Axes(axes) => write_list(f, axes),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Choice(name) => f.write_str(name),
        }
    }
}

/// Where an input tensor's values come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Data {
    Pattern(Pattern),
    /// Uniform from `low` to `high`.
    Range {
        low: f64,
        high: f64,
    },
    /// Every element, in row-major order.
    Literal(Vec<f64>),
    /// A tensor that is handed to the engine beside the case.
    File,
}

messages! {
    /// Why a tensor cannot have the values of its file.
    pub enum TensorFileError {
        Missing { name: String } = "input.file-missing";
        Mismatch { name: String, found: TensorSpec, spec: TensorSpec } = "input.file-mismatch";
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(pattern) => f.write_str(pattern.name()),
            Self::Range { low, high } => write!(f, "{}..{}", Compact(*low), Compact(*high)),
            Self::Literal(values) => write_list(f, values.iter().copied().map(Compact)),
            Self::File => f.write_str(field::FILE),
        }
    }
}

/// Kinds of generated data. Links rely on each giving the same values for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    /// Uniform from -10 to 10.
    Uniform,
    /// Mean 0, standard deviation 1.
    Normal,
    /// Uniform from -60000 to 60000, where a plain `exp` overflows.
    Large,
    /// Uniform, with stretches of -inf and a few +inf, NaN, zeros and extreme values.
    Special,
}

impl Pattern {
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Normal, Self::Large, Self::Special];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Normal => "normal",
            Self::Large => "large",
            Self::Special => "special",
        }
    }
}

/// A float in a short form that reads back exactly.
pub(crate) struct Compact(pub f64);

impl fmt::Display for Compact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = format!("{:?}", self.0);
        f.write_str(exact.strip_suffix(".0").unwrap_or(&exact))
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    f.write_str(&items.join(","))
}
