//! Runs host code, and keeps what the host code and the kernels of one run share.

use std::rc::Rc;

use ascope_api::Host;
use ascope_case::{Code, Diagnostic, Lang, Location, Message, Severity, Text, TilingStep, limits};
use ascope_lang::{FunctionId, Machine, Program, Stop, Trap};
use ascope_sim::Chip;

use crate::device::{self, Argument, Console, Launch};

pub struct Session {
    pub device: &'static Chip,
    /// The most vector cores that the platform admits to.
    pub cores: u32,
    /// What is left of the budget.
    pub steps: u64,
    pub console: Console,
    /// Those of host code. A kernel's are with the [`Host`].
    pub diagnostics: Vec<Diagnostic>,
}

/// Why host code cannot go on.
pub(super) enum Abort {
    Trap(Trap),
    /// The cause is reported by other means.
    Halted,
}

impl From<Trap> for Abort {
    fn from(trap: Trap) -> Self {
        Self::Trap(trap)
    }
}

impl Abort {
    pub fn new(code: Code, message: Message) -> Self {
        Self::Trap(Trap::error(code, message))
    }
}

/// The natives of one kind of host code. Any kind can also ask about the platform.
pub(super) trait Natives {
    /// None for a name that it does not have.
    fn call(
        &mut self,
        name: &str,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<Option<u64>, Abort>;

    fn launch(
        &mut self,
        function: FunctionId,
        blocks: u32,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<(), Abort>;
}

/// A launch, but for what the session adds to it.
pub(super) struct Task {
    pub program: Rc<Program>,
    pub function: FunctionId,
    pub blocks: u32,
    pub arguments: Vec<Argument>,
    pub tiling_key: u64,
    pub workspace: Option<u64>,
    pub tiling: Vec<TilingStep>,
}

impl Session {
    pub fn new(device: &'static Chip, cores: u32, steps: u64) -> Self {
        Self {
            device,
            cores,
            steps,
            console: Console::default(),
            diagnostics: Vec::new(),
        }
    }

    /// One with just enough steps for a kernel's first block to reach each of its tensors.
    pub(super) fn for_survey(&self) -> Self {
        const SURVEY_STEPS: u64 = 500_000;
        Self::new(self.device, self.cores, self.steps.min(SURVEY_STEPS))
    }

    /// So that a loop around a large copy meets the budget in about the time that any loop does.
    /// A length that is over every limit is refused by its call.
    pub(super) fn charge_for_bytes(&mut self, bytes: u64) {
        const BYTES_PER_STEP: u64 = 16;
        if bytes <= limits::TENSOR_BYTES {
            self.steps = self.steps.saturating_sub(bytes / BYTES_PER_STEP);
        }
    }

    /// Gives what the function returned. If it did not get that far, a diagnostic says why.
    pub(super) fn call(
        &mut self,
        machine: &mut Machine,
        function: FunctionId,
        arguments: &[u64],
        natives: &mut dyn Natives,
    ) -> Option<u64> {
        machine.start(function, arguments);
        loop {
            machine.set_steps_left(self.steps);
            let stop = machine.resume();
            self.steps = machine.steps_left();
            let served = match stop {
                Stop::Finished(result) => return Some(result),
                stop => self.serve(stop, machine, natives),
            };
            match served {
                Ok(()) => {}
                Err(Abort::Halted) => return None,
                Err(Abort::Trap(Trap { code, message, .. })) => {
                    self.report(code, Severity::Error, message, location(machine));
                    return None;
                }
            }
        }
    }

    fn serve(
        &mut self,
        stop: Stop,
        machine: &mut Machine,
        natives: &mut dyn Natives,
    ) -> Result<(), Abort> {
        match stop {
            Stop::Finished(_) => {}
            Stop::Print(text) => self.console.print(&text),
            Stop::Trap(trap) => return Err(trap.into()),
            Stop::Launch { function, blocks } => natives.launch(function, blocks, machine, self)?,
            Stop::Native(id) => {
                let program = Rc::clone(machine.program());
                let result = self.native(&program.natives()[id.index()], machine, natives)?;
                machine.answer(result);
            }
            Stop::Load { .. } | Stop::Store { .. } | Stop::Copy { .. } => {
                let message = Message::new("host.device-memory");
                return Err(Abort::new(Code::OutOfBounds, message));
            }
        }
        Ok(())
    }

    fn native(
        &mut self,
        name: &str,
        machine: &mut Machine,
        natives: &mut dyn Natives,
    ) -> Result<u64, Abort> {
        if let Some(result) = natives.call(name, machine, self)? {
            return Ok(result);
        }
        let shared = self.platform(name, machine);
        match shared.or_else(|| device::host_native(name, self.device, machine)) {
            Some(result) => Ok(result?),
            None => Err(misplaced_call()),
        }
    }

    /// A finding that repeats on one line is counted.
    pub(super) fn report(
        &mut self,
        code: Code,
        severity: Severity,
        message: Message,
        location: Option<Location>,
    ) {
        let is_same = |known: &&mut Diagnostic| {
            known.message.legacy_key() == message.legacy_key()
                && known.location == location
                && location.is_some()
        };
        match self.diagnostics.iter_mut().find(is_same) {
            Some(known) => known.count += 1,
            None => self.diagnostics.push(Diagnostic {
                location,
                ..Diagnostic::new(code, severity, message)
            }),
        }
    }

    pub(super) fn launch(&mut self, host: &mut Host, task: Task) {
        let launch = Launch {
            program: task.program,
            function: task.function,
            blocks: task.blocks,
            arguments: task.arguments,
            tiling_key: task.tiling_key,
            workspace: task.workspace,
            tiling: task.tiling,
            steps: &mut self.steps,
            console: &mut self.console,
        };
        device::launch(host, launch);
    }
}

pub(super) fn misplaced_call() -> Abort {
    Abort::new(Code::RunError, Message::new("host.misplaced-call"))
}

/// The user's line that is running, if any is.
pub(super) fn location(machine: &Machine) -> Option<Location> {
    let site = machine.site();
    (site.index() > 0).then(|| machine.program().location(site).clone())
}

/// The first arguments of the pending native. A user may have declared one with too few.
pub(super) fn arguments<const COUNT: usize>(machine: &Machine) -> [u64; COUNT] {
    std::array::from_fn(|index| machine.arguments().get(index).copied().unwrap_or(0))
}

pub(super) fn new_bytes(machine: &mut Machine, bytes: &[u8]) -> Result<u64, Trap> {
    let address = machine.memory.allocate(bytes.len() as u64)?;
    machine.memory.write(address, bytes)?;
    Ok(address)
}

pub(super) fn new_string(machine: &mut Machine, text: &str) -> Result<u64, Trap> {
    new_bytes(machine, &[text.as_bytes(), &[0]].concat())
}

pub(super) fn words(message: &Message) -> Text {
    Text {
        en: message.text(Lang::En),
        zh: message.text(Lang::Zh),
    }
}
