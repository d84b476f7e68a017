//! Element-wise calls over a matrix of floats in UB.

use ascope_api::{Binary, Core, LocalTensor, MAX_REPEATS, MAX_STRIDE, repeats};

/// Floats in a block.
pub const PER_BLOCK: u32 = 8;
/// Floats in a repeat. A strip is a band of so many columns.
pub const LANES: u32 = 64;

/// An operand, with the floats from one row, one strip and one block to the next.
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
            strip: LANES,
            block: PER_BLOCK,
        }
    }

    /// One row, which stands for every row.
    pub fn same_row(tensor: LocalTensor) -> Self {
        Self::matrix(tensor, 0)
    }

    /// One strip, which stands for every strip.
    pub fn same_strip(tensor: LocalTensor) -> Self {
        Self {
            strip: 0,
            ..Self::matrix(tensor, LANES)
        }
    }

    /// One block for each row, which stands for all of that row.
    pub fn same_block(tensor: LocalTensor) -> Self {
        Self {
            tensor,
            row: PER_BLOCK,
            strip: 0,
            block: 0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub rows: u32,
    pub columns: u32,
    /// Floats from one row to the next.
    pub pitch: u32,
}

impl Extent {
    pub fn strips(self) -> u32 {
        self.columns.div_ceil(LANES)
    }

    /// The calls that a sweep makes.
    pub fn calls(self) -> u32 {
        match self.pitch / PER_BLOCK <= MAX_STRIDE {
            true => (self.strips() * self.rows.div_ceil(MAX_REPEATS)).min(self.rows),
            false => self.rows,
        }
    }

    /// `dst = op(src0, src1)`, repeating along the rows or down the strips, whichever takes fewer
    /// calls. To accumulate, give `dst` as `src1`.
    #[track_caller]
    pub fn sweep(self, core: &Core, op: Binary, operands: [View; 3]) {
        if self.calls() == self.rows {
            for row in core.looping(0..self.rows) {
                let [dst, src0, src1] = operands.map(|view| {
                    let start = view.tensor.at(row * view.row);
                    start.strided(view.block / PER_BLOCK, view.strip / PER_BLOCK)
                });
                core.binary(op, dst, src0, src1, self.columns);
            }
            return;
        }
        for row in (0..self.rows).step_by(MAX_REPEATS as usize) {
            for strip in core.looping(0..self.strips()) {
                let [dst, src0, src1] = operands.map(|view| {
                    let start = view.tensor.at(row * view.row + strip * view.strip);
                    start.strided(view.block / PER_BLOCK, view.row / PER_BLOCK)
                });
                let lanes = LANES.min(self.columns - strip * LANES);
                let rows = MAX_REPEATS.min(self.rows - row);
                core.binary(op, dst, src0, src1, repeats(lanes, rows));
            }
        }
    }
}
