//! Instructions that move elements without changing them.

use ascope_base::DType;

use super::Operand;
use crate::REPEAT;
use crate::isa::{Mask, Segment, UbPointer};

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

/// Each repeat reads the next eight elements, and fills a block with each.
#[derive(Clone, Copy, Debug)]
pub struct Broadcast {
    pub dst: Operand,
    pub src: UbPointer,
    pub repeats: u32,
}

impl Broadcast {
    /// The lanes that it writes. There is at least one repeat.
    pub fn segment(&self) -> Segment {
        Segment {
            repeats: 0..self.repeats,
            mask: Mask::first(REPEAT / self.dst.dtype.size()),
        }
    }
}
