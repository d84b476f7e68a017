//! Runs the workloads of published measurements, and compares the model's times with theirs.

mod comparison;
mod published;
pub mod tables;

use std::path::PathBuf;

pub use self::comparison::{Comparison, Figures, Summary};
pub use self::published::{Comparability, Group, Row, groups};

/// The comparisons as `./x fidelity` last wrote them, for the page and the tests.
pub const RESULTS: &str = "www/guide/fidelity.json";
pub const MANUAL: &str = "docs/timing-model.md";

pub fn in_repository(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../..", path].iter().collect()
}
