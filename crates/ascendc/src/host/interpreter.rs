//! Runs a function of the host's, and does for it whatever its machine stops for.

use ascope_base::Severity;
use ascope_lang::{FunctionId, Stop};

use super::binding::{Abort, Environment, Handler, HostCodeError, HostContext, location};
use super::platform;
use crate::device::add_new_findings;

/// The ticks of any native. One that can take longer charges for the rest.
const CALL_TICKS: u64 = 100;

enum Binding<E> {
    Own(Handler<E>),
    Platform(Handler<()>),
}

impl<E: Environment> HostContext<'_, E> {
    /// Gives what the function returned. If it did not get that far, or used a value that it never
    /// set, a diagnostic says so.
    pub fn run(&mut self, function: FunctionId, arguments: &[u64]) -> Option<u64> {
        let resolve = |name: &String| {
            let own = E::resolve(name).map(Binding::Own);
            own.or_else(|| platform::resolve(name).map(Binding::Platform))
        };
        let bindings: Vec<_> = self
            .machine
            .program()
            .natives()
            .iter()
            .map(resolve)
            .collect();
        self.machine.start(function, arguments);
        let outcome = self.interpret(&bindings);
        let found = self.machine.take_findings();
        let is_sound = found.iter().all(|it| it.severity != Severity::Error);
        add_new_findings(&mut self.session.diagnostics, found);
        match outcome {
            Ok(result) => is_sound.then_some(result),
            Err(Abort::Halted) => None,
            Err(Abort::Trap(trap)) => {
                self.session.report(trap, location(self.machine));
                None
            }
        }
    }

    fn interpret(&mut self, bindings: &[Option<Binding<E>>]) -> Result<u64, Abort> {
        loop {
            self.machine
                .set_ticks_left(self.session.budget.ticks_left());
            match self.metered(|cx| cx.machine.resume()) {
                Stop::Finished(result) => return Ok(result),
                Stop::Print(text) => {
                    self.session.console.print(&text);
                    if self.session.console.is_full() {
                        self.machine.mute();
                    }
                }
                Stop::Trap(trap) => return Err(trap.into()),
                Stop::Launch { function, blocks } => {
                    self.metered(|cx| E::launch(cx, function, blocks))?
                }
                Stop::Native(native) => {
                    let result = self.metered(|cx| cx.call(bindings[native.index()].as_ref()))?;
                    self.machine.answer(result);
                }
                Stop::Load { .. } | Stop::Store { .. } | Stop::Copy { .. } => {
                    return Err(self.env.device_access());
                }
            }
        }
    }

    /// Takes from the budget what the machine counts meanwhile.
    fn metered<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.machine.ticks_left();
        let result = work(self);
        (self.session.budget).charge(before - self.machine.ticks_left());
        result
    }

    fn call(&mut self, binding: Option<&Binding<E>>) -> Result<u64, Abort> {
        self.session
            .budget
            .charge(CALL_TICKS + self.env.call_ticks());
        self.env.admit_call()?;
        match binding.ok_or(HostCodeError::MisplacedCall)? {
            Binding::Own(call) => call(self),
            Binding::Platform(call) => call(&mut HostContext {
                env: &mut (),
                machine: self.machine,
                session: self.session,
            }),
        }
    }
}
