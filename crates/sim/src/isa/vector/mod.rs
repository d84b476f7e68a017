//! Instructions of the vector pipe.

use ascope_case::DType;

use super::{Lanes, Mask, Name, Segment, UbPointer};
use crate::{BLOCK, Footprint, REPEAT};

/// Block `j` of repeat `r` lies `r * repeat_stride + j * block_stride` blocks after the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub pointer: UbPointer,
    pub dtype: DType,
    pub block_stride: u32,
    pub repeat_stride: u32,
}

impl Operand {
    pub fn block_address(&self, repeat: u32, block: u32) -> u64 {
        let blocks = u64::from(repeat) * u64::from(self.repeat_stride)
            + u64::from(block) * u64::from(self.block_stride);
        u64::from(self.pointer.address) + blocks * u64::from(BLOCK)
    }

    /// The addresses of the distinct blocks that one repeat touches.
    pub fn blocks(&self, repeat: u32, mask: Mask) -> impl Iterator<Item = u64> {
        let lanes = BLOCK / self.dtype.size();
        let enabled = (0..8).filter(move |block| mask.has_any(block * lanes..(block + 1) * lanes));
        let distinct = if self.block_stride == 0 { 1 } else { 8 };
        enabled
            .take(distinct)
            .map(move |block| self.block_address(repeat, block))
    }

    /// Visits footprints that together are exactly the enabled lanes.
    pub fn footprints(&self, segment: &Segment, mut visit: impl FnMut(Footprint)) {
        let step = |stride: u32| u64::from(stride) * u64::from(BLOCK);
        for lanes in segment.mask.runs() {
            let (mut at, end) = (
                lanes.start * self.dtype.size(),
                lanes.end * self.dtype.size(),
            );
            while at < end {
                let (length, blocks) = match (at % BLOCK, end - at) {
                    (_, rest) if self.block_stride == 1 => (rest, 1),
                    (0, rest @ BLOCK..) => (BLOCK, rest / BLOCK),
                    (into, rest) => (rest.min(BLOCK - into), 1),
                };
                let block = self.block_address(segment.repeats.start, at / BLOCK);
                visit(
                    Footprint::new(block + u64::from(at % BLOCK), length.into())
                        .repeated(blocks.into(), step(self.block_stride))
                        .repeated(segment.repeat_count().into(), step(self.repeat_stride)),
                );
                at += length * blocks;
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Abs,
    Exp,
    Ln,
    Sqrt,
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

/// How values are combined by a reduction or an atomic copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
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

    fn name(&self) -> Name {
        match self.source {
            Source::Unary(Unary::Abs, _) => Name::Abs,
            Source::Unary(Unary::Exp, _) => Name::Exp,
            Source::Unary(Unary::Ln, _) => Name::Ln,
            Source::Unary(Unary::Sqrt, _) => Name::Sqrt,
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
        }
    }
}

/// The lanes that feed one result of a reduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Pair,
    Block,
    Repeat,
}

#[derive(Clone, Copy, Debug)]
pub struct Reduce {
    pub fold: Fold,
    pub scope: Scope,
    pub dst: UbPointer,
    /// In units of one repeat's results.
    pub dst_stride: u32,
    pub src: Operand,
    pub lanes: Lanes,
}

impl Reduce {
    pub fn width(&self) -> u32 {
        REPEAT / self.src.dtype.size()
    }

    pub fn lanes_per_result(&self) -> u32 {
        match self.scope {
            Scope::Pair => 2,
            Scope::Block => self.width() / 8,
            Scope::Repeat => self.width(),
        }
    }

    /// The bytes of one repeat's results.
    pub fn result_bytes(&self) -> u32 {
        REPEAT / self.lanes_per_result()
    }

    pub fn result_step(&self) -> u64 {
        u64::from(self.dst_stride) * u64::from(self.result_bytes())
    }

    /// Which of a repeat's results are written under `mask`.
    pub fn written(&self, mask: Mask, fills_masked: bool) -> Mask {
        let lanes = self.lanes_per_result();
        let results = (0..self.width() / lanes)
            .filter(|result| fills_masked || mask.has_any(result * lanes..(result + 1) * lanes));
        Mask(results.map(|result| 1 << result).sum())
    }
}

/// Element `i` comes from `offsets[i]` bytes after `src`.
#[derive(Clone, Copy, Debug)]
pub struct Gather {
    pub dtype: DType,
    pub dst: UbPointer,
    pub src: UbPointer,
    pub offsets: UbPointer,
    pub count: u32,
}

/// Each repeat reads 16 blocks as the rows of a matrix, and writes its columns to 16 blocks.
#[derive(Clone, Copy, Debug)]
pub struct Transpose {
    pub dtype: DType,
    pub dst: [UbPointer; 16],
    pub src: [UbPointer; 16],
    pub repeats: u32,
    /// In blocks.
    pub dst_stride: u32,
    pub src_stride: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Vector<'a> {
    Map(&'a Map),
    Reduce(&'a Reduce),
    Gather(&'a Gather),
    Transpose(&'a Transpose),
}

impl Vector<'_> {
    pub fn name(self) -> Name {
        match self {
            Self::Map(map) => map.name(),
            Self::Reduce(reduce) => match reduce.scope {
                Scope::Pair => Name::ReducePairElem,
                Scope::Block => Name::ReduceDataBlock,
                Scope::Repeat => Name::ReduceRepeat,
            },
            Self::Gather(_) => Name::Gather,
            Self::Transpose(_) => Name::TransDataTo5HD,
        }
    }

    /// The type of its results.
    pub fn dtype(self) -> DType {
        match self {
            Self::Map(map) => map.dst.dtype,
            Self::Reduce(reduce) => reduce.src.dtype,
            Self::Gather(gather) => gather.dtype,
            Self::Transpose(transpose) => transpose.dtype,
        }
    }

    pub fn is_counted(self) -> bool {
        match self {
            Self::Map(Map { lanes, .. }) | Self::Reduce(Reduce { lanes, .. }) => {
                matches!(lanes, Lanes::Count(_))
            }
            Self::Gather(_) => true,
            Self::Transpose(_) => false,
        }
    }
}
