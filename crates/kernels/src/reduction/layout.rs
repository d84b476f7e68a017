//! How a tile lies in UB, and the buffers that it takes.

use ascope_api::BLOCK;
use ascope_case::DType;

use super::tiling::{Layout, Tile, Tiling};
use crate::matrix::{Extent, PER_BLOCK};
use crate::rows::Rows;

/// Rows that one TransDataTo5HD takes.
pub const TRANSPOSED_ROWS: u32 = 16;

/// The bytes in the buffers that bring a tile in.
pub struct BufferSizes {
    pub input: u32,
    pub rearranged: u32,
    pub widened: u32,
    pub offsets: u32,
}

impl Tiling {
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
            dtype: if self.widens {
                DType::F32
            } else {
                self.pass.input
            },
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
            Layout::LastAxis if self.spreads => self.slabs * PER_BLOCK,
            Layout::Transposed | Layout::Gathered => self.slabs * self.columns,
            _ => 0,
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
        BufferSizes {
            input: loaded * size,
            rearranged: rearranged * size,
            widened: if extent.dtype == self.pass.input {
                0
            } else {
                matrix * 4
            },
            offsets: self.offset_count() * 4,
        }
    }

    /// The elements in a buffer for a job's results.
    pub fn result_room(&self) -> u32 {
        self.padded(self.results(&self.full_tile()))
    }

    /// The UB that a [`Loader`](super::Loader) takes.
    pub fn loader_bytes(&self) -> u32 {
        let sizes = self.buffer_sizes();
        let counted = [
            (sizes.input, self.buffers),
            (sizes.rearranged, 1),
            (sizes.widened, 1),
        ];
        let taken = counted.map(|(bytes, count)| bytes.next_multiple_of(BLOCK) * count);
        taken.iter().sum()
    }

    /// The UB that the table, a loader and a writer take.
    pub fn transfer_bytes(&self) -> u32 {
        let table = (self.offset_count() * 4).next_multiple_of(BLOCK);
        table + self.loader_bytes() + self.buffers * self.result_room() * self.output_dtype().size()
    }
}
