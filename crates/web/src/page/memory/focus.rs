//! The part of memory that the contents show, and the type to read it as.

use std::ops::Range;

use ascope_case::DType;
use ascope_case::memory::{Buffer, Contents, Operand};

use super::windows::Snapshot;

#[derive(Clone, PartialEq)]
pub struct Focus {
    pub memory: usize,
    /// The buffer, from whose start elements are counted.
    pub bounds: Range<u32>,
    /// The byte to bring into view.
    pub offset: u32,
}

impl Focus {
    /// What the instruction wrote, or else what it read, or else the first buffer.
    pub fn following(moment: &Snapshot) -> Self {
        let operands = &moment.step().operands;
        let overrun = operands.iter().rfind(|operand| operand.overrun() > 0);
        let first_buffer = || moment.window.buffers_at(moment.number).next();
        (overrun.or(operands.last()).map(Self::on_operand))
            .or_else(|| first_buffer().map(Self::on_buffer))
            .unwrap_or_else(|| Self::on_memory(moment, 0))
    }

    /// One that runs past its buffer is shown where it does so.
    pub fn on_operand(operand: &Operand) -> Self {
        Self {
            memory: operand.memory,
            bounds: operand.bounds.clone(),
            offset: match operand.overrun() {
                0 => operand.span.start,
                _ => operand.span.start.max(operand.bounds.end),
            },
        }
    }

    pub fn on_buffer(buffer: &Buffer) -> Self {
        Self {
            memory: buffer.memory,
            bounds: buffer.bytes.clone(),
            offset: buffer.bytes.start,
        }
    }

    fn on_memory(moment: &Snapshot, memory: usize) -> Self {
        Self {
            memory,
            bounds: 0..moment.window.memories[memory].bytes(),
            offset: 0,
        }
    }

    pub fn is_on(&self, buffer: &Buffer) -> bool {
        (self.memory, self.bounds.start) == (buffer.memory, buffer.bytes.start)
    }

    /// The type that the kernel used here: in this instruction, in the last write, or nearby.
    /// Where it names none, `likely` is taken if it has the right size.
    pub fn dtype(&self, moment: &Snapshot, contents: &Contents, likely: DType) -> DType {
        let is_here =
            |it: &&Operand| it.memory == self.memory && it.bounds.start == self.bounds.start;
        let mut own = moment.step().operands.iter().rev().filter(is_here);
        let around = moment.window.operands_around(moment.number);
        let end = self.bounds.end.min(contents.bytes.len() as u32);
        let used = (own.find_map(|operand| operand.dtype))
            .or_else(|| contents.dtype_in(self.offset..end.max(self.offset + 1)))
            .or_else(|| around.clone().filter(is_here).find_map(|it| it.dtype));
        if let Some(dtype) = used {
            return dtype;
        }
        match around.clone().find(is_here).map(Operand::bytes) {
            Some(size) if size == likely.size() => likely,
            Some(1) => DType::U8,
            Some(2) => DType::F16,
            Some(4) => DType::F32,
            Some(8) => DType::I64,
            // Fractals have no type on their way through L1, until an Mmad reads them.
            _ => {
                let mut in_l0a =
                    around.filter(|it| moment.window.memories[it.memory].name == "L0A");
                in_l0a.find_map(|it| it.dtype).unwrap_or(likely)
            }
        }
    }
}
