//! Iterate and GetTensorC: the vector core asks for one base tile of C at a time.

use ascope_api::{Core, Matmul, Position, TPipe, WriteMode};
use ascope_case::DType::F32;

use super::plan::MatmulPlan;
use super::relay;
use super::task::{MatmulKernel, OutputRegion};

pub async fn kernel(core: &Core, task: &MatmulKernel) {
    let pipe = TPipe::new(core);
    // The cube core stays in this call, and computes what its vector cores ask for.
    let Some(mut matmul) = Matmul::register(&pipe, task.workspace, task.plan.spec).await else {
        return;
    };
    match task.plan.is_through_ub {
        true => through_ub(core, &pipe, task, &mut matmul).await,
        false => to_gm(core, task, &mut matmul).await,
    }
    matmul.end();
}

async fn to_gm(core: &Core, task: &MatmulKernel, matmul: &mut Matmul<'_>) {
    let mut is_tile_pending = false;
    for job in core.looping(task.share(core)) {
        let c = task.c.at(task.aim(core, matmul, job).offset);
        while matmul.iterate() {
            if !task.plan.is_async {
                matmul.get_tensor_c(c, WriteMode::IN_PLACE).await;
                continue;
            }
            // One tile ahead, so that the cube never waits for a request.
            matmul.get_tensor_c_async(c, WriteMode::IN_PLACE);
            if is_tile_pending {
                matmul.wait().await;
            }
            is_tile_pending = true;
        }
    }
    if is_tile_pending {
        matmul.wait().await;
    }
}

async fn through_ub(core: &Core, pipe: &TPipe<'_>, task: &MatmulKernel, matmul: &mut Matmul<'_>) {
    let (tiling, is_async) = (&task.plan.spec.tiling, task.plan.is_async);
    let tile_bytes = tiling.base_m * tiling.base_n * F32.size();
    let queue = pipe.init_queue(Position::VecInToOut, 2, tile_bytes);
    if let Some(workspace) = task.workspace.filter(|_| is_async) {
        matmul.set_workspace(workspace.at(u64::from(core.block_idx()) * tiles_room(&task.plan)));
    }
    for job in core.looping(task.share(core)) {
        let patch = task.aim(core, matmul, job);
        // An asynchronous Iterate sets the cube to work on all the job's tiles at once.
        while if is_async {
            matmul.iterate_async()
        } else {
            matmul.iterate()
        } {
            let results = queue.alloc_tensor(F32);
            matmul.get_tensor_c(results, WriteMode::SEQUENTIAL).await;
            queue.enque(results);

            let ([row, column], [rows, columns]) = matmul.tile().unwrap_or_default();
            let tile = OutputRegion {
                offset: patch.offset + u64::from(row) * task.pitch() + u64::from(column),
                rows: rows.into(),
                columns: columns.into(),
            };
            let results = queue.deque(F32);
            relay::store(core, task, tile, results);
            queue.free_tensor(results);
        }
    }
}

/// The elements that an asynchronous Iterate writes for a job: a base tile's room for each tile.
pub fn tiles_room(plan: &MatmulPlan) -> u64 {
    let tiling = &plan.spec.tiling;
    let rows = tiling.single_core_m.next_multiple_of(tiling.base_m);
    u64::from(rows) * u64::from(tiling.single_core_n.next_multiple_of(tiling.base_n))
}
