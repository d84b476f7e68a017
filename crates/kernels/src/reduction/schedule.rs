//! The order in which a core takes its work.

use ascope_api::Core;

use super::{Stage, Tile, Tiling};

/// Runs the stages in which this core has a job. `run` is given their numbers too.
pub async fn for_each_stage(core: &Core, stages: &[Stage], run: impl Fn(usize, &Stage)) {
    for (index, stage) in stages.iter().enumerate() {
        // A later pass reads what other cores wrote.
        if index > 0 && core.block_num() > 1 {
            core.sync_all().await;
        }
        if !stage
            .tiling
            .jobs_of(core.block_idx(), core.block_num())
            .is_empty()
        {
            run(index, stage);
        }
    }
}

/// Goes through this core's tiles. `copy_in` runs as far ahead of `compute` as the buffers allow.
pub fn for_each_tile(
    core: &Core,
    tiling: &Tiling,
    copy_in: impl Fn(&Tile),
    mut compute: impl FnMut(&Tile),
) {
    let jobs = tiling.jobs_of(core.block_idx(), core.block_num());
    let tiles = jobs.flat_map(|index| tiling.tiles(index));
    let mut ahead = tiles.clone();
    for tile in ahead.by_ref().take(tiling.buffers as usize - 1) {
        copy_in(&tile);
    }
    for tile in core.looping(tiles) {
        if let Some(next) = ahead.next() {
            copy_in(&next);
        }
        compute(&tile);
    }
}
