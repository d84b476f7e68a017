//! Rough figures for a plan, known before it runs. They choose between plans and bound the run;
//! the cycles that are reported come from the simulator alone.

use ascope_api::{BatchMode, IterateOrder, MAX_ND_STRIDE};

use super::description::MatmulCall;
use super::plan::MatmulPlan;
use crate::Workload;

const SIDE: u64 = 16;
/// Cycles on the cube core: its scalar work for one Mmad, and for reading one request.
const STEP_CYCLES: u64 = 250;
const REQUEST_CYCLES: u64 = 350;
/// Bytes a cycle, for one core.
const LOAD_RATE: u64 = 150;
const STORE_RATE: u64 = 110;
const RELAY_RATE: u64 = 45;

/// With asynchronous calls.
pub fn cycles(plan: &MatmulPlan) -> u64 {
    let tiling = &plan.spec.tiling;
    let [m, n, k] = part(plan).map(|size| size.next_multiple_of(SIDE));
    let group = u64::from(plan.group());
    let load = group * read_bytes(plan) / LOAD_RATE;
    let results = group * m * n * 4;
    let on_chip = (group * (m / SIDE) * (n / SIDE) * (k / SIDE))
        .max(group * steps(plan, part(plan)) * STEP_CYCLES)
        .max(results / STORE_RATE);

    // The first load overlaps nothing, and with a single buffer neither does any other.
    let (first_load, job) = match buffers(plan) {
        Some(1) => (0, load + on_chip),
        Some(_) => (load, load.max(on_chip)),
        None => {
            let elements = (tiling.base_m * tiling.step_m * tiling.step_ka
                + tiling.base_n * tiling.step_n * tiling.step_kb)
                * tiling.base_k;
            (u64::from(2 * elements) / LOAD_RATE, load.max(on_chip))
        }
    };
    let overhead = match plan.call {
        MatmulCall::NBatch => REQUEST_CYCLES / 4,
        _ => REQUEST_CYCLES,
    };
    let turns = plan.jobs().div_ceil(plan.workers().into());
    let on_cube = turns * u64::from(plan.workers() / plan.grid.blocks) * (job + overhead);
    let relaying = u64::from(plan.is_through_ub) * turns * results / RELAY_RATE;
    u64::from(plan.grid.launch_cycles(plan.chip)) + first_load + on_cube + relaying
}

pub fn workload(plan: &MatmulPlan) -> Workload {
    let tiling = &plan.spec.tiling;
    let (matrices, size) = (plan.problem.matrices(), plan.problem.size);
    let [m1, n1, k1] = base(plan).map(|size| size / SIDE);
    // Every Mmad takes scalar work, three flags or more, and a LoadData for each operand. One that
    // has a whole base tile takes a LoadData for each fractal along that operand's shorter side.
    let whole_along =
        |axis: usize| size[axis] / part(plan)[axis] * (part(plan)[axis] / base(plan)[axis]);
    let whole_steps = whole_along(0) * whole_along(1) * whole_along(2);
    let records = 8 * steps(plan, size) + (m1.min(k1) + n1.min(k1) - 2) * whole_steps;
    let relayed = u64::from(plan.is_through_ub) * size[0] * size[1] * 4;
    Workload {
        read_bytes: matrices * (u64::from(tiling.used_core_num) * read_bytes(plan) + relayed),
        least_records: matrices * (records + row_copies(plan)),
    }
}

/// The least copies for one product, of operands whose rows lie too far apart to share a copy.
fn row_copies(plan: &MatmulPlan) -> u64 {
    let (problem, tiling) = (&plan.problem, &plan.spec.tiling);
    let (size, base) = (problem.size, base(plan));
    let operands = [
        (
            tiling.a_layout_info,
            tiling.step_m,
            tiling.step_ka,
            problem.is_transposed[0],
        ),
        (
            tiling.b_layout_info,
            tiling.step_n,
            tiling.step_kb,
            !problem.is_transposed[1],
        ),
    ];
    let mut copies = 0;
    for (axis, (info, step, step_k, has_k_rows)) in operands.into_iter().enumerate() {
        if plan.call.takes_batches() || info.pitch(problem.layout) <= MAX_ND_STRIDE.into() {
            continue;
        }
        let parts_along = size[axis].div_ceil(u64::from(step) * base[axis]);
        let parts_deep = size[2].div_ceil(u64::from(step_k) * base[2]);
        let rows = if has_k_rows {
            size[2] * parts_along
        } else {
            size[axis] * parts_deep
        };
        // Two buffers can keep two parts for the next tile, and no more.
        let loads = if parts_deep > 2 {
            size[1 - axis].div_ceil(base[1 - axis])
        } else {
            1
        };
        copies += loads * rows;
    }
    copies
}

/// The M, N and K of a job's matrices.
fn part(plan: &MatmulPlan) -> [u64; 3] {
    let tiling = &plan.spec.tiling;
    [
        tiling.single_core_m,
        tiling.single_core_n,
        tiling.single_core_k,
    ]
    .map(u64::from)
}

fn base(plan: &MatmulPlan) -> [u64; 3] {
    let tiling = &plan.spec.tiling;
    [tiling.base_m, tiling.base_n, tiling.base_k].map(u64::from)
}

/// The Mmads for one product of this size.
fn steps(plan: &MatmulPlan, size: [u64; 3]) -> u64 {
    let tiles = size.into_iter().zip(base(plan));
    tiles.map(|(size, base)| size.div_ceil(base)).product()
}

/// How often over L1 holds a batch, if it holds whole matrices.
fn buffers(plan: &MatmulPlan) -> Option<u32> {
    let is_whole = plan.spec.config.batch.batch_mode != BatchMode::SingleLargeThanL1;
    let batch = plan.spec.batch_of(plan.group());
    (plan.call.takes_batches() && is_whole).then(|| plan.spec.buffers_for(batch, plan.chip))
}

/// For one product of a job. An operand that L1 does not keep is read for each tile of the other.
fn read_bytes(plan: &MatmulPlan) -> u64 {
    let tiling = &plan.spec.tiling;
    let ([m, n, k], [base_m, base_n, base_k]) = (part(plan), base(plan));
    let (m_tiles, n_tiles) = (m.div_ceil(base_m), n.div_ceil(base_n));
    let is_kept = |tiles: u64, step: u32, step_k: u32, outer_in: IterateOrder| {
        let stays = tiles <= step.into() || tiling.iterate_order == outer_in;
        buffers(plan).is_some() || k <= u64::from(step_k) * base_k && stays
    };
    let keeps_a = is_kept(m_tiles, tiling.step_m, tiling.step_ka, IterateOrder::FirstN);
    let keeps_b = is_kept(n_tiles, tiling.step_n, tiling.step_kb, IterateOrder::FirstM);
    let a_reads = if keeps_a { 1 } else { n_tiles };
    let b_reads = if keeps_b { 1 } else { m_tiles };
    (a_reads * m + b_reads * n) * k * u64::from(plan.problem.dtype.size())
}
