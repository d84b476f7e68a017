//! Runs the engine off the page's thread, so that the page stays alive and Stop can end a run.

mod blob_reader;
#[cfg(feature = "source")]
mod example;
mod fit;
mod judging;
mod tensor_files;

use std::cell::Cell;

use ascope_case::{Message, Progress};
use ascope_engine::{Run, advice, memory, npy};
use gloo_events::EventListener;
use js_sys::{Array, ArrayBuffer, Date, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use self::tensor_files::{load, load_all};
use crate::{Event, FileContents, Request, encode, pack_spans};

const PROGRESS_INTERVAL_MS: f64 = 50.0;
const BLOATED_BYTES: f64 = (256 << 20) as f64;

/// Answers the page's requests from now on.
pub fn serve() {
    // Without this, the page would learn only that something was "unreachable".
    std::panic::set_hook(Box::new(|panic| post(&Event::Panicked(panic.to_string()))));

    let mut last_run = None;
    let listener = EventListener::new(&scope(), "message", move |event| {
        let data = event.unchecked_ref::<MessageEvent>().data();
        let request = serde_wasm_bindgen::from_value(data).expect("the page is of this version");
        let outcome = answer(request, &mut last_run);
        if memory_bytes() > BLOATED_BYTES {
            post(&Event::Bloated);
        }
        post(&outcome.map_or_else(Event::Refused, Event::Answer));
    });
    listener.forget();
    post(&Event::Ready);
}

fn answer(request: Request, last_run: &mut Option<Run>) -> Result<JsValue, Message> {
    match request {
        Request::Catalog => Ok(encode(&ascope_engine::catalog())),
        Request::Inspect(upload) => {
            let npy::Loaded { tensor, note } = load(&upload)?;
            let spec = tensor.spec;
            Ok(encode(&FileContents { spec, note }))
        }
        Request::Fit(query) => Ok(encode(&fit::fixed_fields(query))),
        Request::Example(form) => Ok(encode(&example::like(&form)?)),
        Request::Describe(job) => {
            let info = ascope_engine::describe(&job.case, &load_all(&job)?)?;
            Ok(encode(&info))
        }
        Request::Run(job) => {
            // The old run's memory is freed before the new one takes its own.
            *last_run = None;
            let run = ascope_engine::run(&job.case, load_all(&job)?, progress_reporter())?;
            Ok(encode(&last_run.insert(run).report))
        }
        Request::Advise(query) => Ok(encode(&advice::advise(&query)?)),
        Request::Lanes(query) => Ok(encode(&advice::lanes(&query)?)),
        Request::Judge(request) => judging::answer(request),
        Request::SurveyMemory(job, line) => {
            Ok(encode(&memory::survey(&job.case, &load_all(&job)?, line)))
        }
        Request::ShowMemory(job, query) => {
            Ok(encode(&memory::window(&job.case, &load_all(&job)?, query)))
        }
        Request::Timeline(query) => {
            let spans = last_run.as_ref().map(|run| run.timeline(&query));
            Ok(pack_spans(&spans.unwrap_or_default()).into())
        }
        Request::LastWriter {
            job,
            output,
            position,
        } => {
            let writer = ascope_engine::last_writer(&job.case, load_all(&job)?, &output, position);
            Ok(encode(&writer))
        }
    }
}

#[cfg(not(feature = "source"))]
mod example {
    use ascope_case::{Draft, Message};

    pub fn like(_: &Draft) -> Result<crate::Example, Message> {
        Err(Message::new("source.not-built-in"))
    }
}

/// Passes on each new stage, and otherwise no more than a progress bar can use.
fn progress_reporter() -> impl Fn(Progress) {
    let last_posted = Cell::new((None, 0.0));
    move |progress| {
        let (stage, time) = last_posted.get();
        let now = Date::now();
        if stage != Some(progress.stage) || now - time >= PROGRESS_INTERVAL_MS {
            last_posted.set((Some(progress.stage), now));
            post(&Event::Progress(progress));
        }
    }
}

fn post(event: &Event) {
    let handed_over = match event {
        Event::Answer(buffer) if buffer.is_instance_of::<ArrayBuffer>() => Array::of1(buffer),
        _ => Array::new(),
    };
    scope()
        .post_message_with_transfer(&encode(event), &handed_over)
        .expect("events can be cloned");
}

fn memory_bytes() -> f64 {
    let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
    let buffer: ArrayBuffer = memory.buffer().unchecked_into();
    f64::from(buffer.byte_length())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
