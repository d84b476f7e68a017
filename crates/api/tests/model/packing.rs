//! GatherMask, Scatter, Transpose, Sort32 and copies within UB, against the vendor's worked values.

use ascope_api::{DataCopyParams, GatherMaskParams, GatherMaskPattern, repeats};
use ascope_base::DType::{F16, F32, U8, U16, U32};
use ascope_base::{Code, Severity};

use crate::bench::{A2, BOARD, Bench, caught, clean, launch, only};

fn numbers(values: impl IntoIterator<Item = i32>) -> Vec<f64> {
    values.into_iter().map(f64::from).collect()
}

fn by(pattern: GatherMaskPattern, count: Option<u32>, repeats: u32) -> GatherMaskParams {
    GatherMaskParams {
        pattern,
        count,
        repeats,
    }
}

#[test]
fn gather_mask_packs_a_fixed_pattern_in_place() {
    clean(A2, |b| {
        let x = b.filled(F32, 1..=256);
        let kept = b
            .core
            .gather_mask(x, x, by(GatherMaskPattern::Fixed(2), None, 4));
        assert_eq!(kept, 128);
        assert_eq!(b.values(x, 128), numbers((2..=256).step_by(2)));
    });
    caught(Code::BadArgument, |b, is_wrong| {
        let x = b.buffer(F32, 64);
        let pattern = GatherMaskPattern::Fixed(7 + u32::from(is_wrong));
        b.core.gather_mask(x, x, by(pattern, None, 1));
    });
}

#[test]
fn gather_mask_counts_the_elements_of_each_repeat() {
    clean(A2, |b| {
        let (x, y) = (b.filled(F32, 0..160), b.buffer(F32, 72));
        let bits = GatherMaskPattern::Bits(b.filled(U32, [0x9999_9999_u32; 3]), 0);
        assert_eq!(b.core.gather_mask(y, x, by(bits, Some(70), 2)), 70);
        let picked = (0..70).filter(|index| matches!(index % 4, 0 | 3));
        let expected = picked.clone().chain(picked.map(|index| index + 64));
        assert_eq!(b.values(y, 70), numbers(expected));
    });
}

#[test]
fn gather_mask_writes_only_what_it_keeps() {
    caught(Code::OutOfBounds, |b, is_wrong| {
        let (y, x) = (b.buffer(F32, 16), b.buffer(F32, 64));
        let pattern = GatherMaskPattern::Fixed(if is_wrong { 1 } else { 3 });
        b.core.gather_mask(y, x, by(pattern, None, 1));
    });
}

#[test]
fn scatter_and_byte_gathers_exist_on_the_board_alone() {
    let reverse = |b: &Bench| {
        let (x, y, z) = (b.filled(U8, 0..32), b.buffer(U8, 32), b.buffer(U8, 32));
        let offsets = b.filled(U32, (0..32).map(|index| (index + 5) % 32));
        b.core.scatter(y, x, offsets, 32);
        b.core.gather(z, y, offsets, 32);
        [b.values(y, 32), b.values(z, 32)]
    };
    clean(BOARD, |b| {
        assert_eq!(reverse(b), [numbers((27..32).chain(0..27)), numbers(0..32)]);
    });
    only(
        launch(A2, 1, |b| drop(reverse(b))),
        Code::NotOnDevice,
        Severity::Error,
    );
}

#[test]
fn transpose_turns_a_tile_in_place() {
    clean(A2, |b| {
        let x = b.filled(U16, 0..256);
        b.core.transpose(x, x);
        assert_eq!(
            b.values(x, 256),
            numbers((0..256).map(|at| at % 16 * 16 + at / 16))
        );
    });
}

#[test]
fn sort32_ranks_each_group_and_keeps_ties_in_order() {
    for dtype in [F16, F32] {
        clean(A2, |b| {
            let (scores, indices) = (
                b.filled(dtype, (0..64).map(|at| at / 2 - 9)),
                b.filled(U32, 0..64),
            );
            let records = b.buffer(U32, 128);
            b.core
                .sort32(records.reinterpret(dtype), scores, indices, 2);
            let ranked: Vec<_> = b
                .values(records, 128)
                .into_iter()
                .skip(1)
                .step_by(2)
                .collect();
            let pairs = (0..16).rev().chain((16..32).rev());
            assert_eq!(
                ranked,
                numbers(pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]))
            );
            assert_eq!(b.core.get_value(records.reinterpret(dtype), 0), 6.0);
        });
    }
}

#[test]
fn copies_within_ub_follow_their_gaps_and_strides() {
    clean(A2, |b| {
        let (x, y) = (b.filled(F16, 0..112), b.filled(F16, [-1; 128]));
        let params = DataCopyParams {
            block_count: 2,
            block_len: 3,
            src_gap: 1,
            dst_gap: 2,
        };
        b.core.data_copy_local_strided(y, x, params);
        assert_eq!(
            b.values(y, 128),
            numbers((0..48).chain([-1; 32]).chain(64..112))
        );
        b.core.copy(y, x.strided(0, 0), repeats(128, 1));
        assert_eq!(b.values(y, 128), numbers((0..128).map(|at| at % 16)));
    });
    caught(Code::CopyTruncated, |b, is_wrong| {
        let (x, y) = (b.buffer(F16, 32), b.buffer(F16, 32));
        b.core.data_copy_local(y, x, 16 + u32::from(is_wrong));
    });
}

#[test]
fn a_copy_within_ub_is_ordered_as_vector_work() {
    caught(Code::Race, |b, is_wrong| {
        let (x, y) = (b.buffer(F16, 32), b.buffer(F16, 32));
        b.core.data_copy(x, b.x, 32);
        if !is_wrong {
            b.core.pipe_barrier_all();
        }
        b.core.data_copy_local(y, x, 32);
    });
}
