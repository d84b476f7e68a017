//! Runs the case of a link several times, and prints the milliseconds of each run. `./x bench` uses it.

use std::env;
use std::time::Instant;

use ascope_case::{Status, link};
use ascope_engine::{Files, catalog};

fn main() {
    let [_, link, runs] = &env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: stopwatch LINK RUNS");
    };
    let draft = link::open(link).expect("it is a link").draft;
    let case = catalog().resolve(&draft).expect("its fields are sound");
    for _ in 0..runs.parse().expect("RUNS is a number") {
        let start = Instant::now();
        let run = ascope_engine::run(&case, Files::new(), |_| {}).expect("the case can run");
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
        assert_eq!(run.report.status(), Status::Unchecked);
    }
}
