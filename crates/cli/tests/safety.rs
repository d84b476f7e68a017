//! The command loses no file, survives its streams, and lets no user's text drive a terminal.
#![cfg(unix)]

// Each test program uses a part of it.
#[allow(dead_code)]
mod common;

use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use common::Shell;

const KERNEL: &str = "#include \"one.h\"
    __global__ __aicore__ void k(__gm__ float* x, __gm__ float* y) { y[0] = x[0] + ONE; }";
const RUN: &str = "--input x=x.npy --output y=f32[1] --expect y=gold.npy --set blocks=1";

fn with_kernel() -> Shell {
    let shell = Shell::new();
    shell.write("src/k.cpp", KERNEL.as_bytes());
    shell.write("src/one.h", b"#define ONE 1");
    shell.json(
        "run abs --input x=f32[1]:-2 --save x=x.npy --save y=gold.npy",
        0,
    );
    shell
}

#[track_caller]
fn assert_refused(shell: &Shell, line: &str, words: &str) {
    let answer = shell.ascope(line);
    assert_eq!((answer.status, &*answer.out), (2, ""), "{line}");
    assert!(answer.error.contains(words), "{line}: {}", answer.error);
}

#[test]
fn a_file_that_is_read_is_not_written_by_any_name() {
    let shell = with_kernel();
    for (number, file) in ["src/k.cpp", "src/one.h", "x.npy", "gold.npy"]
        .iter()
        .enumerate()
    {
        let before = shell.read(file);
        let [soft, hard] = ["soft", "hard"].map(|kind| format!("{kind}{number}"));
        symlink(file, shell.path(&soft)).unwrap();
        fs::hard_link(shell.path(file), shell.path(&hard)).unwrap();
        let spellings = [format!("./src/../{file}"), soft, hard];
        let options = ["--save y=", "--trace ", "--pipes "]
            .iter()
            .cycle()
            .skip(number);
        for (path, option) in spellings.iter().zip(options) {
            for subject in ["src", "src/k.cpp"] {
                let line = format!("run {subject} {RUN} {option}{path}");
                assert_refused(&shell, &line, "which this case reads");
            }
        }
        assert_eq!(shell.read(file), before);
    }
}

#[test]
fn a_file_that_main_reads_is_not_written() {
    let shell = Shell::new();
    let text = r#"#include "data_utils.h"
        int main() {
            float values[4];
            size_t size = 16;
            ReadFile("./input/x.bin", size, values, size);
            WriteFile("./output/y.bin", values, size);
        }"#;
    shell.write("app/main.cpp", text.as_bytes());
    for file in ["input/x.bin", "app/input/x.bin", "output/y.bin"] {
        shell.write(file, b"mine");
    }
    assert_refused(&shell, "run app --save y=input/x.bin", "reads");
    assert_refused(&shell, "run app/main.cpp --trace app/input/x.bin", "reads");
    shell.json("run app --save y=output/y.bin", 0);
    assert_eq!(shell.read("output/y.bin").len(), 16);
}

#[test]
fn two_options_do_not_write_one_file_and_a_refusal_leaves_no_trace() {
    let shell = Shell::new();
    shell.write("old", b"kept");
    symlink("new", shell.path("dangling")).unwrap();
    fs::hard_link(shell.path("old"), shell.path("twin")).unwrap();
    for options in [
        "--trace new --pipes ./new",
        "--save x=dangling --save y=new",
        "--save y=old --pipes twin",
    ] {
        assert_refused(&shell, &format!("run abs {options}"), "the same file");
    }
    assert_refused(
        &shell,
        "run abs --trace new --pipes no/such.csv",
        "no/such.csv",
    );
    assert!(!shell.path("new").exists() && shell.path("dangling").is_symlink());
    assert_eq!(shell.read("old"), b"kept");
}

#[test]
fn an_earlier_result_and_a_device_can_be_written() {
    let shell = with_kernel();
    let files = "--save y=src/y.npy --trace /dev/null --pipes /dev/null";
    for _ in 0..2 {
        assert_eq!(
            shell.json(&format!("run src {RUN} {files}"), 1)["status"],
            "wrong"
        );
    }
}

#[test]
fn a_stream_that_takes_nothing_changes_no_status_into_a_panic() {
    let shell = with_kernel();
    shell.write("src/notes.txt", b"It is skipped, with a note.");
    let unread = || Stdio::from(io::pipe().unwrap().1);
    let run = format!("run src {RUN} --save y=y.npy");
    for (line, status) in [
        (&*run, 1),
        ("run missing.cpp", 2),
        ("--bad", 2),
        ("--help", 0),
        ("judge abs --shape 8", 0),
        ("sweep abs --shape 8 --over cores=1,2", 0),
    ] {
        let status_with = |out, error| {
            let mut command = shell.command(line);
            command.stdout(out).stderr(error).status().unwrap().code()
        };
        assert_eq!(status_with(unread(), unread()), Some(status), "{line}");
        #[cfg(target_os = "linux")]
        {
            let full = || Stdio::from(fs::File::create("/dev/full").unwrap());
            _ = fs::remove_file(shell.path("y.npy"));
            assert_eq!(status_with(full(), full()), Some(2), "{line}");
            assert_eq!(shell.path("y.npy").exists(), line == run);
            assert_eq!(status_with(Stdio::null(), full()), Some(status), "{line}");
        }
    }
}

#[test]
fn no_users_text_comes_out_with_its_escape_codes() {
    const CODES: &str = "\x1b[31m\u{9b}\x07\u{202e}MARK";
    let shell = Shell::new();
    let kernel = "\n__global__ __aicore__ void k(GM_ADDR x) {}";
    for (name, text) in [
        ("assert.cpp", format!("static_assert(false, \"{CODES}\");")),
        ("error.cpp", format!("#error {CODES}")),
        ("include.cpp", format!("#include \"{CODES}\"")),
        (
            "print.cpp",
            format!("int main() {{ printf(\"{CODES}\"); }}"),
        ),
        ("folder/k.cpp", String::new()),
        (&format!("folder/{CODES}.txt"), String::new()),
    ] {
        shell.write(
            name,
            format!("#include <cstdio>\n{text}{kernel}").as_bytes(),
        );
    }
    shell.write("cases.txt", CODES.replace('[', "").as_bytes());
    let mut lines = vec![
        "run folder".to_owned(),
        "judge abs --cases cases.txt".to_owned(),
        "run print.cpp".to_owned(),
        "run print.cpp --json".to_owned(),
        format!("run {CODES}.cpp"),
        format!("run abs --{CODES}"),
        format!("run abs --lang {CODES}"),
        format!("run v=1&operator={CODES}&mode=full"),
        format!("link abs --base http://{CODES}/"),
        format!("sweep abs --over dtype={}", CODES.replace('[', "")),
    ];
    for file in ["assert.cpp", "error.cpp", "include.cpp"] {
        let commands = ["run", "run --json", "judge", "sweep --over seed=1"];
        lines.extend(commands.map(|command| format!("{command} {file}")));
    }
    for line in lines {
        let answer = shell.ascope(&line);
        let text = answer.out + &answer.error;
        assert!(text.to_uppercase().contains("MARK"), "{line:?}: {text:?}");
        assert!(
            !text.contains(['\x1b', '\u{9b}', '\x07', '\u{202e}']),
            "{line:?}: {text:?}"
        );
    }
    assert_eq!(shell.json("run print.cpp", 0)["console"], CODES);
}
