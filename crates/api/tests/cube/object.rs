//! One product through the Matmul object, by each of its calls, against a plain loop.

use ascope_api::{
    Cores, CubeFormat, Fold, IterateOrder, LayoutMode, LocalTensor, Matmul, MatmulSpec,
    MatmulTiler, Position, TCubeTiling, WriteMode,
};
use ascope_base::DType::{self, Bf16, F16, F32, I8, I32};
use proptest::prelude::*;
use proptest::sample::select;

use crate::bench::seeded;
use crate::rig::{GARBAGE_F32, Launch, Rig, numbers, product, row_major, spec, tiler};

/// The object on the cube core, or on a vector core beside it.
const EITHER: &[Cores] = &[Cores::Cube, Cores::MixedSingle];

#[derive(Clone, Copy, Debug)]
struct Case {
    size: [u32; 3],
    is_transposed: [bool; 2],
    bias: Option<DType>,
    spec: MatmulSpec,
}

impl Case {
    /// With the smallest tiles and no bias.
    fn plain(size: [u32; 3]) -> Self {
        let tiler = MatmulTiler {
            fix_split: [Some(16); 2],
            ..tiler(size)
        };
        Self {
            size,
            is_transposed: [false; 2],
            bias: None,
            spec: spec(&tiler, LayoutMode::Normal),
        }
    }

    fn expected(&self) -> Vec<f64> {
        let [m, n, k] = self.size;
        let (a, b, bias) = (numbers(m * k, 1), numbers(k * n, 2), numbers(n, 3));
        let left = stored(&a, [m, k], self.is_transposed[0]);
        let c = product(self.size, left, stored(&b, [k, n], self.is_transposed[1]));
        let bias = bias
            .iter()
            .cycle()
            .map(|bias| self.bias.map_or(0.0, |_| *bias));
        c.iter().zip(bias).map(|(c, bias)| c + bias).collect()
    }

    /// Runs `kernel` with an object whose tensors are set.
    fn run(
        &self,
        cores: Cores,
        output: (DType, u32),
        kernel: impl AsyncFn(&Rig, &mut Matmul),
    ) -> Vec<f64> {
        let [m, n, k] = self.size;
        let (a, b, bias) = (numbers(m * k, 1), numbers(k * n, 2), numbers(n, 3));
        let launch = Launch::on(cores)
            .input(self.spec.a.dtype, &a)
            .input(self.spec.b.dtype, &b)
            .input(self.spec.bias, &bias);
        launch.output(output.0, output.1).values(async |rig| {
            let Some(mut matmul) = Matmul::register(rig.pipe, Some(rig.workspace), self.spec).await
            else {
                return;
            };
            matmul.set_tensor_a(rig.inputs[0], self.is_transposed[0]);
            matmul.set_tensor_b(rig.inputs[1], self.is_transposed[1]);
            if self.bias.is_some() {
                matmul.set_bias(rig.inputs[2]);
            }
            kernel(rig, &mut matmul).await;
            matmul.end();
        })
    }

    fn floats(&self) -> (DType, u32) {
        (F32, self.size[0] * self.size[1])
    }
}

fn stored(
    values: &[f64],
    [rows, columns]: [u32; 2],
    is_transposed: bool,
) -> impl Fn(u32, u32) -> f64 {
    move |row, column| match is_transposed {
        true => row_major(values, rows)(column, row),
        false => row_major(values, columns)(row, column),
    }
}

prop_compose! {
    /// Any tiling that fits, however poor, and not only those that the tiler gives.
    fn case()(
        size in [1..70u32, 1..70u32, 1..100u32],
        is_transposed in any::<[bool; 2]>(),
        bias in select(&[None, Some(F32), Some(F16)][..]),
        base in [1..4u32, 1..4u32, 1..4u32],
        steps in [1..4u32, 1..4u32, 1..4u32, 1..4u32],
        buffers in [1..3u32, 1..3u32, 1..3u32, 1..3u32],
        (first_n, en_unit_flag) in any::<(bool, bool)>(),
    ) -> Case {
        let mut spec = spec(&MatmulTiler { bias, ..tiler(size) }, LayoutMode::Normal);
        let [base_m, base_n, base_k] = base.map(|size| 16 * size);
        let [step_m, step_n, step_ka, step_kb] = steps;
        spec.tiling = TCubeTiling {
            base_m, base_n, base_k, step_m, step_n, step_ka, step_kb,
            depth_a1: step_m * step_ka * buffers[0],
            depth_b1: step_n * step_kb * buffers[1],
            db_l0a: buffers[2],
            db_l0c: buffers[3],
            iterate_order: if first_n { IterateOrder::FirstN } else { IterateOrder::FirstM },
            ..spec.tiling
        };
        spec.config.en_unit_flag = en_unit_flag;
        spec.c.format = CubeFormat::NdAlign;
        Case { size, is_transposed, bias, spec }
    }
}

/// Room in UB for C, with each row starting at a block.
fn room_in_ub(rig: &Rig, [m, n, _]: [u32; 3]) -> LocalTensor {
    rig.buffer(Position::VecIn, F32, m * n.next_multiple_of(8))
}

fn store(rig: &Rig, c: LocalTensor, [m, n, _]: [u32; 3]) {
    let rows = ascope_api::DataCopyExtParams {
        block_count: m,
        block_len: 4 * n,
        src_gap: 0,
        dst_gap: 0,
    };
    rig.core.pipe_barrier_all();
    rig.core.data_copy_pad(rig.y, c, rows);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn iterate_all_to_gm(case in case(), cores in select(EITHER), is_async in any::<bool>()) {
        let got = case.run(cores, case.floats(), async |rig, matmul| {
            if is_async {
                matmul.iterate_all_async(rig.y, WriteMode::IN_PLACE, true);
                matmul.wait().await;
            } else {
                matmul.iterate_all(rig.y, WriteMode::IN_PLACE).await;
            }
        });
        prop_assert_eq!(got, case.expected());
    }

    #[test]
    fn floats_and_bytes_have_fractals_of_their_own(
        mut case in case(),
        (operand, result) in select(&[(F32, F32), (I8, I32)][..]),
        fix_split in [select(&[None, Some(32)][..]), select(&[None, Some(32)][..])],
    ) {
        case.bias = case.bias.map(|_| result);
        let tiler = MatmulTiler { dtype: operand, bias: case.bias, fix_split, ..tiler(case.size) };
        case.spec = MatmulSpec { bias: result, ..spec(&tiler, LayoutMode::Normal) };
        (case.spec.a.dtype, case.spec.b.dtype, case.spec.c.dtype) = (operand, operand, result);
        // Several steps along K, where the tiler would take one.
        let tiling = &mut case.spec.tiling;
        (tiling.base_k, tiling.step_ka, tiling.step_kb) = (32, 1, 2);
        let got = case.run(Cores::Cube, (result, case.floats().1), async |rig, matmul| {
            matmul.iterate_all(rig.y, WriteMode::IN_PLACE).await;
        });
        prop_assert_eq!(got, case.expected());
    }

    #[test]
    fn iterate_to_gm(case in case(), cores in select(EITHER)) {
        let got = case.run(cores, case.floats(), async |rig, matmul| {
            while matmul.iterate() {
                matmul.get_tensor_c(rig.y, WriteMode::IN_PLACE).await;
            }
        });
        prop_assert_eq!(got, case.expected());
    }

    #[test]
    fn each_call_to_ub(case in case(), call in select(&["all", "sync", "async"][..])) {
        let got = case.run(Cores::MixedSingle, case.floats(), async |rig, matmul| {
            let c = room_in_ub(rig, case.size);
            matmul.set_workspace(rig.workspace.at(1 << 16));
            if call == "all" {
                matmul.iterate_all(c, WriteMode::IN_PLACE).await;
            }
            while call == "sync" && matmul.iterate() || call == "async" && matmul.iterate_async() {
                matmul.get_tensor_c(c, WriteMode::IN_PLACE).await;
            }
            store(rig, c, case.size);
        });
        prop_assert_eq!(got, case.expected());
    }

    #[test]
    fn whatever_the_tiler_gives_fits_the_core_and_covers_c(
        size in [1..20_000u32, 1..20_000u32, 1..20_000u32],
        (dim, l1_kib, has_bias) in (1..49u32, 70..=512u32, any::<bool>()),
    ) {
        let tiler = MatmulTiler { dim, l1_bytes: l1_kib << 10, bias: has_bias.then_some(F32), ..tiler(size) };
        let spec = spec(&tiler, LayoutMode::Normal);
        let parts = size[0].div_ceil(spec.tiling.single_core_m) * size[1].div_ceil(spec.tiling.single_core_n);
        prop_assert!(parts == spec.tiling.used_core_num && parts <= dim);
        prop_assert!(spec.l1_bytes(None, tiler.chip).unwrap() <= tiler.l1_bytes.into());
    }
}

#[test]
fn sequential_tiles_follow_each_other_along_m_first() {
    let mut case = Case::plain([20, 20, 16]);
    case.spec.tiling.iterate_order = IterateOrder::FirstM;
    let got = case.run(Cores::MixedSingle, (F32, 1024), async |rig, matmul| {
        matmul.iterate_all(rig.y, WriteMode::SEQUENTIAL).await;
    });
    let (c, mut expected) = (case.expected(), Vec::new());
    for (rows, columns) in [
        (0..16, 0..16),
        (16..20, 0..16),
        (0..16, 16..20),
        (16..20, 16..20),
    ] {
        expected.extend(rows.flat_map(|row| &c[row * 20..][columns.clone()]));
        expected.resize(expected.len().next_multiple_of(256), GARBAGE_F32);
    }
    assert_eq!(got, expected);
}

#[test]
fn an_asynchronous_iterate_leaves_its_tiles_in_the_workspace() {
    let case = Case::plain([48, 16, 16]);
    let got = case.run(Cores::MixedSingle, case.floats(), async |rig, matmul| {
        let (c, mut first) = (room_in_ub(rig, case.size), 0);
        matmul.set_workspace(rig.workspace);
        while matmul.iterate_async() {
            let tile = matmul.get_tensor_c_in_workspace().await.unwrap();
            rig.core.data_copy(c.at(first), tile, 256);
            first += 256;
        }
        store(rig, c, case.size);
    });
    assert_eq!(got, case.expected());
}

#[test]
fn partial_sums_add_up_in_l0c_and_take_the_bias_once() {
    let tiler = MatmulTiler {
        bias: Some(F32),
        ..tiler([30, 40, 70])
    };
    let case = Case {
        bias: Some(F32),
        spec: spec(&tiler, LayoutMode::Normal),
        ..Case::plain(tiler.shape)
    };
    let got = case.run(Cores::MixedSingle, case.floats(), async |rig, matmul| {
        matmul.set_tail(30, 40, 33);
        assert!(matmul.iterate());
        matmul.set_tail(30, 40, 37);
        matmul.set_tensor_a(rig.inputs[0].at(33), false);
        matmul.set_tensor_b(rig.inputs[1].at(33 * 40), false);
        assert!(matmul.iterate_adding());
        matmul.get_tensor_c(rig.y, WriteMode::IN_PLACE).await;
    });
    assert_eq!(got, case.expected());
}

#[test]
fn results_can_be_narrow_and_atomic() {
    let case = Case::plain([20, 20, 8]);
    let twice: Vec<_> = case.expected().iter().map(|value| 2.0 * value).collect();
    for dtype in [F32, F16, Bf16] {
        let got = case.run(Cores::MixedSingle, (dtype, 400), async |rig, matmul| {
            matmul.iterate_all(rig.y, WriteMode::IN_PLACE).await;
            let adding = WriteMode {
                atomic: Some(Fold::Sum),
                is_sequential: false,
            };
            matmul.iterate_all(rig.y, adding).await;
        });
        assert_eq!(got, twice);
    }
}

#[test]
fn two_objects_on_each_of_two_vector_cores_share_the_cube() {
    let (values, sizes) = (numbers(64 * 64, 1), [[64, 64, 64], [20, 64, 48]]);
    let launch = Launch::on(Cores::MixedPair)
        .input(F16, &values)
        .output(F32, 4 << 12);
    let got = launch.values(async |rig| {
        let specs = sizes.map(|size| spec(&tiler(size), LayoutMode::Normal));
        let mut objects = Matmul::register_all(rig.pipe, None, specs.into())
            .await
            .unwrap_or_default();
        for (slot, matmul) in (2 * u64::from(rig.core.block_idx())..).zip(&mut objects) {
            matmul.set_tensor_a(rig.inputs[0], false);
            matmul.set_tensor_b(rig.inputs[0], false);
            matmul.iterate_all_async(rig.y.at(slot << 12), WriteMode::IN_PLACE, true);
        }
        for matmul in objects.iter().rev() {
            matmul.wait().await;
        }
    });
    for (got, size) in got.chunks(1 << 12).zip(sizes.into_iter().cycle()) {
        let expected = product(size, row_major(&values, size[2]), row_major(&values, 64));
        assert_eq!(got[..expected.len()], expected);
    }
}

#[test]
fn every_instruction_counts_for_a_line_of_the_kernel() {
    let (values, spec) = (numbers(256, 0), Case::plain([16; 3]).spec);
    let (outcome, _) = Launch::on(Cores::MixedSingle)
        .input(F16, &values)
        .run(async |rig| {
            if let Some(mut matmul) = Matmul::register(rig.pipe, None, spec).await {
                matmul.set_tensor_a(rig.inputs[0], false);
                matmul.set_tensor_b(rig.inputs[0], false);
                matmul.iterate_all(rig.y, WriteMode::IN_PLACE).await;
            }
        });
    let calling_line = line!() - 3;
    let lines = outcome.trace.unwrap().timing.lines;
    assert!(
        lines
            .iter()
            .all(|line| line.location.file.contains("tests/cube/"))
    );
    let on_cube = lines
        .iter()
        .filter(|line| line.busy[ascope_base::Pipe::Cube.index()] > 0);
    assert_eq!(
        on_cube.map(|line| line.location.line).collect::<Vec<_>>(),
        [calling_line]
    );
}
