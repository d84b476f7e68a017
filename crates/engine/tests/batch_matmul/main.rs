//! `batch-matmul` is right in every layout and grouping, and its calls differ as they should.

mod calls;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod values;

use ascope_case::Timing;
use ascope_engine::Run;

use self::common::random::Names;

const LAYOUTS: Names = &["BSNGD", "SBNGD", "BNGS1S2", "NORMAL"];
const OPERANDS: Names = &["none", "a", "b", "both"];
const BIASES: Names = &["batch", "none", "shared"];
const VARIANTS: Names = &[
    "iterate-sync",
    "iterate-async",
    "all-sync",
    "all-async",
    "batch-sync",
    "batch-async",
    "n-batch-sync",
    "n-batch-async",
    "tuned",
];

fn run(fields: &str) -> Run {
    common::run(&format!("operator=batch-matmul&{fields}"))
}

fn timing(fields: &str) -> Timing {
    run(fields).report.timing.unwrap()
}
