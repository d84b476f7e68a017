//! The results, against a plain loop and against the reference.

use ascope_case::{CoreKind, Status, Tensor};
use ascope_engine::{Files, Run};
use ascope_sim::numeric::{decode, read_bits};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::random::{assert_passes, seeded};
use crate::{BIASES, LAYOUTS, OPERANDS, VARIANTS, common, run, timing};

fn values(tensor: &Tensor) -> Vec<f64> {
    let elements = tensor.bytes.chunks(tensor.spec.dtype.size() as usize);
    elements
        .map(|bytes| decode(tensor.spec.dtype, read_bits(bytes)))
        .collect()
}

/// Element `(s, d)` of flat matrix `t`, by the vendor's formulas, in a tensor of these sizes.
fn place(
    layout: &str,
    [outer, rows, heads, columns]: [usize; 4],
    t: usize,
    [s, d]: [usize; 2],
) -> usize {
    match layout {
        "BSNGD" => ((t / heads * rows + s) * heads + t % heads) * columns + d,
        "SBNGD" => (s * outer * heads + t) * columns + d,
        _ => (t * rows + s) * columns + d,
    }
}

/// Checks a case with B, N, G = 2, 2, 3 and M, N, K = 3, 18, 17 by a loop of its own.
fn assert_matches_a_plain_loop(run: &Run, [layout, transpose, broadcast, bias]: [&str; 4]) {
    let [m, n, k] = [3, 18, 17];
    let [a, b, c] = ["a", "b", "c"].map(|name| values(&run.tensors[name]));
    let bias_rows = run.tensors.get("bias").map(values);
    assert_eq!(bias_rows.is_none(), bias == "none");
    let element = |name: &str, values: &[f64], t: usize, size: [usize; 2], at: [usize; 2]| {
        let (heads, t) = if broadcast == name {
            (2, t / 3)
        } else {
            (6, t)
        };
        let stored = |[row, column]: [usize; 2]| match [name, "both"].contains(&transpose) {
            true => [column, row],
            false => [row, column],
        };
        let [rows, columns] = stored(size);
        values[place(layout, [2, rows, heads, columns], t, stored(at))]
    };
    for (t, row, column) in (0..12 * m * n).map(|index| (index / (m * n), index / n % m, index % n))
    {
        let bias_row = if bias == "batch" { t } else { 0 };
        let mut expected = bias_rows
            .as_ref()
            .map_or(0.0, |rows| rows[bias_row * n + column]);
        for depth in 0..k {
            expected += element("a", &a, t, [m, k], [row, depth])
                * element("b", &b, t, [k, n], [depth, column]);
        }
        let got = c[place(layout, [2, m, 6, n], t, [row, column])];
        assert!((got - expected).abs() < 1e-5, "{got} against {expected}");
    }
}

/// Every batch count that a layout allows for B, N, G = 2, 2, 3.
fn groups(layout: &str, broadcast: &str) -> Vec<u32> {
    let drawn_from = if layout == "BSNGD" { 6 } else { 12 };
    let is_allowed =
        |count: &u32| drawn_from % count == 0 && (broadcast == "none" || count.is_multiple_of(3));
    (1..=12).filter(is_allowed).collect()
}

#[test]
fn every_layout_transpose_broadcast_and_grouping_matches_a_plain_loop() {
    let pairs = LAYOUTS
        .iter()
        .flat_map(|layout| OPERANDS.iter().map(move |transpose| (*layout, *transpose)));
    // The bias and the cores take turns, at paces that meet every variant.
    let mut turn = 0;
    for (layout, transpose) in pairs {
        for &broadcast in &OPERANDS[..3] {
            let groups = groups(layout, broadcast);
            let batched = VARIANTS[4..]
                .iter()
                .flat_map(|variant| groups.iter().map(move |group| (variant, *group)));
            for (variant, group) in batched.chain(VARIANTS.iter().map(|variant| (variant, 0))) {
                turn += 1;
                let (bias, cores, output) =
                    (BIASES[turn % 3], 1 + turn % 7, ["ub", "gm"][turn / 5 % 2]);
                let fields = format!(
                    "variant={variant}&shape=3,18,17&set.batches=2,2,3&set.layout={layout}\
                    &set.transpose={transpose}&set.broadcast={broadcast}&set.bias={bias}\
                    &set.group={group}&set.output={output}&cores={cores}"
                );
                let run = run(&fields);
                let mut remarks = run
                    .report
                    .diagnostics
                    .iter()
                    .map(|found| found.message.key());
                assert!(
                    remarks.all(|key| key.starts_with("matmul.n-batch-")),
                    "{fields}"
                );
                assert_eq!(run.report.status(), Status::Pass, "{fields}");
                assert_matches_a_plain_loop(&run, [layout, transpose, broadcast, bias]);
            }
        }
    }
}

fn size() -> impl Strategy<Value = u64> {
    prop_oneof![
        1..5u64,
        select(&[15, 16, 17, 64, 127, 129, 256, 257][..]),
        5..300u64
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_size_passes_with_no_diagnostic(
        variant in select(VARIANTS),
        ([m, n, k], [b, heads, g]) in ([size(), size(), size()], [1..4u64, 1..3u64, 1..3u64]),
        (layout, transpose, broadcast) in (select(LAYOUTS), select(OPERANDS), select(&OPERANDS[..3])),
        (bias, dtype, output) in (select(BIASES), select(&["f16", "bf16"][..]), select(&["ub", "gm"][..])),
        cores in prop_oneof![Just(48u32), 1..8u32],
    ) {
        // These two draw a remark, and the test above has them.
        let is_n_batch = variant.starts_with("n-batch");
        prop_assume!(!(bias == "shared" && (is_n_batch || variant == "tuned")));
        prop_assume!(!(layout == "NORMAL" && is_n_batch));
        let fields = format!(
            "variant={variant}&shape={m},{n},{k}&set.batches={b},{heads},{g}&set.layout={layout}\
            &set.transpose={transpose}&set.broadcast={broadcast}&set.bias={bias}&dtype={dtype}\
            &set.output={output}&cores={cores}"
        );
        let whole = format!("operator=batch-matmul&{fields}");
        let fits = ascope_engine::check(&common::case(&whole), &Files::new()).is_ok();
        prop_assume!(fits || !variant.contains("batch"));

        let full = assert_passes(&whole).timing.unwrap();
        let vector_cores = full.cores.iter().filter(|core| core.kind == CoreKind::Vector);
        prop_assert!(vector_cores.count() as u32 <= cores);
        prop_assert_eq!(timing(&format!("{fields}&mode=timing")).cycles, full.cycles);
    }
}

#[test]
fn one_matrix_may_be_too_large_for_l1_or_its_rows_too_long_for_a_copy() {
    let cases = [
        "shape=300,333,1100&set.batches=1,1,1",
        "shape=300,333,1100&set.batches=1,1,1&cores=1&set.transpose=a",
        "shape=3,5,70001&set.batches=1,1,2&set.bias=none",
        "shape=2,70001,3&set.batches=1,1,1&set.transpose=none&variant=all-async",
        "shape=17,16,40&set.batches=1,2000,1&set.layout=SBNGD&set.bias=batch",
    ];
    for fields in cases {
        assert_passes(&format!("operator=batch-matmul&{fields}"));
    }
}

#[test]
fn in_normal_the_batch_modes_take_what_l1_cannot_hold_at_once() {
    let normal = "operator=batch-matmul&variant=batch-async&set.layout=NORMAL&set.bias=batch";
    for broadcast in &OPERANDS[..3] {
        let many = "shape=33,200,200&set.batches=1,3,5&set.group=15&set.batch-mode=large";
        let huge = "shape=17,530,530&set.batches=1,1,2&set.group=2&set.batch-mode=single-large";
        for fields in [many, huge] {
            assert_passes(&format!("{normal}&set.broadcast={broadcast}&{fields}"));
        }
    }
}
