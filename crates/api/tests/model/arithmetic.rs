//! The further element-wise calls and the mask register, against the vendor's worked values.

use ascope_api::{Binary, Compound, Extent, Mask, Rounding, WithScalar, repeats};
use ascope_base::DType::{F16, F32, I16, I32, U16, U32};
use ascope_base::{Code, Severity};
use ascope_sim::numeric::{decode, encode};

use crate::bench::{A2, BOARD, caught, clean, launch, only};

fn halves<const N: usize>(values: [f64; N]) -> [f64; N] {
    values.map(|value| decode(F16, encode(F16, value)))
}

#[test]
fn rsqrt_gives_the_published_values() {
    clean(A2, |b| {
        let x = b.filled(F16, [0.8335, 2.2, 2.672, 2.312, 5.36, 65504.0, 0.0, -0.0]);
        b.core.rsqrt(x, x, 8);
        let published = halves([1.094, 0.676, 0.6113, 0.6562, 0.4316, 0.003906]);
        assert_eq!(b.values(x, 6), published);
        assert_eq!(b.values(x, 8)[6..], [f64::INFINITY, f64::NEG_INFINITY]);
    });
}

#[test]
fn the_relu_family_cuts_or_scales_what_is_below_zero() {
    clean(A2, |b| {
        let (x, y) = (b.filled(F16, [-287, 246, -438, 177]), b.buffer(F16, 16));
        b.core.leaky_relu(y, x, 0.001, 4);
        assert_eq!(b.values(y, 4), halves([-0.2871, 246.0, -0.4382, 177.0]));
        b.core.binary(Binary::SubRelu, y, y, x, 4);
        assert_eq!(b.values(y, 4), [286.75, 0.0, 437.5, 0.0]);

        let integers = b.filled(I32, [-5, 7]);
        b.core.relu(integers, integers, 2);
        assert_eq!(b.values(integers, 2), [0.0, 7.0]);
        let nan = b.filled(F32, [f64::NAN]);
        b.core.relu(nan, nan, 1);
        assert!(b.values(nan, 1)[0].is_nan());
    });
}

#[test]
fn shifts_follow_the_sign_of_their_type() {
    let shifted = |chip, dtype, op, count, expected: u64| {
        clean(chip, |b| {
            let x = b.filled(U16, [0xAAAA]);
            let typed = x.reinterpret(dtype);
            b.core.with_scalar(op, typed, typed, count, 1);
            assert_eq!(b.values(x, 1), [expected as f64]);
        });
    };
    shifted(A2, U16, WithScalar::ShiftLeft, 1, 0b0101010101010100);
    shifted(A2, I16, WithScalar::ShiftLeft, 1, 0b1101010101010100);
    shifted(A2, I16, WithScalar::ShiftLeft, 3, 0b1101010101010000);
    shifted(BOARD, I16, WithScalar::ShiftLeft, 1, 0b0101010101010100);
    shifted(A2, U16, WithScalar::ShiftRight, 1, 0b0101010101010101);
    shifted(A2, I16, WithScalar::ShiftRight, 3, 0b1111010101010101);
    shifted(A2, U16, WithScalar::ShiftRight, 16, 0);
    clean(A2, |b| {
        let x = b.filled(I16, [17, 15]);
        b.core
            .with_scalar(WithScalar::ShiftRightRounded, x, x, 5, 2);
        assert_eq!(b.values(x, 2), [1.0, 0.0]);
    });
    caught(Code::BadArgument, |b, is_wrong| {
        let x = b.buffer(U32, 8);
        b.core.shift_left(x, x, 32 + u8::from(is_wrong), 8);
    });
}

#[test]
fn bit_operations_take_16_bit_integers() {
    clean(A2, |b| {
        let (x, y, z) = (
            b.filled(U16, [0b1100]),
            b.filled(U16, [0b1010]),
            b.buffer(U16, 48),
        );
        b.core.and(z, x, y, 1);
        b.core.or(z.at(16), x, y, 1);
        b.core.not(z.at(32), x, 1);
        let results = [0, 16, 32].map(|index| b.core.get_value(z, index));
        assert_eq!(results, [8.0, 14.0, 65523.0]);
    });
    caught(Code::NotOnDevice, |b, is_wrong| {
        let x = b.buffer(if is_wrong { F16 } else { I16 }, 16);
        b.core.not(x, x, 16);
    });
}

#[test]
fn compound_calls_read_their_destination() {
    clean(A2, |b| {
        let (x, sums) = (b.filled(F16, 1..=130), b.filled(F32, [0.25; 130]));
        b.core.axpy(sums, x, 2, 130);
        b.core.compound(Compound::AddToDst, sums, x, x, 130);
        let expected: Vec<_> = (1..=130).map(|x| f64::from(2 * x + x * x) + 0.25).collect();
        assert_eq!(b.values(sums, 130), expected);

        let (y, scale, shift) = (
            b.filled(F32, [2, 3]),
            b.filled(F32, [5, -7]),
            b.filled(F32, [1, 1]),
        );
        b.core.compound(Compound::ScaleDst, y, scale, shift, 2);
        assert_eq!(b.values(y, 2), [11.0, -20.0]);
        b.core.compound(Compound::ScaleDstRelu, y, shift, scale, 2);
        assert_eq!(b.values(y, 2), [16.0, 0.0]);
    });
}

#[test]
fn create_vec_index_counts_across_repeats() {
    clean(A2, |b| {
        for dtype in [I16, F16, I32, F32] {
            let x = b.buffer(dtype, 304);
            b.core.create_vec_index(x, -3, 300);
            assert_eq!(b.values(x, 300), Vec::from_iter((-3..297).map(f64::from)));
        }
    });
}

#[test]
fn a_cast_from_i32_to_f16_is_scaled_on_a2_alone() {
    caught(Code::BadArgument, |b, is_wrong| {
        let (x, y) = (b.filled(I32, [100_000, -6]), b.buffer(F16, 16));
        if !is_wrong {
            b.core.set_deq_scale(0.5);
        }
        b.core.cast(y, x, Rounding::None, 2);
        assert!(is_wrong || b.values(y, 2) == [49984.0, -3.0]);
    });
    clean(BOARD, |b| {
        let (x, y) = (b.filled(I32, [2049, -6]), b.buffer(F16, 16));
        b.core.cast(y, x, Rounding::Ceil, 2);
        assert_eq!(b.values(y, 2), [2050.0, -6.0]);
    });
    let outcome = launch(BOARD, 1, |b| b.core.set_deq_scale(1));
    only(outcome, Code::NotOnDevice, Severity::Error);
}

#[test]
fn the_mask_register_lasts_until_a_count_form() {
    clean(A2, |b| {
        let x = b.filled(F32, [0; 256]);
        let ones = |extent| {
            b.core.duplicate(x, 0, repeats(64, 4));
            b.core.duplicate(x, 1, b.core.lanes(extent));
            b.values(x, 256).iter().sum::<f64>()
        };
        b.core.set_vector_mask(Mask(0b101));
        assert_eq!(ones(Extent::Held { repeats: 3 }), 6.0);
        b.core.set_counter_mode(true);
        assert_eq!(ones(Extent::Held { repeats: 3 }), 5.0);
        assert_eq!(
            ones(Extent::First {
                lanes: 200,
                repeats: 1
            }),
            200.0
        );
        assert_eq!(ones(Extent::Count(7)), 7.0);
        assert_eq!(ones(Extent::Held { repeats: 2 }), 128.0);
    });
}
