//! One input's buffers in L1. A part that is there already is not loaded again, and while the
//! cube works from one buffer, the part that it needs next is loaded into the other.

use ascope_base::Pipe;
use ascope_sim::BLOCK;
use ascope_sim::isa::Memory;

use super::blocking::Buffering;
use super::padded_for;
use super::product::{Input, Product, Tile};
use super::ring::Ring;
use crate::cube::{MAX_ND_STRIDE, MAX_NZ_STRIDE};
use crate::{Core, GlobalTensor, LocalTensor, Nd2NzParams};

/// The most tiles to look ahead for the next part. A part that serves more hides its own load.
const LOOKAHEAD: usize = 1024;

/// What one buffer holds: the same rectangle of some neighbouring matrices.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Part {
    start: GlobalTensor,
    rows: u32,
    columns: u32,
    pitch: u64,
    matrices: u32,
    matrix_step: u64,
    /// The rows of each strip in L1.
    strip_rows: u32,
}

impl Part {
    fn elements_in_l1(&self) -> u32 {
        self.strip_rows * padded_for(self.start.dtype, self.columns) as u32
    }
}

/// Where the data for one Mmad starts in L1.
#[derive(Clone, Copy)]
pub struct Resident {
    pub start: LocalTensor,
    pub strip_rows: u32,
    pub has_k_rows: bool,
}

/// The place of one Mmad in a product.
#[derive(Clone, Copy)]
pub struct MmadIndex<'a> {
    pub product: &'a Product,
    pub index: u64,
    pub tile: Tile,
    pub k: u32,
}

pub struct Cache {
    /// Which of a product's inputs it holds.
    input: usize,
    buffering: Buffering,
    /// Of its first buffer, in L1.
    offset: u32,
    ring: Ring,
    parts: [Option<Part>; 2],
    is_being_read: bool,
    /// Whether the current part is new, so that the next has yet to be asked for.
    has_moved_on: bool,
}

impl Cache {
    pub fn new(input: usize, buffering: Buffering, offset: u32) -> Self {
        Self {
            input,
            buffering,
            offset,
            ring: Ring::new(Pipe::Mte2, Pipe::Mte1, 2 * input as u8, buffering.buffers),
            parts: [None; 2],
            is_being_read: false,
            has_moved_on: false,
        }
    }

    /// Makes the part for an Mmad the current one. None if the product lacks this input.
    pub fn select(&mut self, core: &Core, at: MmadIndex) -> Option<Resident> {
        let input = at.product.inputs[self.input]?;
        let (part, skipped) = self.locate(&input, at);
        if self.parts[self.ring.current] != Some(part) {
            if self.is_being_read {
                self.ring.release(core);
            }
            self.load_next(core, part);
            self.ring.current = self.ring.next();
            (self.is_being_read, self.has_moved_on) = (true, true);
        }
        Some(Resident {
            start: self.buffer(self.ring.current).at(skipped),
            strip_rows: part.strip_rows,
            has_k_rows: input.has_k_rows,
        })
    }

    /// MTE1 waits until the current part has arrived.
    pub fn await_part(&mut self, core: &Core) {
        self.ring.await_filled(core);
    }

    /// Starts to load the part that follows the one at `at`, if a buffer is spare.
    pub fn prefetch(&mut self, core: &Core, at: MmadIndex) {
        let is_due = std::mem::take(&mut self.has_moved_on) && self.buffering.buffers > 1;
        let Some(input) = at.product.inputs[self.input].filter(|_| is_due) else {
            return;
        };
        let deeper = (self.buffering.depth)
            .and_then(|depth| (at.k - at.k % depth).checked_add(depth))
            .filter(|&k| k < at.product.size[2]);
        let later_tiles = (at.index + 1..at.product.tiles.end).take(LOOKAHEAD);
        let later = later_tiles.map(|index| MmadIndex {
            index,
            tile: at.product.tile(index),
            k: 0,
            ..at
        });
        let upcoming = deeper
            .map(|k| MmadIndex { k, ..at })
            .into_iter()
            .chain(later);
        let mut parts = upcoming.map(|at| self.locate(&input, at).0);
        if let Some(part) = parts.find(|&part| Some(part) != self.parts[self.ring.current]) {
            self.load_next(core, part);
        }
    }

    /// GM may have changed since the parts were loaded.
    pub fn forget(&mut self) {
        self.parts = [None; 2];
    }

    pub fn drain(&mut self, core: &Core) {
        self.ring.drain(core);
    }

    fn buffer(&self, index: usize) -> LocalTensor {
        let bytes = self.buffering.buffer_bytes() as u32;
        let start = Memory::L1.base() + self.offset + index as u32 * bytes;
        LocalTensor::new(start, bytes, self.buffering.dtype)
    }

    /// The part that an Mmad reads, and the elements of it in L1 that come before what it reads.
    fn locate(&self, input: &Input, at: MmadIndex) -> (Part, u32) {
        let MmadIndex { product, tile, .. } = at;
        let Buffering {
            matrices,
            outer,
            depth,
            ..
        } = self.buffering;
        // B and the bias both run along N.
        let axis = self.input.min(1);
        let member = Span::around(
            product.member_of(&input.matrices, &tile),
            matrices,
            input.matrices.batch,
        );
        let along = Span::around(tile.start[axis], outer, product.size[axis]);
        let deep = depth.map_or(Span::around(0, 1, 1), |depth| {
            Span::around(at.k, depth, product.size[2])
        });
        let (rows, columns) = if input.has_k_rows {
            (deep, along)
        } else {
            (along, deep)
        };
        let part = Part {
            start: (input.matrices).element(tile.group, member.first, rows.first, columns.first),
            rows: rows.length,
            columns: columns.length,
            pitch: input.matrices.pitch(),
            matrices: member.length,
            matrix_step: input.matrices.step(),
            strip_rows: depth.map_or(1, |_| padded_for(self.buffering.dtype, rows.length) as u32),
        };
        let within =
            columns.skipped * part.strip_rows + rows.skipped * BLOCK / self.buffering.dtype.size();
        (part, member.skipped * part.elements_in_l1() + within)
    }

    /// Has `part` in the buffer after the current one.
    fn load_next(&mut self, core: &Core, part: Part) {
        let index = self.ring.next();
        if self.parts[index].replace(part) != Some(part) {
            self.ring.claim(core, index);
            copy_in(core, self.buffer(index), &part);
            self.ring.mark_filled(core, index);
        }
    }
}

/// One of the equal stretches that an axis is cut into.
#[derive(Clone, Copy)]
struct Span {
    first: u32,
    length: u32,
    /// From `first` to the place that was asked for.
    skipped: u32,
}

impl Span {
    fn around(place: u32, stretch: u32, total: u32) -> Self {
        let skipped = place % stretch;
        let first = place - skipped;
        Self {
            first,
            length: stretch.min(total - first),
            skipped,
        }
    }
}

/// In one ND2NZ copy, or matrix by matrix and row by row where a stride is too long for that.
fn copy_in(core: &Core, buffer: LocalTensor, part: &Part) {
    let short = |stride: u64| {
        u32::try_from(stride)
            .ok()
            .filter(|&stride| stride <= MAX_ND_STRIDE)
    };
    let pitch = short(part.pitch);
    let matrix_step = short(part.matrix_step)
        .filter(|_| pitch.is_some() && part.elements_in_l1() <= MAX_NZ_STRIDE);
    let params = Nd2NzParams {
        nd_num: matrix_step.map_or(1, |_| part.matrices),
        n_value: pitch.map_or(1, |_| part.rows),
        d_value: part.columns,
        src_nd_matrix_stride: matrix_step.unwrap_or(0),
        src_d_value: pitch.unwrap_or(part.columns),
        dst_nz_c0_stride: part.strip_rows,
        dst_nz_n_stride: 1,
        dst_nz_matrix_stride: matrix_step.map_or(0, |_| part.elements_in_l1()),
    };
    for matrix in 0..part.matrices / params.nd_num {
        let src = part
            .start
            .at(part.matrix_step.saturating_mul(matrix.into()));
        let dst = buffer.at(matrix * part.elements_in_l1());
        for row in 0..part.rows / params.n_value {
            let src = src.at(part.pitch.saturating_mul(row.into()));
            core.data_copy_nd2nz(dst.at(row * BLOCK / dst.dtype.size()), src, params);
        }
    }
}
