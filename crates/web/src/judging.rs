//! What the page asks a worker for the judge.

use ascope_case::judge::{Defaults, LineError, Row};
use serde::{Deserialize, Serialize};

use crate::Job;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered with the [`Plan`]. Without a list, it is that of the default one.
    Plan { base: Job, list: Option<String> },
    /// Answered with the `Judgement`.
    Judge { job: Job, limit_us: Option<f64> },
    /// Answered with a `SearchReport`. The worker keeps the search.
    BeginSearch(Job),
    /// Runs one more case of that search, and is answered in the same way.
    GoOn,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub defaults: Defaults,
    pub rows: Result<Vec<Row>, Vec<LineError>>,
}
