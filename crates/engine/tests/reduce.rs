//! Every strategy of `reduce` is right, with no diagnostic, whatever the case.

mod common;

use ascope_case::{Code, Report};
use ascope_engine::Files;
use proptest::prelude::*;
use proptest::sample::select;

use self::common::random::{Names, assert_passes, device, knobs, reduction, run_cleanly, seeded};
use self::common::{case, run};

const FLOATS: Names = &["f16", "f32"];
/// A narrow range gives many equal halves, and the special values infinities and NaNs.
const TYING: Names = &["normal", "1..1.01", "special"];
const EXTREMES: Names = &["max", "min"];
/// All but the last take a maximum too.
const VARIANTS: Names = &[
    "tuned",
    "one-call",
    "repeat-chain",
    "block-chain",
    "mixed",
    "binary-fold",
    "pair-fold",
];

fn fields(variant: &str, op: &str, rest: &[&str]) -> String {
    format!(
        "operator=reduce&variant={variant}&set.op={op}&{}",
        rest.join("&")
    )
}

/// The last axis is where the strategies differ, so half the cases reduce it.
fn often_the_last(reduction: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (reduction, select(&["", "&axes=-1"][..])).prop_map(|(fields, axes)| fields + axes)
}

fn cycles(report: Report) -> u64 {
    report.timing.unwrap().cycles
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn extremes_are_exact(
        variant in select(&VARIANTS[..6]),
        op in select(EXTREMES),
        reduction in often_the_last(reduction(60_000, FLOATS, TYING)),
        device in device(),
        knobs in knobs(),
    ) {
        assert_passes(&fields(variant, op, &[&reduction, &device, &knobs, "rtol=0&atol=0"]));
    }

    #[test]
    fn indices_are_those_of_the_first_extreme(
        variant in select(&VARIANTS[..3]),
        op in select(EXTREMES),
        reduction in reduction(60_000, FLOATS, TYING),
        device in device(),
        knobs in knobs(),
    ) {
        let rest = [&reduction, &device, &knobs, "set.indices=true&rtol=0&atol=0"];
        prop_assert_eq!(assert_passes(&fields(variant, op, &rest)).accuracies().count(), 2);
    }

    /// The terms are large enough for a lost one to show in f32.
    #[test]
    fn sums_are_as_close_as_their_type_allows(
        variant in select(VARIANTS),
        reduction in often_the_last(reduction(60_000, FLOATS, &["0.5..1"])),
        device in device(),
        knobs in knobs(),
    ) {
        let rtol = match (reduction.contains("dtype=f16"), variant) {
            (true, "tuned") => 2f64.powi(-11) + 4e-6,
            (true, "one-call") => 2e-2,
            (true, _) => 3e-3,
            _ => 4e-6,
        };
        let tolerance = format!("rtol={rtol}&atol=0");
        assert_passes(&fields(variant, "sum", &[&reduction, &device, &knobs, &tolerance]));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn tuned_takes_the_same_cycles_without_values(
        op in select(&["sum", "max", "max&set.indices=true"][..]),
        reduction in reduction(200_000, FLOATS, TYING),
        device in device(),
    ) {
        let fields = fields("tuned", op, &[&reduction, &device]);
        let timing_only = run(&format!("{fields}&mode=timing")).report;
        prop_assert_eq!(cycles(timing_only), cycles(run(&fields).report));
    }
}

#[test]
fn an_index_counts_through_all_the_reduced_axes() {
    let x = "in.x=1,9,2, 0,0,0, 9,3,4, 0,0,7";
    let run = run(&fields(
        "tuned",
        "max",
        &["shape=2,2,3&axes=0,2&set.indices=true", x],
    ));
    assert_eq!(
        run.tensors["indices"].bytes,
        [1, 5].map(i32::to_le_bytes).concat()
    );
}

#[test]
fn an_index_matches_exactly_whatever_the_tolerance() {
    let report = run(&fields("tuned", "min", &["set.indices=true&rtol=1&atol=9"])).report;
    let tolerances: Vec<_> = report
        .accuracies()
        .map(|accuracy| accuracy.tolerance.atol)
        .collect();
    assert_eq!(tolerances, [9.0, 0.0]);
}

#[test]
fn only_tuned_keeps_a_long_half_sum_accurate() {
    let sum = |variant| {
        fields(
            variant,
            "sum",
            &["shape=64,16384&axes=-1&dtype=f16&cores=4"],
        )
    };
    let lost = run(&sum("one-call")).report;
    assert_eq!(lost.diagnostics[0].code, Code::Imprecise);
    let kept = run_cleanly(&sum("tuned"));
    assert!(kept.accuracies().all(|accuracy| accuracy.max_ulp < 0.51));
}

#[test]
fn tuned_is_never_much_slower_than_another_strategy() {
    for shape in ["4096,8", "2048,100", "512,2048", "16,70001", "3000000"] {
        for (op, dtype) in [("sum", "f32"), ("max", "f32"), ("max", "f16")] {
            let rest = format!("shape={shape}&axes=-1&dtype={dtype}&cores=4&mode=timing");
            let time = |variant: &&str| cycles(run(&fields(variant, op, &[&rest])).report);
            let times: Vec<_> = VARIANTS[..6].iter().map(time).collect();
            assert!(
                times.iter().all(|other| times[0] * 10 <= other * 11),
                "{op} {rest}: {times:?}"
            );
        }
    }
}

#[test]
fn what_a_strategy_cannot_do_is_refused_by_name() {
    let refusals = [
        ("tuned", "sum&set.indices=true", "reduce.sum-has-no-index"),
        ("pair-fold", "max", "reduce.pairs-only-sum"),
        ("mixed", "min&set.indices=true", "reduce.no-index"),
        (
            "tuned",
            "max&set.indices=true&shape=2,1073741824",
            "reduce.index-range",
        ),
    ];
    for (variant, op, key) in refusals {
        let case = case(&fields(variant, op, &["mode=timing"]));
        assert_eq!(
            ascope_engine::check(&case, &Files::new())
                .unwrap_err()
                .key(),
            key
        );
    }
}
