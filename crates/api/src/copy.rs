//! DataCopy and DataCopyPad between GM and UB, and DataCopy from GM to L1.

use ascope_base::{DType, Review, findings};
use ascope_sim::isa::{Bursts, Direction, Dma, Fill, Name, Padding};
use ascope_sim::numeric::encode;
use ascope_sim::{BLOCK, Step};

use crate::arguments::fits;
use crate::{Core, GlobalTensor, LocalTensor};

findings! {
    enum CopyMistake {
        PartialElement { name: &'static str, value: u32, size: u32 } = "copy.partial-element",
            Error(BadArgument);
        Truncated { count: u32, copied: u32 } = "copy.truncated",
            Error(CopyTruncated).review(Review::HarmlessIfOutputsMatch);
    }
}

pub const MAX_BURSTS: u32 = 4095;
const MAX_BURST_BYTES: u32 = (1 << 21) - 1;
const MAX_BLOCKS: u32 = u16::MAX as u32;

/// The length and the gaps count 32-byte blocks. A gap runs from the end of a burst to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct DataCopyParams {
    pub block_count: u32,
    pub block_len: u32,
    pub src_gap: u32,
    pub dst_gap: u32,
}

/// The length counts bytes. A gap counts bytes in GM, and blocks in UB.
#[derive(Clone, Copy, Debug, Default)]
pub struct DataCopyExtParams {
    pub block_count: u32,
    pub block_len: u32,
    pub src_gap: u32,
    pub dst_gap: u32,
}

impl DataCopyExtParams {
    /// One burst.
    pub fn bytes(block_len: u32) -> Self {
        Self {
            block_count: 1,
            block_len,
            ..Self::default()
        }
    }
}

/// Elements to add on either side of each burst. With no value they hold garbage.
#[derive(Clone, Copy, Debug, Default)]
pub struct DataCopyPadParams {
    pub left: u32,
    pub right: u32,
    pub value: Option<f64>,
}

/// A destination and a source, one in GM and one in UB or L1.
pub struct CopyEnds {
    global: GlobalTensor,
    local: LocalTensor,
    direction: Direction,
}

impl From<(LocalTensor, GlobalTensor)> for CopyEnds {
    fn from((local, global): (LocalTensor, GlobalTensor)) -> Self {
        let direction = Direction::Load(Padding::default());
        Self {
            global,
            local,
            direction,
        }
    }
}

impl From<(GlobalTensor, LocalTensor)> for CopyEnds {
    fn from((global, local): (GlobalTensor, LocalTensor)) -> Self {
        let direction = Direction::Store;
        Self {
            global,
            local,
            direction,
        }
    }
}

impl CopyEnds {
    /// The gaps in GM and in UB.
    fn gaps(&self, src_gap: u32, dst_gap: u32) -> (u64, u64) {
        match self.direction {
            Direction::Load(_) => (src_gap.into(), dst_gap.into()),
            Direction::Store => (dst_gap.into(), src_gap.into()),
        }
    }

    fn copy(&self, step: &mut Step, name: Name, bursts: Bursts) {
        step.copy(&Dma {
            name,
            direction: self.direction,
            dtype: self.local.dtype,
            gm: self.global.address,
            bypasses_l2: self.global.bypasses_l2_on(step.chip()),
            ub: self.local.pointer,
            bursts,
        });
    }

    fn copy_blocks(&self, step: &mut Step, params: DataCopyParams) {
        let arguments = [
            ("blockCount", params.block_count, MAX_BURSTS),
            ("blockLen", params.block_len, MAX_BLOCKS),
            ("srcGap", params.src_gap, MAX_BLOCKS),
            ("dstGap", params.dst_gap, MAX_BLOCKS),
        ];
        if fits(step, &arguments) {
            let (gm_gap, ub_gap) = self.gaps(params.src_gap * BLOCK, params.dst_gap * BLOCK);
            let (count, length) = (params.block_count, params.block_len * BLOCK);
            self.copy(
                step,
                Name::DataCopy,
                Bursts {
                    count,
                    length,
                    gm_gap,
                    ub_gap,
                },
            );
        }
    }

    fn copy_bytes(&self, step: &mut Step, params: DataCopyExtParams) {
        let (count, length) = (params.block_count, params.block_len);
        let size = self.local.dtype.size();
        if !length.is_multiple_of(size) {
            let (name, value) = ("blockLen", length);
            step.halt(CopyMistake::PartialElement { name, value, size });
        } else if fits(
            step,
            &[
                ("blockCount", count, MAX_BURSTS),
                ("blockLen", length, MAX_BURST_BYTES),
            ],
        ) {
            let (gm_gap, ub_blocks) = self.gaps(params.src_gap, params.dst_gap);
            let ub_gap = ub_blocks * u64::from(BLOCK);
            self.copy(
                step,
                Name::DataCopyPad,
                Bursts {
                    count,
                    length,
                    gm_gap,
                    ub_gap,
                },
            );
        }
    }
}

/// One burst of `count` elements. What is left beyond its last whole block is reported.
pub(crate) fn whole_blocks(step: &mut Step, dtype: DType, count: u32) -> DataCopyParams {
    let per_block = BLOCK / dtype.size();
    let block_len = count / per_block;
    if !count.is_multiple_of(per_block) {
        let copied = block_len * per_block;
        step.report(CopyMistake::Truncated { count, copied });
    }
    DataCopyParams {
        block_count: 1,
        block_len,
        ..DataCopyParams::default()
    }
}

impl Core {
    /// Copies `count` elements, rounded down to whole blocks.
    #[track_caller]
    pub fn data_copy<D, S>(&self, dst: D, src: S, count: u32)
    where
        (D, S): Into<CopyEnds>,
    {
        let ends = (dst, src).into();
        self.block.step(|step| {
            let params = whole_blocks(step, ends.local.dtype, count);
            ends.copy_blocks(step, params);
        });
    }

    #[track_caller]
    pub fn data_copy_strided<D, S>(&self, dst: D, src: S, params: DataCopyParams)
    where
        (D, S): Into<CopyEnds>,
    {
        self.block
            .step(|step| (dst, src).into().copy_blocks(step, params));
    }

    /// Copies bursts of any length. A load fills each one's last block with its first element.
    #[track_caller]
    pub fn data_copy_pad<D, S>(&self, dst: D, src: S, params: DataCopyExtParams)
    where
        (D, S): Into<CopyEnds>,
    {
        self.block
            .step(|step| (dst, src).into().copy_bytes(step, params));
    }

    /// A load with padding around each burst.
    #[track_caller]
    pub fn data_copy_padded(
        &self,
        dst: LocalTensor,
        src: GlobalTensor,
        params: DataCopyExtParams,
        pad: DataCopyPadParams,
    ) {
        let size = dst.dtype.size();
        let fill = match pad.value {
            _ if pad.left == 0 && pad.right == 0 => Fill::FirstElement,
            Some(value) => Fill::Value(encode(dst.dtype, value)),
            None => Fill::Garbage,
        };
        self.block.step(|step| {
            let limit = BLOCK / size;
            if fits(
                step,
                &[
                    ("leftPadding", pad.left, limit),
                    ("rightPadding", pad.right, limit),
                ],
            ) {
                let (left, right) = (pad.left * size, pad.right * size);
                let direction = Direction::Load(Padding { left, right, fill });
                CopyEnds {
                    direction,
                    ..(dst, src).into()
                }
                .copy_bytes(step, params);
            }
        });
    }
}
