//! The engine as the page sees it: questions that a worker answers in its own time.

pub mod judge;
mod pool;
mod worker;

use std::rc::Rc;

use ascope_case::advice::{Advice, AdviceQuery, LaneMap, LaneQuery, StrategyChecks};
use ascope_case::{
    Catalog, Description, Draft, Lang, Location, Message, Progress, Report, Span, Status,
    TimelineQuery, Writer,
};
use ascope_web::exporting::{self, Download};
use ascope_web::{
    Example, FileContents, FileRejection, InferenceQuery, SimulationJob, Upload, WorkerRequest,
};
use gloo_timers::callback::Timeout;
use js_sys::Date;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::Blob;
use yew::Callback;

use self::pool::PooledWorker;
use self::worker::WorkerKind;
use crate::words::say;

/// A run's results are given so long to appear before anything else takes the processor.
const DRAWING_MS: u32 = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The input was bad.
    Refused(Message),
    /// The worker's files did not load.
    Unavailable,
    /// The editor's module did not load.
    NoEditor,
    /// The browser would not draw a chart as a file.
    NoPicture,
    /// The worker panicked or ran out of memory.
    Crashed(String),
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl Failure {
    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Refused(message) => message.text(lang),
            Self::Unavailable => say!(lang, "failure.unavailable"),
            Self::NoEditor => say!(lang, "failure.no-editor"),
            Self::NoPicture => say!(lang, "failure.no-picture"),
            Self::Crashed(cause) => say!(lang, "failure.crashed", cause = cause),
        }
    }
}

pub async fn catalog() -> Result<Catalog, Failure> {
    ask_any_worker(WorkerRequest::Catalog).await
}

pub async fn inspect(upload: Upload) -> Result<FileContents, Failure> {
    ask_any_worker(WorkerRequest::Inspect(upload)).await
}

pub async fn unpack(archive: Upload) -> Result<Vec<(String, Upload)>, Failure> {
    ask_any_worker(WorkerRequest::Unpack(archive)).await
}

pub async fn infer_fields(query: InferenceQuery) -> Result<Result<Draft, FileRejection>, Failure> {
    ask_any_worker(WorkerRequest::InferFields(query)).await
}

pub async fn example(like: Draft) -> Result<Example, Failure> {
    ask_any_worker(WorkerRequest::Example(like)).await
}

pub async fn describe(job: &SimulationJob) -> Result<Description, Failure> {
    ask_any_worker(WorkerRequest::Describe(job.clone())).await
}

pub async fn advise(query: AdviceQuery) -> Result<Advice, Failure> {
    ask_any_worker(WorkerRequest::Advise(query)).await
}

pub async fn check_strategies(
    (query, job): (AdviceQuery, Rc<SimulationJob>),
) -> Result<StrategyChecks, Failure> {
    ask_any_worker(WorkerRequest::CheckStrategies(
        query,
        Rc::unwrap_or_clone(job),
    ))
    .await
}

pub async fn lanes(query: LaneQuery) -> Result<LaneMap, Failure> {
    ask_any_worker(WorkerRequest::Lanes(query)).await
}

pub async fn export(request: exporting::ExportRequest) -> Result<Blob, Failure> {
    let Download(blob) = ask_any_worker(WorkerRequest::Export(request)).await?;
    Ok(blob)
}

/// Dropping the future stops the run.
pub async fn run(
    job: Rc<SimulationJob>,
    on_progress: Callback<Progress>,
) -> Result<Rc<Run>, Failure> {
    let request = WorkerRequest::Run(SimulationJob::clone(&job));
    let worker = PooledWorker::acquire(WorkerKind::of(&request))?;
    worker.started().await?;
    let start = Date::now();
    let answer = worker.ask(&request, on_progress).await?;
    Ok(Rc::new(Run {
        job,
        report: decode(answer)?,
        took_ms: Date::now() - start,
        worker,
    }))
}

/// A finished run. It keeps the worker that holds its timing records, so its timeline can still be
/// explored while another run is under way, or after that one is stopped.
pub struct Run {
    /// The case and the files that made it.
    pub job: Rc<SimulationJob>,
    pub report: Report,
    /// Without the time that the worker took to load.
    pub took_ms: f64,
    worker: PooledWorker,
}

impl Run {
    /// With its source's defaults spelled out.
    pub fn full_job(&self) -> SimulationJob {
        SimulationJob {
            case: self.report.description.pin(&self.job.case),
            files: self.job.files.clone(),
        }
    }

    /// Only then do its cycles mean a speed-up, or deserve advice.
    pub fn has_passed(&self) -> bool {
        self.report.status() == Status::Pass
    }

    /// Whether its code is in the editor. A built-in operator's is listed among the results.
    pub fn has_editor(&self) -> bool {
        self.job.case.source().is_some()
    }

    /// Starts a spare worker for the next run like this one, unless there is one.
    pub fn warm_up_successor(&self) {
        let kind = self.worker.kind;
        Timeout::new(DRAWING_MS, move || drop(PooledWorker::acquire(kind))).forget();
    }

    pub async fn timeline(&self, query: TimelineQuery) -> Result<Vec<Span>, Failure> {
        let request = WorkerRequest::Timeline(query);
        let buffer = self.worker.ask(&request, Callback::noop()).await?;
        Ok(ascope_web::unpack_spans(&buffer))
    }

    /// This runs the case again, on another worker so that the timeline stays responsive.
    pub async fn last_writer(
        &self,
        output: String,
        position: u64,
    ) -> Result<Option<Writer>, Failure> {
        let request = WorkerRequest::LastWriter {
            job: SimulationJob::clone(&self.job),
            output,
            position,
        };
        ask_any_worker(request).await
    }

    /// The text of a source line, without its indentation.
    pub fn code_at(&self, location: &Location) -> Option<&str> {
        let sources = &self.report.sources;
        let file = sources.iter().find(|file| file.name == location.file)?;
        let index = location.line.checked_sub(1)?;
        file.text.lines().nth(index as usize).map(str::trim)
    }
}

/// Runs are compared by identity, which spares every render a walk through the report.
impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub async fn ask_any_worker<T: DeserializeOwned>(request: WorkerRequest) -> Result<T, Failure> {
    let worker = PooledWorker::acquire(WorkerKind::of(&request))?;
    decode(worker.ask(&request, Callback::noop()).await?)
}

fn decode<T: DeserializeOwned>(value: JsValue) -> Result<T, Failure> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Failure::Crashed(error.to_string()))
}
