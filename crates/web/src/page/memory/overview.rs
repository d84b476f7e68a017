//! The cores of a run that can be looked at, and where to look first.

use std::rc::Rc;

use ascope_case::memory::{CoreId, StepCounts};
use ascope_case::{Code, Severity};
use ascope_web::WorkerRequest;

use crate::engine::{Failure, Run, ask_any_worker};

#[derive(PartialEq)]
pub struct Overview {
    /// Each that takes a step, with how many.
    pub cores: Vec<(CoreId, u64)>,
    /// The core that ended the run with a fault.
    pub faulty: Option<CoreId>,
    pub start: (CoreId, u64),
}

impl Overview {
    /// None if no core takes a step.
    pub async fn of(run: &Run) -> Result<Option<Rc<Self>>, Failure> {
        let errors = || (run.report.diagnostics.iter()).filter(|it| it.severity == Severity::Error);
        let line = errors().find_map(|error| error.location.clone());
        let counts = match (&run.report.timing, line) {
            (Some(timing), None) => {
                let cores = timing.cores.iter().map(|core| (core.id(), core.steps));
                StepCounts {
                    cores: cores.filter(|&(_, steps)| steps > 0).collect(),
                    ..StepCounts::default()
                }
            }
            (_, line) => {
                ask_any_worker(WorkerRequest::CountSteps((*run.job).clone(), line)).await?
            }
        };
        // The buffers that used up the memory may have come after the last instruction.
        let is_exhausted = errors().any(|error| error.code == Code::BufferOverflow);
        let before_fault = |(core, step): (CoreId, u64)| match is_exhausted {
            true => (core, step),
            false => (core, step.saturating_sub(1)),
        };
        let busiest = counts.cores.iter().rev().max_by_key(|(_, steps)| steps);
        let start = (counts.fault.map(before_fault))
            .or(counts.on_line)
            .or(busiest.map(|&(core, _)| (core, 0)));
        Ok(start.map(|start| {
            Rc::new(Self {
                cores: counts.cores,
                faulty: counts.fault.map(|(core, _)| core),
                start,
            })
        }))
    }

    pub fn steps_of(&self, core: CoreId) -> u64 {
        let found = self.cores.iter().find(|(known, _)| *known == core);
        found.map_or(0, |&(_, steps)| steps)
    }
}
