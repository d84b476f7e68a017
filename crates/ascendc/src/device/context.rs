//! What a binding works on: one block's program on one core.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_api::{Core, GlobalTensor, TPipe};
use ascope_base::{CoreKind, DType, Diagnostic};
use ascope_lang::{Machine, Program, Trap};
use ascope_sim::numeric::{decode, read_bits};

use super::buffers::Buffers;
use super::console::Console;
use super::polling::Polling;
use super::state::LibraryState;
use super::task_type::Scheduler;
use crate::native::Address;

/// What the blocks of a launch have in common.
pub struct LaunchContext {
    pub tiling_key: u64,
    pub scheduler: Scheduler,
    pub workspace: Option<u64>,
    /// Where results of Matmul wait on their way to UB.
    pub staging: Option<GlobalTensor>,
    pub console: RefCell<Console>,
    /// What the blocks' machines found, once for each line.
    pub findings: RefCell<Vec<Diagnostic>>,
}

pub struct CoreContext<'a> {
    pub core: &'a Core,
    /// It stands for whichever TPipe of the program's is in use.
    pub pipe: &'a TPipe<'a>,
    pub launch: &'a LaunchContext,
    pub machine: Machine,
    pub buffers: Buffers,
    pub state: LibraryState<'a>,
    pub polling: Polling,
}

impl<'a> CoreContext<'a> {
    pub fn new(
        core: &'a Core,
        pipe: &'a TPipe<'a>,
        launch: &'a LaunchContext,
        program: &Rc<Program>,
        ticks: u64,
    ) -> Self {
        Self {
            core,
            pipe,
            launch,
            machine: Machine::new(Rc::clone(program), ticks)
                .with_stack_limit(core.chip().arch.stack_bytes),
            buffers: Buffers::new(core.chip()),
            state: LibraryState::default(),
            polling: Polling::default(),
        }
    }

    /// Both kinds of core run a mixed kernel, and the library leaves out the other kind's calls.
    pub fn skips_calls_of(&self, kind: CoreKind) -> bool {
        kind != self.core.kind() && self.is_in_mixed_launch()
    }

    pub fn is_in_mixed_launch(&self) -> bool {
        self.core.cores().vectors_per_cube().is_some()
    }

    /// A scalar of a tensor's type comes by address, so that one native serves every type.
    pub fn scalar_bits(&self, scalar: Address, dtype: DType) -> Result<u64, Trap> {
        let bytes = (self.machine.memory).read(scalar.address, dtype.size().into())?;
        Ok(read_bits(bytes))
    }

    pub fn scalar_value(&self, scalar: Address, dtype: DType) -> Result<f64, Trap> {
        Ok(decode(dtype, self.scalar_bits(scalar, dtype)?))
    }

    pub fn set_scalar(&mut self, scalar: Address, dtype: DType, bits: u64) -> Result<(), Trap> {
        let bytes = &bits.to_le_bytes()[..dtype.size() as usize];
        self.machine.memory.write(scalar.address, bytes)
    }
}

/// A block that is still waiting when the run ends is dropped, and what it found may be the cause.
impl Drop for CoreContext<'_> {
    fn drop(&mut self) {
        let mut known = self.launch.findings.borrow_mut();
        add_new_findings(&mut known, self.machine.take_findings());
    }
}

/// Leaves out a machine's findings that an earlier machine made too, as each block does.
pub fn add_new_findings(known: &mut Vec<Diagnostic>, mut found: Vec<Diagnostic>) {
    found.retain(|new| {
        let key = (&new.location, new.severity);
        !(known.iter())
            .any(|old| (&old.location, old.severity) == key && old.message.is_like(&new.message))
    });
    known.extend(found);
}
