//! How a pass is cut into jobs, a job into tiles, and how a tile lies in UB.

use std::ops::Range;

use ascope_api::BLOCK;
use ascope_case::DType;

use super::pass::Pass;
use crate::matrix::{Extent, LANES, PER_BLOCK};
use crate::rows::Rows;

/// Rows that one TransDataTo5HD takes.
pub const TRANSPOSED_ROWS: u32 = 16;

/// All layouts but the first make a matrix with a result in each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The last axis: each row of the matrix gives a result.
    LastAxis,
    /// An inner axis: the rows are copied as they are, with slabs side by side.
    InnerAxis,
    /// Narrow rows: so many at a time count as one wide row. It leaves as many partial results.
    Folded(u32),
    /// Many narrow slabs: each is copied as one run, and a transpose makes it a lane.
    Transposed,
    /// Tiny slabs: many are copied as one run, and Gather picks out the rows.
    Gathered,
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub pass: Pass,
    pub layout: Layout,
    /// The slabs, rows and columns in a full tile.
    pub slabs: u32,
    pub rows: u32,
    pub columns: u32,
    /// The rows in a full job. Fewer than all leaves partial results.
    pub job_rows: u64,
    /// In each queue.
    pub buffers: u32,
}

/// The tiles of a job differ in their rows alone, and share its results.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub slab: u64,
    pub row: u64,
    pub column: u64,
    pub slabs: u32,
    pub rows: u32,
    pub columns: u32,
    pub starts_job: bool,
    pub ends_job: bool,
}

/// The bytes in each of a kernel's buffers.
pub struct BufferSizes {
    pub input: u32,
    pub output: u32,
    pub rearranged: u32,
    pub widened: u32,
    pub offsets: u32,
    /// One float for each result. A kernel has three of these.
    pub results: u32,
    /// The strip and the block that each row of the last axis is reduced through.
    pub strip: u32,
    pub block: u32,
}

impl Tiling {
    pub fn fold(&self) -> u64 {
        match self.layout {
            Layout::Folded(rows) => rows.into(),
            _ => 1,
        }
    }

    /// The rows of a slab, after any folding.
    pub fn slab_rows(&self) -> u64 {
        self.pass.rows.div_ceil(self.fold())
    }

    pub fn slab_columns(&self) -> u64 {
        self.pass.columns * self.fold()
    }

    /// The jobs that share a slab's rows.
    pub fn splits(&self) -> u64 {
        self.slab_rows().div_ceil(self.job_rows)
    }

    fn bands(&self) -> u64 {
        self.slab_columns().div_ceil(self.columns.into())
    }

    pub fn jobs(&self) -> u64 {
        self.pass.slabs.div_ceil(self.slabs.into()) * self.splits() * self.bands()
    }

    /// A block's even share of the jobs.
    pub fn jobs_of(&self, block: u32, blocks: u32) -> Range<u64> {
        let start = |block: u32| self.jobs() * u64::from(block) / u64::from(blocks);
        start(block)..start(block + 1)
    }

    pub fn tiles(&self, job: u64) -> impl Iterator<Item = Tile> + Clone {
        let (splits, bands) = (self.splits(), self.bands());
        let slab = job / bands / splits * u64::from(self.slabs);
        let column = job % bands * u64::from(self.columns);
        let first_row = job / bands % splits * self.job_rows;
        let end_row = self.slab_rows().min(first_row + self.job_rows);
        let up_to = |most: u32, left: u64| left.min(most.into()) as u32;
        let starts = (first_row..end_row).step_by(self.rows as usize);
        starts.map(move |row| Tile {
            slab,
            row,
            column,
            slabs: up_to(self.slabs, self.pass.slabs - slab),
            rows: up_to(self.rows, end_row - row),
            columns: up_to(self.columns, self.slab_columns() - column),
            starts_job: row == first_row,
            ends_job: end_row - row <= self.rows.into(),
        })
    }

    pub fn full_tile(&self) -> Tile {
        Tile {
            slab: 0,
            row: 0,
            column: 0,
            slabs: self.slabs,
            rows: self.rows,
            columns: self.columns,
            starts_job: true,
            ends_job: true,
        }
    }

    /// The pass that merges partial results, if this one leaves any.
    pub fn merging_pass(&self) -> Option<Pass> {
        let rows = self.splits() * self.fold();
        let (slabs, columns) = match self.layout {
            Layout::Folded(_) => (self.pass.slabs, self.pass.columns),
            _ => (1, self.pass.results()),
        };
        (rows > 1).then_some(Pass {
            slabs,
            rows,
            columns,
            input: DType::F32,
            output: self.pass.output,
        })
    }

    pub fn output_dtype(&self) -> DType {
        self.merging_pass().map_or(self.pass.output, |_| DType::F32)
    }

    pub fn output_elements(&self) -> u64 {
        self.pass.results() * self.splits() * self.fold()
    }

    /// Where a tile starts in the input.
    pub fn input_offset(&self, tile: &Tile) -> u64 {
        let slab_start = tile.slab * self.pass.rows * self.pass.columns;
        slab_start + tile.row * self.slab_columns() + tile.column
    }

    /// Where the results of a tile's job start in the output.
    pub fn output_offset(&self, tile: &Tile) -> u64 {
        let split = tile.row / self.job_rows;
        let row = match self.layout {
            Layout::Folded(_) => tile.slab * self.splits() + split,
            _ => split * self.pass.slabs + tile.slab,
        };
        row * self.slab_columns() + tile.column
    }

    /// Rounds up to whole blocks, in the input's type and in the output's.
    pub fn padded(&self, elements: u32) -> u32 {
        let narrowest = self.pass.input.size().min(self.pass.output.size());
        elements.next_multiple_of(BLOCK / narrowest)
    }

    /// The bursts that load a tile, or for [`Tiling::loads_each_slab`] one slab of it.
    pub fn load(&self, tile: &Tile) -> Rows {
        let run = tile.rows * tile.columns;
        let run_for_each_slab = |ub_pitch| Rows {
            count: tile.slabs,
            length: run,
            gm_pitch: self.pass.rows * self.pass.columns,
            ub_pitch,
        };
        match self.layout {
            Layout::LastAxis => run_for_each_slab(self.padded(run)),
            Layout::Gathered => run_for_each_slab(run),
            // An odd count of blocks puts the rows of a transpose in different banks.
            Layout::Transposed => {
                let per_block = BLOCK / self.pass.input.size();
                run_for_each_slab((run.div_ceil(per_block) | 1) * per_block)
            }
            Layout::InnerAxis | Layout::Folded(_) => Rows {
                count: tile.rows,
                length: tile.columns,
                gm_pitch: self.slab_columns(),
                ub_pitch: self.extent(tile).pitch,
            },
        }
    }

    pub fn loads_each_slab(&self) -> bool {
        matches!(self.layout, Layout::InnerAxis | Layout::Folded(_))
    }

    /// The bursts that store a job's results.
    pub fn store(&self, tile: &Tile) -> Rows {
        match self.loads_each_slab() {
            true => Rows {
                count: tile.slabs,
                length: tile.columns,
                gm_pitch: self.slab_columns(),
                ub_pitch: self.padded(tile.columns),
            },
            false => Rows::one(tile.slabs * tile.columns),
        }
    }

    /// The matrix that a tile makes.
    pub fn extent(&self, tile: &Tile) -> Extent {
        let (rows, columns) = match self.layout {
            Layout::LastAxis => (tile.slabs, tile.rows),
            Layout::InnerAxis | Layout::Folded(_) => {
                (tile.rows, tile.slabs * self.padded(tile.columns))
            }
            Layout::Transposed => (tile.rows, self.slabs * tile.columns),
            Layout::Gathered => (tile.rows, tile.slabs * tile.columns),
        };
        Extent {
            rows,
            columns,
            pitch: self.padded(columns),
        }
    }

    /// The results that a tile's matrix gives, padding included.
    pub fn results(&self, tile: &Tile) -> u32 {
        match self.layout {
            Layout::LastAxis => tile.slabs,
            _ => self.extent(tile).columns,
        }
    }

    /// The length of the layout's table for Gather.
    fn offset_count(&self) -> u32 {
        match self.layout {
            Layout::LastAxis => self.slabs * PER_BLOCK,
            Layout::Transposed | Layout::Gathered => self.slabs * self.columns,
            Layout::InnerAxis | Layout::Folded(_) => 0,
        }
    }

    /// The layout's table for Gather, in bytes, which the host computes.
    pub fn offsets(&self) -> impl Iterator<Item = u32> {
        (0..self.offset_count()).map(|index| {
            let (slab, column) = (index / self.columns, index % self.columns);
            match self.layout {
                // Spreads a float over a block.
                Layout::LastAxis => index / PER_BLOCK * 4,
                // Turns the results back.
                Layout::Transposed => (column * self.slabs + slab) * 4,
                // Picks the first row of each slab.
                _ => (slab * self.rows * self.columns + column) * self.pass.input.size(),
            }
        })
    }

    pub fn buffer_sizes(&self) -> BufferSizes {
        let tile = self.full_tile();
        let (extent, size) = (self.extent(&tile), self.pass.input.size());
        let matrix = extent.rows * extent.pitch;
        let loaded = match self.layout {
            Layout::Transposed => self.slabs * self.load(&tile).ub_pitch,
            Layout::Gathered => self.slabs * self.rows * self.columns,
            _ => matrix,
        };
        let rearranged = match self.layout {
            Layout::Transposed => loaded,
            Layout::Gathered => matrix,
            _ => 0,
        };
        let results = self.padded(self.results(&tile));
        let long_rows = match self.layout {
            Layout::LastAxis => self.slabs,
            _ => 0,
        };
        BufferSizes {
            input: loaded * size,
            output: results * self.output_dtype().size(),
            rearranged: rearranged * size,
            widened: if size == 4 { 0 } else { matrix * 4 },
            offsets: self.offset_count() * 4,
            results: results * 4,
            strip: long_rows * LANES * 4,
            block: long_rows * PER_BLOCK * 4,
        }
    }

    pub fn ub_bytes(&self) -> u32 {
        let sizes = self.buffer_sizes();
        let counted = [
            (sizes.input, self.buffers),
            (sizes.output, self.buffers),
            (sizes.rearranged, 1),
            (sizes.widened, 1),
            (sizes.offsets, 1),
            (sizes.results, 3),
            (sizes.strip, 1),
            (sizes.block, 1),
        ];
        let taken = counted.map(|(bytes, count)| bytes.next_multiple_of(BLOCK) * count);
        taken.iter().sum()
    }
}
