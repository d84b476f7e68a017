//! Each cause of slowness, in a kernel that has it and in the same kernel after its advice.

use ascope_case::slow::{Cause, Slowdown};
use ascope_case::{Lang, Pipe, Status, Timing};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{TILES, common, line_of, report, source_case};

/// Macro definitions such as `TILE=64`, and further fields.
fn tiles(macros: &str, fields: &str) -> Timing {
    let defines = macros.replace('=', "%3D").replace(' ', "+");
    let fields = format!("shape=262144&expect.y=x%2B1&{fields}&defines={defines}");
    let report = report(&source_case(TILES, &fields));
    assert_eq!(report.status(), Status::Pass, "{:?}", report.diagnostics);
    report.timing.unwrap()
}

fn built_in(fields: &str) -> Timing {
    let run = common::run(&format!("mode=timing&operator={fields}"));
    run.report.timing.unwrap()
}

fn found(timing: &Timing, cause: Cause) -> Option<&Slowdown> {
    timing.slow.iter().find(|found| found.cause == cause)
}

fn causes(timing: &Timing) -> Vec<Cause> {
    timing.slow.iter().map(|found| found.cause).collect()
}

/// The cause is found in `slow`, with about the cycles that `mended` saves, and not in `mended`.
#[track_caller]
fn check<'a>(cause: Cause, slow: &'a Timing, mended: &Timing) -> &'a Slowdown {
    let finding = found(slow, cause).unwrap_or_else(|| panic!("only {:?}", causes(slow)));
    assert_eq!(found(mended, cause), None);
    let saved = slow.cycles as f64 - mended.cycles as f64;
    let ratio = finding.cycles as f64 / saved;
    assert!(
        (0.7..1.3).contains(&ratio),
        "{} cycles were at stake, and {saved} were saved",
        finding.cycles
    );
    check_words(finding);
    finding
}

#[track_caller]
fn check_words(finding: &Slowdown) {
    for message in [&finding.message, &finding.advice] {
        for text in [Lang::En, Lang::Zh].map(|lang| message.text(lang)) {
            let is_raw = ["%{", "slow.", "NaN", "inf"].map(|part| text.contains(part));
            assert_eq!(is_raw, [false; 4], "{text}");
        }
    }
}

#[track_caller]
fn assert_at(finding: &Slowdown, comment: &str) {
    let line = finding.location.as_ref().map(|location| location.line);
    assert_eq!(line, Some(line_of(TILES, comment)));
}

#[track_caller]
fn assert_fact(finding: &Slowdown, name: &str, value: &str) {
    assert_eq!(finding.message.fact(name), Some(value));
}

const BOARD: &str = "device=200i&set.blocks=1";
const ONE_CORE: &str = "cores=1";

#[test]
fn one_buffer_or_a_barrier_keeps_copies_from_overlapping_compute() {
    let mended = tiles("PASSES=4", ONE_CORE);
    for (macros, line) in [("BUFFERS=1", "alloc"), ("BARRIER", "barrier")] {
        let slow = tiles(&format!("PASSES=4 {macros}"), ONE_CORE);
        assert_at(check(Cause::NoOverlap, &slow, &mended), line);
    }
}

#[test]
fn small_tiles_make_small_copies() {
    for fields in [ONE_CORE, BOARD] {
        let slow = tiles("TILE=128", fields);
        let finding = check(Cause::SmallCopies, &slow, &tiles("TILE=8192", fields));
        assert_at(finding, "load");
        assert_fact(finding, "copies", "2,048");
        assert_fact(finding, "bytes", "512");
    }
}

#[test]
fn short_rows_waste_their_sectors() {
    let slow = tiles("BURST=8", ONE_CORE);
    let finding = check(Cause::SmallCopies, &slow, &tiles("", ONE_CORE));
    assert_at(finding, "bursts");
    assert_fact(finding, "rows", "32,768");
    assert_fact(finding, "bytes", "32");
}

#[test]
fn reading_an_input_twice_is_extra_traffic() {
    let slow = tiles("DRAIN RELOAD", ONE_CORE);
    let finding = check(Cause::ExtraTraffic, &slow, &tiles("DRAIN", ONE_CORE));
    assert_fact(finding, "copied", "3 MiB");
    assert_fact(finding, "times", "1.5");
}

#[test]
fn an_input_that_overflows_l2_pushes_the_results_out() {
    let [slow, mended] = ["", "+BYPASS"].map(|hint| {
        let fields = format!("shape=50331648&cores=48&mode=timing&defines=TOTAL%3D50331648{hint}");
        report(&source_case(TILES, &fields)).timing.unwrap()
    });
    assert_at(check(Cause::EvictedResults, &slow, &mended), "load");
}

#[test]
fn scalar_loops_over_elements_are_told_from_those_of_arithmetic() {
    let mended = tiles("", "cores=32");
    for (macros, line, key) in [
        ("ELEMENTS", "elements", "slow.scalar-elements"),
        ("HASH=4000", "free", "slow.scalar-arithmetic"),
    ] {
        let slow = tiles(macros, "cores=32");
        let finding = check(Cause::ScalarLoop, &slow, &mended);
        assert_eq!(slow.slow[0].message.key(), key);
        assert_at(finding, line);
    }
}

#[test]
fn a_call_for_each_row_is_too_short() {
    let slow = tiles("ROW=64", ONE_CORE);
    let finding = check(Cause::ShortVectorCalls, &slow, &tiles("ROW=4096", ONE_CORE));
    assert_at(finding, "rows");
    assert_fact(finding, "calls", "4,096");
    assert_fact(finding, "each", "23");
}

#[test]
fn a_narrow_mask_wastes_lanes() {
    let slow = tiles("LANES=8 PASSES=4", ONE_CORE);
    let mended = tiles("ROW=4096 PASSES=4", ONE_CORE);
    let finding = check(Cause::MaskedLanes, &slow, &mended);
    assert_at(finding, "lanes");
    assert_fact(finding, "used", "13");
}

#[test]
fn sources_in_the_same_banks_conflict() {
    let slow = tiles("SKEW=0 PASSES=16", ONE_CORE);
    let finding = check(Cause::BankConflicts, &slow, &tiles("PASSES=16", ONE_CORE));
    assert_at(finding, "whole");
    assert_fact(finding, "times", "2");
}

#[test]
fn a_conflict_that_the_copies_hide_is_left_out() {
    let [conflicting, mended] = ["SKEW=0", ""].map(|macros| tiles(macros, "cores=16"));
    assert!(conflicting.cycles < mended.cycles * 105 / 100);
    assert_eq!(found(&conflicting, Cause::BankConflicts), None);
}

#[test]
fn idle_cores_come_with_the_number_to_use() {
    let slow = built_in("add&shape=1024,1024&cores=2");
    let best = slow.slow[0].message.fact("best").unwrap();
    let mended = built_in(&format!("add&shape=1024,1024&cores={best}"));
    assert_fact(check(Cause::IdleCores, &slow, &mended), "used", "2");
}

#[test]
fn a_core_that_takes_the_whole_remainder_is_named() {
    let slow = tiles("LOPSIDED", "cores=16");
    let finding = check(Cause::UnevenCores, &slow, &tiles("", "cores=16"));
    assert_fact(finding, "core", "AIV 15");
}

#[test]
fn further_blocks_on_one_core_cost_their_start() {
    let slow = tiles("", "device=200i&set.blocks=16");
    let finding = check(Cause::TooManyBlocks, &slow, &tiles("", BOARD));
    assert_fact(finding, "blocks", "16");
}

#[test]
fn cores_in_lockstep_wait_for_each_other() {
    let slow = tiles("LOCKSTEP", "cores=4");
    let finding = check(Cause::WaitingForCores, &slow, &tiles("BARRIER", "cores=4"));
    assert_at(finding, "lockstep");
    assert_fact(finding, "count", "16");
}

#[test]
fn the_bounding_pipe_has_half_its_work_at_stake() {
    let [slow, halved] = ["PASSES=64", "PASSES=32"].map(|macros| tiles(macros, BOARD));
    let at_stake: u64 = slow.slow.iter().map(|found| found.cycles).sum();
    assert!(at_stake.abs_diff(slow.cycles - halved.cycles) < slow.cycles / 10);

    let slow = built_in("spence&shape=1024,1024");
    let finding = found(&slow, Cause::BoundingPipe).unwrap();
    assert_fact(finding, "pipe", "Vector");
    let hottest = slow
        .lines
        .iter()
        .max_by_key(|line| line.busy[Pipe::Vector.index()])
        .unwrap();
    assert_eq!(finding.location.as_ref(), Some(&hottest.location));
    check_words(finding);
}

#[test]
fn a_kernel_on_the_roof_is_told_just_that() {
    for fields in [
        "add&shape=8192,2048",
        "add&shape=1024,1024&device=200i",
        "logsumexp&shape=8,1024,1024&axes=-1",
        "reduce&shape=4096,4096&axes=1",
    ] {
        let timing = built_in(fields);
        assert_eq!(causes(&timing), [Cause::OnTheRoof], "{fields}");
        check_words(&timing.slow[0]);
    }
}

#[test]
fn long_calls_on_every_core_reach_the_compute_roof() {
    let macros = "TOTAL%3D737280+TILE%3D15360+ROW%3D15360+BUFFERS%3D1+PASSES%3D2000";
    let fields = format!("shape=737280&cores=48&mode=timing&defines={macros}");
    let timing = report(&source_case(TILES, &fields)).timing.unwrap();
    assert_eq!(causes(&timing), [Cause::OnTheRoof]);
    assert_eq!(timing.slow[0].message.key(), "slow.compute-roof");
    check_words(&timing.slow[0]);
}

#[test]
fn a_synchronous_matmul_waits_for_its_vector_core() {
    let [slow, mended] =
        ["sync", "async"].map(|it| built_in(&format!("batch-matmul&variant=iterate-{it}")));
    let at_stake = |timing| found(timing, Cause::WaitingForCores).map_or(0, |it| it.cycles);
    assert!(at_stake(&mended) < at_stake(&slow) / 2);
    assert!(slow.cycles - mended.cycles > at_stake(&slow) * 6 / 10);
}

#[test]
fn a_small_case_is_not_blamed_on_its_kernel() {
    let small = [
        "add&shape=8,2048",
        "abs&shape=100",
        "reduce&shape=8,64",
        "batch-matmul&shape=32,32,32",
    ];
    for fields in small {
        let timing = built_in(fields);
        assert_eq!(causes(&timing), [Cause::LaunchBound], "{fields}");
        check_words(&timing.slow[0]);
    }
}

#[test]
fn the_launch_is_not_named_beside_a_pipe_that_takes_longer() {
    let timing = built_in("logsumexp&shape=8,192,1024&axes=-1");
    assert_ne!(timing.bound().key(), "bound.launch");
    assert!(!causes(&timing).contains(&Cause::LaunchBound));
}

fn any_case() -> impl Strategy<Value = String> {
    let kernel = prop::sample::select(vec![
        "add",
        "add&set.buffers=1&set.tile=1",
        "spence",
        "logsumexp&axes=0",
        "logsumexp&axes=1&variant=vector",
        "reduce&axes=1",
    ]);
    let device = prop::sample::select(vec!["device=200i", "cores=1", "cores=5", "device=a2"]);
    (kernel, device, 1..200u32, 1..700u32)
        .prop_map(|(kernel, device, rows, row)| format!("{kernel}&{device}&shape={rows},{row}"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn findings_are_few_ranked_within_reach_and_the_same_without_values(fields in any_case()) {
        let timing = common::run(&format!("operator={fields}")).report.timing.unwrap();
        prop_assert_eq!(&timing.slow, &built_in(&fields).slow);
        prop_assert!(timing.slow.len() <= 4);
        let headline = timing.bound().key();
        let agreeing: &[&str] = match timing.slow.first().map_or("", |it| it.message.key()) {
            "slow.launch" => &["bound.launch"],
            "slow.memory-roof" | "slow.copy-bound" => &["bound.copy-in", "bound.copy-out"],
            "slow.compute-roof" | "slow.vector-bound" => &["bound.compute"],
            "slow.scalar-bound" => &["bound.scalar"],
            _ => &[headline],
        };
        prop_assert!(agreeing.contains(&headline), "{headline}: {:?}", timing.slow);
        prop_assert!(timing.slow.is_sorted_by(|a, b| a.cycles >= b.cycles));
        for finding in &timing.slow {
            let left = (timing.cycles - finding.cycles) as f64;
            prop_assert!(left >= timing.memory_roof.cycles);
            check_words(finding);
        }
    }
}
