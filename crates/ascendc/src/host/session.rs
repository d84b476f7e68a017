//! What the host code and the kernels of one run share.

use ascope_api::Host;
use ascope_base::{Diagnostic, Finding, Location, limits};
use ascope_sim::Chip;

use crate::Budget;
use crate::device::{self, Console, Launch};

pub struct Session {
    pub device: &'static Chip,
    /// The most vector cores that the platform admits to.
    pub cores: u32,
    pub budget: Budget,
    pub console: Console,
    /// Those of host code. A kernel's are with the [`Host`].
    pub diagnostics: Vec<Diagnostic>,
}

impl Session {
    pub fn new(device: &'static Chip, cores: u32, steps: u64) -> Self {
        Self {
            device,
            cores,
            budget: Budget::new(steps),
            console: Console::default(),
            diagnostics: Vec::new(),
        }
    }

    /// One with just enough steps for a kernel's first block to reach each of its tensors.
    pub(super) fn for_dry_run(&self) -> Self {
        const DRY_RUN_STEPS: u64 = 1_000_000;
        Self::new(
            self.device,
            self.cores,
            self.budget.steps_left().min(DRY_RUN_STEPS),
        )
    }

    /// So that a loop around a large copy meets the budget in about the time that any loop does.
    /// A length that is over every limit is refused by its call.
    pub(super) fn charge_for_bytes(&mut self, bytes: u64) {
        const BYTES_PER_TICK: u64 = 8;
        if bytes <= limits::TENSOR_BYTES {
            self.budget.charge(bytes / BYTES_PER_TICK);
        }
    }

    pub(super) fn report(&mut self, finding: impl Into<Finding>, location: Option<Location>) {
        self.add(Diagnostic::at(finding, location));
    }

    /// A finding that repeats on one line is counted.
    pub(super) fn add(&mut self, new: Diagnostic) {
        const FINDING_TICKS: u64 = 400;
        self.budget.charge(FINDING_TICKS);
        let is_same = |known: &&mut Diagnostic| {
            known.message.is_like(&new.message)
                && known.location == new.location
                && new.location.is_some()
        };
        match self.diagnostics.iter_mut().find(is_same) {
            Some(known) => known.count += 1,
            None => self.diagnostics.push(new),
        }
    }

    pub(super) fn launch(&mut self, host: &mut Host, launch: Launch) {
        let found = device::launch(host, launch, &mut self.budget, &mut self.console);
        device::add_new_findings(&mut self.diagnostics, found);
    }
}
