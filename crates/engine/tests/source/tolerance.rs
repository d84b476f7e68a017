//! The default tolerance passes right kernels, and no constant or other formula, at any scale.

use ascope_case::{DType, Report, Severity, Shape, Status, Tensor, TensorSpec};
use ascope_engine::Files;

use crate::{findings, run_with};

const LENGTH: usize = 256;

/// `body` has `v`, the element `i` of `x` as a float, and `sum`, that of all of them.
fn check_with(ty: &str, body: &str, fields: &str, files: Files) -> Report {
    let text = format!(
        "#include \"kernel_operator.h\"
        __global__ __aicore__ void k(__gm__ {ty}* x, __gm__ {ty}* y) {{
            float sum = 0;
            for (int i = 0; i < {LENGTH}; ++i) sum += (float)x[i];
            for (int i = 0; i < {LENGTH}; ++i) {{
                float v = (float)x[i];
                y[i] = ({ty})(float)({body});
            }}
        }}"
    );
    run_with(
        &[("k.cpp", &text)],
        &format!("shape={LENGTH}&{fields}"),
        files,
    )
}

fn check(body: &str, data: &str, expected: &str) -> Report {
    let fields = format!("in.x={data}&expect.y={expected}");
    check_with("float", body, &fields, Files::new())
}

fn floats(value: impl Fn(usize) -> f32) -> Tensor {
    Tensor {
        spec: TensorSpec {
            dtype: DType::F32,
            shape: Shape(vec![LENGTH as u64]),
        },
        bytes: (0..LENGTH).flat_map(|it| value(it).to_le_bytes()).collect(),
    }
}

#[track_caller]
fn assert_plain_pass(report: &Report) {
    assert_eq!(report.status(), Status::Pass, "{}", findings(report));
    assert_eq!(report.qualifiers(), []);
}

#[test]
fn only_the_right_formula_passes_at_any_scale() {
    for data in ["0..1e-3", "-1e-6..1e-6", "1e-20..2e-20"] {
        assert_plain_pass(&check("v / 3", data, "x / 3"));
        for body in ["0", "1e-7f", "v", "v / 3.01f", "-v / 3"] {
            let status = check(body, data, "x / 3").status();
            assert_eq!(status, Status::Wrong, "{body} on {data}");
        }
    }
}

#[test]
fn a_small_reference_counts_whatever_the_size_of_the_inputs() {
    assert_plain_pass(&check("v / sum / 1000", "1..2", "x / sum(x) / 1000"));
    for expected in ["x / sum(x) / 1000", "exp(-20 * x)", "softmax(x) ** 2"] {
        assert_eq!(
            check("0", "1..2", expected).status(),
            Status::Wrong,
            "{expected}"
        );
    }
}

#[test]
fn the_report_has_the_tolerance_that_was_used() {
    let used = |data| {
        check("v", data, "x")
            .accuracies()
            .next()
            .unwrap()
            .tolerance
            .atol
    };
    assert_eq!([used("-10..10"), used("1e-5..1e-5")], [1e-4, 4e-9]);
}

#[test]
fn a_note_says_when_the_usual_atol_would_have_hidden_every_error() {
    let is_noted = |data| {
        let mut all = check("0", data, "x").diagnostics.into_iter();
        all.any(|it| it.message.key() == "verdict.own-scale")
    };
    assert_eq!(["0..1e-5", "0..1e-2"].map(is_noted), [true, false]);
}

#[test]
fn a_constant_fails_where_the_reference_varies_by_less_than_rtol() {
    let right = check("1 + v", "0..5e-5", "exp(x)");
    assert_eq!(right.status(), Status::Pass);
    assert_eq!(right.qualifiers()[0].key(), "headline.constant");
    assert_eq!(check("1", "0..5e-5", "exp(x)").status(), Status::Wrong);
}

#[test]
fn a_reference_may_be_zero_or_constant() {
    assert_plain_pass(&check("0", "-2..-1", "maximum(x, 0)"));
    assert_plain_pass(&check("v / 3 * 3 - v", "uniform", "0 * x"));
    assert_plain_pass(&check("1", "20..30", "tanh(x)"));
    assert_plain_pass(&check("0", "-300..-200", "exp(x)"));
    let passed_on = check("v", "-2e-6..-1e-6", "maximum(x, 0)");
    assert_eq!(passed_on.status(), Status::Wrong);
}

#[test]
fn what_cancellation_leaves_is_not_held_to_its_own_scale() {
    let centred = |body| check(body, "10..10.01", "x - mean(x)").status();
    assert_eq!(centred("v - sum / 256"), Status::Pass);
    assert_eq!(centred("0"), Status::Wrong);
    for body in ["v / 7 * 7 - v", "0"] {
        assert_eq!(
            check(body, "uniform", "x / 49 * 49 - x").status(),
            Status::Pass
        );
    }
    let residue = floats(|it| (it % 3) as f32 * 1e-7 - 1e-7);
    let files = Files::from([("expect.y".to_owned(), residue)]);
    let report = check_with("float", "v / 7 * 7 - v", "expect.y=file", files);
    assert_eq!(report.status(), Status::Pass);
}

#[test]
fn a_few_outliers_do_not_set_the_scale() {
    let status = |body| {
        let x = floats(|it| if it % 100 == 0 { 1e6 } else { it as f32 * 1e-8 });
        let files = Files::from([("x".to_owned(), x)]);
        check_with("float", body, "in.x=file&expect.y=x / 3", files).status()
    };
    assert_eq!(status("v / 3"), Status::Pass);
    assert_eq!(status("v > 1 ? v / 3 : 0"), Status::Wrong);
}

#[test]
fn subnormal_halves_are_held_to_their_spacing() {
    let status =
        |body| check_with("half", body, "in.x=0..1e-5&expect.y=x / 3", Files::new()).status();
    assert_eq!(
        ["v / 3", "v / 2", "0"].map(status),
        [Status::Pass, Status::Wrong, Status::Wrong]
    );
}

#[test]
fn an_atol_that_is_given_stays_and_says_if_it_passes_a_constant() {
    let report = check("0", "0..1e-5", "x&atol=1e-4");
    let found = &report.diagnostics[0];
    assert_eq!(
        (report.status(), found.severity, found.message.key()),
        (Status::Pass, Severity::Warning, "verdict.constant-passes")
    );
    assert_eq!(report.qualifiers()[0].key(), "headline.constant");
    assert_plain_pass(&check("v", "0..1", "x&atol=1e-4"));
}

#[test]
fn a_built_in_operator_has_the_same_default() {
    let status = |expected| {
        let fields = format!("operator=abs&dtype=f32&shape=64&in.x=0..1e-6{expected}");
        run_with(&[], &fields, Files::new()).status()
    };
    assert_eq!(
        ["", "&expect.y=2 * x"].map(status),
        [Status::Pass, Status::Wrong]
    );
}

#[test]
fn large_terms_that_cancel_may_leave_a_few_roundings_of_their_size() {
    let status = |small: &str, expected: &str| {
        let body = format!("v > 10000.8f ? v : {small}");
        check(
            &body,
            "10000..10001",
            &format!("where(x > 10000.8, x, {expected})"),
        )
        .status()
    };
    assert_eq!(status("v - 10000.4f - 2e-3f", "x - 10000.4"), Status::Pass);
    assert_eq!(status("v - 10000.4f - 2e-2f", "x - 10000.4"), Status::Wrong);
    // These are small with no cancellation.
    assert_eq!(status("v / 1e5f - 2e-3f", "x / 1e5"), Status::Wrong);
}

#[test]
fn a_reference_from_a_file_is_allowed_the_same_roundings() {
    let input = |it: usize| 10000.0 + it as f32 / 256.0;
    let status = |small: &str, expected: fn(f32) -> f32| {
        let golden = floats(|it| {
            Some(input(it))
                .filter(|&v| v > 10000.8)
                .unwrap_or(expected(input(it)))
        });
        let files = Files::from([("x".into(), floats(input)), ("expect.y".into(), golden)]);
        let body = format!("v > 10000.8f ? v : {small}");
        check_with("float", &body, "in.x=file&expect.y=file", files).status()
    };
    assert_eq!(
        status("v - 10000.4f - 2e-3f", |v| v - 10000.4),
        Status::Pass
    );
    assert_eq!(
        status("v - 10000.4f - 2e-2f", |v| v - 10000.4),
        Status::Wrong
    );
    assert_eq!(status("v / 1e5f - 2e-3f", |v| v / 1e5), Status::Wrong);
}

#[test]
fn a_product_of_halves_matches_its_exact_golden_file() {
    const K: usize = 1024;
    let text = format!(
        "#include \"kernel_operator.h\"
        __global__ __aicore__ void k(__gm__ half* a, __gm__ half* b, __gm__ float* y) {{
            for (int i = 0; i < {LENGTH}; ++i) {{
                float sum = 0;
                for (int k = 0; k < {K}; ++k) sum += (float)a[i / 16 * {K} + k] * (float)b[i % 16 * {K} + k];
                y[i] = sum;
            }}
        }}"
    );
    let source = [("k.cpp", text.as_str())];
    let fields = format!("shape=16,{K}&shape.y={LENGTH}&in.a=-30..30&in.b=-30..30");
    let first = ascope_engine::run(&crate::case(&source, &fields), Files::new(), |_| {});
    let mut files = first.unwrap().tensors;
    // A first row of `b` that the first row of `a` cancels exactly.
    let half = K * size_of::<half::f16>() / 2;
    for (name, sign) in [("a", 0), ("b", 0x80)] {
        let bytes = &mut files.get_mut(name).unwrap().bytes;
        bytes.copy_within(..half, half);
        bytes[half..2 * half]
            .iter_mut()
            .skip(1)
            .step_by(2)
            .for_each(|it| *it ^= sign);
    }
    let value = |name: &str, at: usize| {
        let bytes = &files[name].bytes[2 * at..];
        half::f16::from_le_bytes([bytes[0], bytes[1]]).to_f64()
    };
    let term = |i: usize, k| value("a", i / 16 * K + k) * value("b", i % 16 * K + k);
    let golden = floats(|i| (0..K).map(|k| term(i, k)).sum::<f64>() as f32);
    files.remove("y");
    files.insert("expect.y".into(), golden);
    let fields = format!("shape.y={LENGTH}&in.a=file&in.b=file&expect.y=file");
    let status = |atol| run_with(&source, &format!("{fields}&atol={atol}"), files.clone()).status();
    assert_eq!(["1e-4", "auto"].map(status), [Status::Wrong, Status::Pass]);
}
