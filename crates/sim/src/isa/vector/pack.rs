//! Instructions that pack elements together: by a pattern, by bursts or by rank.

use ascope_base::DType;

use super::Operand;
use crate::isa::UbPointer;
use crate::{BLOCK, Footprint, REPEAT};

/// GatherMask: the elements whose bit is set follow each other in the destination.
#[derive(Clone, Copy, Debug)]
pub struct Compress {
    pub dst: UbPointer,
    pub src: Operand,
    pub pattern: Pattern,
    /// The elements of one repeat. In counter mode they may fill more than eight blocks.
    pub length: u32,
    pub repeats: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// Every byte of the pattern.
    Fixed(u8),
    /// The bits of each repeat start `repeat_stride` blocks after those of the last.
    Bits {
        pointer: UbPointer,
        repeat_stride: u32,
    },
}

impl Compress {
    pub fn is_empty(&self) -> bool {
        self.length == 0 || self.repeats == 0
    }

    /// The repeats of 256 bytes that its work amounts to.
    pub fn passes(&self) -> u64 {
        u64::from(self.length.div_ceil(REPEAT / self.src.dtype.size())) * u64::from(self.repeats)
    }

    pub fn element_address(&self, repeat: u32, index: u32) -> u64 {
        let (size, per_block) = (self.src.dtype.size(), BLOCK / self.src.dtype.size());
        self.src.block_address(repeat, index / per_block) + u64::from(index % per_block * size)
    }

    /// Of its source, in whole blocks.
    pub fn footprint(&self) -> Footprint {
        let step = |stride: u32| u64::from(stride) * u64::from(BLOCK);
        let blocks = self.length.div_ceil(BLOCK / self.src.dtype.size());
        Footprint::new(self.src.pointer.address.into(), BLOCK.into())
            .repeated(blocks.into(), step(self.src.block_stride))
            .repeated(self.repeats.into(), step(self.src.repeat_stride))
    }
}

/// DataCopy within UB. The length and the gaps count blocks.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub dtype: DType,
    pub dst: UbPointer,
    pub src: UbPointer,
    pub bursts: u32,
    pub length: u32,
    pub dst_gap: u32,
    pub src_gap: u32,
}

impl Move {
    /// The bytes from one burst to the next, on the side that has this gap.
    pub fn step(&self, gap: u32) -> u64 {
        (u64::from(self.length) + u64::from(gap)) * u64::from(BLOCK)
    }

    pub fn burst_bytes(&self) -> u64 {
        self.step(0)
    }
}

/// Sort32: each repeat ranks 32 scores, highest first, and writes each with its index.
#[derive(Clone, Copy, Debug)]
pub struct Sort {
    pub dtype: DType,
    pub dst: UbPointer,
    pub scores: UbPointer,
    pub indices: UbPointer,
    pub repeats: u32,
}

impl Sort {
    pub const GROUP: u32 = 32;
    /// A score in the low bytes, and its index in the high four.
    pub const RECORD_BYTES: u32 = 8;

    pub fn elements(&self) -> u32 {
        self.repeats * Self::GROUP
    }
}
