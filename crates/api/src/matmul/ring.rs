//! One or two buffers that a pipe fills and another empties, with their flags.
//!
//! Unlike a TQue it can be set up anew between products, and a buffer can be read again after it
//! was released, as long as nothing has claimed it.

use ascope_base::Pipe;
use ascope_sim::Flag;

use crate::Core;

pub struct Ring {
    filler: Pipe,
    reader: Pipe,
    first_id: u8,
    buffers: usize,
    /// The one in use, or last used.
    pub current: usize,
    /// For each buffer, which of its flags are set and not waited for.
    is_filled: [bool; 2],
    is_released: [bool; 2],
}

impl Ring {
    /// It takes two event ids each way, from `first_id`.
    pub fn new(filler: Pipe, reader: Pipe, first_id: u8, buffers: u32) -> Self {
        let buffers = buffers.max(1) as usize;
        Self {
            filler,
            reader,
            first_id,
            buffers,
            current: buffers - 1,
            is_filled: [false; 2],
            is_released: [false; 2],
        }
    }

    /// The buffer after the current one.
    pub fn next(&self) -> usize {
        (self.current + 1) % self.buffers
    }

    /// Moves on to the next buffer, and claims it.
    pub fn advance(&mut self, core: &Core) -> usize {
        self.current = self.next();
        self.claim(core, self.current);
        self.current
    }

    /// The filler waits until the reader has released the buffer.
    pub fn claim(&mut self, core: &Core, buffer: usize) {
        if std::mem::take(&mut self.is_released[buffer]) {
            core.wait_flag(self.flag(self.reader, self.filler, buffer));
        }
    }

    pub fn mark_filled(&mut self, core: &Core, buffer: usize) {
        core.set_flag(self.flag(self.filler, self.reader, buffer));
        self.is_filled[buffer] = true;
    }

    /// The reader waits until the current buffer is filled.
    pub fn await_filled(&mut self, core: &Core) {
        if std::mem::take(&mut self.is_filled[self.current]) {
            core.wait_flag(self.flag(self.filler, self.reader, self.current));
        }
    }

    /// Passes the current buffer straight from the filler to the reader.
    pub fn hand_over(&mut self, core: &Core) {
        self.mark_filled(core, self.current);
        self.await_filled(core);
    }

    /// The reader is done with the current buffer.
    pub fn release(&mut self, core: &Core) {
        // A flag cannot be set twice, so one from an earlier release is used up first.
        self.claim(core, self.current);
        core.set_flag(self.flag(self.reader, self.filler, self.current));
        self.is_released[self.current] = true;
    }

    /// Leaves no flag set.
    pub fn drain(&mut self, core: &Core) {
        for buffer in 0..self.buffers {
            self.claim(core, buffer);
        }
    }

    fn flag(&self, from: Pipe, to: Pipe, buffer: usize) -> Flag {
        let id = self.first_id + buffer as u8;
        Flag { from, to, id }
    }
}
