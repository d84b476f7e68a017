//! Cross-core flags: what they order, what they cost, and when they never come.

use ascope_api::CrossCoreMode::{AllOfKind, CubeAndVectors, VectorPair};
use ascope_api::{Cores, CrossCoreMode, FixpipeParams, MmadParams, Position};
use ascope_base::DType::{F16, F32};
use ascope_base::{Activity, Code, CoreKind, Pipe, Severity, Wait};

use crate::bench::{BOARD, only};
use crate::rig::{Launch, Rig, caught};

/// Stores `value` in slot `slot` of the workspace.
fn put(rig: &Rig, slot: u32, value: u32) {
    let tensor = rig.buffer(Position::VecCalc, F32, 8);
    rig.core.duplicate(tensor, value, 8);
    rig.core.pipe_barrier_all();
    rig.core
        .data_copy(rig.workspace.at((8 * slot).into()), tensor, 8);
}

/// Copies slot `slot` of the workspace to this core's slot of the output.
fn take(rig: &Rig, slot: u32) {
    let tensor = rig.buffer(Position::VecCalc, F32, 8);
    rig.core
        .data_copy(tensor, rig.workspace.at((8 * slot).into()), 8);
    rig.core.pipe_barrier_all();
    rig.core
        .data_copy(rig.y.at((8 * rig.core.block_idx()).into()), tensor, 8);
}

fn slots(values: Vec<f64>) -> Vec<f64> {
    values.into_iter().step_by(8).collect()
}

/// The cube core leaves results in the workspace, and its vector cores take them.
async fn cube_to_vectors(rig: &Rig<'_>, pipe: Pipe) {
    if rig.core.kind() == CoreKind::Vector {
        rig.core.cross_core_wait_flag(3).await;
        return take(rig, rig.core.block_idx());
    }
    let [c, a, b] = rig.mmad_buffers([16; 3]);
    rig.core.mmad(c, a, b, MmadParams::new(16, 16, 1));
    rig.core.pipe_barrier_all();
    let own = rig.workspace.at((16 * rig.core.block_idx()).into());
    rig.core
        .fixpipe(own, c, FixpipeParams::row_major(1, 16, 16));
    rig.core.cross_core_set_flag(CubeAndVectors, pipe, 3);
}

#[test]
fn mode_2_gives_both_vector_cores_what_their_cube_core_stored() {
    let launch = Launch::on(Cores::MixedPair).blocks(30).output(F32, 8 * 60);
    let got = launch.values(async |rig| cube_to_vectors(rig, Pipe::Fixpipe).await);
    assert_eq!(slots(got), [crate::rig::GARBAGE_F16.powi(2); 60]);
}

#[test]
fn a_flag_vouches_only_for_its_pipe() {
    let early = caught(Cores::MixedPair, Code::CoreOverlap, async |rig, wrong| {
        cube_to_vectors(rig, if wrong { Pipe::Cube } else { Pipe::Fixpipe }).await;
    });
    assert_eq!(early.message.fact("other"), Some("0 (AIC)"));
}

#[test]
fn in_mode_2_the_cube_core_waits_for_both_vector_cores() {
    let stuck = caught(Cores::MixedPair, Code::Deadlock, async |rig, wrong| {
        let (core, index) = (rig.core, rig.core.block_idx());
        if core.kind() == CoreKind::Cube {
            core.cross_core_wait_flag(5).await;
            core.data_copy(rig.buffer(Position::A1, F32, 16), rig.workspace, 16);
        } else if !(wrong && index == 1) {
            put(rig, index, index);
            core.cross_core_set_flag(CubeAndVectors, Pipe::Mte3, 5);
        }
    });
    assert_eq!(stuck.message.fact("id"), Some("5"));
}

/// Each of four vector cores takes what the one `distance` away has stored.
fn swap(mode: Option<CrossCoreMode>, distance: u32) -> (Vec<Code>, Vec<f64>) {
    let (outcome, got) = Launch::on(Cores::MixedPair)
        .blocks(2)
        .output(F32, 32)
        .run(async |rig| {
            let (core, index) = (rig.core, rig.core.block_idx());
            if core.kind() == CoreKind::Cube {
                return;
            }
            put(rig, index, index);
            match mode {
                Some(mode) => {
                    core.cross_core_set_flag(mode, Pipe::Mte3, 0);
                    core.cross_core_wait_flag(0).await;
                }
                None => core.sync_all().await,
            }
            take(rig, index ^ distance);
        });
    let codes = outcome.diagnostics.iter().map(|found| found.code);
    (codes.collect(), slots(got))
}

#[test]
fn mode_1_joins_a_pair_and_mode_0_all_cores_of_a_kind() {
    assert_eq!(
        swap(Some(VectorPair), 1),
        (vec![], vec![1.0, 0.0, 3.0, 2.0])
    );
    assert!(swap(Some(VectorPair), 2).0.contains(&Code::CoreOverlap));
    for all in [Some(AllOfKind), None] {
        assert_eq!(swap(all, 2), (vec![], vec![2.0, 3.0, 0.0, 1.0]));
    }
}

#[test]
fn order_passes_from_one_vector_core_through_the_cube_core_to_the_other() {
    let got = Launch::on(Cores::MixedPair)
        .output(F32, 16)
        .values(async |rig| {
            let (core, index) = (rig.core, rig.core.block_idx());
            if core.kind() == CoreKind::Cube {
                core.cross_core_wait_flag(0).await;
                return core.cross_core_set_flag(CubeAndVectors, Pipe::Fixpipe, 1);
            }
            put(rig, index, 7 + index);
            core.cross_core_set_flag(CubeAndVectors, Pipe::Mte3, 0);
            core.cross_core_wait_flag(1).await;
            take(rig, 1 - index);
        });
    assert_eq!(slots(got), [8.0, 7.0]);
}

#[test]
fn a_flag_counts_and_must_end_at_zero() {
    let waited = |waits: u32| {
        let (outcome, _) = Launch::on(Cores::MixedSingle).run(async |rig| match rig.core.kind() {
            CoreKind::Cube => {
                (0..3).for_each(|_| rig.core.cross_core_set_flag(CubeAndVectors, Pipe::Cube, 1))
            }
            CoreKind::Vector => {
                for _ in 0..waits {
                    rig.core.cross_core_wait_flag(1).await;
                }
            }
        });
        outcome
    };
    only(waited(2), Code::FlagMisuse, Severity::Warning);
    assert_eq!(waited(3).diagnostics, []);
    only(waited(4), Code::Deadlock, Severity::Error);
}

#[test]
fn a_flag_needs_its_partners_and_a_pipe_that_is_not_the_scalar_one() {
    let set = |launch: Launch, mode, pipe| {
        launch
            .run(async |rig| rig.core.cross_core_set_flag(mode, pipe, 0))
            .0
    };
    let on_board = Launch {
        chip: BOARD,
        ..Launch::on(Cores::MixedPair)
    };
    let outcomes = [
        (
            set(Launch::on(Cores::Vector), CubeAndVectors, Pipe::Mte3),
            Code::BadArgument,
        ),
        (
            set(Launch::on(Cores::MixedPair), VectorPair, Pipe::Mte2),
            Code::BadArgument,
        ),
        (
            set(Launch::on(Cores::MixedPair), AllOfKind, Pipe::Scalar),
            Code::BadArgument,
        ),
        (set(on_board, AllOfKind, Pipe::Mte3), Code::NotOnDevice),
    ];
    for (outcome, code) in outcomes {
        only(outcome, code, Severity::Error);
    }
}

#[test]
fn a_wait_lasts_until_the_slowest_setter_and_names_its_line() {
    let (outcome, _) = Launch::on(Cores::MixedPair).run(async |rig| {
        if rig.core.kind() == CoreKind::Cube {
            return rig.core.cross_core_wait_flag(0).await;
        }
        let tensor = rig.buffer(Position::VecCalc, F16, 1 << 15);
        rig.core
            .exp(tensor, tensor, 128 << (8 * rig.core.sub_block_idx()));
        rig.core
            .cross_core_set_flag(CubeAndVectors, Pipe::Vector, 0);
    });
    let setter_line = line!() - 2;
    let (trace, mut spans) = (outcome.trace.unwrap(), Vec::new());
    trace.visit_spans(|span| spans.push(span));
    let kinds: Vec<_> = trace
        .timing
        .cores
        .iter()
        .map(|core| (core.kind, core.number))
        .collect();
    assert_eq!(
        kinds,
        [
            (CoreKind::Vector, 0),
            (CoreKind::Vector, 1),
            (CoreKind::Cube, 0)
        ]
    );

    let slowest = spans
        .iter()
        .find(|span| span.core == 1 && span.pipe() == Pipe::Vector)
        .unwrap();
    let is_wait = |span: &&ascope_base::Span| span.activity() == Activity::Wait(Wait::CrossCore);
    let wait = spans.iter().find(is_wait).unwrap();
    assert_eq!((wait.core, wait.end), (2, slowest.end + 340));
    assert_eq!(
        trace.timing.lines[usize::from(wait.cause_line)]
            .location
            .line,
        setter_line
    );
}
