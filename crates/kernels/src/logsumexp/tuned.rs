//! `tuned`: every core takes a share of the jobs, and reads its input once.
//!
//! A job keeps the largest value so far, and the sum of `exp(x - max)`. When a tile raises the
//! maximum, the sum is scaled down to match. Copies run ahead of the arithmetic.

use ascope_api::{Core, LocalTensor, TPipe};

use super::reducer::{Reducer, RunningResults};
use crate::reduction::{
    Loader, OutputWriter, Stage, Tile, Tiling, for_each_stage, for_each_tile, load_offsets,
};

pub async fn kernel(core: &Core, stages: &[Stage]) {
    for_each_stage(core, stages, |_, stage| run_pass(core, stage)).await;
}

fn run_pass(core: &Core, stage: &Stage) {
    let tiling = &stage.tiling;
    let pipe = TPipe::new(core);
    let offsets = load_offsets(core, &pipe, stage);
    let writer = OutputWriter::new(core, &pipe, tiling, stage.y, offsets);
    let loader = Loader::new(core, &pipe, tiling, stage.x, offsets, f32::NEG_INFINITY);
    let job = TunedReducer {
        core,
        tiling,
        reducer: Reducer::new(core, &pipe, tiling, offsets),
        running: RunningResults::new(&pipe, tiling),
    };

    let compute = |tile: &Tile| {
        loader.with_matrix(tile, |x| match tile.starts_job {
            true => job.start(x, tile),
            false => job.update(x, tile),
        });
        if tile.ends_job {
            writer.copy_out(tile, job.finish(tile), job.running.spare);
        }
    };
    for_each_tile(core, tiling, |tile| loader.copy_in(tile), compute);
}

/// The job that a core has in hand.
struct TunedReducer<'a> {
    core: &'a Core,
    tiling: &'a Tiling,
    reducer: Reducer<'a>,
    running: RunningResults,
}

impl TunedReducer<'_> {
    fn start(&self, x: LocalTensor, tile: &Tile) {
        let (core, count) = (self.core, self.tiling.results(tile));
        let RunningResults { max, sum, .. } = self.running;
        self.reducer.max(max, x, tile);
        // A finite maximum keeps inf - inf from making a NaN.
        core.maxs(max, max, f32::MIN, count);
        core.mins(max, max, f32::MAX, count);
        self.reducer.sum_exp(sum, x, max, tile);
    }

    fn update(&self, x: LocalTensor, tile: &Tile) {
        let (core, count) = (self.core, self.tiling.results(tile));
        let RunningResults { max, sum, spare } = self.running;
        self.reducer.max(spare, x, tile);
        core.mins(spare, spare, f32::MAX, count);
        core.max(spare, spare, max, count);

        // sum *= exp(old max - new max)
        core.sub(max, max, spare, count);
        core.exp(max, max, count);
        core.mul(sum, sum, max, count);
        core.adds(max, spare, 0, count);

        self.reducer.sum_exp(spare, x, max, tile);
        core.add(sum, sum, spare, count);
    }

    fn finish(&self, tile: &Tile) -> LocalTensor {
        let (core, count) = (self.core, self.tiling.results(tile));
        let RunningResults { max, sum, .. } = self.running;
        core.ln(sum, sum, count);
        core.add(sum, sum, max, count);
        sum
    }
}
