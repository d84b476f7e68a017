//! Mistakes, limits and missing calls. Each is reported at the user's line, as what it is.

use ascope_ascendc::device::is_vendor_name;
use ascope_case::DType::F32;
use ascope_case::{Code, Severity};

use crate::bench::Bench;

fn bench() -> Bench {
    Bench::new(F32, 0..64)
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    let mistakes = [
        ("Abs(y[1], x, 8);", Code::Misaligned),
        ("Abs(y, x, -1);", Code::OutOfBounds),
        ("Sigmoid(y[3], x, 8);", Code::Misaligned),
        ("y.SetValue(64, 1);", Code::OutOfBounds),
        ("y.SetValue(1u << 28, 1);", Code::OutOfBounds),
        ("Abs(y, x, 64, 256, {});", Code::RepeatOverflow),
        ("Abs(y, LocalTensor<float>(), 8);", Code::RunError),
        ("DataCopy(y, GlobalTensor<float>(), 8);", Code::RunError),
        (
            "TQue<TPosition::VECIN, 1>().AllocTensor<float>();",
            Code::QueueMisuse,
        ),
        ("DataCopy(y, x, 9);", Code::CopyTruncated),
        ("Cast(y, x, (RoundMode)9, 8);", Code::BadArgument),
        ("Not(y, x, 8);", Code::NotOnDevice),
        (
            "Select(y, tmp, x, x, SELMODE::VSEL_TENSOR_SCALAR_MODE, 8);",
            Code::BadArgument,
        ),
        (
            "SetMaskCount(); Abs<float, false>(y, x, MASK_PLACEHOLDER, 1, {1, 1, 0, 0});",
            Code::OutOfBounds,
        ),
        ("WaitFlag<HardEvent::V_S>(3);", Code::Deadlock),
        ("SetFlag<HardEvent::V_S>(-1);", Code::BadArgument),
        ("assert(N == 1, \"N is %d\", N);", Code::RunError),
        ("int* none = nullptr; y(0) = *none;", Code::OutOfBounds),
        (
            "TBuf<> all; GetTPipePtr()->InitBuffer(all, -1);",
            Code::BufferOverflow,
        ),
        (
            "uint64_t gaps[] = {5, 0}; Gather(y, x, tmp.ReinterpretCast<uint32_t>(), 0, gaps, 1, 8);",
            Code::Unsupported,
        ),
    ];
    for (mistake, code) in mistakes {
        bench()
            .run_body(&format!("\n{mistake}"))
            .only(code, Severity::Error, 2);
    }
}

#[test]
fn a_race_names_both_lines() {
    let source = "__global__ __aicore__ void kernel(__gm__ float* x, GM_ADDR) {
        GlobalTensor<float> from; from.SetGlobalBuffer(x);
        TPipe pipe; TBuf<> buffer; pipe.InitBuffer(buffer, 256);
        DataCopy(buffer.Get<float>(), from, 64);
        DumpTensor(buffer.Get<float>(), 0, 1);
        Exp(buffer.Get<float>(), buffer.Get<float>(), 64);
    }";
    let ran = bench().run(source);
    ran.only(Code::Race, Severity::Error, 6);
    assert_eq!(
        ran.diagnostics[0].related.as_ref().unwrap().to_string(),
        "kernel.cpp:4"
    );
}

#[test]
fn a_second_pipe_draws_a_warning() {
    let ran = bench().run(
        "__global__ __aicore__ void kernel(GM_ADDR, GM_ADDR) {
        TPipe first, second; TBuf<> a, b;
        first.InitBuffer(a, 150000);
        second.InitBuffer(b, 150000);
    }",
    );
    ran.only(Code::QueueMisuse, Severity::Warning, 4);
}

#[test]
fn all_blocks_share_one_budget() {
    let source = "__global__ __aicore__ void kernel(GM_ADDR, GM_ADDR) {
        for (volatile int i = 0; i < 1000; i++) {}
    }";
    let bench = Bench {
        steps: 100_000,
        ..bench()
    };
    bench.run(source).clean();
    bench
        .blocks(100)
        .run(source)
        .only(Code::Limit, Severity::Error, 2);
}

#[test]
fn too_many_blocks_are_refused() {
    let ran = bench()
        .blocks(u32::MAX)
        .run("__global__ __aicore__ void kernel(GM_ADDR, GM_ADDR) {}");
    ran.only(Code::BadArgument, Severity::Error, 1);
}

#[test]
fn a_missing_call_is_told_from_a_wrong_one() {
    let code = |body| bench().compile(&bench().around(body)).err().unwrap()[0].code;
    assert_eq!(code("MrgSort4(y, x);"), Code::Unsupported);
    assert_eq!(code("y = x + x;"), Code::Unsupported);
    assert_eq!(code("Addd(y, x, x, 8);"), Code::CompileError);
    assert_eq!(code("Adds(y, x, 1, 8);"), Code::CompileError);
    assert!(is_vendor_name("LayerNorm") && !is_vendor_name("Add") && !is_vendor_name("CopyIn"));
}
