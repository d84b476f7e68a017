//! Maxima and sums over a tile's matrix: along its rows for the last axis, else down its columns.

use ascope_api::{Binary, Core, Fold, Lanes, LocalTensor, TPipe};
use ascope_case::DType;

use super::arithmetic::long_rows;
use crate::matrix::{LANES, PER_BLOCK, View};
use crate::reduction::{Layout, Tile, Tiling};

/// What a job holds between its tiles: a float for each result in each.
pub struct RunningResults {
    pub max: LocalTensor,
    pub sum: LocalTensor,
    pub spare: LocalTensor,
}

impl RunningResults {
    pub fn new(pipe: &TPipe, tiling: &Tiling) -> Self {
        let bytes = 4 * tiling.result_room();
        let [max, sum, spare] = [(); 3].map(|()| pipe.init_buf(bytes).get(DType::F32));
        Self { max, sum, spare }
    }
}

pub struct Reducer<'a> {
    core: &'a Core,
    tiling: &'a Tiling,
    /// For the last axis, a repeat and a block for each row, and the table that fills a block.
    strip: LocalTensor,
    block: LocalTensor,
    offsets: LocalTensor,
}

impl<'a> Reducer<'a> {
    pub fn new(core: &'a Core, pipe: &TPipe, tiling: &'a Tiling, offsets: LocalTensor) -> Self {
        let rows = long_rows(tiling);
        Self {
            core,
            tiling,
            strip: pipe.init_buf(4 * rows * LANES).get(DType::F32),
            block: pipe.init_buf(4 * rows * PER_BLOCK).get(DType::F32),
            offsets,
        }
    }

    /// `dst = max(x)`, for each result.
    pub fn max(&self, dst: LocalTensor, x: LocalTensor, tile: &Tile) {
        let (core, extent) = (self.core, self.tiling.extent(tile));
        let (lanes, count, view) = self.accumulator(dst, tile);
        core.duplicate(lanes, f32::NEG_INFINITY, count);
        extent.sweep(
            core,
            Binary::Max,
            [view, View::matrix(x, extent.pitch), view],
        );
        self.reduce_strips(Fold::Max, dst, tile);
    }

    /// `dst = sum(exp(x - max))`, for each result. It overwrites `x`.
    pub fn sum_exp(&self, dst: LocalTensor, x: LocalTensor, max: LocalTensor, tile: &Tile) {
        let (core, extent) = (self.core, self.tiling.extent(tile));
        let matrix = View::matrix(x, extent.pitch);
        extent.sweep(core, Binary::Sub, [matrix, matrix, self.spread(max, tile)]);
        core.exp(x, x, extent.rows * extent.pitch);

        let (lanes, count, view) = self.accumulator(dst, tile);
        core.duplicate(lanes, 0, count);
        extent.sweep(core, Binary::Add, [view, matrix, view]);
        self.reduce_strips(Fold::Sum, dst, tile);
    }

    /// The floats that a sweep accumulates into, their count, and how the sweep sees them.
    fn accumulator(&self, dst: LocalTensor, tile: &Tile) -> (LocalTensor, u32, View) {
        match self.tiling.layout {
            Layout::LastAxis => (
                self.strip,
                tile.slabs * LANES,
                View::same_strip(self.strip, LANES),
            ),
            _ => (dst, self.tiling.results(tile), View::same_row(dst)),
        }
    }

    /// Takes each row from 64 lanes to 8, and then to 1. For floats, two ReduceDataBlock calls
    /// cost less than one ReduceRepeat.
    fn reduce_strips(&self, fold: Fold, dst: LocalTensor, tile: &Tile) {
        if self.tiling.layout == Layout::LastAxis {
            let (core, rows) = (self.core, tile.slabs);
            core.reduce_data_block(fold, self.block, 1, self.strip, Lanes::Count(rows * LANES));
            core.reduce_data_block(fold, dst, 1, self.block, Lanes::Count(rows * PER_BLOCK));
        }
    }

    /// A view that sets each result's value against all of its elements.
    fn spread(&self, values: LocalTensor, tile: &Tile) -> View {
        if self.tiling.layout != Layout::LastAxis {
            return View::same_row(values);
        }
        let count = tile.slabs * PER_BLOCK;
        self.core.gather(self.block, values, self.offsets, count);
        View::same_block(self.block)
    }
}
