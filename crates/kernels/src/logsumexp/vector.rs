//! `vector`: one core and one buffer, so copies and arithmetic take turns.
//!
//! It reads its input twice: once for the maximum, and once for the sum of `exp(x - max)`.

use ascope_api::{Core, TPipe};

use super::reducer::{Reducer, RunningResults};
use crate::reduction::{Loader, OutputWriter, Stage, load_offsets};

pub fn kernel(core: &Core, stages: &[Stage]) {
    for stage in stages {
        run_pass(core, stage);
    }
}

fn run_pass(core: &Core, stage: &Stage) {
    let tiling = &stage.tiling;
    let pipe = TPipe::new(core);
    let offsets = load_offsets(core, &pipe, stage);
    let writer = OutputWriter::new(core, &pipe, tiling, stage.y, offsets);
    let loader = Loader::new(core, &pipe, tiling, stage.x, offsets, f32::NEG_INFINITY);
    let reducer = Reducer::new(core, &pipe, tiling, offsets);
    let RunningResults { max, sum, spare } = RunningResults::new(&pipe, tiling);

    for job in core.looping(0..tiling.jobs()) {
        for tile in core.looping(tiling.tiles(job)) {
            let count = tiling.results(&tile);
            if tile.starts_job {
                core.duplicate(max, f32::MIN, count);
                core.duplicate(sum, 0, count);
            }
            loader.copy_in(&tile);
            loader.with_matrix(&tile, |x| reducer.max(spare, x, &tile));
            core.max(max, max, spare, count);
            if tile.ends_job {
                // A finite maximum keeps inf - inf from making a NaN.
                core.mins(max, max, f32::MAX, count);
            }
        }

        for tile in core.looping(tiling.tiles(job)) {
            let count = tiling.results(&tile);
            loader.copy_in(&tile);
            loader.with_matrix(&tile, |x| reducer.sum_exp(spare, x, max, &tile));
            core.add(sum, sum, spare, count);
            if tile.ends_job {
                core.ln(sum, sum, count);
                core.add(sum, sum, max, count);
                writer.copy_out(&tile, sum, spare);
            }
        }
    }
}
