//! Cycles. docs/cube.md gives the sources of the published figures.

use ascope_api::{
    Chip, Cores, FixpipeParams, Grid, Host, LayoutMode, Matmul, MatmulConfig, MatmulSpec,
    MatmulTiler, MmadParams, Position, TCubeTiling, TPipe, WriteMode,
};
use ascope_base::DType::{F16, F32, I8, I32};
use ascope_base::{Pipe, Timing};
use ascope_sim::Options;

use crate::bench::A2;
use crate::rig::{Launch, Rig, fractals, spec, tiler};

fn busy(pipe: Pipe, kernel: impl Fn(&Rig)) -> u64 {
    let (outcome, _) = Launch::on(Cores::Cube).run(async |rig| kernel(rig));
    assert_eq!(outcome.diagnostics, []);
    outcome.trace.unwrap().timing.cores[0].busy[pipe.index()]
}

#[track_caller]
fn assert_near(cycles: u64, published: u64, percent: u64) {
    let is_near = cycles.abs_diff(published) * 100 <= published * percent;
    assert!(is_near, "{cycles} against {published}");
}

fn mmads([m, n, k]: [u32; 3], count: u32) -> u64 {
    busy(Pipe::Cube, |rig| {
        let [c, a, b] = rig.mmad_buffers([m, n, k]);
        (0..count).for_each(|_| rig.core.mmad(c, a, b, MmadParams::new(m, n, k)));
    })
}

#[test]
fn a_lone_mmad_costs_what_the_matmul_example_measures() {
    assert_near(mmads([64, 64, 64], 1), 125, 1);
    assert_near(mmads([128, 256, 64], 1), 575, 1);
}

#[test]
fn a_cycle_goes_4_deep_in_floats_and_32_in_bytes() {
    let cycles = |operand, result, k| {
        busy(Pipe::Cube, |rig| {
            let [c, a, b] = rig.mmad_buffers([64, 64, 128]);
            let [a, b] = [a, b].map(|it| it.reinterpret(operand));
            rig.core
                .mmad(c.reinterpret(result), a, b, MmadParams::new(64, 64, k));
        })
    };
    assert_eq!(
        [cycles(F32, F32, 16), cycles(I8, I32, 128)],
        [mmads([64; 3], 1); 2]
    );
}

#[test]
fn mmads_in_a_row_cost_what_the_unit_flag_page_measures() {
    assert_near(mmads([128, 256, 64], 8), 4225, 1);
    assert_near(mmads([128, 128, 64], 8), 2172, 1);
}

#[test]
fn a_lone_pair_of_loads_costs_what_the_matmul_example_measures() {
    let pair = |[m, n, k]: [u32; 3]| {
        busy(Pipe::Mte1, |rig| {
            let ([_, a, b], in_l1) = (
                rig.mmad_buffers([m, n, k]),
                rig.buffer(Position::A1, F16, n * k),
            );
            rig.core.load_data(a, in_l1, fractals(m * k / 256));
            rig.core.load_data(b, in_l1, fractals(n * k / 256));
        })
    };
    assert_eq!([pair([64, 64, 64]), pair([128, 256, 64])], [143, 367]);
}

#[test]
fn fixpipes_in_a_row_reach_200_gib_a_second() {
    let cycles = busy(Pipe::Fixpipe, |rig| {
        let [c, ..] = rig.mmad_buffers([64, 128, 16]);
        for part in 0..16 {
            rig.core.fixpipe(
                rig.workspace.at(part << 13),
                c,
                FixpipeParams::row_major(64, 128, 128),
            );
        }
    });
    assert_near(cycles, (16 << 15) * 1_850_000_000 / (200 << 30), 5);
}

/// `A × Bᵀ` on one cube core, timing-only.
fn timed(spec: MatmulSpec) -> Timing {
    let chip = Chip::named(A2).unwrap();
    let mut host = Host::new(Options {
        timing_only: true,
        ..Options::new(chip)
    });
    let [a, b, c] = [F16, F16, F32].map(|dtype| host.blank("x", dtype, 1 << 26));
    let grid = Grid {
        cores: Cores::Cube,
        blocks: 1,
    };
    host.launch_on(grid, Vec::new(), async |core| {
        let pipe = TPipe::new(core);
        let mut matmul = Matmul::register(&pipe, None, spec).await.unwrap();
        matmul.set_tensor_a(a, false);
        matmul.set_tensor_b(b, true);
        matmul.iterate_all(c, WriteMode::IN_PLACE).await;
    });
    let outcome = host.finish(0);
    assert_eq!(outcome.diagnostics, []);
    outcome.trace.unwrap().timing
}

/// 8 tiles of 128 steps each, as in the vendor's example of 8192 cubed.
const LONG: [u32; 3] = [512, 512, 8192];
const STEPS: u64 = 8 * 128;

#[test]
fn the_tiler_finds_the_tiling_that_the_matmul_example_ends_with() {
    let tiling = MatmulTiler {
        dim: 24,
        ..tiler([8192; 3])
    }
    .get_tiling()
    .unwrap();
    assert_eq!(
        [tiling.base_m, tiling.base_n, tiling.base_k],
        [128, 256, 64]
    );
    assert_eq!(
        [
            tiling.depth_a1,
            tiling.step_ka,
            tiling.depth_b1,
            tiling.step_kb
        ],
        [16, 8, 8, 4]
    );
    assert_eq!(
        [tiling.db_l0a, tiling.db_l0b, tiling.used_core_num],
        [2, 2, 24]
    );
}

#[test]
fn that_tiling_costs_the_cube_and_the_scalar_unit_what_it_does_there() {
    let timing = timed(spec(&tiler(LONG), LayoutMode::Normal));
    let for_a_step = |pipe: Pipe| timing.cores[0].busy[pipe.index()] / STEPS;
    assert_near(for_a_step(Pipe::Cube), 521, 2);
    assert_near(for_a_step(Pipe::Scalar), 248, 3);
    // The roof spreads the work over all 24 cube cores.
    assert_eq!(timing.compute_roof.cycles, (512 * STEPS) as f64 / 24.0);
}

#[test]
fn each_buffer_that_the_tiling_takes_away_costs_cycles() {
    let best = spec(&tiler(LONG), LayoutMode::Normal);
    let with = |tiling| timed(MatmulSpec { tiling, ..best }).cycles;
    let one_in_l0 = with(TCubeTiling {
        db_l0a: 1,
        db_l0b: 1,
        ..best.tiling
    });
    let one_in_l1 = with(TCubeTiling {
        depth_a1: 1,
        depth_b1: 1,
        step_ka: 1,
        step_kb: 1,
        ..best.tiling
    });
    let config = MatmulConfig {
        en_unit_flag: false,
        ..best.config
    };
    let no_unit_flag = timed(MatmulSpec { config, ..best }).cycles;
    let ladder = [timed(best).cycles, no_unit_flag, one_in_l0, one_in_l1];
    println!(
        "cycles for a step: {:?}",
        ladder.map(|cycles| cycles / STEPS)
    );
    assert!(ladder.is_sorted_by(|less, more| less < more), "{ladder:?}");
}

#[test]
fn an_operand_that_fits_l1_is_read_once() {
    let [m, n, k] = [512, 2048, 128];
    let timing = timed(spec(&tiler([m, n, k]), LayoutMode::Normal));
    assert_eq!(timing.moved_bytes, u64::from(2 * (m + n) * k + 4 * m * n));
}
