//! Instructions of a cube core.
//!
//! They work on fractals: 16 rows of one block each, or in L0C of 16 floats each. A matrix in the
//! NZ layout is cut into strips that are one fractal wide, which follow each other. ZZ has the
//! fractals in row-major order, and ZN is ZZ with each fractal transposed.

use ascope_base::DType;

use super::{GmRows, LocalPointer};
use crate::{BLOCK, Footprint};

/// Rows in a fractal, and columns in one of 16-bit operands or of results.
pub const FRACTAL_SIDE: u32 = 16;
/// Bytes in a fractal of an operand.
pub const FRACTAL: u32 = FRACTAL_SIDE * BLOCK;
/// Bytes in a row of a fractal of results.
pub const RESULT_ROW: u32 = FRACTAL_SIDE * DType::F32.size();
/// Bytes in a fractal of results.
pub const RESULT_FRACTAL: u32 = FRACTAL_SIDE * RESULT_ROW;

/// Row-major matrices from GM to L1. Each row is cut into blocks, and zeros fill its last.
#[derive(Clone, Copy, Debug)]
pub struct Nd2Nz {
    pub dst: LocalPointer,
    /// The first matrix.
    pub src: GmRows,
    pub matrices: u32,
    pub src_matrix_step: u64,
    pub dst_matrix_step: u64,
    /// From a block to the same block of the next row.
    pub dst_row_step: u64,
    /// From a block to the next block of its row.
    pub dst_strip_step: u64,
}

impl Nd2Nz {
    /// Each matrix's rows in GM, and the distance from `dst` at which it lands.
    pub fn each_matrix(&self) -> impl Iterator<Item = (GmRows, u64)> {
        (0..u64::from(self.matrices)).map(|matrix| {
            let rows = self.src.shifted(matrix * self.src_matrix_step);
            (rows, matrix * self.dst_matrix_step)
        })
    }

    /// Whether two blocks of one matrix land in the same place.
    pub fn overwrites_itself(&self) -> bool {
        let [rows, strips] = [self.src.count, self.src.length.div_ceil(BLOCK)].map(u64::from);
        let (row_step, strip_step) = (self.dst_row_step, self.dst_strip_step);
        let meets_a_row = |strip: u64| {
            let distance = strip * strip_step;
            distance.is_multiple_of(row_step) && distance <= (rows - 1) * row_step
        };
        rows > 1 && row_step == 0 || (1..strips).any(meets_a_row)
    }

    /// A footprint has two strides, so one serves all matrices only if their rows touch.
    pub fn dst_footprints(&self) -> Vec<Footprint> {
        let matrix = |distance: u64| {
            Footprint::new(u64::from(self.dst.address) + distance, BLOCK.into())
                .repeated(self.src.count.into(), self.dst_row_step)
                .repeated(self.src.length.div_ceil(BLOCK).into(), self.dst_strip_step)
        };
        match self.dst_row_step <= BLOCK.into() {
            true => vec![matrix(0).repeated(self.matrices.into(), self.dst_matrix_step)],
            false => self
                .each_matrix()
                .map(|(_, distance)| matrix(distance))
                .collect(),
        }
    }
}

/// Equal pieces of a local memory, `step` bytes from start to start.
#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    pub pointer: LocalPointer,
    pub length: u32,
    pub step: u64,
}

impl Pieces {
    pub fn footprint(&self, count: u32) -> Footprint {
        Footprint::new(self.pointer.address.into(), self.length.into())
            .repeated(count.into(), self.step)
    }
}

/// What MTE1 makes of each piece that it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    None,
    /// Of a square whose rows are blocks, with elements of `size` bytes. The result's rows are its
    /// columns from `first` on, as many as the destination holds.
    Transpose {
        size: u32,
        first: u32,
    },
    /// From half to float.
    Widen,
}

/// Fractals from L1 to L0A or L0B, or a bias from L1 to the bias table.
#[derive(Clone, Copy, Debug)]
pub struct L1Move {
    pub dst: Pieces,
    pub src: Pieces,
    pub count: u32,
    pub change: Conversion,
}

/// How Mmad and Fixpipe use the flag that each 512 bytes of L0C have. With one, an Mmad waits
/// for its bytes to be empty, and a Fixpipe for them to be full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnitFlag {
    /// unitFlag 0.
    #[default]
    Off,
    /// unitFlag 2: the flag stays as it is, for more instructions of the same kind.
    Keep,
    /// unitFlag 3: the bytes pass to the other pipe.
    Flip,
}

/// What an Mmad adds its product to.
#[derive(Clone, Copy, Debug)]
pub enum Addend {
    Zero,
    /// What L0C holds.
    Accumulator,
    /// One row in the bias table.
    Bias(LocalPointer),
}

/// `c = a × b + addend`, with `a` in ZZ, `b` in ZN and `c` in NZ. A single row of `a` is plain.
#[derive(Clone, Copy, Debug)]
pub struct Mmad {
    /// Of `a` and `b`. The results of i8 are i32, and those of the others f32.
    pub dtype: DType,
    pub c: LocalPointer,
    pub a: LocalPointer,
    pub b: LocalPointer,
    pub addend: Addend,
    pub m: u32,
    pub n: u32,
    pub k: u32,
    /// Whether the rows of `a` are padded to 16 elements, even if a fractal has 8.
    pub pads_k: bool,
    pub unit_flag: UnitFlag,
}

impl Mmad {
    /// The fractals along m, n and k.
    pub fn fractals(&self) -> [u32; 3] {
        let [m1, n1] = [self.m, self.n].map(|size| size.div_ceil(FRACTAL_SIDE));
        [m1, n1, self.k.div_ceil(fractal_depth(self.dtype))]
    }

    /// The fractals from a row of them in `a` to the next.
    pub fn a_pitch(&self) -> u32 {
        let padded = self
            .k
            .next_multiple_of(if self.pads_k { FRACTAL_SIDE } else { 1 });
        padded.div_ceil(fractal_depth(self.dtype))
    }

    /// The product of halves that takes as long. A cycle goes 16 deep in k for those, 32 for i8
    /// and 4 for f32.
    pub fn in_halves(&self) -> Self {
        let k = match self.dtype {
            DType::F32 => 4 * self.k.next_multiple_of(fractal_depth(self.dtype)),
            DType::I8 => self.k.div_ceil(2),
            _ => self.k,
        };
        Self {
            dtype: DType::F16,
            k,
            ..*self
        }
    }

    /// Whether the next Mmad may reach L0C before this one has left it.
    pub fn needs_barrier(&self) -> bool {
        mmad_needs_barrier(self.m, self.n)
    }
}

/// The elements in a row of an operand's fractal.
pub const fn fractal_depth(dtype: DType) -> u32 {
    BLOCK / dtype.size()
}

/// Whether an Mmad of this size needs a PipeBarrier before another that uses its results.
pub fn mmad_needs_barrier(m: u32, n: u32) -> bool {
    (m / FRACTAL_SIDE) * (n / FRACTAL_SIDE) < 10
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputLayout {
    /// `dst_step` runs from a row to the next.
    RowMajor,
    /// `dst_step` runs from a strip of 16 columns to the next.
    Nz,
}

/// Results from L0C to GM, where they have the type `dtype`. They are floats, unless that is i32.
#[derive(Clone, Copy, Debug)]
pub struct Fixpipe {
    pub dst: u64,
    pub bypasses_l2: bool,
    pub dtype: DType,
    pub layout: OutputLayout,
    pub dst_step: u64,
    pub src: LocalPointer,
    pub src_strip_step: u64,
    pub m: u32,
    pub n: u32,
    pub matrices: u32,
    pub src_matrix_step: u64,
    pub dst_matrix_step: u64,
    pub relu: bool,
    pub unit_flag: UnitFlag,
}

impl Fixpipe {
    /// The first `rows` rows of every strip of every matrix.
    pub fn src_footprint(&self, rows: u32) -> Footprint {
        Footprint::new(self.src.address.into(), (rows * RESULT_ROW).into())
            .repeated(self.n.div_ceil(FRACTAL_SIDE).into(), self.src_strip_step)
            .repeated(self.matrices.into(), self.src_matrix_step)
    }

    /// The rows, or the strips, of one matrix in GM.
    pub fn dst_rows(&self, matrix: u32) -> GmRows {
        let (count, elements) = match self.layout {
            OutputLayout::RowMajor => (self.m, self.n),
            OutputLayout::Nz => (self.n / FRACTAL_SIDE, self.m * FRACTAL_SIDE),
        };
        GmRows {
            address: self.dst + u64::from(matrix) * self.dst_matrix_step,
            count,
            length: elements * self.dtype.size(),
            step: self.dst_step,
            bypasses_l2: self.bypasses_l2,
        }
    }

    pub fn dst_footprint(&self) -> Footprint {
        let first = self.dst_rows(0).footprint();
        first.repeated(self.matrices.into(), self.dst_matrix_step)
    }
}
