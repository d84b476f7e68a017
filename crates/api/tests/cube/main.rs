//! The cube cores and the Matmul object, against the vendor's formulas and figures.

mod batches;
// Its helpers for vector cores go unused here.
#[allow(dead_code)]
#[path = "../model/bench.rs"]
mod bench;
mod cross;
mod faults;
mod layouts;
mod misuse;
mod object;
mod rig;
mod timing;
mod units;
