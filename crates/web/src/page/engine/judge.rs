//! The judge's questions. Dropping one of these futures ends its work.

use ascope_case::Progress;
use ascope_case::judge::{Judgement, SearchReport};
use ascope_web::judging::{self, TestList};
use ascope_web::{SimulationJob, WorkerRequest};
use yew::Callback;

use super::pool::PooledWorker;
use super::worker::WorkerKind;
use super::{Failure, ask_any_worker, decode};

pub async fn expand_list(base: SimulationJob, list: Option<String>) -> Result<TestList, Failure> {
    ask_any_worker(WorkerRequest::Judge(judging::JudgeRequest::ExpandList {
        base,
        list,
    }))
    .await
}

pub async fn judge(
    job: SimulationJob,
    limit_us: Option<f64>,
    on_progress: Callback<Progress>,
) -> Result<Judgement, Failure> {
    let request = WorkerRequest::Judge(judging::JudgeRequest::Judge { job, limit_us });
    let worker = PooledWorker::acquire(WorkerKind::of(&request))?;
    decode(worker.ask(&request, on_progress).await?)
}

/// `on_step` hears of each run, the last one included.
pub async fn search(job: SimulationJob, on_step: Callback<SearchReport>) -> Result<(), Failure> {
    let mut request = WorkerRequest::Judge(judging::JudgeRequest::BeginSearch(job));
    let worker = PooledWorker::acquire(WorkerKind::of(&request))?;
    loop {
        let report: SearchReport = decode(worker.ask(&request, Callback::noop()).await?)?;
        let is_done = report.is_done;
        on_step.emit(report);
        if is_done {
            return Ok(());
        }
        request = WorkerRequest::Judge(judging::JudgeRequest::ContinueSearch);
    }
}
