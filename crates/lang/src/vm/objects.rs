//! The user's local arrays and objects: where they live, and how much of a device's stack they need.

use std::rc::Rc;

use ascope_base::Bytes;

use super::Machine;
use super::trap::{RuntimeError, Trap};
use crate::bytecode::Object;
use crate::variable::Variable;

impl Machine {
    /// The first segment of the innermost frame's objects, or 0 if they stay in the frame.
    ///
    /// A function keeps its segments from call to call. A pointer that outlives its object thus
    /// finds the old value, as it does where a compiler inlines the function.
    pub(super) fn place_objects(&mut self, objects: &[Object]) -> u16 {
        let Some((frame, callers)) = self.frames.split_last_mut() else {
            return 0;
        };
        if callers.iter().rev().all(|it| it.function != frame.function) {
            let known = self.first_segments.entry(frame.function);
            frame.first_segment =
                *known.or_insert_with(|| self.memory.add_objects(objects).unwrap_or(0));
        }
        frame.first_segment
    }

    pub(super) fn declare(&mut self, object: &Object) -> Result<(), Trap> {
        self.meter.charge(self.frames.len() as u64);
        let (Some(limit), Some(frame)) = (self.stack_limit, self.frames.last_mut()) else {
            return Ok(());
        };
        frame.array_bytes = object.stack_bytes as u32;
        let needed = self
            .frames
            .iter()
            .map(|frame| u64::from(frame.array_bytes))
            .sum();
        if needed <= limit {
            return Ok(());
        }
        let (name, needed, limit) = (
            object.variable.name.to_string(),
            Bytes(needed),
            Bytes(limit),
        );
        Err(RuntimeError::StackTooSmall {
            name,
            needed,
            limit,
        }
        .into())
    }

    /// Zeroes bytes, and leaves the parts of as many such variables as fit there without a value.
    pub(super) fn unset(
        &mut self,
        address: u64,
        length: u64,
        variable: &Rc<Variable>,
    ) -> Result<(), Trap> {
        self.meter.charge_bytes(length);
        self.memory.bytes_mut(address, length)?.fill(0);
        // Static storage is zero before any constructor runs [basic.start.static].
        if variable.parts.is_empty()
            || !(1..=length).contains(&variable.size)
            || crate::is_static(address)
        {
            return Ok(());
        }
        if let Some(first) = self.suspects.unset(variable, self.site()) {
            self.memory.mark_parts(address, length, variable, first)?;
            self.meter.charge(length);
        }
        Ok(())
    }
}
