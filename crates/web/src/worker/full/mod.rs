//! What only the larger worker answers.

mod blob_reader;
mod blob_writer;
mod example;
mod exporting;
mod fit;
mod judging;
mod tensor_files;

use ascope_case::Message;
use ascope_engine::{advice, memory, npy};
use wasm_bindgen::JsValue;

use self::tensor_files::load;
pub use self::tensor_files::load_all;
use crate::{FileContents, Request, encode};

pub fn answer(request: Request) -> Result<JsValue, Message> {
    Ok(match request {
        Request::Inspect(upload) => {
            let npy::Loaded { tensor, note } = load(&upload)?;
            let spec = tensor.spec;
            encode(&FileContents { spec, note })
        }
        Request::Fit(query) => encode(&fit::fixed_fields(query)),
        Request::Example(form) => encode(&example::like(&form)?),
        Request::Describe(job) => encode(&ascope_engine::describe(&job.case, &load_all(&job)?)?),
        Request::Advise(query) => encode(&advice::advise(&query)?),
        Request::Lanes(query) => encode(&advice::lanes(&query)?),
        Request::Judge(request) => judging::answer(request)?,
        Request::Export(request) => encode(&exporting::answer(request)?),
        Request::SurveyMemory(job, line) => {
            encode(&memory::survey(&job.case, &load_all(&job)?, line))
        }
        Request::ShowMemory(job, query) => {
            encode(&memory::window(&job.case, &load_all(&job)?, query))
        }
        Request::LastWriter {
            job,
            output,
            position,
        } => encode(&ascope_engine::last_writer(
            &job.case,
            load_all(&job)?,
            &output,
            position,
        )),
        Request::Catalog | Request::Run(_) | Request::Timeline(_) => {
            unreachable!("every worker answers those")
        }
    })
}
