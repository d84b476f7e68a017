//! Whether an access to UB is aligned, and stays inside its buffer.

use ascope_case::{Code, Message, Severity, grouped};

use crate::findings::Finding;
use crate::isa::{Name, UbPointer};
use crate::{Access, Device, Footprint};

/// One operand's access to UB, or a part of it.
#[derive(Clone, Copy)]
pub struct Touch {
    pub pointer: UbPointer,
    pub alignment: u32,
    pub access: Access,
    pub footprint: Footprint,
}

impl Touch {
    /// What stops the device.
    pub fn check_fatal(&self, name: Name, device: &Device) -> Result<(), Finding> {
        let address = self.pointer.address;
        if !address.is_multiple_of(self.alignment) {
            let message = Message::new("ub.misaligned")
                .with("call", name)
                .with("address", address)
                .with("alignment", self.alignment)
                .with("excess", address % self.alignment);
            return Err(Finding::error(Code::Misaligned, message));
        }
        let end = self.footprint.span().end;
        if end > device.ub_bytes.into() {
            let message = Message::new("ub.past-end")
                .with("call", name)
                .with("end", grouped(end))
                .with("size", grouped(device.ub_bytes.into()));
            return Err(Finding::error(Code::OutOfBounds, message));
        }
        Ok(())
    }

    /// Running into the next buffer does not stop the device, and a read there may be harmless.
    pub fn check_buffer(&self, name: Name) -> Option<Finding> {
        let UbPointer {
            buffer_start,
            buffer_end,
            ..
        } = self.pointer;
        let end = self.footprint.span().end;
        let excess = end
            .checked_sub(buffer_end.into())
            .filter(|&excess| excess > 0)?;
        let (severity, key) = match self.access {
            Access::Write => (Severity::Error, "ub.write-past-buffer"),
            Access::Read => (Severity::Warning, "ub.read-past-buffer"),
        };
        let message = Message::new(key)
            .with("call", name)
            .with("excess", grouped(excess))
            .with("size", grouped((buffer_end - buffer_start).into()));
        Some(Finding::new(Code::OutOfBounds, severity, message))
    }
}
