//! Seeded random cases, as the fields of a link.

use ascope_case::{Report, Status};
use ascope_kernels::OPERATORS;
use ascope_sim::Chip;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{case, run};

pub type Names = &'static [&'static str];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn list(items: impl Iterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    items.join(",")
}

/// Sizes cluster where blocks, repeats and tiles end. Each dimension leaves less for the others.
pub fn shape(most_elements: u64) -> impl Strategy<Value = Vec<u64>> {
    let edges = select(
        &[
            7, 8, 9, 15, 16, 17, 63, 64, 65, 255, 256, 257, 2040, 2049, 4096, 8193,
        ][..],
    );
    let size = prop_oneof![4 => 1..6u64, 3 => edges, 2 => 6..400u64, 1 => 400..most_elements];
    let rank = prop_oneof![3 => 1..=3usize, 2 => 4..=8usize];
    let sizes = rank.prop_flat_map(move |rank| prop::collection::vec(size.clone(), rank));
    let capped = sizes.prop_map(move |sizes| {
        let mut room = most_elements;
        let fit = |size: u64| {
            let size = (size - 1) % room + 1;
            room /= size;
            size
        };
        sizes.into_iter().map(fit).collect::<Vec<_>>()
    });
    capped.prop_shuffle()
}

prop_compose! {
    pub fn reduction(most_elements: u64, dtypes: Names, data: Names)(
        shape in shape(most_elements),
        chosen in any::<[bool; 8]>(),
        negative in any::<[bool; 8]>(),
        keepdim in any::<bool>(),
        dtype in select(dtypes),
        data in select(data),
        seed in any::<u32>(),
    ) -> String {
        let rank = shape.len();
        let signed = |axis: usize| axis as i64 - if negative[axis] { rank as i64 } else { 0 };
        let axes = list((0..rank).filter(|&axis| chosen[axis]).map(signed));
        let shape = list(shape.iter());
        format!("shape={shape}&axes={axes}&keepdim={keepdim}&dtype={dtype}&in.x={data}&seed={seed}")
    }
}

pub fn device() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("device=200i".to_owned()),
        Just("device=a2".to_owned()),
        (1..=48u32).prop_map(|cores| format!("device=a2&cores={cores}")),
    ]
}

pub fn knobs() -> impl Strategy<Value = String> {
    let tile = prop_oneof![Just(32u32), 1..=4u32, 1..=128u32];
    (tile, 1..=4u32).prop_map(|(tile, buffers)| format!("set.tile={tile}&set.buffers={buffers}"))
}

/// Runs a case that must draw no diagnostic.
pub fn run_cleanly(fields: &str) -> Report {
    let mut report = run(fields).report;
    // Long sums of random data are nearly equal, and that is no finding about the kernel.
    (report.diagnostics).retain(|it| it.message.key() != "verdict.constant-passes");
    assert_eq!(report.diagnostics, [], "{fields}");

    // A case is refused on this count, so it may never be too high.
    let case = case(fields);
    let operator = OPERATORS
        .iter()
        .find(|operator| operator.info().name == case.name());
    let program = operator.unwrap().plan(
        case.built_in().unwrap(),
        Chip::named(&case.device).unwrap(),
        case.cores,
    );
    let timing = report.timing.as_ref().unwrap();
    assert!(
        program.workload().least_records <= timing.instructions,
        "{fields}"
    );

    let mut executed = timing.lines.iter().filter(|line| line.instructions > 0);
    assert!(
        executed.all(|line| report
            .sources
            .iter()
            .any(|file| file.name == line.location.file)),
        "{fields}"
    );
    report
}

/// The same, and every element must match.
pub fn assert_passes(fields: &str) -> Report {
    let report = run_cleanly(fields);
    for accuracy in report.accuracies() {
        assert_eq!(accuracy.mismatches, 0, "{fields}: {:?}", accuracy.worst[0]);
    }
    assert_eq!(report.status(), Status::Pass);
    report
}
