//! GetSystemCycle reads the time that the model gives.

use ascope_case::{Pipe, Status};

use crate::kernel;

#[test]
fn the_clock_shows_the_cycles_between_two_readings() {
    let body = r#"Duplicate(a, 1.0f, 4096);
        Sync();
        int64_t start = GetSystemCycle();
        for (int turn = 0; turn < 100; ++turn) Exp(b, a, 4096);
        Sync();
        printf("%ld", GetSystemCycle() - start);
        DataCopy(y, a, 64);"#;
    let report = kernel(body, "expect.output=input * 0 %2B 1");
    assert_eq!(report.status(), Status::Pass);
    let lines = report.timing.unwrap().lines;
    let exp = lines
        .iter()
        .map(|line| line.busy[Pipe::Vector.index()])
        .max();
    let ticks: u64 = report.console.parse().unwrap();
    assert!(ticks.abs_diff(exp.unwrap() * 50 / 1850) <= 1, "{ticks}");
}

#[test]
fn readings_in_an_output_are_no_garbage_and_a_wait_for_the_clock_ends() {
    let body = "int64_t start = GetSystemCycle();
        while (GetSystemCycle() - start < 100) {}
        Adds(a, b, 1.0f, 64);
        for (int i = 0; i < 64; ++i) y.SetValue(i, float(GetSystemCycle()));";
    assert_eq!(kernel(body, "shape.output=64").diagnostics, []);
}
