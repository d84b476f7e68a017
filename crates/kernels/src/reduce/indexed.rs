//! A maximum or minimum with its position among the reduced elements.
//!
//! A job keeps the best value so far and its position, and takes a later one only if that is better,
//! so the first of equals wins. Positions travel from pass to pass beside their values.

use std::mem;

use ascope_api::{Core, GlobalTensor, LocalTensor, Relation, SelectMode, TPipe};
use ascope_case::DType::{F32, I32, U8};

use super::locate::Locator;
use super::task::ReduceSpec;
use crate::matrix::LANES;
use crate::reduction::{
    Layout, Loader, OutputWriter, Stage, Tile, Tiling, for_each_stage, for_each_tile, load_offsets,
};

/// `positions` has the tensor that each stage writes its own to.
pub async fn kernel(core: &Core, task: ReduceSpec, stages: &[Stage], positions: &[GlobalTensor]) {
    let run = |index: usize, stage: &Stage| {
        let carried = index.checked_sub(1).map(|earlier| positions[earlier]);
        run_pass(core, task, stage, carried, positions[index]);
    };
    for_each_stage(core, stages, run).await;
}

fn run_pass(
    core: &Core,
    task: ReduceSpec,
    stage: &Stage,
    carried: Option<GlobalTensor>,
    out: GlobalTensor,
) {
    let tiling = &stage.tiling;
    let pipe = TPipe::new(core);
    let offsets = load_offsets(core, &pipe, stage);
    let load = |tensor| Loader::new(core, &pipe, tiling, tensor, offsets, task.neutral());
    // A loader only moves the bits of a 32-bit type.
    let (values, carried) = (load(stage.x), carried.map(|all| load(all.reinterpret(F32))));
    let storers =
        [stage.y, out].map(|tensor| OutputWriter::new(core, &pipe, tiling, tensor, offsets));
    let mut job = IndexedReducer::new(core, &pipe, task, tiling);

    let copy_in = |tile: &Tile| {
        values.copy_in(tile);
        carried.iter().for_each(|carried| carried.copy_in(tile));
    };
    for_each_tile(core, tiling, copy_in, |tile| {
        values.with_matrix(tile, |x| match &carried {
            Some(carried) => carried.with_matrix(tile, |inner| {
                job.take(tile, x, Some(inner.reinterpret(I32)))
            }),
            None => job.take(tile, x, None),
        });
        if tile.ends_job {
            storers[0].copy_out(tile, job.best, job.spare);
            storers[1].copy_out(tile, job.position, job.candidate);
        }
    });
}

/// The bytes of each of a job's five arrays. Compare takes whole repeats.
pub fn array_bytes(tiling: &Tiling) -> u32 {
    4 * tiling.result_room().next_multiple_of(LANES)
}

struct IndexedReducer<'a> {
    core: &'a Core,
    task: ReduceSpec,
    tiling: &'a Tiling,
    locator: Option<Locator<'a>>,
    best: LocalTensor,
    position: LocalTensor,
    /// The position of each value that is on offer.
    candidate: LocalTensor,
    spare: LocalTensor,
    picks: LocalTensor,
}

impl<'a> IndexedReducer<'a> {
    fn new(core: &'a Core, pipe: &TPipe, task: ReduceSpec, tiling: &'a Tiling) -> Self {
        let array = |dtype| pipe.init_buf(array_bytes(tiling)).get(dtype);
        let largest = tiling.extent(&tiling.full_tile());
        Self {
            core,
            task,
            tiling,
            locator: (tiling.layout == Layout::LastAxis)
                .then(|| Locator::new(core, pipe, task, largest)),
            best: array(F32),
            position: array(I32),
            candidate: array(I32),
            spare: array(F32),
            picks: array(U8),
        }
    }

    /// `inner` has each element's position along the axes that earlier passes reduced.
    fn take(&mut self, tile: &Tile, x: LocalTensor, inner: Option<LocalTensor>) {
        let Self {
            core,
            tiling,
            candidate,
            spare,
            ..
        } = *self;
        let (extent, count) = (tiling.extent(tile), tiling.results(tile));
        let position_of = |row: u32| ((tile.row + u64::from(row)) * tiling.pass.index_step) as f64;
        if let Some(locator) = &self.locator {
            locator.locate(x, extent, |result, value, row| {
                let inner = inner.map_or(0.0, |inner| {
                    core.get_value(inner, result * extent.pitch + row)
                });
                core.scalar_work(3);
                core.set_value(spare, result, value);
                core.set_value(candidate, result, position_of(row) + inner);
            });
            return self.offer(spare, count, tile.starts_job);
        }
        for row in core.looping(0..extent.rows) {
            let candidate = self.candidate;
            match inner {
                Some(inner) => core.adds(
                    candidate,
                    inner.at(row * extent.pitch),
                    position_of(row),
                    count,
                ),
                None => core.duplicate(candidate, position_of(row), count),
            }
            self.offer(x.at(row * extent.pitch), count, tile.starts_job && row == 0);
        }
    }

    fn offer(&mut self, values: LocalTensor, count: u32, is_first: bool) {
        let Self {
            core,
            best,
            spare,
            picks,
            ..
        } = *self;
        if is_first {
            core.adds(best, values, 0, count);
            return mem::swap(&mut self.position, &mut self.candidate);
        }
        let [position, candidate] =
            [self.position, self.candidate].map(|bits| bits.reinterpret(F32));
        let (whole, mode) = (count.next_multiple_of(LANES), SelectMode::TensorTensor);
        core.binary(self.task.binary(), spare, values, best, count);
        // The position stays where the best value does. That includes a NaN, which equals nothing.
        core.compare(picks, spare, best, Relation::Eq, whole);
        core.select(candidate, picks, position, candidate, mode, count);
        core.compare(picks, best, best, Relation::Eq, whole);
        core.select(position, picks, candidate, position, mode, count);
        mem::swap(&mut self.best, &mut self.spare);
    }
}
