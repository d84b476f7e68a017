//! Bounds, alignment and capacity. Each kernel runs with its mistake and without.

use ascope_api::{Chip, DataCopyExtParams, Host, Position, Rounding, repeats};
use ascope_base::DType::{Bf16, F16, F32};
use ascope_base::{Code, Severity};
use ascope_sim::Options;

use crate::bench::{A2, BOARD, caught, clean, launch, only};

#[test]
fn a_copy_that_drops_its_tail_is_named_with_its_line() {
    let line = line!() + 3;
    let found = caught(Code::CopyTruncated, |bench, wrong| {
        let (dst, count) = (bench.buffer(F16, 32), if wrong { 20 } else { 32 });
        bench.core.data_copy(dst, bench.x, count);
    });
    assert_eq!(found.message.fact("copied"), Some("16"));
    assert_eq!(found.location.unwrap().line, line);
}

#[test]
fn operands_start_at_a_block() {
    caught(Code::Misaligned, |bench, wrong| {
        let dst = bench.buffer(F32, 64).at(if wrong { 4 } else { 8 });
        bench.core.duplicate(dst, 0, 8);
    });
    caught(Code::Misaligned, |bench, wrong| {
        let dst = bench.buffer(F16, 64).at(if wrong { 8 } else { 16 });
        bench.core.data_copy(dst, bench.x.at(1), 16);
    });
}

#[test]
fn a_write_stays_in_its_buffer() {
    let found = caught(Code::OutOfBounds, |bench, wrong| {
        let dst = bench.pipe.init_buf(1024).get(F16);
        bench.core.duplicate(dst, 0, if wrong { 1024 } else { 512 });
    });
    assert_eq!(found.message.fact("excess"), Some("1,024"));
}

#[test]
fn a_copy_may_touch_the_slack_of_an_allocation_but_no_more() {
    let load_from = |start: u64| {
        launch(A2, 1, |bench| {
            (bench.core).data_copy(bench.buffer(F16, 32), bench.x.at(start), 32);
        })
    };
    assert_eq!(load_from(4064).diagnostics, []);
    only(load_from(4080), Code::OutOfBounds, Severity::Warning);
    only(load_from(4081), Code::OutOfBounds, Severity::Error);
    assert!(load_from(u64::MAX).trace.is_none());
}

#[test]
fn each_device_has_its_own_capacity() {
    for (chip, kib) in [(A2, 184), (BOARD, 248)] {
        let take = |bytes| {
            launch(chip, 1, |bench| {
                bench.pipe.init_queue(Position::VecIn, 2, bytes);
            })
        };
        assert_eq!(take(kib * 512).diagnostics, []);
        only(take(kib * 512 + 1), Code::BufferOverflow, Severity::Error);
    }
}

#[test]
fn repeats_wrap_at_256() {
    let found = caught(Code::RepeatOverflow, |bench, wrong| {
        let lanes = repeats(64, if wrong { 257 } else { 255 });
        bench.core.duplicate(bench.buffer(F32, 64 * 257), 0, lanes);
    });
    assert_eq!(found.message.fact("wrapped"), Some("1"));
}

#[test]
fn operands_coincide_or_are_apart() {
    caught(Code::OperandOverlap, |bench, wrong| {
        let src = bench.buffer(F32, 128);
        bench.core.abs(src.at(if wrong { 8 } else { 0 }), src, 64);
    });
}

#[test]
fn arguments_fit_their_fields() {
    caught(Code::BadArgument, |bench, wrong| {
        let dst = bench
            .buffer(F32, 4096)
            .strided(1, if wrong { 256 } else { 255 });
        bench.core.duplicate(dst, 0, repeats(64, 2));
    });
    caught(Code::BadArgument, |bench, wrong| {
        let params = DataCopyExtParams::bytes(if wrong { 7 } else { 6 });
        (bench.core).data_copy_pad(bench.buffer(F16, 16), bench.x, params);
    });
}

#[test]
fn bf16_is_widened_before_arithmetic() {
    caught(Code::NotOnDevice, |bench, wrong| {
        let (narrow, wide) = (bench.buffer(Bf16, 64), bench.buffer(F32, 64));
        bench.core.cast(wide, narrow, Rounding::None, 64);
        let operand = if wrong { narrow } else { wide };
        bench.core.exp(operand, operand, 64);
    });
}

#[test]
fn a_finding_in_a_loop_is_counted() {
    let found = caught(Code::CopyTruncated, |bench, wrong| {
        for _ in 0..5 {
            (bench.core).data_copy(bench.buffer(F16, 32), bench.x, 16 + u32::from(wrong));
        }
    });
    assert_eq!(found.count, 5);
}

#[test]
fn fresh_buffers_hold_garbage() {
    clean(A2, |bench| {
        assert!(!bench.values(bench.buffer(F32, 8), 8).contains(&0.0));
    });
}

#[test]
fn an_endless_kernel_stops_at_the_record_limit() {
    let mut host = Host::new(Options {
        record_limit: 1000,
        ..Options::new(Chip::named(A2).unwrap())
    });
    host.launch(1, Vec::new(), async |core| {
        for _ in core.looping(0u64..) {
            core.pipe_barrier_all();
        }
    });
    only(host.finish(0), Code::Limit, Severity::Error);
}
