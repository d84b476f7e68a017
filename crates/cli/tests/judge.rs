//! `ascope judge`, as a user runs it.

// Each test program uses a part of it.
#[allow(dead_code)]
mod common;

use common::Shell;
use serde_json::{Value, json};

const INCREMENT: &str = include_str!("../../engine/tests/judge/samples/increment.cpp");
const KERNEL: &str = "judge k.cpp --shape 512 --set length=512";

fn shell_with(list: &str) -> Shell {
    let shell = Shell::new();
    shell.write("k.cpp", INCREMENT.as_bytes());
    shell.write("cases.txt", list.as_bytes());
    shell
}

fn column(answer: &Value, name: &str) -> Value {
    let cases = answer["cases"].as_array().unwrap().iter();
    cases.map(|case| case[name].clone()).collect()
}

#[test]
fn it_ends_with_the_contests_lines_and_each_link_runs_its_case() {
    let shell = shell_with("\u{feff}f16 [992]\r\nf32 【8，333】 axes=random # tail\r\n");
    let answer = shell.json("judge logsumexp --cases cases.txt", 0);
    let rerun = |link: &Value| shell.json(&format!("run {}", link.as_str().unwrap()), 0);
    let links = column(&answer, "link");
    let [first, second] = [0, 1].map(|row| rerun(&links[row])["time_us"].as_f64().unwrap());
    let sum = first + second;
    let end = format!(
        "Case1: Pass, Result: {first:.2}\nCase2: Pass, Result: {second:.2}\nprof_sum: {sum:.2}\n"
    );
    let out = shell.ascope("judge logsumexp --cases cases.txt").out;
    assert!(out.ends_with(&end), "{out}");
    assert!(out.contains(links[1].as_str().unwrap()));
}

#[test]
fn the_exit_status_is_that_of_the_worst_case() {
    let shell = shell_with("[512]\n[12] blocks=1");
    let judge = |options: &str, status| {
        let answer = shell.json(&format!("{KERNEL} --cases cases.txt{options}"), status);
        (column(&answer, "verdict"), answer["prof_sum"].is_null())
    };
    assert_eq!(
        judge(" --expect y=x+1", 0),
        (json!(["pass", "pass"]), false)
    );
    assert_eq!(judge("", 0), (json!(["not-checked", "not-checked"]), true));
    let short = judge(" --expect y=x+1 -D FAULT=SHORT_COPY", 1);
    assert_eq!(short, (json!(["pass", "wrong-answer"]), true));
    let late = judge(" --expect y=x+1 --time-limit-us 0.1", 1);
    assert_eq!(late, (json!(["run-failed", "run-failed"]), true));
    assert_eq!(
        judge(" --steps 10", 3),
        (json!(["not-run", "not-run"]), true)
    );
}

#[test]
fn a_link_carries_the_list_and_the_time_limit() {
    let shell = shell_with("f16 [7]; f32 [64, 4096]");
    let link = shell
        .ascope("link add --cases cases.txt --time-limit-us 1.5")
        .out;
    assert_eq!(shell.ascope(&format!("link {}", link.trim())).out, link);
    let answer = shell.json(&format!("judge {}", link.trim()), 1);
    assert_eq!(column(&answer, "verdict"), json!(["pass", "run-failed"]));
    shell.json(&format!("judge {} --time-limit-us none", link.trim()), 0);
}

#[test]
fn the_printed_list_is_the_default_one_and_leaves_options_alone() {
    let shell = Shell::new();
    let list = shell.ascope("judge reduce --print-cases").out;
    let utf_16 = "\u{feff}".encode_utf16().chain(list.encode_utf16());
    shell.write(
        "saved.txt",
        &utf_16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let times = |line| column(&shell.json(line, 0), "time_us");
    assert_eq!(
        times("judge reduce --cases saved.txt"),
        times("judge reduce")
    );

    let list = shell
        .ascope("judge logsumexp --device a2 --dtype bf16 --print-cases")
        .out;
    assert!(!list.contains("200i") && list.lines().all(|it| it.starts_with("bf16")));
}

#[test]
fn only_a_list_from_a_file_reads_files_and_from_beside_itself() {
    let shell = Shell::new();
    shell.write(
        "tests/cases.txt",
        b"x=x.npy expect=y.npy\nx=x.npy expect=x.npy",
    );
    shell.json(
        "run abs --shape 3,5 --save x=tests/x.npy --save y=tests/y.npy",
        0,
    );
    let answer = shell.json("judge abs --cases tests/cases.txt", 1);
    assert_eq!(column(&answer, "verdict"), json!(["pass", "wrong-answer"]));
    assert_eq!(column(&answer, "link"), json!([null, null]));

    let answer = shell.ascope("judge v=1&operator=abs&cases=x%3Dtests/x.npy&mode=full");
    assert!(answer.status == 2 && answer.error.contains("--cases"));
}

#[test]
fn bad_input_runs_nothing() {
    let shell = shell_with("f16 [8]\nf16 [8, -1]\n");
    let lines = [
        ("judge add --cases cases.txt", "Line 2"),
        ("link add --cases cases.txt --lang zh", "第 2 行"),
        ("judge add --cases missing.txt", "missing.txt"),
        ("judge add --time-limit-us -1", "not a time limit"),
        ("judge add --save z=z.npy", "are for one run"),
        ("judge k.cpp", "--set length"),
        ("judge k.cpp --find-failing-shape", "length"),
        ("judge add --tries 5", "--find-failing-shape"),
        ("judge add --find-failing-shape --sizes 9..1", "9..1"),
        (
            "judge batch-matmul --find-failing-shape --sizes 8",
            "dimensions",
        ),
    ];
    for (line, cause) in lines {
        let answer = shell.ascope(line);
        assert_eq!((answer.status, &*answer.out), (2, ""), "{line}");
        assert!(answer.error.contains(cause), "{line}: {}", answer.error);
    }
}

#[test]
fn the_search_gives_a_link_or_says_what_it_tried() {
    let shell = shell_with("");
    let search = format!("{KERNEL} --expect y=x+1 --find-failing-shape --tries 5");
    let found = &shell.json(&format!("{search} -D FAULT=SHORT_COPY"), 1)["found"];
    assert_eq!(found["text"], "f32 [1]");
    let run = shell.json(&format!("run {}", found["link"].as_str().unwrap()), 1);
    assert_eq!(run["outputs"][0]["shape"], json!([1]));

    let sound = shell.ascope(&search);
    assert!(
        sound.status == 0 && sound.out.contains("no error: 5."),
        "{}",
        sound.out
    );
}

#[test]
fn a_case_with_an_error_has_neither_a_pass_nor_a_sum() {
    let shell = shell_with("[16385] blocks=1");
    let line = format!("{KERNEL} --cases cases.txt --expect y=x+1 -D FAULT=SHORT_COPY");
    let answer = shell.json(&line, 1);
    assert_eq!(
        (column(&answer, "verdict"), &answer["prof_sum"]),
        (json!(["has-errors"]), &Value::Null)
    );
    let out = shell.ascope(&line).out;
    assert!(
        out.contains("Case1: Has errors, though it meets the rule  error["),
        "{out}"
    );
    assert!(
        out.ends_with("prof_sum: none, with 0 of 1 passed\n"),
        "{out}"
    );
}

#[test]
fn a_long_link_is_printed_only_on_request() {
    let shell = shell_with("[12] blocks=1");
    for options in ["--cases cases.txt", "--find-failing-shape --tries 5"] {
        let line = format!("{KERNEL} --expect y=x+1 -D FAULT=SHORT_COPY {options}");
        let plain = shell.ascope(&line);
        assert!(!plain.out.contains("#v=") && plain.error.contains("--links"));
        let asked = shell.ascope(&format!("{line} --links"));
        assert!(asked.out.contains("#v=") && !asked.error.contains("--links"));
    }
}

#[test]
fn the_search_keeps_to_the_options() {
    let shell = shell_with("");
    let search = "--find-failing-shape --tries 12";
    let line = format!("{KERNEL} --expect y=x+1 -D FAULT=SHORT_COPY {search} --sizes");
    shell.json(&format!("{line} 64..9000:64"), 0);
    assert_eq!(
        shell.json(&format!("{line} 100..200"), 1)["found"]["text"],
        "f32 [100]"
    );

    let held = format!("judge reduce --shape 4,8 --axes 0 --dtype f16 --sizes 3,1..40 {search}");
    let out = shell.ascope(&held).out;
    assert!(
        out.contains("from [3, 1] to [3, ") && out.contains("Types: f16."),
        "{out}"
    );
    assert!(out.contains("choices of axes: 1."), "{out}");
}
