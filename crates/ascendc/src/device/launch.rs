//! A request to run a compiled kernel.

use std::rc::Rc;

use ascope_base::TilingStep;
use ascope_lang::{FunctionId, FunctionInfo, Machine, Program, Trap};

pub enum Argument {
    Bits(u64),
    /// A struct that is passed by value.
    Bytes(Vec<u8>),
}

pub struct Launch {
    pub program: Rc<Program>,
    pub function: FunctionId,
    pub blocks: u32,
    pub arguments: Vec<Argument>,
    pub tiling_key: u64,
    /// What GetSysWorkSpacePtr gives.
    pub workspace: Option<u64>,
    /// Describes the launch to the reader.
    pub tiling: Vec<TilingStep>,
}

impl Launch {
    pub(super) fn kernel(&self) -> &FunctionInfo {
        self.program.info(self.function)
    }

    /// Sets up the call of the kernel. A struct is copied into the machine's memory.
    pub(super) fn start(&self, machine: &mut Machine) -> Result<(), Trap> {
        let pass = |argument: &Argument| match argument {
            Argument::Bits(bits) => Ok(*bits),
            Argument::Bytes(bytes) => {
                let address = machine.memory.allocate(bytes.len() as u64)?;
                machine.memory.write(address, bytes).map(|()| address)
            }
        };
        let registers: Result<Vec<_>, Trap> = self.arguments.iter().map(pass).collect();
        machine.start(self.function, &registers?);
        Ok(())
    }
}
