//! The flags, exit statuses and JSON fields that other programs depend on.

mod common;

use serde_json::{Value, json};

use self::common::Shell;

#[test]
fn a_report_has_the_documented_fields() {
    let report = Shell::new().json("run logsumexp --shape 8,200,333 --axes -1,0 --keepdim", 0);
    assert_eq!(report["status"], "pass");
    let (cycles, time) = (
        report["cycles"].as_u64().unwrap(),
        report["time_us"].as_f64().unwrap(),
    );
    assert!((cycles as f64 / 1850.0 - time).abs() < 1e-9);
    for pipe in [
        "scalar", "vector", "cube", "mte1", "mte2", "mte3", "fixpipe",
    ] {
        let busy = report["pipes"]["aiv"][pipe].as_f64().unwrap();
        assert_eq!(busy == 0.0, ["cube", "mte1", "fixpipe"].contains(&pipe));
        assert!(busy < time);
    }
    assert_eq!(report["pipes"].get("aic"), Some(&Value::Null));
    for error in ["max_abs", "max_rel", "max_ulp"] {
        assert!(report["accuracy"][error].as_f64().unwrap() > 0.0);
    }
    assert_eq!(report["accuracy"]["mismatches"], 0);
    assert_eq!(report["diagnostics"], json!([]));
    assert_eq!(report["outputs"][0]["shape"], json!([1, 200, 1]));
}

#[test]
fn a_repeated_axes_option_adds_to_the_list() {
    let report = Shell::new().json("run logsumexp --shape 2,3,4 --axes 0 --axes -1", 0);
    assert_eq!(report["outputs"][0]["shape"], json!([3]));
}

#[test]
fn each_status_has_its_exit_code() {
    let shell = Shell::new();
    let wrong = shell.json("run logsumexp --axes 1 --rtol 0 --atol 0", 1);
    assert_eq!(wrong["status"], "wrong");

    let unchecked = shell.json("run logsumexp --axes 1 --timing-only", 0);
    assert_eq!(unchecked["status"], "unchecked");
    assert_eq!(unchecked.get("accuracy"), Some(&Value::Null));
    assert_eq!(unchecked["cycles"], wrong["cycles"]);

    let limit = shell.json("run logsumexp --shape 100000,100000", 3);
    assert_eq!(limit["status"], "limit");
    assert_eq!(limit.get("cycles"), Some(&Value::Null));
    let diagnostic = &limit["diagnostics"][0];
    assert_eq!(
        [&diagnostic["code"], &diagnostic["severity"]],
        ["limit", "error"]
    );
    assert_eq!(
        [diagnostic.get("file"), diagnostic.get("line")],
        [Some(&Value::Null); 2]
    );
}

#[test]
fn bad_input_exits_with_2_and_names_its_cause() {
    let shell = Shell::new();
    shell.write("short.bin", &[0; 7]);
    shell.write("text.npy", b"1,2,3");
    let mistakes = [
        ("run softmax", "logsumexp"),
        ("run logsumexp --shape 8,0", "shape: "),
        ("run logsumexp --axes 3", "axes: "),
        ("run logsumexp --cores -1", "cores: "),
        ("run logsumexp --device 200i --cores 2", "200i"),
        ("run logsumexp --set tiles=3", "tile, buffers"),
        ("run logsumexp --set tile", "NAME=VALUE"),
        ("run logsumexp --input z=f16[3]", "z"),
        ("run logsumexp --input x=f64[3]", "f64"),
        ("run logsumexp --input x=i32[3]", "f16, bf16, f32"),
        ("run logsumexp --input x=f16[3]:1,2", "needs 3 values"),
        ("run logsumexp --input x=f16[3] --shape 4", "--shape 4"),
        ("run logsumexp --input x=f16[3] --dtype f32", "--dtype f32"),
        ("run logsumexp --input x=f16[4]:short.bin", "7 bytes"),
        ("run logsumexp --input x=absent.npy", "absent.npy"),
        ("run logsumexp --input x=text.npy", "not a .npy file"),
        ("run logsumexp --save z=z.npy", "x, y"),
        ("run logsumexp --save y=y.npy --timing-only", "timing-only"),
        (
            "run add --input x=f16[3] --input y=f16[4]",
            "need it to be f16[4]",
        ),
        ("run reduce --set op=mean", "sum, max, min"),
        ("run reduce --set indices=true", "no index"),
        ("run reduce --set op=max --save indices=i.npy", "x, y"),
        ("run http://localhost/#v=9", "version"),
        ("link logsumexp --input x=f16[3]:1,2", "needs 3 values"),
        ("run logsumexp --shape 0 --lang zh", "错误"),
    ];
    for (line, cause) in mistakes {
        let answer = shell.ascope(line);
        assert_eq!((answer.status, answer.out.as_str()), (2, ""), "{line}");
        assert!(answer.error.contains(cause), "{line}: {}", answer.error);
    }
}

#[test]
fn a_link_gives_the_same_report() {
    let shell = Shell::new();
    let options = "logsumexp --input x=bf16[40,700]:-3..5 --axes 0 --cores 5 --seed 9 --set tile=2";
    let link = shell.ascope(&format!("link {options}")).out;
    let direct = shell.json(&format!("run {options}"), 0);
    assert_eq!(shell.json(&format!("run {}", link.trim()), 0), direct);

    let changed = shell.json(&format!("run {} --dtype f32", link.trim()), 0);
    assert_eq!(
        [&changed["case"]["rtol"], &changed["case"]["cores"]],
        ["0.0001", "5"]
    );
}

#[test]
fn saved_tensors_serve_as_inputs_and_expectations_but_fit_no_link() {
    let shell = Shell::new();
    shell.json(
        "run logsumexp --shape 5,70 --axes 1 --save x=x[1].npy --save y=y.npy",
        0,
    );
    let again = shell.json(
        "run logsumexp --input x=x[1].npy --axes 1 --expect y=y.npy",
        0,
    );
    assert_eq!(again["accuracy"]["max_abs"], 0.0);
    shell.json(
        "run logsumexp --shape 5,70 --axes 1 --seed 1 --expect y=y.npy",
        1,
    );

    let link = shell.ascope("link logsumexp --input x=x[1].npy");
    assert!(link.status == 2 && link.error.contains("file"));
}

#[test]
fn a_refused_run_leaves_earlier_files_alone() {
    let shell = Shell::new();
    shell.write("y.npy", b"kept");
    shell.json("run logsumexp --shape 100000,100000 --save y=y.npy", 3);
    assert_eq!(shell.read("y.npy"), b"kept");
}

#[test]
fn a_trace_adds_up_to_the_busy_time() {
    let shell = Shell::new();
    let report = shell.json("run logsumexp --variant vector --trace trace.json", 0);
    let trace: Value = serde_json::from_slice(&shell.read("trace.json")).unwrap();
    let events = || trace["traceEvents"].as_array().unwrap().iter();
    let is_wait = |name: &Value| name == "WAIT" || name == "BAR";
    let spans = events().filter(|event| event["tid"] == "VECTOR" && event["ph"] == "X");
    let work: Vec<_> = spans.filter(|event| !is_wait(&event["name"])).collect();
    // Durations are rounded to nanoseconds, and the cycles are exact.
    let cycles =
        |event: &&Value| -> f64 { event["args"]["cycles"].as_str().unwrap().parse().unwrap() };
    let cycle_us = report["time_us"].as_f64().unwrap() / report["cycles"].as_f64().unwrap();
    let is_rounded =
        |it: &&Value| (it["dur"].as_f64().unwrap() - cycles(it) * cycle_us).abs() <= 1e-3;
    assert!(work.iter().all(is_rounded));
    let busy = work.iter().map(cycles).sum::<f64>() * cycle_us;
    assert!((busy - report["pipes"]["aiv"]["vector"].as_f64().unwrap()).abs() < 1e-6);
}

#[test]
fn a_pipe_that_two_kinds_of_core_have_is_named_with_its_kind() {
    let shell = Shell::new();
    let mixed = shell.ascope("run batch-matmul --variant all-sync").out;
    for line in ["\n  AIV MTE2 ", "\n  AIC MTE2 ", "\n  Fixpipe "] {
        assert!(mixed.contains(line), "{mixed}");
    }
    assert!(shell.ascope("run abs").out.contains("\n  MTE2 "));
}

#[test]
fn the_list_and_the_summary_come_in_both_languages() {
    let shell = Shell::new();
    let catalog = shell.json("list", 0);
    assert_eq!(catalog["operators"][0]["variants"][2]["name"], "tuned");
    assert_eq!(catalog["devices"][1]["name"], "200i");
    for line in ["list", "run logsumexp --axes 0 --rtol 0 --atol 0"] {
        let [en, zh] = ["en", "zh"].map(|lang| shell.ascope(&format!("{line} --lang {lang}")).out);
        assert!(en.contains("ores") && zh.contains('核'), "{en}{zh}");
        assert!(!(en + &zh).contains("%{"));
    }
}
