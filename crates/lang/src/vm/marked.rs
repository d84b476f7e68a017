//! The shadow of the registers.

use super::suspects::Mark;
use crate::bytecode::{Op, Register};

/// Any more go unmarked, so that a search stays short.
const MOST_MARKED_REGISTERS: usize = 64;

/// The registers that hold a suspect value, which are seldom any.
#[derive(Default)]
pub struct MarkedRegisters(Vec<(usize, Mark)>);

impl MarkedRegisters {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn any_from(&self, first: usize) -> bool {
        self.0.iter().any(|&(register, _)| register >= first)
    }

    /// Whether the instruction reads one. If not, its result will be clean.
    #[inline(always)]
    pub fn are_read_by(&mut self, op: Op, window: usize) -> bool {
        !self.0.is_empty() && self.search(op, window)
    }

    /// What a search adds to an instruction's tick.
    #[inline(always)]
    pub fn search_ticks(&self) -> u64 {
        self.0.len().div_ceil(2) as u64
    }

    fn search(&mut self, op: Op, window: usize) -> bool {
        let mut operands = op.operands().into_iter().flatten();
        if operands.any(|register| self.get(window + usize::from(register)).is_some()) {
            return !matches!(op, Op::Return { .. });
        }
        if let Some(register) = op.result() {
            self.take(window + usize::from(register));
        }
        false
    }

    /// Forgets a window, but for the result, which moves to its start.
    pub fn leave(&mut self, window: usize, result: Register) {
        let result = self.take(window + usize::from(result));
        self.forget_from(window);
        self.set(window, result);
    }

    pub fn forget_from(&mut self, first: usize) {
        self.0.retain(|&(register, _)| register < first);
    }

    pub fn set(&mut self, register: usize, mark: Option<Mark>) {
        self.take(register);
        let mark = mark.filter(|_| self.0.len() < MOST_MARKED_REGISTERS);
        self.0.extend(mark.map(|mark| (register, mark)));
    }

    pub fn get(&self, register: usize) -> Option<&Mark> {
        let found = self.0.iter().find(|it| it.0 == register);
        found.map(|(_, mark)| mark)
    }

    pub fn take(&mut self, register: usize) -> Option<Mark> {
        let index = self.0.iter().position(|it| it.0 == register)?;
        Some(self.0.swap_remove(index).1)
    }
}
