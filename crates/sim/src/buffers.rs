//! The buffers that a program has been given, and who holds each.

use std::ops::Range;

use ascope_base::Pipe;

use crate::site::Site;

#[derive(Clone, Debug)]
pub struct Buffer {
    /// Addresses as a `LocalPointer` has them.
    pub bytes: Range<u32>,
    /// Its TPosition, as the source spells it.
    pub position: &'static str,
    /// In a queue: the pipe that fills it, and the pipe that empties it.
    pub queue: Option<(Pipe, Pipe)>,
    /// Its InitBuffer.
    pub made_at: Site,
    pub state: BufferState,
    /// The call that put it in that state.
    pub changed_at: Site,
}

impl Buffer {
    /// The call at `changed_at`.
    pub fn last_call(&self) -> &'static str {
        match self.state {
            BufferState::Free if self.changed_at != self.made_at => "FreeTensor",
            BufferState::Unmanaged | BufferState::Free => "InitBuffer",
            BufferState::Allocated => "AllocTensor",
            BufferState::Enqueued => "EnQue",
            BufferState::Dequeued => "DeQue",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferState {
    /// A TBuf, which is in no queue.
    Unmanaged,
    Free,
    /// After AllocTensor.
    Allocated,
    Enqueued,
    Dequeued,
}

/// In the order in which they were made. Those of a TBufPool lie within an earlier one.
#[derive(Default)]
pub struct Buffers(Vec<Buffer>);

impl Buffers {
    /// A TPipe has 64, and each of its pools a few more.
    const MOST: usize = 256;

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Buffer> + Clone {
        self.0.iter()
    }

    pub(crate) fn add(&mut self, buffer: Buffer) {
        // A pool that is reset hands out its memory again.
        let is_replaced = |old: &Buffer| {
            old.bytes.start < buffer.bytes.end
                && buffer.bytes.start < old.bytes.end
                && (old.state != BufferState::Unmanaged || old.made_at == buffer.made_at)
        };
        self.0.retain(|old| !is_replaced(old));
        if self.0.len() < Self::MOST && !buffer.bytes.is_empty() {
            self.0.push(buffer);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The innermost one.
    pub fn at(&self, address: u32) -> Option<&Buffer> {
        self.0.iter().rfind(|it| it.bytes.contains(&address))
    }

    pub(crate) fn at_mut(&mut self, address: u32) -> Option<&mut Buffer> {
        self.0.iter_mut().rfind(|it| it.bytes.contains(&address))
    }
}
