//! Instructions that move elements without changing them.

use std::array;

use crate::BLOCK;
use crate::isa::{Broadcast, Gather, Transpose, UbPointer};

fn offset(gather: &Gather, ub: &[u8], index: u32) -> u32 {
    let at = (gather.offsets.address + 4 * index) as usize;
    bytemuck::pod_read_unaligned(&ub[at..at + 4])
}

/// The largest offset, and whether all are aligned to an element.
pub fn gather_reach(gather: &Gather, ub: &[u8]) -> (u32, bool) {
    let offsets = (0..gather.count).map(|index| offset(gather, ub, index));
    let (largest, any_bits) =
        offsets.fold((0, 0), |(most, bits), next| (next.max(most), bits | next));
    (largest, any_bits % gather.dtype.size() == 0)
}

/// All is read into `gathered` before any is written.
pub fn gather(gather: &Gather, ub: &mut [u8], gathered: &mut Vec<u8>) {
    match gather.dtype.size() {
        1 => gather_as::<1>(gather, ub, gathered),
        2 => gather_as::<2>(gather, ub, gathered),
        _ => gather_as::<4>(gather, ub, gathered),
    }
    ub[gather.dst.address as usize..][..gathered.len()].copy_from_slice(gathered);
}

fn gather_as<const SIZE: usize>(gather: &Gather, ub: &[u8], gathered: &mut Vec<u8>) {
    gathered.resize(gather.count as usize * SIZE, 0);
    for (index, element) in (0..).zip(gathered.as_chunks_mut::<SIZE>().0) {
        let from = (gather.src.address + offset(gather, ub, index)) as usize;
        element.copy_from_slice(&ub[from..from + SIZE]);
    }
}

pub fn scatter(scatter: &Gather, ub: &mut [u8]) {
    let size = scatter.dtype.size() as usize;
    let places: Vec<_> = (0..scatter.count)
        .map(|index| (scatter.dst.address + offset(scatter, ub, index)) as usize)
        .collect();
    let starts = (scatter.src.address as usize..).step_by(size);
    for (to, from) in places.into_iter().zip(starts) {
        ub.copy_within(from..from + size, to);
    }
}

pub fn transpose(transpose: &Transpose, ub: &mut [u8]) {
    match transpose.dtype.size() {
        2 => transpose_as::<u16, 16>(transpose, ub),
        _ => transpose_as::<u32, 8>(transpose, ub),
    }
}

fn transpose_as<T: bytemuck::Pod, const COLUMNS: usize>(transpose: &Transpose, ub: &mut [u8]) {
    let block = |pointer: UbPointer, blocks_on: u32| {
        let start = (pointer.address + blocks_on * BLOCK) as usize;
        start..start + BLOCK as usize
    };
    for repeat in 0..transpose.repeats {
        let rows: [[T; COLUMNS]; 16] = array::from_fn(|row| {
            let bytes = block(transpose.src[row], repeat * transpose.src_stride);
            bytemuck::pod_read_unaligned(&ub[bytes])
        });
        let columns: [[T; 16]; COLUMNS] =
            array::from_fn(|column| array::from_fn(|row| rows[row][column]));
        let blocks = bytemuck::bytes_of(&columns).chunks_exact(BLOCK as usize);
        for (pointer, bytes) in transpose.dst.into_iter().zip(blocks) {
            ub[block(pointer, repeat * transpose.dst_stride)].copy_from_slice(bytes);
        }
    }
}

pub fn broadcast(broadcast: &Broadcast, ub: &mut [u8]) {
    let size = broadcast.dst.dtype.size() as usize;
    for index in 0..8 * broadcast.repeats {
        let from = broadcast.src.address as usize + index as usize * size;
        let block = broadcast.dst.block_address(index / 8, index % 8) as usize;
        for to in (block..block + BLOCK as usize).step_by(size) {
            ub.copy_within(from..from + size, to);
        }
    }
}
