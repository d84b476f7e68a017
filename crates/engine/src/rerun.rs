//! Runs a case again, for a question that the first run kept too little to answer.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_api::Host;
use ascope_case::Case;
use ascope_sim::{Observer, Outcome, Probe};

use crate::setup::Setup;
use crate::{Files, with_source};

/// What a second run adds to the first.
#[derive(Default)]
pub struct Instruments {
    pub observer: Option<Observer>,
    pub probe: Option<Probe>,
}

impl Instruments {
    pub fn observing(observer: Observer) -> Self {
        Self {
            observer: Some(observer),
            probe: None,
        }
    }

    pub fn attach(self, host: &mut Host) {
        host.observe(self.observer);
        host.probe(self.probe);
    }
}

/// What is left after the launches.
pub struct Execution {
    pub outcome: Outcome,
    /// By name, as the run left them.
    pub tensors: Files,
    /// Where in GM each tensor was. Every run of a case has the same.
    pub addresses: BTreeMap<String, u64>,
    pub exit_code: Option<i32>,
}

/// None if the case does not get as far as running.
pub fn rerun(case: &Case, files: &Files, instruments: Instruments) -> Option<Execution> {
    if case.source().is_some() {
        return with_source::rerun(case, files, instruments);
    }
    let setup = Setup::new(case, files).ok()?;
    Some(setup.execute(files, &(Rc::new(|_| {}) as _), instruments))
}
