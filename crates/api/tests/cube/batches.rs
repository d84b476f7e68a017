//! What the batch calls do beyond the `batch-matmul` operator, whose tests cover the layouts.

use ascope_api::{
    Batch, BatchMode, Cores, LayoutInfo, LayoutMode, Matmul, MatmulSpec, MatmulTiler, Position,
};
use ascope_base::DType::{F16, F32};
use ascope_base::{Code, Severity};

use crate::bench::only;
use crate::rig::{Launch, Rig, numbers, product, row_major, spec, tiler};

pub const SIZE: [u32; 3] = [5, 24, 20];

/// For dense matrices of `size`. `counts` gives the B and the G of A, of B and of C.
pub fn batched(layout: LayoutMode, size: [u32; 3], counts: [[u32; 2]; 3]) -> MatmulSpec {
    let [m, n, k] = size;
    let info = |[b, g]: [u32; 2], s, d| LayoutInfo { b, s, n: 1, g, d };
    let tiler = MatmulTiler {
        bias: Some(F32),
        layouts: [
            info(counts[0], m, k),
            info(counts[1], k, n),
            info(counts[2], m, n),
        ],
        ..tiler(size)
    };
    let mut spec = spec(&tiler, layout);
    spec.config.batch.is_n_batch = true;
    spec
}

/// The product of matrices `a` and `b` of the inputs, plus a row of the bias if one is named.
fn expected([m, n, k]: [u32; 3], a: u32, b: u32, bias: Option<u32>) -> Vec<f64> {
    let last = |matrix: u32, length: u32, seed| {
        numbers((matrix + 1) * length, seed).split_off((matrix * length) as usize)
    };
    let c = product(
        [m, n, k],
        row_major(&last(a, m * k, 1), k),
        row_major(&last(b, k * n, 2), n),
    );
    let bias = bias.map_or(vec![0.0], |row| last(row, n, 3));
    c.iter()
        .zip(bias.iter().cycle())
        .map(|(c, bias)| c + bias)
        .collect()
}

/// The inputs hold eight matrices each.
fn run(
    spec: MatmulSpec,
    matrices: u32,
    kernel: impl AsyncFn(&Rig, &mut Matmul),
) -> (ascope_sim::Outcome, Vec<f64>) {
    let [m, n, k] = [spec.tiling.m, spec.tiling.n, spec.tiling.ka];
    let (a, b, bias) = (
        numbers(8 * m * k, 1),
        numbers(8 * k * n, 2),
        numbers(8 * n, 3),
    );
    let launch = Launch::on(Cores::MixedSingle)
        .input(F16, &a)
        .input(F16, &b)
        .input(F32, &bias);
    launch.output(F32, matrices * m * n).run(async |rig| {
        if let Some(mut matmul) = Matmul::register(rig.pipe, Some(rig.workspace), spec).await {
            matmul.set_tensor_a(rig.inputs[0], false);
            matmul.set_tensor_b(rig.inputs[1], false);
            matmul.set_bias(rig.inputs[2]);
            kernel(rig, &mut matmul).await;
        }
    })
}

#[track_caller]
fn clean((outcome, values): (ascope_sim::Outcome, Vec<f64>)) -> Vec<f64> {
    assert_eq!(outcome.diagnostics, []);
    values
}

#[test]
fn in_normal_neighbouring_products_share_a_matrix() {
    let spec = batched(LayoutMode::Normal, SIZE, [[2, 1], [6, 1], [6, 1]]);
    let got = run(spec, 6, async |rig, matmul| {
        matmul.iterate_batch(rig.y, Batch::new(2, 6)).await
    });
    let all = (0..6).flat_map(|index| expected(SIZE, index / 3, index, Some(index)));
    assert_eq!(clean(got), all.collect::<Vec<_>>());
}

#[test]
fn a_batch_goes_to_ub_one_matrix_after_another() {
    let (spec, elements) = (batched(LayoutMode::Bngs1s2, SIZE, [[1, 3]; 3]), 3 * 5 * 24);
    let got = run(spec, 3, async |rig, matmul| {
        let c = rig.buffer(Position::VecIn, F32, elements);
        matmul.iterate_batch(c, Batch::new(3, 3)).await;
        rig.core.pipe_barrier_all();
        rig.core.data_copy(rig.y, c, elements);
    });
    let all = (0..3).flat_map(|index| expected(SIZE, index, index, Some(index)));
    assert_eq!(clean(got), all.collect::<Vec<_>>());
}

#[test]
fn get_batch_tensor_c_hands_over_the_groups_in_turn() {
    let (spec, elements) = (batched(LayoutMode::Bngs1s2, SIZE, [[4, 2]; 3]), 2 * 5 * 24);
    let got = run(spec, 8, async |rig, matmul| {
        matmul.set_workspace(rig.workspace);
        matmul.iterate_n_batch_async(4, Batch::new(2, 2), false);
        let c = rig.buffer(Position::VecIn, F32, 4 * elements);
        for group in [0, 2] {
            matmul
                .get_batch_tensor_c_to(c.at(group * elements), Batch::new(2, 2))
                .await;
            let in_gm = matmul.get_batch_tensor_c(Batch::new(2, 2)).await.unwrap();
            rig.core
                .data_copy(c.at((group + 1) * elements), in_gm, elements);
        }
        rig.core.pipe_barrier_all();
        rig.core.data_copy(rig.y, c, 4 * elements);
    });
    let all = (0..8).flat_map(|index| expected(SIZE, index, index, Some(index)));
    assert_eq!(clean(got), all.collect::<Vec<_>>());
}

#[test]
fn where_c_has_no_g_the_products_along_it_are_added_to_c() {
    let spec = batched(LayoutMode::Bngs1s2, SIZE, [[2, 3], [2, 3], [2, 1]]);
    let got = run(spec, 2, async |rig, matmul| {
        let zeros = rig.buffer(Position::VecOut, F32, 240);
        rig.core.duplicate(zeros, 0, 240);
        rig.core.pipe_barrier_all();
        rig.core.data_copy(rig.y, zeros, 240);
        matmul.iterate_batch(rig.y, Batch::new(6, 6)).await;
    });
    let summed = |outer: u32| {
        let terms = [0, 1, 2].map(|g| {
            expected(
                SIZE,
                3 * outer + g,
                3 * outer + g,
                (g == 0).then_some(outer),
            )
        });
        (0..120).map(move |index| terms.iter().map(|term| term[index]).sum::<f64>())
    };
    assert_eq!(clean(got), (0..2).flat_map(summed).collect::<Vec<_>>());
}

#[test]
fn each_batch_mode_takes_what_the_one_before_refuses() {
    let outcome = |size, count: u32, batch_mode| {
        let mut spec = batched(LayoutMode::Normal, size, [[count, 1]; 3]);
        spec.config.batch.batch_mode = batch_mode;
        run(spec, count, async |rig, matmul| {
            matmul.iterate_batch(rig.y, Batch::new(count, count)).await
        })
    };
    let steps = [
        (
            [3, 3, 2048],
            5,
            BatchMode::BatchLessThanL1,
            BatchMode::BatchLargeThanL1,
            "3",
        ),
        (
            [3, 3, 8200],
            2,
            BatchMode::BatchLargeThanL1,
            BatchMode::SingleLargeThanL1,
            "0",
        ),
    ];
    for (size, count, refusing, taking, most) in steps {
        let refusal = only(
            outcome(size, count, refusing).0,
            Code::BufferOverflow,
            Severity::Error,
        );
        assert_eq!(refusal.message.fact("most"), Some(most));
        let all = (0..count).flat_map(|index| expected(size, index, index, Some(index)));
        assert_eq!(clean(outcome(size, count, taking)), all.collect::<Vec<_>>());
    }
}

#[test]
fn what_the_vendors_manual_and_code_disagree_on_runs_and_is_remarked_on() {
    let n_batch = |layout, is_bias_batch| {
        let mut spec = batched(layout, SIZE, [[2, 1]; 3]);
        spec.config.batch.is_bias_batch = is_bias_batch;
        run(spec, 2, async |rig, matmul| {
            matmul.set_workspace(rig.y);
            matmul.iterate_n_batch(2, Batch::new(1, 1)).await;
        })
    };
    let (outcome, got) = n_batch(LayoutMode::Bngs1s2, false);
    only(outcome, Code::Uncertain, Severity::Note);
    assert_eq!(got[120..], expected(SIZE, 1, 1, Some(0)));
    let (outcome, got) = n_batch(LayoutMode::Normal, true);
    only(outcome, Code::Uncertain, Severity::Warning);
    assert_eq!(got[120..], expected(SIZE, 1, 1, Some(1)));
}
