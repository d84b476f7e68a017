//! Mistakes, limits and missing calls. Each is reported at the user's line, as what it is.

use ascope_ascendc::device::has_name;
use ascope_base::DType::F32;
use ascope_base::{Code, Diagnostic, Severity};
use ascope_lang::Known;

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
        ("Cast(y, x, RoundMode::CAST_NONE, 8);", Code::NotOnDevice),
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
            "TQue<TPosition::VECIN, 1> all; GetTPipePtr()->InitBuffer(all, 1, -1); Abs(all.AllocTensor<float>()[1 << 16], x, 8);",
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
fn a_buffer_that_does_not_fit_is_an_error_only_if_its_missing_part_is_used() {
    let setup = "TBuf<> large, small; GetTPipePtr()->InitBuffer(large, -1);\n";
    let idle = bench().run_body(setup);
    idle.only(Code::BufferOverflow, Severity::Warning, 1);
    let within = bench().run_body(&format!("{setup}Abs(large.Get<float>(), x, 8);"));
    within.only(Code::BufferOverflow, Severity::Warning, 1);
    let uses = [
        "Abs(y, large.Get<float>()[49152], 8);",
        "large.Get<float>().SetValue(49152, 1);",
        "GetTPipePtr()->InitBuffer(small, 32); Abs(small.Get<float>(), x, 8);",
        "TQue<TPosition::VECIN, 1> later; GetTPipePtr()->InitBuffer(later, 1, 32); Abs(later.AllocTensor<float>(), x, 8);",
        "Tanh(y, x, 8);",
    ];
    for call in uses {
        let found = bench().run_body(&format!("{setup}{call}")).diagnostics;
        let error = found
            .iter()
            .find(|it| it.severity == Severity::Error)
            .expect(call);
        let lines = [&error.location, &error.related].map(|it| it.as_ref().unwrap().line);
        assert_eq!((error.code, lines), (Code::BufferOverflow, [1, 2]));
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
fn a_table_in_the_kernels_own_gm_is_unsupported() {
    let body = "static const __gm__ float table[8] = {}; GlobalTensor<float> g; g.SetGlobalBuffer((__gm__ float*)table); DataCopy(y, g, 8);";
    bench()
        .run_body(body)
        .only(Code::Unsupported, Severity::Error, 1);
}

#[test]
fn a_missing_call_is_told_from_a_wrong_one() {
    let code = |body| bench().compile(&bench().around(body)).err().unwrap()[0].code;
    assert_eq!(code("MrgSort4(y, x);"), Code::Unsupported);
    let threaded = "__simt_vf__ LAUNCH_BOUND(64) inline void Each() { Simt::GetThreadIdx(); }
        __global__ void kernel() { Each(); }";
    assert_eq!(
        bench().compile(threaded).err().unwrap()[0].code,
        Code::Unsupported
    );
    assert_eq!(code("Addd(y, x, x, 8);"), Code::CompileError);
    assert_eq!(code("Adds(y, x, 1, 8);"), Code::CompileError);
    assert_eq!(has_name("AscendC", "LayerNorm"), Known::Yes);
    assert_eq!(has_name("", "CopyIn"), Known::No);
    assert_eq!(has_name("TQue", "GetValue"), Known::No);
    assert_eq!(has_name("MatmulConfig", "anyField"), Known::Maybe);
}

#[test]
fn the_reserve_of_ub_can_be_taken_until_select_needs_it() {
    let run = |device, bytes: u32, call: &str| {
        bench().on(device).run(&format!(
            "__global__ __aicore__ void kernel(GM_ADDR, __gm__ float* y) {{
            TPipe pipe; TBuf<> all; pipe.InitBuffer(all, {bytes});
            auto last = all.Get<float>()[{bytes} / 4 - 64];
            Duplicate(last, 3.0f, 64); {call} y[0] = last(63);
        }}"
        ))
    };
    for (device, kib) in [("a2", 192), ("200i", 256)] {
        assert_eq!(run(device, (kib - 8) << 10, "").clean()[0], 3.0);
        let ran = run(device, kib << 10, "");
        ran.only(Code::BufferOverflow, Severity::Warning, 2);
        assert_eq!(ran.y[0], 3.0);
        let past = run(device, (kib << 10) + 32, "").diagnostics;
        assert_eq!(
            (past[0].code, past[0].severity),
            (Code::BufferOverflow, Severity::Error)
        );
    }
    let select =
        "Select(last, all.Get<uint8_t>(), last, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);";
    run("a2", 184 << 10, select).clean();
    let beside = run("a2", 185 << 10, select);
    beside.only(Code::BufferOverflow, Severity::Warning, 2);
    // Here the data starts at the first byte of the reserve.
    let ran = run("a2", (184 << 10) + 256, select);
    let at_select = |it: &&Diagnostic| it.location.as_ref().is_some_and(|at| at.line == 4);
    let found = ran.diagnostics.iter().find(at_select);
    assert_eq!(found.map(|it| it.code), Some(Code::BufferOverflow));
}

#[test]
fn a_load_beside_its_tensor_says_on_which_side() {
    let load = |first: i32| {
        bench().run(&format!(
            "__global__ __aicore__ void kernel(__gm__ float* x, __gm__ float* y) {{
            GlobalTensor<float> from; from.SetGlobalBuffer(x + {first});
            LocalTensor<float> tile(TPosition::VECIN, 0, 64);
            DataCopy(tile, from, 64); y[0] = tile(0);
        }}"
        ))
    };
    assert!(
        load(-8)
            .only(Code::OutOfBounds, Severity::Error, 4)
            .contains("32 bytes before x")
    );
    let past = load(60);
    assert!(
        past.only(Code::OutOfBounds, Severity::Error, 4)
            .contains("240 bytes past x")
    );
    assert!(past.y[0] == 60.0 && past.trace.is_some());
    assert!(load(10_000).trace.is_none());
}

#[test]
fn a_read_may_race_only_with_a_store_that_changes_nothing() {
    let run = |writer: u32, again: f32, sync: &str| {
        bench().blocks(3).run(&format!(
            "__global__ __aicore__ void kernel(GM_ADDR, __gm__ float* y) {{
            GlobalTensor<float> gm; gm.SetGlobalBuffer(y); LocalTensor<float> tile(TPosition::VECIN, 0, 8);
            Duplicate(tile, block_idx == 0 ? 1.0f : {again:?}f, 8); PipeBarrier<PIPE_ALL>();
            if (block_idx == 0) DataCopy(gm, tile, 8);
            {sync}
            if (block_idx == {writer}) DataCopy(gm, tile, 8);
            if (block_idx == 3 - {writer}) DataCopy(tile, gm, 8);
        }}"
        ))
    };
    let sync = "CrossCoreSetFlag<0, PIPE_MTE3>(1); CrossCoreWaitFlag(1);";
    // Block 2 sets the flag last, and so goes on first.
    for (writer, later_line) in [(1, 6), (2, 7)] {
        run(writer, 1.0, sync).only(Code::CoreOverlap, Severity::Warning, later_line);
        run(writer, 2.0, sync).only(Code::CoreOverlap, Severity::Error, later_line);
        assert_eq!(
            run(writer, 1.0, "").diagnostics[0].severity,
            Severity::Error
        );
    }
}

#[test]
fn polling_is_unsupported_and_not_a_mistake() {
    for flags in [1, 2, 48] {
        let source = format!(
            "__global__ __aicore__ void kernel(__gm__ float* x, GM_ADDR) {{
            GlobalTensor<float> flag; flag.SetGlobalBuffer(x); for (int i = 0; flag(i % {flags}) != 0.3f; i++)
            DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(flag);
            }}"
        );
        let outcome = bench().blocks(2).run(&source);
        outcome.only(Code::Unsupported, Severity::Error, 3);
    }
}

#[test]
fn a_kernel_cannot_declare_a_native_of_its_own() {
    for declaration in [
        "void __asc_transpose(int);",
        "void __asc_nothing(int);",
        "void __host_copy(int);",
    ] {
        let call = declaration["void ".len()..].replace("int", "1");
        let source = format!(
            "namespace own {{ extern \"native\" {declaration} }}
            extern \"C\" __global__ void kernel(GM_ADDR x, GM_ADDR y) {{ own::{call} }}"
        );
        let errors = bench().compile(&source).unwrap_err();
        assert_eq!(errors[0].code, Code::CompileError, "{declaration}");
    }
}

#[test]
fn a_native_that_is_given_too_few_arguments_stops_the_kernel() {
    let source = "#include \"stale.h\"
        extern \"C\" __global__ void kernel(GM_ADDR x, GM_ADDR y) { stale::__asc_transpose(1); }";
    let outcome = bench().run(source);
    outcome.only(Code::RunError, Severity::Error, 2);
    let message = &outcome.diagnostics[0].message;
    assert_eq!(message.key(), "native.argument-count");
    assert_eq!(message.fact("needed"), Some("2"));
}
