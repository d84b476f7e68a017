//! Every core takes a share of the jobs, and combines each job's tiles in floats.
//!
//! The strategies differ only on the last axis, where values have to cross lanes. On any other, each
//! lane keeps a result of its own, and whole rows are added or compared with no reduce instruction.

use ascope_api::{Core, LocalTensor, Rounding, TPipe};
use ascope_case::DType;

use super::chain::Chain;
use super::task::ReduceSpec;
use crate::matrix::{Extent, View};
use crate::reduction::{
    Layout, Loader, OutputWriter, Stage, Tile, for_each_stage, for_each_tile, load_offsets,
};

pub async fn kernel(core: &Core, task: ReduceSpec, stages: &[Stage]) {
    for_each_stage(core, stages, |_, stage| run_pass(core, task, stage)).await;
}

fn run_pass(core: &Core, task: ReduceSpec, stage: &Stage) {
    let tiling = &stage.tiling;
    let pipe = TPipe::new(core);
    let offsets = load_offsets(core, &pipe, stage);
    let loader = Loader::new(core, &pipe, tiling, stage.x, offsets, task.neutral());
    let writer = OutputWriter::new(core, &pipe, tiling, stage.y, offsets);
    let [total, part, halves] = [DType::F32, DType::F32, DType::F16]
        .map(|dtype| pipe.init_buf(4 * tiling.result_room()).get(dtype));
    let largest = tiling.extent(&tiling.full_tile());
    let chain = (tiling.layout == Layout::LastAxis).then(|| Chain::new(core, &pipe, task, largest));

    let compute = |tile: &Tile| {
        let (extent, count) = (tiling.extent(tile), tiling.results(tile));
        let dst = if tile.starts_job { total } else { part };
        loader.with_matrix(tile, |x| match &chain {
            Some(chain) if extent.dtype == DType::F32 => chain.reduce(dst, x, extent),
            Some(chain) => {
                chain.reduce(halves, x, extent);
                core.cast(dst, halves, Rounding::None, count);
            }
            None => down_the_columns(core, task, dst, x, extent),
        });
        if !tile.starts_job {
            core.binary(task.binary(), total, total, part, count);
        }
        if tile.ends_job {
            writer.copy_out(tile, total, part);
        }
    };
    for_each_tile(core, tiling, |tile| loader.copy_in(tile), compute);
}

fn down_the_columns(
    core: &Core,
    task: ReduceSpec,
    dst: LocalTensor,
    x: LocalTensor,
    extent: Extent,
) {
    let results = View::same_row(dst);
    core.duplicate(dst, task.neutral(), extent.columns);
    extent.sweep(
        core,
        task.binary(),
        [results, View::matrix(x, extent.pitch), results],
    );
}
