//! What is asked of a worker to take a run elsewhere.

use std::collections::BTreeMap;

use ascope_case::{Draft, Lang};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

use crate::{SimulationJob, Upload};

/// Each is answered with a [`Download`]. Those with a job run it again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum ExportRequest {
    Trace(SimulationJob, Lang),
    Pipes(SimulationJob),
    Tensor {
        job: SimulationJob,
        name: String,
        is_raw: bool,
    },
    /// The draft as a [saved case](ascope_case::saved), valid or not. A built-in operator gives way to
    /// its Ascend C version. `files` has the keys of a job's.
    Archive {
        draft: Draft,
        files: BTreeMap<String, Upload>,
        folder: String,
    },
    Table(Vec<Vec<String>>),
    /// JSON with either `report`, as the command line prints it, or `error`. www/embed asks this.
    Report {
        link: String,
        lang: Lang,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Download(#[serde(with = "preserve")] pub web_sys::Blob);
