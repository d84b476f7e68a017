//! One web worker, and the requests that wait on it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ascope_case::Progress;
use ascope_web::{WorkerEvent, WorkerRequest};
use futures::channel::oneshot;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent};
use yew::Callback;

use super::{Failure, decode};
use crate::browser;

#[derive(Clone, Copy, PartialEq)]
pub enum WorkerKind {
    Small,
    /// It has the compiler and all the views, and is the larger download.
    Full,
}

impl WorkerKind {
    pub fn of(request: &WorkerRequest) -> Self {
        match request.needs_full_worker() {
            true => Self::Full,
            false => Self::Small,
        }
    }

    const fn part(self) -> &'static str {
        match self {
            Self::Small => "worker",
            Self::Full => "source-worker",
        }
    }
}

/// Dropping it ends the worker, whatever it is doing.
pub struct Worker {
    pub kind: WorkerKind,
    connection: Rc<RefCell<Connection>>,
    _listeners: [EventListener; 2],
}

/// The state of the conversation with a worker.
struct Connection {
    worker: web_sys::Worker,
    ready: bool,
    bloated: bool,
    failure: Option<Failure>,
    /// Oldest first, which is the order of the answers.
    pending: VecDeque<Pending>,
}

struct Pending {
    request: JsValue,
    on_progress: Callback<Progress>,
    answer: oneshot::Sender<Result<JsValue, Failure>>,
}

impl Worker {
    pub fn start(kind: WorkerKind) -> Result<Self, Failure> {
        let start_new = || {
            let address = browser::part_address(kind.part())?;
            Some((web_sys::Worker::new(&address).ok()?, false))
        };
        let early = (kind == WorkerKind::Small)
            .then(take_early_worker)
            .flatten();
        let (worker, ready) = early.or_else(start_new).ok_or(Failure::Unavailable)?;
        let connection = Rc::new(RefCell::new(Connection {
            worker: worker.clone(),
            ready,
            bloated: false,
            failure: None,
            pending: VecDeque::new(),
        }));
        let listen = |name, handle: fn(&mut Connection, &web_sys::Event)| {
            let connection = connection.clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&worker, name, options, move |event| {
                handle(&mut connection.borrow_mut(), event);
            })
        };
        let listeners = [
            listen("message", Connection::on_message),
            listen("error", Connection::on_error),
        ];
        Ok(Self {
            kind,
            connection,
            _listeners: listeners,
        })
    }

    /// Waits until it has loaded.
    pub async fn started(&self) -> Result<(), Failure> {
        if !self.connection.borrow().ready {
            self.ask(&WorkerRequest::Catalog, Callback::noop()).await?;
        }
        Ok(())
    }

    pub async fn ask(
        &self,
        request: &WorkerRequest,
        on_progress: Callback<Progress>,
    ) -> Result<JsValue, Failure> {
        let (answer, answered) = oneshot::channel();
        self.connection.borrow_mut().submit(Pending {
            request: ascope_web::encode(request),
            on_progress,
            answer,
        })?;
        answered.await.unwrap_or(Err(Failure::Unavailable))
    }

    pub fn is_reusable(&self) -> bool {
        let connection = self.connection.borrow();
        connection.pending.is_empty() && connection.failure.is_none() && !connection.bloated
    }
}

/// The one that boot.js started, and whether it is ready.
fn take_early_worker() -> Option<(web_sys::Worker, bool)> {
    let (window, name) = (gloo_utils::window(), "ascopeEarlyWorker".into());
    let early = Reflect::get(&window, &name).ok()?;
    Reflect::delete_property(&window, &name).ok()?;
    let field = |name: &str| Reflect::get(&early, &name.into()).ok();
    Some((
        field("worker")?.dyn_into().ok()?,
        field("isReady")?.is_truthy(),
    ))
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.connection.borrow().worker.terminate();
    }
}

impl Connection {
    fn submit(&mut self, pending: Pending) -> Result<(), Failure> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if self.ready {
            self.post(&pending);
        }
        self.pending.push_back(pending);
        Ok(())
    }

    fn post(&self, pending: &Pending) {
        self.worker
            .post_message(&pending.request)
            .expect("requests can be cloned");
    }

    fn on_message(&mut self, event: &web_sys::Event) {
        match decode(event.unchecked_ref::<MessageEvent>().data()) {
            Ok(WorkerEvent::Ready) => {
                self.ready = true;
                self.pending.iter().for_each(|pending| self.post(pending));
            }
            Ok(WorkerEvent::Progress(progress)) => {
                if let Some(pending) = self.pending.front() {
                    pending.on_progress.emit(progress);
                }
            }
            Ok(WorkerEvent::Answer(value)) => self.settle(Ok(value)),
            Ok(WorkerEvent::Refused(message)) => self.settle(Err(Failure::Refused(message))),
            Ok(WorkerEvent::Bloated) => self.bloated = true,
            Ok(WorkerEvent::Panicked(cause)) => self.fail(Failure::Crashed(cause)),
            Err(failure) => self.fail(failure),
        }
    }

    fn on_error(&mut self, event: &web_sys::Event) {
        self.fail(match event.dyn_ref::<ErrorEvent>() {
            Some(error) if self.ready => Failure::Crashed(error.message()),
            _ => Failure::Unavailable,
        });
    }

    fn settle(&mut self, outcome: Result<JsValue, Failure>) {
        if let Some(pending) = self.pending.pop_front() {
            // The asker may have lost interest.
            _ = pending.answer.send(outcome);
        }
    }

    /// The first failure is kept: a panic's message is followed by an error that says less.
    fn fail(&mut self, failure: Failure) {
        let failure = self.failure.get_or_insert(failure).clone();
        self.worker.terminate();
        while !self.pending.is_empty() {
            self.settle(Err(failure.clone()));
        }
    }
}
