//! A program with a `main`: its files, its launches, and its mistakes with memory.

use ascope_case::{Code, DType, Severity, Shape, Status, Tensor, TensorSpec};
use ascope_engine::{Files, last_writer};

use crate::{case, describe, edited, figures, first_finding, needs, rows, run, run_with};

const TEXT: &str = include_str!("samples/double.asc");
const DOUBLE: [(&str, &str); 2] = [
    ("data_utils.h", "#error needs a file system"),
    ("double.asc", TEXT),
];

fn floats(value: f32) -> Tensor {
    Tensor {
        spec: TensorSpec {
            dtype: DType::U8,
            shape: Shape(vec![1024]),
        },
        bytes: value.to_le_bytes().repeat(256),
    }
}

#[test]
fn each_file_is_a_row_with_the_type_that_the_kernel_uses() {
    assert_eq!(
        rows(&describe(&DOUBLE, "defines=LENGTH=64")),
        [
            "input_x Input f32[64]",
            "output Output f32[64]",
            "golden Golden f32[64]"
        ]
    );
}

#[test]
fn each_launch_is_timed_and_main_has_its_say() {
    let report = run(
        &DOUBLE,
        "shape.input_x=4,64&expect.output=4 * input_x",
        Status::Pass,
    );
    assert_eq!((&*report.console, report.exit_code), ("same\n", Some(0)));
    assert_eq!(figures(&report), ["work.count=128", "work.factor=2.0"]);
    let timing = report.timing.unwrap();
    let launches = timing.launches.iter();
    assert_eq!(
        launches.clone().map(|it| it.blocks).collect::<Vec<_>>(),
        [2, 4]
    );
    assert_eq!(launches.map(|it| it.cycles).sum::<u64>(), timing.cycles);
}

#[test]
fn a_golden_file_comes_from_the_reference_and_is_never_generated() {
    let wrong = run(&DOUBLE, "expect.golden=3 * input_x", Status::Wrong);
    assert_eq!((&*wrong.console, wrong.exit_code), ("different\n", Some(1)));

    let missing = run(&DOUBLE, "", Status::Unchecked);
    assert_eq!(
        (first_finding(&missing).1, missing.exit_code),
        ("form.no-golden", Some(2))
    );
    assert_eq!(
        needs(&describe(&DOUBLE, "in.golden=uniform")),
        [("in.golden", "form.generated-golden")]
    );
}

#[test]
fn raw_files_take_the_rows_type() {
    let files =
        [("input_x", 1.5), ("golden", 6.0)].map(|(name, value)| (name.to_owned(), floats(value)));
    let report = run_with(&DOUBLE, "in.input_x=file&in.golden=file", files.into());
    assert_eq!((report.status(), report.exit_code), (Status::Pass, Some(0)));
}

#[test]
fn a_tensor_must_fit_its_file() {
    let info = describe(&DOUBLE, "shape.input_x=257");
    assert_eq!(needs(&info), [("shape.input_x", "form.file-too-long")]);
    let report = run(&DOUBLE, "expect.output=4 * input_x[:10]", Status::Pass);
    assert_eq!(report.accuracies().next().unwrap().elements, 10);
}

#[test]
fn a_program_that_checks_itself_fails_by_its_exit_code() {
    let report = run(&[("a.cpp", "int main() { return 3; }")], "", Status::Fault);
    assert_eq!(
        (first_finding(&report).1, report.exit_code),
        ("verdict.exit-code", Some(3))
    );
    run(
        &[(
            "a.cpp",
            "int main(int argc, char** argv) { return argc - 1; }",
        )],
        "",
        Status::Unchecked,
    );
}

#[test]
fn mistakes_with_device_memory_are_found_at_their_line() {
    let finding = |from, to, status| {
        let report = run(
            &[("a.asc", &edited(TEXT, from, to))],
            "expect.output=4 * input_x",
            status,
        );
        let (code, key, line) = first_finding(&report);
        (code, key.to_owned(), line)
    };
    let fault = |from, to| {
        let (_, key, line) = finding(from, to, Status::Fault);
        format!("{key} {line}")
    };
    assert_eq!(
        fault("(x, y, Work", "(host, y, Work"),
        "host.host-pointer 43"
    );
    assert_eq!(fault("aclrtFree(x);", "x[0] = 1;"), "host.device-memory 48");
    assert_eq!(fault("aclrtFree(x);", "aclrtFree(y);"), "host.bad-free 49");
    assert_eq!(
        fault("(x, size, host", "(x + 8, size, host"),
        "host.past-allocation 42"
    );
    assert_eq!(
        fault("Stream(stream);", "Stream(stream); aclrtFree(y);"),
        "host.not-allocated 46"
    );
    assert_eq!(
        fault("(x, size, host", "(x, 8, host"),
        "host.copy-too-long 42"
    );
    assert_eq!(
        finding("&y, size,", "&y, 1L << 40,", Status::Limit).0,
        Code::Limit
    );
    assert_eq!(
        finding("&y, size,", "&y, 32,", Status::Fault),
        (Code::OutOfBounds, "gm.out-of-bounds".to_owned(), 27)
    );
}

#[test]
fn a_kernel_in_another_file_is_launched_by_name() {
    let kernel = r#"#include "kernel_operator.h"
        struct Pair { int32_t a, b; };
        extern "C" __global__ __aicore__ void sum(GM_ADDR y, float scale, Pair pair) {
            *(__gm__ float*)y = scale * (pair.a + pair.b);
        }"#;
    let main = r#"#include "aclrtlaunch_sum.h"
        #include "data_utils.h"
        int main() {
            void* y;
            float result;
            int32_t pair[2] = {3, 4};
            aclrtMalloc(&y, 4, ACL_MEM_MALLOC_HUGE_FIRST);
            CHECK_ACL(ACLRT_LAUNCH_KERNEL(sum)(1, nullptr, y, 2, &pair));
            aclrtSynchronizeStream(nullptr);
            aclrtMemcpy(&result, 4, y, 4, ACL_MEMCPY_DEVICE_TO_HOST);
            WriteFile("y.bin", &result, 4);
        }"#;
    let report = run(
        &[("main.cpp", main), ("sum.cpp", kernel)],
        "expect.y=14",
        Status::Pass,
    );
    assert!(
        report
            .diagnostics
            .iter()
            .all(|it| it.severity != Severity::Warning)
    );
}

#[test]
fn several_programs_need_a_choice() {
    let files = [
        ("a.asc", "int main() { return 0; }"),
        ("b.asc", "int main() { return 1; }"),
    ];
    assert_eq!(describe(&files, "").entries, ["a.asc", "b.asc"]);
    assert_eq!(run(&files, "entry=b.asc", Status::Fault).exit_code, Some(1));
}

#[test]
fn an_endless_main_meets_the_budget_and_keeps_what_it_printed() {
    let text = "#include <cstdio>\nint main() {\nprintf(\"begun\");\nfor (;;) {}\n}";
    let report = run(&[("a.cpp", text)], "steps=100000", Status::Limit);
    assert_eq!((&*report.console, first_finding(&report).2), ("begun", 4));
}

#[test]
fn an_elements_last_writer_is_found_through_its_copy() {
    let writer = last_writer(&case(&DOUBLE, ""), Files::new(), "output", 200).unwrap();
    assert_eq!((writer.block, writer.location.line), (3, 27));
}

#[test]
fn a_files_name_and_length_are_those_of_the_real_run() {
    let text = r#"#include "data_utils.h"
        int main() {
            int32_t* values;
            size_t size = 16;
            aclrtMallocHost((void**)&values, size);
            ReadFile("./input/x.bin", size, values, size);
            WriteFile("output/x.bin", values + 1, 4 * values[0]);
        }"#;
    // The room that the input leaves is zero.
    let report = run(
        &[("a.cpp", text)],
        "shape.x=3&in.x=3..3&expect.output_x=[3, 3, 0]",
        Status::Pass,
    );
    assert_eq!(first_finding(&report).1, "form.input-short");
    let report = run(&[("a.cpp", text)], "in.x=2..2", Status::Unchecked);
    assert_eq!(
        rows(&report.description),
        ["x Input i32[4]", "output_x Output i32[2]"]
    );
}

#[test]
fn a_program_can_define_tiling_data_as_an_operator_does() {
    let text = r#"#include "tiling/tiling_api.h"
        BEGIN_TILING_DATA_DEF(Sizes)
        TILING_DATA_FIELD_DEF(uint32_t, cores);
        END_TILING_DATA_DEF;
        REGISTER_TILING_DATA_CLASS(Show, Sizes)
        __global__ __aicore__ void show(uint32_t cores) { printf("%u", cores); }
        int main() {
            Sizes sizes;
            sizes.set_cores(platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAic());
            uint32_t saved;
            sizes.SaveToBuffer(&saved, sizes.GetDataSize());
            show<<<1, nullptr, nullptr>>>(saved);
        }"#;
    assert_eq!(run(&[("a.cpp", text)], "", Status::Unchecked).console, "24");
}

#[test]
fn what_the_build_would_supply_is_named() {
    let files = [("a.cpp", "int main() { return SCENARIO_NUM; }")];
    let hint = run(&files, "", Status::Fault).diagnostics.remove(1).message;
    assert_eq!(
        (hint.key(), hint.fact("name")),
        ("host.build-macro", Some("SCENARIO_NUM"))
    );
    run(&files, "defines=SCENARIO_NUM=0", Status::Unchecked);
    run(
        &[("a.cpp", "#include \"acl/acl_prof.h\"")],
        "",
        Status::Unsupported,
    );
    run(&[("a.cpp", "#include \"mine.h\"")], "", Status::Fault);
}

#[test]
fn endless_launches_and_copies_meet_a_limit() {
    let limit = |body: &str, steps: &str| {
        let text = format!(
            "#include \"acl/acl.h\"
            __global__ __aicore__ void idle() {{}}
            int main() {{
                void* memory;
                aclrtMalloc(&memory, 1 << 20, ACL_MEM_MALLOC_HUGE_FIRST);
                for (;;) {body};
            }}"
        );
        let report = run(&[("a.cpp", &text)], steps, Status::Limit);
        first_finding(&report).1.to_owned()
    };
    assert_eq!(
        limit("idle<<<1, nullptr, nullptr>>>()", ""),
        "host.too-many-launches"
    );
    assert_eq!(
        limit("aclrtMemset(memory, 1 << 20, 0, 1 << 20)", "steps=1e7"),
        "vm.steps"
    );
}

#[test]
fn a_kernel_initialises_only_the_globals_that_it_uses() {
    let text = r#"#include "tiling/platform/platform_ascendc.h"
        int cores = printf("host ") + platform_ascendc::PlatformAscendC(nullptr).GetCoreNum();
        int twice(int x) { return 2 * x; }
        int two = twice(1);
        int four = twice(two);
        __global__ __aicore__ void show() { printf("%d ", four); }
        int main() { show<<<2, nullptr, nullptr>>>(); }"#;
    assert_eq!(
        run(&[("a.cpp", text)], "", Status::Unchecked).console,
        "host 4 4 "
    );
}

#[test]
fn a_short_input_is_followed_by_zeros_on_the_device() {
    let text = edited(TEXT, "(host, size, y, size,", "(host, 1024, y, 1024,");
    let text = edited(
        &text,
        "output.bin\", host, size",
        "output.bin\", host + 512, 512",
    );
    let report = run(
        &[("a.asc", &text)],
        "shape.input_x=128&expect.output=0 * input_x",
        Status::Pass,
    );
    assert_eq!(first_finding(&report).1, "form.input-short");
}
