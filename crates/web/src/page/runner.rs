//! Decides when the case runs, and holds the last result.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ascope_case::Progress;
use ascope_web::SimulationJob;
use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use crate::browser;
use crate::editor::Editor;
use crate::engine::{self, Failure, Run};
use crate::hooks::Task;

/// After a run that took longer than this, a change waits for Run.
const QUICK_MS: f64 = 1500.0;
/// Lets the next keystroke arrive before a change is run.
const TYPING_PAUSE_MS: u32 = 120;
/// Code is typed with longer pauses, and is seldom whole between them.
pub const SOURCE_PAUSE_MS: u32 = 350;

#[derive(Clone, PartialEq)]
pub struct Runner {
    pub last_run: Option<Rc<Run>>,
    /// Those of the run that passed before the last, if both are of one source and its edits.
    pub cycles_before: Option<u64>,
    pub phase: Phase,
    pub start: Callback<()>,
    pub stop: Callback<()>,
}

#[derive(Clone, PartialEq)]
pub enum Phase {
    Idle,
    Running(Option<Progress>),
    Stopped,
    /// With the job that it is about.
    Failed(Rc<SimulationJob>, Failure),
}

/// Runs each case that is opened, and each change while runs are quick.
#[hook]
pub fn use_runner(editor: &Editor) -> Runner {
    let job = editor.job.clone().ok().filter(|_| !editor.is_blank());
    let (cases_opened, document) = (editor.cases_opened, editor.id.clone());
    let last_run = use_state(|| None::<(String, Rc<Run>)>);
    let phase = use_state_eq(|| Phase::Running(None));
    let control = use_memo((), |()| RunControl {
        last_run: last_run.setter(),
        phase: phase.setter(),
        task: RefCell::default(),
        was_quick: Rc::new(Cell::new(true)),
        cases_seen: Cell::new(0),
    });

    // Another source's results would pass for this one's, where a built-in operator's only fade.
    let is_relevant = |(own, run): &&(String, Rc<Run>)| {
        let is_alike =
            |job: &Rc<SimulationJob>| job.case.subject.code() == run.job.case.subject.code();
        *own == document || job.as_ref().is_some_and(is_alike)
    };
    let shown = last_run
        .as_ref()
        .filter(is_relevant)
        .map(|(_, run)| run.clone());
    let cycles_before = use_cycles_before(shown.clone(), cases_opened);
    let is_shown = shown.as_ref().map(|run| &run.job) == job.as_ref();
    let is_running = matches!(*phase, Phase::Running(_));
    let (follower, own) = (control.clone(), document.clone());
    use_effect_with((job.clone(), cases_opened), move |(job, cases_opened)| {
        let is_new_case = follower.cases_seen.replace(*cases_opened) != *cases_opened;
        let source = job.as_ref().and_then(|job| job.case.source());
        let pause_ms = source.map_or(TYPING_PAUSE_MS, |_| SOURCE_PAUSE_MS);
        match job.clone() {
            _ if is_shown => follower.end(Phase::Idle),
            Some(job) if is_new_case => follower.start(job, own, 0),
            Some(job) if follower.was_quick.get() => follower.start(job, own, pause_ms),
            _ if is_running && !is_new_case => {}
            _ => follower.end(Phase::Idle),
        }
    });

    let starter = control.clone();
    Runner {
        last_run: shown,
        cycles_before,
        phase: (*phase).clone(),
        start: Callback::from(move |()| {
            if let Some(job) = job.clone() {
                starter.start(job, document.clone(), 0);
            }
        }),
        stop: Callback::from(move |()| {
            control.was_quick.set(false);
            control.end(Phase::Stopped);
        }),
    }
}

/// It outlasts runs that do not pass, as those of half-typed code do not.
#[hook]
fn use_cycles_before(run: Option<Rc<Run>>, cases_opened: u32) -> Option<u64> {
    let latest = use_memo(cases_opened, |_| Cell::new(None));
    *use_memo((run, cases_opened), |(run, _)| {
        let run = run
            .as_ref()
            .filter(|run| run.has_editor() && run.has_passed())?;
        let inputs = run.report.description.inputs();
        let inputs: Vec<_> = inputs.map(|(_, spec)| spec.clone()).collect();
        let cycles = run.report.timing.as_ref()?.cycles;
        // Fewer cycles for less work are no gain.
        let (before, earlier_inputs) = latest.replace(Some((cycles, inputs.clone())))?;
        (earlier_inputs == inputs).then_some(before)
    })
}

struct RunControl {
    /// With the id of its document.
    last_run: UseStateSetter<Option<(String, Rc<Run>)>>,
    phase: UseStateSetter<Phase>,
    task: RefCell<Option<Task>>,
    was_quick: Rc<Cell<bool>>,
    cases_seen: Cell<u32>,
}

impl RunControl {
    fn start(&self, job: Rc<SimulationJob>, document: String, delay_ms: u32) {
        let (last_run, phase) = (self.last_run.clone(), self.phase.clone());
        let was_quick = self.was_quick.clone();
        let progress = phase.clone();
        let on_progress = Callback::from(move |now| progress.set(Phase::Running(Some(now))));
        phase.set(Phase::Running(None));
        self.task.replace(Some(Task::spawn(async move {
            TimeoutFuture::new(delay_ms).await;
            match engine::run(job.clone(), on_progress).await {
                Ok(run) => {
                    was_quick.set(run.took_ms < QUICK_MS);
                    // A tutorial may have many embeds, of which few are ever edited.
                    if !browser::is_embedded() {
                        run.warm_up_successor();
                    }
                    last_run.set(Some((document, run)));
                    phase.set(Phase::Idle);
                }
                Err(failure) => {
                    // The next edit may mend bad input, where it would only crash again.
                    was_quick.set(!matches!(failure, Failure::Crashed(_)));
                    phase.set(Phase::Failed(job, failure));
                }
            }
        })));
    }

    /// Dropping the task ends its worker, if that is still busy.
    fn end(&self, phase: Phase) {
        self.task.take();
        self.phase.set(phase);
    }
}
