//! One block's program on one core: runs the machine, and does for it what it stops for.

use std::rc::Rc;

use ascope_api::{Core, LocalPointer, TPipe};
use ascope_case::{Code, CoreKind, Message};
use ascope_lang::{Machine, Memory, NativeId, Stop, Trap};
use ascope_sim::numeric::read_bits;

use super::Argument;
use super::buffers::{Buffers, is_local};
use super::launch::Shared;
use super::natives::{Run, Side, State};
use super::polling::Polling;

/// Of one call to `scalar_work`, whose records hold 32 bits.
const MOST_CYCLES_AT_ONCE: u64 = 1 << 30;

pub struct Kernel<'a> {
    pub core: &'a Core,
    /// It stands for whichever TPipe of the program's is in use.
    pub pipe: &'a TPipe<'a>,
    pub shared: &'a Shared<'a>,
    pub machine: Machine,
    pub buffers: Buffers,
    pub state: State<'a>,
    pub polling: Polling,
    /// How many arguments of the native in hand have been read.
    pub arguments_read: usize,
}

impl<'a> Kernel<'a> {
    pub fn new(core: &'a Core, pipe: &'a TPipe<'a>, shared: &'a Shared<'a>) -> Self {
        Self {
            core,
            pipe,
            shared,
            machine: Machine::new(Rc::clone(shared.program), 0),
            buffers: Buffers::new(core.chip()),
            state: State::default(),
            polling: Polling::default(),
            arguments_read: 0,
        }
    }

    pub async fn run(&mut self) -> Result<(), Trap> {
        let arguments = Argument::pass(self.shared.arguments, &mut self.machine)?;
        self.machine.start(self.shared.function, &arguments);
        while !self.core.is_halted() {
            match self.advance() {
                Stop::Load { address, size } => {
                    let bits = self.load(address, size)?;
                    self.machine.answer(bits);
                }
                Stop::Store {
                    address,
                    size,
                    bits,
                } => self.store(address, size, bits)?,
                Stop::Copy { to, from, length } => self.copy(to, from, length)?,
                Stop::Native(native) => {
                    let bits = self.call(native).await?;
                    self.machine.answer(bits);
                }
                Stop::Print(text) => self.shared.console.borrow_mut().print(&text),
                Stop::Launch { .. } => return Err(run_error(Message::new("device.launch"))),
                Stop::Trap(trap) => return Err(trap),
                Stop::Finished(_) => break,
            }
        }
        Ok(())
    }

    /// Runs to the next stop, and charges the scalar work on the way to the line that it reaches.
    fn advance(&mut self) -> Stop {
        self.machine.set_steps_left(self.shared.steps.get());
        let stop = self.machine.resume();
        self.shared.steps.set(self.machine.steps_left());
        // A machine that has finished is on no line, so its last work counts for the one before.
        if !matches!(stop, Stop::Finished(_)) {
            self.core
                .reach(self.shared.site(self.core, self.machine.site()));
        }
        let mut cycles = self.machine.take_cycles();
        while cycles > 0 {
            let part = cycles.min(MOST_CYCLES_AT_ONCE);
            self.core.scalar_work(part as u32);
            cycles -= part;
        }
        stop
    }

    async fn call(&mut self, native: NativeId) -> Result<u64, Trap> {
        let Some(binding) = self.shared.bindings[native.index()] else {
            // What the kernel itself cannot reach is the initialiser of one of the host's globals.
            if !self
                .shared
                .program
                .info(self.shared.function)
                .natives
                .contains(&native)
            {
                return Ok(0);
            }
            let name = self.shared.program.natives()[native.index()].trim_start_matches('_');
            return Err(run_error(
                Message::new("device.host-call").with("call", name),
            ));
        };
        self.arguments_read = 0;
        match binding.run {
            Run::Wait(run) => run(self).await,
            _ if self.skips(binding.side) => Ok(0),
            Run::Effect(run) => run(self).map(|()| 0),
            Run::Value(run) => run(self),
        }
    }

    /// Both kinds of core run a mixed kernel, and the library leaves out the other kind's calls.
    pub fn skips(&self, side: Side) -> bool {
        let other = match self.core.kind() {
            CoreKind::Vector => Side::Cube,
            CoreKind::Cube => Side::Vector,
        };
        side == other && self.core.cores().vectors_per_cube().is_some()
    }

    pub fn pointer(&self, address: u64) -> Result<LocalPointer, Trap> {
        if super::buffers::is_nowhere(address) {
            return Err(past_ub());
        }
        let pointer = self.buffers.decode(address);
        pointer.ok_or_else(|| run_error(Message::new("device.no-buffer")))
    }

    fn load(&mut self, address: u64, size: u32) -> Result<u64, Trap> {
        Ok(match address {
            _ if is_local(address) => self.core.read_local(self.pointer(address)?, size),
            _ if Memory::owns(address) => {
                read_bits(self.machine.memory.read(address, size.into())?)
            }
            _ => {
                let bits = self.core.read_global(address, size);
                self.polling.note_load(address, bits);
                bits
            }
        })
    }

    fn store(&mut self, address: u64, size: u32, bits: u64) -> Result<(), Trap> {
        self.polling.note_store();
        if is_local(address) {
            self.core.write_local(self.pointer(address)?, size, bits);
        } else if Memory::owns(address) {
            (self.machine.memory).write(address, &bits.to_le_bytes()[..size as usize])?;
        } else {
            self.core.write_global(address, size, bits);
        }
        Ok(())
    }

    /// From GM to a variable it is one burst. Otherwise it is scalar loads and stores, each as wide
    /// as its addresses allow.
    fn copy(&mut self, mut to: u64, mut from: u64, mut length: u64) -> Result<(), Trap> {
        if Memory::owns(to) && !is_local(from) && length > 0 {
            let variable = self.machine.memory.bytes_mut(to, length)?;
            let bytes = self.core.read_global_bytes(from, length as u32);
            variable[..bytes.len()].copy_from_slice(&bytes);
            return Ok(());
        }
        while length > 0 && !self.core.is_halted() {
            let widest = length.ilog2().min((to | from | 8).trailing_zeros());
            let size = 1 << widest;
            let bits = self.load(from, size)?;
            self.store(to, size, bits)?;
            (to, from) = (to.wrapping_add(size.into()), from.wrapping_add(size.into()));
            length -= u64::from(size);
        }
        Ok(())
    }
}

pub fn run_error(message: Message) -> Trap {
    let code = Code::RunError;
    Trap::error(code, message)
}

pub fn past_ub() -> Trap {
    Trap::error(Code::BufferOverflow, Message::new("device.past-ub"))
}
