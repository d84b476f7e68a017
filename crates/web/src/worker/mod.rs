//! Runs the engine off the page's thread, so that the page stays alive and Stop can end a run.

#[cfg(feature = "source")]
mod full;

use std::cell::Cell;

use ascope_case::{Message, Progress};
use ascope_engine::{Files, Run};
use gloo_events::EventListener;
use js_sys::{Array, ArrayBuffer, Date, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::{WorkerEvent, WorkerRequest, encode, pack_spans};

const PROGRESS_INTERVAL_MS: f64 = 50.0;
const BLOATED_BYTES: f64 = (256 << 20) as f64;

/// Answers the page's requests from now on.
pub fn serve() {
    // Without this, the page would learn only that something was "unreachable".
    std::panic::set_hook(Box::new(|panic| {
        post(&WorkerEvent::Panicked(panic.to_string()))
    }));

    let mut last_run = None;
    let listener = EventListener::new(&scope(), "message", move |event| {
        let data = event.unchecked_ref::<MessageEvent>().data();
        let request = serde_wasm_bindgen::from_value(data).expect("the page is of this version");
        let outcome = answer(request, &mut last_run);
        if memory_bytes() > BLOATED_BYTES {
            post(&WorkerEvent::Bloated);
        }
        post(&outcome.map_or_else(WorkerEvent::Refused, WorkerEvent::Answer));
    });
    listener.forget();
    post(&WorkerEvent::Ready);
}

fn answer(request: WorkerRequest, last_run: &mut Option<Run>) -> Result<JsValue, Message> {
    match request {
        WorkerRequest::Catalog => Ok(encode(&ascope_engine::catalog())),
        WorkerRequest::Run(job) => {
            // The old run's memory is freed before the new one takes its own.
            *last_run = None;
            let files: Files = full::load_all(&job)?;
            let run = ascope_engine::run(&job.case, files, progress_reporter())?;
            Ok(encode(&last_run.insert(run).report))
        }
        WorkerRequest::Timeline(query) => {
            let spans = last_run.as_ref().map(|run| run.timeline(&query));
            Ok(pack_spans(&spans.unwrap_or_default()).into())
        }
        other => full::answer(other),
    }
}

/// The page asks this worker for nothing that [needs the full one](WorkerRequest::needs_full_worker).
#[cfg(not(feature = "source"))]
mod full {
    use super::{Files, JsValue, Message, WorkerRequest};

    pub fn load_all(_: &crate::SimulationJob) -> Result<Files, Message> {
        Ok(Files::new())
    }

    pub fn answer(_: WorkerRequest) -> Result<JsValue, Message> {
        unreachable!("only the full worker answers that")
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
            post(&WorkerEvent::Progress(progress));
        }
    }
}

fn post(event: &WorkerEvent) {
    let handed_over = match event {
        WorkerEvent::Answer(buffer) if buffer.is_instance_of::<ArrayBuffer>() => Array::of1(buffer),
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
