//! How a pass is cut into jobs, and a job into tiles.

use std::ops::Range;

use ascope_case::DType;

use super::pass::Pass;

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
    /// Whether a tile of a 16-bit type is cast to floats.
    pub widens: bool,
    /// Whether the kernel spreads each row's result over a block, for the last axis.
    pub spreads: bool,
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

impl Tiling {
    /// A tile of one element in one buffer, and jobs that take all rows.
    pub fn least(pass: Pass, layout: Layout) -> Self {
        Self {
            pass,
            layout,
            slabs: 1,
            rows: 1,
            columns: 1,
            job_rows: pass.rows,
            buffers: 1,
            widens: true,
            spreads: false,
        }
    }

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

    /// The tiles that no edge cuts short.
    pub fn full_tiles(&self) -> u64 {
        let [slabs, rows, columns] = [self.slabs, self.rows, self.columns].map(u64::from);
        let (jobs, rest) = (
            self.slab_rows() / self.job_rows,
            self.slab_rows() % self.job_rows,
        );
        let down = jobs * (self.job_rows / rows) + rest / rows;
        (self.pass.slabs / slabs) * down * (self.slab_columns() / columns)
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
            // The partial results bring their whole positions with them.
            index_step: 0,
            is_first: false,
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
}

/// A tiling for each pass, and the cores that they share.
pub struct Plan {
    pub tilings: Vec<Tiling>,
    pub blocks: u32,
}
