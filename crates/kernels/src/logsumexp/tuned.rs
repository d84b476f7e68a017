//! `tuned`: every core takes a share of the jobs, and reads its input once.
//!
//! A job keeps the largest value so far, and the sum of `exp(x - max)`. When a tile raises the
//! maximum, the sum is scaled down to match. Copies run ahead of the arithmetic.

use ascope_api::{Core, LocalTensor, TPipe};

use super::reducer::{Reducer, Running};
use super::tiling::Tile;
use super::transfer::{Stage, Transfer};

pub async fn kernel(core: &Core, stages: &[Stage]) {
    for (index, stage) in stages.iter().enumerate() {
        // A later pass reads what other cores wrote.
        if index > 0 && core.block_num() > 1 {
            core.sync_all().await;
        }
        run_pass(core, stage);
    }
}

fn run_pass(core: &Core, stage: &Stage) {
    let tiling = &stage.tiling;
    let jobs = tiling.jobs_of(core.block_idx(), core.block_num());
    if jobs.is_empty() {
        return;
    }
    let pipe = TPipe::new(core);
    let transfer = Transfer::new(core, &pipe, stage);
    let reducer = Reducer::new(core, &pipe, tiling, transfer.offsets);
    let running = Running::new(&pipe, tiling);

    let tiles = jobs.flat_map(|job| tiling.tiles(job));
    let mut ahead = tiles.clone();
    for tile in ahead.by_ref().take(tiling.buffers as usize - 1) {
        transfer.copy_in(&tile);
    }
    for tile in core.looping(tiles) {
        if let Some(next) = ahead.next() {
            transfer.copy_in(&next);
        }
        let count = tiling.results(&tile);
        transfer.with_matrix(&tile, |x| match tile.starts_job {
            true => start(core, &reducer, &running, x, &tile, count),
            false => update(core, &reducer, &running, x, &tile, count),
        });
        if tile.ends_job {
            let Running { max, sum, spare } = running;
            core.ln(sum, sum, count);
            core.add(sum, sum, max, count);
            transfer.copy_out(&tile, sum, spare);
        }
    }
}

fn start(core: &Core, reducer: &Reducer, running: &Running, x: LocalTensor, tile: &Tile, n: u32) {
    let Running { max, sum, .. } = *running;
    reducer.max(max, x, tile);
    // A finite maximum keeps inf - inf from making a NaN.
    core.maxs(max, max, f32::MIN, n);
    core.mins(max, max, f32::MAX, n);
    reducer.sum_exp(sum, x, max, tile);
}

fn update(core: &Core, reducer: &Reducer, running: &Running, x: LocalTensor, tile: &Tile, n: u32) {
    let Running { max, sum, spare } = *running;
    reducer.max(spare, x, tile);
    core.mins(spare, spare, f32::MAX, n);
    core.max(spare, spare, max, n);

    // sum *= exp(old max - new max)
    core.sub(max, max, spare, n);
    core.exp(max, max, n);
    core.mul(sum, sum, max, n);
    core.adds(max, spare, 0, n);

    reducer.sum_exp(spare, x, max, tile);
    core.add(sum, sum, spare, n);
}
