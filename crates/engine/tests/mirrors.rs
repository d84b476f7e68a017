//! Each operator's Ascend C version, in `www/examples`, against the Rust variant that it mirrors.
#![cfg(feature = "source")]

mod common;
#[path = "common/stored.rs"]
mod stored;

use ascope_case::judge::Verdict;
use ascope_case::{Draft, Report, Severity, Status, field, link};
use ascope_engine::judge::{self, BaseCase};
use ascope_engine::{Files, catalog};
use proptest::prelude::*;
use proptest::sample::select;

use self::common::random::{device, list, reduction, seeded, shape};

/// Its `operator` and `variant` name what it mirrors.
fn example(operator: &str) -> Draft {
    stored::stored(&format!("examples/{operator}"))
}

#[track_caller]
fn passing(draft: &Draft) -> Report {
    let case = catalog().resolve(draft).unwrap();
    let run = ascope_engine::run(&case, Files::new(), |_| {}).unwrap();
    // Long sums of random data are nearly equal, and that is no finding about the kernel.
    let diagnostics = run.report.diagnostics.iter();
    let mut diagnostics = diagnostics.filter(|it| it.message.key() != "verdict.constant-passes");
    assert_eq!(diagnostics.find(|it| it.severity != Severity::Note), None);
    assert_eq!(run.report.status(), Status::Pass);
    run.report
}

/// An example on all the device's cores, with some of its fields changed as a link spells them.
fn example_with(operator: &str, fields: &str) -> Draft {
    let mut draft = example(operator);
    for name in [field::OPERATOR, field::VARIANT, field::CORES] {
        draft.remove(name);
    }
    draft.merge(&link::open(&format!("v=1&{fields}")).unwrap().draft);
    draft
}

#[track_caller]
fn passes_with(operator: &str, fields: &str) -> Report {
    passing(&example_with(operator, fields))
}

/// The built-in operator's fields, with its axes and keepdim as attributes.
fn as_attributes(fields: &str) -> String {
    let fields = fields.replace("&axes=&", "&axes=[]&");
    let fields = fields.replace("&axes=", "&set.axes=");
    fields.replace("&keepdim=", "&set.keepdim=")
}

#[test]
fn cycles_are_within_a_tenth_of_the_mirrored_variant() {
    for operator in catalog().operators {
        let name = &operator.name;
        let mut built_in = operator.example_draft();
        built_in.set(field::VARIANT, example(name).get(field::VARIANT).unwrap());

        let mut source = example(name);
        source.remove(field::OPERATOR);
        source.remove(field::VARIANT);
        let reports = [passing(&built_in), passing(&source)];
        let [rust, source] = reports.map(|report| report.timing.unwrap().cycles);
        println!("{name}: {source} cycles against {rust}");
        assert!(source.abs_diff(rust) * 10 <= rust, "{name}");
    }
}

/// Prints the table in docs/logsumexp.md.
#[test]
fn logsumexp_stays_near_the_mirrored_variant_on_any_axes() {
    let cases = [
        ("shape=992&axes=0&dtype=f16", 1.3),
        ("shape=4,208,256&axes=2&dtype=f32", 1.1),
        ("shape=16,512,512&axes=1&dtype=f16", 1.1),
        ("shape=7,333,1001&axes=0&dtype=f32", 1.1),
        ("shape=8,200,333&axes=&dtype=f32", 1.3),
        ("shape=8,200,333&axes=0,2&dtype=f32", 1.7),
        ("shape=8,200,333&axes=1&dtype=bf16", 1.7),
        ("shape=1,300001,3&axes=1&dtype=f32", 1.7),
        ("shape=801,101,5&axes=1&dtype=f32", 2.5),
        ("shape=100003,3&axes=1&dtype=f32", 11.0),
    ];
    for (case, most) in cases {
        for device in ["a2", "200i"] {
            let fields = format!("{case}&device={device}&mode=timing");
            let source = example_with("logsumexp", &as_attributes(&fields));
            let source = catalog().resolve(&source).unwrap();
            let cases = [
                source,
                common::case(&format!("operator=logsumexp&{fields}")),
            ];
            let [source, rust] = cases.map(|case| {
                let run = ascope_engine::run(&case, Files::new(), |_| {}).unwrap();
                run.report.timing.unwrap().cycles as f64
            });
            println!("{case} on {device}: {:.2}", source / rust);
            assert!(source <= most * rust, "{fields}");
        }
    }
}

#[test]
fn logsumexp_passes_the_contest_on_200i() {
    let base = catalog().resolve(&example_with("logsumexp", "")).unwrap();
    let files = Files::new();
    let contest = BaseCase::new(&base, &files).unwrap();
    let defaults = contest.defaults(&[]);
    let rows = contest.rows(&defaults.cases, &judge::no_files).unwrap();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let case = judge::case_of(&row, &base).unwrap();
        assert_eq!(case.device, "200i");
        let judged = judge::judge(&case, Files::new(), defaults.time_limit_us, |_| {}).unwrap();
        assert_eq!(judged.verdict, Verdict::Pass);
        assert!(judged.hazards.is_empty());
    }
}

/// Each project stands alone, so that it can be copied out.
#[test]
fn the_reductions_have_the_same_headers() {
    let [reduce, logsumexp] = ["reduce", "logsumexp"].map(|operator| {
        let files = example(operator).source_files().into_iter();
        Vec::from_iter(files.filter(|file| file.name.ends_with(".h")))
    });
    assert!(!reduce.is_empty() && reduce == logsumexp);
}

#[test]
fn reductions_take_four_separate_axes_and_long_narrow_ones() {
    for case in [
        "shape=3,2,5,2,7,2,9,3&set.axes=0,2,4,6",
        "shape=3,2,5,2,7,2,9,3&set.axes=1,3,5,7",
        "shape=70001&set.axes=0",
        "shape=2,9001,3&set.axes=1",
        "shape=1,1&set.axes=1",
    ] {
        for rest in ["dtype=f16&device=a2", "dtype=f32&device=200i"] {
            passes_with("logsumexp", &format!("{case}&{rest}"));
            passes_with("reduce", &format!("{case}&{rest}&set.op=min"));
        }
    }
}

#[test]
fn the_unused_passes_of_a_tiling_share_a_row() {
    let report = passes_with("reduce", "shape=3,5");
    let figures = &report.timing.unwrap().launches[0].tiling[0].figures;
    let rows = figures
        .iter()
        .map(|(name, value)| format!("{}: {value}", name.en));
    let rows = Vec::from_iter(rows);
    assert_eq!(rows[1], "passes[0].slabs: 3");
    assert_eq!(rows[8..], ["passes[1] … passes[7]: 0"]);
}

#[test]
fn spence_is_plotted_as_its_operator_is() {
    let curve = |report: Report| report.accuracies().next().unwrap().curve.clone().unwrap();
    let source = curve(passes_with("spence", "shape=4096"));
    let rust = curve(common::run("operator=spence&shape=4096&dtype=f16").report);
    assert_eq!(source, rust);
}

#[test]
fn batch_matmul_takes_matrices_that_do_not_fit_l1() {
    let shapes = "shape.a=2,37,1,2,900&shape.b=2,301,1,2,900&shape.bias=301";
    passes_with("batch-matmul", shapes);
    passes_with("batch-matmul", &format!("{shapes}&cores=3"));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn logsumexp_takes_any_axes(
        case in reduction(200_000, &["f16", "bf16", "f32"], &["uniform", "large", "special"]),
        device in device(),
    ) {
        passes_with("logsumexp", &format!("{}&{device}", as_attributes(&case)));
    }

    #[test]
    fn reduce_takes_any_axes(
        (op, case) in prop_oneof![
            (Just("sum"), reduction(200_000, &["f16", "f32"], &["0..1"])),
            (select(&["max", "min"][..]), reduction(200_000, &["f16", "f32"], &["large", "special"])),
        ],
        device in device(),
    ) {
        passes_with("reduce", &format!("{}&set.op={op}&{device}", as_attributes(&case)));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn element_wise_examples_take_any_shape(
        operator in select(&["add", "abs", "spence"][..]),
        shape in shape(100_000),
        dtype in select(&["f16", "f32"][..]),
        data in select(&["uniform", "special"][..]),
        device in device(),
    ) {
        let shape = list(shape.iter());
        passes_with(operator, &format!("shape={shape}&dtype={dtype}&in.x={data}&{device}"));
    }

    #[test]
    fn batch_matmul_takes_any_sizes(
        (m, n, k) in (1..70u32, 1..150u32, 1..100u32),
        (outer, heads, groups) in (1..3u32, 1..10u32, 1..5u32),
        dtype in select(&["f16", "bf16"][..]),
        cores in 1..=48u32,
    ) {
        let [a, b] = [m, n].map(|rows| format!("{outer},{rows},{heads},{groups},{k}"));
        let shapes = format!("shape.a={a}&shape.b={b}&shape.bias={n}");
        passes_with("batch-matmul", &format!("{shapes}&dtype.a={dtype}&dtype.b={dtype}&cores={cores}"));
    }
}
