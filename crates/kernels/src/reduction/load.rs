//! Brings tiles in from GM as matrices.

use std::array;

use ascope_api::{
    BLOCK, Core, GlobalTensor, Lanes, LocalTensor, Mask, Position, Rounding, TBuf, TPipe, TQue,
    TransposeParams,
};
use ascope_case::{DType, Pipe};

use super::layout::TRANSPOSED_ROWS;
use super::stages::Stage;
use super::tiling::{Layout, Tile, Tiling};
use crate::matrix::PER_BLOCK;
use crate::rows::Rows;

/// Copies the stage's table for Gather into UB, where it stays.
pub fn load_offsets(core: &Core, pipe: &TPipe, stage: &Stage) -> LocalTensor {
    let bytes = stage.tiling.buffer_sizes().offsets;
    let offsets = pipe.init_buf(bytes).get(DType::U32);
    if let Some(source) = stage.offsets {
        Rows::one(bytes / 4).load(core, offsets, source);
        if let Some(loaded) = pipe.fetch_event_id(Pipe::Mte2, Pipe::Vector) {
            core.set_flag(loaded);
            core.wait_flag(loaded);
        }
    }
    offsets
}

pub struct Loader<'a> {
    core: &'a Core,
    tiling: &'a Tiling,
    x: GlobalTensor,
    offsets: LocalTensor,
    /// What fills up a folded tile's last row, and changes no result.
    neutral: f32,
    tiles_in: TQue<'a>,
    rearranged: TBuf,
    widened: TBuf,
}

impl<'a> Loader<'a> {
    pub fn new(
        core: &'a Core,
        pipe: &'a TPipe,
        tiling: &'a Tiling,
        x: GlobalTensor,
        offsets: LocalTensor,
        neutral: f32,
    ) -> Self {
        let sizes = tiling.buffer_sizes();
        Self {
            core,
            tiling,
            x,
            offsets,
            neutral,
            tiles_in: pipe.init_queue(Position::VecIn, tiling.buffers, sizes.input),
            rearranged: pipe.init_buf(sizes.rearranged),
            widened: pipe.init_buf(sizes.widened),
        }
    }

    pub fn copy_in(&self, tile: &Tile) {
        let Self {
            core, tiling, x, ..
        } = *self;
        let local = self.tiles_in.alloc_tensor(x.dtype);
        let (mut rows, start) = (tiling.load(tile), x.at(tiling.input_offset(tile)));
        core.scalar_work(12); // Finds the tile's place and size.

        if let Some(length) = self.ragged_row(tile) {
            rows.count -= 1;
            let last = start.at(u64::from(rows.count) * rows.gm_pitch);
            Rows::one(length).load(core, local.at(rows.count * rows.ub_pitch), last);
        }
        if !tiling.loads_each_slab() {
            rows.load(core, local, start);
        } else if rows.count > 0 {
            let slab_length = tiling.pass.rows * tiling.pass.columns;
            for slab in core.looping(0..tile.slabs) {
                let place = local.at(slab * tiling.padded(tile.columns));
                rows.load(core, place, start.at(u64::from(slab) * slab_length));
            }
        }
        self.tiles_in.enque(local);
    }

    /// Lends the oldest tile to `compute`, as a matrix that it may overwrite.
    pub fn with_matrix(&self, tile: &Tile, compute: impl FnOnce(LocalTensor)) {
        let (core, tiling) = (self.core, self.tiling);
        let extent = tiling.extent(tile);
        let loaded = self.tiles_in.deque(tiling.pass.input);
        let mut matrix = match tiling.layout {
            Layout::Transposed => self.transpose(tile, loaded),
            Layout::Gathered => self.gather_rows(tile, loaded),
            _ => loaded,
        };
        if matrix.dtype != extent.dtype {
            let floats = self.widened.get(DType::F32);
            core.cast(floats, matrix, Rounding::None, extent.rows * extent.pitch);
            matrix = floats;
        }
        if let Some(length) = self.ragged_row(tile) {
            let last_row = matrix.at((extent.rows - 1) * extent.pitch);
            self.fill_with_nothing(last_row, length, extent.pitch);
        }
        compute(matrix);
        self.tiles_in.free_tensor(loaded);
    }

    /// The length of a folded tile's last row, if the slab ends inside it.
    fn ragged_row(&self, tile: &Tile) -> Option<u32> {
        let tiling = self.tiling;
        let length = tiling.pass.rows % tiling.fold() * tiling.pass.columns;
        let ends_slab = tile.row + u64::from(tile.rows) == tiling.slab_rows();
        (ends_slab && length > 0).then_some(length as u32)
    }

    /// Sets `row[start..end]` to the neutral value. A mask reaches into the first block.
    fn fill_with_nothing(&self, row: LocalTensor, start: u32, end: u32) {
        let block = start / PER_BLOCK * PER_BLOCK;
        let (mask, rest) = (Mask::range(start - block..PER_BLOCK), block + PER_BLOCK);
        let (core, nothing) = (self.core, self.neutral);
        core.duplicate(row.at(block), nothing, Lanes::Repeats { mask, repeats: 1 });
        core.duplicate(row.at(rest), nothing, end - rest);
    }

    /// Turns `[slab][element]` into `[element][slab]`, sixteen slabs at a time.
    fn transpose(&self, tile: &Tile, loaded: LocalTensor) -> LocalTensor {
        let (core, tiling) = (self.core, self.tiling);
        let (src, dst) = self.as_bits(loaded);
        let (rows, per_block) = (tiling.load(tile), BLOCK / src.dtype.size());
        let repeats = rows.length.div_ceil(per_block);
        let params = TransposeParams {
            repeats,
            dst_stride: if repeats > 1 { tiling.slabs } else { 0 },
            src_stride: if repeats > 1 { 1 } else { 0 },
        };
        // Sixteen halves fill one block, and sixteen floats two.
        let blocks = TRANSPOSED_ROWS / per_block;
        for first in core.looping((0..tile.slabs).step_by(TRANSPOSED_ROWS as usize)) {
            let row = |index| src.at((first + index) * rows.ub_pitch);
            let column =
                |index| dst.at(index / blocks * tiling.slabs + index % blocks * per_block + first);
            let dst_list = array::from_fn(|index| column(index as u32));
            let src_list = array::from_fn(|index| row(index as u32));
            core.trans_data_to_5hd(dst_list, src_list, params);
        }
        dst.reinterpret(loaded.dtype)
    }

    /// Turns `[slab][row][column]` into `[row][slab][column]`.
    fn gather_rows(&self, tile: &Tile, loaded: LocalTensor) -> LocalTensor {
        let (core, extent) = (self.core, self.tiling.extent(tile));
        let (src, dst) = self.as_bits(loaded);
        for row in core.looping(0..tile.rows) {
            let (to, from) = (dst.at(row * extent.pitch), src.at(row * tile.columns));
            core.gather(to, from, self.offsets, extent.columns);
        }
        dst.reinterpret(loaded.dtype)
    }

    /// A tile and the buffer to rearrange it into. These calls lack bf16, but only move bits.
    fn as_bits(&self, loaded: LocalTensor) -> (LocalTensor, LocalTensor) {
        let dtype = match loaded.dtype {
            DType::Bf16 => DType::F16,
            other => other,
        };
        (loaded.reinterpret(dtype), self.rearranged.get(dtype))
    }
}
