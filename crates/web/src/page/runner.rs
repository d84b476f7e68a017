//! Decides when the case runs, and holds the last result.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ascope_case::Progress;
use ascope_web::Job;
use gloo_timers::future::TimeoutFuture;
use js_sys::Date;
use yew::prelude::*;

use crate::engine::{self, Failure, Run};
use crate::hooks::Task;

/// After a run that took longer than this, a change waits for Run.
const QUICK_MS: f64 = 1500.0;
/// Lets the next keystroke arrive before a change is run.
const TYPING_PAUSE_MS: u32 = 120;

#[derive(Clone, PartialEq)]
pub struct Runner {
    pub last_run: Option<Rc<Run>>,
    pub phase: Phase,
    pub start: Callback<()>,
    pub stop: Callback<()>,
}

#[derive(Clone, PartialEq)]
pub enum Phase {
    Idle,
    Running(Option<Progress>),
    Stopped,
    Failed(Failure),
}

/// Runs `job` for each link that is opened, and on each change while runs are quick.
#[hook]
pub fn use_runner(job: Option<Job>, links_opened: u32) -> Runner {
    let last_run = use_state(|| None::<Rc<Run>>);
    let phase = use_state_eq(|| Phase::Running(None));
    let control = use_memo((), |()| Control {
        last_run: last_run.setter(),
        phase: phase.setter(),
        task: RefCell::default(),
        was_quick: Rc::new(Cell::new(true)),
        links_seen: Cell::new(0),
    });

    let is_shown = last_run.as_ref().map(|run| &run.job) == job.as_ref();
    let is_running = matches!(*phase, Phase::Running(_));
    let follower = control.clone();
    use_effect_with((job.clone(), links_opened), move |(job, links_opened)| {
        let is_new_link = follower.links_seen.replace(*links_opened) != *links_opened;
        match job.clone() {
            _ if is_shown => follower.end(Phase::Idle),
            Some(job) if is_new_link => follower.start(job, 0),
            Some(job) if follower.was_quick.get() => follower.start(job, TYPING_PAUSE_MS),
            _ if is_running => {}
            _ => follower.end(Phase::Idle),
        }
    });

    let starter = control.clone();
    Runner {
        last_run: (*last_run).clone(),
        phase: (*phase).clone(),
        start: Callback::from(move |()| {
            if let Some(job) = job.clone() {
                starter.start(job, 0);
            }
        }),
        stop: Callback::from(move |()| {
            control.was_quick.set(false);
            control.end(Phase::Stopped);
        }),
    }
}

struct Control {
    last_run: UseStateSetter<Option<Rc<Run>>>,
    phase: UseStateSetter<Phase>,
    task: RefCell<Option<Task>>,
    was_quick: Rc<Cell<bool>>,
    links_seen: Cell<u32>,
}

impl Control {
    fn start(&self, job: Job, delay_ms: u32) {
        let (last_run, phase) = (self.last_run.clone(), self.phase.clone());
        let was_quick = self.was_quick.clone();
        let progress = phase.clone();
        let on_progress = Callback::from(move |now| progress.set(Phase::Running(Some(now))));
        phase.set(Phase::Running(None));
        self.task.replace(Some(Task::spawn(async move {
            TimeoutFuture::new(delay_ms).await;
            let started = Date::now();
            let outcome = engine::run(job, on_progress).await;
            was_quick.set(Date::now() - started < QUICK_MS);
            match outcome {
                Ok(run) => {
                    last_run.set(Some(run));
                    phase.set(Phase::Idle);
                    engine::warm_up();
                }
                Err(failure) => phase.set(Phase::Failed(failure)),
            }
        })));
    }

    /// Dropping the task ends its worker, if that is still busy.
    fn end(&self, phase: Phase) {
        self.task.take();
        self.phase.set(phase);
    }
}
