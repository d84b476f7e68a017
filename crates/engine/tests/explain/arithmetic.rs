//! The instruction that made an infinity, or lost a sum.

use ascope_case::{Severity, Status};

use crate::{assert_clean, assert_says, kernel, listing, marked, only_error, run, with_fields};

fn elementwise(work: &str, fields: &str) -> ascope_case::Report {
    kernel(
        &format!("DataCopy(a, x, 64); Sync();\n{work}\nSync(); DataCopy(y, b, 64);"),
        fields,
    )
}

#[test]
fn the_first_overflow_is_named_and_not_what_follows_from_it() {
    let work = "Duplicate(a[128], (half)0, 128); Ln(a[128], a[128], 128);
        Exp(b, a, 64); // <- half-overflow
        Adds(a, b, (half)1, 64);
        Div(b, b, a, 64);";
    let report = elementwise(
        work,
        "dtype=f16&in.input=12..12.001&expect.output=sigmoid(input)",
    );
    assert_says(
        &only_error(&report),
        &["Exp turns 12.0 into inf", "65504", "is NaN"],
    );
}

#[test]
fn an_infinity_that_is_meant_is_not_reported() {
    let work =
        "Exp(b, a, 64); Adds(b, b, (half)1, 64); Duplicate(a, (half)1, 64); Div(b, a, b, 64);";
    assert_clean(&elementwise(
        work,
        "dtype=f16&in.input=5..20&expect.output=sigmoid(-input)",
    ));
    let wrong = elementwise(
        work,
        "dtype=f16&in.input=5..20&expect.output=sigmoid(input)",
    );
    assert_eq!(wrong.status(), Status::Wrong, "{}", listing(&wrong));
}

#[test]
fn a_nan_in_float_has_its_operands() {
    let work = "Sub(b, a, a, 64);
        Div(b, b, b, 64); // <- not-finite
        Mul(b, b, a, 64);";
    let report = elementwise(work, "expect.output=input");
    assert_says(&only_error(&report), &["Div turns 0.0, 0.0 into NaN"]);
}

#[test]
fn an_infinity_from_scalar_code_points_at_its_store() {
    let body = "y.SetValue(0, (half)((float)x.GetValue(0) * 1e5f)); // <- not-finite";
    let report = kernel(body, "dtype=f16&in.input=1..2&expect.output=input[:1]");
    assert_eq!(
        (marked(&report).severity, report.status()),
        (Severity::Note, Status::Wrong)
    );
}

const RUNNING_SUM: &str = "DataCopy(a, x, 16); Duplicate(b, (half)0, 16); Sync();
    Adds(a[16], a, (half)0.001, 16);
    for (int turn = 0; turn < TURNS; ++turn) {
        Add(b, b, a, 16); // <- imprecise
    }
    Sync(); DataCopy(y, b, 16);";

#[test]
fn a_sum_that_sticks_is_shown_with_its_exact_value() {
    let fields =
        "dtype=f16&shape=16&in.input=1..1.0001&defines=TURNS%3D3000&expect.output=3000*input";
    let text = only_error(&kernel(RUNNING_SUM, fields));
    assert_says(
        &text,
        &["is 2048, where 3000 is expected", "it would be 3000"],
    );
}

#[test]
fn a_sum_that_is_wrong_for_another_reason_is_not_blamed() {
    let fields = "dtype=f16&shape=16&in.input=1..2&defines=TURNS%3D300&expect.output=400*input";
    let report = kernel(RUNNING_SUM, fields);
    assert_eq!(report.status(), Status::Wrong, "{}", listing(&report));
}

#[test]
fn a_rust_kernel_is_explained_alike() {
    let fields = "operator=reduce&variant=one-call&dtype=f16&shape=2,8192&axes=1&in.x=1..1.01";
    let report = run(&with_fields(Default::default(), fields));
    assert_says(&listing(&report), &["Error imprecise", "With exact sums"]);
    assert!(
        report.diagnostics[0]
            .location
            .as_ref()
            .unwrap()
            .file
            .ends_with(".rs")
    );
}
