//! The host's rough guess at cycles, by which it ranks tilings. No report ever shows it.

use ascope_api::{Chip, DmaPath, L2_LINE, SECTOR};

use super::Arithmetic;
use super::layout::TRANSPOSED_ROWS;
use super::tiling::{Layout, Plan, Tiling};
use crate::matrix::{Extent, LANES};
use crate::rows::Rows;

/// A repeat with two sources usually meets a bank conflict.
const BINARY_CYCLES: f64 = 1.9;
const GATHER_CYCLES: f64 = 0.2;
/// What one core spends on a partial result in the pass that merges them.
const MERGE_CYCLES: f64 = 0.5;

pub(super) fn launch(plan: &Plan, arithmetic: &dyn Arithmetic, chip: &Chip) -> f64 {
    let passes = plan.tilings.iter();
    let work: f64 = passes
        .map(|tiling| pass(tiling, arithmetic, chip, plan.blocks))
        .sum();
    let syncs = (plan.tilings.len() - 1) as f64 * sync(chip, plan.blocks);
    f64::from(chip.launch_cycles(plan.blocks)) + work + syncs
}

/// A pass, and the merging of any partial results that it leaves.
pub(super) fn with_merge(
    tiling: &Tiling,
    arithmetic: &dyn Arithmetic,
    chip: &Chip,
    cores: u32,
) -> f64 {
    let merge = tiling.merging_pass().map_or(0.0, |merge| {
        let compute = merge.elements() as f64 * MERGE_CYCLES / f64::from(cores);
        let read = merge.input_bytes() as f64 / chip.gm_bytes_per_cycle();
        let ramps = 2.0 * latency(chip) + 20.0 * call(chip);
        sync(chip, cores) + ramps + compute.max(read)
    });
    pass(tiling, arithmetic, chip, cores) + merge
}

fn pass(tiling: &Tiling, arithmetic: &dyn Arithmetic, chip: &Chip, cores: u32) -> f64 {
    let tile = tiling.full_tile();
    let copies = if tiling.loads_each_slab() {
        tile.slabs
    } else {
        1
    };
    let load = CopyEstimate::new(
        tiling.load(&tile),
        tiling.pass.input.size(),
        &chip.arch.load,
        true,
    );
    let store = CopyEstimate::new(
        tiling.store(&tile),
        tiling.output_dtype().size(),
        &chip.arch.store,
        false,
    );
    let (load_cycles, load_bytes) = (
        load.cycles * f64::from(copies),
        load.bytes * f64::from(copies),
    );

    let tiles = tiling.job_rows.div_ceil(tiling.rows.into()) as f64;
    let (arrange, reorder) = rearranging(tiling, chip);
    let (per_tile, per_job) = arithmetic.cycles(tiling, chip);
    let (per_tile, per_job) = (per_tile + arrange, per_job + reorder);
    let (copying, computing) = (tiles * load_cycles, tiles * per_tile + per_job);
    let in_turn = copying + computing + tiles * f64::from(chip.arch.load.latency);
    let job = (in_turn / f64::from(tiling.buffers))
        .max(copying)
        .max(computing);

    let waves = tiling.jobs().div_ceil(cores.into()) as f64;
    let on_cores = waves * job.max(store.cycles);
    let tile_count =
        tiling.pass.elements() as f64 / f64::from(tile.slabs * tile.rows * tile.columns);
    let moved = tile_count * load_bytes + tiling.jobs() as f64 * store.bytes;
    let on_bus = moved / chip.gm_bytes_per_cycle();
    // The two never overlap perfectly, so the lesser still counts for something.
    let steady = on_cores.max(on_bus) + on_cores.min(on_bus) / 16.0;
    steady + per_tile.min(load_cycles) + latency(chip)
}

/// Vector cycles to make each tile a matrix, and to put each job's results back in order.
fn rearranging(tiling: &Tiling, chip: &Chip) -> (f64, f64) {
    let (tile, call) = (tiling.full_tile(), call(chip));
    let extent = tiling.extent(&tile);
    let (matrix, results) = (repeats(extent.rows * extent.pitch), tiling.results(&tile));
    let widen = if extent.dtype == tiling.pass.input {
        0.0
    } else {
        matrix + call
    };
    match tiling.layout {
        Layout::Transposed => {
            let calls = f64::from(tile.slabs / TRANSPOSED_ROWS);
            let reorder = if tile.columns > 1 {
                gather(results, chip)
            } else {
                0.0
            };
            (
                widen + transpose_cycles(tiling, chip) * matrix + calls * call,
                reorder,
            )
        }
        Layout::Gathered => (widen + f64::from(tile.rows) * gather(results, chip), 0.0),
        _ => (widen, 0.0),
    }
}

pub fn repeats(floats: u32) -> f64 {
    floats.div_ceil(LANES).into()
}

/// One call with two sources.
pub fn binary(floats: u32, chip: &Chip) -> f64 {
    BINARY_CYCLES * repeats(floats) + call(chip)
}

pub fn sweep(extent: Extent, chip: &Chip) -> f64 {
    f64::from(extent.rows * extent.strips()) * BINARY_CYCLES
        + f64::from(extent.calls()) * call(chip)
}

pub fn gather(count: u32, chip: &Chip) -> f64 {
    f64::from(count) * GATHER_CYCLES + call(chip)
}

/// For 64 elements. Destinations that lie a power of two apart fall in few banks.
fn transpose_cycles(tiling: &Tiling, chip: &Chip) -> f64 {
    let most = chip.arch.planning.transpose_ways;
    let ways = 1 << ((tiling.slabs / TRANSPOSED_ROWS) | most).trailing_zeros();
    f64::from(ways.max(2) * tiling.pass.input.size()) / 8.0
}

struct CopyEstimate {
    cycles: f64,
    /// On the bus that the cores share.
    bytes: f64,
}

impl CopyEstimate {
    fn new(rows: Rows, size: u32, path: &DmaPath, loads: bool) -> Self {
        let rows = rows.merged();
        let (length, pitch) = (
            u64::from(rows.length * size),
            rows.gm_pitch * u64::from(size),
        );
        // Of whole units. A burst that starts anywhere in one touches one more, on average.
        let bytes_in = |unit: u32| {
            let alignment = 1 << (pitch | u64::from(unit)).trailing_zeros();
            let burst = length.next_multiple_of(alignment) + u64::from(unit) - alignment;
            let spanned = u64::from(rows.count - 1) * pitch + burst;
            [burst * u64::from(rows.count), spanned].map(|bytes| bytes as f64)
        };
        let ([in_sectors, span], [in_lines, line_span]) = (bytes_in(SECTOR), bytes_in(L2_LINE));
        let requests = in_lines / f64::from(L2_LINE);
        let issuing = (requests * path.request_cycles).max(in_sectors / path.l2_bytes_per_cycle);
        // A load fetches whole lines, which L2 keeps for its neighbours only if it is aligned.
        let fetched = if loads { in_lines.min(line_span) } else { 0.0 };
        let is_aligned = pitch.is_multiple_of(SECTOR.into());
        Self {
            cycles: (issuing.max(fetched / path.bytes_per_cycle)).max(path.interval.into()),
            bytes: if is_aligned {
                in_sectors.min(span)
            } else {
                fetched.max(in_sectors.min(span))
            },
        }
    }
}

pub fn call(chip: &Chip) -> f64 {
    chip.arch.planning.call_cycles.into()
}

fn latency(chip: &Chip) -> f64 {
    (chip.arch.load.latency + chip.arch.store.latency).into()
}

fn sync(chip: &Chip, cores: u32) -> f64 {
    let cycles = chip.arch.sync_all_cycles.filter(|_| cores > 1);
    cycles.unwrap_or(0).into()
}
