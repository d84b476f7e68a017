//! The default case, the cases that are refused, and those that files make.

use ascope_case::{Code, CoreKind, DType, Draft, Lang, Message, Shape, Status, TensorSpec, Timing};
use ascope_engine::Files;

use crate::common::random::assert_passes;
use crate::{VARIANTS, common, run};

fn refusal(fields: &str) -> Message {
    let case = common::case(&format!("operator=batch-matmul&{fields}"));
    ascope_engine::check(&case, &Files::new()).unwrap_err()
}

fn figure(timing: &Timing, name: &str) -> String {
    let mut figures = timing.launches[0]
        .tiling
        .iter()
        .flat_map(|step| &step.figures);
    figures
        .find(|(label, _)| label.en.starts_with(name))
        .unwrap()
        .1
        .clone()
}

#[test]
fn the_default_is_three_bsngd_batches_with_b_transposed_and_one_bias() {
    let run = run("");
    let specs = ["a", "b", "bias", "c"].map(|name| run.tensors[name].spec.to_string());
    assert_eq!(
        specs,
        [
            "f16[1, 32, 1, 3, 64]",
            "f16[1, 256, 1, 3, 64]",
            "f32[1, 256]",
            "f32[1, 32, 1, 3, 256]"
        ]
    );
    assert_eq!(
        (run.report.status(), &run.report.diagnostics[..]),
        (Status::Pass, &[][..])
    );
    let timing = run.report.timing.unwrap();
    assert_eq!(figure(&timing, "baseM"), "32, 256, 64");
    for pipe in CoreKind::Cube.pipes() {
        assert!(
            timing.mean_busy(CoreKind::Cube, *pipe).unwrap() > 0.0,
            "{pipe:?}"
        );
    }
}

#[test]
fn a_group_that_does_not_fit_l1_is_refused_with_the_sizes_and_the_largest_that_does() {
    let case = "shape=64,256,128&set.batches=1,4,3&set.bias=batch";
    let refused = refusal(&format!("{case}&set.group=12"));
    let facts =
        ["a", "b", "bias", "needed", "size", "largest"].map(|name| refused.fact(name).unwrap());
    assert_eq!(
        facts,
        ["196,608", "786,432", "12,288", "995,328", "524,288", "6"]
    );
    assert!(
        refused
            .text(Lang::En)
            .ends_with("The largest batch count that fits is 6.")
    );
    for group in [0, 6] {
        assert_passes(&format!("operator=batch-matmul&{case}&set.group={group}"));
    }

    assert_eq!(refusal("set.group=64").fact("largest"), Some("3"));
    let uneven = refusal("shape=64,256,128&set.batches=1,1,8&set.group=8");
    assert_eq!(
        (uneven.fact("most"), uneven.fact("largest")),
        (Some("6"), Some("4"))
    );
    assert_eq!(
        refusal("shape=512,512,512&variant=batch-sync").key(),
        "matmul.no-batch-fits"
    );
}

#[test]
fn fields_that_do_not_go_together_are_refused() {
    let refusals = [
        ("set.group=2", "matmul.group-uneven"),
        ("set.batches=2,1,3&set.group=6", "matmul.group-uneven"),
        (
            "set.broadcast=a&set.group=1",
            "matmul.group-uneven-broadcast",
        ),
        (
            "variant=batch-sync&set.batch-mode=large",
            "matmul.mode-needs-normal",
        ),
        (
            "variant=batch-sync&set.layout=NORMAL&set.batch-mode=single-large",
            "matmul.shared-bias",
        ),
        (
            "shape=4294967296,1,1&set.batches=1,1,1&mode=timing",
            "matmul.too-long",
        ),
    ];
    for (fields, key) in refusals {
        assert_eq!(refusal(fields).key(), key);
    }
}

#[test]
fn the_board_has_no_batch_calls_and_its_cube_is_not_simulated() {
    let code = |variant| {
        run(&format!("device=200i&variant={variant}"))
            .report
            .diagnostics[0]
            .code
    };
    for variant in VARIANTS {
        let is_on_board = ["iterate-sync", "all-sync"].contains(variant);
        assert_eq!(
            code(variant),
            if is_on_board {
                Code::Unsupported
            } else {
                Code::NotOnDevice
            }
        );
    }
}

#[test]
fn too_many_instructions_are_refused_before_the_run() {
    // The second is few Mmads, but its rows are so long that each takes a copy of its own.
    for shape in ["30000,30000,30000", "4096,4096,70000"] {
        let report = run(&format!("shape={shape}&set.batches=1,1,1&mode=timing")).report;
        assert_eq!((report.status(), report.outputs.len()), (Status::Limit, 0));
    }
}

#[test]
fn files_fix_the_sizes_and_show_which_operand_is_broadcast() {
    let fitted = |files: &[(&str, DType, &[u64])], start: &str| {
        let mut draft = ascope_case::link::open(&format!("v=1&operator=batch-matmul&{start}"))
            .unwrap()
            .draft;
        for &(name, dtype, shape) in files {
            let spec = TensorSpec {
                dtype,
                shape: Shape(shape.into()),
            };
            draft.merge(&ascope_engine::fields_for(&draft, name, &spec)?);
            draft.set(&format!("in.{name}"), "file");
        }
        Ok::<Draft, Message>(draft)
    };
    let (a, b) = (
        ("a", DType::Bf16, &[9, 2, 4, 1, 7][..]),
        ("b", DType::Bf16, &[9, 2, 4, 5, 8][..]),
    );
    let bias = ("bias", DType::F32, &[40, 8][..]);
    for files in [[a, b, bias], [bias, b, a]] {
        let draft = fitted(&files, "set.layout=sbngd&set.transpose=a").unwrap();
        let fields = ["shape", "set.batches", "set.broadcast", "set.bias", "dtype"]
            .map(|name| draft.get(name).unwrap());
        assert_eq!(fields, ["7,8,9", "2,4,5", "a", "batch", "bf16"]);
    }
    assert_eq!(
        fitted(&[("a", DType::F16, &[4, 4])], "").unwrap_err().key(),
        "matmul.operand-rank"
    );
}
