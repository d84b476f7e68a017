//! What only the larger worker answers.

mod archives;
mod blob_reader;
mod blob_writer;
mod example;
mod exporting;
mod infer;
mod judging;
mod tensor_files;

use ascope_case::Message;
use ascope_engine::{advice, memory};
use wasm_bindgen::JsValue;

pub use self::tensor_files::load_all;
use crate::{WorkerRequest, encode};

pub fn answer(request: WorkerRequest) -> Result<JsValue, Message> {
    Ok(match request {
        WorkerRequest::Inspect(upload) => encode(&tensor_files::inspect(&upload)?),
        WorkerRequest::InferFields(query) => encode(&infer::fixed_fields(query)),
        WorkerRequest::Example(form) => encode(&example::like(&form)?),
        WorkerRequest::Describe(job) => {
            encode(&ascope_engine::describe(&job.case, &load_all(&job)?)?)
        }
        WorkerRequest::Advise(query) => encode(&advice::advise(&query)?),
        WorkerRequest::CheckStrategies(query, job) => encode(&advice::check_strategies(
            &query,
            &job.case,
            &load_all(&job)?,
        )),
        WorkerRequest::Lanes(query) => encode(&advice::lanes(&query)?),
        WorkerRequest::Judge(request) => judging::answer(request)?,
        WorkerRequest::Export(request) => encode(&exporting::answer(request)?),
        WorkerRequest::Unpack(upload) => encode(&archives::unpack(&upload)?),
        WorkerRequest::CountSteps(job, line) => {
            encode(&memory::count_steps(&job.case, &load_all(&job)?, line))
        }
        WorkerRequest::ShowMemory(job, query) => {
            encode(&memory::window(&job.case, &load_all(&job)?, query))
        }
        WorkerRequest::LastWriter {
            job,
            output,
            position,
        } => encode(&ascope_engine::last_writer(
            &job.case,
            load_all(&job)?,
            &output,
            position,
        )),
        WorkerRequest::Catalog | WorkerRequest::Run(_) | WorkerRequest::Timeline(_) => {
            unreachable!("every worker answers those")
        }
    })
}
