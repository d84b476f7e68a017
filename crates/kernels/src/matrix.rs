//! Element-wise calls over a matrix in UB.

use ascope_api::{BLOCK, Binary, Core, LocalTensor, MAX_REPEATS, MAX_STRIDE, REPEAT, repeats};
use ascope_case::DType;

/// Floats in a block.
pub const PER_BLOCK: u32 = 8;
/// Floats in a repeat. A strip is a band of columns as wide as a repeat.
pub const LANES: u32 = 64;

/// An operand, with the elements from one row, one strip and one block to the next.
#[derive(Clone, Copy)]
pub struct View {
    tensor: LocalTensor,
    row: u32,
    strip: u32,
    block: u32,
}

impl View {
    pub fn matrix(tensor: LocalTensor, pitch: u32) -> Self {
        Self {
            tensor,
            row: pitch,
            strip: REPEAT / tensor.dtype.size(),
            block: BLOCK / tensor.dtype.size(),
        }
    }

    /// One row, which stands for every row.
    pub fn same_row(tensor: LocalTensor) -> Self {
        Self::matrix(tensor, 0)
    }

    /// The first strip, which stands for every strip.
    pub fn same_strip(tensor: LocalTensor, pitch: u32) -> Self {
        Self {
            strip: 0,
            ..Self::matrix(tensor, pitch)
        }
    }

    /// One block for each row, which stands for all of that row.
    pub fn same_block(tensor: LocalTensor) -> Self {
        Self {
            tensor,
            row: BLOCK / tensor.dtype.size(),
            strip: 0,
            block: 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub rows: u32,
    pub columns: u32,
    /// Elements from one row to the next.
    pub pitch: u32,
    pub dtype: DType,
}

impl Extent {
    pub fn lanes(self) -> u32 {
        REPEAT / self.dtype.size()
    }

    pub fn per_block(self) -> u32 {
        BLOCK / self.dtype.size()
    }

    pub fn strips(self) -> u32 {
        self.columns.div_ceil(self.lanes())
    }

    /// The calls that a sweep makes.
    pub fn calls(self) -> u32 {
        match self.pitch / self.per_block() <= MAX_STRIDE {
            true => (self.strips() * self.rows.div_ceil(MAX_REPEATS)).min(self.rows),
            false => self.rows,
        }
    }

    /// `dst = op(src0, src1)`, repeating along the rows or down the strips, whichever takes fewer
    /// calls. To accumulate, give `dst` as `src1`.
    #[track_caller]
    pub fn sweep(self, core: &Core, op: Binary, operands: [View; 3]) {
        let per_block = self.per_block();
        if self.calls() == self.rows {
            for row in core.looping(0..self.rows) {
                let [dst, src0, src1] = operands.map(|view| {
                    let start = view.tensor.at(row * view.row);
                    start.strided(view.block / per_block, view.strip / per_block)
                });
                core.binary(op, dst, src0, src1, self.columns);
            }
            return;
        }
        for row in (0..self.rows).step_by(MAX_REPEATS as usize) {
            for strip in core.looping(0..self.strips()) {
                let [dst, src0, src1] = operands.map(|view| {
                    let start = view.tensor.at(row * view.row + strip * view.strip);
                    start.strided(view.block / per_block, view.row / per_block)
                });
                let lanes = self.lanes().min(self.columns - strip * self.lanes());
                let rows = MAX_REPEATS.min(self.rows - row);
                core.binary(op, dst, src0, src1, repeats(lanes, rows));
            }
        }
    }
}
