//! Every variant is right, with no diagnostic, whatever the case.

mod common;

use std::collections::BTreeSet;

use ascope_case::{Report, Status};
use proptest::prelude::*;

use self::common::random::{self, assert_passes, device, knobs, seeded};
use self::common::run;

fn reduction(most_elements: u64) -> impl Strategy<Value = String> {
    let data = &["uniform", "normal", "large", "special"];
    random::reduction(most_elements, &["f16", "bf16", "f32"], data)
}

/// One rounding for the 16-bit types, and 1e-5 for the arithmetic in f32.
fn check(fields: &str) -> Report {
    let ulp = match fields {
        _ if fields.contains("dtype=f16") => 2f64.powi(-11),
        _ if fields.contains("dtype=bf16") => 2f64.powi(-8),
        _ => 0.0,
    };
    assert_passes(&format!("{fields}&rtol={}&atol=1e-5", ulp + 1e-5))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn scalar_is_right(reduction in reduction(5000), device in device()) {
        check(&format!("variant=scalar&{reduction}&{device}"));
    }

    #[test]
    fn vector_is_right(reduction in reduction(100_000), device in device()) {
        check(&format!("variant=vector&{reduction}&{device}"));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn tuned_is_right_and_takes_the_same_cycles_without_values(
        reduction in reduction(300_000),
        device in device(),
        knobs in knobs(),
    ) {
        let fields = format!("{reduction}&{device}&{knobs}");
        let full = check(&fields);
        let timed = run(&format!("{fields}&mode=timing")).report;
        prop_assert_eq!(timed.status(), Status::Unchecked);
        prop_assert_eq!(timed.diagnostics, []);
        prop_assert_eq!(timed.timing, full.timing);
    }
}

#[test]
fn each_kind_of_shape_takes_its_own_path() {
    let paths = [
        ("shape=200,3001&axes=1", "Last axis", 1),
        ("shape=3,50,4001&axes=1", "Inner axis", 1),
        ("shape=100003,3&axes=1", "Very short rows", 1),
        ("shape=801,101,5&axes=1", "Short rows", 1),
        ("shape=300001,3&axes=0", "Narrow rows", 2),
        ("shape=2,600001&axes=1", "Last axis", 2),
    ];
    for (shape, strategy, least_passes) in paths {
        for dtype in ["f16", "bf16", "f32"] {
            let fields = format!("{shape}&dtype={dtype}&in.x=special&cores=8");
            let timing = check(&fields).timing.unwrap();
            let tiling = &timing.launches[0].tiling;
            assert!(
                tiling[0].strategy.en.starts_with(strategy),
                "{fields}: {tiling:?}"
            );
            assert!(tiling.len() >= least_passes, "{fields}");
            assert_eq!(timing.cores.len(), 8, "{fields}");
        }
    }
}

#[test]
fn special_values_follow_torch() {
    let rows = "-inf,-inf,-inf, -inf,2,-inf, 1,inf,-inf, inf,nan,1, 3e38,3e38,-3e38, 0,0,0";
    let expected = [
        f32::NEG_INFINITY,
        2.0,
        f32::INFINITY,
        f32::NAN,
        3e38,
        3f32.ln(),
    ];
    for variant in ["scalar", "vector", "tuned"] {
        let run = run(&format!("variant={variant}&shape=6,3&axes=1&in.x={rows}"));
        let y: Vec<f32> = bytemuck::pod_collect_to_vec(&run.tensors["y"].bytes);
        assert_eq!(format!("{y:?}"), format!("{expected:?}"), "{variant}");
        assert_eq!(run.report.status(), Status::Pass);
    }
}

#[test]
fn long_sums_keep_their_accuracy() {
    for shape in [
        "shape=8000000",
        "shape=100000,64&axes=0",
        "shape=2000000,3&axes=0",
    ] {
        check(&format!("{shape}&device=200i&set.tile=2&in.x=-10..0"));
    }
}

#[test]
fn vector_reads_twice_and_tuned_once() {
    let reads = |variant: &str| {
        let report = run(&format!(
            "variant={variant}&shape=64,16384&axes=1&mode=timing"
        ))
        .report;
        let timing = report.timing.unwrap();
        (timing.moved_bytes as f64 / timing.needed_bytes as f64).round()
    };
    assert_eq!([reads("vector"), reads("tuned")], [2.0, 1.0]);
}

#[test]
fn each_step_of_tuning_saves_cycles() {
    let ladder = [
        "variant=scalar",
        "variant=vector",
        "cores=1&set.buffers=1",
        "cores=1&set.buffers=2",
        "cores=8",
    ];
    let cycles = ladder.map(|step| {
        let report = run(&format!("shape=256,1024&axes=1&{step}")).report;
        report.timing.unwrap().cycles
    });
    assert!(
        cycles.is_sorted_by(|slow, fast| *slow > fast * 11 / 10),
        "{cycles:?}"
    );
}

#[test]
fn every_line_with_cycles_is_in_the_sources() {
    for variant in ["scalar", "vector", "tuned"] {
        let report = run(&format!("variant={variant}&shape=9,40,70&axes=0,2")).report;
        let lines = report.timing.unwrap().lines;
        let ran = lines.iter().filter(|line| line.instructions > 0);
        let named: BTreeSet<_> = ran.map(|line| &line.location.file).collect();
        let given: BTreeSet<_> = report.sources.iter().map(|file| &file.name).collect();
        assert_eq!(named, given);
        assert_eq!(report.sources[0].name, format!("logsumexp/{variant}.rs"));
    }
}
