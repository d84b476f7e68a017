//! CopyIn, Compute, CopyOut: each core streams its share of the elements through UB, tile by tile.
//!
//! The scalar pipe only issues the three stages, and runs ahead. With one buffer in a queue, the
//! next CopyIn has to wait until Compute frees it. With two, it fills the other meanwhile.

use ascope_api::{Core, DataCopyExtParams, GlobalTensor, Position, TPipe};

use super::Formula;

#[derive(Clone, Copy)]
pub struct Tiling {
    pub elements: u64,
    /// The elements of each block but the last.
    pub share: u64,
    /// The elements in a full tile.
    pub tile: u32,
    pub buffers: u32,
}

pub fn kernel(
    core: &Core,
    tiling: Tiling,
    formula: Formula,
    inputs: &[GlobalTensor],
    output: GlobalTensor,
) {
    let Tiling { tile, buffers, .. } = tiling;
    let dtype = output.dtype;
    let pipe = TPipe::new(core);
    let queue = |position| pipe.init_queue(position, buffers, tile * dtype.size());
    let in_queues: Vec<_> = inputs.iter().map(|_| queue(Position::VecIn)).collect();
    let out_queue = queue(Position::VecOut);
    let compute = (formula.prepare)(core, &pipe, dtype, tile);

    let first = u64::from(core.block_idx()) * tiling.share;
    let end = tiling.elements.min(first + tiling.share);
    let mut tiles = Vec::new();
    for start in core.looping((first..end).step_by(tile as usize)) {
        // DataCopyPad moves the exact bytes, where DataCopy would drop a tail short of a block.
        let count = (end - start).min(tile.into()) as u32;
        let bytes = DataCopyExtParams::bytes(count * dtype.size());
        core.scalar_work(4);

        // CopyIn
        for (queue, input) in in_queues.iter().zip(inputs) {
            let local = queue.alloc_tensor(dtype);
            core.data_copy_pad(local, input.at(start), bytes);
            queue.enque(local);
        }

        // Compute
        tiles.extend(in_queues.iter().map(|queue| queue.deque(dtype)));
        let result = out_queue.alloc_tensor(dtype);
        compute(result, &tiles, count);
        out_queue.enque(result);
        for (queue, local) in in_queues.iter().zip(tiles.drain(..)) {
            queue.free_tensor(local);
        }

        // CopyOut
        let result = out_queue.deque(dtype);
        core.data_copy_pad(output.at(start), result, bytes);
        out_queue.free_tensor(result);
    }
}
