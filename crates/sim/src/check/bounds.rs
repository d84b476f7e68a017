//! Whether an access to local memory is aligned, and stays inside its buffer.

use ascope_base::{Code, Message, Severity, grouped};

use crate::findings::Finding;
use crate::isa::{LocalPointer, Memory, Name};
use crate::{Access, Chip, Footprint};

/// One operand's access to local memory, or a part of it.
#[derive(Clone, Copy)]
pub struct Touch {
    pub pointer: LocalPointer,
    pub alignment: u32,
    pub access: Access,
    pub footprint: Footprint,
}

impl Touch {
    /// What stops the device, for an operand in UB.
    pub fn check_fatal(&self, name: Name, chip: &Chip) -> Result<(), Finding> {
        self.check_fatal_in(Memory::Ub, name, chip)
    }

    #[inline]
    pub fn check_fatal_in(&self, memory: Memory, name: Name, chip: &Chip) -> Result<(), Finding> {
        let end = u64::from(memory.base() + chip.arch.bytes_of(memory));
        // Every alignment is a power of two.
        let is_aligned = self.pointer.address & (self.alignment - 1) == 0;
        match self.pointer.memory() == memory && is_aligned && self.footprint.span().end <= end {
            true => Ok(()),
            false => self.find_fault(memory, name, chip),
        }
    }

    #[cold]
    fn find_fault(&self, memory: Memory, name: Name, chip: &Chip) -> Result<(), Finding> {
        let about = |key| Message::new(key).with("call", name).with("memory", memory);
        if self.pointer.memory() != memory {
            let message = about("local.wrong-memory").with("found", self.pointer.memory());
            return Err(Finding::error(Code::BadArgument, message));
        }
        let address = self.pointer.offset();
        if !address.is_multiple_of(self.alignment) {
            let key = match memory {
                Memory::Ub => "ub.misaligned",
                _ => "local.misaligned",
            };
            let message = about(key)
                .with("address", address)
                .with("alignment", self.alignment)
                .with("excess", address % self.alignment);
            return Err(Finding::error(Code::Misaligned, message));
        }
        let end = self.footprint.span().end - u64::from(memory.base());
        let size = chip.arch.bytes_of(memory).into();
        let is_in_reserve = memory == Memory::Ub && end <= chip.arch.ub_reachable_bytes.into();
        if end > size && !is_in_reserve {
            let message = about("local.past-end")
                .with("end", grouped(end))
                .with("size", grouped(size));
            return Err(Finding::error(Code::OutOfBounds, message));
        }
        Ok(())
    }

    /// Running into the next buffer does not stop the device, and a read there may be harmless.
    #[inline]
    pub fn check_buffer(&self, name: Name) -> Option<Finding> {
        let end = self.footprint.span().end;
        (end > self.pointer.buffer_end.into()).then(|| self.overrun(name))
    }

    #[cold]
    fn overrun(&self, name: Name) -> Finding {
        let LocalPointer {
            buffer_start,
            buffer_end,
            ..
        } = self.pointer;
        let excess = self.footprint.span().end - u64::from(buffer_end);
        let (severity, key) = match self.access {
            Access::Write => (Severity::Error, "ub.write-past-buffer"),
            Access::Read => (Severity::Warning, "ub.read-past-buffer"),
        };
        let message = Message::new(key)
            .with("call", name)
            .with("excess", grouped(excess))
            .with("size", grouped((buffer_end - buffer_start).into()));
        let size = u64::from(buffer_end - buffer_start);
        let advice = match [2, 4, 8].iter().any(|bytes| size + excess == size * bytes) {
            true => "ub.missing-sizeof",
            false => "ub.enlarge",
        };
        Finding::new(Code::OutOfBounds, severity, message).then(Message::new(advice))
    }
}
