//! Runs the case of a link several times, and prints a line of JSON for each run. `./x bench` uses it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Instant;
use std::{env, fs};

use ascope_case::{Case, link};
use ascope_engine::{Files, catalog};
use serde_json::{Value, json};

fn main() {
    let [_, link, runs] = &env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: stopwatch LINK RUNS");
    };
    let draft = link::open(link).expect("it is a link").draft;
    let case = catalog().resolve(&draft).expect("its fields are sound");
    for _ in 0..runs.parse().expect("RUNS is a number") {
        println!("{}", lap(&case));
    }
}

/// Times are milliseconds from the start of the run.
fn lap(case: &Case) -> Value {
    let start = Instant::now();
    let now = move || start.elapsed().as_secs_f64() * 1e3;
    let stages = Rc::new(RefCell::new(BTreeMap::new()));
    let (noted, last) = (Rc::clone(&stages), RefCell::new(None));
    let run = ascope_engine::run(case, Files::new(), move |progress| {
        if last.replace(Some(progress.stage)) != Some(progress.stage) {
            let name = format!("{:?}", progress.stage);
            noted.borrow_mut().entry(name).or_insert_with(now);
        }
    });
    let (total, report) = (now(), run.expect("the case can run").report);
    let timing = report.timing.as_ref().expect("the kernel ran to its end");
    json!({
        "total": total,
        "stages": *stages.borrow(),
        "cycles": timing.cycles,
        "instructions": timing.instructions,
        "peakBytes": peak_bytes(),
    })
}

/// Of the process so far, where the system says so as Linux does.
fn peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
