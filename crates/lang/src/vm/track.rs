//! The interpreter's slow path: instructions that make, pass on or use a suspect value.

use super::memory::{Memory, NOWHERE, exhausted};
use super::suspects::{Mark, Use};
use super::trap::{RuntimeError, Trap};
use super::{Machine, library};
use crate::Scalar;
use crate::bytecode::{Callee, Instruction, LibraryCall, Op, Tables};
use crate::lossy::{Lossy, Modular, Operand};
use crate::scalar::Binary;

#[derive(Clone, Default)]
struct Value {
    bits: u64,
    mark: Option<Mark>,
}

impl Value {
    const fn clean(bits: u64) -> Self {
        Self { bits, mark: None }
    }

    const fn operand(&self) -> Operand<'_> {
        match &self.mark {
            Some(Mark::Lossy(lossy)) => (self.bits, Some(lossy)),
            _ => (self.bits, None),
        }
    }

    fn indeterminate(&self) -> Option<Mark> {
        self.mark
            .clone()
            .filter(|mark| matches!(mark, Mark::Indeterminate(_)))
    }
}

impl Machine {
    /// Carries out the instruction that the innermost frame has just fetched. For one that only
    /// uses its operands, it reports and unmarks them, and has the fast path fetch it again.
    #[cold]
    pub(super) fn track(&mut self, tables: &Tables, instruction: Instruction) -> Result<(), Trap> {
        let window = self.frames.last().map_or(0, |frame| frame.window as usize);
        let registers = instruction
            .op
            .operands()
            .map(|it| it.map(|it| window + usize::from(it)));
        let [a, b] = registers.map(|it| it.map(|it| self.value(it)).unwrap_or_default());
        let result = match instruction.op {
            Op::Move { .. } => a,
            Op::LossyConstant { constant, .. } => {
                let lossy = Lossy::clone(&tables.constants[constant as usize]);
                self.lossy(lossy.bits, Some(lossy), false)
            }
            Op::UnsetRegister { variable, .. } => {
                let origin = self
                    .suspects
                    .unset(&tables.variables[variable as usize], self.site());
                Value {
                    bits: 0,
                    mark: origin.map(Mark::Indeterminate),
                }
            }
            Op::Binary { op, scalar, .. } => {
                self.binary(op, scalar, [a, b], instruction.is_builtin)?
            }
            Op::BinaryImmediate { op, scalar, b, .. } => self.binary(
                op,
                scalar,
                [a, Value::clean(b as u64)],
                instruction.is_builtin,
            )?,
            Op::Convert { scalars, .. } => {
                let bits = scalars[0].convert(scalars[1], a.bits);
                match a.indeterminate() {
                    None => self.lossy(
                        bits,
                        Lossy::of_conversion(scalars, a.operand(), bits),
                        instruction.is_builtin,
                    ),
                    mark => Value { bits, mark },
                }
            }
            Op::Index { size, .. } => self.index(&a, &b, size),
            Op::Element {
                size,
                array,
                is_read,
                ..
            } => {
                let (address, array) = (self.index(&a, &b, size), &tables.arrays[array as usize]);
                match b.bits < array.length {
                    true => address,
                    false => {
                        self.report(&b, Use::Address);
                        self.out_of_bounds(RuntimeError::subscript(array, b.bits).into(), is_read)?
                    }
                }
            }
            Op::Load { scalar, offset, .. } if Memory::owns(a.bits.wrapping_add(offset.into())) => {
                self.load(scalar, &a, offset)?
            }
            Op::Store { scalar, offset, .. }
                if Memory::owns(a.bits.wrapping_add(offset.into())) =>
            {
                self.report(&a, Use::Address);
                return self.memory.store_marked(
                    a.bits.wrapping_add(offset.into()),
                    scalar,
                    b.bits,
                    b.mark,
                );
            }
            Op::Copy { length, .. }
                if a.mark.is_none() && b.mark.is_none() && Memory::owns(a.bits | b.bits) =>
            {
                return self.copy(a.bits, b.bits, length.into());
            }
            Op::MissingReturn => {
                let name = tables.name.as_deref().unwrap_or_default().into();
                return Err(RuntimeError::MissingReturn { name }.into());
            }
            _ => {
                self.use_operands(instruction, &a, &b);
                for register in registers.into_iter().flatten() {
                    self.marked.take(register);
                }
                self.frames
                    .last_mut()
                    .into_iter()
                    .for_each(|frame| frame.next -= 1);
                return Ok(());
            }
        };
        if let Some(register) = instruction.op.result().map(|it| window + usize::from(it)) {
            self.registers[register] = result.bits;
            self.marked.set(register, result.mark);
        }
        Ok(())
    }

    /// None of these instructions costs a cycle, so running one twice counts none twice.
    fn use_operands(&mut self, instruction: Instruction, a: &Value, b: &Value) {
        match instruction.op {
            Op::JumpIf { .. } if instruction.is_builtin => self.report(a, Use::Passed),
            Op::JumpIf { .. } => self.report(a, Use::Condition),
            Op::Store { .. } => {
                self.report(a, Use::Address);
                self.report(b, Use::Result);
            }
            _ => {
                self.report(a, Use::Address);
                self.report(b, Use::Address);
            }
        }
    }

    /// It comes before a call, once [`Machine::arguments`] are known.
    #[cold]
    pub(super) fn track_call(&mut self, callee: Callee) -> Option<Mark> {
        let (first, count) = (self.pending.register, self.pending.count);
        self.marked.forget_from(first + count);
        let arguments = match callee {
            Callee::Function(_) => return None,
            Callee::Pointer => first + count - 1..first + count,
            // The kernel may never use an indeterminate argument, so the host passes those on.
            Callee::Launch(_) => {
                for register in first..first + count {
                    let value = self.value(register);
                    let passed = value
                        .indeterminate()
                        .filter(|_| register + 1 < first + count);
                    if passed.is_none() {
                        self.report(&value, Use::Argument);
                    }
                    self.marked.set(register, passed);
                }
                return None;
            }
            _ => first..first + count,
        };
        let arguments: Vec<_> = arguments.map(|register| self.value(register)).collect();
        self.marked.forget_from(first + count - arguments.len());
        let usage = match callee {
            Callee::Library(call @ (LibraryCall::Unary(_) | LibraryCall::Binary(_))) => {
                return math_result(call, &arguments);
            }
            Callee::Library(call) if call.prints() => Use::Printed,
            Callee::Native(_) => {
                (self.memory).note(arguments.into_iter().filter_map(|it| it.mark));
                return None;
            }
            _ => Use::Argument,
        };
        arguments
            .iter()
            .for_each(|argument| self.report(argument, usage));
        None
    }

    /// What the host has taken from the machine since it stopped.
    #[cold]
    pub(super) fn report_noted(&mut self, usage: Use) {
        let site = self.site();
        for mark in self.memory.take_noted() {
            self.suspects.report(&mark, usage, &self.program, site);
        }
    }

    fn report(&mut self, value: &Value, usage: Use) {
        if let Some(mark) = &value.mark {
            let site = self.site();
            self.suspects.report(mark, usage, &self.program, site);
        }
    }

    fn value(&mut self, register: usize) -> Value {
        let mark = self.marked.get(register).cloned();
        Value {
            bits: self.registers[register],
            mark: self.read(mark),
        }
    }

    fn read(&mut self, mark: Option<Mark>) -> Option<Mark> {
        let Some(Mark::Indeterminate(origin)) = mark else {
            return mark;
        };
        let site = self.site();
        (self.suspects.read(origin, &self.program, site)).map(Mark::Indeterminate)
    }

    /// A new loss belongs to the line that is running. Built-in code makes none.
    fn lossy(&self, bits: u64, lossy: Option<Lossy>, is_builtin: bool) -> Value {
        let placed = lossy.and_then(|lossy| match lossy.site.index() {
            0 if is_builtin => None,
            0 => Some(Lossy {
                site: self.site(),
                ..lossy
            }),
            _ => Some(lossy),
        });
        Value {
            bits,
            mark: placed.map(Mark::Lossy),
        }
    }

    fn binary(
        &mut self,
        op: Binary,
        scalar: Scalar,
        [a, b]: [Value; 2],
        is_builtin: bool,
    ) -> Result<Value, Trap> {
        let result = scalar.binary(op, a.bits, b.bits);
        let has_zero = [&a, &b].iter().any(|it| it.bits == 0 && it.mark.is_none());
        if has_zero && matches!(op, Binary::Mul | Binary::And) {
            return Ok(Value::clean(result.unwrap_or(0)));
        }
        // An indeterminate divisor is zero only here.
        if let (None, None) = (result, b.indeterminate()) {
            self.report(&b, Use::Divisor);
            return Err(RuntimeError::DivisionByZero.into());
        }
        let bits = result.unwrap_or(0);
        if let mark @ Some(_) = a.indeterminate().or(b.indeterminate()) {
            return Ok(Value { bits, mark });
        }
        let operands = [a.operand(), b.operand()];
        let lossy = Lossy::of_binary(op, scalar, operands, bits).unwrap_or_else(|Modular| {
            for lossy in operands.iter().filter_map(|it| it.1) {
                self.suspects.note_modular(lossy.site);
            }
            None
        });
        Ok(self.lossy(bits, lossy, is_builtin))
    }

    /// An address that is indeterminate matters only if it is followed.
    fn index(&mut self, base: &Value, index: &Value, size: u32) -> Value {
        for value in [base, index] {
            if value.operand().1.is_some_and(|it| !it.is_sound_index()) {
                self.report(value, Use::Address);
            }
        }
        Value {
            bits: base.bits.wrapping_add(index.bits.wrapping_mul(size.into())),
            mark: base.indeterminate().or(index.indeterminate()),
        }
    }

    /// Working programs read past an array and never use what they get, so a read gives an address
    /// whose value is indeterminate. Anything else ends the run.
    fn out_of_bounds(&mut self, trap: Trap, is_read: bool) -> Result<Value, Trap> {
        let site = self.site();
        let origin = is_read.then(|| {
            self.suspects
                .out_of_bounds(trap.clone(), &self.program, site)
        });
        let mark = Some(Mark::Indeterminate(origin.flatten().ok_or(trap)?));
        Ok(Value {
            bits: NOWHERE,
            mark,
        })
    }

    fn load(&mut self, scalar: Scalar, base: &Value, offset: u32) -> Result<Value, Trap> {
        let address = base.bits.wrapping_add(offset.into());
        if let (true, mark @ Some(_)) = (Memory::is_nowhere(address), base.indeterminate()) {
            return Ok(Value { bits: 0, mark });
        }
        self.report(base, Use::Address);
        let (bits, mark) = match self.memory.load_marked(address, scalar) {
            Ok((bits, mark)) => (bits, self.read(mark)),
            Err(trap) => (
                0,
                self.out_of_bounds(trap, self.memory.is_near_object(address))?
                    .mark,
            ),
        };
        Ok(Value { bits, mark })
    }

    /// Between addresses that the machine owns.
    pub(super) fn copy(&mut self, to: u64, from: u64, length: u64) -> Result<(), Trap> {
        if let Some(ticks) = self.memory.copy(to, from, length) {
            self.meter.charge(ticks);
            return Ok(());
        }
        self.memory.check(to, length)?;
        let Err(trap) = self.memory.check(from, length) else {
            return if length == 0 {
                Ok(())
            } else {
                Err(exhausted())
            };
        };
        let outside = self.out_of_bounds(trap, self.memory.is_near_object(from))?;
        let inside = self.memory.room_at(from);
        self.copy(to, from, inside)?;
        self.memory.bytes_mut(to + inside, length - inside)?.fill(0);
        if let Some(Mark::Indeterminate(origin)) = outside.mark {
            self.memory.mark(to + inside, length - inside, origin)?;
        }
        Ok(())
    }
}

fn math_result(call: LibraryCall, arguments: &[Value]) -> Option<Mark> {
    if let Some(mark) = arguments.iter().find_map(Value::indeterminate) {
        return Some(mark);
    }
    let earlier = arguments.iter().find_map(|it| it.operand().1)?;
    let apply = |number: fn(Operand) -> f64| {
        let [a, b] =
            [0, 1].map(|index| arguments.get(index).map_or(0.0, |it| number(it.operand())));
        library::math(call, a, b)
    };
    let got = apply(|(bits, _)| f64::from_bits(bits));
    let exact = apply(|(bits, lossy)| lossy.map_or(f64::from_bits(bits), |it| it.exact.to_f64()));
    earlier.with_result(got.to_bits(), exact).map(Mark::Lossy)
}
