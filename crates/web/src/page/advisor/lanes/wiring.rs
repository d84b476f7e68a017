//! Ties the outputs that the engine found to the lanes of their repeat.

use std::ops::Range;

use ascope_case::DType;
use ascope_case::advice::{LaneOutput, LaneQuery, ReduceCall, ReduceOp};

/// DataBlocks in a repeat.
pub const BLOCKS: u32 = 8;
const BLOCK_BYTES: u32 = 32;

pub const fn lanes_in_repeat(dtype: DType) -> u32 {
    BLOCKS * BLOCK_BYTES / dtype.size()
}

/// A mask of the first `count` lanes.
pub fn first_lanes(count: u32) -> u128 {
    !u128::MAX.unbounded_shl(count)
}

pub fn bits(query: &LaneQuery) -> u128 {
    u128::from(query.mask[1]) << u64::BITS | u128::from(query.mask[0])
}

pub fn takes_order(call: ReduceCall, op: ReduceOp) -> bool {
    call == ReduceCall::ReduceRepeat && op != ReduceOp::Sum
}

#[derive(PartialEq)]
pub struct Wiring {
    pub query: LaneQuery,
    pub outputs: Vec<LaneOutput>,
}

impl Wiring {
    pub const fn new(query: LaneQuery, outputs: Vec<LaneOutput>) -> Self {
        Self { query, outputs }
    }

    pub const fn lanes(&self) -> u32 {
        lanes_in_repeat(self.query.dtype)
    }

    pub const fn lanes_in_block(&self) -> u32 {
        self.lanes() / BLOCKS
    }

    pub fn block(&self, index: u32) -> Range<u32> {
        index * self.lanes_in_block()..(index + 1) * self.lanes_in_block()
    }

    pub fn is_enabled(&self, lane: u32) -> bool {
        bits(&self.query) >> lane & 1 == 1
    }

    /// The element of the source that a lane reads.
    pub const fn source(&self, repeat: u32, lane: u32) -> u32 {
        let size = self.lanes_in_block();
        let block =
            repeat * self.query.src_repeat_stride + lane / size * self.query.src_block_stride;
        block * size + lane % size
    }

    /// The lanes that would feed an output under a full mask.
    pub const fn group(&self, output: &LaneOutput) -> Range<u32> {
        let size = match self.query.call {
            ReduceCall::ReducePairElem => 2,
            ReduceCall::ReduceDataBlock => self.lanes_in_block(),
            ReduceCall::ReduceRepeat => self.lanes(),
        };
        // dstRepStride counts in whole repeats' results.
        let start = output.position % (self.lanes() / size) * size;
        start..start + size
    }

    /// Positions alone cannot tell, as a stride of 0 gives several lanes the same one.
    pub fn feeds(&self, lane: u32, output: &LaneOutput) -> bool {
        self.group(output).contains(&lane)
            && self.is_enabled(lane)
            && output.sources.contains(&self.source(output.repeat, lane))
    }

    /// With their indices.
    pub fn outputs_of(&self, repeat: u32) -> impl Iterator<Item = (usize, &LaneOutput)> {
        let outputs = self.outputs.iter().enumerate();
        outputs.filter(move |(_, output)| output.repeat == repeat)
    }

    pub fn is_overwritten(&self, index: usize) -> bool {
        let mut later = self.outputs.iter().skip(index + 1);
        later.any(|other| other.position == self.outputs[index].position)
    }
}

/// The distinct positions, as stretches in order.
pub fn stretches(positions: impl Iterator<Item = u32>) -> Vec<Range<u32>> {
    let mut positions: Vec<_> = positions.collect();
    positions.sort_unstable();
    let runs = positions.chunk_by(|before, after| after - before <= 1);
    runs.map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_reach_both_ends() {
        assert_eq!([0, 3, 128].map(first_lanes), [0, 0b111, u128::MAX]);
    }

    #[test]
    fn neighbouring_positions_join() {
        assert_eq!(stretches([7, 1, 2, 2, 3].into_iter()), [1..4, 7..8]);
    }
}
