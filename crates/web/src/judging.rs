//! What the page asks a worker for the judge.

use ascope_case::judge::{JudgeDefaults, LineError, TestCase};
use serde::{Deserialize, Serialize};

use crate::SimulationJob;

#[derive(Serialize, Deserialize)]
pub enum JudgeRequest {
    /// Answered with the [`TestList`]. Without a list, it is that of the default one.
    ExpandList {
        base: SimulationJob,
        list: Option<String>,
    },
    /// Answered with the `Judgement`.
    Judge {
        job: SimulationJob,
        limit_us: Option<f64>,
    },
    /// Answered with a `SearchReport`. The worker keeps the search.
    BeginSearch(SimulationJob),
    /// Runs one more case of that search, and is answered in the same way.
    ContinueSearch,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TestList {
    pub defaults: JudgeDefaults,
    pub rows: Result<Vec<TestCase>, Vec<LineError>>,
}
