//! Runs a function of the host's, and does for it whatever its machine stops for.

use ascope_lang::{FunctionId, Stop};

use super::binding::{Abort, Environment, Handler, HostCodeError, HostContext, location};
use super::platform;

enum Binding<E> {
    Own(Handler<E>),
    Platform(Handler<()>),
}

impl<E: Environment> HostContext<'_, E> {
    /// Gives what the function returned. If it did not get that far, a diagnostic says why.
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
        match self.interpret(&bindings) {
            Ok(result) => Some(result),
            Err(Abort::Halted) => None,
            Err(Abort::Trap(trap)) => {
                self.session.report(trap, location(self.machine));
                None
            }
        }
    }

    fn interpret(&mut self, bindings: &[Option<Binding<E>>]) -> Result<u64, Abort> {
        loop {
            self.machine.set_steps_left(self.session.steps);
            let stop = self.machine.resume();
            self.session.steps = self.machine.steps_left();
            match stop {
                Stop::Finished(result) => return Ok(result),
                Stop::Print(text) => self.session.console.print(&text),
                Stop::Trap(trap) => return Err(trap.into()),
                Stop::Launch { function, blocks } => E::launch(self, function, blocks)?,
                Stop::Native(native) => {
                    let result = self.call(bindings[native.index()].as_ref())?;
                    self.machine.answer(result);
                }
                Stop::Load { .. } | Stop::Store { .. } | Stop::Copy { .. } => {
                    return Err(HostCodeError::DeviceMemory.into());
                }
            }
        }
    }

    fn call(&mut self, binding: Option<&Binding<E>>) -> Result<u64, Abort> {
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
