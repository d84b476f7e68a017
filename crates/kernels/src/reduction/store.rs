//! Takes a job's results out to GM.

use ascope_api::{Core, GlobalTensor, LocalTensor, Position, Rounding, TPipe, TQue};

use super::{Layout, Tile, Tiling};

pub struct OutputWriter<'a> {
    core: &'a Core,
    tiling: &'a Tiling,
    y: GlobalTensor,
    offsets: LocalTensor,
    results_out: TQue<'a>,
}

impl<'a> OutputWriter<'a> {
    pub fn new(
        core: &'a Core,
        pipe: &'a TPipe,
        tiling: &'a Tiling,
        y: GlobalTensor,
        offsets: LocalTensor,
    ) -> Self {
        let bytes = tiling.result_room() * y.dtype.size();
        Self {
            core,
            tiling,
            y,
            offsets,
            results_out: pipe.init_queue(Position::VecOut, tiling.buffers, bytes),
        }
    }

    /// Rounds a job's results to the output's type, and stores them. It may overwrite `spare`.
    pub fn copy_out(&self, tile: &Tile, mut results: LocalTensor, spare: LocalTensor) {
        let Self {
            core, tiling, y, ..
        } = *self;
        let count = tiling.results(tile);
        if tiling.layout == Layout::Transposed && tile.columns > 1 {
            core.gather(spare, results, self.offsets, count);
            results = spare;
        }
        let local = self.results_out.alloc_tensor(y.dtype);
        match y.dtype == results.dtype {
            true => core.adds(local, results, 0, count),
            false => core.cast(local, results, Rounding::Rint, count),
        }
        self.results_out.enque(local);

        let local = self.results_out.deque(y.dtype);
        let start = y.at(tiling.output_offset(tile));
        tiling.store(tile).store(core, start, local);
        self.results_out.free_tensor(local);
    }
}
