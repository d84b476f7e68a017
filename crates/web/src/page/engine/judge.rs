//! The judge's questions. Dropping one of these futures ends its work.

use ascope_case::Progress;
use ascope_case::judge::{Judgement, SearchReport};
use ascope_web::judging::{self, Plan};
use ascope_web::{Job, Request};
use yew::Callback;

use super::pool::Lease;
use super::worker::Kind;
use super::{Failure, ask_any_worker, decode};

pub async fn plan(base: Job, list: Option<String>) -> Result<Plan, Failure> {
    ask_any_worker(Request::Judge(judging::Request::Plan { base, list })).await
}

pub async fn judge(
    job: Job,
    limit_us: Option<f64>,
    on_progress: Callback<Progress>,
) -> Result<Judgement, Failure> {
    let request = Request::Judge(judging::Request::Judge { job, limit_us });
    let worker = Lease::take(Kind::of(&request))?;
    decode(worker.ask(&request, on_progress).await?)
}

/// `on_step` hears of each run, the last one included.
pub async fn search(job: Job, on_step: Callback<SearchReport>) -> Result<(), Failure> {
    let mut request = Request::Judge(judging::Request::BeginSearch(job));
    let worker = Lease::take(Kind::of(&request))?;
    loop {
        let report: SearchReport = decode(worker.ask(&request, Callback::noop()).await?)?;
        let is_done = report.is_done;
        on_step.emit(report);
        if is_done {
            return Ok(());
        }
        request = Request::Judge(judging::Request::GoOn);
    }
}
