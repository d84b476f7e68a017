//! TBufPool: buffers within a stretch of memory that a TPipe has already handed out.

use ascope_base::{Count, findings};
use ascope_sim::BLOCK;

use crate::{LocalTensor, Position, TBuf, TPipe, TQue};

findings! {
    enum PoolMistake {
        Exhausted { memory: &'static str, asked: Count, left: Count, size: Count }
            = "local.exhausted", Error(BufferOverflow);
    }
}

impl TPipe<'_> {
    /// TBufPool's InitBuffer: a queue whose buffers lie back to back in `room`, from its address on.
    #[track_caller]
    pub fn init_queue_in(
        &self,
        room: LocalTensor,
        position: Position,
        buffers: u8,
        bytes: u32,
    ) -> TQue<'_> {
        let buffers = self.carve(room, buffers, bytes);
        TQue::new(self, position, buffers)
    }

    /// The same for one buffer.
    #[track_caller]
    pub fn init_buf_in(&self, room: LocalTensor, bytes: u32) -> TBuf {
        self.declare_buf(self.carve(room, 1, bytes).pop(), Position::VecCalc)
    }

    #[track_caller]
    fn carve(&self, room: LocalTensor, count: u8, bytes: u32) -> Vec<TBuf> {
        let pointer = room.pointer;
        let bytes = u64::from(bytes).next_multiple_of(BLOCK.into());
        let (asked, left) = (
            u64::from(count) * bytes,
            pointer.buffer_end.saturating_sub(pointer.address),
        );
        if asked > left.into() {
            self.core.halt(PoolMistake::Exhausted {
                memory: "TBufPool",
                asked: Count(asked),
                left: left.into(),
                size: (pointer.buffer_end - pointer.buffer_start).into(),
            });
            return Vec::new();
        }
        self.core.scalar_work(count.into());
        let bytes = bytes as u32;
        let buffer = |index| TBuf {
            start: pointer.address + index * bytes,
            bytes,
        };
        (0..count.into()).map(buffer).collect()
    }
}
