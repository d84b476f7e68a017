//! Inlines short built-in functions. Most of a kernel's calls are to one-line members such as
//! `GetValue`, and a call takes the machine longer than they do.

use std::mem;

use crate::bytecode::{Callee, Code, Instruction, Op, Register};

const MAX_INSTRUCTIONS: usize = 16;

/// A function that is one basic block up to its first return.
struct Inlinable {
    instructions: Vec<Instruction>,
    result: Register,
    registers: u32,
}

impl Inlinable {
    fn of(code: &Code) -> Option<Self> {
        let is_transfer =
            |op| matches!(op, Op::Return { .. } | Op::Jump { .. } | Op::JumpIf { .. });
        let length = code.instructions.iter().position(|it| is_transfer(it.op))?;
        let Op::Return { from } = code.instructions[length].op else {
            return None;
        };
        let is_builtin = code.sites.iter().all(Option::is_none);
        let is_self_contained = code.frame_bytes == 0 && code.tables.is_empty();
        (is_builtin && length <= MAX_INSTRUCTIONS && is_self_contained).then(|| Self {
            instructions: code.instructions[..length].to_vec(),
            result: from,
            registers: code.registers,
        })
    }

    /// As they run in a window that starts at `first`.
    fn relocated(&self, first: Register) -> impl Iterator<Item = Instruction> {
        let op = Op::Move {
            to: 0,
            from: self.result,
        };
        let result = (self.result != 0).then_some(Instruction {
            op,
            cycles: 0,
            ticks: crate::vm::ticks_of(op),
            is_builtin: true,
        });
        self.instructions
            .iter()
            .copied()
            .chain(result)
            .map(move |mut instruction| {
                instruction
                    .op
                    .for_each_register(|register| *register += first);
                instruction
            })
    }
}

pub fn inline_short_calls(functions: &mut [Code]) {
    let inlinables: Vec<_> = functions.iter().map(Inlinable::of).collect();
    for code in functions {
        *code = with_calls_inlined(code, &inlinables);
    }
}

fn with_calls_inlined(old: &mut Code, inlinables: &[Option<Inlinable>]) -> Code {
    let mut new = Code {
        instructions: Vec::new(),
        sites: Vec::new(),
        tables: mem::take(&mut old.tables),
        ..*old
    };
    let mut new_indices = Vec::with_capacity(old.instructions.len());
    for (&instruction, &site) in old.instructions.iter().zip(&old.sites) {
        new_indices.push(new.instructions.len() as u32);
        if let Op::Call {
            callee: Callee::Function(function),
            first,
            ..
        } = instruction.op
            && let Some(callee) = &inlinables[function.index()]
            && Register::try_from(u32::from(first) + callee.registers).is_ok()
        {
            new.instructions.extend(callee.relocated(first));
            new.registers = new.registers.max(u32::from(first) + callee.registers);
        } else {
            new.instructions.push(instruction);
        }
        new.sites.resize(new.instructions.len(), site);
    }
    for instruction in &mut new.instructions {
        if let Op::Jump { target } | Op::JumpIf { target, .. } = &mut instruction.op {
            *target = new_indices
                .get(*target as usize)
                .copied()
                .unwrap_or(u32::MAX);
        }
    }
    new
}
