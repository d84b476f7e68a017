//! What instructions compute. The fixed figures are those of the vendor's API reference.

use ascope_api::{DataCopyExtParams, DataCopyPadParams, DataCopyParams, TransposeParams};
use ascope_api::{Fold, Lanes, Mask, Rounding, repeats};
use ascope_base::DType::{self, Bf16, F16, F32, I8, I16, I32, U8, U32};
use half::{bf16, f16};
use proptest::prelude::*;

use crate::bench::{A2, BOARD, clean, seeded};

#[test]
fn half_sums_overflow_inside_the_tree() {
    clean(A2, |bench| {
        let (src, dst) = (
            bench.filled(F16, [60000, 60000, -30000, 100]),
            bench.buffer(F16, 16),
        );
        (bench.core).reduce_data_block(Fold::Sum, dst, 1, src, repeats(4, 1));
        assert_eq!(bench.values(dst, 1), [f64::INFINITY]);
    });
}

#[test]
fn sums_add_neighbours_first() {
    // From left to right, each 1 would be lost against 2048.
    clean(A2, |bench| {
        let (src, dst) = (bench.filled(F16, [2048, 1, 1, 1]), bench.buffer(F16, 16));
        (bench.core).reduce_repeat(Fold::Sum, dst, 1, src, repeats(4, 1));
        assert_eq!(bench.values(dst, 1), [2050.0]);
    });
}

#[test]
fn a_nan_reaches_every_reduction() {
    for fold in [Fold::Sum, Fold::Max, Fold::Min] {
        clean(A2, |bench| {
            let (src, dst) = (bench.filled(F16, [1; 16]), bench.buffer(F16, 16));
            bench.core.set_value(src, 15, f64::NAN);
            (bench.core).reduce_data_block(fold, dst, 1, src, repeats(16, 1));
            assert!(bench.values(dst, 1)[0].is_nan());
        });
    }
}

#[test]
fn pairs_are_summed() {
    clean(A2, |bench| {
        let src = bench.filled(F16, [1, 1, 1, -1, 2, 2, -1, 2, 3, 3, 3, -1, 4, 4, -2, 4]);
        let dst = bench.buffer(F16, 64);
        bench.core.reduce_pair_elem(dst, 1, src, repeats(16, 1));
        assert_eq!(
            bench.values(dst, 8),
            [2, 0, 4, 1, 6, 2, 8, 2].map(f64::from)
        );
    });
}

#[test]
fn only_the_board_writes_results_for_masked_blocks() {
    for (chip, masked) in [(A2, 99.0), (BOARD, f64::NEG_INFINITY)] {
        clean(chip, |bench| {
            let (src, dst) = (bench.filled(F32, 0..64), bench.filled(F32, [99; 8]));
            (bench.core).reduce_data_block(Fold::Max, dst, 1, src, repeats(32, 1));
            let expected = [7.0, 15.0, 23.0, 31.0, masked, masked, masked, masked];
            assert_eq!(bench.values(dst, 8), expected);
        });
    }
}

#[test]
fn a_bit_mask_picks_lanes() {
    clean(A2, |bench| {
        let dst = bench.filled(F16, [0; 128]);
        let mask = Mask(2 << 64 | 8);
        (bench.core).duplicate(dst, 1, Lanes::Repeats { mask, repeats: 1 });
        let values = bench.values(dst, 128);
        let written: Vec<_> = (0..128).filter(|&lane| values[lane] == 1.0).collect();
        assert_eq!(written, [3, 65]);
    });
}

#[track_caller]
fn assert_casts(from: DType, to: DType, value: f64, modes: &[Rounding], expected: f64) {
    for &mode in modes {
        clean(A2, |bench| {
            let (src, dst) = (bench.filled(from, [value]), bench.buffer(to, 1));
            bench.core.cast(dst, src, mode, 1);
            assert_eq!(bench.values(dst, 1), [expected], "{value} by {mode}");
        });
    }
}

#[test]
fn casts_round_by_their_mode() {
    use Rounding::{Ceil, Floor, Odd, Rint, Round, Trunc};
    let power = |exponent| 2f64.powi(exponent);
    assert_casts(F32, F16, 0.5 + power(-12), &[Rint, Floor, Trunc], 0.5);
    assert_casts(
        F32,
        F16,
        0.5 + power(-12),
        &[Ceil, Round, Odd],
        0.5 + power(-11),
    );
    assert_casts(F16, I32, -1.5, &[Rint, Floor, Round], -2.0);
    assert_casts(F16, I32, -1.5, &[Ceil, Trunc], -1.0);
    assert_casts(F16, I8, 127.5, &[Rint, Floor, Ceil, Round, Trunc], 127.0);
    assert_casts(
        I32,
        F32,
        power(25) + 3.0,
        &[Rint, Ceil, Round],
        power(25) + 4.0,
    );
    assert_casts(I32, F32, power(25) + 3.0, &[Floor, Trunc], power(25));
    assert_casts(F32, I32, power(22) + 0.5, &[Ceil, Round], power(22) + 1.0);
    assert_casts(F32, I32, power(22) + 0.5, &[Rint, Floor, Trunc], power(22));
}

#[test]
fn gather_takes_byte_offsets() {
    clean(A2, |bench| {
        let offsets = bench.filled(U32, (0..128).rev().map(|index| 2 * index));
        let (src, dst) = (bench.filled(F16, 0..128), bench.buffer(F16, 128));
        bench.core.gather(dst, src, offsets, 128);
        assert!(
            bench
                .values(dst, 128)
                .into_iter()
                .eq((0..128).rev().map(f64::from))
        );
    });
}

#[test]
fn a_transpose_turns_rows_into_columns() {
    clean(A2, |bench| {
        let (src, dst) = (bench.filled(F16, 0..256), bench.buffer(F16, 256));
        let rows =
            |tensor: ascope_api::LocalTensor| std::array::from_fn(|row| tensor.at(16 * row as u32));
        let params = TransposeParams {
            repeats: 1,
            ..TransposeParams::default()
        };
        bench.core.trans_data_to_5hd(rows(dst), rows(src), params);
        let expected = (0..256).map(|index| f64::from(index % 16 * 16 + index / 16));
        assert!(bench.values(dst, 256).into_iter().eq(expected));
    });
}

#[test]
fn strided_copies_count_blocks_and_gaps() {
    clean(A2, |bench| {
        let dst = bench.filled(F16, [-1; 128]);
        let params = DataCopyParams {
            block_count: 2,
            block_len: 3,
            src_gap: 1,
            dst_gap: 2,
        };
        bench.core.data_copy_strided(dst, bench.x, params);
        let expected = (0..48).chain([-1; 32]).chain(64..112).map(f64::from);
        assert!(bench.values(dst, 128).into_iter().eq(expected));
    });
}

#[test]
fn an_unaligned_burst_is_filled_with_its_first_element() {
    let mut host = crate::bench::host(A2);
    let x = host.input("x", U8, (100..200).collect());
    host.launch(1, Vec::new(), async |core| {
        let pipe = ascope_api::TPipe::new(core);
        let dst = pipe.init_buf(160).get(U8);
        let params = DataCopyExtParams {
            block_count: 2,
            block_len: 47,
            src_gap: 1,
            dst_gap: 1,
        };
        core.data_copy_pad(dst, x, params);
        let got = [46, 47, 63, 96].map(|index| core.get_value(dst, index));
        assert_eq!(got, [146.0, 100.0, 100.0, 148.0]);
    });
    assert_eq!(host.finish(0).diagnostics, []);
}

#[test]
fn padding_surrounds_a_burst() {
    clean(A2, |bench| {
        let dst = bench.buffer(F16, 16);
        let pad = DataCopyPadParams {
            left: 2,
            right: 1,
            value: Some(-1.0),
        };
        (bench.core).data_copy_padded(dst, bench.x.at(5), DataCopyExtParams::bytes(6), pad);
        let expected = [-1, -1, 5, 6, 7].into_iter().chain([-1; 11]).map(f64::from);
        assert!(bench.values(dst, 16).into_iter().eq(expected));
    });
}

#[test]
fn exp_rounds_to_half() {
    clean(A2, |bench| {
        let tensor = bench.filled(F16, 0..4);
        bench.core.exp(tensor, tensor, 4);
        let expected = [1.0, 2.719, 7.391, 20.08].map(|value| f16::from_f64(value).to_f64());
        assert_eq!(bench.values(tensor, 4), expected);
    });
}

#[test]
fn integers_wrap() {
    clean(A2, |bench| {
        let (src, dst) = (bench.filled(I16, [32767]), bench.buffer(I16, 1));
        bench.core.add(dst, src, src, 1);
        assert_eq!(bench.values(dst, 1), [-2.0]);
        bench.core.mul(dst, src, src, 1);
        assert_eq!(bench.values(dst, 1), [1.0]);
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn half_arithmetic_rounds_after_each_instruction(bits in any::<[u16; 3]>()) {
        let [a, b, c] = bits.map(f16::from_bits);
        clean(A2, |bench| {
            let [x, y, z] = [a, b, c].map(|value| bench.filled(F16, [value]));
            bench.core.mul(x, x, y, 1);
            bench.core.add(x, x, z, 1);
            let (got, expected) = (bench.values(x, 1)[0], (a * b + c).to_f64());
            assert!(got == expected || got.is_nan() && expected.is_nan());
        });
    }

    #[test]
    fn narrowing_agrees_with_the_half_crate(value in prop_oneof![any::<f32>(), -7e4f32..7e4]) {
        let nearest = &[Rounding::Rint];
        assert_casts(F32, F16, value.into(), nearest, f16::from_f32(value).to_f64());
        assert_casts(F32, Bf16, value.into(), nearest, bf16::from_f32(value).to_f64());
    }

    /// The address of a lane, by the formula in the API reference.
    #[test]
    fn strides_and_masks_pick_the_documented_lanes(
        mask in any::<u64>(),
        count in 1..5u32,
        (src_block, src_repeat) in (0..4u32, 0..20u32),
        (dst_block, dst_gap) in (1..4u32, 0..3u32),
    ) {
        let dst_repeat = 8 * dst_block + dst_gap;
        let place = |lane: u32, repeat, block_stride, repeat_stride| {
            (repeat * repeat_stride + lane / 8 * block_stride) * 8 + lane % 8
        };
        let mut expected = vec![-1.0; 1024];
        for repeat in 0..count {
            for lane in (0..64).filter(|lane| mask >> lane & 1 == 1) {
                let from = place(lane, repeat, src_block, src_repeat);
                expected[place(lane, repeat, dst_block, dst_repeat) as usize] = f64::from(from) + 0.5;
            }
        }
        clean(A2, |bench| {
            let (src, dst) = (bench.filled(F32, 0..1024), bench.filled(F32, [-1; 1024]));
            let lanes = Lanes::Repeats { mask: Mask(mask.into()), repeats: count };
            let (to, from) = (dst.strided(dst_block, dst_repeat), src.strided(src_block, src_repeat));
            bench.core.adds(to, from, 0.5, lanes);
            assert_eq!(bench.values(dst, 1024), expected);
        });
    }
}
