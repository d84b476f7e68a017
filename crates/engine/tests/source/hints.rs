//! A learner's mistake with a call gets the rule that it broke.

use ascope_case::Status;

use crate::run;

#[track_caller]
fn hint(text: &str) -> String {
    let report = run(&[("kernel.cpp", text)], "", Status::Fault);
    report.diagnostics.last().unwrap().message.key().to_owned()
}

#[test]
fn each_misfit_has_its_hint() {
    let mistakes = [
        ("DataCopy(halves, g, 8);", "hint.copy"),
        ("pipe.InitBuffer(queue, 32);", "hint.init-buffer"),
        ("Add(x, g, x, 8);", "hint.global-operand"),
        ("Mul(x, x, 2.0f, 8);", "hint.scalar-operand"),
        ("Add(x, x, x);", "hint.operands"),
        ("queue.Enque(x);", "compile.unknown-near"),
        ("queue.freeTensor(x);", "compile.unknown-near"),
    ];
    for (mistake, key) in mistakes {
        let text = format!(
            "#include \"kernel_operator.h\"
            using namespace AscendC;
            __global__ __aicore__ void kernel() {{
                TPipe pipe; TQue<TPosition::VECIN, 1> queue;
                GlobalTensor<float> g; LocalTensor<float> x; LocalTensor<half> halves;
                {mistake}
            }}"
        );
        assert_eq!(hint(&text), key);
    }
}

#[test]
fn a_kernel_with_no_include_is_told_which() {
    let text = "__global__ __aicore__ void kernel() { AscendC::TPipe pipe; }";
    assert_eq!(hint(text), "host.no-include");
}
