//! What is asked of a worker to take a run elsewhere.

use ascope_case::Lang;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

use crate::SimulationJob;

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
    /// Of the case's source, or of its operator's Ascend C version.
    Archive {
        job: SimulationJob,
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
