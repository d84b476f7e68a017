//! The interpreter's loop. It leaves to [`Machine::track`] whatever involves a suspect value.

use std::rc::Rc;

use super::memory::{STACK, stack_overflow};
use super::meter;
use super::suspects::{Suspects, Use};
use super::trap::{RuntimeError, Trap};
use super::{FUNCTIONS, Frame, Machine, Memory, Meter, PendingResult, Stop};
use crate::bytecode::{Callee, Code, Instruction, Op, Register};
use crate::{FunctionId, Program, Scalar};

const MAX_CALL_DEPTH: usize = 10_000;

/// What ends a run of instructions within one frame.
enum FrameExit {
    Call(Callee, Register, u16),
    Return(u64, Register),
    /// The last instruction takes the slow path.
    Track,
    /// With the numbers of the object and of the variable. Both are too common for that path.
    Declare(u32),
    Unset {
        address: u64,
        length: u64,
        variable: u32,
    },
    Stop(Stop),
    /// The last instruction was fetched with too few ticks left.
    Spent,
}

impl Machine {
    /// Runs until something outside is needed. After a trap or the end, it is finished.
    pub fn resume(&mut self) -> Stop {
        if self.memory.has_noted() {
            self.report_noted(Use::Argument);
        }
        let program = Rc::clone(&self.program);
        self.run(&program).unwrap_or_else(Stop::Trap)
    }

    fn run(&mut self, program: &Program) -> Result<Stop, Trap> {
        while let Some(&(mut frame)) = self.frames.last() {
            // Copies can stay in the processor's registers.
            let mut meter = self.meter;
            let depth = self.frames.len();
            let exit = match self.marked.any_from(frame.window as usize) || self.is_watching() {
                false => self.run_frame::<false>(program, &mut frame, &mut meter),
                true => {
                    let exit;
                    (exit, frame, meter) = self.run_frame_carefully(program, frame, meter);
                    self.frames[depth - 1].loop_end = frame.loop_end;
                    exit
                }
            };
            (self.frames[depth - 1].next, self.meter) = (frame.next, meter);
            let code = || &program.code[frame.function.index()];
            match exit? {
                FrameExit::Stop(stop) => return Ok(stop),
                FrameExit::Spent => {
                    self.draw_on_reserve(code().instructions[frame.next as usize - 1].cycles)?
                }
                FrameExit::Track => {
                    self.meter.charge(meter::TRACKING);
                    self.track(&code().tables, code().instructions[frame.next as usize - 1])?
                }
                FrameExit::Declare(object) => {
                    self.declare(&code().tables.objects[object as usize])?
                }
                FrameExit::Unset {
                    address,
                    length,
                    variable,
                } => {
                    self.unset(address, length, &code().tables.variables[variable as usize])?;
                }
                FrameExit::Return(bits, register) => {
                    if !self.marked.is_empty() {
                        self.marked.leave(frame.window as usize, register);
                    }
                    self.last_return = frame.site(program).or(self.last_return);
                    self.frames.pop();
                    if depth == 1 {
                        return Ok(Stop::Finished(bits));
                    }
                    self.registers[frame.window as usize] = bits;
                }
                FrameExit::Call(callee, first, count) => {
                    if let Some(stop) = self.call(program, frame, callee, first, count)? {
                        return Ok(stop);
                    }
                }
            }
        }
        Ok(Stop::Finished(0))
    }

    #[inline(always)]
    fn call(
        &mut self,
        program: &Program,
        caller: Frame,
        callee: Callee,
        first: Register,
        count: u16,
    ) -> Result<Option<Stop>, Trap> {
        let window = caller.window + u32::from(first);
        self.pending = PendingResult {
            register: window as usize,
            count: count.into(),
            scalar: Scalar::U64,
        };
        if !self.marked.is_empty()
            && let (Some(mark), Callee::Library(call)) = (self.track_call(callee), callee)
        {
            self.marked.set(window as usize, Some(mark));
            return self.call_library(call);
        }
        let function = match callee {
            Callee::Function(function) => function,
            Callee::Pointer => {
                let address = self.take_last_argument();
                function_at(program, address)
                    .ok_or_else(|| self.memory.invalid_access(address, 1))?
            }
            Callee::Native(native) => return Ok(Some(Stop::Native(native))),
            Callee::Library(call) => return self.call_library(call),
            Callee::Launch(function) => {
                let blocks = self.take_last_argument() as u32;
                return Ok(Some(Stop::Launch { function, blocks }));
            }
        };
        if self.frames.len() >= MAX_CALL_DEPTH {
            return Err(stack_overflow());
        }
        self.meter.charge(meter::CALL);
        let start = caller.start + program.code[caller.function.index()].frame_bytes;
        self.frames.push(Frame {
            function,
            window,
            start,
            ..Frame::default()
        });
        Ok(None)
    }

    fn take_last_argument(&mut self) -> u64 {
        self.pending.count -= 1;
        self.registers[self.pending.register + self.pending.count]
    }

    /// It is kept apart, so that the usual loop stays small.
    #[inline(never)]
    fn run_frame_carefully(
        &mut self,
        program: &Program,
        mut frame: Frame,
        mut meter: Meter,
    ) -> (Result<FrameExit, Trap>, Frame, Meter) {
        (
            self.run_frame::<true>(program, &mut frame, &mut meter),
            frame,
            meter,
        )
    }

    /// `IS_CAREFUL` if any of the frame's registers may hold a suspect value, or its loops are watched.
    #[inline(always)]
    fn run_frame<const IS_CAREFUL: bool>(
        &mut self,
        program: &Program,
        frame: &mut Frame,
        meter: &mut Meter,
    ) -> Result<FrameExit, Trap> {
        let code = &program.code[frame.function.index()];
        let window = frame.window as usize;
        if frame.next == 0 {
            self.memory
                .grow_stack(u64::from(frame.start) + u64::from(code.frame_bytes))?;
            let needed = window + code.registers as usize;
            if self.registers.len() < needed {
                self.registers.resize(needed, 0);
            }
            if !code.tables.objects.is_empty() {
                frame.first_segment = self.place_objects(&code.tables.objects);
            }
        }
        let mut registers = Registers(&mut self.registers[window..]);
        loop {
            let Some(instruction) = code.instructions.get(frame.next as usize) else {
                return Err(RuntimeError::UnfinishedFunction.into());
            };
            frame.next += 1;
            meter.cycles += u64::from(instruction.cycles);
            match meter.ticks_left.checked_sub(instruction.ticks.into()) {
                Some(left) => meter.ticks_left = left,
                None => return Ok(FrameExit::Spent),
            }
            if IS_CAREFUL {
                meter.charge(self.marked.search_ticks());
            }
            if IS_CAREFUL && self.marked.are_read_by(instruction.op, window) {
                return Ok(FrameExit::Track);
            }
            let mut follows_wrap = || {
                meter.charge(meter::WRAP);
                follows_wrap(&mut self.suspects, code, instruction, frame.next)
            };
            match instruction.op {
                Op::Constant { to, bits } => registers.set(to, bits),
                Op::Move { to, from } => registers.set(to, registers.get(from)),
                Op::FrameAddress { to, offset } => {
                    registers.set(to, STACK + u64::from(frame.start) + u64::from(offset))
                }
                Op::ObjectAddress { to, object, offset } => {
                    let address = match u64::from(frame.first_segment) {
                        0 => STACK + u64::from(frame.start) + u64::from(offset),
                        first => Memory::start_of_segment(first + u64::from(object)),
                    };
                    registers.set(to, address);
                }
                Op::Binary {
                    op,
                    scalar,
                    to,
                    a,
                    b,
                } => {
                    let (a, b) = (registers.get(a), registers.get(b));
                    match scalar.exact_binary(op, a, b) {
                        Some(result) => registers.set(to, result),
                        None if follows_wrap() => return Ok(FrameExit::Track),
                        None => {
                            registers.set(to, scalar.binary(op, a, b).ok_or_else(division_by_zero)?)
                        }
                    }
                }
                Op::BinaryImmediate {
                    op,
                    scalar,
                    to,
                    a,
                    b,
                } => {
                    let (a, b) = (registers.get(a), b as u64);
                    match scalar.exact_binary(op, a, b) {
                        Some(result) => registers.set(to, result),
                        None if follows_wrap() => return Ok(FrameExit::Track),
                        None => {
                            registers.set(to, scalar.binary(op, a, b).ok_or_else(division_by_zero)?)
                        }
                    }
                }
                Op::Index {
                    to,
                    base,
                    index,
                    size,
                } => {
                    let bytes = registers.get(index).wrapping_mul(size.into());
                    registers.set(to, registers.get(base).wrapping_add(bytes));
                }
                Op::Element {
                    to,
                    base,
                    index,
                    size,
                    array,
                    ..
                } => {
                    let index = registers.get(index);
                    if index >= code.tables.arrays[array as usize].length {
                        return Ok(FrameExit::Track);
                    }
                    registers.set(
                        to,
                        registers
                            .get(base)
                            .wrapping_add(index.wrapping_mul(size.into())),
                    );
                }
                Op::Convert {
                    scalars: [old, new],
                    to,
                    from,
                } => {
                    let result = old.convert(new, registers.get(from));
                    if old.may_lose(new, registers.get(from), result) && follows_wrap() {
                        return Ok(FrameExit::Track);
                    }
                    registers.set(to, result);
                }
                Op::Jump { target } => frame.jump::<IS_CAREFUL>(target),
                Op::JumpIf {
                    test,
                    is_set,
                    target,
                } => {
                    if (registers.get(test) != 0) == is_set {
                        frame.jump::<IS_CAREFUL>(target);
                    }
                }
                Op::Load {
                    scalar,
                    to,
                    address,
                    offset,
                } => {
                    let (address, size) = (
                        registers.get(address).wrapping_add(offset.into()),
                        scalar.size(),
                    );
                    if !Memory::owns(address) {
                        self.pending = PendingResult {
                            register: window + usize::from(to),
                            count: 0,
                            scalar,
                        };
                        return Ok(FrameExit::Stop(Stop::Load { address, size }));
                    }
                    self.recent_pages.charge(address, meter);
                    match self.memory.load(address, size) {
                        Some(bits) => registers.set(to, scalar.wrap(bits)),
                        None => return Ok(FrameExit::Track),
                    }
                }
                Op::Store {
                    scalar,
                    from,
                    address,
                    offset,
                } => {
                    let (address, size) = (
                        registers.get(address).wrapping_add(offset.into()),
                        scalar.size(),
                    );
                    if !Memory::owns(address) {
                        let bits = registers.get(from) & (u64::MAX >> (64 - 8 * size));
                        return Ok(FrameExit::Stop(Stop::Store {
                            address,
                            size,
                            bits,
                        }));
                    }
                    self.recent_pages.charge(address, meter);
                    if self
                        .memory
                        .store(address, size, registers.get(from))
                        .is_none()
                    {
                        return Ok(FrameExit::Track);
                    }
                }
                Op::Copy { to, from, length } => {
                    let (to, from, length) =
                        (registers.get(to), registers.get(from), length.into());
                    meter.charge_bytes(length);
                    if !Memory::owns(to | from) {
                        return Ok(FrameExit::Stop(Stop::Copy { to, from, length }));
                    }
                    match self.memory.copy(to, from, length) {
                        Some(ticks) => meter.charge(ticks),
                        None => return Ok(FrameExit::Track),
                    }
                }
                Op::Zero { address, length } => {
                    meter.charge_bytes(length.into());
                    self.memory
                        .bytes_mut(registers.get(address), length.into())?
                        .fill(0);
                }
                Op::Call {
                    callee,
                    first,
                    count,
                } => return Ok(FrameExit::Call(callee, first, count)),
                Op::Return { from } => return Ok(FrameExit::Return(registers.get(from), from)),
                Op::Declare { object } => {
                    if code.tables.objects[object as usize].stack_bytes > 0 {
                        return Ok(FrameExit::Declare(object));
                    }
                }
                Op::Unset {
                    address,
                    length,
                    variable,
                } => {
                    let (address, length) = (registers.get(address), registers.get(length));
                    return Ok(FrameExit::Unset {
                        address,
                        length,
                        variable,
                    });
                }
                Op::LossyConstant { .. } | Op::UnsetRegister { .. } | Op::MissingReturn => {
                    return Ok(FrameExit::Track);
                }
            }
        }
    }
}

impl Frame {
    #[inline(always)]
    fn jump<const IS_WATCHED: bool>(&mut self, target: u32) {
        if IS_WATCHED && target < self.next {
            self.loop_end = self.loop_end.max(self.next);
        }
        self.next = target;
    }
}

struct Registers<'a>(&'a mut [u64]);

impl Registers<'_> {
    #[inline(always)]
    fn get(&self, register: Register) -> u64 {
        self.0[usize::from(register)]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, bits: u64) {
        self.0[usize::from(register)] = bits;
    }
}

fn function_at(program: &Program, address: u64) -> Option<FunctionId> {
    let index = u32::try_from(address.wrapping_sub(FUNCTIONS)).ok();
    let has_code = |&index: &u32| {
        program
            .code
            .get(index as usize)
            .is_some_and(|code| code.registers > 0)
    };
    index.filter(has_code).map(FunctionId)
}

/// Whether the instruction before `next`, which loses bits, should mark its result.
#[cold]
fn follows_wrap(
    suspects: &mut Suspects,
    code: &Code,
    instruction: &Instruction,
    next: u32,
) -> bool {
    !instruction.is_builtin
        && code.sites[next as usize - 1].is_some_and(|site| suspects.admits_wrap(site))
}

#[cold]
fn division_by_zero() -> Trap {
    RuntimeError::DivisionByZero.into()
}
