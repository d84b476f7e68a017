//! A request to run a compiled kernel.

use std::ops::Range;
use std::rc::Rc;

use ascope_base::TilingStep;
use ascope_lang::{FunctionId, FunctionInfo, Indeterminate, Machine, Program, Trap};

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
    /// What the host left without a value in an argument, or in a struct that it is or points
    /// to, by the argument's place.
    pub indeterminate: Vec<(usize, Indeterminate)>,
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
        let registers = registers?;
        machine.start(self.function, &registers);
        for &(place, ref part) in &self.indeterminate {
            if part.bytes.is_empty() {
                machine.set_argument_indeterminate(place, part);
            } else if let (Argument::Bytes(_), start) = (&self.arguments[place], registers[place]) {
                machine
                    .set_indeterminate(start + part.bytes.start..start + part.bytes.end, part)?;
            }
        }
        Ok(())
    }

    /// The indeterminate ones among some bytes of GM, by their offsets from `address`.
    pub(super) fn indeterminate_in(
        &self,
        address: u64,
        length: u64,
    ) -> impl Iterator<Item = (Range<u64>, &Indeterminate)> {
        self.indeterminate.iter().filter_map(move |(place, part)| {
            let Argument::Bits(start) = self.arguments[*place] else {
                return None;
            };
            let [first, end] = [part.bytes.start, part.bytes.end]
                .map(|offset| (start + offset).saturating_sub(address).min(length));
            (first < end).then_some((first..end, part))
        })
    }
}
