//! `ascope sweep`, against single runs of the same cases.

mod common;

use serde_json::Value;

use self::common::Shell;

const KERNEL: &str = r#"
#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer((__gm__ float*)x);
    to.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, TILE * sizeof(float));
    for (uint32_t start = 0; start + TILE <= 1024; start += TILE) {
        LocalTensor<float> tile = queue.AllocTensor<float>();
        DataCopy(tile, from[start], TILE);
        queue.EnQue(tile);
        tile = queue.DeQue<float>();
        DataCopy(to[start], tile, TILE);
        queue.FreeTensor(tile);
    }
}
"#;
const OF_KERNEL: &str =
    "copy.cpp -D TILE=512 --dtype f32 --shape 1024 --output y=f32[1024] --device 200i";

fn rows(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes());
    let records = reader.records().map(|record| record.unwrap());
    records
        .map(|record| record.iter().map(str::to_owned).collect())
        .collect()
}

#[test]
fn each_row_has_the_figures_of_its_own_run() {
    let shell = Shell::new();
    let answer = shell.ascope("sweep add --shape 9000 --over dtype=f16,f32 --over tile=1..4:x2");
    assert_eq!((answer.status, &*answer.error), (0, ""));
    let rows = rows(&answer.out);
    let header = "dtype,tile,status,cycles,time_us,max_abs,max_rel,max_ulp,mismatches,message";
    assert_eq!(rows[0].join(","), header);
    let settings: Vec<_> = rows[1..].iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(
        settings,
        ["f16 1", "f16 2", "f16 4", "f32 1", "f32 2", "f32 4"]
    );
    for row in &rows[1..] {
        let line = format!(
            "run add --shape 9000 --dtype {} --set tile={}",
            row[0], row[1]
        );
        let report = shell.json(&line, 0);
        assert_eq!(
            (&*row[2], row[3].clone()),
            ("pass", report["cycles"].to_string())
        );
        let error = report["accuracy"]["max_abs"].as_f64().unwrap();
        assert!((row[5].parse::<f64>().unwrap() - error).abs() <= error * 1e-12);
    }
}

#[test]
fn sizes_axes_variants_and_devices_mean_what_their_options_do() {
    let shell = Shell::new();
    let alike = [
        ("shape.1=77", "--shape 6,77"),
        ("shape=[3,4,5]", "--shape 3,4,5"),
        ("shape=3x40", "--shape 3,40"),
        ("axes=0,1;", "--axes 1"),
        ("variant=vector", "--variant vector"),
        ("device=200i", "--device 200i"),
        ("set.tile＝１", "--set tile=1"),
    ];
    for (over, option) in alike {
        let case = "logsumexp --shape 6,5000 --axes 0 --cores 4";
        let swept = shell.json(&format!("sweep {case} --over {over}"), 0);
        let case = case.replace(
            " --cores 4",
            if option.contains("200i") {
                ""
            } else {
                " --cores 4"
            },
        );
        let run = shell.json(&format!("run {case} {option}"), 0);
        assert_eq!(swept["points"][0]["cycles"], run["cycles"], "{over}");
    }
}

#[test]
fn a_bad_point_has_a_row_that_says_why_and_is_no_formula() {
    let answer = Shell::new().ascope("sweep abs --shape 64 --over tile=1,=1+1");
    let rows = rows(&answer.out);
    assert_eq!((answer.status, &*rows[1][1]), (2, "pass"));
    assert_eq!(rows[2][..2], ["'=1+1", "refused"]);
    assert!(rows[2][8].contains("from 1 to 128"), "{rows:?}");
}

#[test]
fn a_bad_sweep_is_refused_before_any_run() {
    let causes = [
        ("", "This case has: variant"),
        (" --over tiles=1", "no “tiles”"),
        (" --over tile --over tile=1", "twice"),
        (" --over seed=1..100 --over tile=1..100", "at most 2,000"),
        (" --over tile --trace t.json", "for one run"),
    ];
    for (options, cause) in causes {
        let answer = Shell::new().ascope(&format!("sweep abs{options}"));
        assert_eq!((answer.status, &*answer.out), (2, ""));
        assert!(answer.error.contains(cause), "{}", answer.error);
    }
}

#[test]
fn the_best_tiling_is_the_least_of_its_table_and_a_full_run_agrees() {
    let shell = Shell::new();
    let answer = shell.ascope("sweep add --shape 99999 --cores 1 --find-best-tiling");
    let rows = rows(&answer.out);
    assert_eq!(rows[0][..3], ["tile", "buffers", "cores"]);
    let best = rows[1..]
        .iter()
        .min_by_key(|row| row[4].parse::<u64>().unwrap())
        .unwrap();
    let [tile, buffers, cores] = [0, 1, 2].map(|column| &best[column]);
    assert!(
        answer
            .error
            .contains(&format!("tile={tile} buffers={buffers} cores={cores},"))
    );
    let line =
        format!("run add --shape 99999 --set tile={tile} --set buffers={buffers} --cores {cores}");
    assert_eq!(shell.json(&line, 0)["cycles"].to_string(), best[4]);
}

/// Larger tiles sum in another order, and some of those sums miss the tolerance.
#[test]
fn the_best_tiling_of_a_built_in_kernel_passes_in_full() {
    let shell = Shell::new();
    let case = "reduce --variant binary-fold --shape 256,2048 --axes -1 --dtype f16";
    let found = shell.json(&format!("sweep {case} --cores 4 --find-best-tiling"), 0);
    let points = found["points"].as_array().unwrap();
    let best = &points[found["best"].as_u64().unwrap() as usize];
    let is_quicker = |it: &&Value| {
        it["cycles"]
            .as_u64()
            .is_some_and(|it| Some(it) < best["cycles"].as_u64())
    };
    let quicker: Vec<_> = points.iter().filter(is_quicker).collect();
    assert!(!quicker.is_empty() && quicker.iter().all(|it| it["status"] == "wrong"));
    let [tile, buffers, cores] =
        ["tile", "buffers", "cores"].map(|it| best["values"][it].as_str().unwrap());
    let line = format!("run {case} --set tile={tile} --set buffers={buffers} --cores {cores}");
    assert_eq!(shell.json(&line, 0)["cycles"], best["cycles"]);
}

/// A tile of 2048 copies nothing, which is quickest of all.
#[test]
fn the_search_of_a_source_passes_over_a_quick_setting_that_is_wrong() {
    let shell = Shell::new();
    shell.write("copy.cpp", KERNEL.as_bytes());
    let unchecked = shell.ascope(&format!("sweep {OF_KERNEL} --find-best-tiling"));
    assert!(
        unchecked.error.contains("a reference"),
        "{}",
        unchecked.error
    );
    let answer = shell.ascope(&format!(
        "sweep {OF_KERNEL} --expect y=x --find-best-tiling"
    ));
    assert!(answer.error.contains("TILE=1024"), "{}", answer.error);
}

#[test]
fn a_name_that_is_missing_because_of_a_compile_error_comes_with_that_error() {
    let shell = Shell::new();
    shell.write(
        "copy.cpp",
        KERNEL.replace("pipe.Init", "pip.Init").as_bytes(),
    );
    let error = shell
        .ascope("sweep copy.cpp -D TILE=8 --over blocks=1")
        .error;
    assert!(error.contains("pip is not declared"), "{error}");
}

#[test]
fn a_link_brings_its_own_sweep() {
    let shell = Shell::new();
    let link = "v=1&operator=abs&shape=64&over=tile%3D1,2&each=dtype&mode=full";
    let points = shell.json(&format!("sweep {link}"), 0)["points"].clone();
    let values = |point: &Value| point["values"].to_string();
    let values: Vec<_> = points.as_array().unwrap().iter().map(values).collect();
    assert_eq!(values.len(), 4);
    assert_eq!(values[1], r#"{"dtype":"f16","tile":"2"}"#);
    assert!(
        shell
            .ascope(&format!("link {link}"))
            .out
            .contains("&each=dtype&over=tile%3D1,2&")
    );
}

#[test]
fn the_vendors_trace_and_table_add_up_to_the_report() {
    let shell = Shell::new();
    let options = "--trace t.json --pipes p.csv";
    let report = shell.json(&format!("run batch-matmul --variant all-sync {options}"), 0);
    let trace: Value = serde_json::from_slice(&shell.read("t.json")).unwrap();
    let table = rows(std::str::from_utf8(&shell.read("p.csv")).unwrap());
    let column = table[0]
        .iter()
        .position(|name| name == "aic_cube_time(us)")
        .unwrap();
    let times: Vec<f64> = table[1..]
        .iter()
        .filter_map(|row| row[column].parse().ok())
        .collect();
    let mean = report["pipes"]["aic"]["cube"].as_f64().unwrap();
    assert!((times.iter().sum::<f64>() / times.len() as f64 - mean).abs() < 1e-5);

    let events = || trace["traceEvents"].as_array().unwrap().iter();
    let on_cube = events().filter(|it| it["pid"] == "core0.cubecore0" && it["tid"] == "CUBE");
    let products = on_cube.filter(|it| it["name"] == "Mmad");
    let cycles = |event: &Value| {
        event["args"]["cycles"]
            .as_str()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!((products.map(cycles).sum::<f64>() / 1850.0 - times[0]).abs() < 1e-5);
    let count = |phase: &str| events().filter(|it| it["ph"] == phase).count();
    assert!(count("s") > 0 && count("s") == count("t") && count("B") == count("E"));
    for end in events().filter(|it| it["ph"] == "E") {
        let mut others = events().filter(|it| it["id"] == end["id"] && it["ph"] != "E");
        assert!(
            others.all(|it| it["ts"].as_f64() < end["ts"].as_f64()),
            "{end}"
        );
    }
}
