//! Where a vector instruction finds its elements.

use ascope_base::DType;

use crate::isa::{Mask, Segment, UbPointer};
use crate::{BLOCK, Footprint};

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
        let blocks = mask.blocks(BLOCK / self.dtype.size());
        let enabled = (0..8).filter(move |block| blocks >> block & 1 == 1);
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

/// The second source of a call that takes a tensor or the bits of one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecondSource {
    Tensor(Operand),
    Scalar(u64),
}

impl SecondSource {
    pub fn tensor(&self) -> Option<&Operand> {
        match self {
            Self::Tensor(operand) => Some(operand),
            Self::Scalar(_) => None,
        }
    }
}
