//! Add, Abs and Spence: right at any length, and with a timeline that shows what each knob buys.

mod common;

use ascope_case::{Accuracy, DType, Pipe, Report, Shape, Status, Tensor, TensorSpec, Timing};
use ascope_engine::Files;
use proptest::prelude::*;
use proptest::sample::select;

use self::common::random::{Names, assert_passes, device, knobs, run_cleanly, seeded};
use self::common::{case, run};

const DTYPES: Names = &["f16", "f32"];

fn length(most: u64) -> impl Strategy<Value = u64> {
    let near_a_tile = (1..40u64, 0..3u64).prop_map(|(grains, near)| 256 * grains + near - 1);
    prop_oneof![1..300u64, near_a_tile, 1..most]
}

fn accuracy(report: &Report) -> &Accuracy {
    report.accuracies().next().unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn add_and_abs_round_correctly(
        operator in select(&["add", "abs"][..]),
        variant in select(&["scalar", "single-buffer", "tuned"][..]),
        length in length(100_000),
        dtype in select(DTYPES),
        data in select(&["uniform", "large", "special"][..]),
        device in device(),
        knobs in knobs(),
    ) {
        let x = format!("shape={length}&dtype={dtype}&in.x={data}");
        let report = assert_passes(&format!("operator={operator}&variant={variant}&{x}&{device}&{knobs}"));
        prop_assert!(accuracy(&report).max_ulp <= 0.5);
    }

    #[test]
    fn spence_is_right_at_any_length(
        length in length(50_000),
        dtype in select(DTYPES),
        data in select(&["-0.5..4", "0..1e-3", "large", "special"][..]),
        device in device(),
        knobs in knobs(),
    ) {
        let fields = format!("operator=spence&shape={length}&dtype={dtype}&in.x={data}&{device}&{knobs}");
        let rtol = if dtype == "f16" { 5e-4 } else { 3e-6 };
        let full = assert_passes(&format!("{fields}&rtol={rtol}&atol=0"));
        prop_assert_eq!(run_cleanly(&format!("{fields}&mode=timing")).timing, full.timing);
    }
}

fn on_every_half(variant: &str) -> Report {
    let spec = TensorSpec {
        dtype: DType::F16,
        shape: Shape(vec![1 << 16]),
    };
    let bytes = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
    let files = Files::from([("x".to_owned(), Tensor { spec, bytes })]);
    let case = case(&format!(
        "operator=spence&variant={variant}&shape=65536&dtype=f16&in.x=file"
    ));
    ascope_engine::run(&case, files, |_| {}).unwrap().report
}

#[test]
fn spence_needs_widening_to_be_right_on_every_half() {
    let (widened, half_only) = (on_every_half("tuned"), on_every_half("half-only"));
    assert!(widened.status() == Status::Pass && accuracy(&widened).max_ulp < 0.51);
    assert!(half_only.status() == Status::Wrong && accuracy(&half_only).max_ulp > 8.0);
}

#[test]
fn spence_is_exact_at_zero_and_one_and_nan_below_zero() {
    let run = run("operator=spence&shape=6&dtype=f32&in.x=0,-0,1,-1e-30,inf,nan");
    let expected = [1.644934, 1.644934, 0.0, f32::NAN, f32::NAN, f32::NAN];
    assert_eq!(
        run.tensors["y"].bytes,
        expected.map(f32::to_le_bytes).concat()
    );
}

#[test]
fn a_curve_puts_every_element_where_its_input_is() {
    let report = run("operator=abs&shape=5&in.x=-3,1,nan,1,5").report;
    let curve = accuracy(&report).curve.as_ref().unwrap();
    assert_eq!(
        (
            curve.axis.low,
            curve.axis.high,
            curve.axis.knee,
            curve.unplaced
        ),
        (-3.0, 5.0, None, 1)
    );
    let filled = curve
        .bins
        .iter()
        .enumerate()
        .filter(|(_, bin)| bin.count > 0);
    let filled: Vec<_> = filled
        .map(|(index, bin)| (index, bin.count, bin.got.unwrap()[0]))
        .collect();
    let last = curve.bins.len() - 1;
    assert_eq!(
        filled,
        [(0, 1, 3.0), (curve.bins.len() / 2, 2, 1.0), (last, 1, 5.0)]
    );
    assert_eq!(
        accuracy(&run("operator=abs&shape=1&in.x=nan").report).curve,
        None
    );
}

#[test]
fn a_curve_over_many_magnitudes_is_logarithmic() {
    let report = on_every_half("half-only");
    let curve = accuracy(&report).curve.as_ref().unwrap();
    assert!(curve.axis.knee.is_some() && curve.bins.iter().all(|bin| bin.count > 0));
    assert_eq!(
        curve.bins.iter().map(|bin| bin.mismatches).sum::<u64>(),
        accuracy(&report).mismatches
    );
    assert_eq!(curve.unplaced, 2048);
}

fn timing(fields: &str) -> Timing {
    run(&format!("operator=add&shape=256,1024&mode=timing&{fields}"))
        .report
        .timing
        .unwrap()
}

#[test]
fn double_buffering_keeps_the_copy_pipe_busy() {
    let copying =
        |timing: Timing| timing.cores[0].busy[Pipe::Mte2.index()] as f64 / timing.cycles as f64;
    let (single, double) = (timing("variant=single-buffer&cores=1"), timing("cores=1"));
    assert!(double.cycles * 3 < single.cycles * 2);
    assert_eq!(timing("set.buffers=1&cores=1").cycles, single.cycles);
    assert!(copying(single) < copying(double));
}

#[test]
fn larger_tiles_and_more_cores_each_buy_time() {
    let by_tile = [1, 4, 16].map(|tile| timing(&format!("cores=1&set.tile={tile}")).cycles);
    let by_cores = [1, 2, 8].map(|cores| timing(&format!("cores={cores}")).cycles);
    for cycles in [by_tile, by_cores] {
        assert!(cycles.is_sorted_by(|a, b| a > b), "{cycles:?}");
    }
}

#[test]
fn a_large_add_runs_at_the_memory_roof() {
    for device in ["a2", "200i"] {
        assert!(
            timing(&format!("shape=8192,8192&device={device}"))
                .memory_roof
                .share
                > 0.95
        );
    }
}

/// The vendor's Add example measures 34 cycles an element for its scalar loop.
#[test]
fn the_scalar_loop_costs_what_the_add_example_measures() {
    assert_eq!(timing("variant=scalar").cycles / (256 * 1024), 34);
}
