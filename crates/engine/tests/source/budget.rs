//! The step budget: it counts work, names the endless loop, and spares a kernel that gets on.

use super::*;

const OUT_OF_STEPS: &str = "vm.steps";

/// The body is on line 10. `a` and `b` are tensors of 8192 floats in UB, and `gm` is 4 MiB of GM.
fn kernel(body: &str) -> String {
    format!(
        "#include \"kernel_operator.h\"
        using namespace AscendC;
        __global__ __aicore__ void k(__gm__ float* x) {{
            TPipe pipe; TBuf<> first, second;
            pipe.InitBuffer(first, 32768); pipe.InitBuffer(second, 32768);
            auto a = first.Get<float>(), b = second.Get<float>();
            GlobalTensor<float> gm; gm.SetGlobalBuffer(x);
            Duplicate(a, 1.5f, 8192);
            PipeBarrier<PIPE_ALL>();
            {body}
        }}"
    )
}

/// The body is on line 10. `memory` is 1 MiB.
fn program(body: &str) -> String {
    format!(
        "#include <cstring>
        #include <iostream>
        #include <random>
        #include <vector>
        #include \"acl/acl.h\"
        #include \"kernel_operator.h\"
        __global__ __aicore__ void spin(int turns) {{ for (volatile int i = 0; i < turns; i++) {{}} }}
        int main() {{
            char* memory = (char*)malloc(1 << 20);
            {body}
        }}"
    )
}

fn run_kernel(body: &str, steps: &str, status: Status) -> Report {
    let fields = format!("shape.x=1048576&in.x=1..2&set.blocks=1&steps={steps}");
    run(&[("k.cpp", &kernel(body))], &fields, status)
}

fn run_program(body: &str, steps: &str, status: Status) -> Report {
    run(
        &[("a.cpp", &program(body))],
        &format!("steps={steps}"),
        status,
    )
}

/// The two loops take the same instructions, and differ in the size that they give a call.
#[test]
fn a_call_counts_by_its_size() {
    let turns = |call: &str, size: u32| {
        format!("int n = {size}; for (int i = 0; i < 500; i++) {{ {call}; }}")
    };
    let in_kernels = [
        "Exp(b, a, n)",
        "Cast(b.ReinterpretCast<int>(), a, RoundMode::CAST_RINT, n)",
        "DataCopy(b, gm, DataCopyParams(n / 8, 1, 1, 0)); PipeBarrier<PIPE_ALL>()",
        "DataCopy(gm, a, DataCopyParams(n / 8, 1, 0, 1)); PipeBarrier<PIPE_ALL>()",
    ];
    for call in in_kernels {
        run_kernel(&turns(call, 8), "1e6", Status::Unchecked);
        let report = run_kernel(&turns(call, 8192), "1e6", Status::Limit);
        assert_eq!(
            first_finding(&report),
            (Code::Limit, OUT_OF_STEPS, 10),
            "{call}"
        );
    }
    let on_the_host = [
        "memset(memory, i, n)",
        "memcpy(memory, memory + n, n)",
        "delete[] new char[n]",
        "std::vector<char> all(n)",
        "snprintf(memory, 8, \"%*d\", n, i)",
        "spin<<<n / 8 % 999, nullptr, nullptr>>>(0)",
    ];
    for call in on_the_host {
        run_program(&turns(call, 8), "1e7", Status::Unchecked);
        let report = run_program(&turns(call, 1 << 19), "1e7", Status::Limit);
        assert_eq!(first_finding(&report).1, OUT_OF_STEPS, "{call}");
    }
}

#[test]
fn accesses_that_are_far_apart_count_for_more() {
    let walk = |stride: u32| {
        let turn = format!("large[(1 << 24) + i * {stride}u % (1 << 25)] = 1");
        format!("char* large = (char*)calloc(3, 1 << 24); for (int i = 0; i < 900000; i++) {turn};")
    };
    run_program(&walk(1), "2e7", Status::Unchecked);
    run_program(&walk(4099), "2e7", Status::Limit);
}

#[test]
fn a_product_counts_by_its_size() {
    let text = "#include \"kernel_operator.h\"
        using namespace AscendC;
        __global__ __aicore__ void k(GM_ADDR x) {
            LocalTensor<half> a(TPosition::A2, 0, 16384), b(TPosition::B2, 0, 16384);
            LocalTensor<float> c(TPosition::CO1, 0, 16384);
            for (int i = 0; i < 100; i++) {
                Mmad(c, a, b, MmadParams(SIDE, SIDE, SIDE, 0, false, true));
                PipeBarrier<PIPE_M>();
            }
        }";
    for (side, status) in [(16, Status::Unchecked), (128, Status::Limit)] {
        let fields = format!("in.x=1..2&set.blocks=1&steps=1e6&defines=SIDE={side}");
        run(&[("k.cpp", text)], &fields, status);
    }
}

#[test]
fn only_a_kernel_that_gets_further_is_spared() {
    let tiles = |turns: u32, start: &str| {
        format!(
            "for (int i = 0; i < {turns}; i++) {{ DataCopy(a, gm[{start}], 8192); \
            PipeBarrier<PIPE_ALL>(); Exp(b, a, 8192); PipeBarrier<PIPE_ALL>(); }}"
        )
    };
    run_kernel(&tiles(128, "i * 8192"), "1e5", Status::Unchecked);
    run_kernel(&tiles(128, "0"), "1e5", Status::Limit);
    run_kernel(&tiles(256, "i % 128 * 8192"), "1e5", Status::Limit);
}

#[test]
fn fresh_memory_for_each_launch_earns_nothing() {
    let text = "#include \"acl/acl.h\"
        #include \"kernel_operator.h\"
        using namespace AscendC;
        __global__ __aicore__ void k(__gm__ float* y) {
            TPipe pipe; TBuf<> buffer; pipe.InitBuffer(buffer, 32768);
            Duplicate(buffer.Get<float>(), 0.f, 8192);
            for (int i = 0; i < 20; i++) Exp(buffer.Get<float>(), buffer.Get<float>(), 8192);
            *y = 1;
        }
        int main() {
            for (int i = 0; i < 200; i++) {
                void* y;
                aclrtMalloc(&y, 64, ACL_MEM_MALLOC_HUGE_FIRST);
                k<<<1, nullptr, nullptr>>>((float*)y);
            }
        }";
    let report = run(&[("a.cpp", text)], "steps=1e7", Status::Limit);
    assert_eq!(first_finding(&report), (Code::Limit, OUT_OF_STEPS, 11));
}

#[test]
fn the_loop_that_never_ends_is_named_among_those_that_do() {
    let nest = |inner: &str| {
        format!(
            "auto work = [&] {{ for (int k = 0; k < 50; k++) {inner}; }};
            for (int i = 0; i < 5; i++) {{
                for (int j = 0; j < 9; j++) work();
                while (i == 3) {{
                    for (int j = 0; j < 9; j++) work();
                }}
            }}"
        )
    };
    for steps in ["2e7", "20001234", "21e6"] {
        let in_kernel = run_kernel(&nest("Abs(b, a, 64)"), steps, Status::Limit);
        let in_main = run_program(&nest("memory[k]++"), steps, Status::Limit);
        for report in [in_kernel, in_main] {
            assert_eq!(first_finding(&report), (Code::Limit, OUT_OF_STEPS, 13));
        }
    }
    let launches = "for (;;)\n spin<<<1, nullptr, nullptr>>>(9999);";
    assert_eq!(
        first_finding(&run_program(launches, "1e7", Status::Limit)).2,
        10
    );
}

#[test]
fn the_cycles_do_not_depend_on_the_budget() {
    let body = "int sum = 0; for (int i = 0; i < 20000; i++) sum += i; gm.SetValue(0, sum);";
    let cycles = |steps: u32| {
        let fields = format!("in.x=1..2&set.blocks=1&steps={steps}");
        let report = run_with(&[("k.cpp", &kernel(body))], &fields, Files::new());
        report.timing.map(|timing| timing.cycles)
    };
    // The least budget that is enough has the kernel end under watch.
    let steps: Vec<_> = (1..200).map(|it| it * 1000).collect();
    let least = steps[steps.partition_point(|&it| cycles(it).is_none())];
    assert_eq!(cycles(least), cycles(1 << 30));
}

/// Formatting that many floats would take several times the budget.
#[test]
fn nothing_is_formatted_for_a_full_console() {
    let fill = "printf(\"%300000d\", 1); for (int i = 0; i < 10000; i++)";
    for call in [
        "printf(\"%f %f %f\", 1.5, 2.5, 3.5)",
        "std::cout << 1.5 << 2.5 << 3.5",
    ] {
        let report = run_program(&format!("{fill} {call};"), "4e6", Status::Unchecked);
        assert_eq!(first_finding(&report).1, "verdict.console-cut");
    }
    let kept = "char text[9]; snprintf(text, 9, \"%d\", 42); return strcmp(text, \"42\");";
    run_program(&format!("{fill} {{}} {kept}"), "4e6", Status::Unchecked);
}

#[test]
fn small_allocations_count_with_their_bookkeeping() {
    let body = "malloc((1 << 30) - (2 << 20)); for (int i = 0; i < 20000; i++) malloc(1);";
    let report = run_program(body, "1e9", Status::Limit);
    assert_eq!(first_finding(&report), (Code::Limit, "vm.heap", 10));
}

/// It is a hundredth of four million elements, with a hundredth of the default budget.
#[test]
fn a_main_can_fill_and_compare_its_vectors() {
    let body = "std::vector<float> x(41943), y(x.size()), sum(x.size());
        std::mt19937 engine(1);
        std::uniform_real_distribution<float> draw(-1, 1);
        for (size_t i = 0; i < x.size(); i++) { x[i] = draw(engine); y[i] = draw(engine); }
        for (size_t i = 0; i < x.size(); i++) sum[i] = x[i] + y[i];
        int bad = 0;
        for (size_t i = 0; i < x.size(); i++) bad += std::fabs(sum[i] - x[i] - y[i]) > 1;
        return bad;";
    for distribution in ["uniform_real", "normal"] {
        run_program(
            &body.replace("uniform_real", distribution),
            "1e7",
            Status::Unchecked,
        );
    }
}

#[test]
fn the_quick_way_to_a_normal_deviate_gives_the_same_bits() {
    let body = "struct Other { std::mt19937 inner; auto operator()() { return inner(); } } other;
        std::mt19937 engine;
        std::normal_distribution<double> draw(1, 3);
        engine(), other();
        for (int i = 0; i < 1000; i++) if (draw(engine) != draw(other)) return 1;";
    run_program(body, "1e7", Status::Unchecked);
}

#[test]
fn a_kernel_that_only_waits_is_not_bound_by_its_launch() {
    let text = "#include \"kernel_operator.h\"
        __global__ __aicore__ void k(GM_ADDR x) { for (int i = 0; i < TURNS; i++) AscendC::SyncAll(); }";
    for (turns, key) in [(0, "bound.launch"), (1000, "bound.waiting")] {
        let fields = format!("in.x=1..2&set.blocks=48&defines=TURNS={turns}");
        let report = run(&[("k.cpp", text)], &fields, Status::Unchecked);
        assert_eq!(report.timing.unwrap().bound().key(), key);
    }
}
