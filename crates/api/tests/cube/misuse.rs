//! Each check of the Matmul object, with its mistake and without.

use ascope_api::{
    Batch, BatchMode, Cores, LayoutMode, Matmul, MatmulSpec, MatmulTiler, Position, WriteMode,
};
use ascope_base::DType::{F16, F32};
use ascope_base::{Code, CoreKind, Severity};

use crate::batches::{SIZE, batched};
use crate::bench::{BOARD, only};
use crate::rig::{Launch, Rig, caught, numbers, spec, tiler};

fn two_by_two(layout: LayoutMode) -> MatmulSpec {
    batched(layout, SIZE, [[2, 2]; 3])
}

/// An object with A and B set, on a vector core.
async fn object<'a>(rig: &Rig<'a>, spec: MatmulSpec) -> Option<Matmul<'a>> {
    let mut matmul = Matmul::register(rig.pipe, Some(rig.workspace), spec).await?;
    matmul.set_tensor_a(rig.inputs[0], false);
    matmul.set_tensor_b(rig.inputs[0], false);
    Some(matmul)
}

#[track_caller]
fn wrong_call(code: Code, key: &str, kernel: impl AsyncFn(&Rig, &mut Matmul, bool)) {
    let found = caught(Cores::MixedSingle, code, async |rig, wrong| {
        if let Some(mut matmul) = object(rig, two_by_two(LayoutMode::Bsngd)).await {
            kernel(rig, &mut matmul, wrong).await;
        }
    });
    assert_eq!(found.message.key(), key);
}

/// `spoil` changes an object that can take two batches of two.
#[track_caller]
fn wrong_spec(code: Code, key: &str, layout: LayoutMode, spoil: impl Fn(&mut MatmulSpec)) {
    let found = caught(Cores::MixedSingle, code, async |rig, wrong| {
        let mut spec = two_by_two(layout);
        if wrong {
            spoil(&mut spec);
        }
        if let Some(mut matmul) = object(rig, spec).await {
            matmul.set_bias(rig.inputs[1]);
            matmul.iterate_all(rig.y, WriteMode::IN_PLACE).await;
            matmul.iterate_batch(rig.y, Batch::new(2, 2)).await;
            if layout != LayoutMode::Normal {
                matmul.set_workspace(rig.y);
                matmul.iterate_n_batch(2, Batch::new(2, 2)).await;
            }
        }
    });
    assert_eq!(found.message.key(), key);
}

#[test]
fn results_are_not_read_before_their_call_is_waited_for() {
    wrong_call(
        Code::CoreOverlap,
        "cross.read-and-write",
        async |rig, matmul, wrong| {
            matmul.iterate_all_async(rig.y, WriteMode::IN_PLACE, !wrong);
            if !wrong {
                matmul.wait().await;
            }
            rig.core
                .data_copy(rig.buffer(Position::VecIn, F32, 8), rig.y, 8);
        },
    );
}

#[test]
fn a_wait_needs_a_call_that_answers_it() {
    wrong_call(
        Code::Deadlock,
        "matmul.never-answered",
        async |rig, matmul, wrong| {
            matmul.iterate_all_async(rig.y, WriteMode::IN_PLACE, !wrong);
            matmul.wait().await;
        },
    );
}

#[test]
fn every_core_registers_the_object() {
    caught(Cores::MixedPair, Code::Deadlock, async |rig, wrong| {
        let is_idle = rig.core.kind() == CoreKind::Vector && rig.core.sub_block_idx() == 1;
        if !(wrong && is_idle) {
            object(rig, two_by_two(LayoutMode::Bsngd)).await;
        }
    });
}

#[test]
fn calls_come_in_order() {
    wrong_call(
        Code::BadArgument,
        "matmul.no-tile",
        async |rig, matmul, wrong| {
            if wrong || matmul.iterate() {
                matmul.get_tensor_c(rig.y, WriteMode::IN_PLACE).await;
            }
        },
    );
    wrong_call(
        Code::BadArgument,
        "matmul.no-workspace",
        async |rig, matmul, wrong| {
            if !wrong {
                matmul.set_workspace(rig.y);
            }
            matmul.iterate_n_batch(2, Batch::new(2, 2)).await;
        },
    );
}

#[test]
fn a_batch_keeps_the_rules_of_its_layout() {
    let wrong_batches = [
        (Batch::new(2, 3), "matmul.batch-multiple"),
        (Batch::new(0, 0), "matmul.batch-multiple"),
        (Batch::new(1, 2), "matmul.batch-g"),
        (Batch::new(4, 4), "matmul.batch-crosses"),
    ];
    for (batch, key) in wrong_batches {
        wrong_call(Code::BadArgument, key, async |rig, matmul, wrong| {
            matmul
                .iterate_batch(rig.y, if wrong { batch } else { Batch::new(2, 2) })
                .await;
        });
    }
}

#[test]
fn the_config_and_the_tiling_suit_the_calls() {
    let (bad, layout) = (Code::BadArgument, LayoutMode::Bsngd);
    wrong_spec(bad, "matmul.not-n-batch", layout, |spec| {
        spec.config.batch.is_n_batch = false
    });
    wrong_spec(bad, "matmul.two-layouts", layout, |spec| {
        spec.b.layout = LayoutMode::Sbngd
    });
    wrong_spec(bad, "matmul.bias-not-tiled", layout, |spec| {
        spec.tiling.is_bias = false
    });
    wrong_spec(bad, "matmul.ragged-base", layout, |spec| {
        spec.tiling.base_n = 24
    });
    wrong_spec(bad, "matmul.empty", layout, |spec| {
        spec.tiling.single_core_k = 0
    });
    wrong_spec(bad, "matmul.shared-bias", LayoutMode::Normal, |spec| {
        spec.config.batch.batch_mode = BatchMode::SingleLargeThanL1;
        spec.config.batch.is_bias_batch = false;
    });
    let overflow = (Code::BufferOverflow, "matmul.overflow");
    wrong_spec(overflow.0, overflow.1, layout, |spec| {
        spec.tiling.base_k = 1024
    });
    wrong_spec(overflow.0, overflow.1, layout, |spec| {
        spec.tiling.step_ka = u32::MAX
    });
    wrong_spec(Code::Unsupported, "type.not-simulated", layout, |spec| {
        spec.a.dtype = F32
    });
}

#[test]
fn the_tiler_refuses_what_cannot_fit() {
    let fixed = |base_m| MatmulTiler {
        fix_split: [Some(base_m), Some(256)],
        ..tiler([512; 3])
    };
    assert!(fixed(128).get_tiling().is_ok());
    assert_eq!(
        fixed(144).get_tiling().unwrap_err().fact("memory"),
        Some("L0C")
    );
    assert_eq!(
        tiler([16, 0, 16]).get_tiling().unwrap_err().key(),
        "matmul.empty"
    );
}

#[test]
fn the_object_needs_a_cube_core_that_is_simulated() {
    let values = numbers(256, 0);
    let outcome = |launch: Launch, is_async: bool| {
        let (outcome, _) = Launch {
            inputs: vec![(F16, &values)],
            ..launch
        }
        .run(async |rig| {
            let Some(mut matmul) = object(rig, spec(&tiler([16; 3]), LayoutMode::Normal)).await
            else {
                return;
            };
            match is_async {
                true => matmul.iterate_all_async(rig.y, WriteMode::IN_PLACE, false),
                false => matmul.iterate_all(rig.y, WriteMode::IN_PLACE).await,
            }
        });
        outcome
    };
    let on_board = || Launch {
        chip: BOARD,
        ..Launch::on(Cores::MixedPair)
    };
    only(
        outcome(Launch::on(Cores::Vector), false),
        Code::BadArgument,
        Severity::Error,
    );
    only(
        outcome(on_board(), false),
        Code::Unsupported,
        Severity::Error,
    );
    only(
        outcome(on_board(), true),
        Code::NotOnDevice,
        Severity::Error,
    );
}
