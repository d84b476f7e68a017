//! Element-wise instructions.

use super::{Operand, Picks, Second};
use crate::REPEAT;
use crate::isa::{Lanes, Name, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Abs,
    Exp,
    Ln,
    Sqrt,
    /// Good to about 8 bits.
    Reciprocal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(prefix = "CAST_", serialize_all = "UPPERCASE")]
pub enum Rounding {
    /// As `Rint`, for the pairs of types that allow it.
    None,
    /// To nearest, ties to even.
    Rint,
    Floor,
    Ceil,
    /// To nearest, ties away from zero.
    Round,
    Trunc,
    /// To whichever neighbour is odd.
    Odd,
}

/// What an element-wise instruction computes. A scalar is the bits of one element.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Unary(Unary, Operand),
    Binary(Binary, Operand, Operand),
    WithScalar(Binary, Operand, u64),
    Scalar(u64),
    Cast(Rounding, Operand),
    /// A set bit picks the first source.
    Select(Picks, Operand, Second),
}

/// An element-wise instruction.
#[derive(Clone, Copy, Debug)]
pub struct Map {
    pub dst: Operand,
    pub source: Source,
    pub lanes: Lanes,
}

impl Map {
    pub fn sources(&self) -> impl Iterator<Item = &Operand> {
        let operands = match &self.source {
            Source::Binary(_, first, second) => [Some(first), Some(second)],
            Source::Unary(_, only) | Source::WithScalar(_, only, _) | Source::Cast(_, only) => {
                [Some(only), None]
            }
            Source::Select(_, first, second) => [Some(first), second.tensor()],
            Source::Scalar(_) => [None, None],
        };
        operands.into_iter().flatten()
    }

    /// The lanes of a repeat, which follow the widest type.
    pub fn width(&self) -> u32 {
        let sizes = self.sources().map(|operand| operand.dtype.size());
        REPEAT / sizes.fold(self.dst.dtype.size(), u32::max)
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.lanes.segments(self.width())
    }

    pub(super) fn name(&self) -> Name {
        match self.source {
            Source::Unary(Unary::Abs, _) => Name::Abs,
            Source::Unary(Unary::Exp, _) => Name::Exp,
            Source::Unary(Unary::Ln, _) => Name::Ln,
            Source::Unary(Unary::Sqrt, _) => Name::Sqrt,
            Source::Unary(Unary::Reciprocal, _) => Name::Reciprocal,
            Source::WithScalar(Binary::Add | Binary::Sub, ..) => Name::Adds,
            Source::WithScalar(Binary::Mul | Binary::Div, ..) => Name::Muls,
            Source::WithScalar(Binary::Max, ..) => Name::Maxs,
            Source::WithScalar(Binary::Min, ..) => Name::Mins,
            Source::Binary(Binary::Add, ..) => Name::Add,
            Source::Binary(Binary::Sub, ..) => Name::Sub,
            Source::Binary(Binary::Mul, ..) => Name::Mul,
            Source::Binary(Binary::Div, ..) => Name::Div,
            Source::Binary(Binary::Max, ..) => Name::Max,
            Source::Binary(Binary::Min, ..) => Name::Min,
            Source::Scalar(_) => Name::Duplicate,
            Source::Cast(..) => Name::Cast,
            Source::Select(..) => Name::Select,
        }
    }
}
