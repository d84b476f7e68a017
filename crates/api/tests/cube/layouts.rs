//! What each instruction does to bytes, against the formulas of the vendor's manual.

use ascope_api::{
    Cores, DataCopyParams, FixpipeParams, Fold, LoadData2dParams, LocalTensor, MmadParams,
    Nd2NzParams, OutputLayout, Position, QuantMode,
};
use ascope_base::DType::{self, Bf16, F16, F32};
use ascope_base::Pipe;
use proptest::prelude::*;

use crate::bench::seeded;
use crate::rig::{GARBAGE_F16, GARBAGE_F32, Launch, Rig, numbers, product, row_major};

fn cube<'a>() -> Launch<'a> {
    Launch::on(Cores::Cube)
}

fn identity() -> Vec<f64> {
    (0..256)
        .map(|index| f64::from(index / 16 == index % 16))
        .collect()
}

/// Writes L0A to the output as it lies: rows of 16, times the identity in input 1.
fn dump(rig: &Rig, in_l0a: LocalTensor, elements: u32) {
    let identity = rig.operand(Position::B2, 1, 256);
    let c = rig.buffer(Position::Co1, F32, elements);
    (rig.core).mmad(c, in_l0a, identity, MmadParams::new(elements / 16, 16, 16));
    rig.core.pipe_barrier_all();
    (rig.core).fixpipe(rig.y, c, FixpipeParams::row_major(elements / 16, 16, 16));
}

/// `length` elements, of which those that `place` names hold the matrix and the rest NaN.
fn image(length: u32, values: &[f64], columns: u32, place: impl Fn(u32, u32) -> u32) -> Vec<f64> {
    let mut image = vec![f64::NAN; length as usize];
    for (index, &value) in (0..).zip(values) {
        image[place(index / columns, index % columns) as usize] = value;
    }
    image
}

fn zz(values: &[f64], m: u32, k: u32) -> Vec<f64> {
    let k1 = k.div_ceil(16);
    image(m.div_ceil(16) * k1 * 256, values, k, |row, depth| match m {
        1 => depth,
        _ => (row / 16 * k1 + depth / 16) * 256 + row % 16 * 16 + depth % 16,
    })
}

fn zn(values: &[f64], k: u32, n: u32) -> Vec<f64> {
    let n1 = n.div_ceil(16);
    image(k.div_ceil(16) * n1 * 256, values, n, |depth, column| {
        (depth / 16 * n1 + column / 16) * 256 + column % 16 * 16 + depth % 16
    })
}

/// Multiplies seeded operands into L0C, and lets `finish` take it from there. Input 2 is a bias.
fn multiplied(
    dtype: DType,
    [m, n, k]: [u32; 3],
    (output, length): (DType, u32),
    finish: impl Fn(&Rig, [LocalTensor; 3]),
) -> (Vec<f64>, Vec<f64>) {
    let (a, b, bias) = (numbers(m * k, 1), numbers(k * n, 2), numbers(256, 3));
    let (in_zz, in_zn) = (zz(&a, m, k), zn(&b, k, n));
    let launch = cube()
        .input(dtype, &in_zz)
        .input(dtype, &in_zn)
        .input(F16, &bias);
    let got = launch.output(output, length).values(async |rig| {
        let a = rig.operand(Position::A2, 0, in_zz.len() as u32);
        let b = rig.operand(Position::B2, 1, in_zn.len() as u32);
        let c = rig.buffer(
            Position::Co1,
            F32,
            m.next_multiple_of(16) * n.next_multiple_of(16),
        );
        rig.core.mmad(c, a, b, MmadParams::new(m, n, k));
        rig.core.pipe_barrier_all();
        finish(rig, [c, a, b]);
    });
    (got, product([m, n, k], row_major(&a, k), row_major(&b, n)))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nd2nz_puts_each_element_where_the_formula_says(
        (nd_num, n_value, d_value) in (1..4u32, 1..12u32, 1..50u32),
        (src_gap, row_stride, strip_gap) in (0..9u32, 1..3u32, 0..5u32),
    ) {
        let strip = n_value * row_stride + strip_gap;
        let params = Nd2NzParams {
            nd_num,
            n_value,
            d_value,
            src_nd_matrix_stride: n_value * (d_value + src_gap) + 3,
            src_d_value: d_value + src_gap,
            dst_nz_c0_stride: strip,
            dst_nz_n_stride: row_stride,
            dst_nz_matrix_stride: (d_value.div_ceil(16) * strip + 1) * 16,
        };
        let (source, identity) = (numbers(nd_num * params.src_nd_matrix_stride, 0), identity());
        let length = (nd_num * params.dst_nz_matrix_stride).next_multiple_of(256);
        let mut expected = vec![GARBAGE_F16; length as usize];
        for (matrix, row) in (0..nd_num).flat_map(|matrix| (0..n_value).map(move |row| (matrix, row))) {
            for column in 0..d_value.next_multiple_of(16) {
                let from = matrix * params.src_nd_matrix_stride + row * params.src_d_value + column;
                let block = column / 16 * strip + row * row_stride;
                let to = matrix * params.dst_nz_matrix_stride + block * 16 + column % 16;
                expected[to as usize] = if column < d_value { source[from as usize] } else { 0.0 };
            }
        }
        let launch = cube().input(F16, &source).input(F16, &identity).output(F32, length);
        let got = launch.values(async |rig| {
            let in_l1 = rig.buffer(Position::A1, F16, length);
            rig.core.data_copy_nd2nz(in_l1, rig.inputs[0], params);
            dump(rig, rig.to_l0(Position::A2, in_l1, length), length);
        });
        prop_assert_eq!(got, expected);
    }

    #[test]
    fn load_data_strides_over_fractals_and_transposes_within_them(
        (start_index, repeat_times) in (0..3u32, 1..5u32),
        (src_stride, dst_gap, if_transpose) in (0..3u32, 0..3u32, any::<bool>()),
    ) {
        let params = LoadData2dParams { start_index, repeat_times, src_stride, dst_gap, if_transpose };
        let (length, source, identity) = (12 * 256, numbers(12 * 256, 0), identity());
        let mut expected = vec![GARBAGE_F16; length as usize];
        for (repeat, within) in (0..repeat_times * 256).map(|index| (index / 256, index % 256)) {
            let flipped = if if_transpose { within % 16 * 16 + within / 16 } else { within };
            let from = (start_index + repeat * src_stride) * 256 + flipped;
            expected[(repeat * (1 + dst_gap) * 256 + within) as usize] = source[from as usize];
        }
        let launch = cube().input(F16, &source).input(F16, &identity).output(F32, length);
        let got = launch.values(async |rig| {
            let [in_l1, in_l0] = [Position::A1, Position::A2].map(|at| rig.buffer(at, F16, length));
            rig.core.data_copy(in_l1, rig.inputs[0], length);
            rig.core.pipe_barrier_all();
            rig.core.load_data(in_l0, in_l1, params);
            dump(rig, in_l0, length);
        });
        prop_assert_eq!(got, expected);
    }

    /// The padding is NaN, and a single row of A is plain.
    #[test]
    fn mmad_reads_zz_and_zn_and_ignores_their_padding(
        m in prop_oneof![Just(1u32), 2..50u32],
        (n, k) in (1..50u32, 1..300u32),
        dtype in prop_oneof![Just(F16), Just(Bf16)],
    ) {
        let (got, expected) = multiplied(dtype, [m, n, k], (F32, m * n), |rig, [c, ..]| {
            rig.core.fixpipe(rig.y, c, FixpipeParams::row_major(m, n, n));
        });
        prop_assert_eq!(got, expected);
    }
}

#[test]
fn mmad_starts_from_the_bias_table_or_from_l0c() {
    let [m, n, k] = [30, 40, 70];
    let (got, once) = multiplied(F16, [m, n, k], (F32, m * n), |rig, [c, a, b]| {
        let (in_l1, table) = (
            rig.buffer(Position::C1, F16, 64),
            rig.buffer(Position::C2, F32, 64),
        );
        rig.core.data_copy(in_l1, rig.inputs[2], 64);
        rig.core.pipe_barrier_all();
        let bursts = DataCopyParams {
            block_count: 1,
            block_len: 2,
            ..DataCopyParams::default()
        };
        rig.core.data_copy_bias(table, in_l1, bursts);
        rig.core.pipe_barrier_all();
        let adding = MmadParams {
            cmatrix_init_val: false,
            ..MmadParams::new(m, n, k)
        };
        for cmatrix_source in [true, false] {
            rig.core.mmad(
                c,
                a,
                b,
                MmadParams {
                    cmatrix_source,
                    ..adding
                },
            );
            rig.core.pipe_barrier_all();
        }
        rig.core
            .fixpipe(rig.y, c, FixpipeParams::row_major(m, n, n));
    });
    let bias = numbers(n, 3);
    let expected = once
        .iter()
        .zip(bias.iter().cycle())
        .map(|(once, bias)| 2.0 * once + bias);
    assert_eq!(got, expected.collect::<Vec<_>>());
}

#[test]
fn fixpipe_writes_strips_for_nz() {
    let [m, n, k] = [5, 32, 16];
    let (got, expected) = multiplied(F16, [m, n, k], (F32, 2 * 7 * 16), |rig, [c, ..]| {
        let layout = OutputLayout::Nz;
        (rig.core).fixpipe(
            rig.y,
            c,
            FixpipeParams {
                layout,
                ..FixpipeParams::row_major(m, n, 14)
            },
        );
    });
    let mut strips = image(2 * 7 * 16, &expected, n, |row, column| {
        (column / 16 * 7 + row) * 16 + column % 16
    });
    strips
        .iter_mut()
        .filter(|value| value.is_nan())
        .for_each(|gap| *gap = GARBAGE_F32);
    assert_eq!(got, strips);
}

#[test]
fn fixpipe_takes_several_matrices() {
    let (got, wide) = multiplied(F16, [16, 32, 16], (F32, 512), |rig, [c, ..]| {
        let two = FixpipeParams {
            nd_num: 2,
            src_nd_stride: 1,
            dst_nd_stride: 256,
            ..FixpipeParams::row_major(16, 16, 16)
        };
        rig.core.fixpipe(rig.y, c, two);
    });
    let halves = image(512, &wide, 32, |row, column| {
        column / 16 * 256 + row * 16 + column % 16
    });
    assert_eq!(got, halves);
}

#[test]
fn fixpipe_rectifies_and_then_rounds_ties_to_even() {
    let narrowed = |dtype, offsets: [f64; 3]| {
        let a = [&offsets[..], &[-3.0], &[0.0; 252]].concat();
        let (identity, ones) = (identity(), [1.0; 16]);
        let launch = cube()
            .input(F16, &a)
            .input(F16, &identity)
            .input(F32, &ones);
        launch.output(dtype, 4).values(async |rig| {
            let (a, b) = (
                rig.operand(Position::A2, 0, 256),
                rig.operand(Position::B2, 1, 256),
            );
            let [in_l1, bias, c] =
                [Position::C1, Position::C2, Position::Co1].map(|at| rig.buffer(at, F32, 256));
            rig.core.data_copy(in_l1, rig.inputs[2], 16);
            rig.core.pipe_barrier_all();
            let bursts = DataCopyParams {
                block_count: 1,
                block_len: 1,
                ..DataCopyParams::default()
            };
            rig.core.data_copy_bias(bias, in_l1, bursts);
            rig.core.pipe_barrier_all();
            let params = MmadParams {
                cmatrix_init_val: false,
                ..MmadParams::new(1, 4, 4)
            };
            rig.core.mmad_with_bias(c, a, b, bias, params);
            rig.core.pipe_barrier_all();
            let params = FixpipeParams {
                quant_pre: QuantMode::giving(dtype).unwrap(),
                relu_en: true,
                ..FixpipeParams::row_major(1, 4, 4)
            };
            rig.core.fixpipe(rig.y, c, params);
        })
    };
    for (dtype, ulp) in [(F16, 1.0 / 1024.0), (Bf16, 1.0 / 128.0)] {
        let got = narrowed(dtype, [0.5 * ulp, 0.75 * ulp, 1.5 * ulp]);
        assert_eq!(got, [1.0, 1.0 + ulp, 1.0 + 2.0 * ulp, 0.0]);
    }
}

#[test]
fn fixpipe_obeys_the_atomic_mode() {
    let (got, once) = multiplied(F16, [16; 3], (F32, 256), |rig, [c, ..]| {
        let params = FixpipeParams::row_major(16, 16, 16);
        rig.core.fixpipe(rig.y, c, params);
        rig.core.pipe_barrier(Pipe::Fixpipe);
        rig.core.set_atomic(Fold::Sum, F32);
        rig.core.fixpipe(rig.y, c, params);
        rig.core.fixpipe(rig.y, c, params);
        rig.core.disable_dma_atomic();
    });
    assert_eq!(
        got,
        once.iter().map(|value| 3.0 * value).collect::<Vec<_>>()
    );
}

#[test]
fn queues_carry_a_product_along_the_whole_path() {
    let (a, b) = (numbers(4 * 256, 1), numbers(256, 2));
    let got = cube()
        .input(F16, &a)
        .input(F16, &b)
        .output(F32, 4 * 256)
        .values(async |rig| {
            let core = rig.core;
            let [a1, a2, b1, b2] = [Position::A1, Position::A2, Position::B1, Position::B2]
                .map(|position| rig.pipe.init_queue(position, 2, 512));
            let co1 = rig.pipe.init_queue(Position::Co1, 2, 1024);
            for turn in 0..4 {
                for (l1, l0, source) in [
                    (&a1, &a2, rig.inputs[0].at(turn * 256)),
                    (&b1, &b2, rig.inputs[1]),
                ] {
                    let tensor = l1.alloc_tensor(F16);
                    core.data_copy(tensor, source, 256);
                    l1.enque(tensor);
                    let (from, to) = (l1.deque(F16), l0.alloc_tensor(F16));
                    core.load_data(to, from, crate::rig::fractals(1));
                    l1.free_tensor(from);
                    l0.enque(to);
                }
                let (c, a, b) = (co1.alloc_tensor(F32), a2.deque(F16), b2.deque(F16));
                core.mmad(c, a, b, MmadParams::new(16, 16, 16));
                a2.free_tensor(a);
                b2.free_tensor(b);
                co1.enque(c);
                core.fixpipe(
                    rig.y.at(turn * 256),
                    co1.deque(F32),
                    FixpipeParams::row_major(16, 16, 16),
                );
                co1.free_tensor(c);
            }
        });
    let b_transposed = |depth, column| row_major(&b, 16)(column, depth);
    assert_eq!(got, product([64, 16, 16], row_major(&a, 16), b_transposed));
}
