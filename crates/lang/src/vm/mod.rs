//! The virtual machine. It keeps its call stack as data, so it can stop and be resumed anywhere.

mod exchange;
mod library;
mod marked;
mod memory;
mod meter;
mod objects;
mod printf;
mod run;
mod suspects;
mod track;
mod trap;

use std::mem;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::exchange::Indeterminate;
use self::marked::MarkedRegisters;
pub use self::memory::{FUNCTIONS, Memory, STATICS};
pub use self::meter::ticks_of;
use self::meter::{Meter, RecentPages};
use self::suspects::Suspects;
pub use self::suspects::describe_loss;
pub use self::trap::{RuntimeError, Trap};
use crate::{FunctionId, NativeId, Program, Scalar, SiteId};

/// Why [`Machine::resume`] returned.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// With what the function returned, or what `exit` was given.
    Finished(u64),
    Native(NativeId),
    /// `function<<<blocks>>>(arguments)`.
    Launch {
        function: FunctionId,
        blocks: u32,
    },
    Print(String),
    /// The next three have an address that the machine does not [own](Memory::owns).
    Load {
        address: u64,
        size: u32,
    },
    Store {
        address: u64,
        size: u32,
        bits: u64,
    },
    Copy {
        to: u64,
        from: u64,
        length: u64,
    },
    /// The program cannot go on.
    Trap(Trap),
}

#[derive(Clone, Copy, Default)]
struct Frame {
    function: FunctionId,
    /// The next instruction.
    next: u32,
    /// Where its registers start.
    window: u32,
    /// Where its memory starts in the stack.
    start: u32,
    /// That of its first object, or 0 if they stay on the stack.
    first_segment: u16,
    /// What its arrays take of a device's stack.
    array_bytes: u32,
    /// Under watch: the instruction after the last of its jumps back that it has taken.
    loop_end: u32,
}

impl Frame {
    /// Of the instruction that is running.
    fn site(&self, program: &Program) -> Option<SiteId> {
        let sites = &program.code[self.function.index()].sites;
        *sites.get(self.next.checked_sub(1)? as usize)?
    }
}

/// The register that an answer goes to, and the arguments that start there.
#[derive(Clone, Copy)]
struct PendingResult {
    register: usize,
    count: usize,
    scalar: Scalar,
}

pub struct Machine {
    pub memory: Memory,
    program: Rc<Program>,
    registers: Vec<u64>,
    frames: Vec<Frame>,
    pending: PendingResult,
    has_started: bool,
    last_return: Option<SiteId>,
    meter: Meter,
    recent_pages: RecentPages,
    /// The last of its ticks. Once it draws on them, it watches its loops.
    reserve: u64,
    /// Whether nobody will read what it prints.
    is_muted: bool,
    marked: MarkedRegisters,
    suspects: Suspects,
    first_segments: FxHashMap<FunctionId, u16>,
    stack_limit: Option<u64>,
}

impl Machine {
    /// It may work for so many [ticks](ascope_base::limits::TICKS_PER_STEP).
    pub fn new(program: Rc<Program>, ticks: u64) -> Self {
        let reserve = meter::reserve_of(ticks);
        Self {
            memory: Memory::new(program.statics.clone()),
            program,
            registers: vec![0],
            frames: Vec::new(),
            pending: PendingResult {
                register: 0,
                count: 0,
                scalar: Scalar::U64,
            },
            has_started: false,
            last_return: None,
            meter: Meter {
                ticks_left: ticks - reserve,
                cycles: 0,
            },
            recent_pages: RecentPages::default(),
            reserve,
            is_muted: false,
            marked: MarkedRegisters::default(),
            suspects: Suspects::default(),
            first_segments: FxHashMap::default(),
            stack_limit: None,
        }
    }

    /// For a device with a small stack. Only the user's arrays count against it, as a compiler may
    /// keep anything else in registers.
    #[must_use]
    pub fn with_stack_limit(self, bytes: u64) -> Self {
        let stack_limit = Some(bytes);
        Self {
            stack_limit,
            ..self
        }
    }

    pub fn program(&self) -> &Rc<Program> {
        &self.program
    }

    pub(crate) fn into_memory(self) -> Memory {
        self.memory
    }

    /// Sets up a call, in place of any that was running. The first also initialises the globals.
    pub fn start(&mut self, function: FunctionId, arguments: &[u64]) {
        self.frames.clear();
        self.registers.clear();
        self.marked.forget_from(0);
        self.last_return = None;
        self.registers.extend(arguments);
        let mut frame = Frame {
            function,
            ..Frame::default()
        };
        self.frames.push(frame);
        let has_started = mem::replace(&mut self.has_started, true);
        let own = self.program.kernel_initializers.get(&function);
        let initializer = own.copied().unwrap_or(self.program.initializer);
        if let Some(initializer) = initializer.filter(|_| !has_started) {
            let code = &self.program.code[function.index()];
            frame.function = initializer;
            (frame.window, frame.start) =
                (code.registers.max(arguments.len() as u32), code.frame_bytes);
            self.frames.push(frame);
        }
    }

    /// Of the native or the launch at which it has stopped.
    pub fn arguments(&self) -> &[u64] {
        &self.registers[self.pending.register..][..self.pending.count]
    }

    /// Gives the result of the native or the load at which it has stopped. It overwrites the first
    /// argument, so read those before.
    pub fn answer(&mut self, bits: u64) {
        self.registers[self.pending.register] = self.pending.scalar.wrap(bits);
    }

    /// The innermost line of the user's that is running.
    pub fn site(&self) -> SiteId {
        self.call_stack().next().unwrap_or_default()
    }

    /// That line, and then those of the user's that led to it.
    pub fn call_stack(&self) -> impl Iterator<Item = SiteId> {
        let frames = self.frames.iter().rev();
        frames.filter_map(|frame| frame.site(&self.program))
    }

    /// The line of the last `return` of the user's that ran.
    pub fn last_return(&self) -> Option<SiteId> {
        self.last_return
    }

    /// The scalar cycles of the user's code since this was last asked.
    pub fn take_cycles(&mut self) -> u64 {
        mem::take(&mut self.meter.cycles)
    }

    /// From here on printf formats nothing, and does not stop the machine.
    pub fn mute(&mut self) {
        self.is_muted = true;
    }
}
