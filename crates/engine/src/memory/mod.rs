//! Shows what a core's memories held, by running the case again.

mod capture;
mod history;
mod recorder;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::memory::{CoreId, StepCounts, Window, WindowQuery};
use ascope_case::{Case, Location};
use ascope_sim::Executed;

use self::recorder::Recorder;
use crate::Files;
use crate::execution::Instrumentation;
use crate::pipeline::rerun;

/// The steps around one. None if the core takes no step.
pub fn window(case: &Case, files: &Files, query: WindowQuery) -> Option<Window> {
    let recorder = watch(case, files, Recorder::new(query), |recorder, executed| {
        if core_of(executed) == recorder.core() {
            recorder.see(executed);
        }
    });
    recorder.finish()
}

/// Counts the steps of every core, and finds the fault and the most telling step on `line`.
pub fn count_steps(case: &Case, files: &Files, line: Option<Location>) -> StepCounts {
    let counter = StepCounter {
        line,
        ..StepCounter::default()
    };
    let found = watch(case, files, counter, StepCounter::see);
    StepCounts {
        cores: found.steps.into_iter().collect(),
        fault: found.fault,
        on_line: found.first_overrun.or(found.first_on_line),
    }
}

#[derive(Default)]
struct StepCounter {
    line: Option<Location>,
    steps: BTreeMap<CoreId, u64>,
    fault: Option<(CoreId, u64)>,
    first_on_line: Option<(CoreId, u64)>,
    first_overrun: Option<(CoreId, u64)>,
}

impl StepCounter {
    fn see(&mut self, executed: &Executed) {
        let (core, step) = (core_of(executed), executed.step);
        self.steps.insert(core, step + 1);
        if executed.is_fault {
            self.fault = Some((core, step));
        } else if self.line.as_ref() == Some(executed.location) {
            self.first_on_line.get_or_insert((core, step));
            let mut accesses = executed.accesses.iter();
            if accesses.any(|it| it.footprint.span().end > it.pointer.buffer_end.into()) {
                self.first_overrun.get_or_insert((core, step));
            }
        }
    }
}

fn core_of(executed: &Executed) -> CoreId {
    CoreId {
        kind: executed.core_kind,
        number: executed.core_number,
    }
}

/// Runs the case, and lets `see` change `state` at each step.
fn watch<S: 'static>(
    case: &Case,
    files: &Files,
    state: S,
    see: impl Fn(&mut S, &Executed) + 'static,
) -> S {
    let state = Rc::new(RefCell::new(Some(state)));
    let shared = Rc::clone(&state);
    let observer = move |executed: &Executed| {
        if let Some(state) = shared.borrow_mut().as_mut() {
            see(state, executed);
        }
    };
    rerun(case, files, Instrumentation::observing(Box::new(observer)));
    state.take().expect("nothing else takes it")
}
