//! What a cube core's copies do to bytes.

use std::ops::{Index, IndexMut};

use ascope_base::DType;
use half::{bf16, f16};

use crate::isa::cube::{
    Conversion, FRACTAL_SIDE, Fixpipe, L1Move, Nd2Nz, OutputLayout, Pieces, RESULT_ROW,
};
use crate::isa::{Img2Col, Memory};
use crate::numeric::{self, Float};
use crate::{BLOCK, Chip, GARBAGE};

/// L1, L0A, L0B, L0C and the bias table.
pub struct CubeMemories([Vec<u8>; Memory::COUNT - 1]);

impl CubeMemories {
    pub fn new(chip: &Chip) -> Self {
        let [_ub, memories @ ..] = Memory::ALL;
        Self(memories.map(|memory| vec![GARBAGE; chip.arch.bytes_of(memory) as usize]))
    }

    /// `dst` is not L1.
    fn l1_and(&mut self, dst: Memory) -> (&[u8], &mut [u8]) {
        let [l1, others @ ..] = &mut self.0;
        (l1, &mut others[dst.index() - Memory::L0a.index()])
    }
}

impl Index<Memory> for CubeMemories {
    type Output = [u8];

    fn index(&self, memory: Memory) -> &[u8] {
        &self.0[memory.index() - 1]
    }
}

impl IndexMut<Memory> for CubeMemories {
    fn index_mut(&mut self, memory: Memory) -> &mut [u8] {
        &mut self.0[memory.index() - 1]
    }
}

/// `gm` holds the bytes from the first matrix on.
pub fn nd2nz(copy: &Nd2Nz, gm: &[u8], l1: &mut [u8]) {
    for (rows, distance) in copy.each_matrix() {
        for row in 0..u64::from(rows.count) {
            let from = (rows.address - copy.src.address + row * rows.step) as usize;
            let first = u64::from(copy.dst.offset()) + distance + row * copy.dst_row_step;
            let blocks = gm[from..][..rows.length as usize].chunks(BLOCK as usize);
            for (strip, data) in (0..).zip(blocks) {
                let to = (first + strip * copy.dst_strip_step) as usize;
                let (filled, rest) = l1[to..][..BLOCK as usize].split_at_mut(data.len());
                filled.copy_from_slice(data);
                rest.fill(0);
            }
        }
    }
}

pub fn feed(feed: &L1Move, memories: &mut CubeMemories) {
    let (l1, target) = memories.l1_and(feed.dst.pointer.memory());
    for index in 0..u64::from(feed.count) {
        let bytes = |pieces: Pieces| {
            let start = (u64::from(pieces.pointer.offset()) + index * pieces.step) as usize;
            start..start + pieces.length as usize
        };
        let (from, to) = (&l1[bytes(feed.src)], &mut target[bytes(feed.dst)]);
        match feed.change {
            Conversion::None => to.copy_from_slice(from),
            Conversion::Transpose { size: 1, first } => transpose::<1>(from, to, first),
            Conversion::Transpose { size: 2, first } => transpose::<2>(from, to, first),
            Conversion::Transpose { first, .. } => transpose::<4>(from, to, first),
            Conversion::Widen => widen(from.as_chunks().0, to.as_chunks_mut().0),
        }
    }
}

pub fn unfold(unfold: &Img2Col, memories: &mut CubeMemories) {
    let (l1, target) = memories.l1_and(unfold.dst.memory());
    let target = &mut target[unfold.dst.offset() as usize..];
    let (size, depth) = (unfold.size as usize, BLOCK / unfold.size);
    let padding = unfold.padding.to_le_bytes()[..size].repeat(depth as usize);
    for (row, in_matrix) in (0..).zip(unfold.rows.clone()) {
        for (first, block) in (0..).step_by(depth as usize).zip(unfold.blocks.clone()) {
            let source = unfold.source(in_matrix, block);
            let data = source.map_or(&padding[..], |at| &l1[at as usize..][..BLOCK as usize]);
            for (column, element) in (first..).zip(data.chunks_exact(size)) {
                target[unfold.target(row, column) as usize..][..size].copy_from_slice(element);
            }
        }
    }
}

fn transpose<const SIZE: usize>(from: &[u8], to: &mut [u8], first: u32) {
    let (from, side) = (from.as_chunks::<SIZE>().0, BLOCK as usize / SIZE);
    for (index, element) in to.as_chunks_mut().0.iter_mut().enumerate() {
        *element = from[index % side * side + first as usize + index / side];
    }
}

fn widen(from: &[[u8; 2]], to: &mut [[u8; 4]]) {
    for (wide, &narrow) in to.iter_mut().zip(from) {
        *wide = f16::from_le_bytes(narrow).to_f32().to_le_bytes();
    }
}

/// Appends to `data` what a Fixpipe stores in one of its [rows](Fixpipe::dst_rows).
pub fn fixpipe_row(fixpipe: &Fixpipe, matrix: u32, row: u32, l0c: &[u8], data: &mut Vec<u8>) {
    let first = u64::from(fixpipe.src.offset()) + u64::from(matrix) * fixpipe.src_matrix_step;
    let mut convert = |strip: u32, from_row: u32, elements: u32| {
        let strip_start = first + u64::from(strip) * fixpipe.src_strip_step;
        let start = strip_start as usize + (from_row * RESULT_ROW) as usize;
        let results = &l0c[start..].as_chunks().0[..elements as usize];
        for &bytes in results {
            match fixpipe.dtype {
                DType::I32 if fixpipe.relu => {
                    data.extend(i32::from_le_bytes(bytes).max(0).to_le_bytes())
                }
                DType::I32 => data.extend(bytes),
                _ => push_result(fixpipe, f32::from_le_bytes(bytes), data),
            }
        }
    };
    match fixpipe.layout {
        OutputLayout::Nz => convert(row, 0, fixpipe.m * FRACTAL_SIDE),
        OutputLayout::RowMajor => {
            for strip in 0..fixpipe.n.div_ceil(FRACTAL_SIDE) {
                let columns_left = fixpipe.n - strip * FRACTAL_SIDE;
                convert(strip, row, columns_left.min(FRACTAL_SIDE));
            }
        }
    }
}

#[inline]
fn push_result(fixpipe: &Fixpipe, result: f32, data: &mut Vec<u8>) {
    let value = match fixpipe.relu {
        true => numeric::max(result, 0.0),
        false => result,
    };
    match fixpipe.dtype {
        DType::F16 => data.extend(f16::narrow(value).to_le_bytes()),
        DType::Bf16 => data.extend(bf16::from_f32(f32::narrow(value)).to_le_bytes()),
        _ => data.extend(value.to_le_bytes()),
    }
}
