//! Holds a window of steps around the one in view, and fetches the next before it is needed.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use ascope_case::memory::{Buffer, Step, StepPosition, Window, WindowQuery};
use ascope_web::WorkerRequest;
use yew::prelude::*;

use crate::engine::{Failure, Run, ask_any_worker};
use crate::hooks::Task;

/// One step of a window.
#[derive(Clone)]
pub struct Snapshot {
    pub window: Rc<Window>,
    pub number: u64,
}

impl Snapshot {
    pub fn step(&self) -> &Step {
        self.window.step(self.number)
    }

    pub fn buffers_in(&self, memory: usize) -> impl Iterator<Item = &Buffer> + Clone {
        let buffers = self.window.buffers_at(self.number);
        buffers.filter(move |buffer| buffer.memory == memory)
    }
}

/// Windows are compared by identity, as they are large.
impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.window, &other.window) && self.number == other.number
    }
}

/// None is for a core that takes no step.
type Answer<T> = Result<Option<T>, Failure>;

struct CachedWindow {
    query: WindowQuery,
    window: Answer<Rc<Window>>,
}

impl CachedWindow {
    fn answer(&self, wanted: WindowQuery) -> Option<Answer<Snapshot>> {
        let window = match &self.window {
            Ok(Some(window)) => window.clone(),
            other => return (wanted == self.query).then(|| other.clone().map(|_| None)),
        };
        let number = match wanted.place {
            _ if wanted == self.query => window.target,
            StepPosition::Step(number) if wanted.core == window.core => number,
            _ => return None,
        };
        let is_within = window.numbers().contains(&number);
        is_within.then_some(Ok(Some(Snapshot { window, number })))
    }
}

/// Whether it is more than half the way from its window's target to an edge with steps beyond it.
fn nears_edge(moment: &Snapshot, steps: u64) -> bool {
    let (numbers, target) = (moment.window.numbers(), moment.window.target);
    let nears_start = numbers.start > 0 && moment.number < numbers.start.midpoint(target);
    let nears_end = numbers.end < steps && moment.number > target.midpoint(numbers.end - 1);
    nears_start || nears_end
}

/// What `wanted` names, once that is known. A fetch is never cancelled, so they cannot pile up.
#[hook]
pub fn use_moment(run: &Rc<Run>, wanted: WindowQuery, may_fetch: bool) -> Option<Answer<Snapshot>> {
    let held = use_state(|| None::<CachedWindow>);
    let fetching = use_mut_ref(|| None::<Task>);
    let answer = held.as_ref().and_then(|held| held.answer(wanted));
    let needs_window = match &answer {
        Some(Ok(Some(moment))) => nears_edge(moment, wanted.steps),
        other => other.is_none(),
    };
    let run = run.clone();
    use_effect(move || {
        if needs_window && may_fetch && fetching.borrow().is_none() {
            let fetch = fetch(run, wanted, held.setter(), Rc::downgrade(&fetching));
            fetching.replace(Some(Task::spawn(fetch)));
        }
    });
    answer
}

async fn fetch(
    run: Rc<Run>,
    query: WindowQuery,
    held: UseStateSetter<Option<CachedWindow>>,
    fetching: Weak<RefCell<Option<Task>>>,
) {
    let window: Answer<Window> =
        ask_any_worker(WorkerRequest::ShowMemory((*run.job).clone(), query)).await;
    let window = window.map(|window| window.map(Rc::new));
    if let Some(fetching) = fetching.upgrade() {
        fetching.take();
        held.set(Some(CachedWindow { query, window }));
    }
}
