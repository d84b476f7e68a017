//! Takes results through UB to C, where a fused kernel would go on to work on them.

use ascope_api::{
    BLOCK, Core, DataCopyExtParams, GlobalTensor, LocalTensor, MAX_BURSTS, Position, TPipe, TQue,
};
use ascope_case::DType::F32;

use super::task::{MatmulKernel, OutputRegion};

const TILE_BYTES: u32 = 32 << 10;

/// It does nothing where the cube writes C itself.
pub struct Relay<'a> {
    core: &'a Core,
    task: &'a MatmulKernel,
    source: Option<(GlobalTensor, TQue<'a>)>,
}

impl<'a> Relay<'a> {
    pub fn new(core: &'a Core, pipe: &'a TPipe, task: &'a MatmulKernel) -> Self {
        let with_queue = |workspace| {
            (
                workspace,
                pipe.init_queue(Position::VecInToOut, 2, TILE_BYTES),
            )
        };
        let source = task.workspace.map(with_queue);
        Self { core, task, source }
    }

    pub fn forward(&self, patch: OutputRegion) {
        let Some((workspace, queue)) = &self.source else {
            return;
        };
        let pitch = self.task.pitch();
        for tile in self.core.looping(tiles(patch, pitch)) {
            let load = DataCopyExtParams {
                src_gap: gap(tile, pitch),
                ..bursts(tile)
            };
            let results = queue.alloc_tensor(F32);
            self.core
                .data_copy_pad(results, workspace.at(tile.offset), load);
            queue.enque(results);

            let results = queue.deque(F32);
            store(self.core, self.task, tile, results);
            queue.free_tensor(results);
        }
    }
}

/// From rows in UB that each start at a block.
#[track_caller]
pub fn store(core: &Core, task: &MatmulKernel, tile: OutputRegion, results: LocalTensor) {
    let params = DataCopyExtParams {
        dst_gap: gap(tile, task.pitch()),
        ..bursts(tile)
    };
    core.data_copy_pad(task.c.at(tile.offset), results, params);
}

fn bursts(tile: OutputRegion) -> DataCopyExtParams {
    DataCopyExtParams {
        block_count: tile.rows as u32,
        ..DataCopyExtParams::bytes(tile.columns as u32 * F32.size())
    }
}

fn gap(tile: OutputRegion, pitch: u64) -> u32 {
    pitch.saturating_sub(tile.columns) as u32 * F32.size()
}

/// Cuts a patch into pieces that fit a buffer. Rows that touch count as one.
fn tiles(mut patch: OutputRegion, pitch: u64) -> impl Iterator<Item = OutputRegion> {
    if patch.columns == pitch {
        (patch.rows, patch.columns) = (1, patch.rows * patch.columns);
    }
    let [room, per_block] = [TILE_BYTES, BLOCK].map(|bytes| u64::from(bytes / F32.size()));
    let columns = patch.columns.min(room);
    let rows = (room / columns.next_multiple_of(per_block)).min(MAX_BURSTS.into());
    (0..patch.rows).step_by(rows as usize).flat_map(move |row| {
        (0..patch.columns)
            .step_by(columns as usize)
            .map(move |column| OutputRegion {
                offset: patch.offset + row * pitch + column,
                rows: rows.min(patch.rows - row),
                columns: columns.min(patch.columns - column),
            })
    })
}
