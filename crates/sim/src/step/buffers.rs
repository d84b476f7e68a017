//! Keeps track of the buffers that TPipe hands out.

use std::ops::Range;

use super::Step;
use crate::{Buffer, BufferState};

impl Step<'_> {
    pub fn declare_buffer(
        &mut self,
        bytes: Range<u32>,
        position: &'static str,
        state: BufferState,
    ) {
        self.core.program.buffers.add(Buffer {
            bytes,
            position,
            made_at: self.site,
            state,
            changed_at: self.site,
        });
    }

    pub fn set_buffer_state(&mut self, address: u32, state: BufferState) {
        if let Some(buffer) = self.core.program.buffers.at_mut(address) {
            (buffer.state, buffer.changed_at) = (state, self.site);
        }
    }

    pub fn forget_buffers(&mut self) {
        self.core.program.buffers.clear();
    }
}
